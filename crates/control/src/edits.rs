//! The edits that are more than one action, or depend on what is there.

use redwire::blocks::{Item, Kind, Property, support};
use redwire::{Action, Block, BlockPos, BlockState, Direction, ItemStack, SimError};
use serde_json::Value;

use crate::error::refusal;
use crate::{Error, Session};

/// The flags of an ordinary write, which updates the neighbours.
const NOTIFY_ALL: u8 = 3;

impl Session {
    pub(crate) fn turn(&mut self, pos: BlockPos) -> Result<Value, Error> {
        let here = self.simulator().block(pos);
        let Some(state) = self.turned(pos) else {
            let wanted = "something that can face another way there";
            return Err(SimError::WrongBlock { pos, found: here.block(), wanted }.into());
        };
        let write = |state| Action::Write { pos, state, flags: NOTIFY_ALL };
        let set = |block: Block| Action::SetBlock { pos, state: block.into() };
        let idle = |property| state.with(property, false);
        // What gives power or pushes is taken away first, so that its old side hears of it. Glass
        // holds up what is attached to a cube meanwhile.
        let actions = match here.kind() {
            Kind::Observer => vec![set(Block::GLASS), write(idle(Property::Powered))],
            Kind::Piston => vec![set(Block::GLASS), write(idle(Property::Extended))],
            Kind::Repeater
            | Kind::Comparator
            | Kind::Torch
            | Kind::Lever
            | Kind::Button
            | Kind::TripwireHook => {
                vec![set(Block::AIR), Action::Place { pos, state, aim: None }]
            }
            // It keeps its items or its text.
            _ if here.block().has_block_entity() => vec![write(state)],
            _ => vec![Action::SetBlock { pos, state }],
        };
        actions.into_iter().try_fold(Value::Null, |_, action| self.edit(action))
    }

    /// The block as it would face next: clockwise, then up and down, leaving out where it would
    /// lose its hold.
    pub(crate) fn turned(&self, pos: BlockPos) -> Option<BlockState> {
        use Direction::*;
        let here = self.simulator().block(pos);
        let is_half = matches!(here.kind(), Kind::Door | Kind::Bed)
            || matches!(here.kind(), Kind::PistonHead | Kind::MovingPiston)
            || redwire::blocks::signal::chest_partner_side(here).is_some();
        let facing = here.facing().filter(|_| !is_half)?;
        let ways = [North, East, South, West, Up, Down];
        let later = ways.iter().cycle().skip_while(|&&way| way != facing).take(ways.len()).skip(1);
        later
            .filter_map(|&way| here.try_with(Property::Facing, way.into()).ok())
            .find(|&state| support::is_supported(self.simulator(), pos, state))
    }

    pub(crate) fn give(
        &mut self,
        pos: BlockPos,
        name: &str,
        count: u32,
        slot: Option<u8>,
    ) -> Result<Value, Error> {
        let (found, game) = (self.simulator().block(pos).block(), self.simulator().game());
        let slots =
            found.slots().ok_or(SimError::WrongBlock { pos, found, wanted: "a container" })?;
        let item = Item::from_name(name).filter(|&item| item.since() <= game && item != Item::AIR);
        let item = item.ok_or_else(|| refusal(format!("{game} has no item `{name}`")))?;
        if let Some(slot) = slot.filter(|&slot| slot >= slots) {
            return Err(refusal(format!("{found} has slots 0 to {}, not {slot}", slots - 1)));
        }
        let (mut items, mut left) = (self.simulator().items(pos).to_vec(), count);
        for index in (0..slots).filter(|&index| slot.is_none_or(|slot| slot == index)) {
            let new = ItemStack::new(index, item, 0);
            let place = items.partition_point(|stack| stack.slot < index);
            if items.get(place).is_none_or(|stack| stack.slot != index) {
                items.insert(place, new.clone());
            }
            if items[place].stacks_with(&new) {
                let room = items[place].stack_size().saturating_sub(items[place].count);
                let added = left.min(room.into());
                (items[place].count, left) = (items[place].count + added as u8, left - added);
            }
        }
        if left > 0 {
            return Err(refusal(format!("there is room for {} {item}, not {count}", count - left)));
        }
        items.retain(|stack| stack.count > 0);
        self.apply(Action::Fill { pos, items })
    }
}
