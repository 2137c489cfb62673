//! What a build carries from its file so that it can be written out again.

use redwire_blocks::{Block, BlockPos, BlockState};
use redwire_world::{Label, Payload, World};
use valence_nbt::Compound;

use crate::Format;
use crate::entity::Entry;
use crate::game::Choice;
use crate::named::NamedState;
use crate::ticks::NamedTick;

/// What stands in the world for a block whose behaviour is unknown. The engines refuse it, so such
/// a build is never simulated by mistake.
pub(crate) const PLACEHOLDER: Block = Block::SCULK_SENSOR;

/// Positions in here count from the build's minimum corner.
#[derive(Clone, Debug, Default)]
pub(crate) struct Carried {
    pub format: Option<Format>,
    pub format_version: Option<i32>,
    pub data_version: Option<i32>,
    pub choice: Choice,
    /// The minimum corner as seen from where the player stood when copying.
    pub paste_offset: BlockPos,
    /// The block labelled `n` is at index `n - 1`.
    pub foreign: Vec<Foreign>,
    /// The file's entities. Those that are simulated only hold a place here.
    pub entities: Vec<Entry>,
    /// Whether the file's shulker box items name their block entity beside their contents.
    pub boxes_have_ids: bool,
    /// Ticks of unknown blocks.
    pub foreign_ticks: Vec<NamedTick>,
    /// Ticks of unknown fluids.
    pub fluid_ticks: Vec<NamedTick>,
    /// The tags of the root, and of compounds in it, that were not read.
    pub tags: Compound,
    /// The tags beside the `Schematic` compound of a Sponge file of version 3.
    pub outer_tags: Compound,
    /// What the file holds and no writer can put back.
    pub unread: Vec<&'static str>,
    pub regions: Vec<Region>,
    /// The air that a structure lists. It leaves alone the cells that it does not list.
    pub listed_air: Option<Vec<BlockPos>>,
    /// Whether the file has comparators with no block entity, which stay so until the build is run.
    pub has_bare_comparators: bool,
    pub warnings: Vec<String>,
}

/// A block that the file spells as no release from 1.18.2 on does, or that acts as another.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Foreign {
    pub original: NamedState,
    /// The state that it was loaded as.
    pub stand_in: BlockState,
    pub standing: Standing,
    /// The id and metadata, in a file with numeric ids.
    pub numeric: Option<(u16, u8)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Standing {
    /// The stand-in is the same block, spelled as it has been since this data version.
    Renamed(i32),
    /// The stand-in is the same block, which the file spells otherwise than its version does.
    Equivalent,
    /// The block is later than every known version, and the stand-in is of its family.
    Family,
    /// The user has chosen the stand-in.
    Assumed,
    /// The stand-in is the [`PLACEHOLDER`].
    Unknown,
}

/// One of a litematic's boxes.
#[derive(Clone, Debug)]
pub(crate) struct Region {
    pub name: String,
    /// The corner that was selected first.
    pub position: BlockPos,
    /// Negative along an axis on which `position` is the far corner.
    pub size: [i32; 3],
    pub tags: Payload,
}

impl Carried {
    /// Adds `offset` to the positions of entities and ticks.
    pub fn shift(&mut self, offset: BlockPos) {
        let ticks = self.foreign_ticks.iter_mut().chain(&mut self.fluid_ticks);
        let entities = self.entities.iter_mut().map(|entity| &mut entity.base);
        for pos in ticks.map(|tick| &mut tick.pos).chain(entities) {
            *pos = *pos + offset;
        }
    }

    /// How the file spells the block at an absolute position, if it is [`Foreign`].
    pub fn foreign_at(&self, world: &World, pos: BlockPos) -> Option<&Foreign> {
        self.foreign_for(world.get(pos), world.label(pos))
    }

    pub fn foreign_for(&self, state: BlockState, label: Label) -> Option<&Foreign> {
        let foreign = self.foreign.get(usize::from(label.0).checked_sub(1)?)?;
        (foreign.stand_in.block() == state.block()).then_some(foreign)
    }
}

impl Foreign {
    /// The block that acts for it, unless its behaviour is unknown.
    pub fn known_block(&self) -> Option<Block> {
        (self.standing != Standing::Unknown).then(|| self.stand_in.block())
    }
}
