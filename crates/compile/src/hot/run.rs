//! The loop itself.
//!
//! # Safety
//! It indexes without checks. That rests on four invariants, which every function that `hot` offers
//! keeps whatever its arguments, if need be by a panic. Debug builds check them at each use, mostly
//! through the checks of `get_unchecked`:
//! 1. the ring, `fresh`, the tallied ports and every script name only nodes and ports that exist;
//! 2. a node's link is a node, a tallied port or a header, as its dispatch says; a header, and its
//!    alternative, names a header; and its steps, and its guards if they can be checked, come to
//!    a last one;
//! 3. `fresh` has room for one more. When the loop starts a game tick there is room for every node
//!    and every tick that is due, and a node once scheduled is pending until its tick has fired;
//! 4. the burnout records have room for one more than the ticks that are due.
#![allow(unsafe_code)]

use std::marker::PhantomData;

use redwire_tick::{GameTime, MAX_TICKS_PER_GAME_TICK};

use super::burnout::Record;
use super::code::Cell;
use super::stop::{Cause, Halt};
use super::tables::{Dispatch, NO_EDGE, SCRIPTED_FROM, TALLYING_FROM, Tables, Tick};
use super::{Clock, Node, Nodes, Script, Stop, TalliedPort, make_room};
use crate::graph::NodeId;
use crate::ring::Entry;
use crate::word::Word;

/// The end of a buffer that is being added to.
struct Appender<'a, T> {
    next: *mut T,
    start: *mut T,
    end: *mut T,
    buffer: PhantomData<&'a mut [T]>,
}

impl<'a, T: Copy> Appender<'a, T> {
    #[inline(always)]
    fn new(buffer: &'a mut [T], len: usize) -> Self {
        let std::ops::Range { start, end } = buffer.as_mut_ptr_range();
        Self { next: start.wrapping_add(len), start, end, buffer: PhantomData }
    }

    /// Writes an item, and keeps it if `count` is 1. That needs no branch.
    #[inline(always)]
    unsafe fn push(&mut self, item: T, count: usize) {
        debug_assert!(self.next < self.end && count <= 1);
        // SAFETY: the caller promises room.
        unsafe {
            self.next.write(item);
            self.next = self.next.add(count);
        }
    }

    #[inline(always)]
    fn len(&self) -> usize {
        (self.next.addr() - self.start.addr()) / size_of::<T>()
    }
}

/// What a tick touches, borrowed apart so that it can stay in registers.
struct Run<'a> {
    tables: &'a Tables,
    words: &'a mut [Word],
    nodes: &'a mut [Node],
    ports: &'a mut [TalliedPort],
    code: &'a [Cell],
    fresh: Appender<'a, NodeId>,
    records: Appender<'a, Record>,
    now: u32,
    /// The ticks that have fired with their leaders'.
    merged_ticks: u64,
}

/// Borrows a [`Run`], and leaves the ring free.
macro_rules! run {
    ($nodes:ident, $now:expr) => {
        Run {
            tables: $nodes.tables,
            words: &mut $nodes.words,
            nodes: &mut $nodes.nodes,
            ports: &mut $nodes.ports,
            code: &$nodes.code,
            fresh: Appender::new(&mut $nodes.fresh, $nodes.fresh_len),
            records: Appender::new(&mut $nodes.burnout.records, $nodes.burnout.len),
            now: $now.0 as u32,
            merged_ticks: 0,
        }
    };
}

/// Each method needs the invariants to hold, and its nodes, steps and scripts to be among theirs.
impl<'a> Run<'a> {
    #[inline(always)]
    unsafe fn node(&mut self, node: NodeId) -> &mut Node {
        // SAFETY: invariant 1.
        unsafe { self.nodes.get_unchecked_mut(node as usize) }
    }

    #[inline(always)]
    unsafe fn word(&mut self, node: NodeId) -> &mut Word {
        // SAFETY: invariant 1.
        unsafe { self.words.get_unchecked_mut(node as usize) }
    }

    /// Changes a word and, if `notifies` is odd, schedules the node should it then need a tick.
    #[inline(always)]
    unsafe fn change(&mut self, node: NodeId, notifies: u8, change: impl FnOnce(Word) -> Word) {
        // SAFETY: invariants 1 and 3.
        unsafe {
            let word = change(*self.word(node));
            let schedules = self.tables.schedules[usize::from(word.0)] & notifies;
            *self.word(node) = Word(word.0 | u16::from(schedules));
            self.fresh.push(node, schedules.into());
        }
    }

