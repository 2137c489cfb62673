use std::fs;

use redwire_xtask::conformance::{Args, Verdict, check};

#[test]
fn every_case_of_the_project_passes_on_both_engines() {
    let outcomes = check(&Args::default()).unwrap();
    assert!(!outcomes.is_empty());
    for outcome in outcomes {
        assert_eq!(outcome.verdict, Verdict::Passed, "{}", outcome.path.display());
    }
}

fn verdict_on(text: &str) -> Verdict {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("only-this.json"), text).unwrap();
    let (folders, filter) = (vec![folder.path().into()], Some("only-this".into()));
    check(&Args { folders, filter, ..Args::default() }).unwrap().remove(0).verdict
}

fn lamp_case(placed: &str, expect: &str) -> String {
    format!(
        r#"{{"blocks": [{{"pos": [0,0,0], "state": "redstone_lamp"}}], "ticks": 9,
            "actions": [{{"tick": 3, "set": [1,0,0], "state": "{placed}"}}], "expect": {expect}}}"#
    )
}

#[test]
fn a_failure_names_the_first_tick_and_position_that_differ() {
    let expect = r#"[{"tick": 3, "changes": [{"pos": [1,0,0], "state": "redstone_block"}]}]"#;
    let Verdict::Failed(reason) = verdict_on(&lamp_case("redstone_block", expect)) else {
        panic!("the lamp lights, which the case does not expect");
    };
    assert!(reason.contains("tick 3") && reason.contains("at 0,0,0"), "{reason}");
}

#[test]
fn a_case_with_a_block_that_is_not_modelled_is_no_pass() {
    let verdict = verdict_on(&lamp_case("sculk_sensor", "[]"));
    assert!(
        matches!(&verdict, Verdict::NotModelled(what) if what.contains("sculk")),
        "{verdict:?}"
    );
}

#[test]
fn a_damaged_case_fails() {
    assert!(matches!(verdict_on(r#"{"expect": ["#), Verdict::Failed(_)));
}

#[test]
fn a_recorded_queue_must_match_in_its_order() {
    let verdict = |queue: &str| {
        let folder = tempfile::tempdir().unwrap();
        let case = r#"{"ticks": 3, "actions": [{"tick": 1, "set": [1,0,0], "state": "stone"}],
            "blocks": [{"pos": [0,0,0], "state": "observer[facing=east]"},
                       {"pos": [2,0,0], "state": "observer[facing=west]"}]}"#;
        fs::write(folder.path().join("pair.json"), case).unwrap();
        let queues = format!(r#"{{"pair": {{"1": [], "2": {queue}}}}}"#);
        fs::write(folder.path().join("recorded-queues.json"), queues).unwrap();
        let (folders, filter) = (vec![folder.path().into()], Some("recorded-queues".into()));
        check(&Args { folders, filter, ..Args::default() }).unwrap().remove(0).verdict
    };
    assert_eq!(verdict("[[0,0,0], [2,0,0]]"), Verdict::Passed);
    assert!(matches!(verdict("[[2,0,0], [0,0,0]]"), Verdict::Failed(_)));
}
