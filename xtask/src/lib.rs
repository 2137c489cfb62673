//! The project's own tasks, as a library so that tests can run them too.

// These are the tasks' insides, which nothing outside the package uses.
#![allow(missing_docs)]

pub mod bench;
pub mod block_page;
pub mod codegen;
pub mod conformance;
pub mod random;
mod table;
pub mod verilog;
pub mod web;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

/// What starts `riscv-cpu.schem`, counted from its minimum corner.
const RISCV_START: [i32; 3] = [183, 4, 103];

pub fn workspace_root() -> PathBuf {
    let package = Path::new(env!("CARGO_MANIFEST_DIR"));
    package.parent().unwrap_or(package).to_owned()
}

/// The files in a folder and all the way down, sorted; or just the file that is named.
fn files_under(path: &Path) -> Result<Vec<PathBuf>> {
    let entries = walkdir::WalkDir::new(path).follow_links(true).sort_by_file_name().into_iter();
    let entries = entries.collect::<Result<Vec<_>, _>>().context("cannot list the files")?;
    Ok(entries
        .into_iter()
        .filter(|entry| entry.file_type().is_file())
        .map(|entry| entry.into_path())
        .collect())
}

/// The 64-bit FNV-1a hash.
fn fnv1a(bytes: impl IntoIterator<Item = u8>) -> u64 {
    let step = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    bytes.into_iter().fold(0xcbf2_9ce4_8422_2325, step)
}

#[cfg(doctest)]
#[doc = include_str!("../../README.md")]
struct ReadmeExample;
