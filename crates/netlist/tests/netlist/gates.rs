use redwire_blocks::{BlockPos, Power};
use redwire_netlist::{Input, Mode, Netlist, Node, NodeKind, Opaque};

use crate::{LEVER, REPEATER, WIRE, at, world};

fn node(state: &str) -> Option<Node> {
    let netlist = Netlist::of(&world(&[state], &[])).unwrap();
    netlist.node_at(at(0, 0)).map(|node| netlist[node])
}

/// Where each driver of the node at `pos` is, with the input that it reaches and its loss.
fn drivers(netlist: &Netlist, pos: BlockPos) -> Vec<(BlockPos, Input, u8)> {
    let connections = netlist.drivers(netlist.node_at(pos).unwrap());
    let mut drivers: Vec<_> =
        connections.map(|it| (netlist[it.from].pos, it.input, it.loss)).collect();
    drivers.sort();
    drivers
}

#[test]
fn each_gate_comes_to_rest_by_its_rule() {
    // With 9 and 4, 4 and 9, 9 and nothing, and nothing at the front and the side.
    let gates = [
        ("comparator[mode=compare]", [Some(9), Some(0), Some(9), Some(0)]),
        ("comparator[mode=subtract]", [Some(5), Some(0), Some(9), Some(0)]),
        ("repeater", [None, None, Some(15), Some(0)]),
        ("redstone_torch", [Some(0), Some(0), Some(0), Some(15)]),
        ("redstone_lamp", [Some(15), Some(15), Some(15), Some(0)]),
        ("redstone_block", [Some(15); 4]),
        (LEVER, [None; 4]),
    ];
    for (state, expected) in gates {
        let at_rest = |(front, side)| node(state).unwrap().at_rest(Power(front), Power(side));
        let levels = [(9, 4), (4, 9), (9, 0), (0, 0)].map(at_rest);
        assert_eq!(levels, expected.map(|level| level.map(Power)), "{state}");
    }
    assert_eq!(
        node("comparator[mode=subtract]").unwrap().kind,
        NodeKind::Comparator(Mode::Subtract)
    );
}

#[test]
fn wire_reaches_a_comparators_side_but_only_a_gate_locks_a_repeater() {
    let wire = [(at(1, 1), "redstone_wire"), (at(1, 2), "redstone_wire"), (at(1, 3), LEVER)];
    let gate = [(at(1, 1), "repeater[facing=south]")];
    let cases = [
        ("comparator[facing=west]", &wire[..], Some((at(1, 3), Input::Side, 1))),
        (REPEATER, &wire, None),
        (REPEATER, &gate, Some((at(1, 1), Input::Side, 0))),
    ];
    for (state, beside, side) in cases {
        let netlist = Netlist::of(&world(&[LEVER, state], beside)).unwrap();
        let expected: Vec<_> = [(at(0, 0), Input::Front, 0)].into_iter().chain(side).collect();
        assert_eq!(drivers(&netlist, at(1, 0)), expected);
    }
}

#[test]
fn a_block_passes_a_gates_power_to_wire_but_not_a_wires() {
    for (before, expected) in [(REPEATER, vec![(at(1, 0), Input::Front, 1)]), (WIRE, vec![])] {
        let row = [LEVER, before, "stone", WIRE, WIRE, REPEATER];
        assert_eq!(drivers(&Netlist::of(&world(&row, &[])).unwrap(), at(5, 0)), expected);
    }
}

#[test]
fn an_opaque_node_says_the_worst_that_it_can_do_and_has_no_delay() {
    let blocks = [
        ("stone_pressure_plate", Opaque::Sensor),
        ("note_block", Opaque::Indicator),
        ("hopper", Opaque::Carrier),
        ("dropper", Opaque::Carrier),
        ("dispenser", Opaque::Mover),
        ("tnt", Opaque::Mover),
    ];
    for (state, opaque) in blocks {
        let node = node(state).unwrap();
        assert_eq!(node.kind, NodeKind::Opaque(opaque), "{state}");
        assert_eq!((node.delay(), node.at_rest(Power::FULL, Power::OFF)), (None, None), "{state}");
    }
    assert_eq!(node("stone"), None);
}
