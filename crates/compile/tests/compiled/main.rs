//! The compiled engine, held against the reference engine.

mod edits;
mod limits;
mod slowing;

use redwire_blocks::{BlockPos, BlockState};
use redwire_compile::Compiled;
use redwire_tick::GameTicks;
use redwire_update::Reference;
use redwire_world::{Action, World};

const LEVER: &str = "lever[face=floor]";
const REPEATER: &str = "repeater[facing=west]";
const WIRE: &str = "redstone_wire[east=side,west=side]";

fn state(text: &str) -> BlockState {
    text.parse().unwrap()
}

fn at(x: i32, z: i32) -> BlockPos {
    BlockPos::new(x, 1, z)
}

/// Lays blocks eastwards on a stone floor.
fn lay(world: &mut World, start: BlockPos, row: &[&str]) {
    for (text, x) in row.iter().zip(0..) {
        let pos = start + BlockPos::new(x, 0, 0);
        world.set(pos.down(), state("stone"));
        world.set(pos, state(text));
    }
}

/// Both engines, driven together.
struct Pair(Reference, Compiled);

impl Pair {
    fn of(reference: Reference) -> Self {
        Self(reference.clone(), Compiled::new(reference))
    }

    fn row(row: &[&str]) -> Self {
        let mut world = World::new();
        lay(&mut world, at(0, 0), row);
        Self::of(Reference::new(world).unwrap())
    }

    fn apply(&mut self, action: Action) {
        self.0.apply(&action, &mut ()).unwrap();
        self.1.apply(&action, &mut ()).unwrap();
    }

    fn run(&mut self, ticks: u64) {
        self.0.run(GameTicks(ticks), &mut ()).unwrap();
        self.1.run(GameTicks(ticks), &mut ()).unwrap();
        assert_eq!(self.1.world().differences(self.0.world()), []);
        assert!(self.1.pending() == self.0.pending(), "the pending ticks differ");
        assert_eq!(self.1.fired(), self.0.fired());
    }

    /// Flips the lever at the origin, and says how many ticks then fire, and how many not compiled.
    fn flip(&mut self, ticks: u64) -> (u64, u64) {
        let (fired, compiled) = (self.1.fired(), self.1.fired_compiled());
        self.apply(Action::Click { pos: at(0, 0) });
        self.run(ticks);
        let fired = self.1.fired() - fired;
        (fired, fired - (self.1.fired_compiled() - compiled))
    }
}

fn chain(length: usize) -> Vec<&'static str> {
    [LEVER].into_iter().chain([REPEATER].repeat(length)).collect()
}
