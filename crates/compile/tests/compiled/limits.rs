//! What runs compiled, and the limits that random circuits are too small to reach.

use redwire_blocks::BlockView;
use redwire_tick::{PendingTick, TickPriority};
use redwire_update::{Limits, SimError};
use redwire_world::RunState;

use super::*;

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
