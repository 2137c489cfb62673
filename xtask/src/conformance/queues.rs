//! Holds both engines to the game's own record of its queue of block ticks.
//!
//! A file has lists by case and by tick, each taken before that tick's actions. A list is either of
//! positions, in the order in which they were scheduled, or of positions with delay and priority, in
//! the order in which they will run. The cases lie somewhere below the file's folder.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use redwire::formats::Case;
use redwire::{BlockView, Engine, Simulator};

use super::case::recorded_under;
use crate::random::Player;

type Queue = Vec<Vec<i64>>;
type Queues = BTreeMap<u64, Queue>;

pub fn check(path: &Path) -> Result<()> {
    let recorded: BTreeMap<String, Queues> = serde_json::from_slice(&fs::read(path)?)?;
    ensure!(!recorded.is_empty(), "it has no lists");
    let files = crate::files_under(&path.with_file_name("."))?;
    for (name, queues) in recorded {
        let file = files.iter().find(|file| file.ends_with(format!("{name}.json")));
        let file = file.with_context(|| format!("there is no case {name}"))?;
        let mut case = Case::read(file)?;
        for game in
            [Some(case.build.world.game()), recorded_under(file, &case)?].into_iter().flatten()
        {
            case.build.world.set_game(game);
            for engine in [Engine::Reference, Engine::Compiled] {
                check_case(&case, engine, &queues)
                    .with_context(|| format!("{name} under {game}, {engine:?} engine"))?;
            }
        }
    }
    Ok(())
}

fn check_case(case: &Case, engine: Engine, queues: &Queues) -> Result<()> {
    for (&tick, expected) in queues {
        let mut case = case.clone();
        case.actions.retain(|action| action.tick < tick);
        let mut player = Player::new(&case, Simulator::with_engine(case.build.clone(), engine)?);
        player.play_to(tick, &mut ());

        let (mut pending, width) =
            (player.simulator.pending(), expected.first().map_or(3, Vec::len));
        if width > 3 {
            pending.sort_by_key(|tick| (tick.delay, tick.priority));
        }
        let entries = pending.iter().map(|tick| {
            let [x, y, z] = <[i32; 3]>::from(tick.pos).map(i64::from);
            [x, y, z, tick.delay, tick.priority.index().into()].into_iter().take(width).collect()
        });
        let got: Queue = entries.collect();
        ensure!(got == *expected, "at tick {tick} the queue is {got:?}, not {expected:?}");
    }
    Ok(())
}
