//! What a hopper does to the slots above it whose items it has no room for.
//!
//! Unless it is full (a hopper cart even then), it takes one item out of each, finds that it does not fit, and puts it back,
//! in every game tick. A comparator that is updated in between sees the container one item short,
//! and schedules a tick if that changes its reading. Later versions update it a second time only
//! for a slot's last item. A composter's bone meal is lost.

use redwire_blocks::signal::fullness_signal;
use redwire_blocks::{Block, BlockPos, BlockState, BlockView, Direction, Kind, Property, Rule};
use redwire_world::ItemStack;

use crate::behaviour::{comparator, composter};
use crate::items::{Inventory, Slot};
use crate::level::Level;

/// Tries, in vain, each slot before the one that the hopper can take from.
pub(super) fn try_slots_before(level: &mut Level, source: Inventory, success: Option<Slot>) {
    if source.state.kind() == Kind::Composter {
        if success.is_none() && composter::is_ready(source.state) {
            source.blocks().for_each(|pos| composter::empty(level, pos, source.state));
        }
        return;
    }
    if !is_watched(level, source) {
        return;
    }
    let mut refused = Vec::new();
    source.offer(level, |slot, stack| {
        refused.extend((Some(slot) != success).then(|| (slot, stack.clone())));
        success.filter(|&success| success == slot)
    });
    let is_noticed = one_short_is_noticed(level, source);
    for (slot, stack) in refused {
        if is_noticed(&stack) {
            set_count(level, slot, stack.count - 1);
            level.notify_comparators(slot.pos, source.state.block());
            set_count(level, slot, stack.count);
            let is_written_back = stack.count == 1 && source.state.kind() != Kind::Furnace;
            if level.has(Rule::FailedPullRestoresSilently) && !is_written_back {
                continue;
            }
        }
        level.notify_comparators(slot.pos, source.state.block());
    }
}

/// Whether a hopper that can pull nothing still goes through the slots of a container.
pub(crate) fn is_tried(level: &Level, pos: BlockPos, hopper: BlockState) -> bool {
    hopper.is(Property::Enabled)
        && source(level, pos).is_some_and(|source| source.offer(level, |_, _| Some(())).is_some())
}

/// Whether the tries of a hopper that can pull nothing would change anything.
pub(crate) fn would_be_felt(level: &Level, source: Inventory) -> bool {
    if source.state.kind() == Kind::Composter {
        return composter::is_ready(source.state);
    }
    if !is_watched(level, source) {
        return false;
    }
    let is_noticed = one_short_is_noticed(level, source);
    let needs_an_update = |pos| {
        !comparator::is_up_to_date(level, pos, level.block(pos))
            && !level.is_queued(pos, Block::COMPARATOR)
    };
    source.blocks().any(|half| {
        let mut stacks = level.items(half).iter().filter(|stack| source.releases(stack)).peekable();
        let mut readers = comparators_of(level, half).peekable();
        readers.peek().is_some()
            && stacks.peek().is_some()
            && (stacks.any(&is_noticed) || readers.any(needs_an_update))
    })
}

/// What is above a hopper that is not full, if a try can change it or update its comparators.
pub(super) fn source(level: &Level, hopper: BlockPos) -> Option<Inventory> {
    let source = Inventory::at(level, hopper.up())?;
    let is_affected = source.reports_each_slot(level) || source.state.kind() == Kind::Composter;
    (is_affected && !super::is_full(level, hopper)).then_some(source)
}

/// Whether a try updates any comparator.
fn is_watched(level: &Level, source: Inventory) -> bool {
    source.reports_each_slot(level) && source.blocks().any(|half| level.has_comparators(half))
}

fn comparators_of(level: &Level, pos: BlockPos) -> impl Iterator<Item = BlockPos> {
    Direction::HORIZONTAL_ORDER
        .into_iter()
        .filter_map(move |way| level.comparator_towards(pos, way))
}

/// Tells whether the container reads less without one item of a stack.
fn one_short_is_noticed(level: &Level, source: Inventory) -> impl Fn(&ItemStack) -> bool + use<> {
    let fullness = source.blocks().fold(0.0, |sum, half| level.add_fullness(half, sum));
    let slots = source.blocks().filter_map(|_| source.state.block().slots()).sum();
    move |stack| match source.state.kind() {
        Kind::Crafter | Kind::Shelf => stack.count == 1,
        _ => {
            let one = 1.0 / f32::from(stack.stack_size());
            fullness_signal(fullness - one, slots) != fullness_signal(fullness, slots)
        }
    }
}

/// No observer is told, since the count is put back at once.
fn set_count(level: &mut Level, slot: Slot, count: u8) {
    level.store_reading(slot.pos, |data| {
        let stacks = data.items.iter_mut().filter(|stack| stack.slot == slot.index);
        stacks.for_each(|stack| stack.count = count);
    });
}
