//! A player's placing and breaking of blocks.
//!
//! Unlike `/setblock`, a player puts down only what could stay, in the state that its surroundings
//! call for, and with an ordinary write.

use redwire_blocks::{
    Block, BlockPos, BlockState, BlockView, Direction, Fluid, Kind, Power, Property, Value, gate,
    power, shape, support, wire,
};
use redwire_tick::{GameTicks, TickPriority};
use redwire_world::Aim;

use crate::behaviour::{bookshelf, container, crafter, leaves, note_block, tripwire};
use crate::entities::summon;
use crate::level::Level;
use crate::living::{
    bucket, coral, crop, falling, fire, liquid, pale_moss, plant, scaffolding, shoot, stalk, vine,
};
use crate::{SimError, UpdateFlags};

impl Level<'_> {
    pub fn place(
        &mut self,
        pos: BlockPos,
        item: BlockState,
        aim: Option<Aim>,
    ) -> Result<(), SimError> {
        let refuse = |reason| Err(SimError::CannotPlace { pos, block: item.block(), reason });
        match item.kind() {
            Kind::Air | Kind::PistonHead | Kind::MovingPiston | Kind::BubbleColumn => {
                return refuse("no player can hold one");
            }
            Kind::Liquid if bucket::pour(self, pos, item.block()) => return Ok(()),
            _ => {}
        }
        let (there, item) = (self.block(pos), aim.map_or(item, |aim| aimed(item, aim)));
        let doubled = doubled_slab(there, item);
        let state = doubled.unwrap_or_else(|| self.as_placed(pos, item));
        let other_half = other_half(pos, state);
        let is_free = |pos: BlockPos| pos.is_in_world() && can_replace(self.block(pos));
        if (doubled.is_none() && !is_free(pos)) || other_half.is_some_and(|(pos, _)| !is_free(pos))
        {
            return refuse("another block is in the way");
        }
        let lacks_water = state.is_submerged() && !there.has_water();
        // Scaffolding goes down even where nothing holds it, and then falls.
        let is_held = state.kind() == Kind::Scaffolding || can_stay(self, pos, state);
        if state.is_air() || lacks_water || !is_held {
            return refuse("it could not stay there");
        }
        self.set_block(pos, state, UpdateFlags::NOTIFY_ALL);
        if self.block(pos).block() == state.block() {
            self.finish_placing(pos, self.block(pos));
        }
        Ok(())
    }

    /// Says whether there was a block to break.
    pub fn break_by_hand(&mut self, pos: BlockPos) -> bool {
        let state = self.block(pos);
        if state.is_air() || state.block().material().is_liquid() {
            return false;
        }
        self.break_block(pos);
        let floor = self.block(pos.down()).block().material();
        if state.block() == Block::ICE && (floor.blocks_movement() || floor.is_liquid()) {
            self.set_block(pos, Block::WATER.into(), UpdateFlags::NOTIFY_ALL);
        }
        true
    }

    /// Keeps how the item is turned and set, and takes the rest from the surroundings.
    fn as_placed(&self, pos: BlockPos, item: BlockState) -> BlockState {
        let set = |state: BlockState, property, on: bool| {
            state.try_with(property, on.into()).unwrap_or(state)
        };
        let is_wet = self.block(pos).fluid() == Some(Fluid::Water)
            && liquid::can_waterlog(self.game(), set(item, Property::Waterlogged, false));
        let item = set(set(item, Property::Waterlogged, is_wet), Property::Powered, false);
        let item = item.try_with(Property::Half, Value::Lower).unwrap_or(item);
        let is_powered = |pos| power::is_receiving(self, pos);
        let swung = |on| set(set(item, Property::Powered, on), Property::Open, on);
        let [below, above, ..] = self.neighbors(pos).map(BlockState::block);
        match (item.kind(), item.facing()) {
            (Kind::Wire, _) => wire::shape(self, pos, Power::OFF, false),
            (Kind::Repeater, Some(facing)) => {
                item.with(Property::Locked, gate::is_locked(self, pos, facing))
            }
            (Kind::Torch, _) => item.with(Property::Lit, true),
            (Kind::Lamp, _) => item.with(Property::Lit, is_powered(pos)),
            (Kind::Piston, _) => item.with(Property::Extended, false),
            (Kind::Door, _) => swung(is_powered(pos) || is_powered(pos.up())),
            (Kind::Trapdoor | Kind::FenceGate, _) => {
                shape::fitted(self, pos, swung(is_powered(pos)))
            }
            (Kind::NoteBlock, _) => {
                item.with(Property::Instrument, note_block::instrument_at(self, pos))
            }
            (Kind::Head, _) if self.has(redwire_blocks::Rule::HeadsFollowPower) => {
                item.with(Property::Powered, is_powered(pos))
            }
            (Kind::Chest, Some(facing)) => container::placed_chest(self, pos, item, facing),
            (Kind::Crafter, _) => {
                item.with(Property::Triggered, is_powered(pos)).with(Property::Crafting, false)
            }
            (Kind::Shelf, _) => item
                .with(Property::Powered, is_powered(pos))
                .with(Property::SideChain, Value::Unconnected),
            (Kind::ChiseledBookshelf, _) => bookshelf::showing(item, &[]),
            (Kind::Bed, _) => item.with(Property::Part, Value::Foot),
            (Kind::Campfire, _) => item
                .with(Property::SignalFire, below == Block::HAY_BLOCK)
                .with(Property::Lit, !is_wet),
            (Kind::Tripwire, _) => tripwire::joined(self, pos, item),
            (Kind::TripwireHook, _) => item.with(Property::Attached, false),
            (Kind::Leaves, _) => leaves::counted(self, pos, item).with(Property::Persistent, true),
            (Kind::Falling, _) => falling::hardened(self, pos, item).unwrap_or(item),
            (Kind::Scaffolding, _) => scaffolding::fitted(self, pos, item),
            (Kind::Farmland, _)
                if above.material().is_solid() && above.kind() != Kind::FenceGate =>
            {
                Block::DIRT.into()
            }
            (Kind::Plant, _) => pale_moss::fitted(self, pos, item),
            (Kind::Fire, _) => fire::flame(self, pos, 0),
            (Kind::Vine, _) => vine::pruned(self, pos, item, &Direction::QUERY_ORDER),
            _ => shape::fitted(self, pos, item),
        }
    }

    fn finish_placing(&mut self, pos: BlockPos, state: BlockState) {
        if let Some((pos, half)) = other_half(pos, state) {
            self.set_block(pos, half, UpdateFlags::NOTIFY_ALL);
        }
        let turns_on = match (state.kind(), state.facing()) {
            (Kind::Repeater, Some(facing)) => gate::front_input(self, pos, facing).is_on(),
            (Kind::Comparator, Some(facing)) => {
                let front = gate::comparator_front_input(self, pos, facing);
                let side = gate::comparator_side_input(self, pos, facing);
                gate::Mode::of(state).output(front, side).is_on()
            }
            (Kind::TripwireHook, _) => return tripwire::look_along(self, pos, state),
            (Kind::Crafter, _) if state.is(Property::Triggered) => {
                return crafter::schedule_craft(self, pos);
            }
            (Kind::Head, _) => return summon::wither(self, pos),
            (Kind::Coral, _) => return coral::start_dying(self, pos, state),
            _ => false,
        };
        if turns_on {
            self.schedule(pos, state.block(), GameTicks(1), TickPriority::Normal);
        }
    }
}

