//! One node's tick or click, in full. The hot loop does the common cases and leaves the rest to this.

use redwire_blocks::Kind;
use redwire_tick::{GameTicks, TickPriority};
use redwire_update::cooperation::{
    BURNOUT_LIMIT, BURNOUT_RESTART, Cooperate, Job, press_time, warn_of_burnout,
};
use redwire_update::{Event, Interests, Observer, Reference, SimError};
use redwire_world::Action;

use super::game_tick::with_clock;
use super::{Circuit, Marks};
use crate::graph::{NodeId, Role};
use crate::hot::Script;
use crate::script::Edge;
use crate::step::{Effect, Step};
use crate::word::{Outcome, Word};

/// The game nests a few more updates around a storm's wires, and under other rivals some more wires.
const DEPTH_MARGIN: u32 = 64;

/// The reference engine, which keeps the clock, and whoever is watching.
pub(crate) struct Context<'a> {
    pub reference: &'a mut Reference,
    pub observer: &'a mut dyn Observer,
    pub reports_ticks: bool,
}

impl<'a> Context<'a> {
    pub fn new(reference: &'a mut Reference, observer: &'a mut dyn Observer) -> Self {
        let reports_ticks = observer.interests().contains(Interests::TICKS);
        Self { reference, observer, reports_ticks }
    }
}

impl Circuit {
    /// `switch` is what [`switch_clicked_by`](Self::switch_clicked_by) gives for the action.
    pub fn apply(
        &mut self,
        action: &Action,
        switch: Option<NodeId>,
        context: &mut Context,
    ) -> Result<(), SimError> {
        if let Some(node) = switch {
            if self.click(node, context)? {
                self.number_fresh_ticks(context.reference);
                return Ok(());
            }
            self.slow_events += 1;
        }
        self.perform(Job::Action(action), context.reference, context.observer)
    }

    /// The lever or button that an action clicks.
    pub fn switch_clicked_by(&self, action: &Action) -> Option<NodeId> {
        let Action::Click { pos } = *action else { return None };
        self.graph.node_at(pos).filter(|&node| self.graph.part(node).role == Role::Switch)
    }

    /// Says whether it could be done here.
    fn click(&mut self, node: NodeId, context: &mut Context) -> Result<bool, SimError> {
        let (state, word) = (self.graph.part(node).state, self.nodes.word(node));
        let is_button = state.kind() == Kind::Button;
        let edge = Edge { old: word.level(), new: 15 - word.level(), stretches: false };
        let Some(script) = self.script(node, edge, context) else { return Ok(false) };
        if is_button && word.is_on() {
            return Ok(true);
        }
        self.change(node, edge, script, context)?;
        if is_button {
            self.schedule_far(node, press_time(state.block()), context)?;
        }
        Ok(true)
    }

    pub(super) fn fire(
        &mut self,
        node: NodeId,
        priority: TickPriority,
        context: &mut Context,
    ) -> Result<(), SimError> {
        // The word mostly tells, which saves fetching the part.
        let role = self.nodes.word(node).role().unwrap_or_else(|| self.graph.part(node).role);
        if role == Role::Torch {
            self.nodes.forget_old_records(context.reference.time());
        }
        if role.is_gate_or_torch() {
            self.nodes.update(node, |word| word.with_pending(false));
        }
        let word = self.nodes.word(node);
        let edge = self.edge_of_tick(node, role, word);
        let script = match edge {
            Some(edge) if role != Role::Lamp => self.script(node, edge, context).map(Some),
            _ if self.is(node, Marks::SLOW) || matches!(role, Role::Mirror | Role::Appliance) => {
                None
            }
            _ => Some(None),
        };
        let Some(script) = script else {
            let (pos, block) = self.graph.part(node).target();
            self.slow_events += 1;
            self.perform(
                Job::BlockTick(pos, block, priority),
                context.reference,
                context.observer,
            )?;
            self.note_if_restless(node);
            return Ok(());
        };

        self.fired += 1;
        if context.reports_ticks {
            let (pos, block) = self.graph.part(node).target();
            context
                .observer
                .on_event(context.reference.time(), &Event::Fired { pos, block, priority });
        }
        let (Some(edge), Some(script)) = (edge, script) else {
            match edge {
                Some(_) => self.set_lamp(node, false, context),
                None if role == Role::Torch && word.needs_tick() => {
                    self.scatter(context.reference);
                    self.note_if_restless(node);
                }
                None => {}
            }
            return Ok(());
        };
        self.change(node, edge, script, context)?;
        if edge.stretches && !self.nodes.word(node).is_pending() {
            let lane = word.lane().with_priority(TickPriority::VeryHigh);
            with_clock(context.reference, |clock| self.nodes.add_in_lane(node, lane, clock));
            self.report_scheduled(node, lane.delay(), lane.priority(), context);
        }
        if role == Role::Torch
            && edge.new == 0
            && self.nodes.record_turning_off(node, context.reference.time()) >= BURNOUT_LIMIT
        {
            warn_of_burnout(context.reference, self.graph.part(node).target(), context.observer)?;
            if !self.nodes.word(node).is_pending() {
                self.nodes.update(node, |word| word.with_pending(true));
                self.schedule_far(node, BURNOUT_RESTART, context)?;
            }
        }
        Ok(())
    }

