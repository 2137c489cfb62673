//! What the commands say of entities.

use redwire::blocks::Item;
use redwire::{BlockPos, Entity, ItemStack};
use serde_json::json;

use crate::*;

const ORIGIN: BlockPos = BlockPos::new(-100, 64, 7);

/// A lever at 0,1,1 beside a dropper, which throws one stone into a closed space at 2,1,1.
fn chamber(floor: &str, inside: &str) -> Build {
    let mut world = World::new();
    let walls = [[0, 0, 1], [3, 1, 1], [2, 1, 0], [2, 1, 2], [2, 2, 1]].map(|pos| (pos, "stone"));
    let parts = [([0, 1, 1], "lever[face=floor]"), ([1, 1, 1], "dropper[facing=east]")];
    for (pos, state) in [&walls[..], &parts, &[([2, 0, 1], floor), ([2, 1, 1], inside)]].concat() {
        world.set(ORIGIN + pos.into(), state.parse().unwrap());
    }
    world.block_entity_or_new(ORIGIN + [1, 1, 1].into()).items = vec![stone()];
    Build::new(world)
}

fn stone() -> ItemStack {
    ItemStack::new(0, Item::STONE, 1)
}

fn folder_with(build: &Build, script: &str) -> Folder {
    let folder = Folder::new();
    build.save(folder.path("b.schem")).unwrap();
    let ports = "inputs.a.at = [0, 1, 1]\noutputs.y.at = [2, 1, 1]";
    folder.write(
        "b.toml",
        &format!("build = 'b.schem'\n{ports}\n[[test]]\nname = 't'\nscript = '''{script}'''"),
    );
    folder
}

fn move_ports(folder: &Folder, input: &str, output: &str) {
    let bench = fs::read_to_string(folder.path("b.toml")).unwrap();
    folder.write("b.toml", &bench.replace("[0, 1, 1]", input).replace("[2, 1, 1]", output));
}

/// The steps of the only chain that explains a block.
fn steps(folder: &Folder, block: &str) -> Vec<String> {
    let answer = folder.json(&format!("why b.toml {block}"));
    let steps = answer["changes"][0]["chains"][0].as_array().unwrap().iter();
    let words = |step: &Value| {
        format!("{} {} {} {}", step["block"], step["change"], step["trigger"], step["entity"]["n"])
    };
    steps.map(|step| words(step).replace('"', "").replace("minecraft:", "")).collect()
}

#[test]
fn a_run_lists_its_entities_and_names_those_that_move() {
    let folder = folder_with(&chamber("stone", "oak_pressure_plate"), "expect y == 0");
    let [early, _] = folder.run("run b.schem --use 0,1,1 --ticks 4", 0);
    assert!(
        early.contains("still active") && early.contains("moving   item 1 (stone) at 2,1,1"),
        "{early}"
    );

    let late = folder.json("run b.schem --use 0,1,1 --ticks 400 --save later.schem");
    assert_eq!((&late["at_rest"], &late["moving"]), (&json!(true), &json!([])));
    let item = &late["entities"][0];
    assert_eq!((&item["n"], &item["type"]), (&json!(1), &json!("minecraft:item")));
    assert_eq!(item["items"], json!([{ "slot": 0, "id": "minecraft:stone", "count": 1 }]));
    assert_eq!(item["pos"][1], 1.0);
    assert_eq!(folder.json("info later.schem")["entities"], late["entities"]);
}

#[test]
fn an_entity_that_would_fall_keeps_a_build_from_being_at_rest() {
    for (height, is_at_rest) in [(1.0, true), (1.5, false)] {
        let mut build = chamber("stone", "air");
        build.run.entities = vec![Entity::item(stone(), ORIGIN.point([2.5, height, 1.5]))];
        let folder = folder_with(&build, "expect y == 0");
        assert_eq!(folder.json("info b.schem")["at_rest"], is_at_rest);
        let [_, warnings] = folder.run("run b.schem --ticks 1 --settle", 0);
        assert_eq!(
            warnings.contains("moved or removed 1 item entity at 2,1,1"),
            !is_at_rest,
            "{warnings}"
        );
    }
}

#[test]
fn settle_waits_for_an_item_to_lie_still_and_names_it_until_then() {
    let build = chamber("stone", "oak_pressure_plate");
    folder_with(&build, "set a = 1\nsettle 400gt\nexpect y == 1").run("test b.toml", 0);
    let [report, _] =
        folder_with(&build, "set a = 1\nsettle 5gt\nexpect y == 1").run("test b.toml", 1);
    assert!(report.contains("still moving: item 1 (stone) at 2,1,1"), "{report}");
}

