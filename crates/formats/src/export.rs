//! What every writer draws on: it turns states back into the file's names, and notes what is lost.

use std::sync::LazyLock;

use ahash::AHashMap;
use redwire_blocks::{Block, BlockBox, BlockPos, BlockState, Game, Item, Kind, Property};
use redwire_world::{BlockEntity, Label};
use valence_nbt::Compound;

use crate::carried::Standing;
use crate::error::Result;
use crate::foreign::cells;
use crate::loader::Cell;
use crate::named::NamedState;
use crate::nbt::{Fields, is_blank};
use crate::tally::Tally;
use crate::translate::Translator;
use crate::versions::{self, FLATTENING};
use crate::{Build, Format, FormatError, grid, limits};

/// Tags that hold a value for each cell or column of the box.
const SIZED_TAGS: [&str; 4] = ["Biomes", "BiomeData", "BiomePalette", "BiomePaletteMax"];

static EMPTY: LazyLock<BlockEntity> = LazyLock::new(BlockEntity::default);

/// Positions given to it are absolute.
pub(crate) struct Export<'a> {
    pub build: &'a Build,
    pub format: Format,
    /// The data versions of what the build carries, and of what is written.
    pub source_version: i32,
    pub version: i32,
    /// The box that is written.
    pub min: BlockPos,
    pub size: [u32; 3],
    pub losses: Tally,
    pub notes: Vec<String>,
}

impl<'a> Export<'a> {
    pub fn new(build: &'a Build, format: Format) -> Self {
        let source_version = versions::effective(&build.carried);
        let version = match (format, source_version) {
            (Format::McEdit, _) => versions::NUMERIC,
            (_, ..FLATTENING) => versions::OURS,
            _ => source_version,
        };
        let (min, size, losses) = (build.origin, build.size, Tally::default());
        Self { build, format, source_version, version, min, size, losses, notes: Vec::new() }
    }

    /// The release that the output belongs to.
    pub fn release(&self) -> Game {
        versions::release(self.version)
    }

    /// Gives a build whose file stated no version the first that has all its blocks and items.
    pub fn fit_version_to_blocks(&mut self) {
        let is_stated = self.build.data_version().is_some_and(|version| version >= FLATTENING);
        if !is_stated && self.format != Format::McEdit {
            let blocks = self.own_states().map(|(_, state)| state.since());
            let needed = blocks.chain(self.items().map(|(_, item)| item.since())).max();
            if let Some(game) = needed.filter(|&game| game > self.release()) {
                self.version = game.data_version();
            }
        }
    }

