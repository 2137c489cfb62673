//! The links of a chain that entities make.
//!
//! What an entity does is put down to the last thing that set it going: its appearing, a piston's
//! push, or whatever ended its rest.

use std::collections::HashMap;

use redwire::update::Removal;
use redwire::{Block, BlockPos, Entity, EntityId, EntityName, Event, GameTime};

use super::{CauseId, Causes, Change, Step, Trigger};

#[derive(Clone, Debug, Default)]
pub(super) struct Entities {
    names: HashMap<EntityId, EntityName>,
    /// The occasion that last set each going.
    impulses: HashMap<EntityId, CauseId>,
    /// The turn that is under way. Most have no effect, so it is not yet an occasion.
    pub turn: Option<(EntityId, Step)>,
}

impl Causes {
    /// Learns the names of the entities that are there before the watching begins.
    pub fn meet(&mut self, entities: &[Entity]) {
        self.entities.names.extend(entities.iter().map(|entity| (entity.id, entity.into())));
    }

    /// The name of an entity that it has met or seen appear, or else just the number.
    pub fn name(&self, id: EntityId) -> EntityName {
        self.entities.names.get(&id).copied().unwrap_or(id.into())
    }

    pub(super) fn on_entity_event(&mut self, time: GameTime, event: &Event) {
        match *event {
            Event::EntityTicked { id, pos, .. } => {
                let step = self.step_of(time, id, pos, Change::Acts, Trigger::Entity);
                self.entities.turn = Some((id, step));
            }
            Event::Spawned { id, pos, name, .. } => {
                self.entities.names.insert(id, name);
                self.set_going(time, id, pos, Change::Appears);
            }
            Event::Disturbed { id, pos, by: None, .. } => {
                self.set_going(time, id, pos, Change::Disturbed)
            }
            Event::Disturbed { id, pos, by: Some(by), .. } | Event::Pushed { id, pos, by, .. } => {
                let is_push = matches!(event, Event::Pushed { .. });
                let change = if is_push { Change::Pushed } else { Change::Disturbed };
                let step = self.step_of(time, id, pos, change, Trigger::BlockEntity);
                let push = self.begin_step(step, self.stirred.get(&by).copied());
                self.entities.impulses.insert(id, push);
            }
            Event::Touched { id, pos, .. } => {
                let step = self.step_of(time, id, pos, Change::Nothing, Trigger::Touch);
                self.begin_step(step, self.entities.impulses.get(&id).copied());
            }
            Event::PickedUp { id, by, .. } => self.pick_up(id, by),
            Event::Removed { id, cause: Removal::Destroyed, .. } => {
                if let Some((_, step)) = self.entities.turn.as_mut().filter(|turn| turn.0 == id) {
                    step.change = Change::Destroyed;
                }
            }
            Event::Exploded { .. } => {
                let step = self.cause().map(|id| &mut self.occasions[id.0].0);
                if let Some(step) = step.filter(|step| step.trigger == Trigger::Entity) {
                    step.change = Change::Explodes;
                }
            }
            _ => {}
        }
    }

    /// The occasion to which an effect belongs. An entity's turn becomes one by having an effect.
    pub(super) fn cause(&mut self) -> Option<CauseId> {
        if let Some((id, step)) = self.entities.turn.take() {
            self.begin_step(step, self.entities.impulses.get(&id).copied());
        }
        self.current
    }

    fn step_of(
        &self,
        time: GameTime,
        id: EntityId,
        pos: BlockPos,
        change: Change,
        trigger: Trigger,
    ) -> Step {
        Step { time, pos, block: Block::AIR, change, trigger, entity: Some(self.name(id)) }
    }

    /// Adds a step that follows from the current occasion, which goes on.
    fn set_going(&mut self, time: GameTime, id: EntityId, pos: BlockPos, change: Change) {
        if self.entities.turn.as_ref().is_some_and(|turn| turn.0 == id) {
            return;
        }
        let (step, parent) = (self.step_of(time, id, pos, change, Trigger::Update), self.cause());
        self.entities.impulses.insert(id, CauseId(self.occasions.len()));
        self.occasions.push((step, parent));
    }

    /// A hopper's turn is put down to the item, unless the hopper has been unlocked since.
    fn pick_up(&mut self, id: EntityId, hopper: BlockPos) {
        let Some(turn) = self.cause().filter(|&turn| self.step(turn).pos == hopper) else { return };
        if self.step(turn).trigger == Trigger::BlockEntity {
            let unlocking =
                self.parent(turn).filter(|&it| self.step(it).trigger != Trigger::BlockEntity);
            let impulse = self.entities.impulses.get(&id).copied().filter(|&it| it < turn);
            let name = self.name(id);
            let (step, parent) = &mut self.occasions[turn.0];
            (step.entity, *parent) = (Some(name), impulse.max(unlocking));
        }
    }
}
