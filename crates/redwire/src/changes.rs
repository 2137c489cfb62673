//! What differs between two moments of a build.

use std::collections::BTreeMap;

use redwire_blocks::{Block, BlockPos};
use redwire_world::World;

/// What differs between two moments of a build. Positions are absolute and sorted.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Changes {
    /// The positions whose state differs, by the block that is there, or that was if it is air.
    pub blocks: BTreeMap<&'static str, Vec<BlockPos>>,
    /// The containers whose contents differ, with how many items each held before and after.
    pub containers: BTreeMap<BlockPos, [u32; 2]>,
}

impl Changes {
    /// Compares two worlds.
    pub fn between(before: &World, after: &World) -> Self {
        let mut changes = Self::default();
        for pos in before.differences(after) {
            let [old, new] = [before, after].map(|world| world.get(pos).block());
            let block = if new == Block::AIR { old } else { new };
            changes.blocks.entry(block.name()).or_default().push(pos);
        }
        for (pos, _) in before.block_entities().chain(after.block_entities()) {
            let contents = [before, after].map(|world| world.items(pos));
            if contents[0] != contents[1] {
                let counts = contents.map(|all| all.iter().map(|it| u32::from(it.count)).sum());
                changes.containers.insert(pos, counts);
            }
        }
        changes
    }
}
