//! Wavefront OBJ.

#![no_main]

use droveway_fuzz::check_model;
use droveway_import::LevelFormat;

libfuzzer_sys::fuzz_target!(|input: &[u8]| check_model(input, LevelFormat::Obj));
