//! Drafts of what has no lever and lamp for each bit: machines, doors, screens and bare logic.

use redwire::BlockBox;
use redwire_testbench::Draft;

use crate::*;

/// A draft's text with its sample test switched on.
fn with_sample(build: &Build) -> String {
    let text = Draft::new(build).to_toml("");
    let (ports, sample) = text.split_once("# [[test]]").unwrap();
    format!("{ports}[[test]]{}", sample.replace("\n# ", "\n"))
}

#[test]
fn the_ends_of_hopper_lines_are_containers() {
    let draft = Draft::new(&example("shop").read_build().unwrap());
    let ends = |stem| -> Vec<[i32; 3]> {
        let named = draft.containers().filter(|(name, _)| name.starts_with(stem));
        named.map(|(_, pos)| pos.into()).collect()
    };
    assert_eq!(ends("input"), [[0, 5, 0], [2, 3, 1]]);
    assert_eq!(ends("output"), [[1, 1, 0], [2, 4, 0], [3, 2, 1]]);
}

#[test]
fn a_double_chest_is_one_container_and_the_sample_test_fills_it() {
    let halves = ["chest[facing=north,type=left]", "chest[facing=north,type=right]"];
    let build = with(row(&["hopper[facing=east]", halves[0], halves[1]]), &[([0, 2, 0], "barrel")]);
    assert_eq!(Draft::new(&build).containers().count(), 2);
    let text = with_sample(&build);
    assert_passes(attach(build, &text).unwrap().run_all().unwrap().remove(0));
}

#[test]
fn working_parts_are_not_ports() {
    let counts = |states: &[&str]| {
        let draft = Draft::new(&row(states));
        (draft.ports().len(), draft.containers().count())
    };
    let hopper = "hopper[facing=east]";
    assert_eq!(counts(&[hopper, "dropper", "note_block"]), (1, 2));
    assert_eq!(counts(&[hopper, "barrel", "note_block"]), (0, 2));
    assert_eq!(counts(&[hopper, "dropper", LAMP, LAMP, LAMP]), (1, 2));
    let panel = [LAMP, LAMP, LAMP, "air", LEVER, LEVER, LEVER];
    assert_eq!(counts(&[&[hopper, "dropper"], &panel[..]].concat()), (2, 0));
    assert_eq!(counts(&[&[hopper, "barrel"], &panel[..]].concat()), (2, 2));
}

/// A wall in the x-y plane, in which two sticky pistons shut a gap that is two blocks high.
fn door() -> Build {
    let wall = BlockBox::new([0, 0, 0].into(), [4, 3, 0].into());
    let mut blocks: Vec<_> = wall.positions().map(|pos| (pos.into(), "stone")).collect();
    for y in [1, 2] {
        blocks.extend([([1, y, 0], "sticky_piston[facing=east]"), ([3, y, 0], "air")]);
    }
    blocks.push(([0, 2, 1], "lever[face=wall,facing=south]"));
    with(row(&["air"]), &blocks)
}

#[test]
fn a_doorway_is_found_and_the_sample_test_works_its_door() {
    let areas: Vec<_> = Draft::new(&door()).areas().map(|(_, area)| area).collect();
    assert_eq!(areas, [BlockBox::new([3, 1, 0].into(), [3, 2, 0].into())]);
    assert_passes(attach(door(), &with_sample(&door())).unwrap().run_all().unwrap().remove(0));
}

#[test]
fn a_gap_that_cannot_be_walked_through_is_no_doorway() {
    let walled_up = with(door(), &[([3, 2, 2], "stone")]);
    assert_eq!(Draft::new(&walled_up).areas().count(), 0);
}

#[test]
fn a_wall_of_lamps_is_a_screen_that_is_seen_from_its_open_side() {
    let wall = |z, state| {
        let area = BlockBox::new([0, 0, z].into(), [4, 3, z].into());
        area.positions().map(|pos| (pos.into(), state)).collect::<Vec<_>>()
    };
    for (lamps, keys) in
        [(1, "at = [0, 3, 1], right = [1, 0, 0]"), (0, "at = [4, 3, 0], right = [-1, 0, 0]")]
    {
        let build = with(row(&["air"]), &[wall(lamps, LAMP), wall(1 - lamps, "stone")].concat());
        let text = Draft::new(&build).to_toml("");
        assert!(
            text.contains(&format!("{keys}, down = [0, -1, 0], width = 5, height = 4")),
            "{text}"
        );
        assert_eq!(attach(build, &text).unwrap().ports().len(), 0);
    }
}

#[test]
fn with_no_lamps_the_dead_ends_of_wire_are_the_outputs() {
    let mut build = example("adder").read_build().unwrap();
    let lamps = build.world.blocks().filter(|(_, state)| state.block().name() == LAMP);
    let mut lamps: Vec<_> = lamps.map(|(pos, _)| pos).collect();
    lamps.iter().for_each(|&pos| _ = build.world.set(pos, WIRE.parse().unwrap()));
    let draft = Draft::new(&build);
    let outputs = draft.ports().iter().filter(|port| !port.is_input());
    let mut found: Vec<_> = outputs.flat_map(|port| port.positions().to_vec()).collect();
    found.sort();
    lamps.sort();
    assert_eq!(found, lamps);
}
