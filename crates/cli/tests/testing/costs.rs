use redwire::{Build, World};
use serde_json::{Value, json};

use crate::Folder;

fn with_a_repeater() -> Folder {
    let (folder, mut world) = (Folder::with_examples(), World::new());
    for (x, state) in (0..).zip(["lever[face=floor]", "repeater[facing=west]"]) {
        world.set([x, 0, 0].into(), "stone".parse().unwrap());
        world.set([x, 1, 0].into(), state.parse().unwrap());
    }
    Build::new(world).save(folder.0.path().join("one.schem")).unwrap();
    folder.write(
        "one.toml",
        "build = 'one.schem'\ninputs.a = { at = [0, 1, 0] }\n[[test]]\nname = 't'\n\
         script = '''\npress a\nwait 9gt\nexpect a == 1\n'''",
    );
    folder
}

const RUN: &str = "redwire run one.schem --origin 5,6,7 --use 0,1,0 --ticks 9";

#[test]
fn run_and_test_list_the_costs_as_text_and_as_json_only_when_asked() {
    let folder = with_a_repeater();
    let repeater = json!({
        "pos": [1, 1, 0], "block": "minecraft:repeater", "updates": 12, "ticks": 1, "turns": 0
    });
    for (line, place) in [(RUN, "/costs"), ("redwire test one.toml", "/tests/0/costs")] {
        let costs = |options: &str| {
            let output = folder.run(&format!("{line} --json {options}"));
            serde_json::from_str::<Value>(&output.stdout).unwrap().pointer(place).cloned()
        };
        assert_eq!(costs("--costs"), Some(json!({ "total": 13, "blocks": [repeater] })));
        assert_eq!(costs("--costs --costs-last 3gt"), Some(json!({ "total": 0, "blocks": [] })));
        assert_eq!(costs(""), None);
        let text = folder.run(&format!("{line} --costs")).stdout;
        assert!(text.contains("100.0%       12      1      0  repeater at 1,1,0\n"), "{text}");
    }
}

#[test]
fn the_list_is_as_long_as_asked_and_a_wrong_length_is_refused() {
    let folder = with_a_repeater();
    let text = folder.run("redwire test --costs=3 examples/adder.toml --test adds").stdout;
    assert_eq!(text.lines().filter(|line| line.contains('%')).count(), 3, "{text}");
    for options in ["--costs=0", "--costs=many", "--costs-last 5gt"] {
        let output = folder.run(&format!("{RUN} {options}"));
        assert!(output.status == 2 && output.stderr.contains("--costs"), "{}", output.stderr);
    }
}

#[test]
fn all_of_the_reference_engines_time_is_outside_compiled_code() {
    let folder = with_a_repeater();
    for (line, place) in [(RUN, ""), ("redwire test one.toml", "/tests/0")] {
        let share = |engine: &str| {
            let output = folder.run(&format!("{line} --json --engine {engine}"));
            let result: Value = serde_json::from_str(&output.stdout).unwrap();
            result.pointer(place).unwrap()["uncompiled_time_share"].as_f64()
        };
        assert_eq!([share("compiled"), share("reference")], [Some(0.0), Some(1.0)]);
    }
}
