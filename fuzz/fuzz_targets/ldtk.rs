//! LDtk's projects and level files.

#![no_main]

use std::sync::LazyLock;

use droveway_fuzz::{Project, check_editor, editor_settings, holds};
use droveway_import::{GridFormat, GridLevel};

static PROJECT: LazyLock<Project> = LazyLock::new(|| Project::new("ldtk"));

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let settings = editor_settings(input);
    check_editor(&settings, |settings| GridLevel::parse(input, GridFormat::Ldtk, settings));
    if !holds(input, "levels") {
        PROJECT.check("farm.ldtk", "cave.ldtkl", input, &settings.with_level("Cave"));
    }
});
