//! The uses of a dispenser that are random, that change an item's data, or that warn.

use std::collections::BTreeSet;

use redwire_blocks::{Block, Game, Item, Property};
use redwire_update::WarningKind;
use redwire_world::{Action, Entity, EntityKind, Figure, ItemStack};
use valence_nbt::{Compound, List, compound};

use crate::rig::{At, Rig, assert_rate, payload, pos, stacks, state, world};

const HERE: At = [0, 0, 0];
const FRONT: At = [1, 0, 0];
const POWER: At = [0, 1, 0];

fn facing(game: Game, floor: &str, front: &str, stack: ItemStack) -> Rig {
    let blocks = [(HERE, "dispenser[facing=east]"), ([1, -1, 0], floor), (FRONT, front)];
    let mut rig = Rig::under(game, world(&blocks));
    rig.apply(Action::Fill { pos: pos(HERE), items: vec![stack] });
    rig
}

fn one(item: Item, tags: &Compound) -> ItemStack {
    let mut stack = ItemStack::new(0, item, 1);
    stack.payload = payload(tags);
    stack
}

/// How often a tool is used before it breaks, up to 2,000 times.
fn life(game: Game, tool: ItemStack, target: &str) -> usize {
    let mut rig = facing(game, "stone", "air", tool);
    let is_left = |_: &usize| !rig.set(FRONT, target).pulse(POWER).items(HERE).is_empty();
    1 + (1..2000).take_while(is_left).count()
}

#[test]
fn a_tool_lasts_as_its_data_says() {
    let (old, new) = (Game::V1_18_2, Game::V1_21_5);
    let tag = |tags: Compound| compound! { "tag" => tags };
    let parts = |tags: Compound| compound! { "components" => tags };
    for (game, tags, uses) in [
        (old, compound! {}, 64),
        (old, tag(compound! { "Damage" => 60 }), 4),
        (old, tag(compound! { "Unbreakable" => 1_i8 }), 2000),
        (new, parts(compound! { "minecraft:damage" => 2, "minecraft:max_damage" => 9 }), 7),
        (new, parts(compound! { "minecraft:unbreakable" => compound! {} }), 2000),
    ] {
        assert_eq!(life(game, one(Item::FLINT_AND_STEEL, &tags), "air"), uses, "{tags:?}");
    }
    let (hive, name) = ("beehive[honey_level=5]", "minecraft:unbreaking");
    assert_eq!(life(old, ItemStack::new(0, Item::SHEARS, 1), hive), 238);
    let listed = List::Compound(vec![compound! { "id" => name, "lvl" => 3_i16 }]);
    for (game, tags) in [
        (old, tag(compound! { "Enchantments" => listed })),
        (new, parts(compound! { "minecraft:enchantments" => compound! { name => 3 } })),
    ] {
        assert_rate("wear", 238, life(game, one(Item::SHEARS, &tags), hive), 0.25);
    }
}

#[test]
fn a_bottle_of_water_is_the_games_own_and_makes_mud_where_there_is_any() {
    let old = compound! { "tag" => compound! { "Potion" => "minecraft:water" } };
    let contents = compound! { "potion" => "minecraft:water" };
    let new = compound! { "components" => compound! { "minecraft:potion_contents" => contents } };
    for (game, tags, result) in
        [(Game::V1_18_2, &old, "dirt"), (Game::V1_19, &old, "mud"), (Game::V1_21, &new, "mud")]
    {
        let bottle = ItemStack::new(0, Item::GLASS_BOTTLE, 1);
        let mut rig = facing(game, "stone", "water", bottle.clone());
        assert_eq!(rig.pulse(POWER).items(HERE), [one(Item::POTION, tags)]);
        assert_eq!(rig.set(FRONT, "dirt").pulse(POWER).get(FRONT), state(result));
        assert_eq!(rig.items(HERE) == [bottle], result == "mud");
    }
}

/// What `measure` finds after each of many doses of bone meal, each on a new plant.
fn doses<T>(floor: &str, plant: &str, measure: impl Fn(&Rig) -> T) -> Vec<T> {
    let mut rig = facing(Game::V1_18_2, floor, "air", ItemStack::new(0, Item::BONE_MEAL, 1));
    let dose = |_| {
        for y in (0..20).rev() {
            rig.set([1, y, 0], "air");
        }
        rig.set(FRONT, plant).fill(HERE, &[(0, Item::BONE_MEAL, 1)]).pulse(POWER);
        assert_eq!(rig.items(HERE), []);
        measure(&rig)
    };
    (0..900).map(dose).collect()
}

