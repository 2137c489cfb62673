//! Puts each of some plain blocks at every position in and around small circuits. Few such edits
//! change the ways that power takes, too few for random circuits to find them all.

use redwire_blocks::{BlockBox, Kind};

use super::*;

const BLOCKS: [&str; 6] = ["air", "stone", "glass", "composter[level=3]", "sand", "dropper"];
const COMPARATOR: &str = "comparator[facing=west]";
const LAMP: &str = "redstone_lamp";

fn edit_everywhere(rows: &[(BlockPos, &[&str])], loose: &[(BlockPos, &str)]) {
    let mut world = World::new();
    rows.iter().for_each(|&(start, row)| lay(&mut world, start, row));
    for &(pos, block) in loose {
        world.set(pos, state(block));
    }
    let is_lever = |&(_, block): &(_, BlockState)| block.kind() == Kind::Lever;
    let levers: Vec<_> = world.blocks().filter(is_lever).map(|(pos, _)| pos).collect();
    let (bounds, margin) = (world.bounds().unwrap(), BlockPos::new(1, 1, 1));
    let mut reference = Reference::new(world).unwrap();
    reference.update_every_block(&mut ()).unwrap();
    reference.run(GameTicks(20), &mut ()).unwrap();
    let mut start = Pair::of(reference);
    start.1.compile_eagerly();

    let flip_each = |pair: &mut Pair| {
        for &pos in &levers {
            if pair.0.world().get(pos).kind() == Kind::Lever {
                pair.apply(Action::Click { pos });
                pair.run(8);
            }
        }
    };
    // Once with the levers off, and once with them on.
    for _ in 0..2 {
        for pos in BlockBox::new(bounds.min, bounds.max + margin).positions() {
            for block in BLOCKS {
                println!("{block} at {pos}");
                let mut pair = Pair(start.0.clone(), start.1.clone());
                pair.apply(Action::SetBlock { pos, state: state(block) });
                flip_each(&mut pair);
                flip_each(&mut pair);
            }
        }
        flip_each(&mut start);
    }
}

#[test]
fn gaps_that_a_block_can_bridge() {
    let first: &[_] = &[LEVER, REPEATER, "air", WIRE, REPEATER, "air", REPEATER, LAMP];
    edit_everywhere(&[(at(0, 0), first), (at(0, 2), &[LEVER, REPEATER, "stone", WIRE, LAMP])], &[]);
}

#[test]
fn steps_that_a_block_can_cut() {
    let up = BlockPos::new(0, 1, 0);
    let rows: [(_, &[_]); 3] = [
        (at(0, 1), &[LEVER, REPEATER, WIRE]),
        (at(3, 1) + up, &[WIRE, WIRE]),
        (at(5, 1), &[WIRE, REPEATER, LAMP]),
    ];
    edit_everywhere(&rows, &[]);
}

#[test]
fn wire_that_a_block_can_turn() {
    // The last wire points at the torch's block only while its side branch is cut.
    let row: &[_] = &[LEVER, REPEATER, WIRE, WIRE, "stone", "redstone_wall_torch[facing=east]"];
    edit_everywhere(&[(at(0, 0), row), (at(3, 1).down(), &[WIRE])], &[]);
    // A branch that climbs glass feeds nothing back, so cutting it changes only where the wire points.
    let row: &[_] = &[LEVER, REPEATER, WIRE, "stone", "redstone_wall_torch[facing=east]"];
    edit_everywhere(&[(at(0, 0), row)], &[(at(2, 1), "glass"), (at(2, 1).up(), WIRE)]);
}

#[test]
fn readings_that_a_block_can_change() {
    let subtracting = "comparator[facing=west,mode=subtract]";
    let side = [(at(2, 1), "repeater[facing=south]"), (at(2, 1).down(), "stone")];
    let rows: [(_, &[_]); 2] =
        [(at(0, 0), &["air", "stone", subtracting, LAMP]), (at(2, 2), &[LEVER])];
    edit_everywhere(&rows, &side);
    edit_everywhere(&[(at(0, 0), &["cake", "air", COMPARATOR, LAMP]), (at(1, 1), &[LEVER])], &[]);
}

#[test]
fn scenery_that_a_block_can_unsettle() {
    let row: &[_] = &[LEVER, REPEATER, WIRE, LAMP];
    edit_everywhere(&[(at(0, 0), row), (at(1, 1), &["oak_fence", "rail", "poppy"])], &[]);
}
