//! Packs `unity/` and the native library into the tarball that Unity's package manager installs.

use std::collections::BTreeSet;
use std::env::consts::{ARCH, DLL_PREFIX, DLL_SUFFIX, OS};
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use flate2::write::GzEncoder;
use walkdir::WalkDir;

use crate::meta;
use crate::process::{cargo, run, target};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Also pack a library that another machine built, such as `windows-x86_64=droveway_c.dll`
    #[arg(long, value_name = "PLATFORM=FILE", value_parser = library)]
    with: Vec<(String, PathBuf)>,
}

fn library(argument: &str) -> Result<(String, PathBuf)> {
    let (platform, file) = argument.split_once('=').context("it has no `=`")?;
    names(platform).map(|_| (platform.to_owned(), file.into()))
}

pub(crate) fn build(mut args: Args, root: &Path) -> Result<()> {
    run(cargo("build --release --locked --package droveway-c").current_dir(root))?;
    args.with.push(host_library(&target(root).join("release")));
    let tarball = pack(root, &args.with, &target(root))?;
    println!("In Unity's Package Manager, choose \"Add package from tarball\":");
    println!("{}", tarball.display());
    Ok(())
}

pub(crate) fn host_library(folder: &Path) -> (String, PathBuf) {
    (format!("{OS}-{ARCH}"), folder.join(format!("{DLL_PREFIX}droveway_c{DLL_SUFFIX}")))
}

pub(crate) fn pack(root: &Path, libraries: &[(String, PathBuf)], into: &Path) -> Result<PathBuf> {
    let package = root.join("unity");
    meta::complete(&package, true)?;
    let version = env!("CARGO_PKG_VERSION");
    let manifest = fs::read_to_string(package.join("package.json"))?;
    let is_current = manifest.contains(&format!("\"version\": \"{version}\""));
    ensure!(is_current, "unity/package.json must have the library's version, {version}");

    let tarball = into.join(format!("com.droveway.navigation-{version}.tgz"));
    let mut archive =
        Archive(tar::Builder::new(GzEncoder::new(File::create(&tarball)?, <_>::default())));
    for entry in WalkDir::new(&package).sort_by_file_name() {
        let path = entry?.into_path();
        if path.is_file() {
            archive.add(path.strip_prefix(&package)?, &fs::read(&path)?)?;
        }
    }
    for name in ["LICENSE-APACHE", "LICENSE-MIT"] {
        archive.add(name, &fs::read(root.join(name))?)?;
        archive.add_meta(name, meta::OTHER)?;
    }
    for page in fs::read_dir(root.join("docs"))? {
        let page = page?;
        if page.path().is_file() {
            archive
                .add(Path::new("Documentation~").join(page.file_name()), &fs::read(page.path())?)?;
        }
    }
    archive.add_meta("Plugins", meta::FOLDER)?;
    let mut seen = BTreeSet::new();
    for (platform, file) in libraries {
        ensure!(seen.insert(platform), "there are two libraries for {platform}");
        let [name, os, player, cpu] = names(platform)?;
        let content = fs::read(file).with_context(|| format!("cannot read {}", file.display()))?;
        archive.add_meta(&format!("Plugins/{platform}"), meta::FOLDER)?;
        archive.add(format!("Plugins/{platform}/{name}"), &content)?;
        archive.add_meta(&format!("Plugins/{platform}/{name}"), &meta::plugin(os, player, cpu))?;
    }
    archive.0.into_inner()?.finish()?;
    Ok(tarball)
}

/// The library's file, and Unity's words for the system, its player and the processor.
fn names(platform: &str) -> Result<[&'static str; 4]> {
    Ok(match platform {
        "linux-x86_64" => ["libdroveway_c.so", "Linux", "Linux64", "x86_64"],
        "windows-x86_64" => ["droveway_c.dll", "Windows", "Win64", "x86_64"],
        "macos-x86_64" => ["libdroveway_c.dylib", "OSX", "OSXUniversal", "x86_64"],
        "macos-aarch64" => ["libdroveway_c.dylib", "OSX", "OSXUniversal", "ARM64"],
        _ => bail!(
            "{platform} is none of linux-x86_64, windows-x86_64, macos-x86_64 and macos-aarch64"
        ),
    })
}

struct Archive(tar::Builder<GzEncoder<File>>);

impl Archive {
    fn add(&mut self, name: impl AsRef<Path>, content: &[u8]) -> Result<()> {
        let mut header = tar::Header::new_ustar();
        header.set_size(content.len() as u64);
        header.set_mode(0o644);
        header.set_mtime(std::time::UNIX_EPOCH.elapsed()?.as_secs());
        Ok(self.0.append_data(&mut header, Path::new("package").join(name), content)?)
    }

    /// Its id comes from its name, so that it is the same in every release.
    fn add_meta(&mut self, name: &str, importer: &str) -> Result<()> {
        let mut sum = flate2::Crc::new();
        sum.update(name.as_bytes());
        let id = 0xd707_e3a7_5c1b_49e2_8f64_b0d3 << 32 | u128::from(sum.sum());
        self.add(format!("{name}.meta"), meta::text(id, importer).as_bytes())
    }
}
