//! The ids of block entities.

use redwire_blocks::{Block, Kind};

use crate::carried::{Foreign, Standing};

/// The id of a block's block entity, without the namespace. 1.12 has the same ids.
pub fn of(block: Block) -> &'static str {
    let name = block.name();
    let family = [
        "hanging_sign",
        "sign",
        "banner",
        "bed",
        "skull",
        "shulker_box",
        "command_block",
        "campfire",
    ]
    .into_iter()
    .find(|family| name.ends_with(family));
    match block {
        Block::SPAWNER => "mob_spawner",
        Block::BEE_NEST => "beehive",
        Block::SUSPICIOUS_SAND | Block::SUSPICIOUS_GRAVEL => "brushable_block",
        _ if block.kind() == Kind::MovingPiston => "piston",
        _ if block.kind() == Kind::Shelf => "shelf",
        _ if block.kind() == Kind::GolemStatue => "copper_golem_statue",
        _ if name.ends_with("copper_chest") => "chest",
        _ if name.ends_with("_head") => "skull",
        _ => family.unwrap_or(name),
    }
}

/// The same for a block that another acts for. Mods mostly name a block entity after its block.
pub(crate) fn of_foreign(foreign: &Foreign) -> &str {
    match (Block::from_name(&foreign.original.name), foreign.standing) {
        (Some(block), _) => of(block),
        (None, Standing::Unknown | Standing::Assumed) => &foreign.original.name,
        (None, _) => of(foreign.stand_in.block()),
    }
}
