//! Where a testbench finds the files that it names.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use redwire::{BlockBox, Build, OpenError, OpenOptions};

use super::value::BACKSLASH_HELP;

/// The disk, or else some files that a user has handed over and nothing besides.
#[derive(Clone, Debug, Default)]
pub struct Files {
    given: Option<BTreeMap<String, Arc<[u8]>>>,
}

impl Files {
    /// A browser tells no folders, so these are found by their names alone.
    pub fn given(files: impl IntoIterator<Item = (String, Arc<[u8]>)>) -> Self {
        let by_key = files.into_iter().map(|(name, bytes)| (Self::key(name.as_ref()), bytes));
        Self { given: Some(by_key.collect()) }
    }

    /// What tells given files apart. Like Windows, it ignores case.
    pub fn key(path: &Path) -> String {
        path.file_name().unwrap_or_default().to_string_lossy().to_lowercase()
    }

    /// Whether this is one of the given files.
    pub fn is_given(&self, path: &Path) -> bool {
        self.bytes(path).is_some_and(|bytes| bytes.is_ok())
    }

    /// Reads a text in UTF-8, or in UTF-16 with a byte order mark, as `>` writes it in Windows
    /// PowerShell.
    pub fn text(&self, path: &Path) -> io::Result<String> {
        let mut bytes = Vec::new();
        self.open(path)?.read_to_end(&mut bytes)?;
        let (text, _, is_garbled) = encoding_rs::UTF_8.decode(&bytes);
        if is_garbled {
            return Err(io::Error::new(ErrorKind::InvalidData, "it is not text in UTF-8"));
        }
        Ok(text.into_owned())
    }

    /// Reads a build as it is saved: of a world or a region file only a box, if one is given.
    pub fn build(&self, path: &Path, world_box: Option<BlockBox>) -> Result<Build, OpenError> {
        let Some(bytes) = self.bytes(path) else {
            let mut reading = OpenOptions::default();
            reading.world_box = world_box;
            return reading.load(path);
        };
        let read = || Build::from_bytes_within(bytes?, world_box);
        let mut build = read().map_err(|error| OpenError::Read { path: path.into(), error })?;
        OpenOptions::default().prepare(&mut build)?;
        Ok(build)
    }

    pub(crate) fn open(&self, path: &Path) -> io::Result<Box<dyn Read + '_>> {
        Ok(match self.bytes(path) {
            Some(bytes) => Box::new(bytes?),
            None => Box::new(File::open(path)?),
        })
    }

    /// The advice for a file that cannot be read.
    pub(crate) fn help(&self, path: &Path) -> &'static str {
        match self.given {
            // TOML reads a tab in "builds\test.schem".
            _ if path.to_string_lossy().contains(char::is_control) => BACKSLASH_HELP,
            None => "the path counts from the testbench's folder",
            Some(_) => "",
        }
    }

    /// The same for all paths to one file.
    pub(crate) fn identity(&self, path: &Path) -> PathBuf {
        let on_disk = self.given.is_none().then(|| path.canonicalize().ok());
        on_disk.flatten().unwrap_or_else(|| path.to_owned())
    }

    /// `None` if the disk is to be read.
    fn bytes(&self, path: &Path) -> Option<io::Result<&[u8]>> {
        let missing = || io::Error::new(ErrorKind::NotFound, "drop it on the page too");
        Some(self.given.as_ref()?.get(&Self::key(path)).map(|it| &it[..]).ok_or_else(missing))
    }
}
