//! Holds both engines to the game's own record of its queue of block ticks.
//!
//! The file has lists by case and by tick. Each is the positions in the order in which they were
//! scheduled, before that tick's actions. The cases lie somewhere below the file's folder.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use redwire::formats::Case;
use redwire::{Engine, Simulator};

use crate::random::Player;

type Queue = Vec<[i32; 3]>;

pub fn check(path: &Path) -> Result<()> {
    let recorded: BTreeMap<String, BTreeMap<u64, Queue>> =
        serde_json::from_slice(&fs::read(path)?)?;
    ensure!(!recorded.is_empty(), "it has no lists");
    let files = crate::files_under(&path.with_file_name("."))?;
    for (name, queues) in recorded {
        let file = files.iter().find(|file| file.ends_with(format!("{name}.json")));
        let case = Case::read(file.with_context(|| format!("there is no case {name}"))?)?;
        for engine in [Engine::Reference, Engine::Compiled] {
            for (&tick, expected) in &queues {
                let got = queue_at(case.clone(), engine, tick)?;
                ensure!(
                    got == *expected,
                    "{name}, tick {tick}, {engine:?} engine: the queue is {got:?}, not {expected:?}"
                );
            }
        }
    }
    Ok(())
}

fn queue_at(mut case: Case, engine: Engine, tick: u64) -> Result<Queue> {
    case.actions.retain(|action| action.tick < tick);
    let mut player = Player::new(&case, Simulator::with_engine(case.build.clone(), engine)?);
    player.play_to(tick, &mut ());
    Ok(player.simulator.pending().iter().map(|tick| tick.pos.into()).collect())
}
