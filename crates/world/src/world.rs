//! The world.

use redwire_blocks::support::Surface;
use redwire_blocks::{
    BlockBox, BlockPos, BlockState, BlockView, Direction, Game, Item, Power, signal,
};
use rustc_hash::FxHashMap;
use slotmap::{DefaultKey, SlotMap};

use crate::sections::Sections;
use crate::{BlockEntity, ItemFrame, ItemStack};

/// A number that a reader attaches to a block, to recognise it when it writes the world out again:
/// for instance a block from a newer version that a 1.18.2 block stands in for. 0 is no label.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Label(pub u16);

/// Blocks and their data, by absolute position. It is air wherever nothing was set.
///
/// It stores any position; whether the game could hold a block there is the engines' concern.
#[derive(Clone, Debug, Default)]
pub struct World {
    game: Game,
    data_version: Option<i32>,
    blocks: Sections<BlockState, 1>,
    labels: Sections<Label>,
    block_entities: SlotMap<DefaultKey, Placed>,
    block_entity_keys: FxHashMap<BlockPos, DefaultKey>,
    block_entities_added: u64,
    /// The block entity that is being worked on, which is found with no hashing.
    current: DefaultKey,
    item_frames: FxHashMap<BlockPos, Vec<ItemFrame>>,
}

#[derive(Clone, Debug)]
struct Placed {
    pos: BlockPos,
    /// Block entities tick in the order in which they were added.
    rank: u64,
    entity: BlockEntity,
}

/// Names a block entity for as long as it is there. Those that were added later sort later.
#[allow(missing_docs)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct BlockEntityId {
    pub rank: u64,
    pub key: DefaultKey,
}

impl World {
    /// A world of air.
    pub fn new() -> Self {
        Self::default()
    }

    /// Chooses the version whose rules apply to it, which [`BlockView::game`] gives.
    pub fn set_game(&mut self, game: Game) {
        self.game = game;
    }

    /// The data version whose form the payloads of its items have, and so those of items that are
    /// made in it. It is that of its game unless it has been set.
    pub fn data_version(&self) -> i32 {
        self.data_version.unwrap_or(self.game.data_version())
    }

    /// Sets the [`data_version`](Self::data_version), as a reader does for its file.
    pub fn set_data_version(&mut self, data_version: i32) {
        self.data_version = Some(data_version);
    }

    /// The state at a position.
    #[inline(always)]
    pub fn get(&self, pos: BlockPos) -> BlockState {
        self.blocks.get(pos)
    }

    /// Stores a state and returns the one before. If the type of block changes, the old one's block
    /// entity and label go with it, though a copper chest of another age keeps the contents.
    #[inline]
    pub fn set(&mut self, pos: BlockPos, state: BlockState) -> BlockState {
        let old = self.blocks.set(pos, state);
        if old.block() != state.block() && old != BlockState::AIR {
            if !signal::are_copper_chests(old, state) {
                self.remove_block_entity(pos);
            }
            if self.labels.len() > 0 {
                self.set_label(pos, Label::default());
            }
        }
        old
    }

    /// Every block but plain air, in an order that depends only on their positions.
    pub fn blocks(&self) -> impl Iterator<Item = (BlockPos, BlockState)> {
        self.blocks.iter()
    }

    /// The smallest box around the blocks, if there are any.
    pub fn bounds(&self) -> Option<BlockBox> {
        BlockBox::around(self.blocks().map(|(pos, _)| pos))
    }

    /// How many sections of 16 × 16 × 16 it keeps, at 12 kB each. Those that have become empty are
    /// dropped from time to time, as others are added.
    pub fn section_count(&self) -> usize {
        self.blocks.len()
    }

    /// The positions at which two worlds hold different states, sorted.
    pub fn differences(&self, other: &Self) -> Vec<BlockPos> {
        self.blocks.differences(&other.blocks)
    }

    /// The label of the block at a position.
    #[inline]
    pub fn label(&self, pos: BlockPos) -> Label {
        self.labels.get(pos)
    }

    /// Labels the block at a position, until another type of block replaces it.
    pub fn set_label(&mut self, pos: BlockPos, label: Label) {
        self.labels.set(pos, label);
    }

    /// The block entity at a position.
    #[inline]
    pub fn block_entity(&self, pos: BlockPos) -> Option<&BlockEntity> {
        Some(&self.placed(pos)?.1.entity)
    }

    #[inline(always)]
    fn placed(&self, pos: BlockPos) -> Option<(DefaultKey, &Placed)> {
        match self.block_entities.get(self.current) {
            Some(placed) if placed.pos == pos => Some((self.current, placed)),
            _ => self.block_entity_keys.get(&pos).map(|&key| (key, &self.block_entities[key])),
        }
    }

    /// The block entity at a position, after adding an empty one if there is none.
    #[inline]
    pub fn block_entity_or_new(&mut self, pos: BlockPos) -> &mut BlockEntity {
        if self.block_entities.get(self.current).is_none_or(|placed| placed.pos != pos) {
            self.current = self.find_or_add_block_entity(pos);
        }
        &mut self.block_entities[self.current].entity
    }

