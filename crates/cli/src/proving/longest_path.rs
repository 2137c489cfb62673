//! The static half of what `redwire timing` prints.

use redwire_proof::{LongestPath, OutputPath, StaticTiming};

use crate::testing::shared::{counted, say};

/// A longer path is shown by this many of its first and of its last steps.
const ENDS_SHOWN: usize = 6;

pub fn print(timing: &StaticTiming) -> std::io::Result<()> {
    say("\nstatic longest paths, whether or not any change of the inputs takes them")?;
    if let Some(caveat) = &timing.caveat {
        say(format_args!("they are no bounds here, since {caveat}"))?;
    }
    for OutputPath { name, longest, .. } in &timing.outputs {
        match longest {
            Ok(Some(path)) => print_path(name, path)?,
            Ok(None) => say(format_args!("\n{name}: no path from the inputs"))?,
            Err(doubt) => say(format_args!("\n{name}: no longest path, since {doubt}"))?,
        }
    }
    Ok(())
}

fn print_path(name: &str, path: &LongestPath) -> std::io::Result<()> {
    let LongestPath { delay, bound, from, to, steps, .. } = path;
    say(format_args!("\n{name}: longest path {delay}, from {from} to {to}"))?;
    let hidden = ENDS_SHOWN..steps.len().saturating_sub(ENDS_SHOWN);
    for (index, step) in steps.iter().enumerate() {
        if hidden.len() < 2 || !hidden.contains(&index) {
            say(format_args!(
                "  {:>6}  {} at {}",
                step.time.to_string(),
                step.block.name(),
                step.pos
            ))?;
        } else if index == hidden.start {
            say(format_args!("          ({})", counted(hidden.len() as u64, "more gate")))?;
        }
    }
    if bound > delay {
        say(format_args!("  up to {bound} if repeaters stretch short pulses"))?;
    }
    match path.burnout {
        Some(pos) => say(format_args!("  longer if a torch burns out, as the one at {pos} might")),
        None => Ok(()),
    }
}