    fn edge_of_tick(&self, node: NodeId, role: Role, word: Word) -> Option<Edge> {
        let old = word.level();
        let to = |new| Some(Edge { old, new, stretches: false });
        match (role, word.ticked()) {
            (Role::Lamp, _) if word.is_on() && word.input() == 0 => to(0),
            (Role::Switch, _)
                if word.is_on() && self.graph.part(node).state.kind() == Kind::Button =>
            {
                to(0)
            }
            (Role::Observer, _) => to(15 - old),
            (Role::Torch, Outcome::Output(15))
                if self.nodes.turnings_off(node) >= BURNOUT_LIMIT =>
            {
                None
            }
            (Role::Torch | Role::Repeater | Role::Comparator, Outcome::Output(new)) => to(new),
            (Role::Repeater, Outcome::Stretch) => Some(Edge { old, new: 15, stretches: true }),
            _ => None,
        }
    }

    /// `None` if the reference engine must run this edge.
    #[inline]
    fn script(&mut self, node: NodeId, edge: Edge, context: &Context) -> Option<Script> {
        if self.is(node, Marks::SLOW | Marks::WARY)
            && (self.is(node, Marks::SLOW)
                || self.could_mend(context.reference.world(), node, edge))
        {
            return None;
        }
        let known = self.find_script(node, edge, true);
        self.is_shallow(known.depth).then_some(known.script)
    }

    /// Whether a storm this deep is sure to stay within the limit on nested updates.
    pub(super) fn is_shallow(&self, depth: u32) -> bool {
        2 * depth + DEPTH_MARGIN < self.max_depth
    }

    fn change(
        &mut self,
        node: NodeId,
        edge: Edge,
        script: Script,
        context: &mut Context,
    ) -> Result<(), SimError> {
        self.set_level(node, edge.new);
        if script.is_local && !context.reports_ticks {
            self.nodes.take_steps(script);
            return Ok(());
        }
        for index in 0.. {
            let (step, is_last) = self.nodes.step(script, index);
            self.take_step(step, context)?;
            if is_last {
                break;
            }
        }
        Ok(())
    }

    #[inline]
    fn take_step(&mut self, step: Step, context: &mut Context) -> Result<(), SimError> {
        let node = step.node;
        let word = self.nodes.move_input(&step);
        match step.effect {
            Effect::Silent => {}
            Effect::NotifyLamp | Effect::NotifyWatchedLamp if word.lit_if_powered() != word => {
                self.set_lamp(node, true, context);
            }
            Effect::Notify | Effect::NotifyLamp | Effect::NotifyWatchedLamp => {
                if word.needs_tick() {
                    self.schedule(node, context);
                }
            }
            Effect::NotifyAppliance if self.graph.part(node).role == Role::Bulb => {
                let had_power = word.input() != step.amount;
                if word.input() > 0 && !had_power {
                    self.flip_bulb(node);
                }
            }
            Effect::NotifyAppliance => self.operate(node, context)?,
            Effect::Trigger => self.trigger(node, context),
            Effect::Rearm => self.schedule(node, context),
        }
        Ok(())
    }

    /// Moves the inputs of its readers. The script has the updates that they then get.
    fn flip_bulb(&mut self, node: NodeId) {
        let old = self.nodes.word(node).level();
        self.set_level(node, 15 - old);
        for link in &self.graph.links[node] {
            self.nodes.move_input(&Step::moving(
                &self.graph,
                link.end(),
                link.port(),
                [old, 15 - old],
            ));
        }
    }

    fn set_lamp(&mut self, node: NodeId, lit: bool, context: &mut Context) {
        self.set_level(node, 15 * u8::from(lit));
        for observer in self.graph.watchers(self.graph.part(node).pos) {
            self.trigger(observer, context);
        }
    }

    fn trigger(&mut self, observer: NodeId, context: &mut Context) {
        if !self.nodes.word(observer).is_on() {
            self.schedule(observer, context);
        }
    }

    /// Schedules a node, unless it is pending.
    #[inline]
    fn schedule(&mut self, node: NodeId, context: &mut Context) {
        let word = self.nodes.word(node);
        if !word.is_pending() {
            self.nodes.add_fresh(node);
            self.report_scheduled(node, word.lane().delay(), word.lane().priority(), context);
        }
    }

    /// Schedules a tick too far ahead for the ring.
    fn schedule_far(
        &mut self,
        node: NodeId,
        delay: GameTicks,
        context: &mut Context,
    ) -> Result<(), SimError> {
        self.number_fresh_ticks(context.reference);
        let (part, priority) = (self.graph.part(node), TickPriority::Normal);
        let due = context.reference.time() + delay;
        let ticks = context.reference.block_ticks_mut();
        if ticks.schedule(part.pos, part.state.block(), due, priority)? {
            self.report_scheduled(node, delay, priority, context);
        }
        Ok(())
    }

    #[inline]
    fn report_scheduled(
        &self,
        node: NodeId,
        delay: GameTicks,
        priority: TickPriority,
        context: &mut Context,
    ) {
        if context.reports_ticks {
            let (pos, block) = self.graph.part(node).target();
            let event = Event::Scheduled { pos, block, delay, priority };
            context.observer.on_event(context.reference.time(), &event);
        }
    }
}
