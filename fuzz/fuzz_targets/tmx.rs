//! Tiled's maps, tilesets and templates, as XML.

#![no_main]

use std::sync::LazyLock;

use droveway_fuzz::{Project, editor_settings, holds};

static PROJECT: LazyLock<Project> = LazyLock::new(|| Project::new("tmx"));

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let file = match () {
        () if holds(input, "<map") => "farm.tmx",
        () if holds(input, "<template") => "crate.tx",
        () => "props.tsx",
    };
    PROJECT.check("farm.tmx", file, input, &editor_settings(input));
});
