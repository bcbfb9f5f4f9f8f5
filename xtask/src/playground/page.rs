//! The playground as three files, and a server for trying them.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::thread::JoinHandle;

use anyhow::{Context, Result, anyhow, ensure};
use tiny_http::{Header, Response, Server};

const TARGET: &str = "wasm32-unknown-unknown";
const FILES: [(&str, &str); 3] = [
    ("index.html", "text/html"),
    ("playground.js", "text/javascript"),
    ("playground_bg.wasm", "application/wasm"),
];

pub fn build(root: &Path, folder: &Path) -> Result<()> {
    let built = root.join("target/for-web");
    let status = Command::new("cargo")
        .args([
            "build",
            "--release",
            "--locked",
            "--package",
            "droveway-playground",
            "--target",
            TARGET,
        ])
        .arg("--target-dir")
        .arg(&built)
        // Every browser with WebGL 2 that is still kept up has these, and flocks are several times faster.
        .env("CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUSTFLAGS", "-C target-feature=+simd128")
        .current_dir(root)
        .status()
        .context("cannot start cargo")?;
    ensure!(
        status.success(),
        "the build failed; if the target is missing, run `rustup target add {TARGET}`"
    );
    wasm_bindgen_cli_support::Bindgen::new()
        .input_path(built.join(TARGET).join("release/droveway-playground.wasm"))
        .out_name("playground")
        .web(true)?
        .omit_default_module_path(false)
        .remove_name_section(true)
        .generate(folder)?;
    std::fs::copy(
        root.join("crates/droveway-playground/web/index.html"),
        folder.join("index.html"),
    )?;
    Ok(())
}

/// On a free port of this machine alone. Returns its address.
pub fn serve(folder: PathBuf) -> Result<(String, JoinHandle<()>)> {
    let server = Server::http("127.0.0.1:0").map_err(|error| anyhow!(error))?;
    let address = format!("http://{}/", server.server_addr());
    let answer = move |url: &str| {
        let (name, kind) =
            FILES.into_iter().find(|it| url == "/" || url.strip_prefix('/') == Some(it.0))?;
        let kind = Header::from_bytes("Content-Type", kind).ok()?;
        Some(Response::from_data(std::fs::read(folder.join(name)).ok()?).with_header(kind))
    };
    let thread = std::thread::spawn(move || {
        for request in server.incoming_requests() {
            let response =
                answer(request.url()).unwrap_or(Response::from_data([]).with_status_code(404));
            // The browser may have gone.
            _ = request.respond(response);
        }
    });
    Ok((address, thread))
}
