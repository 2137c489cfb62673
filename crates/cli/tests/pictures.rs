//! `view`, `render` and `run --live`, on the project's examples.

use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::{Value, json};
use tempfile::TempDir;

const REPOSITORY: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");

/// A folder with a copy of the examples.
struct Desk(TempDir);

impl Desk {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        fs::create_dir(folder.path().join("examples")).unwrap();
        for entry in fs::read_dir(Path::new(REPOSITORY).join("examples")).unwrap() {
            let path = entry.unwrap().path();
            if path.is_file() {
                fs::copy(&path, folder.path().join("examples").join(path.file_name().unwrap()))
                    .unwrap();
            }
        }
        Self(folder)
    }

    /// The exit status, standard output and standard error.
    fn run(&self, line: &str) -> (i32, String, String) {
        let mut command = Command::new(env!("CARGO_BIN_EXE_redwire"));
        command.args(line.split_whitespace()).current_dir(self.0.path()).env("NO_COLOR", "1");
        let output = command.env_remove("CLICOLOR_FORCE").output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
    }

    fn json(&self, line: &str) -> Value {
        let (status, out, err) = self.run(&format!("{line} --json"));
        assert_eq!(status, 0, "{line}: {err}");
        serde_json::from_str(&out).unwrap()
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.path().join(name)).unwrap()
    }

    fn picture(&self, arguments: &str) -> Vec<u8> {
        self.json(&format!("render {arguments} --scale 4 -o out.png"));
        self.read("out.png")
    }
}

#[test]
fn the_commands_in_the_manual_write_their_files() {
    let desk = Desk::new();
    let manual = fs::read_to_string(Path::new(REPOSITORY).join("docs/viewer.md")).unwrap();
    let commands: Vec<_> =
        manual.lines().filter_map(|line| line.strip_prefix("redwire ")).collect();
    assert_eq!(commands.len(), 3);
    for command in commands {
        let is_page = command.starts_with("view");
        let result = desk.json(&format!("{command}{}", if is_page { "" } else { " --scale 4" }));
        let start: &[u8] = if is_page { b"<!doctype html>" } else { b"\x89PNG" };
        assert!(desk.read(result["output"].as_str().unwrap()).starts_with(start), "{command}");
    }
}

#[test]
fn view_finds_the_failing_vector_and_shows_only_that() {
    let desk = Desk::new();
    let bench = String::from_utf8(desk.read("examples/adder.toml")).unwrap();
    let broken = bench.replace("== a + b + cin", "== a + b + cin + (a == 9 && b == 9 && cin)");
    fs::write(desk.0.path().join("examples/broken.toml"), broken).unwrap();

    let (status, out, _) = desk.run("view examples/broken.toml -o found.html");
    assert_eq!(status, 0);
    let vector = out.split_once("vector ").unwrap().1.strip_suffix(": fails)\n").unwrap();
    let named = desk
        .json(&format!("view examples/broken.toml --test adds --vector {vector} -o named.html"));
    assert_eq!(named["failed"], true);
    assert!(named["to"].as_i64().unwrap() - named["from"].as_i64().unwrap() <= 80);
    assert!(desk.read("found.html") == desk.read("named.html"));
    assert_eq!(desk.json("view examples/adder.toml -o fine.html")["failed"], false);
}

#[test]
fn a_range_of_a_long_test_gives_those_ticks_or_says_how_to_get_them() {
    let desk = Desk::new();
    let rows = ["[0]"; 20].join(", ");
    let bench = |check: &str| {
        let text = format!(
            "build = 'examples/adder.schem'\noutputs.y = {{ at = [14, 1, 4] }}\n[[test]]\n\
             name = 't'\nrest = '0gt'\ncolumns = ['want']\nrows = [{rows}]\n\
             script = \"wait 30gt\\nexpect {check}\""
        );
        fs::write(desk.0.path().join("t.toml"), text).unwrap();
    };
    bench("y == want");
    let page = desk.json("view t.toml --ticks 100..400 -o a.html");
    assert_eq!((&page["from"], &page["to"]), (&json!(100), &json!(400)));
    assert_eq!(page["warnings"], json!([]));
    for command in ["view t.toml -o a.html", "render t.toml --lamps -o a.png"] {
        let (status, _, err) = desk.run(&format!("{command} --ticks 590..700"));
        assert!(status == 0 && err.contains("ends at tick 600, not 700"), "{err}");
        let (status, _, err) = desk.run(&format!("{command} --vector 1 --ticks 100..400"));
        assert!(status == 2 && err.contains("leave out --vector"), "{err}");
    }

    bench("y != want");
    for command in ["view t.toml -o a.html", "render t.toml --lamps -o a.png"] {
        let (status, _, err) = desk.run(&format!("{command} --ticks 10"));
        assert!(status == 0 && err.contains("fails at tick 30"), "{err}");
    }
    assert_eq!(desk.json("view t.toml --ticks 10 -o a.html")["failed_at"], 30);
}

