//! What runs compiled, and the limits that random circuits are too small to reach.

use redwire_blocks::{BlockPos, BlockState, BlockView};
use redwire_compile::Compiled;
use redwire_tick::{GameTicks, PendingTick, TickPriority};
use redwire_update::{Limits, Reference, SimError};
use redwire_world::{Action, RunState, World};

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

#[test]
fn more_than_the_limit_scheduled_by_compiled_ticks_fire_in_the_games_order() {
    // Two waves of 40,000, a redstone tick apart and with delays that bring them together.
    let (mut world, mut pending) = (World::new(), Vec::new());
    let [source, fast, slow] =
        ["redstone_block", REPEATER, "repeater[facing=west,delay=2]"].map(state);
    for index in 0..80_000 {
        let start = at(index % 300 * 5, index / 300 * 2);
        let (second, delay) = if index % 2 == 0 { (slow, 1) } else { (fast, 3) };
        for (block, x) in [source, fast, second, fast].into_iter().zip(0..) {
            world.set(start + BlockPos::new(x, -1, 0), source);
            world.set(start + BlockPos::new(x, 0, 0), block);
        }
        let pos = start + BlockPos::new(1, 0, 0);
        pending.push(PendingTick {
            pos,
            target: fast.block(),
            delay,
            priority: TickPriority::High,
        });
    }
    let mut pair = Pair::of(Reference::resume(world, &pending, &RunState::default()).unwrap());
    pair.run(5);
    assert_eq!(pair.1.fired(), 80_000 + 65_536);
    pair.run(2);
    pair.run(10);
    assert_eq!(pair.1.fired_compiled(), 240_000);
}

#[test]
fn an_edit_slows_only_its_surroundings_and_only_for_a_while() {
    let mut pair = Pair::row(&chain(1000));
    pair.apply(Action::SetBlock { pos: at(500, 1), state: state("redstone_block") });
    let (fired, slow) = pair.flip(2000);
    assert!(fired == 1000 && (1..=12).contains(&slow), "{slow} of {fired}");
    for _ in 0..2000 {
        pair.1.apply(&Action::Click { pos: at(0, 0) }, &mut ()).unwrap();
        pair.1.run(GameTicks(2000), &mut ()).unwrap();
    }
    let slow_so_far = pair.1.fired() - pair.1.fired_compiled();
    assert!(slow_so_far < 1500 * slow, "{slow_so_far}");
}

#[test]
fn a_block_that_changes_no_connection_slows_nothing() {
    let mut pair = Pair::row(&[LEVER, REPEATER, WIRE, WIRE, REPEATER]);
    for (pos, block) in [(at(2, 0).up(), "stone"), (at(3, 1), "glass"), (at(4, 1), "stone")] {
        pair.apply(Action::SetBlock { pos, state: state(block) });
        assert_eq!(pair.flip(10), (2, 0), "{block} at {pos}");
    }
}

#[test]
fn a_block_that_makes_a_connection_is_noticed() {
    let mut pair = Pair::row(&[LEVER, REPEATER, "air", REPEATER]);
    pair.apply(Action::SetBlock { pos: at(2, 0), state: state("stone") });
    assert_eq!(pair.flip(10).0, 2);
}

#[test]
fn a_gate_that_drives_a_piston_runs_compiled() {
    let mut row = chain(100);
    row.extend([WIRE, WIRE, "sticky_piston[facing=east]", "stone"]);
    let mut pair = Pair::row(&row);
    for x in [105, 104].repeat(10) {
        assert_eq!(pair.flip(210), (100, 0));
        assert_eq!(pair.1.block(at(x, 0)), state("stone"));
    }
}

#[test]
fn a_dropper_slows_only_the_edges_that_switch_it() {
    let mut pair = Pair::row(&[LEVER, REPEATER, WIRE, REPEATER, WIRE, WIRE, "dropper"]);
    // It is notified, but no wire points at it.
    pair.apply(Action::SetBlock { pos: at(2, 1), state: state("dropper") });
    assert_eq!(pair.flip(20), (3, 2));
    assert_eq!(pair.flip(20), (2, 1));
}

#[test]
fn a_circuit_that_saves_less_than_it_costs_is_left_to_the_reference_engine() {
    let mut row = chain(20);
    row.extend(["stone", "stone", "stone", "observer[facing=east]", "observer[facing=west]"]);
    row.extend(["sticky_piston[facing=east]", "stone"]);
    let mut pair = Pair::row(&row);
    pair.apply(Action::SetBlock { pos: at(24, 0), state: BlockState::AIR });
    pair.apply(Action::SetBlock { pos: at(24, 0), state: state("observer[facing=east]") });
    pair.run(20_000);
    assert!(pair.1.fired() > 10_000 && pair.1.fired_compiled() < pair.1.fired() / 4);
    assert!(!pair.1.time_outside_compiled_code().is_zero());
}

