//! `timing` on a clocked build.

use serde_json::{Value, json};

use crate::Folder;

/// A folder whose `clocked.toml` has the full adder's ports and one test, named `t`.
fn clocked(period: &str, script: &str) -> Folder {
    let folder = Folder::with_examples();
    let test = format!("[[test]]\nname = 't'\nperiod = '{period}'\nscript = '''\n{script}\n'''");
    folder.write("clocked.toml", &format!("include = 'examples/full-adder.toml'\n{test}"));
    folder
}

fn timing(folder: &Folder, options: &str, status: i32) -> Value {
    let output = folder.run(&format!("redwire timing clocked.toml --json {options}"));
    assert_eq!(output.status, status, "{}", output.stderr);
    serde_json::from_str(&output.stdout).unwrap()
}

/// The sum's worst delay is 16 game ticks.
const STEPS: &str = "repeat 3\nset a = !a\nwait period\nexpect sum == a\nend";

#[test]
fn the_shortest_period_is_found_from_above_and_from_below() {
    for (stated, options) in
        [("100gt", ""), ("16gt", ""), ("3gt", "--engine reference"), ("20gt", "--every-period")]
    {
        assert_eq!(timing(&clocked(stated, STEPS), options, 0)["period"], 16, "{stated}");
    }
}

#[test]
fn the_failure_below_the_shortest_period_can_be_run_again_and_viewed() {
    let folder = clocked("40gt", STEPS);
    let report = folder.run("redwire timing clocked.toml").stdout;
    assert!(report.starts_with(
        "t: the shortest period is 16gt\n  passes at 16 to 20, 24, 32, 36, 38 to 40\n"
    ));
    let rerun =
        |report: &str| report.split("rerun: ").nth(1).unwrap().lines().next().unwrap().to_owned();
    let command = rerun(&report);
    assert_eq!(command, "redwire test clocked.toml --test t --period 15gt");
    let failed = folder.run(&command);
    assert_eq!((failed.status, rerun(&failed.stdout)), (1, command));
    assert_eq!(folder.run("redwire test clocked.toml --period 16gt").status, 0);
    for (period, failed) in [(15, true), (16, false)] {
        let line =
            format!("redwire view clocked.toml --test t --period {period}gt -o t.html --json");
        let page: Value = serde_json::from_str(&folder.run(&line).stdout).unwrap();
        assert_eq!(page["failed"], failed);
    }
}

#[test]
fn a_period_that_passes_by_luck_is_not_the_shortest() {
    let near = timing(&clocked("40gt", "expect period >= 20 && period != 23"), "", 0);
    assert_eq!(near["period"], 24);
    assert_eq!(near["tests"][0]["passes"][0], 20);
    let halved = clocked("124gt", "expect period >= 122 || period >= 61 && period < 70");
    assert_eq!(timing(&halved, "", 0)["period"], 122);
    let far = clocked("40gt", "expect period >= 20 && period != 33");
    assert_eq!(timing(&far, "--every-period", 0)["period"], 34);
}

#[test]
fn a_test_may_pass_at_every_period_or_at_none() {
    assert_eq!(timing(&clocked("9gt", "expect period > 0"), "", 0)["period"], 1);
    let never = timing(&clocked("9gt", "expect period == 0"), "", 1);
    assert_eq!(never["period"], Value::Null);
    assert_eq!(never["tests"][0]["fails"], json!([9, 18, 36, 72]));
}

#[test]
fn a_clocked_testbench_still_has_transitions() {
    for options in ["--transitions", "--vary a"] {
        assert_eq!(timing(&clocked("9gt", STEPS), options, 0)["outputs"]["sum"]["delay"], 16);
    }
}

#[test]
fn a_search_that_makes_no_sense_is_refused() {
    let folder = clocked("20000gt", "expect 1 / (period - 20000)");
    for (line, cause) in [
        ("timing clocked.toml", "zero"),
        ("timing clocked.toml --every-period", "at most 10000"),
        ("timing clocked.toml --test u", "there is no test `u`"),
        ("timing examples/adder.toml --test adds", "`adds` has no period"),
        ("timing examples/adder.toml --every-period", "needs a test that has a `period`"),
        ("test examples/adder.toml --period 4gt", "would change nothing"),
        ("view examples/adder.toml --period 4gt -o a.html", "would change nothing"),
    ] {
        let output = folder.run(&format!("redwire {line}"));
        assert!(output.status == 2 && output.stderr.contains(cause), "{line}: {}", output.stderr);
    }
}