    #[inline(always)]
    unsafe fn add(&mut self, node: NodeId, amount: u16, notifies: u8) {
        // SAFETY: as the caller promises.
        unsafe { self.change(node, notifies, |word| Word(word.0.wrapping_add(amount))) }
    }

    #[inline(always)]
    unsafe fn move_in_tally(&mut self, tally: u32, edge: u8, notifies: u8) {
        // SAFETY: invariant 1.
        unsafe {
            let port = self.ports.get_unchecked_mut(tally as usize);
            let highest = port.tally.add(&self.tables.tally_changes[usize::from(edge)]);
            let (node, mask) = (port.node, port.mask);
            self.change(node, notifies, |word| word.with_port(mask, highest));
        }
    }

    /// Takes a local step.
    #[inline(always)]
    unsafe fn take(&mut self, step: &Cell) {
        let lit = |word: Word| Word(word.0.wrapping_add(step.amount())).lit_if_powered();
        // SAFETY: as the caller promises.
        unsafe {
            match step.tally() {
                Some((tally, edge)) => self.move_in_tally(tally, edge, step.notifies()),
                None if step.is_for_a_lamp() => self.change(step.node(), u8::MAX, lit),
                None => self.add(step.node(), step.amount(), step.notifies()),
            }
        }
    }

    /// Visits the steps of a script if `DIRECTION` is 1, and its guards if that is -1.
    #[inline(always)]
    unsafe fn walk<const DIRECTION: isize>(
        &mut self,
        header: *const Cell,
        mut visit: impl FnMut(&mut Self, &Cell),
    ) {
        let mut place = header;
        loop {
            // SAFETY: invariant 2.
            let cell = unsafe {
                place = place.offset(DIRECTION);
                debug_assert!(self.code.as_ptr_range().contains(&place));
                &*place
            };
            visit(self, cell);
            if cell.is_last() {
                return;
            }
        }
    }

    #[inline(always)]
    unsafe fn guards_hold(&mut self, header: *const Cell) -> bool {
        // With no early exit, the loads overlap.
        let mut differences = 0;
        // SAFETY: as the caller promises.
        unsafe {
            self.walk::<-1>(header, |run, guard| {
                let state = run.word(guard.node()).state();
                differences |= run.tables.levels[usize::from(state)] ^ guard.level();
            });
        }
        differences == 0
    }

    /// Gives a node the word that its tick leaves.
    #[inline(always)]
    unsafe fn commit<const HAS_TORCHES: bool>(&mut self, node: NodeId, tick: &Tick) {
        // SAFETY: invariants 1 and 4.
        unsafe {
            *self.word(node) = tick.after;
            if HAS_TORCHES {
                self.records.push(Record { torch: node, time: self.now }, tick.turn_offs());
            }
        }
    }

    /// Fires ticks from the start of a list, and says whether that is all of them.
    #[inline(always)]
    unsafe fn fire<const HAS_TORCHES: bool>(&mut self, list: &[Entry], halt: &mut Halt) -> bool {
        let (tables, mut rest) = (self.tables, list.iter());
        halt.cause = loop {
            let Some(&Entry { node: id, .. }) = rest.next() else { return true };
            // SAFETY: invariants 1 and 2.
            unsafe {
                let (word, Node { dispatch, link }) = (*self.word(id), *self.node(id));
                let tick = &tables.ticks[usize::from(word.0)];
                let index = usize::from(dispatch.0) + usize::from(tick.code);
                if index < SCRIPTED_FROM {
                    self.commit::<HAS_TORCHES>(id, tick);
                    self.add(link, tables.amounts[index], u8::MAX);
                    continue;
                }
                if index >= TALLYING_FROM {
                    let Some(&edge) = tables.faded.get(index - TALLYING_FROM) else {
                        break Cause::Unusual;
                    };
                    self.commit::<HAS_TORCHES>(id, tick);
                    self.move_in_tally(link, edge, u8::MAX);
                    continue;
                }
                debug_assert!((link as usize) < self.code.len());
                let header = self.code.as_ptr().add(link as usize);
                let (tag, before) = ((*header).tag(), self.fresh.next);
                if tag.is_plain(tick.edge()) {
                    self.commit::<HAS_TORCHES>(id, tick);
                    self.walk::<1>(header, |run, step| {
                        run.add(step.node(), step.amount(), u8::MAX)
                    });
                } else if tag.is_for(tick.edge()) {
                    if tag.checks_guards_first() && !self.guards_hold(header) {
                        break Cause::Guard;
                    }
                    self.commit::<HAS_TORCHES>(id, tick);
                    self.walk::<1>(header, |run, step| run.take(step));
                } else if tick.edge() != NO_EDGE {
                    break Cause::Edge;
                } else if self.node(id).dispatch == Dispatch::SCRIPTED {
                    self.commit::<false>(id, tick);
                    self.merged_ticks += (*header).merged();
                    continue;
                } else {
                    break Cause::Unusual;
                }
                let scheduled = self.fresh.next.offset_from_unsigned(before);
                if (*header).checks_guards_after(scheduled) && !self.guards_hold(header) {
                    (halt.word, halt.scheduled) = (word, scheduled);
                    break Cause::Order;
                }
                self.node(id).link = (*header).script();
                self.merged_ticks += (*header).merged();
            }
        };
        halt.left = rest.len() + 1;
        false
    }
}

