use redwire_blocks::{BlockPos, Power};
use redwire_netlist::{Element, FlawKind, Input, Netlist, NodeId, NodeKind, Opaque, Reading};

use crate::{LEVER, REPEATER, WIRE, at, world};

fn netlist(row: &[&str], others: &[(BlockPos, &str)]) -> Netlist {
    Netlist::of(&world(row, others)).unwrap()
}

fn positions(netlist: &Netlist, nodes: impl IntoIterator<Item = NodeId>) -> Vec<BlockPos> {
    nodes.into_iter().map(|node| netlist[node].pos).collect()
}

fn line(wires: usize) -> (Netlist, NodeId, NodeId) {
    let netlist = netlist(&[vec![LEVER], vec![WIRE; wires], vec![REPEATER]].concat(), &[]);
    let [lever, repeater] = [0, wires as i32 + 1].map(|x| netlist.node_at(at(x, 0)).unwrap());
    (netlist, lever, repeater)
}

#[test]
fn a_signal_passes_fifteen_wires() {
    let (netlist, lever, repeater) = line(15);
    let drivers: Vec<_> = netlist.drivers(repeater).collect();
    assert_eq!((drivers[0].from, drivers[0].loss), (lever, 14));
    assert_eq!(netlist.fan_out(lever).collect::<Vec<_>>(), drivers);
    assert_eq!(netlist.lost_drivers(repeater), []);
}

#[test]
fn a_signal_dies_at_the_sixteenth_wire() {
    for wires in [16, 40] {
        let (netlist, lever, repeater) = line(wires);
        assert_eq!(netlist.drivers(repeater).len(), 0);
        let [lost] = netlist.lost_drivers(repeater)[..] else { panic!("one signal is lost") };
        assert_eq!((lost.from, lost.loss), (lever, wires as u32 - 1));
        assert_eq!(netlist.wire(lost.dies_at).pos, at(16, 0));
        let route = netlist.route(lever, lost.dies_at);
        assert!(route.iter().map(|&wire| netlist.wire(wire).pos.x).eq(1..=16));
        assert_eq!(netlist.route(repeater, lost.dies_at), []);
    }
}

#[test]
fn a_net_is_joined_even_where_power_passes_one_way() {
    let netlist = netlist(&[WIRE, "glass", "air", WIRE], &[(at(1, 0).up(), WIRE)]);
    let sizes: Vec<_> = netlist.nets().map(|net| netlist.net(net).len()).collect();
    assert_eq!(sizes, [2, 1]);
    let Some(Element::Wire(lower)) = netlist.at(at(0, 0)) else { panic!("it is wire") };
    assert_eq!((netlist.fed(lower).len(), netlist.feeders(lower).len()), (1, 0));
}

#[test]
fn power_from_above_comes_with_an_update_only_from_close_by() {
    let piston = at(0, 0);
    let (lever, block) = (BlockPos::new(2, 2, 0), BlockPos::new(1, 2, 0));
    let sources = [
        (vec![(block, "stone"), (lever, "lever[face=wall,facing=east]")], false),
        (vec![(at(1, 0), "glass"), (block, "redstone_torch")], true),
    ];
    for (others, is_updated) in sources {
        let netlist = netlist(&["piston[facing=north]"], &others);
        let piston = netlist.node_at(piston).unwrap();
        assert_eq!(netlist[piston].kind, NodeKind::Opaque(Opaque::Mover));
        let drivers: Vec<_> = netlist.drivers(piston).collect();
        assert_eq!(drivers.iter().map(|driver| driver.input).collect::<Vec<_>>(), [Input::Above]);
        assert_eq!(netlist.updates(drivers[0].from, piston), is_updated);
    }
}

#[test]
fn a_trapdoor_that_holds_wire_can_change_the_netlist() {
    for (above, opaque) in [("air", Opaque::Indicator), (WIRE, Opaque::Mover)] {
        let netlist = netlist(&["oak_trapdoor[half=top]"], &[(at(0, 0).up(), above)]);
        assert_eq!(netlist[netlist.node_at(at(0, 0)).unwrap()].kind, NodeKind::Opaque(opaque));
    }
}

#[test]
fn causes_include_what_is_watched_and_what_fills_a_container() {
    let row = [LEVER, WIRE, "observer[facing=west]", "hopper[facing=east]", "barrel"];
    let netlist = netlist(&[&row[..], &["comparator[facing=west]"]].concat(), &[]);
    let [lever, comparator] = [0, 5].map(|x| netlist.node_at(at(x, 0)).unwrap());
    assert_eq!(netlist[comparator].reading, Reading::Direct(Power::OFF));
    let order = [0, 2, 3, 5].map(|x| at(x, 0));
    assert_eq!(positions(&netlist, netlist.upstream([comparator])), order);
    assert_eq!(positions(&netlist, netlist.downstream([lever])), order);
}

#[test]
fn loops_are_found_and_what_hangs_from_them_is_not_in_them() {
    let ring = ["observer[facing=east]", "observer[facing=west]", REPEATER, REPEATER];
    let subtractor = [(at(0, 5), "comparator[facing=west]"), (at(1, 5), WIRE)];
    let feedback = [(at(1, 6), WIRE), (at(0, 6), WIRE)];
    let netlist = netlist(&ring, &[subtractor, feedback].concat());
    let mut loops: Vec<_> =
        netlist.loops().into_iter().map(|group| positions(&netlist, group)).collect();
    loops.iter_mut().for_each(|group| group.sort());
    loops.sort();
    assert_eq!(loops, [vec![at(0, 0), at(1, 0)], vec![at(0, 5)]]);
}

#[test]
fn stored_states_that_do_not_fit_are_flaws() {
    let flaws = |row: &[&str], others: &[(BlockPos, &str)]| -> Vec<_> {
        netlist(row, others).flaws().iter().map(|flaw| flaw.kind).collect()
    };
    let level = FlawKind::WireLevel { stored: Power::OFF, due: Power::FULL };
    assert_eq!(flaws(&["redstone_block", WIRE], &[]), [level]);
    assert_eq!(flaws(&[LEVER, "redstone_wire"], &[]), [FlawKind::WireShape]);
    assert_eq!(flaws(&["redstone_block", REPEATER], &[]), [FlawKind::OutOfStep]);
    assert_eq!(flaws(&["redstone_block", "piston"], &[]), [FlawKind::OutOfStep]);
    assert_eq!(flaws(&["repeater[locked=true]"], &[]), [FlawKind::ShownLock]);
    assert_eq!(flaws(&[], &[(at(0, 0).up(), REPEATER)]), [FlawKind::Unsupported]);
}

#[test]
fn a_target_is_a_driver_only_if_asked() {
    let world = world(&["target", REPEATER], &[]);
    for sensors in [&[][..], &[at(0, 0)]] {
        let netlist = Netlist::with_sensors(&world, sensors).unwrap();
        let causes = netlist.causes(netlist.node_at(at(1, 0)).unwrap());
        assert_eq!(positions(&netlist, causes), sensors);
    }
}
