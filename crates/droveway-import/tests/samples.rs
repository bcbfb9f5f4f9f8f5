//! The sample of each format: saved in the usual other ways, and damaged at random.
//!
//! The samples are the seeds of `fuzz/` too, which looks much further than this does.

use std::fs;
use std::path::Path;

use droveway::draw::Drawing;
use droveway_import::internal::load_queries;
use droveway_import::{Error, GridLevel, GridSettings, LevelSettings, load_level};
use fastrand::Rng;
use tempfile::TempDir;

/// A folder of the samples, a file in it, and the file to load in order to read that.
const SAMPLES: [[&str; 3]; 19] = [
    ["text", "yard.txt", "yard.txt"],
    ["text", "yard.map", "yard.map"],
    ["csv", "yard.csv", "yard.csv"],
    ["csv", "sheet.csv", "sheet.csv"],
    ["queries", "flat.txt", "flat.txt"],
    ["queries", "yard.scen", "yard.scen"],
    ["obj", "court.obj", "court.obj"],
    ["gltf", "court.gltf", "court.gltf"],
    ["tmx", "farm.tmx", "farm.tmx"],
    ["tmx", "props.tsx", "farm.tmx"],
    ["tmx", "crate.tx", "farm.tmx"],
    ["tmx", "isle.tmx", "isle.tmx"],
    ["tmj", "farm.tmj", "farm.tmj"],
    ["tmj", "props.tsj", "farm.tmj"],
    ["tmj", "crate.tj", "farm.tmj"],
    ["tmj", "isle.tmj", "isle.tmj"],
    ["ldtk", "farm.ldtk", "farm.ldtk"],
    ["ldtk", "cave.ldtkl", "cave.ldtkl"],
    ["gltf", "court.glb", "court.glb"],
];

/// A copy of a sample's folder, in which other content can stand in for it.
struct Sample {
    names: [&'static str; 3],
    copy: TempDir,
    clean: Vec<u8>,
}

impl Sample {
    fn all() -> impl Iterator<Item = Self> {
        SAMPLES.into_iter().map(|names @ [folder, file, _]| {
            let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples").join(folder);
            let copy = tempfile::tempdir().unwrap();
            for entry in folder.read_dir().unwrap().map(Result::unwrap) {
                fs::copy(entry.path(), copy.path().join(entry.file_name())).unwrap();
            }
            Self { names, copy, clean: fs::read(folder.join(file)).unwrap() }
        })
    }

