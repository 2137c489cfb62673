//! How the compiled engine borrows this one for single events.
//!
//! It serves `redwire-compile` alone and is no part of the public interface.

use redwire_blocks::{Block, BlockPos, BlockState, BlockView, Power};
use redwire_tick::{GameTime, Scheduler, TickPriority};
use redwire_world::{Action, TorchToggle, World};

pub use crate::behaviour::button::press_time;
pub use crate::behaviour::note_block::instrument_at;
use crate::burnout::Burnout;
pub use crate::burnout::{
    LIMIT as BURNOUT_LIMIT, MEMORY as BURNOUT_MEMORY, RESTART as BURNOUT_RESTART,
};
pub use crate::engine::LAST_BUSY_TICK;
pub use crate::living::stalk::waters_cane;
pub use crate::response::{Response, ignores_shape_updates, ignores_updates};
pub use crate::sequence::{Audience, Notice, Sequence};
use crate::{Observer, Reference, SimError, WarningKind, behaviour};

/// The states, ticks and burnout records that another engine holds in place of this one. The
/// world always has the right *type* of block.
pub trait Overlay {
    /// The state at `pos`, given the one that the world has.
    fn block(&self, pos: BlockPos, stored: BlockState) -> BlockState;
    /// A comparator's output, unless the world has it.
    fn comparator_output(&self, pos: BlockPos) -> Option<Power>;
    /// The world now has the state at `pos`.
    fn state_written(&mut self, pos: BlockPos, old: BlockState, new: BlockState);
    /// The world now has the output of the comparator at `pos`.
    fn output_written(&mut self, pos: BlockPos);
    /// What a comparator reads at `pos` has changed, though the state there has not.
    fn reading_changed(&mut self, pos: BlockPos);
    /// Whether a tick may go to the scheduler: not if the overlay holds one that rules it out.
    fn admit_tick(&mut self, pos: BlockPos, block: Block) -> bool;
    /// Whether the overlay has a tick queued.
    fn is_queued(&self, pos: BlockPos, block: Block) -> bool;
    /// A torch's burnout records after adding one if asked, unless this engine keeps them.
    fn torch_toggles(&mut self, pos: BlockPos, record: bool) -> Option<u32>;
}

/// One piece of work for the reference engine.
#[derive(Clone, Copy)]
pub enum Job<'a> {
    /// A block tick that has been taken from a queue.
    BlockTick(BlockPos, Block, TickPriority),
    /// The phases of this game tick that follow the block ticks.
    LaterPhases,
    /// A neighbour update.
    Notify(BlockPos),
    /// A neighbour update, after which the block's own writes update nothing.
    NotifyQuietly(BlockPos),
    /// An action.
    Action(&'a Action),
}

/// The reference engine's insides.
pub trait Cooperate {
    /// Does one job on the world as the overlay shows it.
    fn perform(
        &mut self,
        job: Job,
        overlay: &mut dyn Overlay,
        observer: &mut dyn Observer,
    ) -> Result<(), SimError>;
    /// Whether a block that responds [if out of step](Response::IfOutOfStep) would now do nothing.
    fn is_in_step(&mut self, pos: BlockPos, overlay: &mut dyn Overlay) -> bool;
    /// A measure of all that it has done: about one for each event and each write.
    fn work(&self) -> u64;
    /// The world, to write with no updates.
    fn world_mut(&mut self) -> &mut World;
    /// The scheduler of block ticks.
    fn block_ticks(&self) -> &Scheduler<Block>;
    /// The scheduler of block ticks.
    fn block_ticks_mut(&mut self) -> &mut Scheduler<Block>;
    /// Moves the clock.
    fn set_time(&mut self, time: GameTime);
    /// Notes that this game tick is over, so that an entity that is woken has missed its turn in it.
    fn end_game_tick(&mut self);
    /// The earliest time at which [`Job::LaterPhases`] has work.
    fn later_phases_due(&self) -> Option<GameTime>;
    /// The burnout records that can still count.
    fn torch_toggles(&self) -> Vec<TorchToggle>;
    /// Replaces the burnout records.
    fn set_torch_toggles(&mut self, toggles: &[TorchToggle]);
    /// The limits of the run.
    fn limits(&self) -> crate::Limits;
    /// Has every answer worked out afresh, which must give the same results.
    fn switch_memo_off(&mut self);
    /// The error that has stopped the run for good, if one has.
    fn fault(&self) -> Option<&SimError>;
}

impl Cooperate for Reference {
    fn perform(
        &mut self,
        job: Job,
        overlay: &mut dyn Overlay,
        observer: &mut dyn Observer,
    ) -> Result<(), SimError> {
        self.with_level(Some(overlay), observer, |level| {
            match job {
                Job::BlockTick(pos, block, priority) => level.tick_block(pos, block, priority),
                Job::LaterPhases => level.later_phases(),
                Job::Notify(pos) => level.notify(pos, Block::REDSTONE_WIRE),
                Job::NotifyQuietly(pos) => {
                    level.is_quiet = true;
                    level.notify(pos, Block::REDSTONE_WIRE);
                }
                Job::Action(action) => level.apply(action)?,
            }
            Ok(())
        })?
    }

    fn is_in_step(&mut self, pos: BlockPos, overlay: &mut dyn Overlay) -> bool {
        let answer = self.with_level(Some(overlay), &mut (), |level| {
            let state = level.block(pos);
            behaviour::of(state).is_none_or(|behaviour| behaviour.is_in_step(level, pos, state))
        });
        answer == Ok(true)
    }

    #[inline]
    fn work(&self) -> u64 {
        self.run.memo.writes()
    }

    #[inline]
    fn world_mut(&mut self) -> &mut World {
        &mut self.world
    }

    #[inline]
    fn block_ticks(&self) -> &Scheduler<Block> {
        &self.run.block_ticks
    }

    #[inline]
    fn block_ticks_mut(&mut self) -> &mut Scheduler<Block> {
        &mut self.run.block_ticks
    }

    #[inline]
    fn set_time(&mut self, time: GameTime) {
        self.run.time = time;
    }

    #[inline]
    fn end_game_tick(&mut self) {
        self.run.entities.end_turns(self.run.time);
    }

    #[inline]
    fn later_phases_due(&self) -> Option<GameTime> {
        self.run.later_phases_due()
    }

    fn torch_toggles(&self) -> Vec<TorchToggle> {
        self.run.burnout.save(self.run.time)
    }

    fn set_torch_toggles(&mut self, toggles: &[TorchToggle]) {
        self.run.burnout = Burnout::restore(self.run.time, toggles);
    }

    fn limits(&self) -> crate::Limits {
        self.run.limits
    }

    fn switch_memo_off(&mut self) {
        self.run.memo.is_off = true;
    }

    #[inline]
    fn fault(&self) -> Option<&SimError> {
        self.run.fault.as_ref()
    }
}

/// Warns that a torch which the other engine runs has just burnt out.
pub fn warn_of_burnout(
    reference: &mut Reference,
    (pos, torch): (BlockPos, Block),
    observer: &mut dyn Observer,
) -> Result<(), SimError> {
    reference.with_level(None, observer, |level| level.warn(pos, torch, WarningKind::BurntOut))
}