#[test]
fn why_follows_an_item_from_the_dropper_to_a_plate() {
    let build = chamber("stone", "oak_pressure_plate");
    let folder = folder_with(&build, "set a = 1\nwait 40gt\nexpect y == 1");
    assert_eq!(
        steps(&folder, "y"),
        [
            "lever powered false -> true input null",
            "dropper contents change priority 0 null",
            "air appears at once 1",
            "oak_pressure_plate powered false -> true touch 1"
        ]
    );
    let [text, _] = folder.run("why b.toml y", 0);
    assert!(text.contains("touched by item 1 (stone)"), "{text}");
}

#[test]
fn why_follows_an_item_into_a_hopper() {
    let mut build = chamber("hopper", "air");
    build.world.set(ORIGIN + [3, -1, 1].into(), "stone".parse().unwrap());
    build.world.set(ORIGIN + [3, 0, 1].into(), "comparator[facing=west]".parse().unwrap());
    // The comparator's floor lowers the corner by one.
    let build = Build::new(build.world);
    let folder = folder_with(&build, "set a = 1\nwait 40gt\nexpect y == 1");
    move_ports(&folder, "[0, 2, 1]", "[3, 1, 1]");
    assert_eq!(
        steps(&folder, "y")[1..4],
        [
            "dropper contents change priority 0 null",
            "air appears at once 1",
            "hopper contents change block entity 1"
        ]
    );
}

#[test]
fn why_names_the_piston_that_pushed_an_item_which_lay_still() {
    let mut build = chamber("stone", "air");
    for (x, y, state) in
        [(1, 1, "piston[facing=east]"), (3, 0, "stone"), (3, 1, "oak_pressure_plate")]
    {
        build.world.set(ORIGIN + [x, y, 1].into(), state.parse().unwrap());
    }
    build.run.entities = vec![Entity::item(stone(), ORIGIN.point([2.5, 1.0, 1.5]))];
    let folder = folder_with(&build, "wait 20gt\nset a = 1\nwait 20gt\nexpect y == 0");
    move_ports(&folder, "[0, 1, 1]", "[3, 1, 1]");
    let steps = steps(&folder, "y");
    assert!(steps[0].starts_with("lever") && steps[1].starts_with("piston"), "{steps:?}");
    assert_eq!(
        steps[2..],
        ["air is pushed block entity 1", "oak_pressure_plate powered false -> true touch 1"]
    );
}

#[test]
fn why_follows_a_blast_back_to_what_lit_the_tnt() {
    let mut build = chamber("stone", "redstone_lamp");
    build.world.set(ORIGIN + [1, 0, 1].into(), "obsidian".parse().unwrap());
    build.world.set(ORIGIN + [1, 1, 1].into(), "tnt".parse().unwrap());
    let folder = folder_with(&build, "set a = 1\nwait 100gt\nexpect y == 0");
    let steps = steps(&folder, "2,1,1");
    assert!(steps[0].starts_with("lever"), "{steps:?}");
    assert_eq!(
        steps[1..],
        ["air appears at once 1", "air explodes entity 1", "air redstone_lamp -> air at once null"]
    );
}

#[test]
fn replay_reports_entities_where_the_case_has_been_moved() {
    let folder = Folder::new();
    folder.write(
        "case.json",
        r#"{"blocks": [{"pos": [0,0,0], "state": "stone"}], "ticks": 2,
            "entities": [{"type": "item", "pos": [0.5,1,0.5], "item": {"id": "dirt", "count": 2}}],
            "actions": [{"tick": 2, "spawn": {"type": "tnt", "pos": [0.5,3,0.5]}}, {"tick": 2, "remove": 1}],
            "watch": {"entities": true, "loose": true}}"#,
    );
    let frames = folder.json("replay case.json --origin 16,10,0")["frames"].take();
    assert_eq!(frames[0]["loose"], json!([{ "id": "minecraft:dirt", "count": 2 }]));
    assert_eq!((&frames[1]["tick"], &frames[1]["removed"]), (&json!(2), &json!([1])));
    let tnt = json!({ "n": 2, "type": "minecraft:tnt", "pos": [16.5, 13.0, 0.5], "velocity": [0.0, 0.0, 0.0] });
    assert_eq!((&frames[1]["entities"], &frames[1]["loose"]), (&json!([tnt]), &json!([])));
}
