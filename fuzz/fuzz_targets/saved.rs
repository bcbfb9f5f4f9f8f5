//! Saved files of every kind, with their lengths and checksums made right.

#![no_main]

use random_calls::saved::{open, tightened};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    open(&tightened(input));
});
