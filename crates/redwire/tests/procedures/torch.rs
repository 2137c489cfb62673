use redwire::update::WarningKind;
use redwire::world::TorchToggle;
use redwire::{Engine, GameTicks, Simulator};

use crate::rig::{LEVER, Layout, Rig, WIRE, state};

const INPUT: [i32; 3] = [0, 2, 0];
const TORCH: [i32; 3] = [1, 1, 0];
const LOOP_LEVER: [i32; 3] = [-1, 1, 0];

fn inverter() -> Layout {
    Layout::row(&["stone", "redstone_wall_torch[facing=east]"]).put(INPUT, LEVER)
}

/// A torch that turns itself off, once the lever lets it light.
fn self_powering() -> Layout {
    let layout = inverter().put(INPUT, WIRE).put([1, 2, 0], "stone");
    layout.put(LOOP_LEVER, "lever[face=wall,facing=west,powered=true]")
}

/// An inverter that has turned off seven times, the first of them `oldest` ticks ago.
fn worn(oldest: u32) -> Rig {
    let mut layout = inverter();
    let toggle = |age| TorchToggle { pos: TORCH.into(), age };
    layout.0.run.torch_toggles = [oldest, 6, 5, 4, 3, 2, 1].map(toggle).into();
    layout.raw()
}

#[test]
fn it_inverts_after_two_game_ticks_and_ignores_a_shorter_pulse() {
    let mut rig = inverter().raw();
    assert_eq!(rig.click(INPUT).scheduled, [(TORCH, 2, 0)]);
    assert_eq!(rig.trace(TORCH, 4), [(2, 0)]);
    rig.click(INPUT);
    rig.run(1);
    rig.click(INPUT);
    assert_eq!(rig.trace(TORCH, 4), []);
}

#[test]
fn the_eighth_turning_off_burns_it_out_and_a_record_60_ticks_old_still_counts() {
    for (oldest, relights) in [(58, 162), (59, 4)] {
        let mut rig = worn(oldest);
        rig.click(INPUT);
        rig.run(2);
        rig.click(INPUT);
        assert_eq!(rig.trace(TORCH, 200), [(relights, 15)], "with a record of age {oldest}");
    }
}

#[test]
fn nothing_relights_it_before_its_restart() {
    let mut rig = worn(10);
    rig.click(INPUT);
    assert_eq!(rig.run(100).scheduled, [(TORCH, 160, 0)]);
    assert_eq!(rig.click(INPUT).scheduled, []);
}

#[test]
fn a_torch_that_powers_itself_loses_its_restart_and_waits_for_an_update() {
    let mut rig = self_powering().settled();
    rig.click(LOOP_LEVER);
    let flashes: Vec<_> = (0..8).flat_map(|n| [(4 * n + 2, 15), (4 * n + 4, 0)]).collect();
    assert_eq!(rig.trace(TORCH, 300), flashes);
    rig.set([2, 1, 0], "glass");
    assert_eq!(rig.trace(TORCH, 2), [(302, 15)]);
}

#[test]
fn a_new_torch_inherits_the_records_of_its_position() {
    let mut rig = worn(10);
    rig.set(TORCH, "air");
    rig.set(TORCH, "redstone_wall_torch[facing=east]");
    rig.click(INPUT);
    assert_eq!(rig.run(2).scheduled, [(TORCH, 160, 0)]);
}

#[test]
fn it_breaks_with_its_support() {
    let mut rig = inverter().put([2, 1, 0], WIRE).settled();
    assert_eq!(rig.level([2, 1, 0]), 15);
    rig.set([0, 1, 0], "air");
    assert!(rig.block(TORCH).is_air() && rig.block(INPUT).is_air());
    assert_eq!(rig.level([2, 1, 0]), 0);
}

#[test]
fn burning_out_is_warned_of_whether_or_not_the_restart_is_lost() {
    let warnings = |rig: &mut Rig| -> Vec<_> {
        let taken = rig.both(|simulator| simulator.take_warnings());
        taken.iter().map(|it| (it.time.0, it.pos.into(), it.kind)).collect()
    };
    for (oldest, expected) in [(58, vec![(2, TORCH, WarningKind::BurntOut)]), (59, vec![])] {
        let mut rig = worn(oldest);
        rig.click(INPUT);
        rig.run(10);
        assert_eq!(warnings(&mut rig), expected);
    }

    let mut rig = self_powering().settled();
    rig.click(LOOP_LEVER);
    rig.both(|simulator| simulator.run(GameTicks(300))).unwrap();
    assert_eq!(warnings(&mut rig), [(32, TORCH, WarningKind::BurntOut)]);
    assert!(rig.0[1].stats().compiled_share() > 0.9);
}

#[test]
fn a_crowd_of_burnouts_leaves_room_for_other_warnings() {
    let torches = (0..300).map(|n| 2 * n).fold(Layout::row(&["command_block"]), |layout, z| {
        let torch = layout.put([6, 1, z], "redstone_wall_torch[facing=east]");
        torch.put([5, 2, z], WIRE).put([6, 2, z], "stone")
    });
    let mut simulator = Simulator::with_every_block_updated(torches.0, Engine::Compiled).unwrap();
    simulator.run(GameTicks(100)).unwrap();
    simulator.set_block([0, 2, 0].into(), state("redstone_block")).unwrap();
    let kinds: Vec<_> = simulator.take_warnings().iter().map(|it| it.kind).collect();
    assert_eq!(kinds, [&[WarningKind::BurntOut; 16][..], &[WarningKind::Powered]].concat());
}
