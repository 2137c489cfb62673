//! Which file a path leads to, however it is spelt or linked.

use std::io;
use std::path::{Path, PathBuf};

use file_id::{FileId, get_file_id};
use redwire::formats::OutputFile;
use walkdir::WalkDir;

use super::has_extension;

pub const STDOUT: &str = "/dev/stdout";
pub const STDERR: &str = "/dev/stderr";
/// The game's own files in a world's folder.
const WORLD_EXTENSIONS: [&str; 6] = ["mca", "mcc", "mcr", "dat", "dat_old", "lock"];
/// The deepest of them are like `dimensions/minecraft/overworld/region/r.0.0.mca`.
const WORLD_DEPTH: usize = 5;

#[derive(PartialEq)]
pub enum Identity {
    Existing(FileId),
    New(PathBuf),
    /// A standard stream where it is no file, as on Windows.
    Stream(&'static str),
}

impl Identity {
    pub fn of(path: &Path) -> io::Result<Self> {
        if let Some(existing) = Self::existing(path) {
            return Ok(existing);
        }
        let place = OutputFile::place(path)?;
        let ignores_case = cfg!(any(windows, target_os = "macos"));
        Ok(Self::New(if ignores_case {
            place.to_string_lossy().to_lowercase().into()
        } else {
            place
        }))
    }

    pub fn is_at(&self, path: &Path) -> bool {
        Self::existing(path).is_some_and(|existing| *self == existing)
    }

    fn existing(path: &Path) -> Option<Self> {
        let stream = || [STDOUT, STDERR].into_iter().find(|name| path == Path::new(name));
        get_file_id(path).map(Self::Existing).ok().or_else(|| stream().map(Self::Stream))
    }
}

/// The game's files in the world that an input names or is a part of, if there is one.
pub fn world_files(input: &Path) -> impl Iterator<Item = PathBuf> {
    (world_folder(input).into_iter())
        .flat_map(|folder| WalkDir::new(folder).follow_links(true).max_depth(WORLD_DEPTH))
        .filter_map(|entry| Some(entry.ok()?.into_path()))
        .filter(|path| has_extension(path, &WORLD_EXTENSIONS))
}

fn world_folder(input: &Path) -> Option<PathBuf> {
    let mut folder = input.canonicalize().ok()?;
    if !folder.is_dir() {
        has_extension(&folder, &WORLD_EXTENSIONS).then(|| folder.pop())?;
    }
    if folder.ends_with("region") {
        folder.pop();
    }
    Some(folder)
}
