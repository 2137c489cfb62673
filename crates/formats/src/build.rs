//! A build: a world, where it lies, and the rest of a saved run.

use redwire_blocks::{Block, BlockPos};
use redwire_tick::PendingTick;
use redwire_world::{RunState, World};

use crate::Format;
use crate::carried::Carried;

/// What a file holds. Every position in it is absolute.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Build {
    /// The blocks and their data.
    pub world: World,
    /// The minimum corner of the build's box.
    pub origin: BlockPos,
    /// The lengths of that box along x, y and z.
    pub size: [u32; 3],
    /// The block ticks that are queued, in the order in which they were scheduled.
    pub pending: Vec<PendingTick<Block>>,
    /// The rest of a saved run.
    pub run: RunState,
    pub(crate) carried: Carried,
}

impl Build {
    /// A build with nothing pending, whose box is the smallest around the blocks.
    pub fn new(world: World) -> Self {
        let (origin, size) = world.bounds().map(|b| (b.min, b.size())).unwrap_or_default();
        Self { world, origin, size, ..Self::default() }
    }

    /// Moves the build so that its minimum corner is at `origin`.
    pub fn move_to(&mut self, origin: BlockPos) {
        let offset = origin - self.origin;
        if offset == BlockPos::default() {
            return;
        }
        self.origin = origin;
        self.world = self.world.translated(offset);
        self.run.translate(offset);
        for tick in &mut self.pending {
            tick.pos = tick.pos + offset;
        }
    }

    /// Whether an absolute position is inside the build's box.
    #[inline]
    pub fn contains(&self, pos: BlockPos) -> bool {
        let offset = <[i32; 3]>::from(pos - self.origin);
        (0..3).all(|axis| (offset[axis] as u32) < self.size[axis])
    }

    /// From now on, saving stores every comparator's output, even where the file had none.
    #[doc(hidden)]
    pub fn mark_as_run(&mut self) {
        self.carried.has_bare_comparators = false;
    }

    /// The minimum corner as seen from the player who copies or pastes it with WorldEdit, or from
    /// a litematic's origin. It is 0,0,0 if the file does not say.
    pub fn paste_offset(&self) -> BlockPos {
        self.carried.paste_offset
    }

    /// The format that it was read from.
    pub fn format(&self) -> Option<Format> {
        self.carried.format
    }

    /// The version of that format, if it has versions.
    pub fn format_version(&self) -> Option<i32> {
        self.carried.format_version
    }

    /// The game's data version that the file gives: 2975 for 1.18.2. For a world it is the highest.
    pub fn data_version(&self) -> Option<i32> {
        self.carried.data_version
    }

    /// What was doubtful in the file, in sentences. Their positions count from the minimum corner.
    pub fn warnings(&self) -> &[String] {
        &self.carried.warnings
    }
}
