//! A program between two ticks.
//!
//! While ticks fire, those that they schedule wait without their numbers, and a gang's members have
//! no words of their own. So whatever else changes a program needs a [`Paused`]: making one numbers
//! the ticks, and its methods scatter the gangs if they touch one.

use std::ops::Deref;

use redwire_tick::{GameTicks, GameTime};
use redwire_update::Reference;
use redwire_world::World;

use super::marks::{Detached, Marking};
use super::{Program, with_clock};
use crate::graph::NodeId;

pub struct Paused<'a> {
    program: &'a mut Program,
    now: GameTime,
}

impl Deref for Paused<'_> {
    type Target = Program;

    #[inline]
    fn deref(&self) -> &Program {
        self.program
    }
}

impl<'a> Paused<'a> {
    #[inline]
    pub(super) fn new(program: &'a mut Program, reference: &mut Reference) -> Self {
        if program.nodes.has_fresh_ticks() {
            with_clock(reference, |clock| program.nodes.file_fresh(clock));
        }
        Self { program, now: reference.time() }
    }

    /// Changes marks, and with them the scripts and the way in which the nodes are run.
    pub fn mark(&mut self, world: &World, change: impl FnOnce(&mut Marking)) -> Detached {
        let mut marking = Marking::new(&self.program.graph, world, &mut self.program.marks);
        change(&mut marking);
        let (outdated, detached) = marking.finish();
        if outdated.iter().any(|&node| self.is_bound(node)) {
            self.scatter();
        }
        for node in outdated {
            self.program.scripts.forget(node);
            self.program.plan(node);
        }
        detached
    }

    /// Parts every gang.
    #[inline]
    pub fn scatter(&mut self) {
        let program = &mut *self.program;
        if program.merging.has_gangs() {
            let mut freed = program.nodes.scatter(self.now);
            freed.extend(program.merging.start_again(program.nodes.fired));
            freed.into_iter().for_each(|node| program.plan(node));
        }
    }

    /// Frees a node from the gangs, for good.
    #[inline]
    pub fn release(&mut self, node: NodeId) {
        if self.is_bound(node) {
            self.program.merging.bar(self.program.nodes.members(&node, false));
            self.scatter();
        }
    }

    /// Gives a node a level. The inputs that it reaches are then to be refreshed.
    pub fn set_level(&mut self, node: NodeId, level: u8) {
        self.release(node);
        self.program.nodes.update(node, |word| word.with_level(level));
    }

    /// Works a node's input out from its sources.
    pub fn refresh_input(&mut self, node: NodeId) {
        self.release(node);
        self.program.nodes.refresh_input(&self.program.graph, node);
    }

    /// Notes that a node has a tick in the scheduler, unless it has one already. Says whether it had none.
    pub fn admit_tick(&mut self, node: NodeId) -> bool {
        let word = self.nodes.word(node);
        // Only gates, torches, lamps and observers keep count.
        if word.role().is_some() && !word.is_pending() {
            self.release(node);
            self.program.nodes.update(node, |word| word.with_pending(true));
        }
        !word.is_pending()
    }

    /// Whether a node has a tick that is yet to be collected. It may miss one in the scheduler.
    pub fn has_queued_tick(&self, node: NodeId) -> bool {
        let word = self.nodes.word(node);
        // A gate stays pending while its tick is about to run.
        let is_in_a_later_list = || {
            let later = self.nodes.ring().iter(self.now).filter(|&(_, due, _)| due > self.now);
            later
                .map(|(entry, ..)| entry.node)
                .any(|leader| self.nodes.members(&leader, false).contains(&node))
        };
        word.is_pending() && (word.is_freed_by_collection() || is_in_a_later_list())
    }

    /// A torch's count of burnout records, after adding one of that age if there is one.
    pub fn turn_offs(&mut self, torch: NodeId, new_record: Option<GameTicks>) -> u32 {
        self.release(torch);
        match new_record {
            Some(age) => self.program.nodes.record_turn_off(torch, age, self.now),
            None => self.program.nodes.turn_offs(torch, self.now),
        }
    }

    /// Drops every tick in the ring.
    pub fn clear_ring(&mut self) {
        self.scatter();
        self.program.nodes.clear_ring();
    }
}
