//! What every reader fills: it turns names into states and tags into block entities.

use ahash::{AHashMap, AHashSet};
use redwire_blocks::{BlockPos, BlockState, Game, Kind};
use redwire_world::{Label, Payload};
use valence_nbt::{Compound, Value};

use crate::block_entity::NO_STORED_OUTPUT;
use crate::carried::{Foreign, Standing};
use crate::error::{Result, damaged};
use crate::named::NamedState;
use crate::tally::Tally;
use crate::{Build, Format, FormatError, entity, limits, nbt, translate, versions};

/// How many different payloads are shared between the block entities that have them.
const SHARED_PAYLOADS: usize = 4096;
const MOST_WARNINGS: usize = 100;
const UNREAD_COUNTS: &str = "containers whose stacks have the `Count` of versions before 1.20.5, \
    which the game will read as 1 plain item each (redwire reads them in full, and saving mends them)";

/// A palette's entry, ready to be put in the world.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Cell {
    pub state: BlockState,
    pub label: Label,
}

impl From<BlockState> for Cell {
    fn from(state: BlockState) -> Self {
        Self { state, label: Label::default() }
    }
}

/// The entry that a file's block data asks for.
#[inline]
pub(crate) fn look_up(palette: &[Cell], index: usize) -> Result<Cell> {
    palette.get(index).copied().ok_or_else(|| damaged(format!("its palette has no entry {index}")))
}

/// Positions given to it are absolute.
pub(crate) struct Loader {
    pub build: Build,
    /// The data version of what is being read, which in a world differs from chunk to chunk.
    pub version: i32,
    pub findings: Tally,
    labels: AHashMap<Foreign, Label>,
    payloads: AHashSet<Payload>,
    records: u64,
}

impl Loader {
    pub fn new(format: Format, data_version: Option<i32>) -> Self {
        let mut build = Build::default();
        build.carried.format = Some(format);
        build.carried.data_version = data_version;
        Self::resume(build)
    }

    /// Goes on adding to a build.
    pub fn resume(build: Build) -> Self {
        let labels = build.carried.foreign.iter().cloned().zip((1..=u16::MAX).map(Label)).collect();
        let version = versions::effective(&build.carried);
        Self {
            build,
            version,
            findings: Tally::default(),
            labels,
            payloads: AHashSet::new(),
            records: 0,
        }
    }

    pub fn warn(&mut self, warning: String) {
        let warnings = &mut self.build.carried.warnings;
        if warnings.len() < MOST_WARNINGS && !warnings.contains(&warning) {
            warnings.push(warning);
        }
    }

    pub fn pack(&mut self, tags: &Compound) -> Result<Payload> {
        let payload = nbt::pack(tags)?;
        if let Some(shared) = self.payloads.get(&payload) {
            return Ok(shared.clone());
        }
        if self.payloads.len() < SHARED_PAYLOADS {
            self.payloads.insert(payload.clone());
        }
        Ok(payload)
    }

    /// Reads a list of block states. A missing list has none.
    pub fn palette(&mut self, list: Option<Value>) -> Result<Vec<Cell>> {
        NamedState::all_in(list)?.into_iter().map(|state| self.cell(state)).collect()
    }

    /// Warns of the stacks in a block entity or an entity that the game will misread.
    pub fn check_counts(&mut self, pos: BlockPos, tags: &Compound) {
        if self.version >= versions::COMPONENTS && translate::has_unread_count(tags) {
            self.findings.add(UNREAD_COUNTS, pos);
        }
    }

    pub fn cell(&mut self, original: NamedState) -> Result<Cell> {
        limits::check(
            original.properties.len() as u64,
            limits::PROPERTIES,
            "properties of a block",
        )?;
        let resolved = versions::resolve(&original, self.version);
        if let Some(warning) = resolved.warning {
            self.warn(warning);
        }
        match resolved.standing {
            None => Ok(resolved.state.into()),
            Some(standing) => {
                self.label(Foreign { original, stand_in: resolved.state, standing, numeric: None })
            }
        }
    }

    pub fn label(&mut self, foreign: Foreign) -> Result<Cell> {
        let state = foreign.stand_in;
        if let Some(&label) = self.labels.get(&foreign) {
            return Ok(Cell { state, label });
        }
        let all = &mut self.build.carried.foreign;
        let label = u16::try_from(all.len() + 1).map(Label).map_err(|_| FormatError::TooLarge {
            what: "unknown block states",
            limit: u16::MAX.into(),
        })?;
        all.push(foreign.clone());
        self.labels.insert(foreign, label);
        Ok(Cell { state, label })
    }

    /// Puts a block in the world. Air leaves what is there.
    #[inline]
    pub fn place(&mut self, pos: BlockPos, cell: Cell) -> Result<()> {
        if cell == Cell::default() {
            return Ok(());
        }
        let world = &mut self.build.world;
        let replaced = world.set(pos, cell.state);
        if cell.label != Label::default() || replaced != BlockState::AIR {
            world.set_label(pos, cell.label);
        }
        limits::check(world.section_count() as u64, limits::SECTIONS, "sections that hold blocks")
    }

    pub fn count_records(&mut self, count: usize) -> Result<()> {
        self.records += count as u64;
        limits::check(self.records, limits::RECORDS, "block entities, items, entities and ticks")
    }

    /// The build, with warnings about what the file lacks.
    pub fn finish(mut self) -> Result<Build> {
        entity::put_in_order(&mut self.build.run);
        let (build, mut has_bare_comparators) = (&self.build, false);
        for (pos, state) in build.world.blocks() {
            if !build.contains(pos) && !state.is_air() {
                self.findings.add("blocks outside the declared box, which are kept", pos);
            }
            if state.kind() == Kind::Comparator && build.world.block_entity(pos).is_none() {
                self.findings.add(NO_STORED_OUTPUT, pos);
                has_bare_comparators = true;
            }
        }
        self.build.carried.has_bare_comparators = has_bare_comparators;
        self.build.world.set_data_version(versions::effective(&self.build.carried));
        for (pos, foreign) in self.build.with_standing(Standing::Family) {
            let (name, member) = (&foreign.original.name, foreign.stand_in.block().name());
            let finding =
                format!("{name}, which no version up to {} has, acts as {member}", Game::LATEST);
            self.findings.add(&finding, pos);
        }
        if let Some(version) =
            self.build.data_version().filter(|&it| it > Game::LATEST.data_version())
        {
            self.warn(format!(
                "it was saved by a version later than {latest} (data version {version}), which is \
                 taken to be like {latest}",
                latest = Game::LATEST
            ));
        }
        self.build.carried.warnings.extend(self.findings.lines(self.build.origin));
        Ok(self.build)
    }
}