impl Nodes {
    /// Fires what is left of the clock's game tick, and then every game tick up to `until` that is
    /// within the game's limit on ticks. The clock is left at the last one that it began.
    #[inline(never)]
    pub fn run(&mut self, clock: &mut Clock, until: GameTime) -> Result<(), Stop> {
        let mut due = self.ring.due_at(clock.now);
        loop {
            self.fire_game_tick(clock.now, due)?;
            self.file_in_batches(clock);
            let Some(next) = self.ring.next_due(clock.now) else { return Ok(()) };
            due = self.ring.due_at(next);
            if next > until || due + self.merged() > MAX_TICKS_PER_GAME_TICK {
                return Ok(());
            }
            clock.now = next;
            self.begin(next);
        }
    }

    #[inline(always)]
    fn make_room_to_fire(&mut self, ticks: usize) {
        make_room(&mut self.fresh, self.fresh_len + self.nodes.len() + ticks + 1);
        make_room(&mut self.burnout.records, self.burnout.len + ticks + 1);
    }

    #[inline(always)]
    fn fire_game_tick(&mut self, now: GameTime, due: usize) -> Result<(), Stop> {
        self.make_room_to_fire(due);
        let mut run = run!(self, now);
        let [urgent @ .., normal] = self.ring.at_mut(now);
        // SAFETY: room has been made, and the parent keeps the other invariants.
        let is_done = unsafe {
            urgent
                .iter_mut()
                .all(|list| list.fire_all(|ticks| run.fire::<false>(ticks, &mut self.halt)))
                && normal.fire_all(|ticks| run.fire::<true>(ticks, &mut self.halt))
        };
        (self.fresh_len, self.burnout.len) = (run.fresh.len(), run.records.len());
        self.fired += run.merged_ticks;
        if is_done {
            self.fired += due as u64;
            return Ok(());
        }
        let rank = self.ring.at(now).iter().take_while(|list| list.is_empty()).count();
        let list = &mut self.ring.at_mut(now)[rank];
        list.advance(list.waiting().len() - self.halt.left);
        self.fired += (due - self.ring.due_at(now)) as u64;
        Err(self.stop(now, rank))
    }

    /// Fires the next `count` ticks of one list, and says how many it has and why no more.
    #[inline(never)]
    pub fn fire_some(&mut self, now: GameTime, rank: usize, count: usize) -> (usize, Option<Stop>) {
        self.make_room_to_fire(count);
        let mut run = run!(self, now);
        let list = &mut self.ring.at_mut(now)[rank];
        // SAFETY: room has been made, and the parent keeps the other invariants.
        let is_done = unsafe { run.fire::<true>(&list.waiting()[..count], &mut self.halt) };
        (self.fresh_len, self.burnout.len) = (run.fresh.len(), run.records.len());
        let fired = if is_done { count } else { count - self.halt.left };
        list.advance(fired);
        self.fired += fired as u64 + run.merged_ticks;
        (fired, (!is_done).then(|| self.stop(now, rank)))
    }

    /// Takes all of a local script's steps.
    #[inline]
    pub fn take_steps(&mut self, script: Script) {
        let start = self.local_header(script);
        make_room(&mut self.fresh, self.fresh_len + self.nodes.len() + 1);
        let mut run = run!(self, GameTime(0));
        // SAFETY: that is a header of this code, and there is room for every node.
        unsafe {
            let header = run.code.as_ptr().add(start as usize);
            run.walk::<1>(header, |run, step| run.take(step));
        }
        self.fresh_len = run.fresh.len();
    }
}
