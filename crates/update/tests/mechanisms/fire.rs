use redwire_blocks::Block;
use redwire_update::Event;

use crate::rig::{Rig, assert_rate, state};

#[test]
fn in_its_first_tick_a_fire_takes_each_block_by_its_odds() {
    const FIRES: i32 = 5000;
    for (fuel, burns) in [("oak_planks", 20.0), ("white_wool", 60.0), ("tnt", 100.0)] {
        let hearths = (0..FIRES).map(|index| (index % 100 * 5, index / 100 * 5));
        let parts = |(x, z)| [([x, 0, z], "stone"), ([x, 1, z], "fire"), ([x + 1, 1, z], fuel)];
        let mut rig = Rig::alive(&hearths.clone().flat_map(parts).collect::<Vec<_>>(), 0);
        let fired = rig.run(39).times_of(|event| matches!(event, Event::Fired { .. }));
        assert_eq!((fired.len(), fired[0]), (FIRES as usize, 30));
        let gone = hearths.filter(|&(x, z)| rig.get([x + 1, 1, z]) != state(fuel));
        let gone = gone.count();
        assert_rate(fuel, gone, FIRES as usize, burns / 300.0);
        assert_eq!(rig.engine.entities().len(), if fuel == "tnt" { gone } else { 0 });
    }
}

#[test]
fn fire_burns_out_on_stone_and_never_on_netherrack() {
    for (floor, lasts) in [("stone", false), ("netherrack", true)] {
        let mut rig = Rig::alive(&[([0, 0, 0], floor), ([0, 1, 0], "fire")], 0);
        assert_eq!(rig.run(3000).get([0, 1, 0]).block() == Block::FIRE, lasts);
    }
}

#[test]
fn lava_starts_a_fire_only_where_fire_spreads() {
    let blocks = [([0, 0, 0], "lava"), ([1, 0, 0], "oak_log")];
    let is_lit =
        |event: &Event| matches!(event, Event::Changed { new, .. } if new.block() == Block::FIRE);
    let mut rig = Rig::alive(&blocks, 4096);
    let mut run = rig.engine.run_state();
    run.fire_spreads = false;
    assert!(Rig::resume(rig.engine.world().clone(), &run).is_at_rest());
    assert!(!rig.run(25).times_of(is_lit).is_empty());
}
