use redwire::Build;
use redwire_diagnosis::Reason::{self, *};
use redwire_diagnosis::{Missing, Why};
use redwire_testbench::{Question, RunOptions, Subject};

use crate::{bud, line, plan, ports, settled};

const SWITCH_ON: &str = "set a = 1\nwait 40gt";
const B_THEN_A: &str = "set b = 1\nwait 20gt\nset a = 1\nwait 20gt";

fn y() -> Subject {
    Subject::Port("y".into())
}

fn ask(build: Build, ports: &str, script: &str, subject: Subject, expected: Option<u64>) -> Why {
    let bench = format!("{ports}[[test]]\nname = 't'\nscript = '''\n{script}\n'''");
    let recording = Why::record(&settled(build, &bench), "t", &RunOptions::default()).unwrap();
    Why::of(&recording, &Question::new(subject), expected).unwrap()
}

/// The input `a` begins the first line, the output `y` ends it, and `b` is the last other lever.
fn missing(lines: &[&str], script: &str) -> Missing {
    let last = lines.len() - 1;
    let b = lines[last].rfind('L').filter(|_| last > 0).map(|x| [x as i32, last as i32]);
    let inputs: Vec<_> = [[0, 0]].into_iter().chain(b).collect();
    let ports = ports(&inputs, [lines[0].len() as i32 - 1, 0]);
    ask(plan(lines), &ports, script, y(), None).missing.expect("a change is missing")
}

fn first(missing: &Missing) -> (Reason, [i32; 3]) {
    let stop = missing.stops.first().unwrap_or_else(|| panic!("{missing}"));
    (stop.reason, stop.place.pos.into())
}

#[test]
fn a_signal_dies_after_fifteen_wires() {
    let missing = missing(&[&format!("L->{}>-*", "-".repeat(17))], SWITCH_ON);
    assert_eq!(first(&missing), (Decayed, [18, 1, 0]));
    assert!(missing.stops[0].message.contains("after 15 wires"), "{missing}");
    let way: Vec<_> = missing.chain.unwrap().steps.iter().map(|step| step.pos.x).collect();
    assert_eq!(way, [0, 2]);
}

#[test]
fn a_weak_signal_dies_sooner() {
    let missing = missing(&["L------------c------*"], SWITCH_ON);
    assert_eq!(first(&missing), (Decayed, [18, 1, 0]));
    assert!(missing.stops[0].message.contains("of strength 4"), "{missing}");
}

#[test]
fn a_repeater_is_locked() {
    let missing = missing(&["L->-*", "  ^", "  L"], B_THEN_A);
    assert_eq!(first(&missing), (Locked, [2, 1, 0]));
    assert!(missing.stops[0].message.ends_with("locked by the repeater at 2,1,1"), "{missing}");
}

#[test]
fn another_source_holds_the_net() {
    let script = format!("{B_THEN_A}\nset a = 0\nwait 20gt\nexpect y == 0");
    let missing = missing(&["L->-->*", "   L"], &script);
    assert_eq!(first(&missing), (Held, [5, 1, 0]));
    assert!(missing.stops[0].message.contains("the lever at 3,1,1 (b) keeps"), "{missing}");
}

#[test]
fn a_comparators_side_outweighs_the_signal() {
    assert_eq!(first(&missing(&["L-c-*", "  ^", "  L"], B_THEN_A)), (Held, [2, 1, 0]));
}

#[test]
fn an_observers_pulse_is_too_short_for_a_torch_or_a_comparator() {
    assert_eq!(first(&missing(&["Lo#t*"], SWITCH_ON)), (TooShort, [3, 1, 0]));
    assert_eq!(first(&missing(&["Loc*"], SWITCH_ON)), (TooShort, [2, 1, 0]));
}

#[test]
fn a_torch_is_burnt_out() {
    let script =
        "repeat 8\nset a = 1\nwait 3gt\nset a = 0\nwait 3gt\nend\nwait 20gt\nexpect y == 1";
    assert_eq!(first(&missing(&["L-#t*"], script)), (BurntOut, [3, 1, 0]));
}

#[test]
fn nothing_is_connected() {
    assert_eq!(first(&missing(&["L->-- -->*"], SWITCH_ON)), (Unconnected, [4, 1, 0]));
    assert_eq!(first(&missing(&["L--*        *"], SWITCH_ON)), (Unconnected, [3, 1, 0]));
}