#[test]
fn bone_meal_grows_plants_by_the_games_odds() {
    let age = |rig: &Rig| rig.get(FRONT).number(Property::Age).unwrap();
    let height = |rig: &Rig| (0..).take_while(|&y| !rig.get([1, y, 0]).is_air()).count() as u8;
    let stage = |rig: &Rig| rig.get(FRONT).number(Property::Stage).unwrap();
    for (found, all, (value, chance)) in [
        (doses("farmland", "carrots", age), Some(2..=5), (5, 0.25)),
        (doses("farmland", "beetroots", age), Some(0..=1), (1, 0.75)),
        (doses("dirt", "bamboo", height), Some(2..=3), (3, 0.5)),
        (doses("dirt", "oak_sapling", stage), Some(0..=1), (1, 0.45)),
        (doses("stone", "twisting_vines", height), None, (3, 0.826 * (1.0 - 0.826 * 0.826))),
    ] {
        let seen: BTreeSet<_> = found.iter().copied().collect();
        assert!(all.is_none_or(|all| seen == all.collect()), "{seen:?}");
        assert_rate("growth", found.iter().filter(|&&it| it == value).count(), 900, chance);
    }
}

#[test]
fn what_is_not_simulated_warns_by_name_and_what_is_does_not() {
    use WarningKind::{ItemUse, Thrown};
    let quiet = None::<fn(Item) -> WarningKind>;
    for (item, front, warning, left) in [
        (Item::SPECTRAL_ARROW, "air", Some(Thrown as fn(_) -> _), 0),
        (Item::COW_SPAWN_EGG, "air", Some(Thrown), 0),
        (Item::COD_BUCKET, "air", Some(ItemUse), 1),
        (Item::BONE_MEAL, "grass_block", Some(ItemUse), 1),
        (Item::BONE_MEAL, "stone", quiet, 1),
        (Item::TURTLE_EGG, "air", quiet, 0),
        (Item::IRON_HELMET, "air", quiet, 0),
    ] {
        let mut rig = facing(Game::V1_18_2, "stone", front, ItemStack::new(0, item, 1));
        let expected = Vec::from_iter(warning.map(|kind| (4, HERE, kind(item))));
        assert_eq!(
            (rig.pulse(POWER).warnings(), rig.items(HERE).len()),
            (expected, left),
            "{item}"
        );
    }
}

#[test]
fn a_tree_a_portal_armour_to_wear_and_bees_are_warned_of() {
    let with = |item, front| facing(Game::V1_18_2, "dirt", front, ItemStack::new(0, item, 1));
    let assert_warns = |rig: &mut Rig, at, kind| {
        let found = (0..20).find_map(|_| {
            let held = rig.items(HERE).to_vec();
            rig.pulse(POWER).apply(Action::Fill { pos: pos(HERE), items: held }).warnings().pop()
        });
        assert_eq!(found.map(|(_, at, kind)| (at, kind)), Some((at, kind)));
    };
    let mut rig = with(Item::BONE_MEAL, "oak_sapling[stage=1]");
    assert_warns(&mut rig, HERE, WarningKind::ItemUse(Item::BONE_MEAL));

    let mut rig = with(Item::FLINT_AND_STEEL, "air");
    for at in [[1, -1, 0], [1, 3, 0], [1, 0, -1], [1, 0, 2]] {
        rig.set(at, "obsidian");
    }
    assert_warns(&mut rig, HERE, WarningKind::ItemUse(Item::FLINT_AND_STEEL));

    let mut rig = with(Item::IRON_BOOTS, "air");
    let stand = EntityKind::Figure(Figure::new("armor_stand", false, Game::V1_18_2).unwrap());
    rig.apply(Action::Spawn { entity: Entity::new(stand, [1.5, 0.0, 0.5]).into() });
    assert_warns(&mut rig, HERE, WarningKind::ItemUse(Item::IRON_BOOTS));

    let mut blocks = world(&[(HERE, "dispenser[facing=east]"), (FRONT, "bee_nest[honey_level=5]")]);
    let bees = compound! { "Bees" => List::Compound(vec![compound! {}]) };
    blocks.block_entity_or_new(pos(FRONT)).payload = payload(&bees);
    blocks.block_entity_or_new(pos(HERE)).items = stacks(&[(0, Item::SHEARS, 1)]);
    let mut rig = Rig::under(Game::V1_18_2, blocks);
    assert_warns(&mut rig, FRONT, WarningKind::BeesReleased);
    assert_eq!(rig.get(FRONT), Block::BEE_NEST.into());
}
