//! The chores of the playground, which `cargo xtask` passes on. They are apart so that the others build without
//! `wasm-bindgen`.

mod browser;
mod page;
mod visit;
mod window;

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::Parser;

#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Build the playground as a static page
    Web {
        /// The folder to write [default: target/web]
        #[arg(long, value_name = "FOLDER")]
        out: Option<PathBuf>,
        /// Then serve it on this machine, until interrupted
        #[arg(long, conflicts_with = "check")]
        serve: bool,
        /// Then open it in headless Chromium, and play with it
        #[arg(long)]
        check: bool,
    },
    /// Open the playground's window under Xvfb, and play with it
    Window {
        /// The program
        playground: PathBuf,
    },
}

fn main() -> Result<()> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap_or(Path::new("."));
    match Task::parse() {
        Task::Web { out, serve, check } => {
            let folder = out.unwrap_or(root.join("target/web"));
            page::build(root, &folder)?;
            println!("wrote {}", folder.display());
            if serve || check {
                let (address, server) = page::serve(folder)?;
                if check {
                    return browser::check(&address);
                }
                println!("open {address}");
                _ = server.join();
            }
            Ok(())
        }
        Task::Window { playground } => window::check(&playground),
    }
}
