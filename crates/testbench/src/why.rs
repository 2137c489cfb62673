//! Why a port or a block has the value that it has.

use std::fmt;
use std::sync::Arc;

use redwire::{BlockPos, GameTicks, GameTime};

use crate::chain::DEFAULT_WINDOW;
use crate::history::History;
use crate::{Chain, Error, Port, Recording};

/// What a question is about.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Subject {
    /// The port with this name.
    Port(String),
    /// One bit of a port.
    Bit(String, usize),
    /// The block at a position, counted from the build's minimum corner.
    Block(BlockPos),
}

impl Subject {
    /// Its name, and a port that reads just it. A block is read as a strength.
    pub fn port(&self, ports: &[Port]) -> Result<(String, Port), Error> {
        let find = |name: &String| {
            let found = ports.iter().find(|port| port.name == *name);
            found.ok_or_else(|| Error::unknown("port", name, ports.iter().map(Port::name)))
        };
        match self {
            Self::Port(name) => Ok((name.clone(), find(name)?.clone())),
            Self::Bit(name, bit) => {
                let port = find(name)?;
                let Some(&pos) = port.positions.get(*bit) else {
                    let blocks = port.positions.len();
                    return Err(Error::Request(format!(
                        "`{name}` has no bit {bit}: it has {blocks}"
                    )));
                };
                Ok((port.block_name(*bit), Port { positions: vec![pos], ..port.clone() }))
            }
            Self::Block(pos) => Ok((format!("the block at {pos}"), Port::strength("block", *pos)?)),
        }
    }
}

/// What to explain.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Question {
    /// The port or block.
    pub subject: Subject,
    /// The game tick, counted from the recording's `zero`. The last change up to it is explained,
    /// and the next. Without one, the last two changes are.
    pub tick: Option<GameTime>,
    /// How far back from a change its causes are followed. Time and memory grow with it.
    pub window: GameTicks,
}

impl Question {
    /// Asks about the end of a recording.
    pub fn new(subject: Subject) -> Self {
        Self { subject, tick: None, window: DEFAULT_WINDOW }
    }
}

/// The answer to a [`Question`]. It displays one chain for each change, or all in full with `{:#}`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Explanation {
    /// The subject's name.
    pub name: String,
    is_block: bool,
    /// The subject's value before the first of `changes`. A block's value is its strength.
    pub initial: u64,
    /// Its changes around the tick in question.
    pub changes: Vec<PortChange>,
}

/// A game tick in which the subject changed.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PortChange {
    /// The game tick, counted from the recording's `zero`.
    pub time: GameTime,
    /// The value before it.
    pub old: u64,
    /// The value after it.
    pub new: u64,
    /// A chain for each block that changed, if this is one of the changes that are explained.
    pub chains: Vec<Chain>,
}

impl Recording {
    /// Finds the changes that a question is about, at full speed, and then their causes. The
    /// first step is spared if the fixture [followed](crate::Fixture::follow) that question.
    pub fn explain(&self, question: &Question) -> Result<Explanation, Error> {
        let (mut name, port) = question.subject.port(&self.ports)?;
        if let Subject::Block(pos) = question.subject {
            let block = self.start.block(self.start.origin() + pos).block();
            name = format!("the {} at {pos}", block.name());
        }
        let is_block = matches!(question.subject, Subject::Block(_));
        let asked =
            question.tick.map_or(self.end, |tick| GameTime(self.zero.0.saturating_add(tick.0)));
        let followed = self.history.as_ref().filter(|history| history.question == *question);
        let history = match followed {
            Some(history) => Arc::clone(history),
            None => self.replay_history(question, port.clone(), asked)?.into(),
        };
        let (initial, mut changes) = history.changes();

        let after = changes.partition_point(|change| change.time <= asked);
        let end = (after + 1).min(changes.len());
        let first =
            if question.tick.is_some() { after.saturating_sub(1) } else { after.saturating_sub(2) };
        let mut player = self.player_with(&history.bookmarks);
        for change in &mut changes[first..end] {
            let bits =
                if is_block { vec![0] } else { port.differing(change.old, change.new).collect() };
            let targets: Vec<_> =
                bits.iter().map(|&bit| self.start.origin() + port.positions[bit]).collect();
            change.chains = self.trace(&mut player, &targets, change.time, question.window)?;
        }
        changes.iter_mut().for_each(|change| change.time = self.reported(change.time));
        Ok(Explanation { name, is_block, initial, changes })
    }

    fn replay_history(
        &self,
        question: &Question,
        port: Port,
        asked: GameTime,
    ) -> Result<History, Error> {
        let mut player = self.player_with(&[]);
        player.seek(self.zero.min(asked))?;
        let mut history = History::begin(question, port, self.zero, &mut player.simulator);
        loop {
            player.play_to(player.simulator.time(), &mut ())?;
            let next = player.next_action().map_or(self.end, |time| time.min(self.end));
            let actions_done = player.actions_done;
            if history.is_complete() || player.simulator.time() >= self.end {
                history.finish(&mut player.simulator, actions_done);
                return Ok(history);
            }
            history.run_to(&mut player.simulator, next, actions_done)?;
        }
    }
}

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = &self.name;
        let verb = if self.is_block { "has strength" } else { "reads" };
        write!(f, "{name} {verb} {}", self.initial)?;
        for PortChange { time, old, new, .. } in &self.changes {
            match old == new {
                true => write!(f, ", then changes state at tick {time}")?,
                false => write!(f, ", then {new} at tick {time}")?,
            }
        }
        writeln!(f, "{}", if self.changes.is_empty() { " and never changes" } else { "" })?;
        for PortChange { time, old, new, chains } in &self.changes {
            let Some((first, others)) = chains.split_first() else { continue };
            match old == new {
                true => writeln!(f, "\ntick {time}: {name} changes state")?,
                false => writeln!(f, "\ntick {time}: {name} goes from {old} to {new}")?,
            }
            first.fmt(f)?;
            if f.alternate() {
                others.iter().try_for_each(|chain| write!(f, "\n{chain:#}"))?;
            } else if !others.is_empty() {
                let names = others.iter().filter_map(|chain| chain.ports.last()?.as_deref());
                writeln!(f, "  in the same tick: {}", names.collect::<Vec<_>>().join(", "))?;
            }
        }
        Ok(())
    }
}
