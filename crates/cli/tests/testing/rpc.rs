use std::fs::File;
use std::process::Command;

use serde_json::Value;

use crate::Folder;

#[test]
fn the_conversation_in_the_manual_goes_as_shown() {
    let (folder, manual) = (Folder::with_examples(), include_str!("../../../../docs/rpc.md"));
    let lines = |arrow| manual.lines().filter_map(move |line: &str| line.strip_prefix(arrow));
    folder.write("requests", &Vec::from_iter(lines("--> ")).join("\n"));
    let mut command = Command::new(env!("CARGO_BIN_EXE_redwire"));
    command.args(["rpc", "examples/adder.toml"]).current_dir(folder.0.path());
    let output =
        command.stdin(File::open(folder.0.path().join("requests")).unwrap()).output().unwrap();
    let parse = |line: &str| serde_json::from_str::<Value>(line).unwrap();
    let replies: Vec<_> = std::str::from_utf8(&output.stdout).unwrap().lines().map(parse).collect();
    assert!(output.status.success() && replies.len() > 3);
    assert_eq!(replies, Vec::from_iter(lines("<-- ").map(parse)));
}
