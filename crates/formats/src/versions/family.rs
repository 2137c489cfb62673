//! Blocks that the game has gained since the latest known release, which act as their family.

use redwire_blocks::BlockState;
use redwire_blocks::tile::Tile;

use crate::named::NamedState;

/// How a family's names end, and a member that acts for the rest. The first that fits wins. New
/// doors, buttons and plates have nearly always been wooden.
const FAMILIES: [(&str, &str); 29] = [
    ("_slab", "stone_brick_slab"),
    ("_stairs", "stone_brick_stairs"),
    ("_wall", "stone_brick_wall"),
    ("_door", "oak_door"),
    ("_trapdoor", "oak_trapdoor"),
    ("_fence", "oak_fence"),
    ("_fence_gate", "oak_fence_gate"),
    ("_button", "oak_button"),
    ("_pressure_plate", "oak_pressure_plate"),
    ("_wall_hanging_sign", "oak_wall_hanging_sign"),
    ("_hanging_sign", "oak_hanging_sign"),
    ("_wall_sign", "oak_wall_sign"),
    ("_sign", "oak_sign"),
    ("_shelf", "oak_shelf"),
    ("_planks", "oak_planks"),
    ("_log", "oak_log"),
    ("_wood", "oak_wood"),
    ("_leaves", "oak_leaves"),
    ("_sapling", "oak_sapling"),
    ("_bricks", "stone_bricks"),
    ("_tiles", "deepslate_tiles"),
    ("_wool", "white_wool"),
    ("_carpet", "white_carpet"),
    ("_concrete", "white_concrete"),
    ("_concrete_powder", "white_concrete_powder"),
    ("_glazed_terracotta", "white_glazed_terracotta"),
    ("_glass", "glass"),
    ("_pane", "glass_pane"),
    ("_bars", "iron_bars"),
];

/// The state that acts for a block of the game's that no known version has, if its name ends as a
/// family's do and it has no property that the family lacks.
pub fn stand_in(state: &NamedState) -> Option<BlockState> {
    // Names of 1.12, such as `wooden_slab`, are no newer blocks.
    let name =
        state.name.strip_prefix("minecraft:").filter(|_| Tile::from_name(&state.name).is_none())?;
    let (_, member) = FAMILIES.iter().find(|(ending, _)| name.ends_with(ending))?;
    (state.properties.iter())
        .try_fold(member.parse().ok()?, |state: BlockState, (property, value)| {
            state.try_with_named(property, value).ok()
        })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_family_is_reached_by_its_own_ending() {
        for (ending, member) in FAMILIES {
            let found = stand_in(&NamedState::plain(&format!("future{ending}")));
            assert_eq!(found.map(|state| state.block().name()), Some(member));
        }
    }
}
