//! Holds a run's entities: by number for their turns, and by place for searches.

use std::collections::BTreeMap;

use redwire_blocks::{BlockPos, Cuboid, Vector};
use redwire_tick::GameTime;
use redwire_world::{Entity, EntityId, EntityKind};
use slotmap::SlotMap;

use super::currents::Currents;
use super::grid::Grid;
use super::rest::{Line, Resting};
use super::vector::contains;
use crate::random::Random;

slotmap::new_key_type! {
    /// Reaches an entity faster than its number does.
    pub(crate) struct Handle;
}

#[derive(Clone, Debug)]
pub(super) struct Slot {
    pub entity: Entity,
    /// If it is at rest: the game tick of the last turn that its counters have counted.
    pub counted_to: GameTime,
    /// In which game tick pistons last pushed it, and how far along each axis.
    pub pushed: (GameTime, Vector),
    pub currents: Currents,
    /// The cell of its grid that it is filed under.
    cell: Cuboid,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Entities {
    pub(super) slots: SlotMap<Handle, Slot>,
    by_id: BTreeMap<EntityId, Handle>,
    /// Those that get a turn.
    pub(super) awake: BTreeMap<EntityId, Handle>,
    pub(super) line: Line,
    pub(super) resting: Resting,
    /// While entities take their turns: the game tick, and whose turn it is.
    pub(super) turn: Option<(GameTime, EntityId)>,
    /// The last game tick whose turns are known to be over.
    pub(super) turns_ended: Option<GameTime>,
    /// Items are by far the most, and most searches are not for them.
    items: Grid,
    others: Grid,
    /// How many boats and the like there are, which even items collide with.
    solid_figures: usize,
    pub(super) last_id: EntityId,
    last_arrival: u64,
    pub(super) random: Option<Random>,
    pub(super) no_block_drops: bool,
}

#[inline]
fn section(point: Vector) -> [i32; 3] {
    let BlockPos { x, y, z } = BlockPos::containing(point);
    [x >> 4, y >> 4, z >> 4]
}

fn is_solid_figure(entity: &Entity) -> bool {
    matches!(&entity.kind, EntityKind::Figure(figure) if figure.is_solid())
}

impl Entities {
    pub(super) fn new() -> Self {
        Self { others: Grid::coarse(), ..Self::default() }
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.slots.is_empty()
    }

    pub fn len(&self) -> usize {
        self.slots.len()
    }

    #[inline]
    pub fn contains(&self, handle: Handle) -> bool {
        self.slots.contains_key(handle)
    }

    #[inline]
    pub fn get(&self, handle: Handle) -> &Entity {
        &self.slots[handle].entity
    }

    #[inline]
    pub(super) fn get_mut(&mut self, handle: Handle) -> &mut Entity {
        &mut self.slots[handle].entity
    }

    pub fn find(&self, id: EntityId) -> Option<Handle> {
        self.by_id.get(&id).copied()
    }

    /// In the order of their numbers.
    pub fn handles(&self) -> impl Iterator<Item = Handle> {
        self.by_id.values().copied()
    }

    #[inline]
    pub fn has_items(&self) -> bool {
        !self.items.is_empty()
    }

    /// False only if no entity is within 2.5 blocks of that one.
    #[inline(always)]
    pub(super) fn may_have_any_near(&self, pos: BlockPos) -> bool {
        self.items.may_have_any_near(pos) || self.others.may_have_any_near(pos)
    }

    #[inline]
    pub fn has_solid_figures(&self) -> bool {
        self.solid_figures > 0
    }

    /// Adds an entity that is awake. It keeps its number if that is higher than all before.
    pub(super) fn insert(&mut self, mut entity: Entity) -> Handle {
        if entity.id <= self.last_id {
            entity.id = EntityId(self.last_id.0.saturating_add(1));
            entity.progress.arrival = 0;
        }
        if entity.progress.arrival == 0 {
            entity.progress.arrival = self.last_arrival.saturating_add(1);
        }
        self.last_id = entity.id;
        self.last_arrival = self.last_arrival.max(entity.progress.arrival);
        self.solid_figures += usize::from(is_solid_figure(&entity));
        let (id, pos, size) = (entity.id, entity.pos, entity.kind.size());
        let never = GameTime(i64::MIN);
        let handle = self.slots.insert(Slot {
            entity,
            counted_to: never,
            pushed: (never, [0.0; 3]),
            currents: Currents::default(),
            cell: Cuboid::default(),
        });
        self.by_id.insert(id, handle);
        self.awake.insert(id, handle);
        self.slots[handle].cell = self.grid_of(handle).insert(handle, pos, size);
        handle
    }

