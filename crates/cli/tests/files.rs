//! `run`, `replay`, `info` and `convert`, as a user types them.

use std::fs;
use std::process::{Command, Output};

use redwire::blocks::Kind;
use redwire::tick::{PendingTick, TickPriority};
use redwire::{BlockPos, Build, OpenOptions, SimError, Simulator, World};
use serde_json::{Value, json};
use tempfile::TempDir;

const ORIGIN: BlockPos = BlockPos::new(-100, 64, 7);
const LINE: [&str; 3] = ["lever[face=floor]", "repeater[facing=west,delay=4]", "redstone_lamp"];

struct Folder(TempDir);

impl Folder {
    /// A folder with `build.schem`, which has these blocks in a row along x, on stone.
    fn with(blocks: &[&str]) -> Self {
        let folder = Self(TempDir::new().unwrap());
        let row =
            (0..).zip(blocks).flat_map(|(x, &block)| [([x, 0, 0], "stone"), ([x, 1, 0], block)]);
        folder.save("build.schem", row);
        folder
    }

    /// A torch that turns itself off through the block above it, until it burns out.
    fn with_flickering_torch() -> Self {
        let folder = Self(TempDir::new().unwrap());
        let wire = "redstone_wire[east=side,west=side]";
        let torch = "redstone_wall_torch[facing=east,lit=false]";
        folder.save(
            "build.schem",
            [([0, 0, 0], "stone"), ([0, 1, 0], wire), ([1, 0, 0], torch), ([1, 1, 0], "stone")],
        );
        folder.schedule([1, 0, 0]);
        folder
    }

    /// Two observers that watch each other for ever.
    fn with_clock() -> Self {
        let folder = Self::with(&["observer[facing=east]", "observer[facing=west]"]);
        folder.schedule([0, 1, 0]);
        folder
    }

    fn save<'a>(&self, name: &str, blocks: impl IntoIterator<Item = ([i32; 3], &'a str)>) {
        let mut world = World::new();
        for (pos, state) in blocks {
            world.set(ORIGIN + pos.into(), state.parse().unwrap());
        }
        Build::new(world).save(self.0.path().join(name)).unwrap();
    }

    fn schedule(&self, pos: [i32; 3]) {
        let (mut build, pos) = (self.open("build.schem"), ORIGIN + pos.into());
        let (target, priority) = (build.world.get(pos).block(), TickPriority::Normal);
        build.pending.push(PendingTick { pos, target, delay: 2, priority });
        build.save(self.0.path().join("build.schem")).unwrap();
    }

    fn open(&self, name: &str) -> Build {
        Build::open(self.0.path().join(name)).unwrap()
    }

    fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_redwire"));
        command.args(line.split(' ')).current_dir(&self.0).env_remove("RUST_LOG");
        command
    }

    /// The standard output and error of a command that must end with this status.
    fn run(&self, line: &str, status: i32) -> (String, String) {
        let Output { status: found, stdout, stderr } = self.command(line).output().unwrap();
        let [stdout, stderr] = [stdout, stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert_eq!(found.code(), Some(status), "{line}: {stderr}");
        (stdout, stderr)
    }

    fn json(&self, line: &str) -> Value {
        serde_json::from_str(&self.run(&format!("{line} --json"), 0).0).unwrap()
    }
}

/// A structure file with one block of this name, which 1.18.2 need not have.
fn structure_of(name: &str) -> Vec<u8> {
    let parts: [&[u8]; 5] = [
        b"\x0a\0\0\x09\0\x04size\x03\0\0\0\x03\0\0\0\x01\0\0\0\x01\0\0\0\x01",
        b"\x09\0\x06blocks\x0a\0\0\0\x01\x03\0\x05state\0\0\0\0",
        b"\x09\0\x03pos\x03\0\0\0\x03\0\0\0\0\0\0\0\0\0\0\0\0\0",
        b"\x09\0\x07palette\x0a\0\0\0\x01\x08\0\x04Name\0",
        &[&[name.len() as u8], name.as_bytes(), b"\0\0"].concat(),
    ];
    parts.concat()
}

#[test]
fn a_click_comes_after_its_tick_on_both_engines() {
    let folder = Folder::with(&LINE);
    for engine in ["compiled", "reference"] {
        let run = |ticks| {
            folder.json(&format!("run build.schem --use 0,1,0@5 --ticks {ticks} --engine {engine}"))
        };
        assert_eq!((&run(12)["lamps_lit"], &run(12)["at_rest"]), (&json!(0), &json!(false)));
        let result = run(13);
        assert_eq!([&result["ticks"], &result["fired"], &result["lamps_lit"]], [13, 1, 1]);
        for key in [
            "compiled_share",
            "uncompiled_time_share",
            "load_seconds",
            "compile_seconds",
            "run_seconds",
        ] {
            assert!(result[key].is_f64(), "{key}");
        }
    }
}

