//! What commands say about a build and its run.

use redwire::Build;
use redwire::formats::Case;
use serde_json::json;

use crate::{BENCH, Folder, LINE, row};

/// The commands that simulate, and that change the input of [`LINE`].
const SIMULATING: [&str; 13] = [
    "run x.schem --ticks 20 --use 0,1,0",
    "replay x.json",
    "test x.toml",
    "test x.toml --csv out.csv",
    "eval x.toml a=1",
    "why x.toml y a=1",
    "timing x.toml",
    "sweep x.toml --origins 0",
    "sweep x.json --origins 0",
    "view x.toml -o out.html",
    "view x.schem --use 0,1,0 -o out.html",
    "render x.toml -o out.png",
    "render x.schem --use 0,1,0 -o out.png",
];
const READING: [&str; 4] =
    ["info x.schem", "convert x.schem out.nbt", "ports x.schem", "render x.schem -o out.png"];

/// Every one of the commands must give the warning about the build, once.
fn assert_all_warn(build: &Build, lines: &[&str], options: &str, warning: &str) {
    let folder = Folder::new();
    folder.add("x", build);
    let mut case = Case::new(build.clone(), 20);
    let action = redwire::Action::Click { pos: [0, 1, 0].into() };
    case.actions.push(redwire::formats::CaseAction { tick: 0, action });
    folder.write("x.json", &case.to_json().unwrap());
    for line in lines {
        let [_, stderr] = folder.run(&format!("{line} {options}"), 0);
        assert_eq!(stderr.matches(warning).count(), 1, "{line}: {stderr}");
    }
}

fn line_and(more: &[&str]) -> Build {
    row(&[&LINE[..], more].concat())
}

#[test]
fn every_command_warns_of_a_mechanism_that_is_not_at_rest() {
    let build = line_and(&["air", "redstone_block", "hopper[enabled=true]"]);
    let warning = "it is not at rest; blocks that would change if updated: 1, at 5,1,0";
    assert_all_warn(&build, &[&SIMULATING[..], &READING].concat(), "", warning);

    let folder = Folder::new();
    let warnings = folder.json("info stale-hopper.schem")["warnings"].take();
    assert!(warnings[0].as_str().unwrap().contains("not at rest"));
    assert_eq!(folder.json("run stale-hopper.schem --ticks 100")["warnings"], warnings);
}

#[test]
fn every_command_warns_of_what_loading_found() {
    let (paste, warning) = (Folder::new(), "pasted blocks outside the box: 6");
    let options = format!("--paste '{}@0,0,9'", paste.path("line.schem").display());
    assert_all_warn(&row(&LINE), &[&SIMULATING[..], &READING].concat(), &options, warning);
}

#[test]
fn every_command_that_runs_warns_of_what_is_not_simulated() {
    let mut build = row(&LINE);
    build.world.set([2, 2, 0].into(), "command_block".parse().unwrap());
    assert_all_warn(&Build::new(build.world), &SIMULATING, "", "command_block at 2,2,0 is powered");
}

#[test]
fn every_command_that_settles_says_what_that_did() {
    let mut build = line_and(&["air", "redstone_block", "redstone_lamp"]);
    build.world.set([3, 3, 0].into(), "lever[face=floor]".parse().unwrap());
    let said = "warning: settling broke 1 lever at 3,3,0\nwarning: settling changed 1 redstone_lamp at 5,1,0\n";
    assert_all_warn(&Build::new(build.world), &SIMULATING, "--settle", said);
}

#[test]
fn settling_tells_of_a_broken_port_of_items_and_of_what_is_not_simulated() {
    let folder = Folder::new();
    let [_, stderr] = folder.run("test floating-lever.toml", 1);
    assert!(stderr.contains("settling broke 1 lever at 0,1,0"), "{stderr}");
    assert!(stderr.contains("settling left `a` without its block at 0,1,0"), "{stderr}");
    let [stdout, stderr] = folder.run("run floating-lever.schem --settle --ticks 1", 0);
    assert!(stderr.contains("settling broke 1 lever") && !stdout.contains("nothing"), "{stdout}");

    folder.add("command", &row(&["redstone_block", "command_block"]));
    for (build, words) in [
        ("command", "while settling, the minecraft:command_block at 1,1,0 is powered"),
        ("chest", "settling changed the items in 1 barrel at 0,0,0; 1 chest at 0,2,0"),
    ] {
        let [_, stderr] = folder.run(&format!("run {build}.schem --settle --ticks 1"), 0);
        assert!(stderr.contains(words), "{stderr}");
    }
    assert_eq!(folder.run("test line.toml --settle", 0)[1], "");
}

#[test]
fn a_run_reports_the_items_that_moved() {
    let (folder, line) = (Folder::new(), "run chest.schem --ticks 600");
    let [stdout, _] = folder.run(line, 0);
    assert!(
        stdout
            .contains("changed  the items in 2 containers\nitems    at 0,0,0: 0 before, 64 after"),
        "{stdout}"
    );
    let items = json!([
        { "pos": [0, 0, 0], "before": 0, "after": 64 },
        { "pos": [0, 2, 0], "before": 64, "after": 0 },
    ]);
    assert_eq!(folder.json(line)["items"], items);
}

#[test]
fn a_table_has_one_column_named_tick() {
    let folder = Folder::new();
    for line in ["run line.schem --ticks 1", "eval line.toml", "test line.toml"] {
        folder.refuses(&format!("{line} --probe tick=0,1,0 --csv out.csv"), "`tick`");
    }
}

#[test]
fn the_rerun_line_works_for_a_file_that_is_named_like_an_option() {
    let folder = Folder::new();
    for name in ["-x.toml", "--seed"] {
        folder.write(name, &format!("build = 'line.schem'{}", BENCH.replace("y == 1", "y == 0")));
        let [stdout, _] = folder.run(&format!("test -- {name}"), 1);
        let rerun =
            stdout.lines().find_map(|line| line.strip_prefix("   rerun: redwire ")).unwrap();
        assert!(folder.run(rerun, 1)[0].contains("0 passed, 1 failed"));
    }
}

#[test]
fn the_log_covers_runs() {
    let folder = Folder::new();
    for (line, words) in [
        ("run line.schem --ticks 9 --use 0,1,0 -v", "ran tick=9 stats.fired=1"),
        ("test line.toml -v", "ran outcome.vectors=1 passed=true"),
        ("run line.schem --ticks 1 -vvv", "redwire::simulator: run from=0 ticks=1"),
    ] {
        let [_, stderr] = folder.run(line, 0);
        assert!(stderr.contains(words), "{line}: {stderr}");
    }
}

#[test]
fn a_box_that_a_piston_breaks_reaches_the_hopper_with_its_contents() {
    use redwire::blocks::Item;
    use redwire::world::ItemStack;

    let folder = Folder::new();
    folder.run("run box-break.schem --use 0,1,1 --ticks 100 --save end.schem", 0);
    let world = Build::open(folder.path("end.schem")).unwrap().world;
    let held: Vec<_> = world.block_entities().flat_map(|(_, data)| &data.items).collect();
    let mut expected = ItemStack::new(0, Item::SHULKER_BOX, 1);
    expected.set_contents(&[ItemStack::new(0, Item::STONE, 64)]);
    assert_eq!(held, [&expected]);
}
