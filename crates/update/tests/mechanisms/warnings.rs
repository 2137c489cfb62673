use redwire_blocks::{Block, Item};
use redwire_update::{Event, WarningKind, unsupported};

use crate::rig::{At, Rig, pos, stacks, world};

const HERE: At = [0, 0, 0];
const ABOVE: At = [0, 1, 0];

#[test]
fn a_throw_is_kept_once_with_its_tick_and_position_and_observed_every_time() {
    let mut rig = Rig::new(&[(HERE, "dispenser")]);
    rig.fill(HERE, &[(0, Item::ARROW, 3)]).pulse(ABOVE).pulse(ABOVE);
    assert_eq!(rig.times_of(|event| matches!(event, Event::Warned(_))), [4, 8]);
    assert_eq!(rig.items(HERE), stacks(&[(0, Item::ARROW, 1)]));
    let text: Vec<_> = rig.engine.take_warnings().iter().map(ToString::to_string).collect();
    assert_eq!(text.len(), 1);
    assert!(text[0].starts_with("tick 4: the minecraft:dispenser at 0,0,0 threw minecraft:arrow"));
    assert_eq!(rig.warnings(), []);
}

#[test]
fn a_powered_command_block_warns_and_stays() {
    let mut rig = Rig::new(&[(HERE, "command_block")]);
    assert_eq!(rig.set(ABOVE, "stone").warnings(), []);
    assert_eq!(
        rig.run(5).set(ABOVE, "redstone_block").warnings(),
        [(5, HERE, WarningKind::Powered)]
    );
    assert!(!rig.get(HERE).is_air());
}

#[test]
fn loading_warns_of_a_powered_command_block_and_of_an_empty_moving_piston() {
    let mut rig = Rig::new(&[
        (HERE, "command_block"),
        (ABOVE, "redstone_block"),
        ([0, 5, 0], "moving_piston"),
    ]);
    let expected = [(0, HERE, WarningKind::Powered), (0, [0, 5, 0], WarningKind::NothingCarried)];
    assert_eq!(rig.warnings(), expected);
}

#[test]
fn the_list_of_warnings_is_bounded() {
    let mut rig = Rig::new(&(0..300).map(|x| ([x, 0, 0], "moving_piston")).collect::<Vec<_>>());
    assert_eq!(rig.warnings().len(), 256);
}

#[test]
fn of_all_blocks_as_they_are_placed_only_the_sculk_sensor_is_refused() {
    let mut blocks = world(&[]);
    for (x, block) in (0..).zip(Block::all()) {
        blocks.set(pos([x, 0, 0]), block.into());
    }
    let refused: Vec<_> = unsupported(&blocks).iter().map(|entry| entry.block).collect();
    assert_eq!(refused, [Block::SCULK_SENSOR]);
}

#[test]
fn taking_a_block_from_under_chorus_is_warned_of() {
    let mut rig = Rig::new(&[(HERE, "dirt"), (ABOVE, "chorus_plant")]);
    assert_eq!(rig.set(HERE, "end_stone").warnings(), []);
    assert_eq!(rig.set(HERE, "air").warnings(), [(0, ABOVE, WarningKind::WouldFall)]);
}
