//! The testing commands, run as a user runs them in a folder that has the examples.

mod bare_runs;
mod commands;
mod costs;
mod diagnosis;
mod export;
mod periods;
mod play;
mod proofs;
mod rpc;
mod tutorial;

use std::fs;
use std::path::Path;
use std::process::Command;

struct Folder(tempfile::TempDir);

struct Output {
    status: i32,
    stdout: String,
    stderr: String,
}

impl Folder {
    fn with_examples() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let copies = folder.path().join("examples");
        fs::create_dir(&copies).unwrap();
        for entry in
            fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("../../examples")).unwrap()
        {
            let entry = entry.unwrap();
            if entry.path().is_file() {
                fs::copy(entry.path(), copies.join(entry.file_name())).unwrap();
            }
        }
        Self(folder)
    }

    /// Runs a command line that starts with `redwire`.
    fn run(&self, line: &str) -> Output {
        let arguments = shlex::split(line.strip_prefix("redwire ").unwrap()).unwrap();
        let mut command = Command::new(env!("CARGO_BIN_EXE_redwire"));
        let output = command.args(arguments).current_dir(self.0.path()).output().unwrap();
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Output { status: output.status.code().unwrap(), stdout, stderr }
    }

    fn read(&self, file: &str) -> String {
        fs::read_to_string(self.0.path().join(file)).unwrap()
    }

    fn write(&self, file: &str, text: &str) {
        fs::write(self.0.path().join(file), text).unwrap();
    }
}
