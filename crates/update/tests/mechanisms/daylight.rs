use redwire_blocks::{Power, light};
use redwire_world::Action;

use crate::rig::{At, Rig, pos, world};

const DETECTOR: At = [0, 0, 0];

fn level_at(rig: &mut Rig, time: u32) -> u8 {
    rig.apply(Action::SetTimeOfDay { time }).run(20).get(DETECTOR).level().0
}

#[test]
fn the_morning_raises_a_detector_one_level_at_a_time() {
    // As the Minecraft Wiki lists them for a clear sky.
    let first_times = [
        22_331, 22_782, 23_070, 23_297, 23_530, 23_768, 23_961, 167, 536, 934, 1_372, 1_866, 2_445,
        3_176, 4_295,
    ];
    let mut rig = Rig::new(&[(DETECTOR, "daylight_detector")]);
    for (below, time) in (0..).zip(first_times) {
        let around = [level_at(&mut rig, time - 1), level_at(&mut rig, time)];
        assert_eq!(around, [below, below + 1], "at {time}");
    }
}

#[test]
fn an_inverted_detector_gives_11_at_midnight_and_nothing_at_noon() {
    let mut rig = Rig::new(&[(DETECTOR, "daylight_detector")]);
    assert_eq!(level_at(&mut rig, 18_000), 0);
    assert_eq!(rig.click(DETECTOR).get(DETECTOR).level(), Power(11));
    assert_eq!(level_at(&mut rig, 6_000), 0);
    assert!(rig.is_at_rest());
}

#[test]
fn a_detector_keeps_its_level_until_a_time_is_set() {
    let mut rig = Rig::new(&[(DETECTOR, "daylight_detector[power=4]")]);
    assert!(rig.is_at_rest());
    assert_eq!(rig.run(100).get(DETECTOR).level(), Power(4));
}

#[test]
fn a_detector_notices_shade_at_its_next_look() {
    let mut rig = Rig::new(&[(DETECTOR, "daylight_detector")]);
    rig.apply(Action::SetTimeOfDay { time: 6_000 }).run(1);
    assert_eq!(rig.set([0, 1, 0], "stone").run(19).get(DETECTOR).level(), Power(15));
    assert_eq!(rig.run(1).get(DETECTOR).level(), Power(14));
}

#[test]
fn sky_light_passes_glass_and_fades_from_water_and_leaves_onwards() {
    let walls = [[1, 0, 0], [-1, 0, 0], [0, 0, 1], [0, 0, -1], [0, -1, 0]].map(|at| (at, "stone"));
    let lids = [("glass", 15), ("water", 13), ("oak_leaves", 13), ("stone", 0), ("oak_slab", 0)];
    let open_lids = [("composter", 15), ("campfire", 15), ("chorus_plant", 13)];
    for (lid, expected) in lids.into_iter().chain(open_lids) {
        let pit = world(&[&walls[..], &[([0, 1, 0], lid)]].concat());
        assert_eq!(light::sky(&pit, pos(DETECTOR)), expected, "{lid}");
    }
}
