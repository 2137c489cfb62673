//! Finds the blocks that would change if they were updated.

use std::collections::HashSet;

use redwire_blocks::gate::{self, Mode};
use redwire_blocks::{Block, BlockPos, BlockState, BlockView, Direction, Kind, Property, Rule};
use redwire_blocks::{power, support, wire};
use redwire_formats::Build;
use redwire_tick::GameTicks;
use redwire_update::Reference;
use redwire_world::{EntityKind, World};

use crate::entities::moved_entities;

/// How long a copy of the build runs, to see what it would do.
const TRIAL: GameTicks = GameTicks(8);

/// How many there are of something, and the lowest position of one.
#[derive(Clone, Copy, Default)]
struct Count(Option<(usize, BlockPos)>);

impl Count {
    fn add(&mut self, pos: BlockPos) {
        self.0 = Some(self.0.map_or((1, pos), |(count, first)| (count + 1, first.min(pos))));
    }
}

#[derive(Default)]
pub(super) struct Survey {
    pending: Count,
    stale: Count,
    moving: Count,
    misshapen: Count,
    floating: Count,
    has_mechanisms: bool,
}

impl Survey {
    pub fn of(build: &Build) -> Self {
        let world = &build.world;
        let mut survey = Self::default();
        let events = build.run.block_events.iter().map(|event| (event.pos, event.block));
        let ticks = build.pending.iter().map(|tick| (tick.pos, tick.target));
        let pending: HashSet<_> = ticks.chain(events).collect();
        pending.iter().for_each(|&(pos, _)| survey.pending.add(pos));
        build.run.fluid_ticks.iter().for_each(|tick| survey.pending.add(tick.pos));
        build.run.falling.iter().for_each(|block| survey.pending.add(block.from));

        for (pos, state) in world.blocks() {
            use Kind::*;
            match state.kind() {
                Wire | Repeater | Comparator | Torch | Lamp | CopperBulb | Lever | Button => {}
                Head if world.game().has(Rule::HeadsFollowPower) => {}
                MovingPiston => survey.pending.add(pos),
                Piston | Hopper | Dispenser | Crafter | Shelf | Door | Trapdoor | FenceGate
                | NoteBlock | Rail => {
                    survey.has_mechanisms = true;
                    continue;
                }
                _ => continue,
            }
            if is_stale(world, pos, state) && !pending.contains(&(pos, state.block())) {
                survey.stale.add(pos);
            }
            if !support::is_supported(world, pos, state) {
                survey.floating.add(pos);
            } else if state.kind() == Wire && is_misshapen(world, pos, state) {
                survey.misshapen.add(pos);
            }
        }
        survey.try_entities(build);
        survey.try_mechanisms(build);
        survey
    }

    fn try_entities(&mut self, build: &Build) {
        if build.run.entities.iter().all(|entity| entity.progress.is_at_rest) {
            return;
        }
        let Some(mut engine) = copy_with_nothing_pending(build) else { return };
        let before = engine.entities();
        let _ = engine.run(TRIAL, &mut ());
        let mut after = engine.entities();
        // Lit TNT is not at rest, however still it lies.
        after.retain(|entity| !matches!(entity.kind, EntityKind::Tnt { .. }));
        // Falling blocks count as pending.
        (moved_entities(&before, &after))
            .filter(|entity| !matches!(entity.kind, EntityKind::Falling(_)))
            .for_each(|entity| self.moving.add(entity.block_pos()));
    }

    /// Updates a copy of the build, since what a mechanism would do takes an engine to tell. That is
    /// telling only if nothing else would set it off.
    fn try_mechanisms(&mut self, build: &Build) {
        let is_sound = self.is_at_rest() && self.misshapen.0.or(self.floating.0).is_none();
        if !self.has_mechanisms || !is_sound {
            return;
        }
        let Some(mut engine) = copy_with_nothing_pending(build) else { return };
        // An error leaves the engine with changes that show just as well.
        let _ = engine.update_every_block(&mut ());
        let _ = engine.run(TRIAL, &mut ());
        let (before, after) = (&build.world, engine.world());
        let is_scenery = |pos| {
            use Kind::*;
            let kind = before.get(pos).kind();
            matches!(kind, Inert | Fence | Wall | Pane | Stairs | Leaves | Chest)
                || kind.is_living()
        };
        let changed = before.differences(after).into_iter().filter(|&pos| !is_scenery(pos));
        let refilled = before.block_entities().filter(|&(pos, old)| old.items != after.items(pos));
        changed.chain(refilled.map(|(pos, _)| pos)).for_each(|pos| self.stale.add(pos));
    }

    pub fn is_at_rest(&self) -> bool {
        self.pending.0.or(self.stale.0).or(self.moving.0).is_none()
    }

    pub fn warnings(&self, corner: BlockPos) -> Vec<String> {
        let findings = [
            (self.pending, "it is not at rest; blocks with a tick or a move pending"),
            (self.stale, "it is not at rest; blocks that would change if updated"),
            (self.moving, "it is not at rest; entities that would move or go"),
            (self.misshapen, "wires whose shape contradicts their surroundings"),
            (self.floating, "blocks that have nothing to hold them, and would break if updated"),
        ];
        let line = |(count, finding): (Count, &str)| match count.0? {
            (1, pos) => Some(format!("{finding}: 1, at {}", pos - corner)),
            (count, first) => Some(format!("{finding}: {count}, the first at {}", first - corner)),
        };
        findings.into_iter().filter_map(line).collect()
    }
}

fn copy_with_nothing_pending(build: &Build) -> Option<Reference> {
    let mut run = build.run.clone();
    (run.random_tick_speed, run.fire_spreads) = (0, false);
    Reference::resume(build.world.clone(), &[], &run).ok()
}

/// Whether a block disagrees with the power that it gets.
fn is_stale(world: &World, pos: BlockPos, state: BlockState) -> bool {
    let is_on = state.level().is_on();
    match (state.kind(), state.facing()) {
        (Kind::Wire, _) => wire::received_power(world, pos) != state.level(),
        (Kind::Torch, _) => power::torch_should_turn_off(world, pos, state) == is_on,
        (Kind::Lamp, _) => power::is_receiving(world, pos) != is_on,
        (Kind::CopperBulb | Kind::Head, _) => {
            power::is_receiving(world, pos) != state.is(Property::Powered)
        }
        (Kind::Repeater, Some(facing)) => {
            gate::front_input(world, pos, facing).is_on() != is_on
                && !gate::is_locked(world, pos, facing)
        }
        (Kind::Comparator, Some(facing)) => {
            let front = gate::comparator_front_input(world, pos, facing);
            let side = gate::comparator_side_input(world, pos, facing);
            let output = Mode::of(state).output(front, side);
            output != world.comparator_output(pos) || output.is_on() != state.is(Property::Powered)
        }
        _ => false,
    }
}

fn is_misshapen(world: &World, pos: BlockPos, state: BlockState) -> bool {
    // Whether wire joins an unknown block is not known either.
    let is_unknown = |side| world.get(pos.offset(side)).block() == Block::SCULK_SENSOR;
    wire::fresh_shape(world, pos, state) != state
        && !Direction::HORIZONTAL_ORDER.into_iter().any(is_unknown)
}
