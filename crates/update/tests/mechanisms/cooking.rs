//! Furnaces, brewing stands and campfires.

use redwire_blocks::{Game, Item, Property};
use redwire_update::WarningKind;
use redwire_world::{Action, ItemStack, Payload};
use valence_nbt::{Compound, compound};

use crate::rig::{At, Rig, pos, stacks, world};

const HERE: At = [0, 0, 0];
const ABOVE: At = [0, 1, 0];
const POWDER: (u8, Item, u8) = (4, Item::BLAZE_POWDER, 1);

fn with_data(slot: u8, item: Item, data: Compound) -> ItemStack {
    let (mut stack, mut bytes) = (ItemStack::new(slot, item, 1), Vec::new());
    valence_nbt::to_binary(&data, &mut bytes, "").unwrap();
    stack.payload = Payload::new(&bytes);
    stack
}

fn potion(game: Game, item: Item, name: &str) -> ItemStack {
    let id = format!("minecraft:{name}");
    let data = if game < Game::V1_20_5 {
        compound! { "tag" => compound! { "Potion" => id } }
    } else {
        let contents = compound! { "potion" => id };
        compound! { "components" => compound! { "minecraft:potion_contents" => contents } }
    };
    with_data(0, item, data)
}

fn holding(game: Game, block: &str, first: ItemStack, rest: &[(u8, Item, u8)]) -> Rig {
    let mut blocks = world(&[(HERE, block), (ABOVE, "hopper")]);
    blocks.block_entity_or_new(pos(HERE)).items = [vec![first], stacks(rest)].concat();
    Rig::under(game, blocks)
}

#[test]
fn a_furnace_that_cannot_smelt_is_at_rest() {
    let (ore, coal) = ((0, Item::IRON_ORE, 9), (1, Item::COAL, 9));
    let cases: [(&str, &[_], bool); 7] = [
        ("furnace", &[ore, coal], false),
        ("furnace[lit=true]", &[ore], true),
        ("furnace", &[coal], true),
        ("smoker", &[ore, coal], true),
        ("furnace", &[ore, coal, (2, Item::DIRT, 1)], true),
        ("furnace", &[ore, coal, (2, Item::IRON_INGOT, 64)], true),
        ("furnace", &[(0, Item::WOODEN_SHOVEL, 1), (1, Item::WOODEN_SHOVEL, 1)], true),
    ];
    for (furnace, contents, rests) in cases {
        let mut rig = Rig::new(&[(HERE, furnace)]);
        assert_eq!(rig.fill(HERE, contents).is_at_rest(), rests, "{furnace} with {contents:?}");
        assert_eq!(rig.warnings(), []);
    }
}

#[test]
fn a_coal_smelts_eight_items_and_then_the_furnace_rests() {
    let mut rig = Rig::new(&[(HERE, "furnace"), (ABOVE, "hopper")]);
    rig.fill(HERE, &[(1, Item::COAL, 1)]).fill(ABOVE, &[(0, Item::SAND, 9)]);
    assert!(rig.run(1601).is(HERE, Property::Lit));
    assert!(!rig.run(1).is(HERE, Property::Lit) && rig.is_at_rest());
    assert_eq!(rig.items(HERE), stacks(&[(0, Item::SAND, 1), (2, Item::GLASS, 8)]));
}

#[test]
fn a_stand_fed_by_a_hopper_brews_step_by_step_in_the_form_of_the_version() {
    let steps = [
        (Item::NETHER_WART, Item::POTION, "awkward"),
        (Item::SUGAR, Item::POTION, "swiftness"),
        (Item::REDSTONE, Item::POTION, "long_swiftness"),
        (Item::GUNPOWDER, Item::SPLASH_POTION, "long_swiftness"),
        (Item::FERMENTED_SPIDER_EYE, Item::SPLASH_POTION, "long_slowness"),
    ];
    for game in [Game::V1_18_2, Game::LATEST] {
        let mut rig =
            holding(game, "brewing_stand", potion(game, Item::POTION, "water"), &[POWDER]);
        let queue: Vec<_> = (0..).zip(steps).map(|(slot, step)| (slot, step.0, 1)).collect();
        rig.fill(ABOVE, &queue).run(10);
        for (_, item, name) in steps {
            assert_eq!(rig.run(401).items(HERE)[0], potion(game, item, name));
        }
        assert!(rig.is_at_rest());
        assert_eq!(rig.engine.world().block_entity(pos(HERE)).unwrap().cooking().fuel, 15);
    }
}

