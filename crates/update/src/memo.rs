//! Spares wire and what it powers from working out the same thing again.
//!
//! One change of a wire sends 42 updates, six of them to the wire itself, and a falling line does
//! so at every level on its way down. All that while nothing is written but the levels of wire, so
//! most answers cannot change. Each is kept until a write that could change it:
//!
//! | Answer | Kept while |
//! |---|---|
//! | A wire has the right level | only wire is written, and none that could decide its level |
//! | A piston, hopper, lamp or the like has acted on its power | wire only goes from one level above 0 to another |
//! | A wire is supported, and gets this much from other sources | only wire is written |
//! | The shape updates of a change in a wire's level do nothing | only levels of wire are written |
//!
//! Nothing is kept from one scheduled tick, block event or action to the next.
//!
//! Both engines rely on it, so comparing them cannot show a fault here. For that it can be switched
//! off, and random circuits run both ways.

use redwire_blocks::{BlockPos, BlockState, Direction, Power, wire};

const SLOTS: usize = 256;

/// From a wire's slot to those of the wires that it could feed: beside it, or a step up or down.
const FED_WIRES: [usize; 12] = {
    let (mut steps, mut index) = ([0; 12], 0);
    while index < steps.len() {
        let level = BlockPos::new(0, index as i32 / 4 - 1, 0);
        steps[index] = slot(level.offset(Direction::HORIZONTAL_ORDER[index % 4]));
        index += 1;
    }
    steps
};

/// Times are counted in writes, and 0 is never.
#[derive(Clone, Copy, Debug, Default)]
struct Entry {
    pos: BlockPos,
    from_sources: Power,
    /// The level that the wire should have, and whether it has it.
    power: Power,
    is_right: bool,
    sources_at: u64,
    power_at: u64,
    checked_at: u64,
    shapes_at: u64,
}

#[derive(Clone, Debug)]
pub(crate) struct Memo {
    /// A newer entry takes the place of an older one.
    entries: Box<[Entry; SLOTS]>,
    now: u64,
    /// The last write of anything but wire.
    other_write: u64,
    /// The last write that was more than a change of level in a wire that stays on.
    telling_write: u64,
    /// The last write that was more than a change of level in a wire.
    shaping_write: u64,
    /// Counts the shape updates that may have done something other than write.
    pub stirs: u64,
    /// It keeps nothing.
    pub is_off: bool,
}

impl Default for Memo {
    fn default() -> Self {
        let entries = Box::new([Entry::default(); SLOTS]);
        let [now, other_write, telling_write, shaping_write] = [1; 4];
        Self { entries, now, other_write, telling_write, shaping_write, stirs: 0, is_off: false }
    }
}

impl Memo {
    #[inline]
    pub fn wire_changed(&mut self, pos: BlockPos, old: BlockState, new: BlockState) {
        self.now += 1;
        let own = slot(pos);
        let entry = &mut self.entries[own];
        if entry.pos == pos {
            entry.is_right = entry.power == new.level();
        }
        // A wire that gets more than this one gave it, and no less than it gives now, is not affected.
        let unaffected = old.level().max(new.level().less(1));
        for step in FED_WIRES {
            let fed = &mut self.entries[(own + step) % SLOTS];
            fed.power_at = if fed.power >= unaffected { fed.power_at } else { 0 };
        }
        if wire::with_power(old, new.level()) != new {
            (self.telling_write, self.shaping_write) = (self.now, self.now);
        } else if !old.level().is_on() || !new.level().is_on() {
            self.telling_write = self.now;
        }
    }

    /// Anything may have changed.
    #[inline]
    pub fn forget(&mut self) {
        self.now += 1;
        [self.other_write, self.telling_write, self.shaping_write] = [self.now; 3];
    }

    #[inline]
    pub fn wire_is_right(&self, pos: BlockPos) -> bool {
        let entry = &self.entries[slot(pos)];
        entry.power_at >= self.other_write && entry.is_right && entry.pos == pos
    }

    /// What sources other than wire give a wire, if that is known, and the wire to be supported.
    #[inline]
    pub fn source_power(&self, pos: BlockPos) -> Option<Power> {
        let entry = &self.entries[slot(pos)];
        (entry.sources_at >= self.other_write && entry.pos == pos).then_some(entry.from_sources)
    }

    /// Notes what was found for a wire that is supported, and has that `level`.
    #[inline]
    pub fn note_wire(&mut self, pos: BlockPos, from_sources: Power, power: Power, level: Power) {
        let now = self.time_to_note();
        let entry = self.entry(pos);
        (entry.from_sources, entry.sources_at) = (from_sources, now);
        (entry.power, entry.is_right, entry.power_at) = (power, power == level, now);
    }

    /// A number that changes with every write.
    #[inline]
    pub fn writes(&self) -> u64 {
        self.now
    }

    #[inline]
    pub fn shape_updates_are_idle(&self, pos: BlockPos) -> bool {
        let entry = &self.entries[slot(pos)];
        entry.shapes_at >= self.shaping_write && entry.pos == pos
    }

    #[inline]
    pub fn note_idle_shape_updates(&mut self, pos: BlockPos) {
        self.entry(pos).shapes_at = self.time_to_note();
    }

    /// Whether the block at `pos` has already acted on its power. If not, the caller must do so now.
    #[inline]
    pub fn has_checked_power(&mut self, pos: BlockPos) -> bool {
        let (now, since) = (self.time_to_note(), self.telling_write);
        std::mem::replace(&mut self.entry(pos).checked_at, now) >= since
    }

    #[inline]
    fn time_to_note(&self) -> u64 {
        if self.is_off { 0 } else { self.now }
    }

    #[inline]
    fn entry(&mut self, pos: BlockPos) -> &mut Entry {
        let entry = &mut self.entries[slot(pos)];
        if entry.pos != pos {
            *entry = Entry { pos, ..Entry::default() };
        }
        entry
    }
}

/// Steps between positions are steps between their slots, wherever they start.
#[inline]
const fn slot(pos: BlockPos) -> usize {
    pos.x.wrapping_add(pos.y.wrapping_mul(97)).wrapping_add(pos.z.wrapping_mul(19)) as usize % SLOTS
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_keeps_every_answer_unless_it_is_switched_off() {
        for is_off in [false, true] {
            let (mut memo, pos) = (Memo { is_off, ..Memo::default() }, BlockPos::new(1, 2, 3));
            memo.note_wire(pos, Power::FULL, Power::FULL, Power::FULL);
            memo.note_idle_shape_updates(pos);
            memo.has_checked_power(pos);
            let kept = [
                memo.wire_is_right(pos),
                memo.source_power(pos).is_some(),
                memo.shape_updates_are_idle(pos),
                memo.has_checked_power(pos),
            ];
            assert_eq!(kept, [!is_off; 4]);
        }
    }
}