    fn find_or_add_block_entity(&mut self, pos: BlockPos) -> DefaultKey {
        *self.block_entity_keys.entry(pos).or_insert_with(|| {
            self.block_entities_added += 1;
            let rank = self.block_entities_added;
            self.block_entities.insert(Placed { pos, rank, entity: BlockEntity::default() })
        })
    }

    /// Names the block entity at a position.
    #[doc(hidden)]
    #[inline]
    pub fn block_entity_id(&self, pos: BlockPos) -> Option<BlockEntityId> {
        self.placed(pos).map(|(key, placed)| BlockEntityId { rank: placed.rank, key })
    }

    /// Makes a block entity quicker to find than the others, and gives its position.
    #[doc(hidden)]
    #[inline]
    pub fn turn_to(&mut self, id: BlockEntityId) -> Option<BlockPos> {
        self.current = id.key;
        Some(self.block_entities.get(id.key)?.pos)
    }

    /// A number that is higher for a block entity that was added later.
    #[inline]
    pub fn block_entity_rank(&self, pos: BlockPos) -> Option<u64> {
        Some(self.placed(pos)?.1.rank)
    }

    /// Takes away the block entity at a position.
    #[inline]
    pub fn remove_block_entity(&mut self, pos: BlockPos) -> Option<BlockEntity> {
        let key = self.block_entity_keys.remove(&pos)?;
        Some(self.block_entities.remove(key)?.entity)
    }

    /// Every block entity, in the order in which they were added, which is the order they tick in.
    pub fn block_entities(&self) -> impl Iterator<Item = (BlockPos, &BlockEntity)> {
        let mut all: Vec<_> = self.block_entities.values().collect();
        all.sort_unstable_by_key(|placed| placed.rank);
        all.into_iter().map(|placed| (placed.pos, &placed.entity))
    }

    /// The contents of the container at a position: none if there is no container.
    #[inline]
    pub fn items(&self, pos: BlockPos) -> &[ItemStack] {
        self.block_entity(pos).map_or(&[], |entity| &entity.items)
    }

    /// The game drops what a file puts in a slot that the container does not have.
    fn held(&self, pos: BlockPos) -> impl Iterator<Item = &ItemStack> {
        let slots = self.get(pos).block().slots().unwrap_or(0);
        self.items(pos).iter().filter(move |stack| stack.slot < slots && stack.item != Item::AIR)
    }

    /// Hangs an item frame.
    pub fn add_item_frame(&mut self, frame: ItemFrame) {
        self.item_frames.entry(frame.pos).or_default().push(frame);
    }

    /// Every item frame, sorted by position.
    pub fn item_frames(&self) -> impl Iterator<Item = ItemFrame> {
        let mut all: Vec<_> = self.item_frames.values().flatten().copied().collect();
        all.sort_by_key(|frame| frame.pos);
        all.into_iter()
    }

    /// A copy with everything moved by `offset`.
    pub fn translated(&self, offset: BlockPos) -> Self {
        let mut moved = Self {
            game: self.game,
            data_version: self.data_version,
            blocks: self.blocks.translated(offset),
            labels: self.labels.translated(offset),
            ..Self::default()
        };
        for (pos, entity) in self.block_entities() {
            *moved.block_entity_or_new(pos + offset) = entity.clone();
        }
        for frame in self.item_frames() {
            moved.add_item_frame(ItemFrame { pos: frame.pos + offset, ..frame });
        }
        moved
    }
}

impl BlockView for World {
    #[inline]
    fn game(&self) -> Game {
        self.game
    }

    #[inline]
    fn block(&self, pos: BlockPos) -> BlockState {
        self.get(pos)
    }

    #[inline(always)]
    fn neighbors(&self, pos: BlockPos) -> [BlockState; 6] {
        self.blocks.neighbors(pos)
    }

    #[inline]
    fn comparator_output(&self, pos: BlockPos) -> Power {
        self.block_entity(pos).map_or(Power::OFF, |entity| entity.signal(|| self.get(pos)))
    }

    fn is_playing(&self, pos: BlockPos) -> bool {
        self.block_entity(pos).is_some_and(|entity| entity.song_ticks.is_some())
    }

    fn container_fill(&self, pos: BlockPos) -> u32 {
        self.held(pos).map(ItemStack::fill).sum()
    }

    fn add_fullness(&self, pos: BlockPos, sum: f32) -> f32 {
        let share = |stack: &ItemStack| f32::from(stack.count) / f32::from(stack.stack_size());
        self.held(pos).fold(sum, |sum, stack| sum + share(stack))
    }

    fn item_frame_signal(&self, pos: BlockPos, facing: Direction) -> Option<Power> {
        let mut frames = self.item_frames.get(&pos)?.iter().filter(|frame| frame.facing == facing);
        frames.next().filter(|_| frames.next().is_none()).map(ItemFrame::signal)
    }

    fn moving_surface(&self, pos: BlockPos) -> Surface {
        let moving = self.block_entity(pos).and_then(|entity| entity.moving);
        let surface = moving.zip(self.get(pos).facing()).map(|(block, way)| block.surface(way));
        surface.unwrap_or_default()
    }
}
