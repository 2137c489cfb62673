use redwire::{BlockState, Build};
use serde_json::{Value, json};

use crate::Folder;

/// Repeaters that bring a carry and an input to the last bit of the example adder.
const CARRY: [i32; 3] = [8, 1, 25];
const INPUT: [i32; 3] = [5, 1, 29];

/// The examples, and `broken.toml`: the adder without one block.
fn adder_without(block: [i32; 3]) -> Folder {
    let folder = Folder::with_examples();
    let mut build = Build::open(folder.0.path().join("examples/adder.schem")).unwrap();
    build.world.set(block.into(), BlockState::AIR);
    build.save(folder.0.path().join("broken.schem")).unwrap();
    let bench = folder.read("examples/adder.toml").replace("adder.schem", "broken.schem");
    folder.write("broken.toml", &bench);
    folder
}

fn report(folder: &Folder, line: &str) -> (i32, Value) {
    let output = folder.run(&format!("redwire {line} --json"));
    let report = serde_json::from_str(&output.stdout);
    (output.status, report.unwrap_or_else(|_| panic!("{}", output.stderr)))
}

#[test]
fn lint_fails_at_the_gap_until_that_is_waived() {
    let folder = adder_without(INPUT);
    let clean = json!({ "findings": [], "waived": 0 });
    assert_eq!(report(&folder, "lint examples/adder.toml"), (0, clean));
    for file in ["broken.toml", "broken.schem"] {
        let (status, lint) = report(&folder, &format!("lint {file}"));
        let found = ["rule", "severity", "pos"].map(|key| &lint["findings"][0][key]);
        assert_eq!((status, json!(found)), (1, json!(["undriven", "error", INPUT])));
    }
    let waiver = "[[waive]]\nrule = 'undriven'\nat = [5, 1, 29]\n";
    folder.write("broken.toml", &(folder.read("broken.toml") + waiver));
    let (status, lint) = report(&folder, "lint broken.toml");
    assert_eq!((status, &lint["waived"]), (0, &json!(1)));
}

#[test]
fn why_explains_the_bit_that_a_test_got_wrong() {
    let folder = adder_without(CARRY);
    for line in ["why broken.toml sum a=7 b=1 --expect 8", "why broken.toml sum --test adds"] {
        let missing = report(&folder, line).1["missing"].take();
        assert_eq!(missing["targets"][0]["port"], "sum[3]", "{line}");
        assert_eq!(missing["stops"][0]["reason"], "unconnected", "{line}");
        assert_eq!(missing["stops"][0]["pos"], json!([8, 1, 24]), "{line}");
    }
    let working = report(&folder, "why examples/adder.toml sum a=7 b=1 --expect 8").1;
    assert_eq!((&working["subject"], &working["missing"]), (&json!("sum"), &Value::Null));
}

#[test]
fn diff_fails_only_if_the_builds_differ() {
    let folder = adder_without(CARRY);
    assert_eq!(folder.run("redwire convert examples/adder.schem copy.litematic").status, 0);
    assert_eq!(report(&folder, "diff examples/adder.schem copy.litematic").0, 0);
    let (status, diff) = report(&folder, "diff examples/adder.schem broken.schem");
    assert_eq!((status, &diff["blocks"][0]["pos"]), (1, &json!(CARRY)));
    assert_eq!(diff["connections"][0]["new_loss"], Value::Null);
}

#[test]
fn trace_shows_the_strengths_for_the_inputs_given() {
    let folder = Folder::with_examples();
    for (inputs, level) in [("a=1", 0), ("a=1 b=1", 15)] {
        let trace = report(&folder, &format!("trace examples/full-adder.toml cout {inputs}")).1;
        let driver = &trace["traces"][0]["drivers"][0];
        assert_eq!((&driver["pos"], &driver["level"]), (&json!([8, 1, 9]), &json!(level)));
    }
}

#[test]
fn a_question_that_makes_no_sense_is_refused_with_its_cause() {
    let folder = Folder::with_examples();
    for (line, cause) in [
        ("trace examples/adder.schem sum", "ports need a testbench"),
        ("trace examples/adder.toml summ", "`sum`"),
        ("trace examples/adder.toml sum[4]", "has no bit 4"),
        ("trace examples/adder.schem 2147483647,0,0", "2147483647"),
        ("why examples/adder.toml sum a=1 --expect 16", "goes from 0 to 15"),
        ("diff examples/adder.schem lost.schem", "lost.schem"),
    ] {
        let output = folder.run(&format!("redwire {line}"));
        assert!(output.status == 2 && output.stderr.contains(cause), "{line}: {}", output.stderr);
    }
}
