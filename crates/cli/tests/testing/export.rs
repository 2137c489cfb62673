use serde_json::{Value, json};

use crate::Folder;

#[test]
fn the_form_follows_the_circuit_and_the_name_follows_the_file() {
    let folder = Folder::with_examples();
    let export = |arguments: &str| {
        let output = folder.run(&format!("redwire export {arguments} -o out.v --json"));
        let report: Value = serde_json::from_str(&output.stdout).unwrap();
        json!([output.status, report["module"], report["form"]])
    };
    assert_eq!(export("examples/full-adder.toml"), json!([0, "full_adder", "combinational"]));
    assert!(folder.read("out.v").contains("\nmodule full_adder (\n"));
    assert_eq!(export("examples/counter.toml"), json!([0, "counter", "clocked"]));
    assert_eq!(export("examples/adder.toml --clocked --module top"), json!([0, "top", "clocked"]));
}

#[test]
fn a_failure_names_its_cause_and_spares_the_old_file() {
    let folder = Folder::with_examples();
    folder.write("out.v", "old");
    let failures = [
        ("examples/counter.toml --combinational -o out.v", 1, "has memory"),
        ("examples/sugar-cane.toml -o out.v", 1, "random ticks are on"),
        ("examples/adder.toml --module 'a b' -o out.v", 2, "cannot be a module's name"),
        ("examples/adder.schem -o out.v", 2, "this needs a testbench"),
        ("examples/adder.toml -o examples/counter.toml", 2, "it is a build or a testbench"),
    ];
    for (arguments, status, cause) in failures {
        let output = folder.run(&format!("redwire export {arguments}"));
        assert!(output.status == status && output.stderr.contains(cause), "{}", output.stderr);
        assert_eq!(folder.read("out.v"), "old");
    }
}
