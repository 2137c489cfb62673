use redwire::world::Payload;
use redwire_testbench::{Draft, Port};

use crate::*;

fn sign(build: &mut Build, pos: [i32; 3], text: &str) {
    // A compound with the one string `Text1`.
    let length = (text.len() as u16).to_be_bytes();
    let tags = [b"\x0a\0\0\x08\0\x05Text1", &length[..], text.as_bytes(), b"\0"].concat();
    build.world.set(pos.into(), "oak_sign".parse().unwrap());
    build.world.block_entity_or_new(pos.into()).payload = Payload::new(&tags);
}

fn summary(build: &Build) -> Vec<(String, Vec<i32>)> {
    let summary =
        |port: &Port| (port.name().into(), port.positions().iter().map(|pos| pos.x).collect());
    Draft::new(build).ports().iter().map(summary).collect()
}

#[test]
fn the_drafts_of_the_examples_have_their_testbenches_buses() {
    for name in ["full-adder", "adder", "counter"] {
        let bench = example(name);
        let draft =
            Testbench::parse("", &Draft::new(&bench.read_build().unwrap()).to_toml("")).unwrap();
        let buses = |bench: &Testbench| -> Vec<_> {
            let mut buses: Vec<_> =
                bench.ports().iter().map(|it| (it.is_input(), it.positions().to_vec())).collect();
            buses.sort();
            buses
        };
        assert_eq!(buses(&draft), buses(&bench));
    }
}

#[test]
fn a_lamp_that_only_echoes_a_lever_is_left_out() {
    let build = row(&[LAMP, LEVER, REPEATER, LAMP]);
    assert_eq!(summary(&build), [("in0".into(), vec![1]), ("out0".into(), vec![3])]);
}

#[test]
fn signs_name_split_and_order_a_row() {
    let mut build = row(&[LEVER; 6]);
    for (x, text) in (0..).zip(["A 2", "A 1", "A 0", "b0", "b1", "Carry in"]) {
        sign(&mut build, [x, 1, 1], text);
    }
    let wanted =
        [("a".into(), vec![2, 1, 0]), ("b".into(), vec![3, 4]), ("carry_in".into(), vec![5])];
    assert_eq!(summary(&build), wanted);
}

#[test]
fn signs_and_paths_stay_text() {
    let mut build = row(&[LEVER, "air", "air", LEVER, "air", LAMP, "air", "air", LAMP]);
    for (x, text) in [(0, "x\n[[test]]\r\u{7f}\u{1b}"), (3, "2 Größe"), (5, "true"), (8, "TRUE")]
    {
        sign(&mut build, [x, 1, 1], text);
    }
    let bench = Testbench::parse("", &Draft::new(&build).to_toml("it's \"a\"\n.schem")).unwrap();
    assert_eq!(
        bench.ports().iter().map(Port::name).collect::<Vec<_>>(),
        ["x_test", "_2_größe", "_true", "_true_2"]
    );
    assert_eq!(bench.build_path(), Some("it's \"a\"\n.schem".as_ref()));
    assert!(bench.tests().is_empty());
}

/// The ports that are drafted for levers at these positions.
fn buses(levers: &[Vec<[i32; 3]>]) -> Vec<Vec<[i32; 3]>> {
    let blocks: Vec<_> = levers.iter().flatten().map(|&pos| (pos, LEVER)).collect();
    let draft = Draft::new(&with(row(&["air"]), &blocks));
    let bench = Testbench::parse("", &draft.to_toml("")).unwrap();
    bench.ports().iter().map(|it| it.positions().iter().map(|&pos| pos.into()).collect()).collect()
}

fn spaced(first: [i32; 3], step: [i32; 3], bits: i32) -> Vec<[i32; 3]> {
    (0..bits).map(|bit| [0, 1, 2].map(|axis| first[axis] + bit * step[axis])).collect()
}

#[test]
fn any_regular_step_makes_one_bus() {
    for step in
        [[12, 0, 0], [13, 0, 0], [17, 0, 0], [0, 40, 0], [0, 0, 1000], [2, 1, 0], [3, 2, -5]]
    {
        let bus = [spaced([0, 1, 20], step, 4)];
        assert_eq!(buses(&bus), bus);
    }
}

#[test]
fn wide_buses_can_be_woven_together_and_uneven_blocks_stay_single() {
    let woven = [spaced([0, 1, 0], [17, 0, 0], 8), spaced([3, 1, 0], [17, 0, 0], 8)];
    assert_eq!(buses(&woven), woven);
    let uneven = [0, 17, 35, 54].map(|x| vec![[x, 1, 0]]);
    assert_eq!(buses(&uneven), uneven);
}

#[test]
fn close_buses_are_not_cut_across_by_their_like_bits() {
    let registers: Vec<_> = (0..6).map(|n| spaced([20 * n, 1, 0], [0, 0, 2], 4)).collect();
    assert_eq!(buses(&registers), registers);
}

#[test]
fn a_bus_keeps_what_a_longer_one_leaves_of_it() {
    let (long, crossing) = (spaced([0, 1, 0], [0, 0, 17], 5), spaced([0, 1, 0], [17, 0, 0], 4));
    assert_eq!(buses(&[long.clone(), crossing.clone()]), [long, crossing[1..].to_vec()]);
}
