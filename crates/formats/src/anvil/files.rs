//! Where a world keeps its region files, on disk or in a zip.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use crate::error::Result;
use crate::read::read_file;

/// Where a world may keep the Overworld's regions. The last is for a folder of region files.
pub(super) const REGION_FOLDERS: [&str; 3] =
    ["dimensions/minecraft/overworld/region", "region", ""];
const OTHER_DIMENSIONS: [&str; 4] = ["DIM-1", "DIM1", "the_nether", "the_end"];

pub(crate) trait Files {
    /// What a folder holds, or nothing if there is no such folder.
    fn list(&self, folder: &Path) -> Result<Vec<PathBuf>>;
    fn has(&self, file: &Path) -> bool;
    fn read(&mut self, file: &Path) -> Result<Vec<u8>>;
}

pub(crate) struct Disk;

impl Files for Disk {
    fn list(&self, folder: &Path) -> Result<Vec<PathBuf>> {
        if !folder.is_dir() {
            return Ok(Vec::new());
        }
        fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect()
    }

    fn has(&self, file: &Path) -> bool {
        file.is_file()
    }

    fn read(&mut self, file: &Path) -> Result<Vec<u8>> {
        read_file(file)
    }
}

/// The x and z in a name such as `r.0.-1.mca`.
pub(super) fn region_position(path: &Path) -> Option<[i32; 2]> {
    let name = path.file_name()?.to_str()?;
    let (x, z) = name.strip_prefix("r.")?.strip_suffix(".mca")?.split_once('.')?;
    Some([x.parse().ok()?, z.parse().ok()?])
}

/// From 1.17 on, entities have region files of their own, in a folder beside `region`.
pub(super) fn entities_file(region: &Path) -> Option<PathBuf> {
    let folder = region.parent().filter(|folder| folder.ends_with("region"))?;
    Some(folder.with_file_name("entities").join(region.file_name()?))
}

/// The folders of the worlds that these files belong to. Other dimensions count only if they are
/// all that there is.
pub(crate) fn worlds_among<'a>(files: impl Iterator<Item = &'a Path>) -> BTreeSet<PathBuf> {
    let folders = files.filter(|file| region_position(file).is_some()).filter_map(Path::parent);
    let world_of = |folder: &'a Path| {
        let inner = REGION_FOLDERS.iter().find(|inner| folder.ends_with(inner))?;
        folder.ancestors().nth(Path::new(inner).components().count())
    };
    let holds_blocks = |folder: &&Path| !folder.ends_with("entities") && !folder.ends_with("poi");
    let all: BTreeSet<_> = folders.filter(holds_blocks).filter_map(world_of).collect();
    let is_main = |world: &&Path| {
        !OTHER_DIMENSIONS.iter().any(|name| world.ends_with(name))
            && !world.ancestors().skip(1).any(|outer| all.contains(outer))
    };
    let has_main = all.iter().any(is_main);
    all.iter().filter(|world| !has_main || is_main(world)).map(PathBuf::from).collect()
}
