//! Tiled's maps, tilesets and templates, as JSON.

#![no_main]

use std::sync::LazyLock;

use droveway_fuzz::{Project, editor_settings, holds};

static PROJECT: LazyLock<Project> = LazyLock::new(|| Project::new("tmj"));

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let file = match () {
        () if holds(input, "layers") => "farm.tmj",
        () if holds(input, "template") => "crate.tj",
        () => "props.tsj",
    };
    PROJECT.check("farm.tmj", file, input, &editor_settings(input));
});
