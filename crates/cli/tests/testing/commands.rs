use redwire::{BlockState, Build};
use serde_json::{Value, json};

use crate::Folder;

fn json(folder: &Folder, line: &str) -> Value {
    serde_json::from_str(&folder.run(&format!("{line} --json")).stdout).unwrap()
}

#[test]
fn a_build_with_a_repeater_removed_fails_with_a_report_whose_command_reproduces_it() {
    let folder = Folder::with_examples();
    let path = folder.0.path().join("examples/adder.schem");
    let mut build = Build::open(&path).unwrap();
    build.world.set([8, 1, 25].into(), BlockState::AIR);
    build.save(&path).unwrap();

    let line = "redwire test examples/adder.toml --seed 5 --origin -9,4,2 --settle -f add";
    let output = folder.run(&format!("{line} --junit report.xml --csv failure.csv"));
    assert_eq!(output.status, 1);
    for part in
        ["adder.toml:18:8", "expected: ", "actual: ", "differ: ", "vector: a=", "previous: "]
    {
        assert!(output.stdout.contains(part), "{}", output.stdout);
    }
    assert!(folder.read("report.xml").contains("<failure message="));

    let failure = json(&folder, line)["tests"][0]["failure"].take();
    let rerun = failure["rerun"].as_str().unwrap();
    assert!(rerun.contains("--seed 5 --origin -9,4,2 --settle --test adds --vector "), "{rerun}");
    assert_eq!(json(&folder, rerun)["tests"][0]["failure"], failure);
    let last = ["a", "b", "cin", "sum", "cout"].map(|name| failure["values"][name].to_string());
    assert!(folder.read("failure.csv").trim_end().ends_with(&last.join(",")));
}

#[test]
fn json_lists_each_test_and_each_output() {
    let folder = Folder::with_examples();
    let tests =
        json(&folder, "redwire test examples/full-adder.toml examples/race.toml -j 3")["tests"]
            .take();
    let summary = |test: &Value| json!([test["name"], test["passed"], test["vectors"]]);
    assert_eq!(
        tests.as_array().unwrap().iter().map(summary).collect::<Value>(),
        json!([["adds", true, 8], ["follows its truth table", true, 8], ["lights", true, 1]])
    );
    let sum = json(&folder, "redwire eval examples/full-adder.toml a=1");
    assert_eq!(sum, json!({ "outputs": { "sum": 1, "cout": 0 }, "settled_after": 22 }));
    assert_eq!(
        json(&folder, "redwire eval examples/counter.toml --press clock")["outputs"]["count"],
        1
    );
    assert_eq!(
        json(&folder, "redwire timing examples/full-adder.toml")["outputs"]["sum"]["delay"],
        16
    );
    let why = json(&folder, "redwire why examples/adder.toml sum[0] a=1");
    assert_eq!(why["changes"][0]["chains"][0][0]["port"], "a[0]");
}

#[test]
fn wildcards_need_no_shell() {
    let folder = Folder::with_examples();
    folder.write("examples/[1.20] race.toml", &folder.read("examples/race.toml"));
    for (pattern, count) in [("*race.toml", 2), ("[1.20]*", 1), ("rac?.toml", 1)] {
        let tests = json(&folder, &format!("redwire test examples/{pattern}"))["tests"].take();
        assert_eq!(tests.as_array().unwrap().len(), count, "{pattern}");
    }
    assert!(folder.run("redwire test *.toml").stderr.contains("cannot read the testbench *.toml"));
}

#[test]
fn a_draft_is_a_testbench() {
    let folder = Folder::with_examples();
    folder.write("draft.toml", &folder.run("redwire ports examples/adder.schem").stdout);
    assert_eq!(json(&folder, "redwire eval draft.toml in0=6 in1=0b111")["outputs"]["out0"], 13);
    assert_eq!(folder.run("redwire test draft.toml").status, 2, "it has no tests yet");
}

#[test]
fn the_exit_status_is_the_same_when_nobody_reads_the_output() {
    let folder = Folder::with_examples();
    for (line, status) in [
        ("test examples/race.toml --origin 318,0,475", 1),
        ("sweep examples/race.toml", 1),
        ("test examples/race.toml -vv", 0),
        ("info examples/race.schem", 0),
    ] {
        let closed = || std::io::pipe().unwrap().1;
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_redwire"));
        command.args(line.split(' ')).current_dir(&folder.0).stdout(closed()).stderr(closed());
        assert_eq!(command.status().unwrap().code(), Some(status), "{line}");
    }
}

#[test]
fn bad_input_ends_with_status_2_and_a_restless_circuit_with_1() {
    let folder = Folder::with_examples();
    let divides = folder.read("examples/race.toml").replace("lamp == 1", "1 / (go - 1)");
    folder.write("examples/divides.toml", &divides);
    for (line, status, wanted) in [
        ("test missing.toml", 2, "cannot read the testbench missing.toml"),
        ("test examples/adder.schem", 2, "UTF-8"),
        ("eval examples/adder.schem", 2, "`redwire ports BUILD` drafts one"),
        ("run examples/adder.toml --ticks 1", 2, "`redwire test` runs a testbench"),
        ("test --junit examples/race.toml examples/adder.toml", 2, "a build or a testbench"),
        ("eval examples/adder.toml --vcd examples/adder.schem", 2, "a build or a testbench"),
        ("view examples/adder.schem -o a.html --use 0,1,3@9223372036854775807", 2, "up to 10^18"),
        ("view examples/adder.toml -o a.html --world-box 0,0,0:1,1,1", 2, "not from a schematic"),
        ("ports examples/adder.schem --world-box 0,0,0:1,1,1", 2, "not from a schematic"),
        ("test examples/divides.toml", 2, "divides.toml:15: division by zero"),
        ("test examples/adder.toml -f nothing", 2, "no test has `nothing`"),
        ("test examples/adder.toml --test add", 2, "did you mean `adds`?"),
        ("test examples/adder.toml --shard 0/2", 2, "from 1 to N"),
        ("test examples/adder.toml --test adds --vector 512", 2, "no vector 512"),
        ("eval examples/adder.toml a=16", 2, "takes 0 to 15"),
        ("eval examples/counter.toml clock=1", 2, "on a button"),
        ("eval examples/adder.toml a=1 --within 3", 2, "has no unit"),
        ("why examples/adder.toml sum[4] a=1", 2, "no bit 4"),
        ("eval examples/adder.toml a=1 --within 3gt", 1, "still ticking: comparator at 3,1,5"),
        ("timing examples/adder.toml --within 3gt", 1, "did not settle within 3gt"),
    ] {
        let output = folder.run(&format!("redwire {line}"));
        assert!(
            output.status == status && output.stderr.contains(wanted),
            "{line}: {}",
            output.stderr
        );
    }
}
