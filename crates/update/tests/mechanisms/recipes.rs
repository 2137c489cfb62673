//! What a crafter makes of each grid.

use redwire_blocks::{Game, Item};
use redwire_update::WarningKind;
use redwire_world::{Action, ItemStack, Payload};
use valence_nbt::{Compound, List, Value, compound};

use crate::crafter::{CRAFTER, EASTWARDS, FRONT, POWER};
use crate::rig::{Rig, payload, pos, world};

/// A grid is up to nine names, with `.` for an empty slot. A name with a `!` gets `data`.
fn crafted(game: Game, grid: &str, data: &Compound) -> Rig {
    let stack = |(slot, name): (u8, &str)| {
        let mut stack =
            ItemStack::new(slot, Item::from_name(name.trim_end_matches('!')).unwrap(), 1);
        stack.payload = if name.ends_with('!') { payload(data) } else { Payload::default() };
        stack
    };
    let items = (0..).zip(grid.split(' ')).filter(|&(_, name)| name != ".").map(stack).collect();
    let mut rig = Rig::under(game, world(&[(CRAFTER, EASTWARDS), (FRONT, "barrel")]));
    rig.apply(Action::Fill { pos: pos(CRAFTER), items }).pulse(POWER);
    rig
}

/// What comes out, as text, and the data of the first stack.
fn outcome(game: Game, grid: &str, data: &Compound) -> (String, Compound) {
    let mut rig = crafted(game, grid, data);
    assert_eq!(rig.warnings(), [], "{grid}");
    let made = rig.items(FRONT);
    let names: Vec<_> = made.iter().map(|it| format!("{} {}", it.count, it.item.name())).collect();
    let bytes = made.first().map(|stack| stack.payload.bytes()).filter(|bytes| !bytes.is_empty());
    let tags = bytes.map(|mut bytes| valence_nbt::from_binary::<String>(&mut bytes).unwrap().0);
    (names.join(", "), tags.unwrap_or_default())
}

fn made(game: Game, grid: &str) -> String {
    outcome(game, grid, &Compound::new()).0
}

fn component(name: &str, value: impl Into<Value>) -> Compound {
    compound! { "components" => compound! { format!("minecraft:{name}") => value.into() } }
}

#[test]
fn shapes_may_be_shifted_and_mirrored_and_tags_mixed() {
    for (grid, result) in [
        (". . . . oak_planks cherry_planks . bamboo_planks warped_planks", "1 crafting_table"),
        ("iron_ingot iron_ingot . . stick . . stick", "1 iron_hoe"),
        (". iron_ingot iron_ingot . stick . . stick", "1 iron_hoe"),
        (". stick . . stick . iron_ingot iron_ingot", ""),
        (". . oak_planks oak_planks", ""),
        ("oak_planks oak_planks oak_planks", "6 oak_slab"),
        ("oak_planks birch_planks oak_planks", ""),
        (". . . . stripped_spruce_wood", "4 spruce_planks"),
        ("stripped_warped_hyphae", "4 warped_planks"),
        ("lime_wool . . . . . . . red_dye", "1 red_wool"),
        ("red_wool red_dye", ""),
        ("moss_carpet red_dye", ""),
        ("charcoal gunpowder . blaze_powder", "3 fire_charge"),
        ("paper paper paper paper compass paper paper paper paper", "1 map"),
        ("paper leather paper", ""),
        ("honey_bottle", "3 sugar, 1 glass_bottle"),
        (
            "milk_bucket milk_bucket milk_bucket sugar egg sugar wheat wheat wheat",
            "1 cake, 3 bucket",
        ),
    ] {
        for game in [Game::V1_21, Game::LATEST] {
            assert_eq!(made(game, grid), result, "{grid} in {game}");
        }
    }
}

#[test]
fn a_recipe_holds_from_its_release_on() {
    for (grid, since, before, after) in [
        ("string . . leather", Game::V1_21_2, "", "1 bundle"),
        ("red_shulker_box red_dye", Game::V1_21_2, "1 red_shulker_box", ""),
        ("resin_block", Game::V1_21_4, "", "9 resin_clump"),
        ("string string . string slime_ball . . . string", Game::V1_21_6, "2 lead", ""),
        (
            "copper_ingot copper_ingot . copper_ingot copper_ingot",
            Game::V1_21_9,
            "",
            "1 copper_trapdoor",
        ),
        (". iron_nugget . paper", Game::V26_1, "", "1 name_tag"),
        ("cinnabar cinnabar cinnabar", Game::V26_2, "", "6 cinnabar_slab"),
        ("red_wool red_wool red_wool", Game::V26_3, "", "6 red_wool_slab"),
        ("red_mushroom red_mushroom bowl", Game::V26_3, "", "1 mushroom_stew"),
    ] {
        let previous = Game::all().rfind(|&game| game < since).unwrap();
        assert_eq!([made(previous, grid), made(since, grid)], [before, after], "{grid}");
    }
}

