//! A game tick: the clock advances, then the phases run in the game's order.

use redwire_blocks::{Block, BlockPos, BlockView, Kind};
use redwire_tick::{GameTime, TickPriority};
use redwire_world::World;

use crate::behaviour::pressure_plate;
use crate::entities::contact::is_sensor;
use crate::level::{Level, Run};
use crate::{Event, behaviour};

impl Level<'_> {
    pub fn game_tick(&mut self, time: GameTime) {
        self.run.time = time;
        self.block_ticks();
        if self.run.fault.is_none() {
            self.later_phases();
        }
    }

    fn block_ticks(&mut self) {
        self.run.block_ticks.collect(self.run.time);
        while self.run.fault.is_none()
            && let Some(tick) = self.run.block_ticks.take_next()
        {
            self.tick_block(tick.pos, tick.target, tick.priority);
        }
    }

    /// Ticks are never cancelled: one runs on any block of its type that is there by then.
    pub fn tick_block(&mut self, pos: BlockPos, block: Block, priority: TickPriority) {
        self.run.fired += 1;
        self.run.memo.forget();
        self.emit(Event::Fired { pos, block, priority });
        let state = self.block(pos);
        if state.block() == block
            && let Some(behaviour) = behaviour::of(state)
        {
            self.nested(pos, |level| behaviour.scheduled_tick(level, pos, state));
        }
    }

    /// The phases after the block ticks.
    pub fn later_phases(&mut self) {
        self.run_fluid_ticks();
        self.run_random_ticks();
        self.run_block_events();
        self.run.tickers.await_turns();
        self.move_entities();
        self.tick_block_entities();
        self.check_count_of_entities();
    }
}

impl Run {
    /// The earliest time at which a phase after the block ticks has work. A time that has come
    /// means this game tick if its later phases are yet to run, and otherwise the next.
    #[inline]
    pub fn later_phases_due(&self) -> Option<GameTime> {
        if self.is_astir() {
            return Some(self.time);
        }
        self.living.fluid_ticks.next_due().into_iter().chain(self.entities.next_despawn()).min()
    }

    /// Whether the next game tick has work, whatever is scheduled.
    #[inline]
    fn is_astir(&self) -> bool {
        !self.block_events.is_empty()
            || !self.tickers.all_asleep()
            || self.living.is_astir()
            || self.entities.is_any_awake()
    }

    /// Whether nothing is to come but the despawning of items at rest, and the ticks in which plates,
    /// tripwire and detector rails find that what rests on them is still there.
    pub fn is_at_rest(&self, world: &World) -> bool {
        !self.is_astir()
            && self.living.fluid_ticks.next_due().is_none()
            && self
                .block_ticks
                .queued()
                .iter()
                .all(|tick| self.is_weighed_down(world, tick.pos, tick.target))
    }

    /// Whether a tick of this block would only find that entities still rest on it.
    pub fn is_weighed_down(&self, world: &World, pos: BlockPos, block: Block) -> bool {
        let state = world.get(pos);
        is_sensor(block) && state.block() == block && state.level().is_on() && {
            let felt = self.entities.felt_by(world.game(), pos, state).len() as u32;
            felt > 0
                && (block.kind() != Kind::PressurePlate
                    || pressure_plate::under(state, felt) == state)
        }
    }

    /// The next game tick in which anything happens.
    #[inline]
    pub fn next_activity(&self) -> Option<GameTime> {
        let due = self.block_ticks.next_due().into_iter().chain(self.later_phases_due()).min()?;
        Some(due.max(GameTime(self.time.0.saturating_add(1))))
    }
}
