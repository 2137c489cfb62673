//! One node's tick or click, in full. The hot loop does the common cases and leaves the rest to this.

use std::sync::Arc;

use redwire_blocks::{BlockPos, Kind};
use redwire_tick::{GameTicks, TickPriority};
use redwire_update::cooperation::{
    BURNOUT_LIMIT, BURNOUT_RESTART, Cooperate, Job, Response, press_time, warn_of_burnout,
};
use redwire_update::{Event, Interests, Observer, Reference, SimError};
use redwire_world::Action;

use super::job::Loan;
use super::mending::{Mends, edge_mends};
use super::program::{Mark, Paused, with_clock};
use super::review::Review;
use super::{Circuit, listeners};
use crate::graph::{NodeId, Part, Role};
use crate::hot::{Nodes, Script};
use crate::script::{Edge, ListenerCall, ListenerCalls};
use crate::step::{Effect, Step};
use crate::word::Outcome;

/// A circuit, the reference engine, which keeps the clock, and whoever is watching.
pub(super) struct Firing<'a> {
    pub circuit: &'a mut Circuit,
    pub reference: &'a mut Reference,
    observer: &'a mut dyn Observer,
    pub reports_ticks: bool,
}

/// An edge that can run compiled.
struct Scripted {
    edge: Edge,
    script: Script,
    listeners: Option<Arc<ListenerCalls>>,
}

/// How a tick is to run.
enum Course {
    /// The reference engine runs it.
    Slow,
    NoChange,
    LampGoesOut,
    Scripted(Scripted),
}

impl<'a> Firing<'a> {
    #[inline]
    pub fn new(
        circuit: &'a mut Circuit,
        reference: &'a mut Reference,
        observer: &'a mut dyn Observer,
    ) -> Self {
        let reports_ticks = observer.interests().contains(Interests::TICKS);
        Self { circuit, reference, observer, reports_ticks }
    }

