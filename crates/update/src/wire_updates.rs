//! The 42 neighbour updates of a wire's change, sent as one.
//!
//! They are two thirds of all the neighbour updates in a piston door, and most go to blocks that do
//! not hear them. So one pass finds the few that do, and one loop delivers those, in the order in
//! which seven separate updates would. With the memo off the seven are sent, which is how random
//! circuits check this.

use redwire_blocks::{Block, BlockPos, BlockState, BlockView, Direction, Rule};

use crate::dispatch::{Update, sides_that_hear};
use crate::level::Level;
use crate::notifier_order::steps_to_wire_notifiers;
use crate::sequence::Audience;

const NOTIFIERS: u32 = 7;

/// A set of the 42: a byte for each notifier in turn, with a bit for each of its sides in turn.
#[derive(Clone, Copy, Debug)]
pub(crate) struct WireSides(u64);

impl WireSides {
    const ALL: Self = Self(0x003f_3f3f_3f3f_3f3f);
}

impl Level<'_> {
    /// Sends the updates of [`Audience::WireNotifiers`] for the wire `state` at `wire`.
    #[inline]
    pub fn tell_wire_notifiers(&mut self, wire: BlockPos, state: BlockState) {
        let is_queued = self.has(Rule::QueuedUpdates);
        if self.run.memo.is_off || (is_queued && !self.can_queue_as_one(NOTIFIERS)) {
            return self.tell(Audience::WireNotifiers, wire, state);
        }
        self.count_updates(6 * NOTIFIERS);
        if is_queued {
            self.queue_as_one(NOTIFIERS, Update::AroundWire { wire, sides: WireSides::ALL });
        } else {
            self.notify_around_wire(wire, WireSides::ALL);
        }
    }

    /// It stops when updates have been queued, and returns the sides that are left.
    pub fn notify_around_wire(
        &mut self,
        wire: BlockPos,
        WireSides(mut left): WireSides,
    ) -> Option<WireSides> {
        let (steps, hearing) = (steps_to_wire_notifiers(wire), self.hearing);
        loop {
            // Which blocks hear it holds until a handler replaces one.
            let (replacements, mut heard) = (self.replacements, 0);
            #[allow(clippy::needless_range_loop, reason = "the number also picks the byte")]
            for notifier in left.trailing_zeros() as usize / 8..steps.len() {
                let seen = self.neighbor_types(wire + *steps[notifier]);
                let places = |state| hearing.places_for_neighbor_updates(state);
                let sides = sides_that_hear(&seen, &Direction::NOTIFY_ORDER, places);
                heard |= u64::from(sides) << (8 * notifier);
            }
            while self.replacements == replacements {
                let index = (left & heard).trailing_zeros() as usize;
                let notifier = wire + **steps.get(index / 8)?;
                let pos = notifier.offset(Direction::NOTIFY_ORDER[index % 8]);
                left &= u64::MAX << (index + 1);
                if !self.run.memo.wire_is_right(pos) {
                    self.neighbor_update(pos, self.block(pos), Block::REDSTONE_WIRE);
                    if self.has_fresh_updates() {
                        return (left != 0).then_some(WireSides(left));
                    }
                }
            }
        }
    }
}