#[test]
fn the_summary_says_what_changed_and_only_verbose_runs_log() {
    let folder = Folder::with(&LINE);
    let (stdout, stderr) = folder.run("run build.schem --use 0,1,0 --ticks 9_000_000_000", 0);
    assert!(stdout.contains("changed  1 lever, 1 redstone_lamp, 1 repeater"), "{stdout}");
    assert_eq!(stderr, "");
    assert!(folder.run("run build.schem --ticks 1 -v", 0).1.contains("INFO"));
}

#[test]
fn a_saved_run_resumes_with_its_origin_and_its_burnout_records() {
    let folder = Folder::with_flickering_torch();
    let whole = folder.json("run build.schem --origin -5,-60,-5 --ticks 100 --save whole.schem");
    assert!(whole["fired"].as_u64() < Some(20), "the torch burns out");
    for saved in ["half.schem", "half.litematic"] {
        folder.json(&format!("run build.schem --origin -5,-60,-5 --ticks 21 --save {saved}"));
        folder.json(&format!("run {saved} --ticks 79 --save resumed.schem"));
        let [whole, resumed] = ["whole.schem", "resumed.schem"].map(|name| folder.open(name));
        assert_eq!(resumed.origin, BlockPos::new(-5, -60, -5));
        assert_eq!((resumed.pending, resumed.run), (whole.pending, whole.run));
    }
}

#[test]
fn both_engines_save_the_same_bytes_with_an_output_for_every_comparator() {
    let (folder, comparator) = (Folder::with(&LINE), "comparator[facing=east]");
    let row = [comparator, comparator, comparator, "lever[face=floor]"];
    let mut blocks: Vec<_> = (0..).zip(row).map(|(x, block)| ([x, 1, 0], block)).collect();
    blocks.extend((0..4).map(|x| ([x, 0, 0], "stone")));
    folder.save("build.schem", blocks);
    fs::write(folder.0.path().join("bare.nbt"), structure_of("minecraft:comparator")).unwrap();
    // The comparators turn on against the order of their positions, and then off again.
    for run in [
        "build.schem --ticks 4 --use 3,1,0",
        "build.schem --ticks 40 --use 3,1,0 --use 3,1,0@20",
        "bare.nbt --ticks 1",
    ] {
        for extension in ["schem", "litematic", "nbt", "schematic"] {
            let [compiled, reference] = ["compiled", "reference"].map(|engine| {
                let name = format!("{engine}.{extension}");
                folder.run(&format!("run {run} --engine {engine} --save {name}"), 0);
                let world = folder.open(&name).world;
                let comparators = world.blocks().filter(|(_, it)| it.kind() == Kind::Comparator);
                assert_eq!(world.block_entities().count(), comparators.count(), "{run}");
                fs::read(folder.0.path().join(name)).unwrap()
            });
            assert!(compiled == reference, "{run} as {extension}");
        }
    }
    folder.run("convert bare.nbt copy.schem", 0);
    assert_eq!(folder.open("copy.schem").world.block_entities().count(), 0);
}

#[test]
fn a_run_warns_of_entities_that_are_only_kept() {
    let folder = Folder::with(&LINE);
    for id in ["minecraft:spawner_minecart", "minecraft:arrow"] {
        let mut file = structure_of("minecraft:stone");
        file.pop();
        file.extend(b"\x09\0\x08entities\x0a\0\0\0\x01\x09\0\x03pos\x06\0\0\0\x03");
        file.extend([0.5_f64; 3].into_iter().flat_map(f64::to_be_bytes));
        file.extend(b"\x0a\0\x03nbt\x08\0\x02id\0");
        file.extend([&[id.len() as u8], id.as_bytes(), b"\0\0\0"].concat());
        fs::write(folder.0.path().join("entity.nbt"), file).unwrap();
        let (_, stderr) = folder.run("run entity.nbt --ticks 1", 0);
        assert!(stderr.contains(id) && stderr.contains("not simulated"), "{stderr}");
    }
}

#[cfg(unix)]
#[test]
fn ctrl_c_saves_the_state_reached() {
    use std::io::{BufRead, BufReader};
    use std::process::Stdio;

    let folder = Folder::with_clock();
    let mut command =
        folder.command("run build.schem --ticks 1000000000000000 --save out.schem --json");
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    // The warning about the pending tick comes once the handler is in place.
    BufReader::new(child.stderr.as_mut().unwrap()).read_line(&mut String::new()).unwrap();
    Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(130));

    let result: Value = serde_json::from_slice(&output.stdout).unwrap();
    folder.json(&format!("run build.schem --ticks {} --save same.schem", result["ticks"]));
    assert_eq!(folder.open("out.schem").pending, folder.open("same.schem").pending);
}

