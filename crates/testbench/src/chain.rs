//! The chain of causes behind one change, found by playing the stretch before it again.

use std::fmt;

use redwire::blocks::{Kind, Property, power};
use redwire::{
    Action, Block, BlockPos, BlockState, Direction, Engine, Event, GameTicks, GameTime, Interests,
    Observer, Power, SimError, Simulator,
};

use crate::fit::distance;
use crate::port::names_at;
use crate::{CauseId, Causes, Change, Player, Recording, Step, Trigger, Watcher, sketch};

/// How far back a chain is followed unless more is asked for.
pub(crate) const DEFAULT_WINDOW: GameTicks = GameTicks(2_000);

/// A shorter stretch is traced in detail at once.
const WORTH_A_SKETCH: GameTicks = GameTicks(200);

/// The steps that led to a change of one block. It displays with a line for each: the first and the
/// last few of a long chain, or all of them with `{:#}`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Chain {
    /// The steps, earliest first. Their positions count from the build's minimum corner, and their
    /// times from the recording's `zero`.
    pub steps: Vec<Step>,
    /// For each step, the port that its block belongs to.
    pub ports: Vec<Option<String>>,
}

impl Chain {
    /// Whether it goes back to an input or a random tick, as against a tick that was already pending.
    pub fn is_complete(&self) -> bool {
        self.steps
            .first()
            .is_some_and(|step| matches!(step.trigger, Trigger::Action | Trigger::RandomTick))
    }
}

impl fmt::Display for Chain {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const FIRST: usize = 4;
        const LAST: usize = 24;
        let cells = |(step, port): (&Step, &Option<String>)| {
            let (block, port) = (step.subject(), port.clone().unwrap_or_default());
            let time = format!("tick {}", step.time);
            [time, block, step.pos.to_string(), step.change.to_string(), step.reason(), port]
        };
        let rows: Vec<_> = self.steps.iter().zip(&self.ports).map(cells).collect();
        let is_long = !f.alternate() && rows.len() > FIRST + LAST + 1;
        let hidden = if is_long { FIRST..rows.len() - LAST } else { 0..0 };
        let width = |column: usize| rows.iter().map(|row| row[column].len()).max().unwrap_or(0);
        let widths = [0, 1, 2, 3, 4, 5].map(width);
        if !self.is_complete() {
            writeln!(f, "  (already under way)")?;
        }
        for (index, row) in rows.iter().enumerate() {
            if !hidden.contains(&index) {
                let line: String = row
                    .iter()
                    .zip(widths)
                    .map(|(cell, width)| format!("  {cell:width$}"))
                    .collect();
                writeln!(f, "{}", line.trim_end())?;
            } else if index == hidden.start {
                writeln!(f, "  ({} more steps)", hidden.len())?;
            }
        }
        Ok(())
    }
}

/// How well a write accounts for a change at a position.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Account {
    SourceNearby,
    SourceBeside,
    OwnState,
    OwnLevel,
}

struct Tracer<'a> {
    causes: Causes,
    time: GameTime,
    targets: &'a [BlockPos],
    /// For each target, the last of the best writes in the game tick in question.
    found: Vec<Option<(Account, CauseId)>>,
    /// It does without the writes for now.
    is_sketching: bool,
    is_spoilt: bool,
}

impl Observer for Tracer<'_> {
    fn interests(&self) -> Interests {
        let spared = if self.is_sketching { Interests::WRITES } else { Interests::empty() };
        self.causes.interests() - spared
    }

    fn on_event(&mut self, time: GameTime, event: &Event) {
        self.causes.on_event(time, event);
        self.is_spoilt |= self.is_sketching && sketch::is_spoilt_by(event);
        let Some((pos, change)) = Change::of(event).filter(|_| time == self.time) else { return };
        for (&target, found) in self.targets.iter().zip(&mut self.found) {
            *found = account(target, pos, change).zip(self.causes.current()).max(*found);
        }
    }
}

impl Watcher for Tracer<'_> {
    fn on_action(&mut self, time: GameTime, action: &Action) {
        self.causes.on_action(time, action);
    }

    fn on_container(&mut self, block: Block) {
        self.causes.on_container(block);
    }
}

fn account(target: BlockPos, pos: BlockPos, change: Change) -> Option<Account> {
    let shown = |state: BlockState| {
        (state.block(), state.level(), [Property::Open, Property::Lit].map(|it| state.is(it)))
    };
    let side = Direction::QUERY_ORDER.into_iter().find(|&side| target.offset(side) == pos);
    let (is_level, powers_target) = match change {
        Change::State { old, new } => {
            let powers = |state: BlockState, side| {
                power::gives_weak_in(redwire::blocks::Game::LATEST, state, side)
                    || state.kind() == Kind::Wire && side != Direction::Down
            };
            (
                shown(old) != shown(new),
                side.is_some_and(|side| powers(old, side) || powers(new, side)),
            )
        }
        Change::Level { .. } => (true, side.is_some()),
        _ => (false, false),
    };
    match distance(target, pos) {
        0 if is_level => Some(Account::OwnLevel),
        0 => Some(Account::OwnState),
        1 if is_level && powers_target => Some(Account::SourceBeside),
        1 | 2 if is_level => Some(Account::SourceNearby),
        _ => None,
    }
}

