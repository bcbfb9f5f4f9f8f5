//! The project's chores, run as `cargo xtask`.

mod determinism;

use std::ffi::OsString;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use clap::Parser;

#[derive(Parser)]
#[command(bin_name = "cargo xtask", about = "The project's chores")]
enum Task {
    /// Compare Droveway with its peers; `bench --help` has the options
    #[command(disable_help_flag = true)]
    Bench {
        #[arg(allow_hyphen_values = true, trailing_var_arg = true)]
        arguments: Vec<OsString>,
    },
    /// Check that every platform, vector width, build and thread count gives the same bits
    Determinism(determinism::Args),
    /// Check formatting, lints and docs, in the workspace, the benchmarks and the fuzz targets
    Lint,
    /// Draw the pictures of the docs again
    Pictures,
    /// Build the playground as a static page; `web --help` has the options
    #[command(disable_help_flag = true)]
    Web {
        #[arg(allow_hyphen_values = true, trailing_var_arg = true)]
        arguments: Vec<OsString>,
    },
    /// Open the playground's window under Xvfb, and play with it
    Window,
}

const LINTS: [&str; 12] = [
    "cargo fmt --all --check",
    "cargo fmt --check --manifest-path benches/Cargo.toml",
    "cargo fmt --check --manifest-path fuzz/Cargo.toml",
    "clang-format --dry-run --Werror benches/recast/driver.h benches/recast/bake.cpp \
     benches/recast/query.cpp benches/recast/crowd.cpp",
    "g++ -std=c++17 -fsyntax-only -Wall -Wextra -Wpedantic -Wshadow -Werror \
     benches/recast/bake.cpp benches/recast/query.cpp benches/recast/crowd.cpp",
    "cargo clippy --locked --workspace --all-targets -- -D warnings",
    "cargo clippy --locked --workspace --all-targets --features droveway-cli/gpu,xtask/playground -- -D warnings",
    "cargo clippy --locked --package droveway --no-default-features -- -D warnings",
    "cargo clippy --locked --manifest-path benches/Cargo.toml -- -D warnings",
    "cargo clippy --locked --all-features --manifest-path benches/Cargo.toml -- -D warnings",
    "cargo clippy --locked --manifest-path fuzz/Cargo.toml -- -D warnings",
    "cargo doc --locked --workspace --no-deps",
];

const PICTURES: [&str; 9] = [
    "run click-to-move --out docs/pictures/click-to-move.gif",
    "run crowd --seconds 22 --fps 10 --width 640 --out docs/pictures/crowd.gif",
    "run birds --seconds 24 --fps 8 --width 640 --out docs/pictures/birds.gif",
    "run army --seconds 60 --out docs/pictures/army.png",
    "run boids --seconds 4 --out docs/pictures/boids.png",
    "path examples/yard.txt --from 1,9 --to 18,2 --costs 10/14 --show-search \
     --out docs/pictures/a-star.png",
    "path examples/keep.toml --from gate --to lookout --out docs/pictures/mesh-path.png",
    "bake examples/keep.toml --islands --out docs/pictures/mesh-islands.png",
    "bake examples/keep.toml --stage eroded --out docs/pictures/mesh-stage.png",
];

fn main() -> Result<()> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    match Task::parse() {
        // It stays in the caller's folder, which a relative `--data` starts from.
        Task::Bench { arguments } => run(cargo("run --release --locked --manifest-path")
            .arg(root.join("benches/Cargo.toml"))
            .args(features(&arguments))
            .arg("--")
            .args(arguments)),
        Task::Determinism(args) => determinism::check(&args, &root),
        Task::Lint => LINTS.into_iter().try_for_each(|lint| {
            run(command(lint).current_dir(&root).env("RUSTDOCFLAGS", "-D warnings"))
        }),
        Task::Pictures => PICTURES.into_iter().try_for_each(|picture| {
            run(cargo(&format!("run --release -- {picture}")).current_dir(&root))
        }),
        Task::Web { arguments } => run(for_playground(&root).arg("web").args(arguments)),
        Task::Window => {
            // These are the features of the tests, whose libraries are then used again.
            run(cargo("build --locked --workspace --bin droveway-playground --test window")
                .current_dir(&root))?;
            let target =
                std::env::var_os("CARGO_TARGET_DIR").map_or(root.join("target"), Into::into);
            run(for_playground(&root).arg("window").arg(target.join("debug/droveway-playground")))
        }
    }
}

fn for_playground(root: &Path) -> Command {
    let mut command =
        cargo("run --locked --bin xtask-playground --features playground --manifest-path");
    command.arg(root.join("xtask/Cargo.toml")).arg("--");
    command
}

/// Only meshes and crowds need Recast to be installed, and only the GPU needs `wgpu` to be compiled.
fn features(arguments: &[OsString]) -> Option<&'static str> {
    let has = |area: &str| arguments.iter().any(|it| it == area);
    if has("gpu") {
        Some("--features=gpu")
    } else {
        (!has("grid") && !has("flock")).then_some("--features=recast")
    }
}

fn cargo(arguments: &str) -> Command {
    command(&format!("cargo {arguments}"))
}

fn command(line: &str) -> Command {
    let mut words = line.split_whitespace();
    let mut command = match (words.next().unwrap_or_default(), std::env::var_os("CARGO")) {
        ("cargo", Some(ours)) => Command::new(ours),
        (program, _) => Command::new(program),
    };
    command.args(words);
    command
}

fn run(command: &mut Command) -> Result<()> {
    let program = command.get_program().to_string_lossy().into_owned();
    let status = command.status().with_context(|| format!("cannot start {program}"))?;
    let arguments: Vec<_> = command.get_args().map(|it| it.to_string_lossy()).collect();
    ensure!(status.success(), "`{program} {}` failed", arguments.join(" "));
    Ok(())
}
