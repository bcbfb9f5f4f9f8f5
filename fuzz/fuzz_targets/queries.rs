//! Lines of two points, and Moving AI scenarios.

#![no_main]

use droveway_fuzz::check_refusal;
use droveway_import::internal::parse_queries;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    check::<2>(input);
    check::<3>(input);
});

fn check<const N: usize>(input: &[u8]) {
    match parse_queries::<N>(input) {
        Ok(queries) => {
            assert!(
                queries.iter().flat_map(|it| it.from.iter().chain(&it.to)).all(|it| it.is_finite())
            );
        }
        Err(error) => check_refusal(error),
    }
}
