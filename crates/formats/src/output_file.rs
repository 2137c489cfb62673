//! A file that is written whole or not at all.

use std::fs::{self, File, Metadata};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

/// A file that takes its place on [`commit`](Self::commit). Until then it is a draft beside that
/// place, and dropping it leaves the old file as it was. A pipe or a device is written directly.
#[derive(Debug)]
pub struct OutputFile {
    file: BufWriter<File>,
    /// The draft, and the path that it will have.
    draft: Option<(TempPath, PathBuf)>,
}

impl OutputFile {
    /// Starts to write, unless the place is a folder or a read-only file, or its folder is missing
    /// or takes no new files.
    pub fn create(path: impl AsRef<Path>) -> io::Result<Self> {
        let path = path.as_ref();
        let old = replaceable(path)?;
        if old.as_ref().is_some_and(|old| !old.is_file()) {
            return Ok(Self { file: BufWriter::new(File::create(path)?), draft: None });
        }
        let place = Self::place(path)?;
        let (file, draft) = tempfile::Builder::new()
            .make_in(place.parent().unwrap_or(&place), |name| File::create_new(name))?
            .into_parts();
        if let Some(old) = old {
            file.set_permissions(old.permissions())?;
        }
        Ok(Self { file: BufWriter::new(file), draft: Some((draft, place)) })
    }

    /// Finds out whether [`create`](Self::create) would work. It does not open a pipe, whose reader
    /// would take the closing for the end.
    pub fn check(path: impl AsRef<Path>) -> io::Result<()> {
        match replaceable(path.as_ref())? {
            Some(old) if !old.is_file() => Ok(()),
            _ => Self::create(path).map(drop),
        }
    }

    /// The one spelling of where a file of this name goes, whether or not it is there yet. A link
    /// stays a link, and the file that it leads to is written.
    pub fn place(path: impl AsRef<Path>) -> io::Result<PathBuf> {
        let path = std::path::absolute(path)?;
        let (Some(folder), Some(name)) = (path.parent(), path.file_name()) else { return Ok(path) };
        // It would name a hidden stream of another file, and fail only as the draft is renamed.
        if cfg!(windows) && name.as_encoded_bytes().contains(&b':') {
            return Err(io::Error::new(ErrorKind::InvalidFilename, "a name cannot have a colon"));
        }
        if !folder.is_dir() {
            return Err(io::Error::new(ErrorKind::NotFound, "there is no such folder"));
        }
        match path.canonicalize() {
            Err(error) if error.kind() == ErrorKind::NotFound => match path.read_link() {
                // A loop of links is another kind of error, so this ends.
                Ok(target) => Self::place(folder.join(target)),
                Err(_) => Ok(folder.canonicalize()?.join(name)),
            },
            found => found,
        }
    }

    /// The draft, which a program should remove if it exits without dropping this.
    pub fn draft(&self) -> Option<&Path> {
        self.draft.as_ref().map(|(draft, _)| &**draft)
    }

    /// Puts the file in its place.
    pub fn commit(self) -> io::Result<()> {
        let file = self.file.into_inner()?;
        let Some((draft, place)) = self.draft else { return Ok(()) };
        file.sync_all()?;
        Ok(draft.persist(place)?)
    }
}

impl Write for OutputFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

/// What is at the path, if anything, provided that it may be written.
fn replaceable(path: &Path) -> io::Result<Option<Metadata>> {
    let folder = || io::Error::new(ErrorKind::IsADirectory, "it is a folder");
    match fs::metadata(path) {
        _ if path.to_string_lossy().ends_with(std::path::is_separator) => Err(folder()),
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        Err(error) => Err(error),
        Ok(old) if old.is_dir() => Err(folder()),
        Ok(old) if old.permissions().readonly() => {
            Err(io::Error::new(ErrorKind::PermissionDenied, "it is read-only"))
        }
        Ok(old) if old.is_file() => open_to_replace(path).map(|_| Some(old)),
        Ok(stream) => Ok(Some(stream)),
    }
}

/// Renaming over a file asks only for the right to change its folder.
#[cfg(not(windows))]
fn open_to_replace(path: &Path) -> io::Result<File> {
    File::options().write(true).open(path)
}

/// A program that has a file open seldom lets it be deleted, which renaming over it does. That
/// should show before the work.
#[cfg(windows)]
fn open_to_replace(path: &Path) -> io::Result<File> {
    use std::os::windows::fs::OpenOptionsExt;
    const GENERIC_WRITE: u32 = 0x4000_0000;
    const DELETE: u32 = 0x0001_0000;
    File::options().access_mode(GENERIC_WRITE | DELETE).open(path)
}
