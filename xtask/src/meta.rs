//! Unity's `.meta` files. A package that was installed cannot be written to, so Unity ignores each asset that lacks one.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use walkdir::WalkDir;

/// Writes those that are missing, or only checks that none is. Scenes refer to scripts by the ids in them, so a file
/// that is moved takes its own along.
pub(crate) fn complete(package: &Path, only_check: bool) -> Result<()> {
    for entry in WalkDir::new(package).min_depth(1) {
        let path = entry?.into_path();
        if path.extension().is_some_and(|it| it == "meta") {
            ensure!(path.with_extension("").exists(), "{} belongs to no file", path.display());
        } else if !beside(&path).exists() && !is_hidden(&path) {
            ensure!(!only_check, "{} has no .meta: run `cargo xtask bindings`", path.display());
            fs::write(beside(&path), text(fastrand::u128(..), importer(&path)))?;
        }
    }
    Ok(())
}

/// Unity imports no folder whose name ends with a tilde, until a sample is copied out of it.
fn is_hidden(path: &Path) -> bool {
    path.ends_with("Samples~") || path.iter().any(|it| it == "Documentation~")
}

fn beside(asset: &Path) -> PathBuf {
    asset.with_added_extension("meta")
}

pub(crate) const FOLDER: &str = "folderAsset: yes\nDefaultImporter:\n";
pub(crate) const OTHER: &str = "DefaultImporter:\n";

fn importer(asset: &Path) -> &'static str {
    match asset.extension().and_then(|it| it.to_str()) {
        _ if asset.is_dir() => FOLDER,
        _ if asset.ends_with("package.json") => "PackageManifestImporter:\n",
        Some("cs") => "MonoImporter:\n  serializedVersion: 2\n",
        Some("asmdef") => "AssemblyDefinitionImporter:\n",
        Some("md") => "TextScriptImporter:\n",
        _ => OTHER,
    }
}

/// A native library, for the editor and the players of one system and processor.
pub(crate) fn plugin(os: &str, player: &str, cpu: &str) -> String {
    let platform = |name: &str, enabled: u8, settings: &str| {
        format!(
            "  - first:\n      {name}\n    second:\n      enabled: {enabled}\n      settings:{settings}\n"
        )
    };
    let processor = format!("\n        CPU: {cpu}");
    let editor = format!("{processor}\n        DefaultValueInitialized: true\n        OS: {os}");
    format!(
        "PluginImporter:\n  serializedVersion: 2\n  platformData:\n{}{}{}",
        platform("Any: ", 0, " {}"),
        platform("Editor: Editor", 1, &editor),
        platform(&format!("Standalone: {player}"), 1, &processor),
    )
}

pub(crate) fn text(id: u128, importer: &str) -> String {
    format!("fileFormatVersion: 2\nguid: {id:032x}\n{importer}  externalObjects: {{}}\n")
}
