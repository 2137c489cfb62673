//! What a brewing stand makes of a bottle and an ingredient.

use redwire_blocks::{Game, Item};
use redwire_world::ItemStack;
use valence_nbt::Value;

use super::data::{Data, Form, Path};

const NAME: Path = ["Potion", "minecraft:potion_contents/potion"];
/// A command may give the name in place of the whole component.
const BARE_NAME: Path = ["Potion", "minecraft:potion_contents"];

/// From this release on, a bottle that names no potion uses up the ingredient to no effect.
const NAMELESS_UNCHANGED: Game = Game::V1_20_5;
/// From this one on, it starts no brew.
const NAMELESS_REFUSED: Game = Game::V26_3;

/// Ingredients, the potion that each makes of an awkward one, and whether it makes water mundane.
const EFFECTS: [(Item, &str, bool); 11] = [
    (Item::GOLDEN_CARROT, "night_vision", false),
    (Item::TURTLE_HELMET, "turtle_master", false),
    (Item::PUFFERFISH, "water_breathing", false),
    (Item::PHANTOM_MEMBRANE, "slow_falling", false),
    (Item::MAGMA_CREAM, "fire_resistance", true),
    (Item::RABBIT_FOOT, "leaping", true),
    (Item::SUGAR, "swiftness", true),
    (Item::GLISTERING_MELON_SLICE, "healing", true),
    (Item::SPIDER_EYE, "poison", true),
    (Item::GHAST_TEAR, "regeneration", true),
    (Item::BLAZE_POWDER, "strength", true),
];
const LATER_EFFECTS_SINCE: Game = Game::V1_21;
const LATER_EFFECTS: [(Item, &str, bool); 4] = [
    (Item::BREEZE_ROD, "wind_charged", true),
    (Item::SLIME_BLOCK, "oozing", true),
    (Item::STONE, "infested", true),
    (Item::COBWEB, "weaving", true),
];
const MODIFIERS: [Item; 6] = [
    Item::NETHER_WART,
    Item::REDSTONE,
    Item::GLOWSTONE_DUST,
    Item::FERMENTED_SPIDER_EYE,
    Item::GUNPOWDER,
    Item::DRAGON_BREATH,
];
const HAVE_A_LONG_FORM: &str = "night_vision invisibility fire_resistance leaping slowness \
    turtle_master swiftness water_breathing poison regeneration strength weakness slow_falling";
const HAVE_A_STRONG_FORM: &str =
    "leaping slowness turtle_master swiftness healing harming poison regeneration strength";

pub(crate) fn is_potion(item: Item) -> bool {
    matches!(item, Item::POTION | Item::SPLASH_POTION | Item::LINGERING_POTION)
}

pub(crate) fn is_ingredient(game: Game, item: Item) -> bool {
    MODIFIERS.contains(&item) || effect(game, item).is_some()
}

/// Whether it is a potion that a mod has added.
pub(crate) fn is_foreign_potion(bottle: &ItemStack, data_version: i32) -> bool {
    name(&Data::of(bottle, Form(data_version))).is_some_and(|name| name.contains(':'))
}

pub(crate) fn water_bottle(data_version: i32) -> ItemStack {
    Data::empty(Form(data_version)).with(NAME, "minecraft:water").on(Item::POTION, 1)
}

pub(crate) fn is_water(bottle: &ItemStack, data_version: i32) -> bool {
    name(&Data::of(bottle, Form(data_version))) == Some("water")
}

/// What a bottle becomes, in its own slot, if it goes with the ingredient. It keeps no other data.
pub(crate) fn mix(
    game: Game,
    data_version: i32,
    bottle: &ItemStack,
    ingredient: Item,
) -> Option<ItemStack> {
    if !is_potion(bottle.item) {
        return None;
    }
    let form = Form(data_version);
    let data = Data::of(bottle, form);
    let (item, potion) = match (next_container(bottle.item, ingredient), name(&data)) {
        (Some(item), Some(potion)) => (item, potion.to_owned()),
        (None, Some(potion)) => (bottle.item, next_potion(game, potion, ingredient)?),
        (Some(item), None) if game < NAMELESS_REFUSED => {
            let bare = ItemStack::new(bottle.slot, item, 1);
            return Some(if game < NAMELESS_UNCHANGED { bare } else { bottle.clone() });
        }
        (_, None) => return None,
    };
    let id = if potion.contains(':') { potion } else { format!("minecraft:{potion}") };
    Some(Data::empty(form).with(NAME, id).over(ItemStack::new(bottle.slot, item, 1)))
}

/// Without the game's own namespace.
fn name(bottle: &Data) -> Option<&str> {
    match bottle.get(NAME).or_else(|| bottle.get(BARE_NAME))? {
        Value::String(id) => Some(id.trim_start_matches("minecraft:")).filter(|&it| it != "empty"),
        _ => None,
    }
}

fn effect(game: Game, ingredient: Item) -> Option<(Item, &'static str, bool)> {
    let later = LATER_EFFECTS.into_iter().filter(|_| game >= LATER_EFFECTS_SINCE);
    EFFECTS.into_iter().chain(later).find(|&(item, ..)| item == ingredient)
}

fn next_container(bottle: Item, ingredient: Item) -> Option<Item> {
    match (bottle, ingredient) {
        (Item::POTION, Item::GUNPOWDER) => Some(Item::SPLASH_POTION),
        (Item::SPLASH_POTION, Item::DRAGON_BREATH) => Some(Item::LINGERING_POTION),
        _ => None,
    }
}

fn next_potion(game: Game, potion: &str, ingredient: Item) -> Option<String> {
    let form = |prefix, potions: &str| {
        potions.split(' ').any(|it| it == potion).then(|| format!("{prefix}_{potion}"))
    };
    let next = match (potion, ingredient) {
        ("water", Item::NETHER_WART) => "awkward",
        ("water", Item::GLOWSTONE_DUST) => "thick",
        ("water", Item::REDSTONE) => "mundane",
        (_, Item::FERMENTED_SPIDER_EYE) => corrupted(potion)?,
        (_, Item::REDSTONE) => return form("long", HAVE_A_LONG_FORM),
        (_, Item::GLOWSTONE_DUST) => return form("strong", HAVE_A_STRONG_FORM),
        ("water", _) if effect(game, ingredient)?.2 => "mundane",
        ("awkward", _) => effect(game, ingredient)?.1,
        _ => return None,
    };
    Some(next.to_owned())
}

fn corrupted(potion: &str) -> Option<&'static str> {
    Some(match potion {
        "water" => "weakness",
        "night_vision" => "invisibility",
        "long_night_vision" => "long_invisibility",
        "leaping" | "swiftness" => "slowness",
        "long_leaping" | "long_swiftness" => "long_slowness",
        "healing" | "poison" | "long_poison" => "harming",
        "strong_healing" | "strong_poison" => "strong_harming",
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    /// The game has 42 potions until 1.21, and then 46, if "empty" is not counted. Luck cannot be
    /// brewed.
    #[test]
    fn water_leads_to_every_potion_but_luck() {
        for (game, count) in [(Game::V1_18_2, 41), (Game::V1_21, 45)] {
            let (mut found, mut open) = (BTreeSet::new(), vec!["water".to_owned()]);
            while let Some(potion) = open.pop() {
                if found.insert(potion.clone()) {
                    open.extend(Item::all_in(game).filter_map(|it| next_potion(game, &potion, it)));
                }
            }
            assert_eq!(found.len(), count, "{found:?}");
        }
    }
}