    /// Takes away an entity that is awake.
    pub(super) fn remove(&mut self, handle: Handle) -> Entity {
        let pos = self.get(handle).pos;
        self.grid_of(handle).remove(handle, pos);
        let entity = self.slots.remove(handle).expect("it was just read").entity;
        self.by_id.remove(&entity.id);
        self.awake.remove(&entity.id);
        self.solid_figures -= usize::from(is_solid_figure(&entity));
        entity
    }

    #[inline(always)]
    pub(super) fn set_pos(&mut self, handle: Handle, to: Vector) {
        let slot = &mut self.slots[handle];
        slot.currents.forget();
        if contains(slot.cell, to, to) {
            slot.entity.pos = to;
        } else {
            self.change_cell(handle, to);
        }
    }

    /// No cell lies across the edge of a section.
    #[inline(never)]
    fn change_cell(&mut self, handle: Handle, to: Vector) {
        let entity = &mut self.slots[handle].entity;
        let from = std::mem::replace(&mut entity.pos, to);
        if section(from) != section(to) {
            self.last_arrival = self.last_arrival.saturating_add(1);
            entity.progress.arrival = self.last_arrival;
        }
        let grid = self.grid_of(handle);
        grid.remove(handle, from);
        let cell = grid.insert(handle, to, [0.0; 2]);
        self.slots[handle].cell = cell;
    }

    #[inline]
    fn grid_of(&mut self, handle: Handle) -> &mut Grid {
        match self.slots[handle].entity.kind {
            EntityKind::Item(_) => &mut self.items,
            _ => &mut self.others,
        }
    }

    /// The items that overlap an area and are wanted, in the order in which the game finds them.
    pub fn items_in(&self, area: Cuboid, wanted: impl Fn(&Entity) -> bool) -> Vec<Handle> {
        self.search([&self.items], area, wanted)
    }

    /// The same for every entity but items.
    pub fn others_in(&self, area: Cuboid, wanted: impl Fn(&Entity) -> bool) -> Vec<Handle> {
        self.search([&self.others], area, wanted)
    }

    /// Whether nothing but items and this entity overlaps an area.
    #[inline(always)]
    pub(super) fn is_alone_in(&self, area: Cuboid, handle: Handle) -> bool {
        let mut is_alone = true;
        self.others.for_each_near(area, |other| {
            is_alone &= other == handle || !self.get(other).hitbox().overlaps(area);
        });
        is_alone
    }

    /// Every entity that overlaps an area and is wanted, in the game's order.
    pub fn all_in(&self, area: Cuboid, wanted: impl Fn(&Entity) -> bool) -> Vec<Handle> {
        self.search([&self.items, &self.others], area, wanted)
    }

    #[inline]
    fn search<const N: usize>(
        &self,
        grids: [&Grid; N],
        area: Cuboid,
        wanted: impl Fn(&Entity) -> bool,
    ) -> Vec<Handle> {
        let mut found = Vec::new();
        for grid in grids {
            grid.for_each_near(
                area,
                #[inline(always)]
                |handle| {
                    let entity = self.get(handle);
                    if entity.hitbox().overlaps(area) && wanted(entity) {
                        found.push(handle);
                    }
                },
            );
        }
        if found.len() > 1 {
            self.sort(&mut found);
        }
        found
    }

    /// The game goes by section. It packs their coordinates, so negative z and y come last.
    fn sort(&self, found: &mut [Handle]) {
        found.sort_unstable_by_key(|&handle| {
            let entity = self.get(handle);
            let [x, y, z] = section(entity.pos);
            (x, z as u32, y as u32, entity.progress.arrival, entity.id)
        });
    }

    /// The entities' stream of random numbers. It starts from wherever the run's then stands.
    pub fn random(&mut self, of_the_run: Random) -> &mut Random {
        self.random.get_or_insert(Random(!of_the_run.0))
    }
}
