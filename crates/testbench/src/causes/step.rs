//! One link of a chain of causes, and its words.

use std::fmt;

use redwire::blocks::Kind;
use redwire::tick::TickPriority;
use redwire::{Block, BlockPos, BlockState, EntityName, Event, Game, GameTime, Power};

/// One link of a chain of causes.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// The game tick.
    pub time: GameTime,
    /// The absolute position.
    pub pos: BlockPos,
    /// The block there, or air if the step happens to an entity.
    pub block: Block,
    /// What happened to it.
    pub change: Change,
    /// What made it act at that moment.
    pub trigger: Trigger,
    /// The entity that it happens to, or that the block feels or takes.
    pub entity: Option<EntityName>,
}

/// What happened to a block or an entity.
#[allow(missing_docs)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Change {
    /// It acted, and stayed as it was.
    Nothing,
    State {
        old: BlockState,
        new: BlockState,
    },
    /// A comparator's output changed, or the power in a block.
    Level {
        old: Power,
        new: Power,
    },
    /// A container's contents changed.
    Items,
    /// An entity came to be: it was thrown, dropped, placed or primed.
    Appears,
    /// An entity's rest was ended.
    Disturbed,
    /// An entity was moved by a piston.
    Pushed,
    /// An entity did something in its turn.
    Acts,
    /// An entity broke or burnt.
    Destroyed,
    /// An entity blew up.
    Explodes,
}

/// What made a block act.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Trigger {
    /// Something done from outside.
    Action,
    /// A scheduled tick of this priority.
    Tick(TickPriority),
    /// A fluid tick.
    FluidTick,
    /// A random tick, which nothing asked for.
    RandomTick,
    /// The end of a fall.
    Landing,
    /// A block event, as when a piston starts to move.
    BlockEvent,
    /// A block entity's turn, as when a moving block lands or a hopper moves an item.
    BlockEntity,
    /// The step before it, at once.
    Update,
    /// An entity that touched it.
    Touch,
    /// An entity's own turn.
    Entity,
}

impl Step {
    /// The entity that it happens to, unless it happens to a block.
    pub(crate) fn own_entity(&self) -> Option<EntityName> {
        self.entity.filter(|_| self.block == Block::AIR)
    }

    /// The name of the block or entity that it happens to.
    pub fn subject(&self) -> String {
        self.own_entity().map_or_else(|| self.block.name().into(), |name| name.to_string())
    }

    /// What made it act, with any entity that had a part in that.
    pub fn reason(&self) -> String {
        match (self.entity.filter(|_| self.own_entity().is_none()), self.trigger) {
            (Some(name), Trigger::Touch) => format!("touched by {name}"),
            (Some(name), _) => format!("takes {name}"),
            (None, trigger) => trigger.to_string(),
        }
    }
}

impl Change {
    /// The change that an event reports, and where.
    pub fn of(event: &Event) -> Option<(BlockPos, Self)> {
        match *event {
            Event::Changed { pos, old, new } => Some((pos, Self::State { old, new })),
            Event::OutputChanged { pos, old, new } => Some((pos, Self::Level { old, new })),
            Event::ItemsChanged { pos } => Some((pos, Self::Items)),
            _ => None,
        }
    }

    pub(super) fn stirs_block_entity(self) -> bool {
        match self {
            Self::State { new, .. } => {
                matches!(
                    new.kind(),
                    Kind::MovingPiston | Kind::Hopper | Kind::Crafter | Kind::Jukebox
                )
            }
            _ => self == Self::Items,
        }
    }
}

impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Nothing => f.write_str("no change"),
            Self::Items => f.write_str("contents change"),
            Self::Appears => f.write_str("appears"),
            Self::Disturbed => f.write_str("is disturbed"),
            Self::Pushed => f.write_str("is pushed"),
            Self::Acts => f.write_str("acts"),
            Self::Destroyed => f.write_str("is destroyed"),
            Self::Explodes => f.write_str("explodes"),
            Self::Level { old, new } => write!(f, "strength {old} -> {new}"),
            Self::State { old, new } if old.block() != new.block() => {
                write!(f, "{} -> {}", old.block().name(), new.block().name())
            }
            Self::State { old, new } => {
                let [old, new] = [old, new].map(|state| state.in_game(Game::LATEST).properties());
                let changed = old.zip(new).filter(|(old, new)| old != new);
                let changed =
                    changed.map(|((name, old), (_, new))| format!("{name} {old} -> {new}"));
                f.write_str(&changed.collect::<Vec<_>>().join(", "))
            }
        }
    }
}

impl Trigger {
    /// The priority, if it is a scheduled tick.
    pub fn priority(self) -> Option<TickPriority> {
        match self {
            Self::Tick(priority) => Some(priority),
            _ => None,
        }
    }
}

impl fmt::Display for Trigger {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Action => f.write_str("input"),
            Self::Tick(priority) => write!(f, "priority {}", priority.index()),
            Self::FluidTick => f.write_str("fluid tick"),
            Self::RandomTick => f.write_str("random tick"),
            Self::Landing => f.write_str("landing"),
            Self::BlockEvent => f.write_str("block event"),
            Self::BlockEntity => f.write_str("block entity"),
            Self::Update => f.write_str("at once"),
            Self::Touch => f.write_str("touch"),
            Self::Entity => f.write_str("entity"),
        }
    }
}
