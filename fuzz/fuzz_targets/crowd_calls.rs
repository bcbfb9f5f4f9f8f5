//! Any sequence of calls to a crowd and to the map that it is on.

#![no_main]

use random_calls::{Cells, Dice, Floors, Town, play};

libfuzzer_sys::fuzz_target!(|input: &[u8]| match input {
    [..128, rest @ ..] => _ = play::<Town<Cells>>(Dice::wild(rest)),
    [_, rest @ ..] => _ = play::<Town<Floors>>(Dice::wild(rest)),
    [] => {}
});
