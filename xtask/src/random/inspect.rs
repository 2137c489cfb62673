//! Everything that a user can read from a simulator, compared between two.

use std::fmt::{self, Debug};

use redwire::{BlockPos, BlockView, Simulator};

/// What differs, in words.
pub type Agreement = Result<(), String>;

pub fn same<T: PartialEq + Debug>(what: impl fmt::Display, reference: T, other: T) -> Agreement {
    if reference == other {
        return Ok(());
    }
    Err(format!("{what}\n  reference: {reference:?}\n  other run: {other:?}"))
}

pub fn same_lists<T: PartialEq + Debug>(what: &str, reference: &[T], other: &[T]) -> Agreement {
    (0..reference.len().max(other.len())).try_for_each(|index| {
        same(format_args!("{what}, entry {index}"), reference.get(index), other.get(index))
    })
}

/// What can be read without making the compiled engine write out its world.
pub fn glance(reference: &Simulator, other: &Simulator, positions: &[BlockPos]) -> Agreement {
    for &pos in positions {
        let read = |simulator: &Simulator| {
            (simulator.block(pos), simulator.level(pos), simulator.comparator_output(pos))
        };
        same(format_args!("state, level and output at {pos}"), read(reference), read(other))?;
        same(format_args!("items at {pos}"), reference.items(pos), other.items(pos))?;
    }
    same_lists("pending ticks", &reference.pending(), &other.pending())?;
    same("run state", reference.run_state(), other.run_state())?;
    let wait = |simulator: &Simulator| Some(simulator.next_activity()?.since(simulator.time()));
    same("time to the next activity", wait(reference), wait(other))
}

/// For two simulators that have run the same build for the same time.
pub fn same_state(reference: &mut Simulator, other: &mut Simulator) -> Agreement {
    same("ticks fired", reference.stats().fired, other.stats().fired)?;
    glance(reference, other, &[])?;
    same_worlds(reference, other)
}

pub fn same_worlds(reference: &mut Simulator, other: &mut Simulator) -> Agreement {
    let (ours, theirs) = (reference.world(), other.world());
    if let Some(&pos) = ours.differences(theirs).first() {
        same(format_args!("the world at {pos}"), ours.get(pos), theirs.get(pos))?;
    }
    // A block entity that holds nothing is as good as none.
    let blank = Default::default();
    for (pos, _) in ours.block_entities().chain(theirs.block_entities()) {
        let [ours, theirs] = [ours, theirs].map(|world| world.block_entity(pos).unwrap_or(&blank));
        same(format_args!("the block entity at {pos}"), ours, theirs)?;
    }
    Ok(())
}