fn is_slab(state: BlockState) -> bool {
    state.block().name().ends_with("_slab")
}

fn aimed(item: BlockState, aim: Aim) -> BlockState {
    let half = if aim.is_high { Value::Top } else { Value::Bottom };
    match item.kind() {
        Kind::Stairs if aim.looking.is_horizontal() => {
            item.with(Property::Half, half).with(Property::Facing, aim.looking)
        }
        Kind::Stairs => item.with(Property::Half, half),
        _ if is_slab(item) => item.with(Property::Type, half),
        _ => item,
    }
}

fn doubled_slab(there: BlockState, item: BlockState) -> Option<BlockState> {
    let fills = is_slab(item) && there.block() == item.block() && !there.is_full_cube();
    fills.then(|| item.with(Property::Type, Value::Double).with(Property::Waterlogged, false))
}

/// The top of a door or a tall plant, or the head of a bed.
fn other_half(pos: BlockPos, state: BlockState) -> Option<(BlockPos, BlockState)> {
    if plant::needs_a_top(state) {
        return Some((pos.up(), state.with(Property::Half, Value::Upper)));
    }
    let way = state.facing().filter(|_| state.kind() == Kind::Bed)?;
    Some((pos.offset(way), state.with(Property::Part, Value::Head)))
}

/// Whether a block that is placed or lands there takes this one's place.
pub(crate) fn can_replace(state: BlockState) -> bool {
    state.block().material().is_replaceable() && state.number(Property::Layers).unwrap_or(1) == 1
}

/// Whether `state` has what it needs at `pos`.
pub(crate) fn can_stay(level: &Level, pos: BlockPos, state: BlockState) -> bool {
    match state.kind() {
        Kind::Plant => plant::can_stay(level, pos, state),
        Kind::Crop => crop::can_stay(level, pos, state),
        Kind::Stalk => stalk::can_stay(level, pos, state),
        Kind::Shoot => shoot::can_stay(level, pos, state),
        Kind::Coral => coral::can_stay(level, pos, state),
        Kind::Fire => fire::can_stay(level, pos, state),
        Kind::Scaffolding => {
            scaffolding::distance(scaffolding::fitted(level, pos, state)) < Some(scaffolding::LOOSE)
        }
        _ => support::is_supported(level, pos, state),
    }
}
