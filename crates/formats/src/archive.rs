//! A zip that holds one world or one schematic, among whatever else was packed with it.

use std::collections::{BTreeMap, BTreeSet};
use std::io::Cursor;
use std::path::{Path, PathBuf};

use redwire_blocks::BlockBox;
use zip::ZipArchive;
use zip::result::ZipError;

use crate::anvil::{self, Files};
use crate::error::{Result, damaged};
use crate::{Build, Format, FormatError, bedrock, limits, nbt, read};

/// How many names a message lists.
const LISTED: usize = 10;

struct Archive<'a> {
    zip: ZipArchive<Cursor<&'a [u8]>>,
    entries: BTreeMap<PathBuf, usize>,
    inflated: u64,
}

pub(crate) fn is_zip(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"PK\x05\x06")
}

pub(crate) fn read(bytes: &[u8], area: Option<BlockBox>) -> Result<Build> {
    let mut archive = Archive::new(bytes)?;
    let files = || archive.entries.keys().map(PathBuf::as_path);
    let worlds = anvil::worlds_among(files());
    let is_in_world = |path: &Path| path.ancestors().any(|folder| worlds.contains(folder));
    let is_schematic = |path: &Path| Format::for_writing(path).is_ok() && !is_in_world(path);
    // Only a world has boxes, so asking for one settles which is meant.
    let schematics =
        files().filter(|path| is_schematic(path) && (area.is_none() || worlds.is_empty()));
    let mut found: BTreeSet<_> = schematics.map(Path::to_owned).chain(worlds.clone()).collect();
    if found.is_empty() && files().any(bedrock::owns) {
        return Err(bedrock::refusal());
    } else if found.is_empty() && archive.entries.len() == 1 {
        found.extend(files().map(Path::to_owned));
    }
    match found.first() {
        None => Err(FormatError::Unsupported("the zip holds no schematic and no world".into())),
        Some(_) if found.len() > 1 => Err(several(&found)),
        Some(world) if worlds.contains(world) => anvil::read_world(&mut archive, world, area),
        Some(file) => read::unzipped(&archive.read(file)?, area).map_err(|error| match error {
            FormatError::Damaged(problem) => damaged(format!("in {}, {problem}", file.display())),
            FormatError::UnknownFormat => FormatError::Unsupported(format!(
                "the zip holds {}, which is no schematic and no world",
                file.display()
            )),
            other => other,
        }),
    }
}

fn several(found: &BTreeSet<PathBuf>) -> FormatError {
    let names: Vec<_> = found.iter().take(LISTED).map(|path| format!("{path:?}")).collect();
    let more = if found.len() > LISTED { ", …" } else { "" };
    FormatError::Unsupported(format!(
        "the zip holds {} builds; unpack it and name one of them: {}{more}",
        found.len(),
        names.join(", ")
    ))
}

fn unreadable(error: ZipError) -> FormatError {
    match error {
        ZipError::UnsupportedArchive(_) | ZipError::CompressionMethodNotSupported(_) => {
            FormatError::Unsupported(format!("unpack the zip first ({error})"))
        }
        _ => damaged(format!("the zip is cut short or broken ({error})")),
    }
}

impl<'a> Archive<'a> {
    fn new(bytes: &'a [u8]) -> Result<Self> {
        let zip = ZipArchive::new(Cursor::new(bytes)).map_err(unreadable)?;
        let mut entries = BTreeMap::new();
        for (index, name) in zip.file_names().enumerate() {
            // Some packers on Windows write backslashes, and macOS adds a shadow of each file.
            let name = name.map_err(unreadable)?.replace('\\', "/");
            let parts = name.split('/').filter(|part| !["", "."].contains(part));
            let is_shadow = |part: &str| part == "__MACOSX" || part.starts_with("._");
            if !name.ends_with('/') && !parts.clone().any(is_shadow) {
                entries.insert(parts.collect(), index);
            }
        }
        Ok(Self { zip, entries, inflated: 0 })
    }
}

impl Files for Archive<'_> {
    fn list(&self, folder: &Path) -> Result<Vec<PathBuf>> {
        Ok(self.entries.keys().filter(|path| path.parent() == Some(folder)).cloned().collect())
    }

    fn has(&self, file: &Path) -> bool {
        self.entries.contains_key(file)
    }

    fn read(&mut self, file: &Path) -> Result<Vec<u8>> {
        let &index = self.entries.get(file).ok_or_else(|| damaged("the zip does not hold it"))?;
        let entry = self.zip.by_index(index).map_err(unreadable)?;
        let size = entry.size();
        self.inflated = self.inflated.saturating_add(size);
        limits::check(self.inflated, limits::BYTES, "bytes once inflated")?;
        nbt::inflate(entry, size).map_err(|_| {
            damaged(format!("{} does not inflate to what the zip says it is", file.display()))
        })
    }
}