#[test]
fn a_build_that_is_not_at_rest_is_warned_of_and_repaired_by_settling() {
    let folder = Folder::with(&["redstone_block", "redstone_wire", "redstone_lamp"]);
    let info = folder.json("info build.schem");
    assert_eq!(info["at_rest"], false);
    let warnings = [
        "it is not at rest; blocks that would change if updated: 1, at 1,1,0",
        "wires whose shape contradicts their surroundings: 1, at 1,1,0",
    ];
    assert_eq!(info["warnings"], json!(warnings));
    let as_saved = folder.json("run build.schem --ticks 9");
    assert_eq!((&as_saved["lamps_lit"], &as_saved["warnings"]), (&json!(0), &json!(warnings)));

    let settled = folder.json("run build.schem --ticks 0 --settle --save settled.nbt");
    assert_eq!([&settled["ticks"], &settled["lamps_lit"]], [0, 1]);
    assert_eq!(folder.json("info settled.nbt")["warnings"], json!([]));
}

#[test]
fn a_powered_piston_that_has_not_moved_is_not_at_rest() {
    let at_rest = |source| {
        Folder::with(&[source, "piston[facing=up]"]).json("info build.schem")["at_rest"].clone()
    };
    assert_eq!([at_rest("stone"), at_rest("redstone_block")], [true, false]);
}

#[test]
fn a_clock_does_not_settle_which_is_status_1() {
    let (_, stderr) = Folder::with_clock().run("run build.schem --ticks 1 --settle", 1);
    assert!(stderr.contains("does not settle"), "{stderr}");
}

#[test]
fn the_engines_warnings_count_from_the_corner() {
    let folder = Folder::with(&["lever[face=floor]", "repeater[facing=west]", "command_block"]);
    for options in ["", " --csv out.csv --probe 0,1,0"] {
        let (_, stderr) = folder.run(&format!("run build.schem --ticks 4 --use 0,1,0{options}"), 0);
        assert!(
            stderr.contains("tick 2: the minecraft:command_block at 2,1,0 is powered"),
            "{stderr}"
        );
    }
}

#[test]
fn an_unknown_block_stops_a_run_until_it_is_assumed() {
    let folder = Folder::with(&LINE);
    fs::write(folder.0.path().join("bulb.nbt"), structure_of("minecraft:copper_bulb")).unwrap();
    let pasted = "build.schem --paste bulb.nbt@2,1,0";
    let unsupported = json!([{ "name": "minecraft:copper_bulb", "count": 1, "first": [2, 1, 0] }]);
    assert_eq!(folder.json(&format!("info {pasted} --game 1.18.2"))["unsupported"], unsupported);
    let (_, stderr) = folder.run(&format!("run {pasted} --ticks 9 --game 1.18.2"), 2);
    assert!(stderr.contains("1 of minecraft:copper_bulb, at 2,1,0") && stderr.contains("--assume"));

    let line = format!("run {pasted} --ticks 9 --use 0,1,0 --assume copper_bulb=redstone_lamp");
    assert_eq!(folder.json(&format!("{line} --save out.schem"))["lamps_lit"], 1);
    assert_eq!(folder.json("info out.schem")["unsupported"], unsupported);

    // Nor can a program simulate it by going round the options.
    let build = OpenOptions::default().load(folder.0.path().join("out.schem")).unwrap();
    assert!(matches!(Simulator::new(build), Err(SimError::Unsupported(_))));
}

#[test]
fn a_name_from_a_file_cannot_steer_the_terminal() {
    let folder = Folder::with(&LINE);
    fs::write(folder.0.path().join("odd.nbt"), structure_of("mod:\x1b[2J")).unwrap();
    let printed = folder.run("info odd.nbt", 0).0 + &folder.run("run odd.nbt --ticks 1", 2).1;
    assert!(printed.contains("[2J") && !printed.contains('\x1b'));
}

#[test]
fn convert_goes_by_the_extension_and_info_by_the_content() {
    let folder = Folder::with(&LINE);
    for (name, format) in
        [("a.litematic", "litematic"), ("a.NBT", "structure"), ("a.schematic", "mcedit")]
    {
        assert_eq!(folder.json(&format!("convert build.schem {name}"))["losses"], json!([]));
        fs::rename(folder.0.path().join(name), folder.0.path().join("lying.schem")).unwrap();
        let info = folder.json("info lying.schem");
        assert_eq!((&info["format"], &info["blocks"]), (&json!(format), &json!(6)));
        assert_eq!((&info["size"], &info["origin"]), (&json!([3, 2, 1]), &json!([-100, 64, 7])));
        assert_eq!(info["inputs"], json!([{ "pos": [0, 1, 0], "block": "minecraft:lever" }]));
        assert_eq!(info["counts"]["minecraft:stone"], 3);
    }
}

