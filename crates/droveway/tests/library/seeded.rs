//! The same random cases on every run.

use proptest::test_runner::{Config as ProptestConfig, RngSeed};

pub fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(1);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}
