//! `cargo xtask web`: the live page as one file, with the engine in WebAssembly.

use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use redwire_view::live::{self, Engine};
use wasm_bindgen_cli_support::Bindgen;

use crate::workspace_root;

const TARGET: &str = "wasm32-unknown-unknown";

pub fn run() -> Result<()> {
    let folder = workspace_root().join("target/web");
    // In a folder of its own, the build may use another Rust without outdating the native one.
    let status = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()))
        .args(["rustc", "--locked", "--release", "--package", "redwire-web"])
        .args(["--crate-type", "cdylib", "--target", TARGET, "--target-dir"])
        .arg(folder.join("build"))
        .current_dir(workspace_root())
        .status()
        .context("cannot run cargo")?;
    ensure!(
        status.success(),
        "cannot build the engine for WebAssembly. If Rust lacks that target, run \
         `rustup target add {TARGET}`, or install `rust` and `rust-std-{TARGET}` from conda-forge"
    );

    let mut output = Bindgen::new()
        .input_path(folder.join("build").join(TARGET).join("release/redwire_web.wasm"))
        .no_modules(true)?
        .remove_name_section(true)
        .generate_output()?;
    let module = output.wasm_mut().emit_wasm();
    let page = live::html(Some(Engine { glue: output.js(), module: &module }))?;
    let path = folder.join("redwire.html");
    fs::write(&path, page).with_context(|| format!("cannot write {}", path.display()))?;
    println!("{}", path.display());
    Ok(())
}