#[test]
fn replay_prints_a_frame_a_line_wherever_the_case_is_put() {
    let folder = Folder::with(&LINE);
    let case = json!({
        "blocks": [{ "pos": [5, 0, 0], "state": "minecraft:redstone_lamp[lit=true]" }],
        "ticks": 9,
        "actions": [{ "tick": 1, "set": [6, 0, 0], "state": "minecraft:stone" }],
        "expect": "never read",
    });
    fs::write(folder.0.path().join("case.json"), case.to_string()).unwrap();
    for (options, x) in [("", 5), (" --origin -9,0,0", -9)] {
        let (stdout, _) = folder.run(&format!("replay case.json{options}"), 0);
        let frames: Vec<Value> = stdout.lines().map(|l| serde_json::from_str(l).unwrap()).collect();
        assert_eq!([&frames[0]["tick"], &frames[1]["tick"]], [1, 5]);
        assert_eq!(frames[1]["changes"][0]["pos"], json!([x, 0, 0]));
    }
}

#[test]
fn bad_input_is_status_2_with_its_cause() {
    let folder = Folder::with(&["target"]);
    fs::write(folder.0.path().join("notes.txt"), "not a build").unwrap();
    for (line, cause) in [
        ("run missing.schem --ticks 1", "cannot read missing.schem"),
        ("run notes.txt --ticks 1", "not a Sponge"),
        ("run . --ticks 1", "no region files"),
        ("replay notes.txt", "cannot read notes.txt"),
        ("run build.schem --ticks -1", "whole number"),
        ("run build.schem --ticks 1 --use 1,2", "three whole numbers"),
        ("run build.schem --ticks 1 --use -1,0,0", "the block at -1,0,0 is minecraft:air"),
        ("run build.schem --ticks 1 --use 0,0,0@2", "the run ends at tick 1"),
        ("run build.schem --ticks 1 --origin 0,319,0", "outside the world"),
        ("run build.schem --ticks 1 --save out.txt", "must end in .schem"),
        ("run build.schem --ticks 1 --save no/out.schem", "no such folder"),
        ("run build.schem --ticks 1 --paste build.schem", "FILE@X,Y,Z"),
        ("info build.schem --world-box -1,0,0:1,1,1", "not from a schematic"),
        ("convert build.schem out.schematic", "no numeric id: minecraft:target"),
    ] {
        let (stdout, stderr) = folder.run(line, 2);
        assert!(stdout.is_empty() && stderr.contains(cause), "{line}: {stderr}");
    }
}

#[test]
fn completions_know_the_commands() {
    assert!(Folder::with(&LINE).run("completions bash", 0).0.contains("--world-box"));
}

#[test]
fn a_living_world_goes_on_from_any_file_as_if_it_had_not_been_saved() {
    let folder = Folder::with(&["glass", "water", "air", "air", "air", "air", "air", "glass"]);
    let mut build = folder.open("build.schem");
    let garden = [([9, 0, 0], "farmland"), ([9, 1, 0], "wheat"), ([4, 40, 0], "sand")];
    let hearth = [([12, 0, 0], "oak_planks"), ([12, 1, 0], "fire")];
    for (pos, state) in garden.into_iter().chain(hearth) {
        build.world.set(ORIGIN + pos.into(), state.parse().unwrap());
    }
    let mut simulator = Simulator::new(Build::new(build.world)).unwrap();
    for pos in [[2, 1, 0], [4, 39, 0]] {
        for state in ["stone", "air"] {
            simulator.set_block(ORIGIN + pos.into(), state.parse().unwrap()).unwrap();
        }
    }
    simulator.to_build().save(folder.0.path().join("build.schem")).unwrap();

    let start = "run build.schem --seed 7 --random-tick-speed 900 --fire-spreads";
    folder.run(&format!("{start} --ticks 120 --engine reference --save whole.schem"), 0);
    let whole = folder.open("whole.schem");
    assert_eq!(whole.world.get(ORIGIN + [4, 1, 0].into()), "sand".parse().unwrap());
    for extension in ["schem", "litematic", "nbt", "schematic"] {
        folder.run(&format!("{start} --ticks 12 --save half.{extension}"), 0);
        let half = folder.open(&format!("half.{extension}")).run;
        assert!(half.falling.len() == 1 && !half.fluid_ticks.is_empty() && half.fire_spreads);
        folder.run(&format!("run half.{extension} --ticks 108 --save rest.schem"), 0);
        let rest = folder.open("rest.schem");
        assert_eq!(rest.world.differences(&whole.world), [], "{extension}");
        assert_eq!(rest.run, whole.run, "{extension}");
    }
}
