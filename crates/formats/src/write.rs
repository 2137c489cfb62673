//! Writes a build in a format.

use std::io::Write;
use std::path::Path;

use flate2::Compression;
use flate2::write::GzEncoder;

use crate::export::Export;
use crate::nbt::Encoder;
use crate::{Build, Format, FormatError, OutputFile, limits, litematic, mcedit, sponge, structure};

impl Build {
    /// Writes the format that the path's extension names, and returns a sentence for each thing that
    /// the format cannot hold. The file appears whole or not at all.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<Vec<String>, FormatError> {
        let (bytes, losses) = self.to_bytes(Format::for_writing(path.as_ref())?)?;
        let mut file = OutputFile::create(path)?;
        file.write_all(&bytes)?;
        file.commit()?;
        Ok(losses)
    }

    /// The bytes of a file, and a sentence for each thing that the format cannot hold.
    pub fn to_bytes(&self, format: Format) -> Result<(Vec<u8>, Vec<String>), FormatError> {
        let (mut export, mut out) = (Export::new(self, format), Encoder::default());
        export.fit_version_to_blocks();
        match format {
            Format::Sponge => sponge::write(&mut export, &mut out)?,
            Format::Litematic => litematic::write(&mut export, &mut out)?,
            Format::Structure => structure::write(&mut export, &mut out)?,
            Format::McEdit => mcedit::write(&mut export, &mut out)?,
            Format::Anvil => {
                return Err(FormatError::Unsupported("worlds are read but not written".into()));
            }
        }
        let document = out.finish();
        limits::check(document.len() as u64, limits::BYTES, "bytes once inflated")?;
        let mut gzip = GzEncoder::new(Vec::new(), Compression::default());
        gzip.write_all(&document)?;
        Ok((gzip.finish()?, export.finish()))
    }
}
