//! A small world with a log of its events.

use redwire_blocks::{BlockPos, BlockState, Game, Item, Property, signal};
use redwire_tick::{GameTicks, GameTime};
use redwire_update::{Event, Reference, WarningKind};
use redwire_world::{Action, EntityKind, ItemStack, Payload, RunState, World};
use valence_nbt::Compound;

pub type At = [i32; 3];

pub fn state(text: &str) -> BlockState {
    text.parse().unwrap()
}

pub fn world(blocks: &[(At, &str)]) -> World {
    let mut world = World::new();
    for &(at, text) in blocks {
        world.set(at.into(), state(text));
        if state(text).block().has_block_entity() {
            world.block_entity_or_new(at.into());
        }
    }
    world
}

pub fn stacks(contents: &[(u8, Item, u8)]) -> Vec<ItemStack> {
    contents.iter().map(|&(slot, item, count)| ItemStack::new(slot, item, count)).collect()
}

pub fn payload(tags: &Compound) -> Payload {
    let mut bytes = Vec::new();
    if !tags.is_empty() {
        valence_nbt::to_binary(tags, &mut bytes, "").unwrap();
    }
    Payload::new(&bytes)
}

pub struct Rig {
    pub engine: Reference,
    pub log: Vec<(GameTime, Event)>,
}

impl Rig {
    pub fn new(blocks: &[(At, &str)]) -> Self {
        Self::resume(world(blocks), &RunState::default())
    }

    /// With random ticks at this speed, and fire that spreads.
    pub fn alive(blocks: &[(At, &str)], speed: u16) -> Self {
        let mut run = RunState::default();
        (run.random_tick_speed, run.fire_spreads, run.seed) = (speed, true, 1);
        Self::resume(world(blocks), &run)
    }

    pub fn under(game: Game, mut world: World) -> Self {
        world.set_game(game);
        Self::resume(world, &RunState::default())
    }

    pub fn resume(world: World, run: &RunState) -> Self {
        Self { engine: Reference::resume(world, &[], run).unwrap(), log: Vec::new() }
    }

    pub fn apply(&mut self, action: Action) -> &mut Self {
        self.engine.apply(&action, &mut self.log).unwrap();
        self
    }

    pub fn set(&mut self, at: At, text: &str) -> &mut Self {
        self.apply(Action::SetBlock { pos: at.into(), state: state(text) })
    }

    pub fn click(&mut self, at: At) -> &mut Self {
        self.apply(Action::Click { pos: at.into() })
    }

    pub fn fill(&mut self, at: At, contents: &[(u8, Item, u8)]) -> &mut Self {
        self.apply(Action::Fill { pos: at.into(), items: stacks(contents) })
    }

    pub fn run(&mut self, ticks: u64) -> &mut Self {
        self.engine.run(GameTicks(ticks), &mut self.log).unwrap();
        self
    }

    /// Powers a position for long enough to fire a dropper.
    pub fn pulse(&mut self, at: At) -> &mut Self {
        self.set(at, "redstone_block").run(2).set(at, "air").run(2)
    }

    pub fn get(&self, at: At) -> BlockState {
        self.engine.world().get(at.into())
    }

    pub fn is(&self, at: At, property: Property) -> bool {
        self.get(at).is(property)
    }

    pub fn items(&self, at: At) -> &[ItemStack] {
        self.engine.world().items(at.into())
    }

    /// The stacks that lie loose, oldest first.
    pub fn loose(&self) -> Vec<ItemStack> {
        let stack = |kind| if let EntityKind::Item(item) = kind { Some(item.stack) } else { None };
        self.engine.entities().into_iter().filter_map(|entity| stack(entity.kind)).collect()
    }

    pub fn reading(&self, at: At) -> u8 {
        signal::reading(self.engine.world(), at.into()).unwrap().0
    }

    pub fn is_at_rest(&self) -> bool {
        self.engine.next_activity().is_none()
    }

    /// The game ticks in which such an event happened.
    pub fn times_of(&self, wanted: impl Fn(&Event) -> bool) -> Vec<i64> {
        self.log.iter().filter(|(_, event)| wanted(event)).map(|(time, _)| time.0).collect()
    }

    pub fn warnings(&mut self) -> Vec<(i64, At, WarningKind)> {
        let warnings = self.engine.take_warnings().into_iter();
        warnings.map(|warning| (warning.time.0, warning.pos.into(), warning.kind)).collect()
    }
}

/// Fails unless `count` is within four standard deviations of what `trials` at that chance give.
#[track_caller]
pub fn assert_rate(what: &str, count: usize, trials: usize, chance: f64) {
    let mean = trials as f64 * chance;
    let allowed = 4.0 * (mean * (1.0 - chance)).sqrt();
    assert!(allowed < mean / 4.0, "{what}: {trials} trials are too few to tell");
    assert!((count as f64 - mean).abs() <= allowed, "{what}: {count} of {trials}, not {mean:.0}");
}

pub fn pos(at: At) -> BlockPos {
    at.into()
}
