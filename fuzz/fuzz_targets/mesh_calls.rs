//! Any sequence of calls to a mesh.

#![no_main]

use random_calls::{Dice, Floors, play};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    play::<Floors>(Dice::wild(input));
});
