use redwire::{Build, GameTicks};
use redwire_proof::{Cause, static_timing};
use redwire_testbench::FailureKind;

use crate::{LAMP, LEVER, REPEATER, WIRE, attach, doubted, proved, refuted, rows, varying};

const SLOW: &str = "repeater[facing=west,delay=4]";

/// It takes 14 game ticks to go dark.
fn line() -> Build {
    rows(&[&[LEVER, REPEATER, SLOW, LAMP]])
}

/// The lamp never lights.
fn blocked() -> Build {
    rows(&[
        &[LEVER, REPEATER, "comparator[facing=west,mode=subtract]", SLOW, LAMP],
        &["air", "air", "redstone_block"],
    ])
}

fn inverter() -> Build {
    rows(&[&[LEVER, REPEATER, "stone", "redstone_wall_torch[facing=east]"]])
}

#[test]
fn the_longest_path_lists_its_gates() {
    let timing = static_timing(&varying(line(), 3, "expect 1"), &[]).unwrap();
    let path = timing.outputs[0].longest.clone().unwrap().unwrap();
    let steps: Vec<_> = path.steps.iter().map(|step| (step.pos.x, step.time.0)).collect();
    assert_eq!(steps, [(0, 0), (1, 2), (2, 10), (3, 14)]);
    assert_eq!((path.delay, &*path.from, &*path.to), (GameTicks(14), "a", "y"));
    assert_eq!(timing.caveat, None);
}

#[test]
fn an_output_behind_a_loop_has_no_longest_path_and_one_before_it_has() {
    let latch =
        rows(&[&[LEVER, REPEATER, WIRE, REPEATER, WIRE], &["air", "air", WIRE, WIRE, WIRE]]);
    let longest = |x| {
        static_timing(&varying(latch.clone(), x, "expect 1"), &[])
            .unwrap()
            .outputs
            .remove(0)
            .longest
    };
    assert_eq!(longest(4).unwrap_err().cause, Cause::Loop);
    assert_eq!(longest(1).unwrap().unwrap().delay, GameTicks(2));
}

#[test]
fn settle_is_proved_down_to_the_very_tick_at_which_it_fails() {
    let within = |ticks| varying(line(), 3, &format!("settle {ticks}gt\nexpect y == a"));
    let settling = proved(&within(14));
    assert_eq!((settling.bound, settling.doubt), (Some(GameTicks(14)), None));
    let found = refuted(&within(13));
    assert_eq!(found.failure.kind, FailureKind::Restless);
    assert_eq!((found.previous.unwrap()[0].1, found.vector[0].1), (1, 0));
}

#[test]
fn a_path_that_no_change_takes_leaves_settle_unproved_and_the_values_proved() {
    let settling = proved(&varying(blocked(), 4, "settle 6gt\nexpect y == 0"));
    assert_eq!(settling.doubt.unwrap().cause, Cause::Slow);
}

#[test]
fn waits_add_up_and_are_trusted_only_if_they_cover_the_longest_path() {
    let after = |waits| varying(line(), 3, &format!("{waits}\nexpect y == a"));
    proved(&after("wait 4gt\nwait 10gt"));
    refuted(&after("wait 4gt\nwait 9gt"));
    assert_eq!(doubted(&varying(blocked(), 4, "wait 6gt\nexpect y == 0")).cause, Cause::Unsettled);
}

#[test]
fn a_short_wait_is_not_hidden_by_a_settle_on_the_same_line_of_the_file() {
    let script = "settle 40gt\nset a = !a\nwait 12gt\nexpect y == a";
    let ports = "inputs.a.at = [0, 1, 0]\noutputs.y.at = [3, 1, 0]";
    let bench = format!("{ports}\n[[test]]\nname = 't'\nvary = ['a']\nscript = {script:?}");
    let fixture = attach(line(), &bench);
    assert!(!fixture.run_all().unwrap()[0].passed());
    assert_eq!(refuted(&fixture).failure.kind, FailureKind::Expectation);
}

#[test]
fn burnout_delays_rest_and_does_not_change_it() {
    for pause in ["wait 4gt", "expect a < 2 for 4gt"] {
        let within = |ticks| {
            let flicker = format!("repeat 17\nset a = !a\n{pause}\nend");
            varying(inverter(), 3, &format!("{flicker}\nsettle {ticks}gt\nexpect y != a"))
        };
        let settling = proved(&within(200));
        assert!(settling.doubt.is_none() && settling.bound > Some(GameTicks(160)), "{pause}");
        assert_eq!(refuted(&within(40)).failure.kind, FailureKind::Restless);
    }
}
