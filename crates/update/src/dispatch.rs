//! The one way by which every neighbour update and shape update travels.
//!
//! In 1.18.2 an update is a plain nested call, which finishes, with all that it causes, before its
//! sender goes on. From 1.19 an update that is sent from inside another is *queued*: the order is
//! still depth first, but the sender finishes its own work before it begins. Either way nothing
//! merges repeated updates, and a handler reads the world as it is when it runs.

use redwire_blocks::{Block, BlockPos, BlockState, BlockView, Direction, Kind, Rule};

use crate::WarningKind;
use crate::behaviour::{self, rail};
use crate::level::Level;
use crate::shape_updates::ShapeChange;
use crate::wire_updates::WireSides;

/// A set of sides, as bits in the order in which they are visited.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Sides(u8);

impl Sides {
    pub const ALL: Self = Self(0b11_1111);

    /// The sides of a neighbour update, but for one.
    #[inline]
    pub fn except(skipped: Option<Direction>) -> Self {
        let place = Direction::NOTIFY_ORDER.iter().position(|&side| Some(side) == skipped);
        Self(Self::ALL.0 & !place.map_or(0, |place| 1 << place))
    }
}

/// An update, with all that is kept from the moment at which it was sent.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Update {
    /// A neighbour update for each of some sides.
    Around { center: BlockPos, source: Block, sides: Sides },
    /// What is left of the seven [`Around`](Self::Around)s of a wire's change.
    AroundWire { wire: BlockPos, sides: WireSides },
    /// A neighbour update for whatever is there by then.
    Single { pos: BlockPos, source: Block },
    /// A neighbour update that only a comparator takes.
    Comparator { pos: BlockPos, source: Block },
    /// A new rail's update of itself.
    NewRail { pos: BlockPos, rail: BlockState, moved: bool },
    /// A shape update for each of some sides.
    ShapesAround { center: BlockPos, change: ShapeChange, sides: Sides },
    /// A shape update from one side.
    Shape { pos: BlockPos, side: Direction, change: ShapeChange },
}

/// The updates that wait. It is empty whenever no update is running.
#[derive(Clone, Debug, Default)]
pub(crate) struct Queue {
    /// The next to run is last.
    stack: Vec<Update>,
    /// Those that the running update has sent, in order.
    fresh: Vec<Update>,
    /// How many have been sent since the queue was last empty.
    count: u32,
}

