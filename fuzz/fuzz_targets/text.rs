//! Maps of one character a cell: plain, and under the header of the Moving AI benchmarks.

#![no_main]

use droveway_fuzz::{check_grid, pick};
use droveway_import::{GridFormat, GridLevel, GridSettings};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let plain = GridSettings::default;
    let settings =
        pick(input, [plain(), plain().with_cost("~", 4.0).with_block("é").with_y_up(true)]);
    for format in [GridFormat::Text, GridFormat::MovingAi] {
        check_grid(GridLevel::parse(input, format, &settings));
    }
});