    /// All that is read, written out.
    fn read(&self, content: impl AsRef<[u8]>) -> Result<String, Error> {
        let [folder, file, entry] = self.names;
        // To overwrite a file makes some file systems wait for the disk.
        fs::remove_file(self.copy.path().join(file)).unwrap();
        fs::write(self.copy.path().join(file), content).unwrap();
        let path = self.copy.path().join(entry);
        match folder {
            "queries" => load_queries::<2>(path).map(|queries| format!("{queries:?}")),
            "obj" | "gltf" => load_level(path, &LevelSettings::default()).map(|level| {
                let mut drawing = Drawing::new();
                level.draw(&mut drawing);
                format!("{:?}", drawing.triangles())
            }),
            _ => GridLevel::load(path, &GridSettings::default()).map(|level| {
                let points: Vec<_> = level.points.iter().map(|it| it.1).collect();
                format!("{} {points:?}", level.grid.state_hash())
            }),
        }
    }
}

#[test]
fn encodings_line_ends_and_stray_space_change_nothing() {
    for sample in Sample::all().filter(|it| it.names[1] != "court.glb") {
        let clean = str::from_utf8(&sample.clean).unwrap().replace("home", "café");
        let (marked, expected) = (format!("\u{feff}{clean}"), sample.read(&sample.clean).unwrap());
        for (way, saved) in [
            ("a byte-order mark", marked.clone().into_bytes()),
            ("UTF-16LE", marked.encode_utf16().flat_map(u16::to_le_bytes).collect()),
            ("UTF-16BE", marked.encode_utf16().flat_map(u16::to_be_bytes).collect()),
            ("unmarked UTF-16", clean.encode_utf16().flat_map(u16::to_le_bytes).collect()),
            ("Windows-1252", clean.chars().map(|it| it as u8).collect()),
            ("CRLF", clean.replace('\n', "\r\n").into()),
            ("CRCRLF", clean.replace('\n', "\r\r\n").into()),
            ("CR", clean.replace('\n', "\r").into()),
            ("trailing spaces", clean.replace('\n', "  \n").into()),
            ("indented", clean.replace('\n', "\n  ").into()),
            ("blank lines", format!("\n{}\n", clean.replace('\n', "\n\n")).into()),
            ("no last line end", clean.trim_end().into()),
        ] {
            assert_eq!(sample.read(saved).unwrap(), expected, "{:?}, {way}", sample.names);
        }
    }
}

#[test]
fn whole_numbers_may_be_written_as_floats() {
    for sample in Sample::all().filter(|it| it.names[1] != "court.glb") {
        let (before, after) = match sample.names[0] {
            "gltf" | "tmj" | "ldtk" => (":[,", ",]}"),
            "tmx" => ("\"", "\""),
            _ => continue,
        };
        let clean = str::from_utf8(&sample.clean).unwrap();
        for suffix in [".0", "e0", ".000E+00"] {
            let mut saved = String::new();
            for symbol in clean.chars() {
                let start = saved.trim_end_matches(|it: char| it.is_ascii_digit());
                let ends_number =
                    start.len() < saved.len() && start.ends_with(|it| before.contains(it));
                saved += if ends_number && after.contains(symbol) { suffix } else { "" };
                saved.push(symbol);
            }
            assert_ne!(saved, clean);
            assert_eq!(sample.read(&saved).unwrap(), sample.read(clean).unwrap(), "{saved}");
        }
    }
}

fn damage(bytes: &mut Vec<u8>, random: &mut Rng) {
    const WORDS: [&str; 14] = [
        "0",
        "-",
        ".5",
        "e38",
        "e308",
        "4294967295",
        "NaN",
        "\n",
        "\"",
        ",",
        "\u{1b}",
        "\\n",
        "é",
        "\\",
    ];
    let at = random.usize(..=bytes.len());
    let span = at..bytes.len().min(at + random.usize(1..12));
    match random.u8(..8) {
        0 => bytes.truncate(at),
        1 => drop(bytes.drain(span)),
        2 => drop(bytes.splice(at..at, bytes[span].to_vec())),
        3 => bytes[span].iter_mut().take(1).for_each(|byte| *byte = random.u8(..)),
        // After a digit, where it is likely to get past the syntax.
        _ => {
            let at = bytes[at..].iter().position(u8::is_ascii_digit).map_or(at, |it| at + it + 1);
            bytes.splice(at..at, random.choice(WORDS).unwrap().bytes());
        }
    }
}

#[test]
fn a_damaged_file_gives_finite_numbers_or_one_line_that_names_it() {
    let random = &mut Rng::with_seed(1);
    for sample in Sample::all() {
        let mut counts = [0; 2];
        for _ in 0..600 {
            let mut bytes = sample.clean.clone();
            (0..random.u8(1..3)).for_each(|_| damage(&mut bytes, random));
            let outcome = sample.read(&bytes).map_err(|error| error.to_string());
            let is_sound = match &outcome {
                Ok(read) => !read.contains("inf") && !read.contains("NaN"),
                Err(error) => error.contains(sample.names[2]) && !error.contains(char::is_control),
            };
            assert!(is_sound, "{outcome:?} from {:?}", String::from_utf8_lossy(&bytes));
            counts[usize::from(outcome.is_err())] += 1;
        }
        assert!(counts.iter().all(|&it| it >= 10), "{:?}: {counts:?}", sample.names);
    }
}
