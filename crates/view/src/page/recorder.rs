//! Turns the events of a run into the page's lists.

use std::collections::{BTreeMap, BTreeSet, HashMap, VecDeque};

use redwire::blocks::Kind;
use redwire::tick::TickPriority;
use redwire::update::Warning;
use redwire::{Action, Block, BlockPos, Event, GameTime, Interests, Observer, Simulator};
use redwire_testbench::{CauseId, Causes, Watcher};

use super::cells::Cells;
use super::data::{Data, Index, NONE, PendingTick, Step, Table};
use super::tracks::Tracks;
use super::words;
use crate::MAX_EVENTS;
use crate::model::Look;
use crate::playing::counted_warning;

const MOST_WARNINGS: usize = 256;

pub struct Recorder {
    pub data: Data,
    pub cells: Cells,
    pub tracks: Tracks,
    /// How many events the whole build has had.
    pub watched: usize,
    origin: BlockPos,
    zero: GameTime,
    /// Those marked on the timeline: the first of each kind at each position.
    warnings: Vec<Warning>,
    texts: Table<String>,
    causes: Causes,
    /// For each occasion, how many events have happened once its own block has changed.
    occasion_moments: Vec<Index>,
    /// For each event that is a change, the occasion that it is part of.
    occasions: Vec<Option<CauseId>>,
    /// The ticks that have not fired, as places in `data.pending`, oldest first.
    waiting: HashMap<(BlockPos, Block), VecDeque<usize>>,
    /// The last change in this tick of each block whose data no event tells.
    unread: BTreeMap<BlockPos, Index>,
}

impl Recorder {
    /// `earlier` are the warnings from before the page starts, which cast doubt on all of it.
    pub fn new(cells: Cells, simulator: &Simulator, zero: GameTime, earlier: Vec<Warning>) -> Self {
        let mut recorder = Self {
            data: Data::default(),
            cells,
            tracks: Tracks::default(),
            watched: 0,
            origin: simulator.origin(),
            zero,
            warnings: earlier,
            texts: Table::default(),
            causes: Causes::new(),
            occasion_moments: Vec::new(),
            occasions: Vec::new(),
            waiting: HashMap::new(),
            unread: BTreeMap::new(),
        };
        for warning in recorder.warnings.clone() {
            let text = format!("in tick {}, {}", warning.time, words::warning(warning));
            recorder.add_warning(simulator.time(), recorder.origin + warning.pos, text);
        }
        for tick in simulator.pending() {
            if recorder.cells.is_selected(tick.pos) {
                let due = simulator.time().0.saturating_add(tick.delay.max(1));
                recorder.add_pending(tick.pos, tick.target, Some(tick.priority), due, NONE);
            }
        }
        for tick in simulator.run_state().fluid_ticks {
            if recorder.cells.is_selected(tick.pos) {
                let due = simulator.time().0.saturating_add(tick.delay.max(1));
                recorder.add_pending(tick.pos, tick.fluid.block(), None, due, NONE);
            }
        }
        recorder.causes.meet(&simulator.entities());
        recorder.read_entities(simulator);
        recorder
    }

    /// Notes the entities that have changed, once a tick is over.
    pub fn read_entities(&mut self, simulator: &Simulator) {
        let events = self.event_count() as Index;
        self.tracks.sample(simulator, &self.cells, &mut self.texts, events);
    }

    pub fn event_count(&self) -> usize {
        self.occasions.len()
    }

    /// Reads what containers hold and what pistons carry, once a tick is over.
    pub fn read_block_entities(&mut self, simulator: &mut Simulator) {
        if !self.unread.is_empty() {
            let world = simulator.world();
            for (pos, event) in std::mem::take(&mut self.unread) {
                self.data.events.look[event as usize] = self.cells.read(world, pos);
            }
        }
    }

    pub fn finish(mut self) -> (Data, Vec<Warning>) {
        self.add_steps();
        // What fired is in its true order. What is still waiting at the end sorts as it would fire.
        let order = |tick: &PendingTick| (tick.fired == NONE, tick.fired, tick.due, tick.priority);
        self.data.pending.sort_by_key(order);
        if self.warnings.len() >= MOST_WARNINGS {
            let text = format!("only the first {MOST_WARNINGS} warnings of the run are listed");
            self.data.general_warnings.push(text);
        }
        self.data.tracks = self.tracks.finish();
        self.data.texts = self.texts.rows;
        self.cells.finish(&mut self.data);
        (self.data, self.warnings)
    }

    /// Keeps the occasions that lead to a change, including those outside the box.
    fn add_steps(&mut self) {
        let mut kept = BTreeSet::new();
        for &occasion in &self.occasions {
            let mut next = occasion;
            while let Some(id) = next.filter(|&id| kept.insert(id)) {
                next = self.causes.parent(id);
            }
        }
        let kept: Vec<_> = kept.into_iter().collect();
        let index = |id: Option<CauseId>| {
            id.and_then(|id| kept.binary_search(&id).ok()).map_or(NONE, |index| index as Index)
        };
        self.data.events.step = self.occasions.iter().copied().map(index).collect();
        for &id in &kept {
            let step = self.causes.step(id);
            self.data.steps.push(Step {
                tick: step.time.0,
                cell: self.cells.index(step.pos),
                text: self.texts.index(words::step(step)),
                parent: index(self.causes.parent(id)),
                done: self.occasion_moments[id.index()],
            });
        }
    }