#[test]
fn observers_and_what_power_opens_plays_or_locks_run_compiled() {
    for output in ["oak_trapdoor", "oak_fence_gate", "note_block", "hopper", "redstone_lamp"] {
        let mut pair =
            Pair::row(&[LEVER, REPEATER, WIRE, output, "observer[facing=west]", REPEATER]);
        for _ in 0..2 {
            let (fired, slow) = pair.flip(20);
            assert!(fired >= 5 && slow == 0, "{output}: {slow} of {fired}");
        }
    }
}

#[test]
fn wire_with_a_wrong_shape_costs_one_slow_tick_as_it_is_mended() {
    let mut pair =
        Pair::row(&[LEVER, REPEATER, WIRE, "redstone_wire[north=side,south=side]", REPEATER]);
    assert_eq!(pair.flip(10), (2, 1));
    assert_eq!(pair.1.block(at(3, 0)), state("redstone_wire[east=side,west=side,power=14]"));
    assert_eq!(pair.flip(10), (2, 0));
}

#[test]
fn a_storm_past_the_limit_on_nesting_stops_both_engines_alike() {
    let row: Vec<_> = [LEVER, REPEATER].into_iter().chain([WIRE; 14]).collect();
    let Pair(mut reference, mut compiled) = Pair::row(&row);
    let mut limits = Limits::default();
    limits.nested_updates = 10;
    reference.set_limits(limits);
    compiled.set_limits(limits);
    let click = Action::Click { pos: at(0, 0) };
    reference.apply(&click, &mut ()).unwrap();
    compiled.apply(&click, &mut ()).unwrap();
    let error = compiled.run(GameTicks(2), &mut ());
    assert!(matches!(error, Err(SimError::TooDeep { limit: 10, .. })));
    assert_eq!(error, reference.run(GameTicks(2), &mut ()));
}

/// A lever and a repeater feed two long rows. The one on that side ends on wire that a rival shares.
fn rows_with_a_rival(side: i32) -> Pair {
    const CROSS: &str = "redstone_wire[east=side,north=side,south=side,west=side]";
    let mut world = World::new();
    lay(&mut world, at(0, 0), &[LEVER, REPEATER, CROSS]);
    let row: Vec<_> = [CROSS].into_iter().chain([REPEATER; 12]).collect();
    for z in [-1, 1] {
        lay(&mut world, at(2, z), &row);
    }
    lay(&mut world, at(15, side), &[CROSS, REPEATER]);
    let rival = if side > 0 { "repeater[facing=south]" } else { "repeater[facing=north]" };
    for (block, z) in [CROSS, CROSS, rival, LEVER].into_iter().zip(2..) {
        lay(&mut world, at(15, side * z), &[block]);
    }
    // Near a lamp, a source checks its guards on every edge.
    world.set(at(15, side * 7), state("redstone_lamp"));
    let mut reference = Reference::new(world).unwrap();
    reference.update_every_block(&mut ()).unwrap();
    Pair::of(reference)
}

#[test]
fn a_rival_follows_a_gate_into_a_gang_and_out_of_it() {
    // One of the rows leads the gang.
    for side in [1, -1] {
        let mut pair = rows_with_a_rival(side);
        let flip_rival_twice = |pair: &mut Pair| {
            for _ in 0..2 {
                pair.apply(Action::Click { pos: at(15, side * 5) });
                pair.run(10);
            }
        };
        for _ in 0..13 {
            pair.flip(40);
            flip_rival_twice(&mut pair);
        }
        assert_eq!(pair.1.fired(), pair.1.fired_compiled());

        pair.apply(Action::SetBlock { pos: at(7, side), state: BlockState::AIR });
        pair.run(40);
        let is_on = |z| pair.1.block(at(14, z)).level().is_on();
        assert!(is_on(-side) && !is_on(side));
        flip_rival_twice(&mut pair);
    }
}

#[test]
fn gates_whose_storms_leave_no_step_can_be_a_gang() {
    // Below full power, a comparator that reads a container through a block ignores the block.
    let mut world = World::new();
    lay(&mut world, at(0, 0), &[LEVER, REPEATER, WIRE]);
    for side in [1, -1] {
        for z in 1..=3 {
            lay(&mut world, at(2, side * z), &[WIRE]);
        }
        lay(&mut world, at(3, side * 3), &[REPEATER, WIRE, WIRE, WIRE, WIRE]);
        for x in [5, 7] {
            let [before, behind] = [4, 2].map(|z| at(x, side * z).down());
            let facing = if side > 0 { "north" } else { "south" };
            lay(&mut world, before, &[&format!("comparator[facing={facing}]")]);
            world.set(behind, state("barrel"));
        }
    }
    let mut reference = Reference::new(world).unwrap();
    reference.update_every_block(&mut ()).unwrap();
    let mut pair = Pair::of(reference);
    for _ in 0..8 {
        assert_eq!(pair.flip(10), (3, 0));
    }
}