    /// The states that are written as themselves.
    fn own_states(&self) -> impl Iterator<Item = (BlockPos, BlockState)> + use<'a> {
        let build = self.build;
        cells(&build.world)
            .filter(|(_, cell)| build.carried.foreign_for(cell.state, cell.label).is_none())
            .map(|(pos, cell)| (pos, cell.state))
    }

    fn items(&self) -> impl Iterator<Item = (BlockPos, Item)> + use<'a> {
        let stored = self.build.world.block_entities().map(|(pos, it)| (pos, &it.items[..]));
        let carried = self.build.run.entities.iter().map(|it| (it.block_pos(), it.kind.items()));
        stored.chain(carried).flat_map(|(pos, stacks)| {
            let all = stacks.iter().flat_map(|stack| [stack].into_iter().chain(stack.contents()));
            all.map(move |stack| (pos, stack.item))
        })
    }

    pub fn is_same_format(&self) -> bool {
        self.build.format() == Some(self.format)
    }

    /// Whether one of the source and the output has numeric ids and the other has names.
    pub fn crosses_flattening(&self) -> bool {
        (self.source_version < FLATTENING) != (self.version < FLATTENING)
    }

    /// What brings the tags at a position to the version that is written.
    pub fn translator(&mut self, pos: BlockPos) -> Translator<'_> {
        Translator { from: self.source_version, to: self.version, pos, losses: &mut self.losses }
    }

    /// Grows the box until it holds every block.
    pub fn enclose_blocks(&mut self) {
        let build = self.build;
        let outside = build.world.blocks().map(|(pos, _)| pos).filter(|&pos| !build.contains(pos));
        let Some(outside) = BlockBox::around(outside) else { return };
        let far = self.min + self.size.map(|side| side.saturating_sub(1) as i32).into();
        let whole = outside.union(BlockBox::new(self.min, far));
        (self.min, self.size) = (whole.min, whole.size());
        let ([x, y, z], corner) = (self.size, self.min - build.origin);
        self.notes.push(format!(
            "the box has grown to {x}x{y}x{z} to hold every block, and now starts at what was {corner}"
        ));
    }

    /// `Width`, `Height` and `Length`, if they fit in shorts up to `longest`.
    pub fn put_size(&self, tags: &mut Compound, longest: u16) -> Result<()> {
        for (name, side) in ["Width", "Height", "Length"].into_iter().zip(self.size) {
            if side > longest.into() {
                let problem = format!("the format holds at most {longest} blocks along a side");
                return Err(FormatError::Unsupported(problem));
            }
            tags.insert(name, side as i16);
        }
        Ok(())
    }

    /// The written box's minimum corner as seen from the player.
    pub fn paste_offset(&self) -> BlockPos {
        self.build.carried.paste_offset + (self.min - self.build.origin)
    }

    #[inline]
    pub fn cell(&self, pos: BlockPos) -> Cell {
        let (world, carried) = (&self.build.world, &self.build.carried);
        let label = if carried.foreign.is_empty() { Label::default() } else { world.label(pos) };
        Cell { state: world.get(pos), label }
    }

    /// The block as the file spelled it, with the changes that a run has made.
    pub fn named(&self, cell: Cell) -> NamedState {
        let foreign = self.build.carried.foreign_for(cell.state, cell.label).filter(
            |foreign| !matches!(foreign.standing, Standing::Renamed(since) if self.version >= since),
        );
        let Some(foreign) = foreign else {
            return versions::spelled(cell.state, self.version);
        };
        let mut named = foreign.original.clone();
        let before: Vec<_> = foreign.stand_in.in_game(Game::LATEST).properties().collect();
        for (property, value) in cell.state.in_game(Game::LATEST).properties() {
            let applies = foreign.standing != Standing::Assumed
                || named.properties.contains_key(property.name());
            if applies && !before.contains(&(property, value)) {
                named.properties.insert(property.to_string(), value.to_string());
            }
        }
        if matches!(foreign.standing, Standing::Renamed(_)) {
            versions::downgrade(&mut named, self.version);
        }
        named
    }

    /// The block entities in the order in which they tick, less those that the output's version of
    /// the game keeps in the state instead. Comparators do not tick, and the engines create theirs
    /// at different moments, so they come last and by position, whether or not the world has one.
    pub fn block_entities(&self) -> Vec<(BlockPos, &'a BlockEntity)> {
        let build = self.build;
        let has_become_state = |pos| {
            let state = build.world.get(pos);
            self.source_version < FLATTENING && !state.block().has_block_entity() && !state.is_air()
        };
        let is_comparator = |pos| build.world.get(pos).kind() == Kind::Comparator;
        let others = build.world.block_entities().filter(|&(pos, _)| {
            !(is_comparator(pos) || self.crosses_flattening() && has_become_state(pos))
        });
        let comparators = (build.world.blocks())
            .filter(|(_, state)| state.kind() == Kind::Comparator)
            .map(|(pos, _)| (pos, build.world.block_entity(pos).unwrap_or(&EMPTY)))
            .filter(|&(_, entity)| !build.carried.has_bare_comparators || *entity != *EMPTY);
        others.chain(comparators).collect()
    }

    /// The unread tags that go back into the file. Of another format's, only the `Name`, `Author`
    /// and date in `Metadata` do, the last under the name `date`, and the rest are reported.
    pub fn kept_tags(&mut self, date: Option<&str>) -> Compound {
        let carried = &self.build.carried;
        let mut tags = carried.tags.clone();
        let mut lost = Compound::new();
        if !self.is_same_format() {
            lost = std::mem::take(&mut tags);
            lost.extend(carried.outer_tags.clone());
            let mut metadata = lost.take_child("Metadata").unwrap_or_default();
            if let Some(date) = date {
                let moves =
                    [("Name", "Name"), ("Author", "Author"), ("Date", date), ("TimeCreated", date)];
                let kept = moves
                    .iter()
                    .filter_map(|&(from, to)| Some((to.into(), metadata.remove(from)?)));
                tags.insert("Metadata", kept.collect::<Compound>());
            }
            lost.extend(metadata.into_iter().map(|(name, tag)| (format!("Metadata.{name}"), tag)));
        } else if self.size != self.build.size {
            lost.extend(SIZED_TAGS.iter().filter_map(|&name| tags.remove_entry(name)));
        }
        lost.retain(|_, tag| !is_blank(tag));
        if !lost.is_empty() {
            let names: Vec<_> = lost.keys().map(String::as_str).collect();
            self.notes.push(format!("these tags are left out: {}", names.join(", ")));
        }
        tags
    }

    fn report_dots(&mut self) {
        if (FLATTENING..versions::WIRE_POWERS_WHAT_IT_TOUCHES).contains(&self.version) {
            let dot = Block::REDSTONE_WIRE.default_state();
            let is_dot = |state: BlockState| {
                state.block() == dot.block() && state.with_number(Property::Power, 0) == dot
            };
            for (pos, _) in self.build.world.blocks().filter(|&(_, state)| is_dot(state)) {
                self.losses
                    .add("dots of wire, which before 1.16 power the blocks around them", pos);
            }
        }
    }

    fn report_what_is_later(&mut self) {
        let release = self.release();
        let blocks =
            self.own_states().filter(|(_, it)| it.since() > release).map(|(pos, state)| {
                let what = if state.block().since() > release { "" } else { "a state of " };
                (pos, format!("{what}{}", state.block()), state.since())
            });
        let items = self.items().filter(|(_, item)| item.since() > release);
        let items = items.map(|(pos, item)| (pos, format!("the item {item}"), item.since()));
        for (pos, what, since) in blocks.chain(items) {
            let finding =
                format!("{what}, which the game has only from {since}, is kept in an earlier file");
            self.losses.add(&finding, pos);
        }
    }

    /// A sentence for each thing that was not written.
    pub fn finish(mut self) -> Vec<String> {
        self.report_dots();
        self.report_strays();
        if self.format != Format::McEdit {
            self.report_what_is_later();
        }
        let carried = &self.build.carried;
        let mut lost = carried.unread.clone();
        if !self.is_same_format() {
            if carried.regions.len() > 1 {
                lost.push("the division into regions");
            }
            if carried.regions.iter().any(|region| !region.tags.bytes().is_empty()) {
                lost.push("the extra tags of regions");
            }
            let listed = |air: &Vec<_>| air.len() + self.build.world.blocks().count();
            let volume = limits::volume(self.build.size).unwrap_or(usize::MAX);
            if carried.listed_air.as_ref().is_some_and(|air| listed(air) < volume) {
                self.notes.push("the cells that the structure leaves alone become air".into());
            }
        }
        self.notes.extend(lost.into_iter().map(|what| format!("this is left out: {what}")));
        self.notes.extend(self.losses.lines(self.build.origin));
        self.notes
    }
}