impl Recording {
    /// The chain behind a block's change in a game tick, as far back as `window`. Both count as in
    /// reports: from the build's minimum corner, and from `zero`.
    pub fn chain(
        &self,
        pos: BlockPos,
        tick: GameTime,
        window: GameTicks,
    ) -> Result<Chain, SimError> {
        let (target, time) =
            (self.start.origin() + pos, GameTime(self.zero.0.saturating_add(tick.0)));
        Ok(self.trace(&mut self.player(), &[target], time, window)?.remove(0))
    }

    /// The chain behind the change in game tick `time` at each of the absolute `targets`. `player`
    /// is moved to the start of the window at full speed, and only a copy runs through it in detail.
    pub(crate) fn trace(
        &self,
        player: &mut Player,
        targets: &[BlockPos],
        time: GameTime,
        window: GameTicks,
    ) -> Result<Vec<Chain>, SimError> {
        player.seek(GameTime(time.0.saturating_sub_unsigned(window.0.max(1))))?;
        let mut detailed = None;
        if player.simulator.engine() == Engine::Compiled
            && time.since(player.simulator.time()) > WORTH_A_SKETCH
            && player.simulator.entities().is_empty()
            && let Some(mut chains) = follow(player.clone(), targets, time, Detail::LastTick)?
            // What gave a block entity its work shows only in the writes.
            && chains.iter().flatten().all(|step| step.trigger != Trigger::BlockEntity)
        {
            let earlier = chains.iter_mut().flatten().filter(|step| step.time < time).collect();
            if sketch::fill_in(player.clone(), earlier)? {
                return Ok(chains.into_iter().map(|steps| self.report(steps)).collect());
            }
            let first = chains.iter().flatten().map(|step| step.time).fold(time, GameTime::min);
            detailed.insert(player.clone()).seek(GameTime(first.0 - 1))?;
        }
        let detailed = detailed.unwrap_or_else(|| player.clone());
        let chains = follow(detailed, targets, time, Detail::Throughout)?.unwrap_or_default();
        Ok(chains.into_iter().map(|steps| self.report(steps)).collect())
    }

    fn report(&self, mut steps: Vec<Step>) -> Chain {
        for step in &mut steps {
            (step.pos, step.time) = (step.pos - self.start.origin(), self.reported(step.time));
        }
        let positions: Vec<_> = steps.iter().map(|step| step.pos).collect();
        let ports = names_at(&self.ports, &positions).into_iter().zip(&steps);
        let ports = ports.map(|(port, step)| port.filter(|_| step.own_entity().is_none()));
        Chain { ports: ports.collect(), steps }
    }

    /// A game tick as reports count it.
    pub(crate) fn reported(&self, time: GameTime) -> GameTime {
        GameTime(time.0 - self.zero.0)
    }
}

/// In which game ticks every write is watched.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Detail {
    Throughout,
    /// The steps of earlier ones are only a [`sketch`].
    LastTick,
}

/// Plays on to `time`, and gives the steps that led to each target's change in that game tick,
/// unless a sketch cannot show them.
fn follow(
    mut player: Player,
    targets: &[BlockPos],
    time: GameTime,
    detail: Detail,
) -> Result<Option<Vec<Vec<Step>>>, SimError> {
    let (causes, found) = (Causes::new(), vec![None; targets.len()]);
    let is_sketching = detail == Detail::LastTick;
    let mut tracer = Tracer { causes, time, targets, found, is_sketching, is_spoilt: false };
    tracer.causes.meet(&player.simulator.entities());
    player.play_to(GameTime(time.0 - 1), &mut tracer)?;
    if tracer.is_spoilt {
        return Ok(None);
    }
    let before: Vec<_> = targets.iter().map(|&pos| look(&player.simulator, pos)).collect();
    tracer.is_sketching = false;
    player.play_to(time, &mut tracer)?;

    let chain = |((&pos, found), before): ((_, &Option<(_, _)>), (BlockState, Power))| {
        let mut steps = found.map_or(Vec::new(), |(_, id)| tracer.causes.chain(id));
        if steps.last().is_none_or(|step| step.pos != pos || step.own_entity().is_some()) {
            let (state, level) = look(&player.simulator, pos);
            let change = match before {
                (old, _) if old != state => Change::State { old, new: state },
                (_, old) => Change::Level { old, new: level },
            };
            let (block, trigger) = (state.block(), Trigger::Update);
            steps.push(Step { time, pos, block, change, trigger, entity: None });
        }
        steps
    };
    Ok(Some(targets.iter().zip(&tracer.found).zip(before).map(chain).collect()))
}

pub(crate) fn look(simulator: &Simulator, pos: BlockPos) -> (BlockState, Power) {
    (simulator.block(pos), simulator.level(pos))
}
