//! Tries the C interface and the Unity package as their users get them, and compares their hashes with Rust's.

mod bench;
mod csharp;

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};

use self::csharp::Runtime;
use crate::process::{AS_FOR_TESTS, cargo, command, output, run, target};
use crate::unity;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Use a release build, and time 10,000 agents from C# and from Rust afterwards
    #[arg(long)]
    bench: bool,
}

const C_FLAGS: &str =
    "-std=c99 -g -Wall -Wextra -Wpedantic -Wshadow -Werror -Icrates/droveway-c/include";
const VALGRIND: &str = "valgrind --quiet --error-exitcode=1 --leak-check=full --errors-for-leak-kinds=definite,indirect --show-possibly-lost=no";

pub(crate) fn check(args: &Args, root: &Path) -> Result<()> {
    let (build, profile) = match args.bench {
        true => {
            ("build --locked --release --package droveway-c --package engines".into(), "release")
        }
        false => (format!("{AS_FOR_TESTS} --lib --bin engines"), "debug"),
    };
    run(cargo(&build).current_dir(root))?;
    let (built, folder) = (target(root).join(profile), scratch_folder(root)?);

    let hashes = output(&mut Command::new(built.join("engines")))?;
    ensure!(hashes.lines().count() == 5, "Rust printed:\n{hashes}");
    print!("{hashes}");
    let agrees = |name: &str, game: &mut Command| {
        let theirs = output(game)?;
        ensure!(theirs == hashes, "{name} ends with other hashes than Rust:\n{theirs}");
        println!("{name} ends with the same hashes");
        Ok(())
    };
    let c =
        |source: PathBuf, is_static| c_under_valgrind(root, &built, &folder, &source, is_static);
    agrees("C with the shared library", &mut c(root.join("examples/c/game.c"), false)?)?;
    agrees("C with the static library", &mut c(root.join("examples/c/game.c"), true)?)?;
    run(&mut c(root.join("checks/engines/c/misuse.c"), false)?)?;
    run(&mut c(folder.join("manual/0.c"), false)?)?;
    run(command("g++ -fsyntax-only -Wall -Wextra -Wpedantic -Werror -x c++")
        .arg(root.join("crates/droveway-c/include/droveway.h")))?;

    let library = unity::host_library(&built);
    let tarball = unity::pack(root, std::slice::from_ref(&library), &folder)?;
    tar::Archive::new(flate2::read::GzDecoder::new(File::open(tarball)?)).unpack(&folder)?;
    crate::meta::complete(&folder.join("package"), true)?;
    let plugins = folder.join("package/Plugins").join(library.0);
    let runtimes = [
        Runtime::mono(root, &folder.join("package"), &folder, &plugins)?,
        Runtime::dotnet(root, &folder, &plugins)?,
    ];
    for runtime in &runtimes {
        agrees(runtime.name, runtime.command().arg("game"))?;
        run(&mut runtime.command())?;
    }
    if args.bench { bench::compare(&built.join("engines"), &runtimes) } else { Ok(()) }
}

/// The public members of the Unity package, a line each.
pub(crate) fn csharp_items(root: &Path) -> Result<String> {
    let folder = scratch_folder(root)?;
    let mono = Runtime::mono(root, &root.join("unity"), &folder, &folder)?;
    output(mono.command().args(["list", "Droveway.dll", "Droveway.Unity.dll"]).current_dir(folder))
}

/// It is emptied, but for the manual's examples, in `manual/`.
fn scratch_folder(root: &Path) -> Result<PathBuf> {
    let folder = target(root).join("engines");
    if folder.exists() {
        fs::remove_dir_all(&folder)?;
    }
    fs::create_dir_all(folder.join("manual"))?;
    write_examples(&root.join("docs/c.md"), ["c", "c"], &folder.join("manual"))?;
    write_examples(&root.join("docs/unity.md"), ["csharp", "cs"], &folder.join("manual"))?;
    Ok(folder)
}

fn c_under_valgrind(
    root: &Path,
    built: &Path,
    folder: &Path,
    source: &Path,
    is_static: bool,
) -> Result<Command> {
    let (program, mut compiler) = (folder.join("program"), command(&format!("cc {C_FLAGS}")));
    compiler.arg(source);
    match is_static {
        true => compiler.arg(built.join("libdroveway_c.a")).args(["-lm", "-lpthread", "-ldl"]),
        false => compiler.arg("-L").arg(built).arg("-ldroveway_c"),
    };
    run(compiler.arg("-o").arg(&program).current_dir(root))?;
    let mut valgrind = command(VALGRIND);
    valgrind.arg(program).env("LD_LIBRARY_PATH", built);
    Ok(valgrind)
}

/// Writes each block of code in a page to a numbered file, so that it can be compiled.
fn write_examples(page: &Path, [language, extension]: [&str; 2], folder: &Path) -> Result<()> {
    let text = fs::read_to_string(page)?;
    for (index, rest) in text.split(&format!("```{language}\n")).skip(1).enumerate() {
        let code = rest.split("```").next().unwrap_or(rest);
        fs::write(folder.join(format!("{index}.{extension}")), code)?;
    }
    Ok(())
}
