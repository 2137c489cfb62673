//! What each release stored must open, and go on as it did there. See the README beside this file.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use redwire::formats::Case;
use redwire::{Build, Engine};
use serde_json::Value;

const RELEASES: [&str; 1] = ["236f1e4"];
/// The game tick of its case after which each run was saved. No action comes later.
const SAVED_AT: u64 = 43;
/// Only the type of these is promised: they are measurements, or text for people.
const UNPROMISED: [&str; 6] =
    ["compiled_share", "seconds", "warnings", "message", "detail", "rerun"];

fn folder(release: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/release").join(release)
}

fn files_in(name: &str) -> Vec<PathBuf> {
    let folders = RELEASES.map(|release| fs::read_dir(folder(release).join(name)).unwrap());
    let files: Vec<_> = folders.into_iter().flatten().map(|entry| entry.unwrap().path()).collect();
    assert!(!files.is_empty());
    files
}

fn assert_passes(case: &Case, file: &Path) {
    assert!(!case.expect.is_empty(), "{} expects nothing", file.display());
    for engine in [Engine::Reference, Engine::Compiled] {
        let frames: Result<Vec<_>, _> = redwire::replay(case, engine).unwrap().collect();
        if let Some(difference) = case.first_difference(&frames.unwrap()) {
            panic!("{} on {engine:?}: {difference}", file.display());
        }
    }
}

#[test]
fn cases_give_the_frames_that_they_gave() {
    for file in files_in("cases") {
        assert_passes(&Case::read(&file).unwrap(), &file);
    }
}

#[test]
fn saved_runs_go_on_as_their_cases_do() {
    for file in files_in("runs") {
        let name = Path::new(file.file_name().unwrap()).with_extension("json");
        let mut rest =
            Case::read(file.parent().unwrap().with_file_name("cases").join(name)).unwrap();
        rest.build = Build::open(&file).unwrap();
        rest.actions.clear();
        rest.ticks -= SAVED_AT;
        rest.expect.retain(|frame| frame.tick > SAVED_AT);
        rest.expect.iter_mut().for_each(|frame| frame.tick -= SAVED_AT);
        assert_passes(&rest, &file);
    }
}

/// An object may have gained keys, and nothing else may have changed.
fn assert_kept(then: &Value, now: &Value, place: &str) {
    assert_eq!(std::mem::discriminant(then), std::mem::discriminant(now), "{place} is {now}");
    match (then, now) {
        _ if UNPROMISED.iter().any(|key| place.ends_with(key)) => {}
        (Value::Object(then), Value::Object(now)) => {
            for (key, then) in then {
                let place = format!("{place} .{key}");
                assert_kept(
                    then,
                    now.get(key).unwrap_or_else(|| panic!("{place} is gone")),
                    &place,
                );
            }
        }
        (Value::Array(then), Value::Array(now)) if then.len() == now.len() => {
            then.iter().zip(now).for_each(|(then, now)| assert_kept(then, now, place));
        }
        _ => assert_eq!(then, now, "{place}"),
    }
}

#[test]
fn testbenches_and_commands_give_the_results_that_they_gave() {
    for folder in RELEASES.map(folder) {
        let records = fs::read_to_string(folder.join("commands.jsonl")).unwrap();
        assert!(!records.is_empty());
        for record in records.lines() {
            let record: Value = serde_json::from_str(record).unwrap();
            let line = record["command"].as_str().unwrap();
            let mut command = Command::new(env!("CARGO_BIN_EXE_redwire"));
            let output = command.args(line.split(' ')).current_dir(&folder).output().unwrap();
            let errors = String::from_utf8_lossy(&output.stderr);
            assert_eq!(record["status"], output.status.code().unwrap(), "{line}: {errors}");
            assert_kept(&record["output"], &serde_json::from_slice(&output.stdout).unwrap(), line);
        }
    }
}
