use redwire_diagnosis::{Circuit, Link, Trace, Way};
use redwire_testbench::Subject;

use crate::{bare, bud, circuit, line, plan, ports, settled};

fn trace(circuit: &Circuit, pos: [i32; 3], depth: usize) -> Trace {
    circuit.trace(&Subject::Block(pos.into()), depth, depth).unwrap().remove(0)
}

/// The depth, x, input and loss of each.
fn brief(links: Option<Vec<Link>>) -> Vec<(usize, i32, Way, usize)> {
    links.unwrap().iter().map(|it| (it.depth, it.place.pos.x, it.input, it.loss)).collect()
}

#[test]
fn it_goes_as_deep_as_asked_in_both_directions() {
    let circuit = bare(plan(&["L-->---4-#t*"]));
    let near = trace(&circuit, [7, 1, 0], 1);
    assert_eq!(brief(near.drivers), [(1, 3, Way::Main, 2)]);
    assert_eq!(brief(near.driven), [(1, 10, Way::Main, 0)]);
    let far = trace(&circuit, [7, 1, 0], 9);
    assert_eq!(brief(far.drivers), [(1, 3, Way::Main, 2), (2, 0, Way::Main, 1)]);
    assert_eq!(brief(far.driven), [(1, 10, Way::Main, 0), (2, 11, Way::Main, 0)]);
}

#[test]
fn wire_and_plain_blocks_can_be_traced() {
    let circuit = bare(plan(&["L---#t*"]));
    let wire = trace(&circuit, [2, 1, 0], 1);
    assert_eq!(brief(wire.drivers), [(1, 0, Way::Main, 1)]);
    assert_eq!(brief(wire.driven), [(1, 5, Way::Main, 1)]);
    let block = trace(&circuit, [4, 1, 0], 1);
    assert_eq!(brief(block.drivers), [(1, 0, Way::Main, 2)]);
    assert_eq!(brief(block.driven), [(1, 5, Way::Main, 0)]);
}

#[test]
fn each_kind_of_input_is_named() {
    let ways = |build, pos| -> Vec<_> {
        trace(&bare(build), pos, 1).drivers.unwrap().iter().map(|it| it.input).collect()
    };
    assert_eq!(ways(plan(&["L>", " ^"]), [1, 1, 0]), [Way::Main, Way::Lock]);
    assert_eq!(ways(plan(&["Lc", " ^"]), [1, 1, 0]), [Way::Main, Way::Side]);
    assert_eq!(ways(plan(&["Lo"]), [1, 1, 0]), [Way::Watch]);
    assert_eq!(ways(bud(), [2, 1, 0]), [Way::Quasi]);
}

#[test]
fn a_loop_is_followed_once() {
    let circuit = bare(plan(&["-4#t-", "-   -", "-----"]));
    let links = trace(&circuit, [3, 1, 0], 1000).driven.unwrap();
    let brief: Vec<_> = links.iter().map(|it| (it.place.pos.x, it.repeated)).collect();
    assert_eq!(brief, [(1, false), (3, true)]);
}

#[test]
fn a_port_is_traced_to_a_driver_that_is_out_of_reach() {
    let circuit = circuit(&settled(plan(&[&line(17)]), &ports(&[[0, 0]], [18, 0])));
    let traces = circuit.trace(&Subject::Port("y".into()), 1, 0).unwrap();
    assert_eq!(
        traces[0].to_string(),
        "the redstone_lamp at 18,1,0 (y) has strength 0\nit is driven by\n  \
         1 lever at 0,1,0 (a): strength 0, out of reach: the way has 17 wires\n"
    );
}

#[test]
fn an_empty_position_is_refused() {
    let error = bare(plan(&["L*"])).trace(&Subject::Block([5, 5, 5].into()), 1, 1).unwrap_err();
    assert!(error.to_string().starts_with("there is no block at 5,5,5"), "{error}");
}