#[test]
fn wire_does_not_point_into_the_block() {
    let ask = |lines: &[&str], x| {
        let why = ask(plan(lines), &ports(&[[0, 0]], [x, 0]), SWITCH_ON, y(), None);
        why.missing.unwrap().stops.remove(0)
    };
    for stop in [ask(&["L-#t*", " -"], 4), ask(&["L-*", " -", " *"], 2)] {
        assert_eq!((stop.reason, stop.place.pos.into()), (Unconnected, [1, 1, 0]));
        assert!(stop.message.contains("does not point into"), "{}", stop.message);
    }
}

#[test]
fn wire_that_passes_by_is_named_though_the_block_has_another_driver() {
    let why = ask(plan(&["L-*<L", " -", " *"]), &ports(&[[0, 0]], [2, 0]), SWITCH_ON, y(), None);
    assert_eq!(first(&why.missing.unwrap()), (Unconnected, [1, 1, 0]));
}

#[test]
fn a_signal_that_ends_far_away_is_named() {
    assert_eq!(first(&missing(&["L>--        L>*"], SWITCH_ON)), (Unconnected, [3, 1, 0]));
}

#[test]
fn a_gap_is_found_in_a_signal_that_is_read_elsewhere() {
    let why = ask(plan(&["L-- -->*", " v", " *"]), &ports(&[[0, 0]], [7, 0]), SWITCH_ON, y(), None);
    let missing = why.missing.unwrap();
    assert_eq!(first(&missing), (Unconnected, [2, 1, 0]));
    assert!(missing.stops[0].message.contains("a gap at 3,1,0"), "{missing}");
}

#[test]
fn a_piston_that_moves_misses_nothing() {
    let piston = Subject::Block([2, 1, 0].into());
    let why = ask(plan(&["L-P# "]), "inputs.a.at = [0, 1, 0]\n", SWITCH_ON, piston, None);
    assert_eq!(why.missing, None);
}

#[test]
fn a_signal_is_still_on_its_way() {
    let missing = missing(&["L-4-*"], "set a = 1\nwait 2gt\nexpect y == 1");
    assert_eq!(first(&missing), (Late, [2, 1, 0]));
    assert!(missing.stops[0].message.ends_with("acts at tick 8"), "{missing}");
}

#[test]
fn a_piston_is_not_updated_or_cannot_push() {
    let piston = || Subject::Block([2, 1, 0].into());
    let why = ask(bud(), "inputs.a.at = [0, 2, 0]\n", SWITCH_ON, piston(), None);
    assert_eq!(first(&why.missing.unwrap()), (NotUpdated, [2, 1, 0]));
    let why = ask(plan(&["L-PX"]), "inputs.a.at = [0, 1, 0]\n", SWITCH_ON, piston(), None);
    assert_eq!(first(&why.missing.unwrap()), (Blocked, [2, 1, 0]));
}

#[test]
fn an_input_that_was_not_touched_is_named() {
    let missing = missing(&["L->*", "", "L-*"], "set b = 1\nwait 20gt");
    assert_eq!(missing.stops, []);
    assert_eq!(
        missing.idle_inputs.iter().map(|it| it.port.as_deref()).collect::<Vec<_>>(),
        [Some("a")]
    );
}

#[test]
fn only_the_wrong_bits_of_a_bus_are_explained() {
    let ports =
        "inputs.a.each = [[0, 1, 0], [0, 1, 2]]\noutputs.y.each = [[4, 1, 0], [17, 1, 2]]\n";
    let ask = |script: &str, expected| {
        let script = format!("set a = 3\nwait 9gt\n{script}");
        ask(plan(&[&line(3), "", &line(16)]), ports, &script, y(), expected).missing
    };
    assert_eq!(ask("", None), None);
    assert_eq!(ask("", Some(1)), None);
    for missing in [ask("", Some(3)), ask("expect y == a", None)].map(Option::unwrap) {
        assert_eq!(missing.targets.len(), 1);
        assert_eq!(missing.targets[0].port.as_deref(), Some("y[1]"));
        assert_eq!((missing.expected, first(&missing)), (Some(3), (Decayed, [16, 1, 2])));
    }
}