impl Level<'_> {
    #[inline(always)]
    pub fn dispatch(&mut self, update: Update) {
        if !self.has(Rule::QueuedUpdates) {
            self.deliver(update);
        } else if self.run.queue.count == 0 {
            self.drain(update);
        } else {
            self.enqueue(update);
        }
    }

    /// Past the limit the game drops every new update, and still runs those that it has accepted.
    fn enqueue(&mut self, mut update: Update) {
        let (queue, limit) = (&mut self.run.queue, self.run.limits.chained_updates);
        let wanted = if matches!(update, Update::ShapesAround { .. }) { 6 } else { 1 };
        let accepted = limit.saturating_sub(queue.count).min(wanted);
        let is_first_dropped = accepted < wanted && queue.count <= limit;
        queue.count = queue.count.saturating_add(wanted);
        if let Update::ShapesAround { sides, .. } = &mut update {
            sides.0 >>= wanted - accepted;
        }
        if accepted > 0 {
            queue.fresh.push(update);
        }
        if is_first_dropped {
            let pos = update.pos();
            self.warn(pos, self.block(pos).block(), WarningKind::UpdatesDropped);
        }
    }

    /// Whether so many updates would all be queued, none being run at once or dropped.
    #[inline]
    pub fn can_queue_as_one(&self, updates: u32) -> bool {
        let count = self.run.queue.count;
        count > 0 && self.run.limits.chained_updates.saturating_sub(count) >= updates
    }

    /// Queues an update that stands for so many.
    #[inline]
    pub fn queue_as_one(&mut self, updates: u32, update: Update) {
        self.run.queue.count += updates;
        self.run.queue.fresh.push(update);
    }

    /// Whether the running update has queued any.
    #[inline(always)]
    pub fn has_fresh_updates(&self) -> bool {
        !self.run.queue.fresh.is_empty()
    }

    /// Runs an update that was sent from outside any other, and all that follows from it.
    #[inline(never)]
    fn drain(&mut self, first: Update) {
        self.run.queue.count = 1;
        let mut rest_of_first = Some(first);
        while let Some(update) = rest_of_first {
            // To the game these are six updates, so each starts a count of its own.
            if matches!(update, Update::ShapesAround { .. }) {
                self.run.queue.count = 1;
            }
            rest_of_first = self.deliver(update);
            while let Some(update) = self.run.queue.next() {
                if let Some(rest) = self.deliver(update) {
                    self.run.queue.stack.push(rest);
                }
            }
        }
        self.run.queue.count = 0;
    }

    /// Runs an update until a block that it reaches has queued more, and returns what is left of it.
    #[inline(always)]
    fn deliver(&mut self, update: Update) -> Option<Update> {
        match update {
            Update::Around { center, source, sides } => {
                let sides = self.notify_sides(center, source, sides)?;
                return Some(Update::Around { center, source, sides });
            }
            Update::AroundWire { wire, sides } => {
                let sides = self.notify_around_wire(wire, sides)?;
                return Some(Update::AroundWire { wire, sides });
            }
            Update::ShapesAround { center, change, sides } => {
                let sides = self.reshape_sides(center, change, sides)?;
                return Some(Update::ShapesAround { center, change, sides });
            }
            Update::Comparator { pos, .. } if self.block(pos).kind() != Kind::Comparator => {}
            Update::Single { pos, source } | Update::Comparator { pos, source } => {
                self.notify_one(pos, source);
            }
            Update::NewRail { pos, rail, moved } => {
                self.nested(pos, |level| rail::update(level, pos, rail, rail.block(), moved));
            }
            Update::Shape { pos, side, change } => {
                self.shape_update(pos, self.block(pos), side, change);
            }
        }
        None
    }

    fn notify_one(&mut self, pos: BlockPos, source: Block) {
        let state = self.block(pos);
        if self.hearing.neighbor_updates(state) {
            self.neighbor_update(pos, state, source);
        }
    }

    #[inline(always)]
    pub fn neighbor_update(&mut self, pos: BlockPos, state: BlockState, source: Block) {
        if self.hearing.asks_only_whether_powered(state) && self.run.memo.has_checked_power(pos) {
            return;
        }
        if let Some(behaviour) = behaviour::of(state) {
            self.nested(pos, |level| behaviour.neighbor_update(level, pos, state, source));
        }
    }

    fn notify_sides(&mut self, center: BlockPos, source: Block, sides: Sides) -> Option<Sides> {
        let (order, hearing) = (&Direction::NOTIFY_ORDER, self.hearing);
        let places = |state| hearing.places_for_neighbor_updates(state);
        self.for_each_side(center, order, sides, places, |level, pos, _, state| {
            if state.kind() != Kind::Wire || !level.run.memo.wire_is_right(pos) {
                level.neighbor_update(pos, state, source);
            }
        })
    }

    fn reshape_sides(
        &mut self,
        center: BlockPos,
        change: ShapeChange,
        sides: Sides,
    ) -> Option<Sides> {
        let (order, hearing) = (&Direction::SHAPE_ORDER, self.hearing);
        let places = |state| hearing.places_for_shape_updates(state);
        self.for_each_side(center, order, sides, places, |level, pos, side, state| {
            level.shape_update(pos, state, side.opposite(), change);
        })
    }

    /// Visits the blocks around `center` in this order, but only those that hear the update. It
    /// stops when updates have been queued, and returns the sides that are left.
    ///
    /// One look at all six finds those blocks, and it holds until a handler replaces one.
    #[inline(always)]
    fn for_each_side(
        &mut self,
        center: BlockPos,
        order: &[Direction; 6],
        Sides(mut left): Sides,
        places: impl Fn(BlockState) -> u8,
        mut visit: impl FnMut(&mut Self, BlockPos, Direction, BlockState),
    ) -> Option<Sides> {
        loop {
            let seen = self.neighbor_types(center);
            let (writes, replacements) = (self.run.memo.writes(), self.replacements);
            let hearing = sides_that_hear(&seen, order, &places);
            while self.replacements == replacements {
                let index = (left & hearing).trailing_zeros();
                let side = *order.get(index as usize)?;
                let pos = center.offset(side);
                let state = self.block_again(pos, seen[side as usize], writes);
                visit(self, pos, side, state);
                left &= u8::MAX << (index + 1);
                if left == 0 || self.has_fresh_updates() {
                    return (left != 0).then_some(Sides(left));
                }
            }
        }
    }
}

/// Those of six neighbours that hear an update, as bits in the order in which it reaches them.
#[inline(always)]
pub(crate) fn sides_that_hear(
    neighbors: &[BlockState; 6],
    order: &[Direction; 6],
    places: impl Fn(BlockState) -> u8,
) -> u8 {
    let bit = |place: usize| places(neighbors[order[place] as usize]) & (1 << place);
    bit(0) | bit(1) | bit(2) | bit(3) | bit(4) | bit(5)
}

impl Queue {
    #[inline]
    fn next(&mut self) -> Option<Update> {
        while let Some(update) = self.fresh.pop() {
            self.stack.push(update);
        }
        self.stack.pop()
    }
}

impl Update {
    fn pos(self) -> BlockPos {
        match self {
            Self::Around { center, .. } | Self::ShapesAround { center, .. } => center,
            Self::AroundWire { wire: pos, .. }
            | Self::Single { pos, .. }
            | Self::Comparator { pos, .. }
            | Self::NewRail { pos, .. }
            | Self::Shape { pos, .. } => pos,
        }
    }
}