    #[inline]
    pub fn pause(&mut self) -> Paused<'_> {
        self.circuit.program.pause(self.reference)
    }

    /// Has the reference engine do a job, and takes in what it writes.
    pub fn perform(&mut self, job: Job) -> Result<(), SimError> {
        let Circuit { program, journal, probes, losses } = &mut *self.circuit;
        let started = losses.time_in_jobs.start();
        let mut loan = Loan { program: program.pause(self.reference), journal, lagging: &[] };
        let result = self.reference.perform(job, &mut loan, self.observer);
        if !loan.journal.is_empty() {
            let Loan { program, journal, .. } = loan;
            Review { program, journal, probes, world: self.reference.world_mut() }.take_in();
        }
        probes.touch_loose();
        losses.time_in_jobs.stop(started);
        result
    }

    /// The same for a job that would not be needed if the circuit were compiled again.
    pub fn perform_curable(&mut self, job: Job) -> Result<(), SimError> {
        let before = self.reference.work();
        let result = self.perform(job);
        self.circuit.losses.curable_work += self.reference.work() - before;
        result
    }

    pub fn click(&mut self, pos: BlockPos) -> Result<(), SimError> {
        let switch =
            self.circuit.graph().node_at(pos).filter(|&node| self.part(node).role == Role::Switch);
        let scripted = switch.and_then(|node| {
            let old = self.nodes().level(node);
            Some((node, self.scripted(node, Edge { old, new: 15 - old, stretches: false })?))
        });
        let Some((node, scripted)) = scripted else {
            return self.perform_curable(Job::Action(&Action::Click { pos }));
        };
        let state = self.part(node).state;
        if state.kind() != Kind::Button {
            self.change(node, &scripted)?;
        } else if scripted.edge.new > 0 {
            self.change(node, &scripted)?;
            self.schedule_far(node, press_time(state.block()))?;
        }
        self.pause();
        Ok(())
    }

    /// The node must not be bound to a gang.
    pub fn fire(&mut self, node: NodeId, priority: TickPriority) -> Result<(), SimError> {
        // The word mostly tells, which saves fetching the part.
        let role = self.nodes().word(node).role().unwrap_or_else(|| self.part(node).role);
        if role.is_gate_or_torch() {
            self.nodes().update(node, |word| word.with_pending(false));
        }
        let course = self.course_of_tick(node, role);
        if !matches!(course, Course::Slow) {
            self.nodes().fired += 1;
            if self.reports_ticks {
                let (pos, block) = self.part(node).target();
                self.observer
                    .on_event(self.reference.time(), &Event::Fired { pos, block, priority });
            }
        }
        match course {
            Course::Slow => self.fire_slowly(node, priority)?,
            Course::NoChange => {}
            Course::LampGoesOut => self.set_lamp(node, false),
            Course::Scripted(scripted) => return self.fire_scripted(node, role, &scripted),
        }
        // A torch that has burnt out stays off.
        if self.circuit.program.has_turned_restless(node) {
            let mut program = self.circuit.program.pause(self.reference);
            let _ = program.mark(self.reference.world(), |marking| marking.set_restless(node));
        }
        Ok(())
    }

    #[inline]
    fn nodes(&mut self) -> &mut Nodes {
        &mut self.circuit.program.nodes
    }

    #[inline]
    fn part(&self, node: NodeId) -> &Part {
        self.circuit.graph().part(node)
    }

    #[inline]
    fn has(&self, node: NodeId, marks: Mark) -> bool {
        self.circuit.program.marks().has(node, marks)
    }

    fn course_of_tick(&mut self, node: NodeId, role: Role) -> Course {
        if self.has(node, Mark::SLOW) || matches!(role, Role::External | Role::Appliance) {
            return Course::Slow;
        }
        let (word, now) = (self.nodes().word(node), self.reference.time());
        let (new, stretches) = match (role, word.ticked()) {
            (Role::Lamp, _) if word.is_on() && word.input() == 0 => return Course::LampGoesOut,
            (Role::Switch, _) if word.is_on() && self.part(node).state.kind() == Kind::Button => {
                (0, false)
            }
            (Role::Observer, _) => (15 - word.level(), false),
            (Role::Torch, Outcome::Output(15))
                if self.nodes().turn_offs(node, now) >= BURNOUT_LIMIT =>
            {
                return Course::NoChange;
            }
            (Role::Torch | Role::Repeater | Role::Comparator, Outcome::Output(new)) => (new, false),
            (Role::Repeater, Outcome::Stretch) => (15, true),
            _ => return Course::NoChange,
        };
        let edge = Edge { old: word.level(), new, stretches };
        self.scripted(node, edge).map_or(Course::Slow, Course::Scripted)
    }

    /// `None` if the reference engine must run this edge.
    #[inline]
    fn scripted(&mut self, node: NodeId, edge: Edge) -> Option<Scripted> {
        if self.has(node, Mark::SLOW) || (self.has(node, Mark::WARY) && self.could_mend(node, edge))
        {
            return None;
        }
        let program = &mut self.circuit.program;
        let known = program.find_script(node, edge, true);
        let listeners = program.listeners_of(known);
        let is_allowed = program.is_shallow(known.depth)
            && listeners.as_ref().is_none_or(|calls| {
                listeners::allow_script(self.circuit, self.reference, (node, edge), calls)
            });
        is_allowed.then_some(Scripted { edge, script: known.script, listeners })
    }

    fn could_mend(&mut self, node: NodeId, edge: Edge) -> bool {
        let mends = edge_mends(&self.circuit.program, self.reference.world(), node, edge);
        if mends == Mends::Never {
            let mut program = self.circuit.program.pause(self.reference);
            let _ = program.mark(self.reference.world(), |marking| marking.set_wary(node, false));
        }
        mends == Mends::Perhaps
    }

    fn fire_slowly(&mut self, node: NodeId, priority: TickPriority) -> Result<(), SimError> {
        let (pos, block) = self.part(node).target();
        let job = Job::BlockTick(pos, block, priority);
        if self.has(node, Mark::SLOW) { self.perform_curable(job) } else { self.perform(job) }
    }

    fn fire_scripted(
        &mut self,
        node: NodeId,
        role: Role,
        scripted: &Scripted,
    ) -> Result<(), SimError> {
        let (timing, now) = (self.nodes().word(node).timing(), self.reference.time());
        self.change(node, scripted)?;
        if scripted.edge.stretches && !self.nodes().word(node).is_pending() {
            let (timing, nodes) =
                (timing.with_priority(TickPriority::VeryHigh), &mut self.circuit.program.nodes);
            with_clock(self.reference, |clock| nodes.add_with_timing(node, timing, clock));
            self.report_scheduled(node, timing.delay(), timing.priority());
        }
        if role == Role::Torch
            && scripted.edge.new == 0
            && self.nodes().record_turn_off(node, GameTicks(0), now) >= BURNOUT_LIMIT
        {
            let torch = self.part(node).target();
            warn_of_burnout(self.reference, torch, self.observer)?;
            if self.pause().admit_tick(node) {
                self.schedule_far(node, BURNOUT_RESTART)?;
            }
        }
        Ok(())
    }

    fn change(&mut self, node: NodeId, scripted: &Scripted) -> Result<(), SimError> {
        let Scripted { edge, script, ref listeners } = *scripted;
        self.set_level(node, edge.new);
        if script.is_local && !self.reports_ticks {
            self.nodes().take_steps(script);
            return Ok(());
        }
        let mut calls = listeners.iter().flat_map(|calls| &calls.notified);
        for index in 0.. {
            let (step, is_last) = self.nodes().step(script, index);
            self.take_step(step, &mut calls)?;
            if is_last {
                break;
            }
        }
        Ok(())
    }

    #[inline]
    fn take_step<'c>(
        &mut self,
        step: Step,
        calls: &mut impl Iterator<Item = &'c ListenerCall>,
    ) -> Result<(), SimError> {
        let node = step.node;
        let word = self.nodes().move_input(&step);
        match step.effect {
            Effect::Silent => {}
            Effect::NotifyLamp | Effect::NotifyWatchedLamp if word.lit_if_powered() != word => {
                self.set_lamp(node, true);
            }
            Effect::Notify | Effect::NotifyLamp | Effect::NotifyWatchedLamp => {
                if word.needs_tick() {
                    self.schedule(node);
                }
            }
            Effect::NotifyAppliance if self.part(node).role == Role::Bulb => {
                let had_power = word.input() != step.amount;
                if word.input() > 0 && !had_power {
                    self.flip_bulb(node);
                }
            }
            Effect::NotifyAppliance => self.operate(node)?,
            Effect::NotifyListener => {
                self.notify(calls.next().expect("each such step has a call"))?
            }
            Effect::Trigger => self.trigger(node),
            Effect::Rearm => self.schedule(node),
        }
        Ok(())
    }

    /// Has the reference engine bring an appliance into step with its power. The script has the
    /// updates that follow, and the graph holds, so there is no more to do.
    fn operate(&mut self, node: NodeId) -> Result<(), SimError> {
        let Circuit { program, journal, probes, .. } = &mut *self.circuit;
        let mut positions = program.graph().part(node).positions();
        let mut loan = Loan { program: program.pause(self.reference), journal, lagging: &[] };
        let result = positions.try_for_each(|pos| {
            self.reference.perform(Job::NotifyQuietly(pos), &mut loan, self.observer)
        });
        journal.nodes().iter().for_each(|&written| probes.touch(written));
        journal.clear();
        result
    }

    /// Has the reference engine notify a piston, which writes nothing.
    fn notify(&mut self, ListenerCall { pos, lagging }: &ListenerCall) -> Result<(), SimError> {
        if Response::of(self.reference.world().get(*pos)) != Response::BlockEvent {
            return Ok(());
        }
        let Circuit { program, journal, .. } = &mut *self.circuit;
        let mut loan = Loan { program: program.pause(self.reference), journal, lagging };
        let result = self.reference.perform(Job::Notify(*pos), &mut loan, self.observer);
        debug_assert!(journal.is_empty());
        result
    }

    #[inline]
    fn set_level(&mut self, node: NodeId, level: u8) {
        self.nodes().update(node, |word| word.with_level(level));
        if self.has(node, Mark::PROBED) {
            self.circuit.probes.touch(node);
        }
    }

    /// Moves the inputs of its readers. The script has the updates that they then get.
    fn flip_bulb(&mut self, node: NodeId) {
        let old = self.nodes().level(node);
        self.set_level(node, 15 - old);
        for index in 0..self.circuit.graph().links[node].len() {
            let (graph, link) = (self.circuit.graph(), self.circuit.graph().links[node][index]);
            let step = Step::moving(graph, link.end(), link.port(), [old, 15 - old]);
            self.nodes().move_input(&step);
        }
    }

    fn set_lamp(&mut self, node: NodeId, lit: bool) {
        self.set_level(node, 15 * u8::from(lit));
        for observer in self.circuit.graph().watchers(self.part(node).pos) {
            self.trigger(observer);
        }
    }

    fn trigger(&mut self, observer: NodeId) {
        if !self.nodes().word(observer).is_on() {
            self.schedule(observer);
        }
    }

    /// Schedules a node, unless it is pending.
    #[inline]
    fn schedule(&mut self, node: NodeId) {
        let word = self.nodes().word(node);
        if !word.is_pending() {
            self.nodes().add_fresh(node);
            self.report_scheduled(node, word.timing().delay(), word.timing().priority());
        }
    }

    /// Schedules a tick too far ahead for the ring.
    fn schedule_far(&mut self, node: NodeId, delay: GameTicks) -> Result<(), SimError> {
        let (pos, block) = self.pause().graph().part(node).target();
        let (due, priority) = (self.reference.time() + delay, TickPriority::Normal);
        if self.reference.block_ticks_mut().schedule(pos, block, due, priority)? {
            self.report_scheduled(node, delay, priority);
        }
        Ok(())
    }

    #[inline]
    fn report_scheduled(&mut self, node: NodeId, delay: GameTicks, priority: TickPriority) {
        if self.reports_ticks {
            let (pos, block) = self.part(node).target();
            let event = Event::Scheduled { pos, block, delay, priority };
            self.observer.on_event(self.reference.time(), &event);
        }
    }
}
