//! Any sequence of calls to a flock.

#![no_main]

use random_calls::{Dice, Sky, play};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    play::<Sky>(Dice::wild(input));
});
