//! `run` with no testbench: breaking, stopping at a value, pasting, and where items went.

use redwire::blocks::Item;
use redwire::{BlockPos, Build, Entity, ItemStack};
use serde_json::{Value, json};

use crate::Folder;

/// What `run` reports, which must be the same on both engines.
fn run(folder: &Folder, options: &str, status: i32) -> Value {
    let [compiled, reference] = ["compiled", "reference"].map(|engine| {
        let output = folder.run(&format!("redwire run {options} --json --engine {engine}"));
        assert_eq!(output.status, status, "{options}: {}", output.stderr);
        serde_json::from_str::<Value>(&output.stdout).unwrap()
    });
    for key in ["ticks", "until", "moved", "changed"] {
        assert_eq!(compiled[key], reference[key], "{options}");
    }
    compiled
}

/// A folder with `shop.schem`, which is the example with a change.
fn with_shop(change: impl FnOnce(&mut Build)) -> Folder {
    let folder = Folder::with_examples();
    let mut build = Build::open(folder.0.path().join("examples/shop.schem")).unwrap();
    change(&mut build);
    build.save(folder.0.path().join("shop.schem")).unwrap();
    folder
}

#[test]
fn a_run_says_where_items_went() {
    let folder = with_shop(|build| {
        build.world.block_entity_or_new([0, 5, 0].into()).items =
            vec![ItemStack::new(0, Item::DIAMOND, 3), ItemStack::new(1, Item::DIRT, 2)];
    });
    let moved = &run(&folder, "shop.schem --game saved --ticks 200", 0)["moved"];
    let change = |pos: [i32; 3]| {
        let mut containers = moved["containers"].as_array().unwrap().iter();
        containers.find(|it| it["pos"] == json!(pos)).unwrap()["change"].clone()
    };
    assert_eq!(change([0, 5, 0]), json!({ "minecraft:diamond": -3, "minecraft:dirt": -2 }));
    assert_eq!(change([2, 4, 0]), json!({ "minecraft:dirt": 2 }));
    assert_eq!(change([3, 2, 1]), json!({ "minecraft:bread": 3 }));
    assert_eq!(
        [&moved["made"], &moved["loose"], &moved["lost"]],
        [&json!({}), &json!({}), &json!([])]
    );
    let text = folder.run("redwire run shop.schem --ticks 200").stdout;
    assert!(text.contains("items    at 3,2,1: 0 before, 3 after (barrel: +3 bread)"), "{text}");
}

#[test]
fn a_run_says_what_was_lost_and_where() {
    let folder = with_shop(|build| {
        let stone = ItemStack::new(0, Item::STONE, 5);
        build.run.entities = vec![Entity::item(stone, [3.5, 1.0, 3.5])];
    });
    let moved = &run(&folder, "shop.schem --ticks 300 --break 3,0,3", 0)["moved"];
    let lost = &moved["lost"][0];
    assert_eq!([&lost["cause"], &lost["id"]], ["void", "minecraft:stone"]);
    assert_eq!((&lost["count"], &moved["loose"]), (&json!(5), &json!({ "minecraft:stone": -5 })));
    assert_eq!(moved["made"], json!({ "minecraft:smooth_stone": 1 }));
    let text = folder.run("redwire run shop.schem --ticks 7000").stdout;
    assert!(text.contains("lost     5 stone despawned, the first at 3,1,3 in tick 6"), "{text}");
}

#[test]
fn a_broken_container_spills() {
    let result = run(&Folder::with_examples(), "examples/shop.schem --ticks 1 --break 2,3,1", 0);
    assert_eq!(result["changed"]["minecraft:barrel"], 1);
    assert_eq!(result["moved"]["loose"], json!({ "minecraft:barrel": 1, "minecraft:bread": 192 }));
}

