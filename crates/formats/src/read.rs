//! Tells a file's format by its content, and reads it.

use std::borrow::Cow;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use flate2::read::GzDecoder;
use redwire_blocks::BlockBox;

use crate::anvil::Disk;
use crate::error::Result;
use crate::nbt::{self, Outline};
use crate::run_tag::RunTag;
use crate::{
    Build, FormatError, anvil, archive, bedrock, limits, litematic, mcedit, sponge, structure,
};

const GZIP: [u8; 2] = [0x1f, 0x8b];

impl Build {
    /// Reads a schematic, a region file or a world at its saved position. A world is named by its
    /// folder or its `level.dat`. A zip is read if it holds one schematic or one world.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, FormatError> {
        open(path.as_ref(), None)
    }

    /// Reads a box of a world or of a region file. The box is in the world's coordinates.
    pub fn open_box(path: impl AsRef<Path>, area: BlockBox) -> Result<Self, FormatError> {
        open(path.as_ref(), Some(area))
    }

    /// Reads the bytes of a schematic, a region file or a zip, at its saved position.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, FormatError> {
        Self::from_bytes_within(bytes, None)
    }

    /// The same, but of a region file or a zipped world only a box, if one is given.
    #[doc(hidden)]
    pub fn from_bytes_within(bytes: &[u8], area: Option<BlockBox>) -> Result<Self, FormatError> {
        if archive::is_zip(bytes) { archive::read(bytes, area) } else { unzipped(bytes, area) }
    }

    /// Reads a box from the bytes of a region file. The box is in the world's coordinates.
    pub fn from_region_bytes(bytes: &[u8], area: BlockBox) -> Result<Self, FormatError> {
        anvil::read_region(bytes, None, Some(area))
    }
}

fn open(path: &Path, area: Option<BlockBox>) -> Result<Build> {
    if path.is_dir() {
        return anvil::read_world(&mut Disk, &std::path::absolute(path)?, area);
    }
    let bytes = read_file(path)?;
    if archive::is_zip(&bytes) {
        return archive::read(&bytes, area);
    } else if anvil::is_region(&bytes) {
        return anvil::read_region(&bytes, Some(&std::path::absolute(path)?), area);
    }
    let document = match document(&bytes)? {
        Cow::Borrowed(_) => bytes,
        Cow::Owned(inflated) => {
            drop(bytes);
            inflated
        }
    };
    let root = Outline::root(&document)?;
    if is_level(&root) {
        let path = path.canonicalize()?;
        return anvil::read_world(&mut Disk, path.parent().unwrap_or(&path), area);
    }
    read_schematic(root, area)
}

/// Reads a schematic or a region file that has no files beside it.
pub(crate) fn unzipped(bytes: &[u8], area: Option<BlockBox>) -> Result<Build> {
    if anvil::is_region(bytes) {
        return anvil::read_region(bytes, None, area);
    }
    read_schematic(Outline::root(&document(bytes)?)?, area)
}

pub(crate) fn read_file(path: &Path) -> Result<Vec<u8>> {
    let file = File::open(path)?;
    limits::check(file.metadata()?.len(), limits::BYTES, "bytes")?;
    // A pipe has no length to go by.
    let mut bytes = Vec::new();
    file.take(limits::BYTES + 1).read_to_end(&mut bytes)?;
    limits::check(bytes.len() as u64, limits::BYTES, "bytes")?;
    Ok(bytes)
}

pub(crate) fn document(bytes: &[u8]) -> Result<Cow<'_, [u8]>> {
    match bytes {
        [] => Err(FormatError::Damaged("it is empty".into())),
        _ if bedrock::wrote(bytes) => Err(bedrock::refusal()),
        _ if bytes.starts_with(&GZIP) => {
            nbt::inflate(GzDecoder::new(bytes), limits::BYTES).map(Cow::Owned)
        }
        _ => Ok(Cow::Borrowed(bytes)),
    }
}

fn is_level(root: &Outline) -> bool {
    root.has("Data") && !root.has("Width")
}

fn read_schematic(mut root: Outline, area: Option<BlockBox>) -> Result<Build> {
    if area.is_some() {
        let problem = "a box can be read from a world or a region file, but not from a schematic";
        return Err(FormatError::Unsupported(problem.into()));
    }
    let mut outer = Outline::default();
    if !root.has("Width")
        && let Some(schematic) = root.child("Schematic")?
    {
        outer = std::mem::replace(&mut root, schematic);
    }
    let run = RunTag::take(&mut root)?;
    let mut loader = if root.has("Regions") {
        litematic::read(root, run.origin)?
    } else if root.has("size") && root.has("blocks") {
        structure::read(root, run.origin)?
    } else if root.has("Width") && root.has("Blocks") && root.has("Data") {
        mcedit::read(root)?
    } else if root.has("Width") {
        sponge::read(root)?
    } else if is_level(&root) {
        let problem = "it is a level.dat, which holds no blocks; open the folder of its world";
        return Err(FormatError::Unsupported(problem.into()));
    } else {
        return Err(FormatError::UnknownFormat);
    };
    loader.build.carried.outer_tags = outer.decode()?;
    run.apply(&mut loader)?;
    loader.finish()
}
