//! What changed in blocks between 1.13 and 1.18.2.

use crate::named::NamedState;

// The data versions that brought each change.
const WOODEN_SIGNS_AND_STONE_SLABS: i32 = 1802;
const TALL_WALLS: i32 = 2503;
pub const WIRE_POWERS_WHAT_IT_TOUCHES: i32 = 2531;
const KINDS_OF_CAULDRON: i32 = 2679;
const DIRT_PATH: i32 = 2680;

/// The earlier and the later name of an item, and the version of the change.
const ITEMS: [(&str, &str, i32); 7] = [
    ("rose_red", "red_dye", 1800),
    ("cactus_green", "green_dye", 1800),
    ("dandelion_yellow", "yellow_dye", 1800),
    ("sign", "oak_sign", WOODEN_SIGNS_AND_STONE_SLABS),
    ("stone_slab", "smooth_stone_slab", WOODEN_SIGNS_AND_STONE_SLABS),
    ("zombie_pigman_spawn_egg", "zombified_piglin_spawn_egg", 2509),
    ("grass_path", "dirt_path", DIRT_PATH),
];

const SIDES: [&str; 4] = ["north", "east", "south", "west"];

/// The state as 1.18.2 spells it and the version of the change, if there was one. Only a spelling
/// that is still valid goes by the file's version, since generators get that wrong.
pub fn upgraded(original: &NamedState, version: i32) -> Option<(NamedState, i32)> {
    let mut state = original.clone();
    let mut rename = |name: &str, since| {
        state.name = format!("minecraft:{name}");
        since
    };
    let since = match original.name.strip_prefix("minecraft:")? {
        "sign" => rename("oak_sign", WOODEN_SIGNS_AND_STONE_SLABS),
        "wall_sign" => rename("oak_wall_sign", WOODEN_SIGNS_AND_STONE_SLABS),
        "stone_slab" if version < WOODEN_SIGNS_AND_STONE_SLABS => {
            rename("smooth_stone_slab", WOODEN_SIGNS_AND_STONE_SLABS)
        }
        "grass_path" => rename("dirt_path", DIRT_PATH),
        "cauldron" if original.properties.get("level")? != "0" => {
            rename("water_cauldron", KINDS_OF_CAULDRON)
        }
        "cauldron" => {
            state.properties.remove("level");
            KINDS_OF_CAULDRON
        }
        "redstone_wire" if version < WIRE_POWERS_WHAT_IT_TOUCHES => {
            extend_wire(&mut state);
            WIRE_POWERS_WHAT_IT_TOUCHES
        }
        name if name.ends_with("_wall") => {
            lower_wall(&mut state);
            TALL_WALLS
        }
        _ => return None,
    };
    (state != *original).then_some((state, since))
}

/// Spells a state of 1.18.2 as an earlier version does.
pub fn downgrade(state: &mut NamedState, version: i32) {
    // Numeric ids are worked out from the states of 1.18.2.
    if version < super::FLATTENING {
        return;
    }
    let name = match state.name.trim_start_matches("minecraft:") {
        "oak_sign" if version < WOODEN_SIGNS_AND_STONE_SLABS => "sign",
        "oak_wall_sign" if version < WOODEN_SIGNS_AND_STONE_SLABS => "wall_sign",
        "smooth_stone_slab" if version < WOODEN_SIGNS_AND_STONE_SLABS => "stone_slab",
        "dirt_path" if version < DIRT_PATH => "grass_path",
        "water_cauldron" if version < KINDS_OF_CAULDRON => "cauldron",
        name if name.ends_with("_wall") && version < TALL_WALLS => {
            for side in SIDES {
                if let Some(arm) = state.properties.get_mut(side) {
                    *arm = (arm != "none" && arm != "false").to_string();
                }
            }
            return;
        }
        _ => return,
    };
    state.name = format!("minecraft:{name}");
}

/// An item's name, without the namespace, across the changes up to 1.18.2.
pub fn item_name(name: &str, from: i32, to: i32) -> &str {
    // A later block took over the name of 1.13's stone slab.
    let was = |earlier, since| name == earlier && (name != "stone_slab" || from < since);
    match ITEMS.iter().find(|&&(earlier, later, since)| name == later || was(earlier, since)) {
        Some(&(earlier, later, since)) => {
            if to < since {
                earlier
            } else {
                later
            }
        }
        None => name,
    }
}

/// Wire used to power the blocks at the end of a line, and all around a dot, without reaching them.
fn extend_wire(wire: &mut NamedState) {
    let linked = SIDES.map(|side| wire.properties.get(side).is_some_and(|link| link != "none"));
    for (index, side) in SIDES.into_iter().enumerate() {
        if !linked[index] && !linked[(index + 1) % 4] && !linked[(index + 3) % 4] {
            wire.properties.insert(side.into(), "side".into());
        }
    }
}

fn lower_wall(wall: &mut NamedState) {
    for (_, arm) in wall.properties.iter_mut().filter(|(name, _)| SIDES.contains(&name.as_str())) {
        match arm.as_str() {
            "true" => *arm = "low".into(),
            "false" => *arm = "none".into(),
            _ => {}
        }
    }
}
