//! A run is not lost to a late error or to a signal.

use std::fs;
use std::io::{BufRead, BufReader};
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Command, Stdio};

use redwire::tick::{PendingTick, TickPriority};
use redwire::{Block, Build};
use serde_json::Value;

use crate::{Folder, LINE, row};

const FOR_EVER: &str = "run clock.schem --ticks 1000000000000000";

/// `clock.schem` has two observers that watch each other, and then `more`.
fn with_clock(more: &[&str]) -> Folder {
    let mut build = row(&[&["observer[facing=east]", "observer[facing=west]"], more].concat());
    let (pos, priority) = ([0, 1, 0].into(), TickPriority::Normal);
    build.pending.push(PendingTick { pos, target: Block::OBSERVER, delay: 2, priority });
    let folder = Folder::new();
    folder.add("clock", &build);
    folder
}

fn assert_saved_after(folder: &Folder, ticks: impl std::fmt::Display) {
    folder.run(&format!("run clock.schem --ticks {ticks} --save same.schem"), 0);
    let [saved, same] =
        ["out.schem", "same.schem"].map(|name| fs::read(folder.path(name)).unwrap());
    assert!(saved == same);
}

/// Starts a command, and waits for a line on its standard error that has these words.
fn start(mut command: Command, words: &str) -> Child {
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(child.stderr.take().unwrap()).lines();
    assert!(lines.any(|line| line.unwrap().contains(words)));
    child
}

fn send(child: &Child, signals: &[&str]) {
    for signal in signals {
        Command::new("sh")
            .args(["-c", &format!("kill -{signal} {}", child.id())])
            .status()
            .unwrap();
    }
}

#[test]
fn a_click_that_is_bound_to_fail_is_refused_before_the_run() {
    let folder = with_clock(&[]);
    let line = format!("{FOR_EVER} --save out.schem --use");
    folder
        .refuses(&format!("{line} 1,0,0@999999999999999"), "the block at 1,0,0 is minecraft:stone");
    folder.refuses(&format!("{line} 0,999,0@999999999999999"), "outside the world");
}

#[test]
fn a_click_that_a_piston_could_mend_is_tried_and_its_failure_saves_the_state() {
    let folder =
        with_clock(&["air", "lever[face=floor]", "piston[facing=east]", "note_block", "air"]);
    let line = "run clock.schem --ticks 200 --save out.schem --use 6,1,0@101";
    let [_, stderr] = folder.run(line, 2);
    assert!(
        stderr.contains("will fail") && stderr.contains("the state after tick 101"),
        "{stderr}"
    );
    assert_saved_after(&folder, 101);
    folder.run(&format!("{line} --use 3,1,0"), 0);
}

#[test]
fn a_full_disk_under_the_waveform_saves_the_state() {
    let folder = with_clock(&[]);
    let options = "--save out.schem --probe 0,1,0 --csv /dev/full";
    let [_, stderr] = folder.run(&format!("{FOR_EVER} {options}"), 2);
    let (_, rest) = stderr.split_once("the state after tick ").unwrap();
    assert_saved_after(&folder, rest.lines().next().unwrap());
    // So short a table fails only as it is closed.
    folder.run(&format!("run clock.schem --ticks 7 {options}"), 2);
    assert_saved_after(&folder, 7);
}

#[test]
fn a_build_that_outgrows_its_format_is_saved_in_another() {
    let folder = Folder::new();
    let mut world = row(&[LINE[0], "piston[facing=east]", "gold_block"]).world;
    world.set([-65_532, 0, 0].into(), Block::STONE.into());
    folder.add("long", &Build::new(world));
    folder.write("out-rescued-1.nbt", "taken");
    let [_, stderr] = folder.run("run long.schem --ticks 9 --use 65532,1,0 --save out.schem", 2);
    assert!(
        stderr.contains("at most 65535") && stderr.contains("saved in out-rescued-2.nbt"),
        "{stderr}"
    );
    let rescued = Build::open(folder.path("out-rescued-2.nbt")).unwrap();
    assert_eq!(rescued.world.get([3, 1, 0].into()).block(), Block::GOLD_BLOCK);
}

#[test]
fn sigterm_and_sighup_save_the_state_even_if_they_come_twice() {
    for (signal, status) in [("TERM", 143), ("HUP", 129)] {
        let folder = with_clock(&[]);
        let line = format!("{FOR_EVER} --save out.schem --probe 0,1,0 --csv out.csv --json -vv");
        let child = start(folder.command(&line), "running");
        send(&child, &[signal, signal]);
        let output = child.wait_with_output().unwrap();
        assert_eq!(output.status.code(), Some(status));
        assert_saved_after(
            &folder,
            &serde_json::from_slice::<Value>(&output.stdout).unwrap()["ticks"],
        );
        assert!(fs::read_to_string(folder.path("out.csv")).unwrap().starts_with("tick,"));
    }
}

#[test]
fn under_nohup_a_hangup_does_not_stop_the_run() {
    let folder = with_clock(&[]);
    let mut command = Command::new("nohup");
    command.arg(env!("CARGO_BIN_EXE_redwire")).current_dir(&folder.0);
    command.args(FOR_EVER.split(' ')).args(["--save", "out.schem"]);
    let mut child = start(command, "not at rest");
    send(&child, &["HUP", "TERM"]);
    assert_eq!(child.wait().unwrap().code(), Some(143));
}

#[test]
fn a_signal_in_the_middle_of_a_write_leaves_nothing_behind() {
    for (signal, number) in [("INT", 2), ("TERM", 15)] {
        let folder = Folder::new();
        folder.write("out.vcd", "old");
        let before = folder.contents();
        // With its first draft open, the command waits for somebody to read the pipe.
        Command::new("mkfifo").arg(folder.path("pipe")).status().unwrap();
        let mut child = start(folder.command("eval line.toml --vcd out.vcd --csv pipe -v"), "ran");
        let count = || folder.0.path().read_dir().unwrap().count();
        let without_draft = before.keys().filter(|path| path.is_file()).count() + 1;
        while count() == without_draft {
            assert_eq!(child.try_wait().unwrap(), None);
            std::thread::yield_now();
        }
        send(&child, &[signal]);
        assert_eq!(child.wait().unwrap().signal(), Some(number));
        fs::remove_file(folder.path("pipe")).unwrap();
        assert!(folder.contents() == before);
    }
}
