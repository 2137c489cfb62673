//! Lays out a circuit and runs it on both engines, which must agree at every step.

use redwire::blocks::{Item, support};
use redwire::tick::{PendingTick, TickPriority};
use redwire::world::{Entity, ItemStack};
use redwire::{
    Action, Block, BlockPos, BlockState, Build, Engine, Event, GameTicks, GameTime, Interests,
    Observer, Simulator,
};

const ENGINES: [Engine; 2] = [Engine::Reference, Engine::Compiled];

pub const LEVER: &str = "lever[face=floor]";
pub const WIRE: &str = "redstone_wire[north=side,east=side,south=side,west=side]";
pub const LAMP: &str = "redstone_lamp";
/// A gate faces its input, so these carry a signal towards +x.
pub const REPEATER: &str = "repeater[facing=west]";
pub const COMPARATOR: &str = "comparator[facing=west]";

pub fn state(text: &str) -> BlockState {
    text.parse().unwrap()
}

/// What makes a barrel read this level: the least number of full slots that reaches it.
pub fn items_for(level: u8) -> Vec<ItemStack> {
    let slots = if level < 2 { level } else { (u16::from(level - 1) * 27).div_ceil(14) as u8 };
    (0..slots).map(|slot| ItemStack::new(slot, Item::STONE, 64)).collect()
}

#[derive(Clone, Default)]
pub struct Layout(pub Build);

impl Layout {
    /// Blocks from 0,1,0 towards +x.
    pub fn row(states: &[&str]) -> Self {
        (0..).zip(states).fold(Self::default(), |layout, (x, text)| layout.put([x, 1, 0], text))
    }

    /// Places a block, and stone to hold it if there is nothing.
    pub fn put(mut self, pos: impl Into<BlockPos>, text: &str) -> Self {
        let (pos, state, world) = (pos.into(), state(text), &mut self.0.world);
        world.set(pos, state);
        if let Some(side) = support::direction(state).filter(|&s| world.get(pos.offset(s)).is_air())
        {
            world.set(pos.offset(side), Block::STONE.into());
        }
        self
    }

    pub fn holding(mut self, pos: impl Into<BlockPos>, items: Vec<ItemStack>) -> Self {
        self.0.world.block_entity_or_new(pos.into()).items = items;
        self
    }

    pub fn with(mut self, entity: Entity) -> Self {
        self.0.run.entities.push(entity);
        self
    }

    /// Queues a tick for the block that is there.
    pub fn pending(mut self, pos: impl Into<BlockPos>, delay: i64, priority: i32) -> Self {
        let (pos, priority) = (pos.into(), TickPriority::from_index(priority));
        self.0.pending.push(PendingTick {
            pos,
            target: self.0.world.get(pos).block(),
            delay,
            priority,
        });
        self
    }

    /// Loads it with no updates.
    pub fn raw(self) -> Rig {
        Rig(ENGINES.map(|engine| Simulator::with_engine(self.0.clone(), engine).unwrap()))
    }

    /// Loads it at rest, with no burnout records and the clock at 0.
    pub fn settled(self) -> Rig {
        let mut simulator = Simulator::with_every_block_updated(self.0, Engine::Reference).unwrap();
        assert!(simulator.run_to_rest(GameTicks(100)).unwrap());
        simulator.run(GameTicks(61)).unwrap();
        Self(simulator.to_build()).raw()
    }
}

/// The ticks of one step: `(time, position)` as fired, `(position, delay, priority)` as scheduled.
#[derive(Debug, Default, PartialEq)]
pub struct Ticks {
    pub fired: Vec<(i64, [i32; 3])>,
    pub scheduled: Vec<([i32; 3], u64, i8)>,
}

impl Observer for Ticks {
    fn interests(&self) -> Interests {
        Interests::TICKS
    }

    fn on_event(&mut self, time: GameTime, event: &Event) {
        match *event {
            Event::Fired { pos, .. } => self.fired.push((time.0, pos.into())),
            Event::Scheduled { pos, delay, priority, .. } => {
                self.scheduled.push((pos.into(), delay.0, priority.index()));
            }
            _ => {}
        }
    }
}

struct EntityLog(Vec<(i64, Event)>);

impl Observer for EntityLog {
    fn interests(&self) -> Interests {
        Interests::ENTITIES | Interests::WARNINGS
    }

    fn on_event(&mut self, time: GameTime, event: &Event) {
        self.0.push((time.0, event.clone()));
    }
}

pub struct Rig(pub [Simulator; 2]);

impl Rig {
    #[track_caller]
    pub fn both<T: PartialEq + std::fmt::Debug>(
        &mut self,
        step: impl Fn(&mut Simulator) -> T,
    ) -> T {
        let [reference, compiled] = self.0.each_mut().map(step);
        assert_eq!(reference, compiled, "the engines differ");
        reference
    }

    #[track_caller]
    pub fn apply(&mut self, action: Action) -> Ticks {
        self.both(|simulator| {
            let mut ticks = Ticks::default();
            simulator.apply_observed(&action, &mut ticks).unwrap();
            ticks
        })
    }

    #[track_caller]
    pub fn run(&mut self, game_ticks: u64) -> Ticks {
        self.both(|simulator| {
            let mut ticks = Ticks::default();
            simulator.run_observed(GameTicks(game_ticks), &mut ticks).unwrap();
            ticks
        })
    }

    /// Runs, and gives what happened to entities, with the warnings.
    #[track_caller]
    pub fn events(&mut self, game_ticks: u64) -> Vec<(i64, Event)> {
        self.both(|simulator| {
            let mut log = EntityLog(Vec::new());
            simulator.run_observed(GameTicks(game_ticks), &mut log).unwrap();
            log.0
        })
    }

    #[track_caller]
    pub fn entities(&mut self) -> Vec<Entity> {
        self.both(|simulator| simulator.entities())
    }

    #[track_caller]
    pub fn click(&mut self, pos: impl Into<BlockPos>) -> Ticks {
        self.apply(Action::Click { pos: pos.into() })
    }

    #[track_caller]
    pub fn set(&mut self, pos: impl Into<BlockPos>, text: &str) -> Ticks {
        self.apply(Action::SetBlock { pos: pos.into(), state: state(text) })
    }

    #[track_caller]
    pub fn level(&mut self, pos: impl Into<BlockPos>) -> u8 {
        let pos = pos.into();
        self.both(|simulator| simulator.level(pos).0)
    }

    #[track_caller]
    pub fn block(&mut self, pos: impl Into<BlockPos>) -> BlockState {
        let pos = pos.into();
        self.both(|simulator| simulator.block(pos))
    }

    /// Runs, and gives each time at which the level at a position changed, with the new level.
    #[track_caller]
    pub fn trace(&mut self, pos: impl Into<BlockPos>, game_ticks: u64) -> Vec<(i64, u8)> {
        let pos = pos.into();
        let (mut last, mut changes) = (self.level(pos), Vec::new());
        for _ in 0..game_ticks {
            self.run(1);
            let level = self.level(pos);
            if std::mem::replace(&mut last, level) != level {
                changes.push((self.0[0].time().0, level));
            }
        }
        changes
    }
}
