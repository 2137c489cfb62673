//! Which blocks make the most work, here and in the game.

use std::cmp::Reverse;
use std::collections::HashMap;

use redwire::{Action, Block, BlockPos, Event, GameTicks, GameTime, Interests, Observer, SimError};

use crate::{Recording, Watcher};

/// The work that began at one block. The updates of a wire count for whatever switched it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Cost {
    /// Where it is.
    pub pos: BlockPos,
    /// The block, or `None` for the entities that were there.
    pub block: Option<Block>,
    /// Its scheduled, fluid and random ticks, and its block events.
    pub ticks: u64,
    /// The turns in which its block entity, or the entities, had something to do.
    pub turns: u64,
    /// The neighbour updates and shape updates that those ticks and turns set off at once.
    pub updates: u64,
}

impl Cost {
    /// Its ticks, turns and updates together.
    pub fn total(&self) -> u64 {
        self.ticks + self.turns + self.updates
    }
}

/// Watches a run and adds up each block's [`Cost`]. What an action sets off at once is left out.
///
/// It wants every write, so a run that it watches goes at the reference engine's speed.
#[derive(Clone, Debug, Default)]
pub struct Costs {
    costs: Vec<Cost>,
    places: HashMap<(BlockPos, Option<Block>), usize>,
    /// The place in `costs` of the block whose tick or turn is running.
    current: Option<usize>,
}

impl Costs {
    /// One that has seen nothing.
    pub fn new() -> Self {
        Self::default()
    }

    /// The blocks that have made any work, the costliest first, at their absolute positions.
    pub fn ranked(&self) -> Vec<Cost> {
        let mut costs = self.costs.clone();
        costs.sort_by_key(|cost| (Reverse(cost.total()), cost.pos));
        costs
    }

    fn begin(&mut self, pos: BlockPos, block: Option<Block>) -> &mut Cost {
        let place = *self.places.entry((pos, block)).or_insert_with(|| {
            self.costs.push(Cost { pos, block, ticks: 0, turns: 0, updates: 0 });
            self.costs.len() - 1
        });
        self.current = Some(place);
        &mut self.costs[place]
    }
}

impl Observer for Costs {
    fn interests(&self) -> Interests {
        Interests::TICKS | Interests::WRITES | Interests::BLOCK_EVENTS | Interests::LIVING
    }

    fn on_event(&mut self, _: GameTime, event: &Event) {
        match *event {
            Event::Fired { pos, block, .. } | Event::RandomTicked { pos, block } => {
                self.begin(pos, Some(block)).ticks += 1;
            }
            Event::FluidTicked { pos, fluid } => self.begin(pos, Some(fluid.block())).ticks += 1,
            Event::BlockEventRan(event) => self.begin(event.pos, Some(event.block)).ticks += 1,
            Event::BlockEntityTicked { pos, block } => self.begin(pos, Some(block)).turns += 1,
            Event::EntityTicked { pos, .. } | Event::Pushed { pos, .. } => {
                self.begin(pos, None).turns += 1;
            }
            _ => {}
        }
    }

    fn on_updates(&mut self, count: u32) {
        if let Some(place) = self.current {
            self.costs[place].updates += u64::from(count);
        }
    }
}

impl Watcher for Costs {
    fn on_action(&mut self, _: GameTime, _: &Action) {
        self.current = None;
    }
}

impl Recording {
    /// Plays the part that was asked for again, or only the `last` of it, and gives the blocks that
    /// made any work, the costliest first. Positions count from the build's minimum corner.
    ///
    /// ```
    /// use redwire::{Action, BlockPos, Build, GameTime, Simulator, World};
    /// use redwire_testbench::Recording;
    ///
    /// let mut world = World::new();
    /// world.set(BlockPos::new(0, 0, 0), "observer[facing=east]".parse()?);
    /// let start = Simulator::new(Build::new(world))?;
    /// let state = "observer[facing=west]".parse()?;
    /// let clock = Action::SetBlock { pos: BlockPos::new(1, 0, 0), state };
    /// let costs = Recording::new(start, vec![(GameTime(0), clock)], GameTime(100)).costs(None)?;
    /// assert_eq!(costs.len(), 2, "each of the two observers ticks");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn costs(&self, last: Option<GameTicks>) -> Result<Vec<Cost>, SimError> {
        let skipped = last.map(|last| GameTime(self.end.0.saturating_sub_unsigned(last.0)));
        let (mut player, mut costs) = (self.player(), Costs::new());
        player.seek(skipped.map_or(self.from, |skipped| skipped.max(self.from)))?;
        player.play_to(self.end, &mut costs)?;
        let from_corner = |cost: Cost| Cost { pos: cost.pos - self.start.origin(), ..cost };
        Ok(costs.ranked().into_iter().map(from_corner).collect())
    }
}
