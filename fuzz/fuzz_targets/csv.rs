//! Tables of cells.

#![no_main]

use droveway_fuzz::{check_grid, pick};
use droveway_import::{GridFormat, GridLevel, GridSettings};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let plain = GridSettings::default;
    let settings = pick(input, [plain(), plain().with_cost("2", 4.0).with_block("wall")]);
    check_grid(GridLevel::parse(input, GridFormat::Csv, &settings));
});