#[test]
fn view_and_render_warn_of_a_build_that_is_not_at_rest() {
    let desk = Desk::new();
    let mut world = redwire::World::new();
    world.set([0, 0, 0].into(), "redstone_lamp[lit=true]".parse().unwrap());
    world.set([0, 1, 0].into(), "redstone_wire[power=9]".parse().unwrap());
    redwire::Build::new(world).save(desk.0.path().join("stale.schem")).unwrap();
    fs::write(desk.0.path().join("t.toml"), "build = 'stale.schem'").unwrap();
    for subject in ["stale.schem", "t.toml"] {
        for command in ["view -o a.html", "render --lamps -o a.png"] {
            let (status, _, err) = desk.run(&format!("{command} {subject}"));
            assert!(status == 0 && err.contains("not at rest"), "{command} {subject}: {err}");
        }
    }
}

#[test]
fn a_picture_depends_on_the_state_and_not_on_how_it_was_reached() {
    let desk = Desk::new();
    let clicked = desk.picture("examples/adder.schem --use 0,1,3");
    assert!(clicked == desk.picture("examples/adder.toml a=1"));
    assert!(clicked == desk.picture("examples/adder.toml --from b=2 a=1 b=0 --ticks 80"));
    assert!(
        clicked
            == desk.picture(
                "examples/adder.schem --use 0,1,3@5 --engine reference --origin -77,3,900"
            )
    );
    assert!(clicked != desk.picture("examples/adder.schem --use 0,1,3 --ticks 1"));
    assert!(clicked != desk.picture("examples/adder.schem"));
}

#[test]
fn a_range_of_ticks_makes_an_animation() {
    let desk = Desk::new();
    let result =
        desk.json("render examples/adder.toml a=1 --lamps --ticks 4..13 --every 4 -o a.png");
    assert_eq!(result["frames"], json!(4));
    assert!(desk.read("a.png").windows(4).any(|chunk| chunk == b"acTL"));
}

#[test]
fn run_shows_the_lamps_on_standard_error() {
    let line = "run examples/adder.schem --use 0,1,3 --use 0,1,19 --ticks 80 --json";
    let (status, out, err) =
        Desk::new().run(&format!("{line} --live east --live-box 14,0,0:14,9,99"));
    assert_eq!((status, err.as_str()), (0, "· ▀ · ▀\ntick 80, side east\n"));
    assert_eq!(serde_json::from_str::<Value>(&out).unwrap()["ticks"], 80);
}

#[test]
fn a_mistake_is_named_and_nothing_is_written() {
    let desk = Desk::new();
    for (line, cause) in [
        ("view examples/adder.toml -o examples/adder.toml", "must end in .html"),
        ("view examples/adder.toml -o nowhere/out.html", "no such folder"),
        ("view examples/adder.toml --test ads -o out.html", "adds"),
        ("view examples/adder.toml --vector 3 -o out.html", "needs --test"),
        ("view examples/adder.toml --use 0,1,3 -o out.html", "--use needs a build"),
        ("view examples/adder.schem a=1 -o out.html", "need a testbench"),
        ("view examples/adder.schem --ticks 9..3 -o out.html", "ends before it starts"),
        ("view examples/adder.schem --use 0,1,3@9 --ticks 5 -o out.html", "after tick 9"),
        ("view examples/adder.schem --use 0,9,3 --origin 50,0,0 --ticks 5 -o out.html", " 0,9,3"),
        ("view examples/adder.schem --box 90,0,0:99,9,9 -o out.html", "the build lies in 0,0,0:"),
        ("render examples/adder.schem --layer 99 -o out.png", "no blocks to draw"),
        ("render examples/adder.schem --ticks 0..1_000_000 -o out.png", "raise --every"),
        ("render examples/full-adder.toml --ticks 1_000_000 -o out.png", "there is no tick"),
    ] {
        let (status, _, err) = desk.run(line);
        assert!(status == 2 && err.contains(cause), "{line}: {status}: {err}");
    }
    assert_eq!(fs::read_dir(desk.0.path()).unwrap().count(), 1);
}
