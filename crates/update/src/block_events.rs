//! Block events: work that blocks put off until the scheduled ticks of a game tick are over.
//!
//! They run first in, first out, and those queued meanwhile run in the same game tick. That is why
//! a chain of pistons can act at once, and why a pulse can begin and end within one game tick.

use std::collections::VecDeque;

use redwire_blocks::{Block, BlockPos, BlockView};
use redwire_world::{BlockEvent, BlockEventKind};
use rustc_hash::FxHashSet;

use crate::level::Level;
use crate::{Event, SimError, behaviour};

#[derive(Clone, Debug, Default)]
pub(crate) struct BlockEvents {
    queue: VecDeque<BlockEvent>,
    waiting: FxHashSet<BlockEvent>,
}

impl BlockEvents {
    /// Queues an event unless an equal one is waiting, and says whether it did.
    pub fn push(&mut self, event: BlockEvent) -> bool {
        let is_new = self.waiting.insert(event);
        if is_new {
            self.queue.push_back(event);
        }
        is_new
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.queue.is_empty()
    }

    pub fn save(&self) -> Vec<BlockEvent> {
        self.queue.iter().copied().collect()
    }

    fn pop(&mut self) -> Option<BlockEvent> {
        let event = self.queue.pop_front()?;
        self.waiting.remove(&event);
        Some(event)
    }
}

impl Level<'_> {
    pub fn queue_block_event(&mut self, pos: BlockPos, block: Block, kind: BlockEventKind) {
        let event = BlockEvent { pos, block, kind };
        if self.run.block_events.push(event) {
            self.emit(Event::BlockEventQueued(event));
        }
    }

    /// Whether such an event is waiting.
    #[inline]
    pub fn has_block_event(&self, pos: BlockPos, block: Block, kind: BlockEventKind) -> bool {
        self.run.block_events.waiting.contains(&BlockEvent { pos, block, kind })
    }

    pub fn run_block_events(&mut self) {
        let limit = self.run.limits.block_events;
        let mut count = 0;
        while let Some(event @ BlockEvent { pos, block, kind }) = self.run.block_events.pop() {
            if count == limit {
                return self.fail(SimError::EndlessTick { pos, time: self.run.time, limit });
            }
            count += 1;
            self.run.memo.forget();
            self.emit(Event::BlockEventRan(event));
            let state = self.block(pos);
            if state.block() == block
                && let Some(behaviour) = behaviour::of(state)
            {
                self.nested(pos, |level| behaviour.block_event(level, pos, state, kind));
            }
        }
    }
}