    fn add_event(
        &mut self,
        time: GameTime,
        pos: BlockPos,
        text: Option<String>,
        look: Option<Look>,
    ) {
        let event = self.event_count() as Index;
        let events = &mut self.data.events;
        events.tick.push(time.0);
        events.cell.push(self.cells.index(pos));
        events.text.push(text.map_or(NONE, |text| self.texts.index(text)));
        events.look.push(look.map_or(NONE, |look| self.cells.set(pos, look)));
        self.occasions.push(look.and(self.causes.current()));
        match look.map(|look| look.state) {
            Some(state)
                if matches!(state.kind(), Kind::MovingPiston | Kind::Jukebox)
                    || state.block().slots().is_some() =>
            {
                self.unread.insert(pos, event)
            }
            Some(_) => self.unread.remove(&pos),
            None => None,
        };
    }

    fn add_warning(&mut self, time: GameTime, pos: BlockPos, text: String) {
        self.data.warnings.push(self.event_count() as Index);
        self.add_event(time, pos, Some(text), None);
    }

    /// A fluid tick has no priority, and fires after all block ticks.
    fn add_pending(
        &mut self,
        pos: BlockPos,
        block: Block,
        priority: Option<TickPriority>,
        due: i64,
        scheduled: Index,
    ) {
        self.waiting.entry((pos, block)).or_default().push_back(self.data.pending.len());
        let text = match priority {
            Some(priority) => words::tick(block, priority),
            None => format!("{}, fluid tick", block.name()),
        };
        self.data.pending.push(PendingTick {
            cell: self.cells.index(pos),
            text: self.texts.index(text),
            due,
            scheduled,
            fired: NONE,
            priority: priority.map_or(i8::MAX, TickPriority::index),
        });
    }

    fn fire(&mut self, pos: BlockPos, block: Block, time: GameTime, event: Index) {
        if let Some(tick) = self.waiting.get_mut(&(pos, block)).and_then(VecDeque::pop_front) {
            let tick = &mut self.data.pending[tick];
            (tick.fired, tick.due) = (event, time.0);
        }
    }

    fn record(&mut self, time: GameTime, pos: BlockPos, event: &Event) {
        // The tracks show these. A row far below the world would also shrink the view of the build.
        if words::is_motion(event) {
            return;
        }
        let index = self.event_count() as Index;
        let before = self.cells.look(pos);
        match *event {
            Event::Changed { new, .. } => {
                return self.add_event(time, pos, None, Some(before.changed_to(new)));
            }
            Event::OutputChanged { new, .. } if before.state.kind() == Kind::Comparator => {
                return self.add_event(time, pos, None, Some(Look { output: new, ..before }));
            }
            Event::Scheduled { block, delay, priority, .. } => {
                let due = (time + delay).0.max(time.0 + 1);
                self.add_pending(pos, block, Some(priority), due, index);
            }
            Event::FluidScheduled { fluid, delay, .. } => {
                self.add_pending(pos, fluid.block(), None, (time + delay).0, index);
            }
            Event::Fired { block, .. } => self.fire(pos, block, time, index),
            Event::FluidTicked { fluid, .. } => self.fire(pos, fluid.block(), time, index),
            _ => {}
        }
        let look = matches!(event, Event::ItemsChanged { .. }).then_some(before);
        self.add_event(time, pos, Some(words::event(event, self.origin, &self.causes)), look);
    }

    /// Runs `record` for an event or action that `tell` passes to the causes, if it is in the box.
    fn watch(
        &mut self,
        pos: Option<BlockPos>,
        tell: impl FnOnce(&mut Causes),
        record: impl FnOnce(&mut Self, BlockPos),
    ) {
        self.watched += 1;
        // One tick can have any number of events. The run is refused when it is over.
        if self.event_count() > MAX_EVENTS {
            return;
        }
        let summary = |causes: &Causes| causes.current().map(|id| (id, causes.step(id).change));
        let before = summary(&self.causes);
        tell(&mut self.causes);
        let occasion = self.causes.current();
        let pos = pos.or_else(|| Some(self.causes.step(occasion?).pos));
        if let Some(pos) = pos.filter(|&pos| self.cells.is_selected(pos)) {
            record(self, pos);
        }
        let moment = self.event_count() as Index;
        self.occasion_moments.resize(self.causes.count(), moment);
        if let Some(id) = occasion.filter(|_| summary(&self.causes) != before) {
            self.occasion_moments[id.index()] = moment;
        }
    }
}

impl Observer for Recorder {
    fn interests(&self) -> Interests {
        Interests::all()
    }

    fn on_event(&mut self, time: GameTime, event: &Event) {
        // A warning matters wherever it is, so it is kept even from outside the box.
        if let Event::Warned(warning) = *event {
            let new = counted_warning(warning, self.origin, self.zero);
            let repeats = |old: &Warning| (old.pos, old.kind) == (new.pos, new.kind);
            if self.warnings.len() < MOST_WARNINGS && !self.warnings.iter().any(repeats) {
                self.warnings.push(new);
                return self.add_warning(time, warning.pos, words::warning(warning));
            }
        }
        let record = |recorder: &mut Self, pos| recorder.record(time, pos, event);
        self.watch(words::position(event), |causes| causes.on_event(time, event), record);
    }
}

impl Watcher for Recorder {
    fn on_action(&mut self, time: GameTime, action: &Action) {
        let text = Some(words::action(action));
        let record = |recorder: &mut Self, pos| recorder.add_event(time, pos, text, None);
        self.watch(action.pos(), |causes| causes.on_action(time, action), record);
    }

    fn on_container(&mut self, block: Block) {
        self.causes.on_container(block);
    }
}
