//! Saved files of every kind, with their lengths and checksums made right.

#![no_main]

use std::io::Cursor;

use droveway::internal::survey_saved;
use random_calls::saved::{open, tightened};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let survey = |file: &[u8]| survey_saved(Cursor::new(file), file.len() as u64);
    // The survey meets lengths that are wrong, too.
    _ = survey(&[b"\x89DROVEWAY\r\n\x1a\x01\0\0\0", input].concat());
    let files = tightened(input);
    let surveyed = files.first().map(|it| survey(it));
    if open(&files) {
        surveyed.transpose().expect("the survey passes what the reader accepts");
    }
});
