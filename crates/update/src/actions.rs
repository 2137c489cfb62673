//! What is done to a world from outside: clicks, commands and the like.

use redwire_blocks::{Block, BlockPos, BlockState, BlockView, Kind, Rule, signal};
use redwire_world::{Action, Entity};

use crate::behaviour::{self, container, daylight_detector, lectern, target};
use crate::entities::{self, contact::is_sensor};
use crate::level::Level;
use crate::shape_updates::SHAPE_DEPTH;
use crate::{Removal, SimError, UpdateFlags, unsupported};

impl Level<'_> {
    /// Carries out an action. On an error nothing has been done.
    pub fn apply(&mut self, action: &Action) -> Result<(), SimError> {
        self.run.entities.end_turns(self.run.time);
        match *action {
            Action::SetTimeOfDay { time } => daylight_detector::set_time_of_day(self, time),
            Action::Spawn { ref entity } => {
                entities::check(entity)?;
                self.spawn(Entity::clone(entity));
                self.check_count_of_entities();
            }
            Action::RemoveEntity { id } => {
                let handle = self.run.entities.find(id).ok_or(SimError::NoSuchEntity(id))?;
                self.remove_entity(handle, Removal::Action);
            }
            Action::Load { id, ref items } => self.load_entity(id, items)?,
            _ => {}
        }
        let Some(pos) = action.pos() else { return Ok(()) };
        if !pos.is_in_world() {
            return Err(SimError::OutsideWorld { pos });
        }
        let here = self.block(pos);
        let wrong_block = |wanted| Err(SimError::WrongBlock { pos, found: here.block(), wanted });
        match *action {
            Action::Click { .. } => {
                if !behaviour::of(here).is_some_and(|behaviour| behaviour.click(self, pos, here)) {
                    return wrong_block("something that responds to a click");
                }
            }
            Action::SetBlock { state, .. } => {
                unsupported::check_placement(self, pos, state)?;
                self.set_block_command(pos, state);
            }
            Action::Place { state, aim, .. } => {
                unsupported::check_placement(self, pos, state)?;
                self.place(pos, state, aim)?;
            }
            Action::Break { .. } => {
                if !self.break_by_hand(pos) {
                    return wrong_block("something that a player can break");
                }
            }
            Action::Write { state, flags, .. } => {
                unsupported::check_placement(self, pos, state)?;
                self.set_block(pos, state, UpdateFlags::from_bits_retain(flags));
            }
            Action::Fill { ref items, .. } => self.fill(pos, items)?,
            Action::Insert { ref stack, face, .. } => self.insert(pos, stack, face)?,
            Action::Extract { .. } => self.extract(pos)?,
            Action::Occupy { entities, .. } => {
                let Some(sensor) = behaviour::of(here).filter(|_| is_sensor(here.block())) else {
                    return wrong_block("a pressure plate, detector rail or tripwire");
                };
                if self.set_occupants(pos, entities) && !here.level().is_on() {
                    sensor.feel(self, pos, here);
                }
            }
            Action::Open { players, .. } => {
                if !container::open(self, pos, here, players) {
                    return wrong_block("a chest or barrel");
                }
            }
            Action::TurnPage { page, .. } => {
                if !lectern::turn_page(self, pos, here, page) {
                    return wrong_block("a lectern with a book");
                }
            }
            Action::Hit { power, arrow, .. } if here.kind() == Kind::Target => {
                target::hit(self, pos, here, power, arrow);
            }
            Action::Hit { .. } => return wrong_block("a target"),
            _ => return wrong_block("something that this version can act on in that way"),
        }
        Ok(())
    }

    /// `/setblock` sends its shape updates before it notifies, the reverse of an ordinary write.
    /// A container that it replaces spills nothing.
    fn set_block_command(&mut self, pos: BlockPos, requested: BlockState) {
        let (old, removes_afterwards) = (self.block(pos), self.has(Rule::RemovalFollowsFlags));
        if !removes_afterwards {
            self.store_items(pos, Vec::new());
        }
        let state = match self.fit_to_surroundings(pos, requested) {
            fitted if fitted.is_air() => requested,
            fitted if self.has(Rule::SetblockKeepsNamedProperties) => with_named(fitted, requested),
            fitted => fitted,
        };
        if !self.overwrite(
            pos,
            [self.block(pos), state],
            UpdateFlags::NOTIFY_LISTENERS,
            SHAPE_DEPTH,
        ) {
            return;
        }
        if !removes_afterwards {
            return self.notify_neighbors(pos, state.block());
        }
        let new = self.block(pos);
        if old.block() != new.block() {
            self.tell_of_removal(pos, old, new, false);
        }
        self.notify_neighbors(pos, new.block());
        if signal::has_reading(new) {
            self.notify_comparators(pos, new.block());
        }
    }

    /// Gives every block the shape that fits it, and then a neighbour update.
    pub fn update_every_block(&mut self) {
        let positions = self.positions_of(|state| behaviour::of(state).is_some());
        for &pos in &positions {
            let state = self.block(pos);
            // An observer has no shape to repair, and would take being asked for a change.
            if state.kind() == Kind::Observer {
                continue;
            }
            let fitted = self.fit_to_surroundings(pos, state);
            if fitted.is_air() && !state.is_air() {
                self.break_block(pos);
            } else if fitted != state {
                // Stored raw, so that nothing reacts to a circuit that is half repaired.
                self.store(pos, state, fitted);
            }
        }
        for pos in positions {
            self.notify(pos, Block::AIR);
        }
    }
}

/// A state does not say which of its properties a command named, so those count that are not at
/// their default.
fn with_named(fitted: BlockState, requested: BlockState) -> BlockState {
    let default = requested.block().default_state();
    let named = requested.properties().filter(|&(name, value)| default.get(name) != Some(value));
    named.fold(fitted, |state, (name, value)| state.try_with(name, value).unwrap_or(state))
}
