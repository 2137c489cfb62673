//! The game's version reaches every command, and none is silent about running by other rules.

use redwire::blocks::Property;
use redwire::{Block, Build, Game, Info, Simulator};

use crate::{Folder, row};

const JUKEBOX: &str = "jukebox-1.21.schem";
const PLAYS: &str = r#"
build = "jukebox-1.21.schem"
outputs.lamp.at = [1, 1, 0]
[[test]]
name = "plays"
script = "wait 20gt\nexpect lamp == 1"
"#;

fn block_at(build: &Build, pos: [i32; 3]) -> Block {
    build.world.get(build.origin + pos.into()).block()
}

#[test]
fn a_disc_plays_by_the_files_own_rules_and_is_warned_of_by_the_default_ones() {
    let folder = Folder::new();
    let run = |options: &str| {
        let result = folder.json(&format!("run {JUKEBOX} --ticks 100 {options}"));
        let warnings = result["warnings"].as_array().unwrap().iter().map(|it| it.to_string());
        let offers: Vec<_> = warnings.filter(|it| it.contains("--game saved")).collect();
        (format!("{} {}", result["game"], result["lamps_lit"]), offers)
    };
    assert_eq!(run("--game saved"), (r#""1.21" 1"#.into(), vec![]));
    assert_eq!(run("--game 1.19.3"), (r#""1.19.3" 0"#.into(), vec![]));
    assert_eq!(run("--game 1.18.2"), (r#""1.18.2" 0"#.into(), vec![]));
    let (result, offers) = run("");
    assert_eq!((result.as_str(), offers.len()), (r#""1.18.2" 0"#, 1));
    assert!(offers[0].contains("since 1.19.4 a jukebox") && !offers[0].contains("since 1.20"));

    assert_eq!(folder.json(&format!("info {JUKEBOX} --game 26.2"))["game"], "1.21");
    assert!(folder.run(&format!("info {JUKEBOX}"), 0)[1].contains("--game saved"));
    assert!(!folder.run(&format!("convert {JUKEBOX} o.nbt"), 0)[1].contains("--game"));
    folder.refuses(&format!("run {JUKEBOX} --ticks 1 --game 1.17"), "26.2, 26.3");
}

#[test]
fn a_saved_run_goes_on_under_its_rules() {
    let folder = Folder::new();
    for (options, game, lit) in [("--game 26.2", "26.2", 1), ("", "1.18.2", 0)] {
        folder.run(&format!("run {JUKEBOX} --ticks 30 --save later.litematic {options}"), 0);
        let result = folder.json("run later.litematic --ticks 30");
        assert_eq!((&result["game"], &result["lamps_lit"]), (&game.into(), &lit.into()));
        assert!(!result["warnings"].to_string().contains("--game"), "{result}");
    }
}

#[test]
fn a_testbench_takes_its_version_as_people_type_it() {
    let folder = Folder::new();
    for (line, options, status, words) in [
        ("", "", 1, "--game saved"),
        ("", "--game saved", 0, ""),
        ("game = 'saved'", "", 0, ""),
        ("game = 'saved'", "--game 1.19", 1, ""),
        ("game = 1.20", "", 0, ""),
        ("game = 26.2", "", 0, ""),
        ("game = 1.2", "", 2, "`1.2` is not a known version"),
        ("game = 1.21.4", "", 2, "put the version in quotes"),
        ("game = saved", "", 2, "put the version in quotes"),
    ] {
        folder.write("plays.toml", &format!("{line}{PLAYS}"));
        let printed = folder.run(&format!("test plays.toml {options}"), status).concat();
        assert!(printed.contains(words), "{line}: {printed}");
    }
    folder.write("plays.toml", &format!("game = 'saved'{PLAYS}"));
    folder.run("sweep plays.toml --origins 4", 0);
    assert!(folder.run("why plays.toml lamp", 0)[0].contains("hopper"));
}

#[test]
fn a_draft_names_its_rules_and_takes_bulbs_for_lamps() {
    let folder = Folder::new();
    let bulb = row(&["lever[face=floor]", "repeater[facing=west]", "copper_bulb"]);
    folder.add("bulb", &bulb);
    assert!(folder.run("ports bulb.schem --game 1.21", 0)[0].contains("game = \"1.21\"\n"));
    let [draft, _] = folder.run("ports bulb.schem", 0);
    assert!(draft.contains("game = \"saved\"\n") && draft.contains("[2, 1, 0] }  # copper bulb"));
    let script = "set in0 = 1\\nsettle 9gt\\nset in0 = 0\\nsettle 9gt\\nexpect out0 == 1";
    folder.write("latch.toml", &format!("{draft}[[test]]\nname = 't'\nscript = \"{script}\""));
    for engine in ["compiled", "reference"] {
        folder.run(&format!("test latch.toml --engine {engine}"), 0);
    }
    assert!(folder.run("why latch.toml out0", 0)[0].contains("lit false -> true"));

    let info = Info::of(&row(&["redstone_block", "copper_bulb"]));
    assert!(!info.at_rest && info.unsupported.is_empty() && info.outputs.len() == 1);
}

#[test]
fn only_a_block_that_needs_later_rules_brings_them() {
    let game = |blocks: &[&str]| Simulator::new(row(blocks)).unwrap().game();
    assert_eq!(game(&["cherry_planks", "decorated_pot", "comparator[facing=east]"]), Game::V1_18_2);
    assert_eq!(game(&["decorated_pot", "comparator[facing=west]"]), Game::V1_20_3);
    assert_eq!(game(&["crafter", "oak_shelf"]), Game::V1_21_9);

    let folder = Folder::new();
    folder.add("shelf", &row(&["oak_shelf"]));
    assert_eq!(folder.json("run shelf.schem --ticks 1")["game"], "1.21.9");
    assert_eq!(folder.json("run shelf.schem --ticks 1 --assume oak_shelf=stone")["game"], "1.18.2");
    folder.refuses("run shelf.schem --ticks 1 --game 1.21", "--game saved");
}

#[test]
fn a_case_is_printed_in_the_form_of_its_version_and_swept_under_it() {
    let folder = Folder::new();
    folder.write(
        "head.json",
        r#"{"game": "1.21.9", "ticks": 3,
            "blocks": [{"pos": [0,0,0], "state": "zombie_head"}, {"pos": [2,0,0], "state": "stone"}],
            "actions": [{"tick": 1, "set": [1,0,0], "state": "redstone_block"},
                        {"tick": 2, "set": [1,0,0], "state": "chain"}]}"#,
    );
    let [frames, _] = folder.run("replay head.json --origin 5,5,5", 0);
    assert!(frames.contains("zombie_head[powered=false,") && frames.contains(":iron_chain["));
    let [frames, _] = folder.run("replay head.json --game 1.20", 0);
    assert!(!frames.contains("zombie_head") && frames.contains(":chain["));
    folder.run("sweep head.json --origins 4", 0);
}

#[test]
fn newer_blocks_stand_hang_and_move_as_themselves() {
    let folder = Folder::new();
    assert_eq!(folder.run("run new-slabs.schem --ticks 1", 0)[1], "");

    folder.run("run hanging-signs.schem --settle --ticks 1 --save signs.schem", 0);
    let signs = Build::open(folder.path("signs.schem")).unwrap();
    assert_eq!(block_at(&signs, [0, 0, 0]), Block::OAK_HANGING_SIGN);
    assert_eq!(block_at(&signs, [0, 1, 1]), Block::OAK_WALL_HANGING_SIGN);
    assert_eq!(signs.sign_text(signs.origin).unwrap(), ["out"]);

    folder.run("run pushed.schem --settle --ticks 1 --save moved.schem", 0);
    let moved = Build::open(folder.path("moved.schem")).unwrap();
    assert_eq!(
        [0, 2, 4, 6].map(|z| block_at(&moved, [3, 1, z])),
        [Block::HEAVY_CORE, Block::DRIED_GHAST, Block::SNIFFER_EGG, Block::AIR]
    );
    assert!(moved.world.get(moved.origin + [1, 1, 6].into()).is(Property::Extended));
}