#[test]
fn dyeing_and_copying_keep_an_items_data() {
    let name = component("custom_name", "\"tools\"");
    let stripes =
        component("banner_patterns", List::Compound(vec![compound! { "color" => "red" }]));
    let poison = component("potion_contents", compound! { "potion" => "minecraft:poison" });
    for (grid, data, result) in [
        ("shulker_box! . lime_dye", &name, "1 lime_shulker_box"),
        ("blue_dye red_bundle!", &name, "1 blue_bundle"),
        ("map filled_map! map", &name, "3 filled_map"),
        ("white_banner white_banner!", &stripes, "2 white_banner"),
        (
            "arrow arrow arrow arrow lingering_potion! arrow arrow arrow arrow",
            &poison,
            "8 tipped_arrow",
        ),
    ] {
        assert_eq!(outcome(Game::V1_21_4, grid, data), (result.into(), data.clone()));
    }
    let mut shield = component("base_color", "light_blue");
    shield.merge(stripes.clone());
    assert_eq!(outcome(Game::V1_21_4, "shield light_blue_banner!", &stripes).1, shield);
    assert_eq!(made(Game::V1_21_4, "white_banner white_banner"), "");
}

#[test]
fn a_book_is_copied_for_two_generations_and_handed_back() {
    let book = |generation: i32| {
        component("written_book_content", compound! { "generation" => generation })
    };
    let grid = "writable_book written_book! writable_book";
    assert_eq!(
        outcome(Game::V1_21, grid, &book(1)),
        ("2 written_book, 1 written_book".into(), book(2))
    );
    assert_eq!(outcome(Game::V1_21, grid, &book(2)).0, "");
}

#[test]
fn a_rocket_gets_its_flight_and_its_stars() {
    let none = Compound::new();
    let data = |game, grid| outcome(game, grid, &none).1;
    let flight = |duration: i8| compound! { "flight_duration" => duration };
    assert_eq!(
        outcome(Game::V1_21, "paper gunpowder", &none),
        ("3 firework_rocket".into(), none.clone())
    );
    assert_eq!(data(Game::V1_21, "gunpowder paper gunpowder"), component("fireworks", flight(2)));
    let old = compound! { "tag" => compound! { "Fireworks" => compound! { "Flight" => 1_i8 } } };
    assert_eq!(data(Game::V1_20_4, "paper gunpowder"), old);
    assert_eq!(made(Game::V1_21, "paper gunpowder gunpowder gunpowder gunpowder"), "");

    let mut explosion = compound! {
        "shape" => "burst", "colors" => List::Int(vec![11_743_532]), "has_trail" => true,
    };
    let star = data(Game::V26_1, "red_dye feather gunpowder diamond");
    assert_eq!(star, component("firework_explosion", explosion.clone()));
    let faded = outcome(Game::V26_1, "firework_star! white_dye", &star).1;
    explosion.insert("fade_colors", List::Int(vec![15_790_320]));
    let mut rocket = flight(1);
    rocket.insert("explosions", List::Compound(vec![explosion]));
    let launched = outcome(Game::V26_1, "firework_star! paper gunpowder", &faded).1;
    assert_eq!(launched, component("fireworks", rocket));
}

#[test]
fn pots_and_stews_show_what_they_were_made_of() {
    let data = |game, grid| outcome(game, grid, &Compound::new()).1;
    let sides =
        ["brick", "brick", "heart_pottery_sherd", "brick"].map(|id| format!("minecraft:{id}"));
    let pot = data(Game::V1_21, ". brick . brick . heart_pottery_sherd . brick");
    assert_eq!(pot, component("pot_decorations", List::String(sides.into())));
    let effect = compound! { "id" => "minecraft:weakness", "duration" => 140 };
    let stew = data(Game::LATEST, "bowl pink_tulip red_mushroom brown_mushroom");
    assert_eq!(stew, component("suspicious_stew_effects", List::Compound(vec![effect])));
}

#[test]
fn a_recipe_that_is_not_simulated_is_warned_of() {
    let of_a_mod = compound! { "id" => "create:shaft" };
    for grid in [
        "iron_pickaxe . iron_pickaxe",
        "leather_boots red_dye blue_dye",
        "paper paper paper paper filled_map paper paper paper paper",
        "paper! gunpowder",
    ] {
        let mut rig = crafted(Game::V1_21, grid, &of_a_mod);
        assert_eq!(rig.warnings(), [(4, CRAFTER, WarningKind::UnknownRecipe)], "{grid}");
        assert_eq!(rig.items(FRONT), []);
    }
}