/// Numbers the block states of a file as they come up. Air is 0, as Litematica requires.
pub(crate) struct Palette {
    pub states: Vec<NamedState>,
    by_cell: AHashMap<Cell, u32>,
    by_name: AHashMap<NamedState, u32>,
    last: (Cell, u32),
}

impl Palette {
    pub fn new() -> Self {
        let air = NamedState::plain("air");
        let by_name = [(air.clone(), 0)].into_iter().collect();
        Self { states: vec![air], by_cell: AHashMap::new(), by_name, last: (Cell::default(), 0) }
    }

    #[inline]
    pub fn index(&mut self, export: &Export, pos: BlockPos) -> u32 {
        let cell = export.cell(pos);
        if cell != self.last.0 {
            let index = *self.by_cell.entry(cell).or_insert_with(|| {
                *self.by_name.entry(export.named(cell)).or_insert_with_key(|named| {
                    self.states.push(named.clone());
                    self.states.len() as u32 - 1
                })
            });
            self.last = (cell, index);
        }
        self.last.1
    }

    /// The palette of a box.
    pub fn of(export: &Export, min: BlockPos, size: [u32; 3]) -> Self {
        let mut palette = Self::new();
        grid::cells(min, size).for_each(|pos| _ = palette.index(export, pos));
        palette
    }

    /// The entries in the form of a data version.
    pub fn entries(&self, version: i32) -> impl Iterator<Item = Result<Compound>> {
        self.states.iter().map(move |state| Ok(state.to_tags(version)))
    }
}