#[test]
fn the_last_dragons_breath_leaves_its_bottle_only_from_26_3() {
    for (game, left) in [(Game::V26_2, &[][..]), (Game::V26_3, &[(3, Item::GLASS_BOTTLE, 1)])] {
        let splash = potion(game, Item::SPLASH_POTION, "water");
        let mut rig =
            holding(game, "brewing_stand", splash, &[(3, Item::DRAGON_BREATH, 1), POWDER]);
        let lingering = potion(game, Item::LINGERING_POTION, "water");
        assert_eq!(rig.run(401).items(HERE), [vec![lingering], stacks(left)].concat());
    }
}

#[test]
fn stone_is_an_ingredient_only_from_1_21() {
    for (game, name) in [(Game::V1_20_6, "awkward"), (Game::V1_21, "infested")] {
        let awkward = potion(game, Item::POTION, "awkward");
        let mut rig = holding(game, "brewing_stand", awkward, &[POWDER]);
        rig.fill(ABOVE, &[(0, Item::STONE, 1)]).run(402);
        assert_eq!(rig.items(HERE), [potion(game, Item::POTION, name)]);
    }
}

#[test]
fn another_ingredient_ends_a_brew_and_starts_the_next_a_game_tick_later() {
    let [water, thick] = ["water", "thick"].map(|it| potion(Game::V1_18_2, Item::POTION, it));
    let rest = [(3, Item::SUGAR, 1), POWDER];
    let mut rig = holding(Game::V1_18_2, "brewing_stand", water.clone(), &rest);
    let items = vec![water.clone(), ItemStack::new(3, Item::GLOWSTONE_DUST, 1)];
    rig.run(100).apply(Action::Fill { pos: pos(HERE), items });
    assert_eq!(rig.run(401).items(HERE)[0], water);
    assert_eq!(rig.run(1).items(HERE), [thick]);
}

#[test]
fn a_campfire_that_is_put_out_cools_and_then_rests() {
    let mut rig = Rig::new(&[(HERE, "campfire")]);
    let out = crate::rig::state("campfire[lit=false]");
    rig.fill(HERE, &[(3, Item::COD, 1)]).run(100);
    rig.apply(Action::Write { pos: pos(HERE), state: out, flags: 3 });
    assert!(!rig.run(49).is_at_rest() && rig.run(1).is_at_rest());
    assert_eq!(rig.items(HERE), stacks(&[(3, Item::COD, 1)]));
}

#[test]
fn an_item_of_a_mod_or_a_later_version_is_warned_of_where_it_might_be_used() {
    let ore = with_data(0, Item::STRUCTURE_VOID, compound! { "id" => "mod:tin_ore" });
    let cases: [(_, _, &[_], _); 5] = [
        ("furnace", ore.clone(), &[(1, Item::COAL, 1)], true),
        ("furnace", ore.clone(), &[], false),
        ("furnace", ItemStack::new(0, Item::SAND, 1), &[(1, Item::CHERRY_LOG, 1)], true),
        ("brewing_stand", ore.clone(), &[(3, Item::SUGAR, 1)], true),
        ("brewing_stand", ore, &[], false),
    ];
    for (block, first, rest, warns) in cases {
        let expected = Vec::from_iter(warns.then_some((0, HERE, WarningKind::WouldCook)));
        assert_eq!(holding(Game::V1_18_2, block, first, rest).warnings(), expected, "{rest:?}");
    }
}
