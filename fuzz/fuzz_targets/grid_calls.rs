//! Any sequence of calls to a grid.

#![no_main]

use random_calls::{Cells, Dice, play};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    play::<Cells>(Dice::wild(input));
});
