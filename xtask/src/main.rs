//! The project's chores, run as `cargo xtask`.

mod api;
mod determinism;
mod engines;
mod meta;
mod process;
mod unity;

use std::ffi::OsString;
use std::path::Path;
use std::process::Command;

use anyhow::Result;
use clap::Parser;

use self::process::{AS_FOR_TESTS, cargo, command, run, target};

#[derive(Parser)]
#[command(bin_name = "cargo xtask", about = "The project's chores")]
enum Task {
    /// List the public items of Rust and C#, and the program's flags, in api/
    Api {
        /// Only check that the lists are current
        #[arg(long)]
        check: bool,
    },
    /// Compare Droveway with its peers; `bench --help` has the options
    #[command(disable_help_flag = true)]
    Bench {
        #[arg(allow_hyphen_values = true, trailing_var_arg = true)]
        arguments: Vec<OsString>,
    },
    /// Write the C header, C#'s declarations and the Unity package's missing .meta files
    Bindings {
        /// Only check that they are current
        #[arg(long)]
        check: bool,
    },
    /// Check that every platform, vector width, build and thread count gives the same bits
    Determinism(determinism::Args),
    /// Test the C interface and the C# package, and compare their hashes with Rust's
    Engines(engines::Args),
    /// Check formatting and lints, in every language and workspace
    Lint,
    /// Draw the pictures of the docs again
    Pictures,
    /// Time the program's refusal of input past each limit; `refusals --help` has the options
    #[command(disable_help_flag = true)]
    Refusals {
        #[arg(allow_hyphen_values = true, trailing_var_arg = true)]
        arguments: Vec<OsString>,
    },
    /// Build the native library, and pack the Unity package
    Unity(unity::Args),
    /// Build the playground as a static page; `web --help` has the options
    #[command(disable_help_flag = true)]
    Web {
        #[arg(allow_hyphen_values = true, trailing_var_arg = true)]
        arguments: Vec<OsString>,
    },
    /// Open the playground's window under Xvfb, and play with it
    Window,
}

const LINTS: [&str; 18] = [
    "cargo fmt --all --check",
    "cargo fmt --check --manifest-path benches/Cargo.toml",
    "cargo fmt --check --manifest-path fuzz/Cargo.toml",
    "cargo fmt --check --manifest-path examples/bevy/Cargo.toml",
    "dotnet format whitespace --verify-no-changes --folder unity",
    "dotnet format whitespace --verify-no-changes --folder checks/engines/csharp",
    "clang-format --dry-run --Werror examples/c/game.c checks/engines/c/misuse.c",
    "clang-format --dry-run --Werror benches/recast/driver.h benches/recast/bake.cpp \
     benches/recast/query.cpp benches/recast/crowd.cpp",
    "g++ -std=c++17 -fsyntax-only -Wall -Wextra -Wpedantic -Wshadow -Werror \
     benches/recast/bake.cpp benches/recast/query.cpp benches/recast/crowd.cpp",
    "cargo clippy --locked --workspace --all-targets -- -D warnings",
    "cargo clippy --locked --workspace --all-targets --features droveway-cli/gpu -- -D warnings",
    "cargo clippy --locked --package xtask --all-features -- -D warnings",
    "cargo clippy --locked --package droveway --no-default-features -- -D warnings",
    "cargo clippy --locked --manifest-path benches/Cargo.toml --target-dir target -- -D warnings",
    "cargo clippy --locked --all-features --manifest-path benches/Cargo.toml --target-dir target -- -D warnings",
    "cargo clippy --locked --manifest-path fuzz/Cargo.toml --target-dir target -- -D warnings",
    "cargo clippy --locked --manifest-path examples/bevy/Cargo.toml --target-dir target -- -D warnings",
    "actionlint",
];

const PICTURES: [&str; 10] = [
    "run town --out docs/pictures/town.gif",
    "run click-to-move --out docs/pictures/click-to-move.gif",
    "run crowd --seconds 22 --fps 10 --width 640 --out docs/pictures/crowd.gif",
    "run birds --seconds 24 --fps 8 --width 640 --out docs/pictures/birds.gif",
    "run army --seconds 60 --out docs/pictures/army.png",
    "run boids --seconds 4 --out docs/pictures/boids.png",
    "path examples/yard.txt --from 1,9 --to 18,2 --step-costs 10/14 --show-search \
     --out docs/pictures/a-star.png",
    "path examples/keep.toml --from gate --to lookout --out docs/pictures/mesh-path.png",
    "bake examples/keep.toml --islands --out docs/pictures/mesh-islands.png",
    "bake examples/keep.toml --stage eroded --out docs/pictures/mesh-stage.png",
];

fn main() -> Result<()> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap_or(Path::new("..")).to_owned();
    match Task::parse() {
        Task::Api { check } => {
            api::rust_and_flags(&root, check)?;
            api::record(&root, "csharp", &engines::csharp_items(&root)?, check)
        }
        // It stays in the caller's folder, which a relative `--data` starts from.
        Task::Bench { arguments } => run(cargo("run --release --locked --manifest-path")
            .arg(root.join("benches/Cargo.toml"))
            .args(features(&arguments))
            .arg("--")
            .args(arguments)),
        Task::Bindings { check } => {
            meta::complete(&root.join("unity"), check)?;
            run(tool("bindings", &root).args(check.then_some("--check")))
        }
        Task::Determinism(args) => determinism::check(&args, &root),
        Task::Engines(args) => engines::check(&args, &root),
        Task::Unity(args) => unity::build(args, &root),
        Task::Lint => LINTS.into_iter().try_for_each(|lint| run(command(lint).current_dir(&root))),
        Task::Pictures => PICTURES.into_iter().try_for_each(|picture| {
            run(cargo(&format!("run --release -- {picture}")).current_dir(&root))
        }),
        Task::Refusals { arguments } => {
            run(cargo("build --release --locked --bin droveway").current_dir(&root))?;
            let mut command = cargo("run --release --locked --package refusals -- --program");
            run(command
                .arg(target(&root).join("release/droveway"))
                .args(arguments)
                .current_dir(&root))
        }
        Task::Web { arguments } => run(tool("playground", &root).arg("web").args(arguments)),
        Task::Window => {
            run(cargo(&format!("{AS_FOR_TESTS} --bin droveway-playground")).current_dir(&root))?;
            let program = target(&root).join("debug/droveway-playground");
            run(tool("playground", &root).arg("window").arg(program))
        }
    }
}

/// The chores with large dependencies are programs of their own, which the others need not wait for.
fn tool(name: &str, root: &Path) -> Command {
    let mut command =
        cargo(&format!("run --locked --bin xtask-{name} --features {name} --manifest-path"));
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
