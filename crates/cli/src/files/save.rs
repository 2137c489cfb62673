//! Saving a build.

use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow};
use redwire::Build;
use redwire::formats::Format;

use crate::output::{Output, Outputs, cannot_write};
use crate::warnings::warn;

/// A checked place for a build, and the format that its name asks for.
pub struct BuildOutput {
    output: Output,
    pub format: Format,
}

impl BuildOutput {
    /// The place may be that of `original`, the file that the build is read from.
    pub fn claim(outputs: &mut Outputs, path: &Path, original: &Path) -> anyhow::Result<Self> {
        let output = outputs.claim_update(path, Some(original))?;
        Ok(Self { output, format: Format::for_writing(path).with_context(|| cannot_write(path))? })
    }

    /// Tries the one format that can refuse a block, which it should do before a run.
    pub fn check_holds(&self, build: &Build) -> anyhow::Result<()> {
        if self.format == Format::McEdit {
            self.encode(build)?;
        }
        Ok(())
    }

    /// Saves a build, and warns of and returns what the format cannot hold.
    pub fn save(&self, build: &Build) -> anyhow::Result<Vec<String>> {
        let (bytes, losses) = self.encode(build)?;
        self.output.write(&bytes)?;
        losses.iter().for_each(|loss| warn(format!("in {}, {loss}", self.output.path().display())));
        Ok(losses)
    }

    /// Saves the state of a run. If that fails it is saved elsewhere, and the error says where.
    pub fn save_run(&self, build: &Build) -> anyhow::Result<()> {
        let Err(error) = self.save(build) else { return Ok(()) };
        let path = self.output.path();
        let folders = [path.with_file_name(""), PathBuf::new(), std::env::temp_dir()];
        for spare in folders.iter().filter_map(|folder| spare_name(path, folder)) {
            let output = Self::claim(&mut Outputs::sparing([path]), &spare, path);
            if output.and_then(|output| output.save(build)).is_ok() {
                return Err(anyhow!("{error:#}; the run is saved in {} instead", spare.display()));
            }
        }
        Err(error)
    }

    pub fn path(&self) -> &Path {
        self.output.path()
    }

    fn encode(&self, build: &Build) -> anyhow::Result<(Vec<u8>, Vec<String>)> {
        build.to_bytes(self.format).with_context(|| cannot_write(self.output.path()))
    }
}

/// A name that is free in the folder. It is a structure's, which lists its blocks one by one and so
/// holds a box of any size.
fn spare_name(path: &Path, folder: &Path) -> Option<PathBuf> {
    let stem = path.file_stem()?.to_string_lossy();
    let mut names = (1..).map(|number| folder.join(format!("{stem}-rescued-{number}.nbt")));
    names.find(|name| name.symlink_metadata().is_err())
}
