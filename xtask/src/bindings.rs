//! Writes the C header and C#'s declarations from the source of `droveway-c`. With `--check` it only compares them.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, ensure};
use regex::Regex;
use walkdir::WalkDir;

const SOURCE: &str = "crates/droveway-c";
const HEADER: &str = "crates/droveway-c/include/droveway.h";
const DECLARATIONS: &str = "unity/Runtime/Core/Interop/Native.g.cs";

/// The structs that C# has already, with the same layout.
const TWINS: [(&str, &str); 6] = [
    ("DwVec2", "Vector2"),
    ("DwVec3", "Vector3"),
    ("DwQuat", "Quaternion"),
    ("DwCell", "Cell"),
    ("DwTilePosition", "TilePosition"),
    ("DwBounds", "Box"),
];

fn main() -> Result<()> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let files = WalkDir::new(root.join(SOURCE).join("src")).sort_by_file_name().into_iter();
    let files = files.map(|it| Ok(it?.into_path())).collect::<Result<Vec<_>>>()?;
    let files: Vec<_> = files.into_iter().filter(|it| it.is_file()).collect();
    let source = files.iter().map(fs::read_to_string).collect::<Result<String, _>>()?;
    // Those that come in as plain numbers are in no signature, so neither generator would find them.
    let enums = names(r"pub enum (Dw\w+)", &source)?;
    let handles = names(r"fn dw_\w+_destroy\(\w+: \*mut (Dw\w+)\)", &source)?;
    let outputs =
        [(HEADER, header(&root, &enums)?), (DECLARATIONS, declarations(&files, &enums, &handles)?)];
    for (name, text) in outputs {
        if std::env::args().any(|it| it == "--check") {
            let is_current = fs::read_to_string(root.join(name))? == text;
            ensure!(is_current, "{name} is out of date: run `cargo xtask bindings`");
        } else {
            fs::write(root.join(name), text)?;
        }
    }
    Ok(())
}

fn names(pattern: &str, source: &str) -> Result<Vec<String>> {
    Ok(Regex::new(pattern)?.captures_iter(source).map(|it| it[1].to_owned()).collect())
}

fn header(root: &Path, enums: &[String]) -> Result<String> {
    let config = cbindgen::Config::from_file(root.join(SOURCE).join("cbindgen.toml"));
    let mut config = config.map_err(|error| anyhow!(error))?;
    config.export.include = enums.to_vec();
    let builder =
        cbindgen::Builder::new().with_config(config).with_src(root.join(SOURCE).join("src/lib.rs"));
    let mut text = Vec::new();
    builder.generate()?.write(&mut text);
    Ok(String::from_utf8(text)?)
}

fn declarations(files: &[PathBuf], enums: &[String], handles: &[String]) -> Result<String> {
    let written = tempfile::NamedTempFile::new()?;
    (files.iter().fold(csbindgen::Builder::new(), |builder, file| builder.input_extern_file(file)))
        .always_included_types(enums)
        .csharp_namespace("Droveway")
        .csharp_import_namespace("System.Numerics")
        .csharp_class_name("Native")
        .csharp_dll_name("droveway_c")
        .csharp_dll_name_if("UNITY_IOS && !UNITY_EDITOR", "__Internal")
        .generate_csharp_file(written.path())
        .map_err(|error| anyhow!("{error}"))?;
    let mut text = fs::read_to_string(written.path())?.replace("\r\n", "\n");
    let mut replace = |pattern: &str, with: &str| {
        Regex::new(pattern).map(|it| text = it.replace_all(&text, with).into_owned())
    };
    let definition =
        |name| format!(r"(    ///.*\n)*.*StructLayout.*\n.* struct {name}\n(?s:.*?)\n    \}}\n\n");
    for (name, twin) in TWINS {
        replace(&definition(name), "")?;
        replace(&format!(r"\b{name}\b"), twin)?;
    }
    // A `SafeHandle` cannot be used once it is disposed, nor be freed while a call has it.
    for name in handles {
        replace(&definition(name), "")?;
        replace(&format!(r"(_destroy\(){name}\*"), "${1}IntPtr")?;
        replace(&format!(r"\b{name}\*\*"), "IntPtr*")?;
        replace(&format!(r"\b{name}\*"), &format!("{}Handle", &name[2..]))?;
    }
    // The kinds that only say which fields of a struct count stay internal.
    for name in enums.iter().filter(|it| !it.ends_with("Kind") || *it == "DwEventKind") {
        replace(&format!(r"internal enum {name}\b"), &format!("public enum {name}"))?;
        replace(&format!(r"\b{name}\b"), &name[2..])?;
    }
    replace(r"\n{3,}", "\n\n")?;
    Ok(text.trim_end().to_owned() + "\n")
}
