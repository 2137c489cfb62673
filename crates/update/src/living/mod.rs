//! The living world: liquids, falling blocks, plants and fire, one file to a system.
//!
//! Their handlers are ordinary [`Behaviour`](crate::behaviour::Behaviour)s. What they add to a game
//! tick is two phases: fluid ticks and random ticks.

pub(crate) mod bone_meal;
pub(crate) mod bubble_column;
pub(crate) mod bucket;
pub(crate) mod coral;
pub(crate) mod crop;
pub(crate) mod falling;
pub(crate) mod fire;
mod fire_odds;
mod flow;
mod fluid_ticks;
pub(crate) mod fragile;
mod light;
pub(crate) mod liquid;
pub(crate) mod pale_moss;
pub(crate) mod plant;
pub(crate) mod random_ticks;
pub(crate) mod scaffolding;
pub(crate) mod shoot;
pub(crate) mod soil;
pub(crate) mod sponge;
pub(crate) mod stalk;
pub(crate) mod vine;

use redwire_blocks::{
    Block, BlockPos, BlockState, BlockView, Direction, Fluid, Kind, Property, power, support,
};
use redwire_tick::{GameTicks, GameTime, PendingTick, Scheduler, TickPriority};
use redwire_world::{FluidTick, RunState};

use crate::level::Level;
use random_ticks::Census;

/// The living world's part of a run.
#[derive(Clone, Debug, Default)]
pub(crate) struct Living {
    pub fluid_ticks: Scheduler<Fluid>,
    pub random_tick_speed: u16,
    census: Census,
    fire_spreads: bool,
}

impl Living {
    pub fn restore(now: GameTime, state: &RunState) -> Self {
        let pending = |&FluidTick { pos, fluid, delay }: &FluidTick| PendingTick {
            pos,
            target: fluid,
            delay,
            priority: TickPriority::Normal,
        };
        let mut fluid_ticks = Scheduler::new();
        fluid_ticks.restore(now, &state.fluid_ticks.iter().map(pending).collect::<Vec<_>>());
        Self {
            fluid_ticks,
            random_tick_speed: state.random_tick_speed,
            census: Census::default(),
            fire_spreads: state.fire_spreads,
        }
    }

    pub fn save(&self, now: GameTime, state: &mut RunState) {
        state.fluid_ticks = (self.fluid_ticks.save(now).into_iter())
            .map(|tick| FluidTick { pos: tick.pos, fluid: tick.target, delay: tick.delay })
            .collect();
        state.random_tick_speed = self.random_tick_speed;
        state.fire_spreads = self.fire_spreads;
    }

    /// Whether there is work in every game tick.
    #[inline]
    pub fn is_astir(&self) -> bool {
        !self.census.is_empty()
    }
}

impl Level<'_> {
    /// Finds what takes random ticks, and the fires that a file has left without their tick.
    pub fn take_up_living_world(&mut self) {
        self.take_census();
        if self.run.living.fire_spreads {
            fire::resume(self);
        }
    }

    fn schedule_in(&mut self, ticks: u32, pos: BlockPos, state: BlockState) {
        self.schedule(pos, state.block(), GameTicks(ticks.into()), TickPriority::Normal);
    }

    fn one_in(&mut self, odds: u32) -> bool {
        self.run.random.below(odds) == 0
    }

    /// A number from `-reach` to `reach`.
    fn stray(&mut self, reach: u32) -> i32 {
        self.run.random.below(2 * reach + 1) as i32 - reach as i32
    }

    fn pick<const N: usize>(&mut self, sides: [Direction; N]) -> Direction {
        sides[self.run.random.below(N as u32) as usize]
    }
}

/// Whether a living or waterlogged block does nothing as long as only power changes around it.
pub(crate) fn ignores_updates(view: &impl BlockView, pos: BlockPos, state: BlockState) -> bool {
    match state.kind() {
        // These two also answer neighbour updates.
        Kind::Liquid => false,
        Kind::Sponge => !view.neighbors(pos).iter().any(|next| next.has_water()),
        _ if !gets_shape_updates(view, pos) => true,
        _ if state.is_submerged() => false,
        // Only another type of block above or below them matters to these.
        Kind::BubbleSource | Kind::Fragile | Kind::BigDripleaf => true,
        Kind::Farmland => soil::can_stay(view, pos),
        Kind::Plant => plant::stays_in_any_light(view, pos, state),
        Kind::Stalk => state.block() != Block::BAMBOO && stalk::can_stay(view, pos, state),
        // Sand schedules a tick on any shape update, and that decides when it falls if its floor
        // goes in the meantime.
        _ => false,
    }
}

/// Whether power alone can rewrite a block that sends shape updates to `pos`.
fn gets_shape_updates(view: &impl BlockView, pos: BlockPos) -> bool {
    use Kind::*;
    let follows_power = |state: BlockState| {
        (power::is_source(state) && state.kind() != RedstoneBlock)
            || matches!(state.kind(), Lamp | Door | Trapdoor | FenceGate | NoteBlock | Hopper)
            || matches!(state.kind(), Head | CopperBulb)
    };
    let has_wire_a_step_away = |side| {
        let beside = pos.offset(side);
        [beside.up(), beside.down()].into_iter().any(|step| view.block(step).kind() == Wire)
    };
    view.neighbors(pos).into_iter().any(follows_power)
        || Direction::HORIZONTAL_ORDER.into_iter().any(has_wire_a_step_away)
}

/// Whether the block on that side of `pos` turns a full face to it.
fn is_backed(view: &impl BlockView, pos: BlockPos, side: Direction) -> bool {
    let holder = pos.offset(side);
    support::surface(view, holder, view.block(holder)).is_face_full(side.opposite())
}

fn age(state: BlockState) -> u8 {
    state.number(Property::Age).unwrap_or(0)
}

/// The state one step older, unless it is as old as it gets.
fn older(state: BlockState) -> Option<BlockState> {
    state.try_with(Property::Age, redwire_blocks::Value::from_number(age(state) + 1)?).ok()
}
