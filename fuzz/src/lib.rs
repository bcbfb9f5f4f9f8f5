//! What the targets that read files share: their settings, their files, and what must hold after.

use std::fmt::Display;
use std::fs;
use std::path::{Path, PathBuf};

use droveway_import::{
    Error, ErrorKind, GridLevel, GridSettings, LevelFormat, LevelSettings, Units, Up,
};

/// One of some settings. The length picks it, so that a plain file is a seed as it is.
pub fn pick<T>(input: &[u8], choices: impl IntoIterator<Item = T>) -> T {
    let mut choices: Vec<T> = choices.into_iter().collect();
    choices.swap_remove(input.len() % choices.len())
}

/// A refusal says something, on one line.
pub fn check_refusal(error: impl Display) {
    let message = error.to_string();
    assert!(!message.is_empty() && !message.contains(char::is_control), "{message:?}");
}

/// A level that is accepted can be used.
pub fn check_grid(level: Result<GridLevel, Error>) {
    let level = match level {
        Ok(level) => level,
        Err(error) => return check_refusal(error),
    };
    assert!(level.grid.size_in_cells().iter().all(|&side| side > 0));
    assert!(level.area_costs.iter().all(|cost| cost.is_finite() && *cost > 0.0));
    for (name, point) in &level.points {
        assert!(point.iter().all(|it| it.is_finite()), "{name:?} is at {point:?}");
    }
}

/// Reads a model, which if it is accepted has triangles within finite bounds.
pub fn check_model(input: &[u8], format: LevelFormat) {
    let plain = LevelSettings::default();
    let settings = pick(input, [plain.clone(), plain.with_up(Up::Z).with_scale(100.0)]);
    match droveway_import::parse_level(input, format, &settings) {
        Ok(level) => {
            let bounds = level.bounds().expect("a level has triangles");
            assert!(bounds.as_flattened().iter().all(|it| it.is_finite()), "{bounds:?}");
        }
        Err(error) => check_refusal(error),
    }
}

/// Settings that name what the samples of Tiled and LDtk have.
pub fn editor_settings(input: &[u8]) -> GridSettings {
    let plain = GridSettings::default;
    let choices = [
        plain(),
        plain().with_cost_property("cost").with_y_up(true),
        plain().with_block("Things").with_units(Units::Pixels(8.0)).with_cell_size(0.75),
        plain().with_open("Bridge"),
        plain().with_block("@marked").with_cost("Ground:mud", 4.0),
    ];
    pick(input, choices)
}

/// Loads a level of Tiled or LDtk, unless it has so many cells that this takes as long as a hang would.
pub fn check_editor(
    settings: &GridSettings,
    load: impl Fn(&GridSettings) -> Result<GridLevel, Error>,
) {
    // With over 60,000 cells this stops at their limit, and else at the unknown name.
    let finer = settings.cell_size.unwrap_or(1.0) / 32.0;
    let probe = settings.clone().with_cell_size(finer).with_block("no such name");
    match load(&probe) {
        Err(error) if error.kind() != ErrorKind::InvalidValue => check_refusal(error),
        _ => check_grid(load(settings)),
    }
}

/// A copy of a folder of samples, in which an input can stand in for one file.
#[derive(Debug)]
pub struct Project {
    samples: PathBuf,
    copy: PathBuf,
}

impl Project {
    /// `name` is a folder in the samples of `droveway-import`.
    pub fn new(name: &str) -> Self {
        let fuzz = Path::new(env!("CARGO_MANIFEST_DIR"));
        let samples = fuzz.join("../crates/droveway-import/tests/samples").join(name);
        let copy = std::env::temp_dir().join(format!("droveway-fuzz-{}", std::process::id()));
        fs::create_dir_all(&copy).unwrap();
        for file in fs::read_dir(&samples).unwrap().map(Result::unwrap) {
            fs::copy(file.path(), copy.join(file.file_name())).unwrap();
        }
        Self { samples, copy }
    }

    /// Loads the level in `entry` while `file` holds the input.
    pub fn check(&self, entry: &str, file: &str, input: &[u8], settings: &GridSettings) {
        fs::write(self.copy.join(file), input).unwrap();
        check_editor(settings, |settings| GridLevel::load(self.copy.join(entry), settings));
        if file != entry {
            // `fs::copy` fails when the fuzzer's timer interrupts it.
            fs::write(self.copy.join(file), fs::read(self.samples.join(file)).unwrap()).unwrap();
        }
    }
}

/// Whether an input has these bytes anywhere.
pub fn holds(input: &[u8], word: &str) -> bool {
    input.windows(word.len()).any(|it| it == word.as_bytes())
}