#[test]
fn a_break_comes_after_its_tick_and_in_the_order_given() {
    let folder = Folder::with_examples();
    let line = "examples/full-adder.schem --use 0,1,3 --break 0,1,3@50 --ticks";
    assert_eq!(run(&folder, &format!("{line} 65"), 0)["lamps_lit"], 1);
    assert_eq!(run(&folder, &format!("{line} 66"), 0)["lamps_lit"], 0);
    for (options, status, cause) in [
        ("--use 0,1,3@5 --break 0,1,3@5", 0, ""),
        ("--break 0,1,3@5 --use 0,1,3@5", 2, "cannot click"),
        ("--break 0,1,3@10", 2, "the run ends at tick 9"),
        ("--break 0,9,0", 2, "cannot break"),
    ] {
        let output =
            folder.run(&format!("redwire run examples/full-adder.schem --ticks 9 {options}"));
        assert!(output.status == status && output.stderr.contains(cause), "{}", output.stderr);
    }
}

#[test]
fn a_run_stops_in_the_tick_in_which_a_probe_has_its_value() {
    let folder = Folder::with_examples();
    let line = "examples/full-adder.schem --use 0,1,3 --ticks 100";
    for until in ["8,1,10=on", "8,1,10=15", "'carry>0' --probe carry=8,1,10 --csv carry.csv"] {
        let result = run(&folder, &format!("{line} --until {until}"), 0);
        assert_eq!([&result["ticks"], &result["until"]["tick"]], [6, 6], "{until}");
    }
    assert_eq!(folder.read("carry.csv").lines().last(), Some("6,15"));
    assert_eq!(run(&folder, &format!("{line} --until 8,1,10=off"), 0)["ticks"], 0);

    let bus = "examples/counter.schem --use 1,1,0 --use 1,1,0@100 --until 6,1,5:0,0,7:4=2 --ticks";
    let reached = run(&folder, &format!("{bus} 999"), 0)["ticks"].as_u64().unwrap();
    assert!((101..180).contains(&reached));
    let short = run(&folder, &format!("{bus} {}", reached - 1), 1);
    assert_eq!(short["until"]["reached"], false);
}

#[test]
fn a_goal_that_cannot_be_reached_is_refused() {
    let folder = Folder::with_examples();
    for (until, cause) in
        [("8,1,10=16", "reads 0 to 15"), ("pc=3", "which no --probe does"), ("8,1,10", "a value")]
    {
        let output =
            folder.run(&format!("redwire run examples/adder.schem --ticks 9 --until {until}"));
        assert!(output.status == 2 && output.stderr.contains(cause), "{}", output.stderr);
    }
}

#[test]
fn a_paste_for_a_player_lands_at_the_files_offset() {
    // An MCEdit schematic of one sponge, which is 2 east and 1 below the player who pastes it.
    let parts: [&[u8]; 5] = [
        b"\x0a\0\x09Schematic\x02\0\x05Width\0\x01\x02\0\x06Height\0\x01\x02\0\x06Length\0\x01",
        b"\x08\0\x09Materials\0\x05Alpha",
        b"\x07\0\x06Blocks\0\0\0\x01\x13\x07\0\x04Data\0\0\0\x01\0",
        b"\x03\0\x09WEOffsetX\0\0\0\x02\x03\0\x09WEOffsetY\xff\xff\xff\xff",
        b"\x03\0\x09WEOffsetZ\0\0\0\0\0",
    ];
    let folder = Folder::with_examples();
    std::fs::write(folder.0.path().join("rom.schematic"), parts.concat()).unwrap();
    for (place, wanted) in [("1,3,4", [1, 3, 4]), ("player:1,3,4", [3, 2, 4])] {
        let line =
            format!("redwire convert examples/shop.schem out.schem --paste rom.schematic@{place}");
        assert_eq!(folder.run(&line).status, 0);
        let build = Build::open(folder.0.path().join("out.schem")).unwrap();
        assert_eq!(build.world.get(BlockPos::from(wanted)).block().name(), "sponge");
    }
}
