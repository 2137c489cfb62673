//! No command loses work, and none is silent where another warns.

mod entities;
#[cfg(target_os = "linux")]
mod long_runs;
#[cfg(target_os = "linux")]
mod outputs;
mod reports;
mod versions;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use redwire::{Build, World};
use serde_json::Value;

/// A lever at 0,1,0 that lights a lamp at 2,1,0.
const LINE: [&str; 3] = ["lever[face=floor]", "repeater[facing=west]", "redstone_lamp"];
const BENCH: &str = r#"
inputs.a.at = [0, 1, 0]
outputs.y.at = [2, 1, 0]
[[test]]
name = "t"
script = "set a = 1\nsettle 20gt\nexpect y == 1"
"#;

struct Folder(tempfile::TempDir);

impl Folder {
    /// With the files of `data`, and [`LINE`] as `line.schem` and `line.toml`.
    fn new() -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        for entry in
            Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/safety/data").read_dir().unwrap()
        {
            let entry = entry.unwrap();
            fs::copy(entry.path(), folder.0.path().join(entry.file_name())).unwrap();
        }
        folder.add("line", &row(&LINE));
        folder
    }

    /// Saves a build, and a testbench that names it.
    fn add(&self, name: &str, build: &Build) {
        build.save(self.path(&format!("{name}.schem"))).unwrap();
        self.write(&format!("{name}.toml"), &format!("build = '{name}.schem'{BENCH}"));
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.path(name), text).unwrap();
    }

    fn contents(&self) -> BTreeMap<PathBuf, Option<Vec<u8>>> {
        let entries = walkdir::WalkDir::new(&self.0).into_iter().map(|it| it.unwrap().into_path());
        entries.map(|path| (path.clone(), fs::read(path).ok())).collect()
    }

    fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_redwire"));
        command.args(shlex::split(line).unwrap()).current_dir(&self.0).env_remove("RUST_LOG");
        command
    }

    /// The standard output and error of a command that must end with this status.
    fn run(&self, line: &str, status: i32) -> [String; 2] {
        let output = self.command(line).output().unwrap();
        let printed =
            [output.stdout, output.stderr].map(|it| String::from_utf8_lossy(&it).into_owned());
        assert_eq!(output.status.code(), Some(status), "{line}: {printed:?}");
        printed
    }

    fn json(&self, line: &str) -> Value {
        serde_json::from_str(&self.run(&format!("{line} --json"), 0)[0]).unwrap()
    }

    /// The command must end with status 2 for this cause, and leave every file as it was.
    fn refuses(&self, line: &str, cause: &str) {
        let before = self.contents();
        let [stdout, stderr] = self.run(line, 2);
        assert!(stdout.is_empty() && stderr.contains(cause), "{line}: {stdout}{stderr}");
        assert!(self.contents() == before, "{line} changed the folder");
    }
}

/// These blocks along x, on stone.
fn row(blocks: &[&str]) -> Build {
    let mut world = World::new();
    for (x, block) in (0..).zip(blocks) {
        world.set([x, 0, 0].into(), "stone".parse().unwrap());
        world.set([x, 1, 0].into(), block.parse().unwrap());
    }
    Build::new(world)
}
