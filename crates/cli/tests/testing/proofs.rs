use serde_json::{Value, json};

use crate::Folder;

fn json(folder: &Folder, line: &str) -> (i32, Value) {
    let output = folder.run(&format!("{line} --json"));
    (output.status, serde_json::from_str(&output.stdout).unwrap())
}

#[test]
fn prove_succeeds_only_if_every_test_is_proved() {
    let folder = Folder::with_examples();
    let (status, report) = json(&folder, "redwire prove examples/full-adder.toml");
    assert_eq!((status, &report["tests"][1]["result"]), (0, &json!("proved")));
    let (status, report) = json(&folder, "redwire prove examples/counter.toml");
    assert_eq!((status, &report["tests"][1]["result"]), (1, &json!("unknown")));
    for mistake in ["--test sums", "--time-limit 0", "--test adds --replay a=2,b=0,cin=0"] {
        let output = folder.run(&format!("redwire prove examples/full-adder.toml {mistake}"));
        assert_eq!(output.status, 2, "{mistake}");
    }
}

#[test]
fn a_counterexample_comes_with_commands_that_show_it() {
    let folder = Folder::with_examples();
    let bench = folder.read("examples/adder.toml");
    folder.write(
        "examples/broken.toml",
        &format!("setup = '''remove 8,1,25 repeater\nsettle 80gt'''\n{bench}"),
    );
    let (status, report) = json(&folder, "redwire prove examples/broken.toml --test adds");
    let test = &report["tests"][0];
    assert_eq!((status, &test["result"]), (1, &json!("fails")));

    let rerun = folder.run(test["rerun"].as_str().unwrap());
    assert_eq!(rerun.status, 1);
    assert!(rerun.stdout.contains(&format!("actual: {} ", test["actual"])), "{}", rerun.stdout);
    let shown = folder.run(test["eval"].as_str().unwrap());
    let sum = test["actual"].as_u64().unwrap() % 16;
    assert!(shown.stdout.contains(&format!("sum = {sum}")), "{}", shown.stdout);
}

#[test]
fn timing_gives_the_longest_path_beside_what_it_measures() {
    let (_, report) = json(&Folder::with_examples(), "redwire timing examples/full-adder.toml");
    for output in report["static"]["outputs"].as_array().unwrap() {
        let measured = &report["outputs"][output["name"].as_str().unwrap()]["delay"];
        assert!(measured.as_u64().unwrap() <= output["longest"]["bound"].as_u64().unwrap());
    }
    assert_eq!(report["static"]["outputs"][1]["longest"]["to"], "cout");
}
