//! What each component sends when it switches, described once for both engines.
//!
//! The handlers here send these updates. The compiled engine lays out the same ones ahead of time.

use redwire_blocks::{BlockPos, BlockState, Direction, Game, Kind, Rule, support};

use crate::UpdateFlags;
use crate::level::Level;
use crate::notifier_order::steps_to_wire_notifiers;

/// The updates around one write of a component over itself, in the order in which they go out.
#[derive(Clone, Copy, Debug)]
pub struct Sequence {
    /// Who hears from the old state.
    pub on_replaced: Audience,
    /// Who hears from the new state.
    pub on_added: Audience,
    /// The flags of the write. Shape updates follow the neighbour updates that these ask for.
    pub flags: UpdateFlags,
    /// Who hears when the write is over.
    pub afterwards: Audience,
}

impl Sequence {
    /// The sequence of a kind of component.
    #[inline]
    pub const fn of(kind: Kind) -> Self {
        use Audience::*;
        const QUIET: UpdateFlags = UpdateFlags::NOTIFY_LISTENERS;
        const LOUD: UpdateFlags = UpdateFlags::NOTIFY_ALL;

        let (on_replaced, on_added, flags, afterwards) = match kind {
            Kind::Wire => (Nobody, Nobody, QUIET, WireNotifiers),
            Kind::Torch => (TwoStepsOut, TwoStepsOut, LOUD, Nobody),
            Kind::Repeater => (Nobody, Output, QUIET, Nobody),
            Kind::Comparator => (Nobody, Output, QUIET, Output),
            Kind::Observer => (Nobody, Nobody, QUIET, Output),
            Kind::Lever | Kind::Button => (Nobody, Nobody, LOUD, HereAndAtMount),
            Kind::PressurePlate => (Nobody, Nobody, QUIET, HereAndAtMount),
            Kind::NoteBlock | Kind::CopperBulb => (Nobody, Nobody, LOUD, Nobody),
            _ => (Nobody, Nobody, QUIET, Nobody),
        };
        Self { on_replaced, on_added, flags, afterwards }
    }

    /// Who gets neighbour updates from the write itself, in order.
    pub fn during_the_write(self, game: Game) -> [Audience; 3] {
        let only_if = |holds: bool, audience| if holds { audience } else { Audience::Nobody };
        [
            only_if(!game.has(Rule::RemovalFollowsFlags), self.on_replaced),
            self.on_added,
            only_if(self.flags.contains(UpdateFlags::NOTIFY_NEIGHBORS), Audience::Neighbors),
        ]
    }
}

/// The blocks that get a component's neighbour updates.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Audience {
    /// No block.
    Nobody,
    /// Its six neighbours.
    Neighbors,
    /// The block that it powers, then that block's other neighbours.
    Output,
    /// The neighbours of each of its neighbours.
    TwoStepsOut,
    /// Its neighbours, then those of the block that holds it.
    HereAndAtMount,
    /// The neighbours of itself and of each of its neighbours, in the order of their hashes.
    WireNotifiers,
}

/// One neighbour update, or one for each side of a position.
#[derive(Clone, Copy, Debug)]
pub enum Notice {
    /// The block at a position.
    Block(BlockPos),
    /// The blocks around a position, perhaps but for one side.
    Around(BlockPos, Option<Direction>),
}

impl Audience {
    /// Goes through the updates of the component `state` at `pos`, in order.
    #[inline(always)]
    pub fn for_each(self, pos: BlockPos, state: BlockState, mut send: impl FnMut(Notice)) {
        let around = |center| Notice::Around(center, None);
        match self {
            Self::Nobody => {}
            Self::Neighbors => send(around(pos)),
            Self::TwoStepsOut => {
                for &side in &Direction::QUERY_ORDER {
                    send(around(pos.offset(side)));
                }
            }
            Self::HereAndAtMount => {
                send(around(pos));
                if let Some(mount) = support::direction(state) {
                    send(around(pos.offset(mount)));
                }
            }
            Self::WireNotifiers => {
                for &step in steps_to_wire_notifiers(pos) {
                    send(around(pos + step));
                }
            }
            Self::Output => {
                let Some(input) = state.facing() else { return };
                let output = pos.offset(input.opposite());
                send(Notice::Block(output));
                send(Notice::Around(output, Some(input)));
            }
        }
    }
}

impl Level<'_> {
    /// Writes a component's new state, as its sequence has it.
    #[inline]
    pub(crate) fn switch(&mut self, pos: BlockPos, new: BlockState) {
        self.set_block(pos, new, Sequence::of(new.kind()).flags);
    }

    /// Sends the updates that follow a component's [`switch`](Self::switch).
    #[inline]
    pub(crate) fn tell_of_switch(&mut self, pos: BlockPos, state: BlockState) {
        self.tell(Sequence::of(state.kind()).afterwards, pos, state);
    }
}
