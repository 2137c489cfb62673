//! Worlds and their region files, from 1.13 on.

mod chunk;
mod experiments;
mod files;
mod region;

use std::ops::RangeInclusive;
use std::path::Path;

pub(crate) use files::{Disk, Files, worlds_among};
use files::{REGION_FOLDERS, entities_file, region_position};
use redwire_blocks::{BlockBox, BlockPos};
use redwire_world::Payload;
pub use region::is_region;

use crate::error::Result;
use crate::loader::Loader;
use crate::ticks::NamedTick;
use crate::translate::Translator;
use crate::{Build, Format, FormatError, bedrock, nbt, versions};

const EVERYWHERE: BlockBox = BlockBox {
    min: BlockPos::new(-1 << 30, -1 << 30, -1 << 30),
    max: BlockPos::new(1 << 29, 1 << 29, 1 << 29),
};

/// A block entity or an entity. It waits until the world's newest data version is known.
struct Record {
    pos: BlockPos,
    /// Where it is exactly, if it is an entity.
    point: Option<[f64; 3]>,
    version: i32,
    tags: Payload,
}

struct Reader<'a> {
    files: &'a mut dyn Files,
    records: Vec<Record>,
    /// The first reason why a chunk could not be read.
    damage: Option<String>,
    loader: Loader,
    area: Option<BlockBox>,
    /// Each tick with its number. The game numbers those of a chunk so that its last is -1.
    ticks: Vec<(i64, NamedTick)>,
    chunks: usize,
    /// Those from before 1.13.
    skipped_chunks: usize,
    inflated: u64,
    cells: u64,
}

pub fn read_world(source: &mut dyn Files, folder: &Path, area: Option<BlockBox>) -> Result<Build> {
    let mut files = Vec::new();
    for name in REGION_FOLDERS {
        if files.is_empty() {
            let paths = source.list(&folder.join(name))?.into_iter();
            files.extend(paths.filter_map(|path| Some((region_position(&path)?, path))));
        }
    }
    if files.is_empty() && source.list(folder)?.iter().any(|file| bedrock::owns(file)) {
        return Err(bedrock::refusal());
    } else if files.is_empty() {
        return Err(FormatError::Unsupported("the folder holds no region files".into()));
    }
    files.sort();
    let mut reader = Reader::new(source, area);
    let [xs, zs] = reader.spans(9);
    for (_, path) in files.iter().filter(|([x, z], _)| xs.contains(x) && zs.contains(z)) {
        let in_file = |error| match error {
            FormatError::Damaged(problem) => {
                FormatError::Damaged(format!("in {}, {problem}", path.display()))
            }
            other => other,
        };
        let bytes = reader.files.read(path)?;
        reader.region_with_entities(&bytes, Some(path)).map_err(in_file)?;
    }
    reader.finish(Some(folder))
}

pub fn read_region(bytes: &[u8], path: Option<&Path>, area: Option<BlockBox>) -> Result<Build> {
    let mut disk = Disk;
    let mut reader = Reader::new(&mut disk, area);
    reader.region_with_entities(bytes, path)?;
    reader.finish(path)
}

impl<'a> Reader<'a> {
    fn new(files: &'a mut dyn Files, area: Option<BlockBox>) -> Self {
        let mut loader = Loader::new(Format::Anvil, None);
        let bounds = area.unwrap_or(EVERYWHERE);
        (loader.build.origin, loader.build.size) = (bounds.min, bounds.size());
        loader.build.carried.unread.push("the world's biomes, light and settings");
        Self {
            files,
            records: Vec::new(),
            damage: None,
            loader,
            area,
            ticks: Vec::new(),
            chunks: 0,
            skipped_chunks: 0,
            inflated: 0,
            cells: 0,
        }
    }

    /// The x and z of the squares of `2^bits` blocks that the box touches.
    fn spans(&self, bits: u32) -> [RangeInclusive<i32>; 2] {
        let BlockBox { min, max } = self.area.unwrap_or(EVERYWHERE);
        [min.x >> bits..=max.x >> bits, min.z >> bits..=max.z >> bits]
    }

    fn region_with_entities(&mut self, bytes: &[u8], path: Option<&Path>) -> Result<()> {
        self.region(bytes, path)?;
        let entities = path.and_then(entities_file).filter(|path| self.files.has(path));
        let Some(path) = entities else { return Ok(()) };
        let bytes = self.files.read(&path)?;
        self.region(&bytes, Some(&path))
    }

    /// The game upgrades a chunk only when it loads it, so those of one world differ in version.
    fn add_records(&mut self) -> Result<()> {
        let loader = &mut self.loader;
        loader.version = versions::effective(&loader.build.carried);
        for Record { pos, point, version, tags } in std::mem::take(&mut self.records) {
            let mut tags = nbt::unpack(&tags)?;
            if version != loader.version {
                let (to, losses) = (loader.version, &mut loader.findings);
                Translator { from: version, to, pos, losses }.record(&mut tags);
            }
            match point {
                Some(point) => loader.entity(BlockPos::default(), point, &tags)?,
                None => loader.block_entity(pos, tags)?,
            }
        }
        Ok(())
    }

    /// `path` is the folder or the file that was read.
    fn finish(mut self, path: Option<&Path>) -> Result<Build> {
        if let (0, Some(problem)) = (self.chunks, self.damage.take()) {
            return Err(FormatError::Damaged(problem));
        }
        let problem = match (self.chunks, self.skipped_chunks) {
            (0, 0) if self.area.is_some() => Some("it has no chunks in that box"),
            (0, 0) => Some("it has no chunks with blocks"),
            (0, _) => {
                Some("its chunks are from before 1.13; open the world in a later version first")
            }
            _ => None,
        };
        if let Some(problem) = problem {
            return Err(FormatError::Unsupported(problem.into()));
        }
        if self.skipped_chunks > 0 {
            let count = self.skipped_chunks;
            self.loader.warn(format!("chunks from before 1.13, which are left out: {count}"));
        }
        for warning in path.iter().flat_map(|path| experiments::warnings(self.files, path)) {
            self.loader.warn(warning);
        }
        self.add_records()?;
        self.ticks.sort_by_key(|&(number, _)| number);
        self.ticks.into_iter().try_for_each(|(_, tick)| self.loader.block_tick(tick))?;
        if self.area.is_none() {
            let build = &mut self.loader.build;
            let (origin, size) =
                build.world.bounds().map(|b| (b.min, b.size())).unwrap_or_default();
            build.carried.shift(build.origin - origin);
            (build.origin, build.size) = (origin, size);
        }
        self.loader.finish()
    }
}
