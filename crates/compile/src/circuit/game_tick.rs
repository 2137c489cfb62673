//! A game tick: the ring's ticks and the scheduler's, merged into the game's one order.

use redwire_blocks::Kind;
use redwire_tick::{GameTicks, GameTime, MAX_TICKS_PER_GAME_TICK};
use redwire_update::cooperation::{Cooperate, Job};
use redwire_update::{Reference, SimError};

use super::Circuit;
use super::fire::Firing;
use super::load::copy_ring_to_scheduler;
use super::program::{Program, with_clock};
use crate::ring::PRIORITIES;

/// The hot loop comes back after so many game ticks, and sooner in a young run, so that gangs can form.
const LONGEST_STRETCH: u64 = 256;

#[inline]
pub(super) fn run(firing: &mut Firing, first: GameTime, last: GameTime) -> Result<(), SimError> {
    let (program, reference) = (&mut firing.circuit.program, &mut *firing.reference);
    let theirs = reference.next_activity().map_or(last, |theirs| GameTime(theirs.0 - 1));
    let stretch = GameTicks(LONGEST_STRETCH.min(program.nodes.fired / 8));
    let until = last.min(theirs).min(first + stretch);
    reference.set_time(first);
    if firing.reports_ticks || program.has_too_many_scripts() {
        program.pause(reference).scatter();
    } else {
        program.merge_if_due();
    }
    if firing.reports_ticks
        || until < first
        || program.nodes.due_at_most(first) > MAX_TICKS_PER_GAME_TICK
    {
        collect(firing.circuit, reference);
    } else if run_hot(program, until, reference) {
        return Ok(());
    }
    let result = finish(firing);
    if result.is_err() {
        firing.circuit.program.nodes.abandon(firing.reference.time());
    }
    result
}

/// Runs game ticks in which the reference engine has nothing due, and says whether the last has ended.
fn run_hot(program: &mut Program, until: GameTime, reference: &mut Reference) -> bool {
    program.nodes.begin(reference.time());
    with_clock(reference, |clock| {
        while let Err(stop) = program.nodes.run(clock, until) {
            if !program.relink(stop) {
                return false;
            }
        }
        true
    })
}

fn collect(Circuit { program, losses, .. }: &mut Circuit, reference: &mut Reference) {
    let (now, scheduler) = (reference.time(), reference.block_ticks());
    let earliest = scheduler.next_due().filter(|&due| due <= now);
    let due_at_most = program.nodes.due_at_most(now) + earliest.map_or(0, |_| scheduler.len());
    // The scheduler knows every special case.
    if due_at_most > MAX_TICKS_PER_GAME_TICK || earliest.is_some_and(|due| due < now) {
        copy_ring_to_scheduler(program, reference);
        program.pause(reference).clear_ring();
        losses.overflowed_ticks += due_at_most.min(MAX_TICKS_PER_GAME_TICK) as u64;
    }
    program.nodes.begin(now);
    if reference.block_ticks().next_due().is_none_or(|due| due > now) {
        return;
    }
    reference.block_ticks_mut().collect(now);
    for tick in reference.block_ticks().collected() {
        if let Some(node) = program.node_of(tick.pos, tick.target)
            && program.nodes.word(node).is_freed_by_collection()
        {
            program.nodes.update(node, |word| word.with_pending(false));
        }
    }
}

fn finish(firing: &mut Firing) -> Result<(), SimError> {
    for rank in 0..PRIORITIES.len() {
        fire_merged(firing, rank)?;
    }
    while firing.reference.block_ticks().peek_next().is_some() {
        fire_collected(firing)?;
    }
    firing.pause();
    if firing.reference.later_phases_due().is_some_and(|due| due <= firing.reference.time()) {
        firing.perform(Job::LaterPhases)?;
    }
    Ok(())
}

/// Fires one of the ring's lists, and the collected ticks that come before its end.
#[inline]
fn fire_merged(firing: &mut Firing, rank: usize) -> Result<(), SimError> {
    let (now, priority) = (firing.reference.time(), PRIORITIES[rank]);
    loop {
        let list = firing.circuit.program.nodes.ring().at(now)[rank].waiting();
        if list.is_empty() {
            return Ok(());
        }
        let scheduler = firing.reference.block_ticks();
        let ahead = scheduler.peek_next().map_or(list.len(), |next| {
            list.partition_point(|entry| {
                (priority, entry.order_before(scheduler.next_order())) < (next.priority, next.order)
            })
        });
        match ahead {
            0 => fire_collected(firing)?,
            _ => fire_from_ring(firing, rank, ahead)?,
        }
    }
}

/// Scattering the gangs lengthens the list, so it may leave some of those ticks to the next call.
fn fire_from_ring(firing: &mut Firing, rank: usize, mut count: usize) -> Result<(), SimError> {
    let now = firing.reference.time();
    while count > 0 {
        let program = &mut firing.circuit.program;
        if !firing.reports_ticks {
            let (fired, stop) = program.nodes.fire_some(now, rank, count);
            count -= fired;
            if stop.is_none_or(|stop| program.relink(stop)) {
                continue;
            }
        }
        let next = program.nodes.ring().at(now)[rank].waiting()[0].node;
        if program.is_bound(next) {
            program.pause(firing.reference).release(next);
        }
        let node = program.nodes.take_next(now, rank);
        firing.fire(node, PRIORITIES[rank])?;
        count -= 1;
    }
    Ok(())
}

/// Fires the scheduler's next collected tick, which may still be a compiled node's.
fn fire_collected(firing: &mut Firing) -> Result<(), SimError> {
    let Some(tick) = firing.reference.block_ticks_mut().take_next() else { return Ok(()) };
    if let Some(node) = firing.circuit.program.node_of(tick.pos, tick.target) {
        if firing.circuit.program.is_bound(node) {
            firing.pause().release(node);
        }
        return firing.fire(node, tick.priority);
    }
    let job = Job::BlockTick(tick.pos, tick.target, tick.priority);
    match tick.target.kind() {
        // It has been placed since the circuit was compiled.
        Kind::Repeater | Kind::Comparator | Kind::Torch | Kind::Lamp => firing.perform_curable(job),
        _ => firing.perform(job),
    }
}
