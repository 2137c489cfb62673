//! What holds the plain blocks of later versions, and how they grow and age.

use redwire_blocks::{Block, Game, Item, Property};
use redwire_update::WarningKind;
use redwire_world::{Action, RunState};

use crate::rig::{At, Rig, pos, state, world};

const BELOW: At = [8, 7, 8];
const HERE: At = [8, 8, 8];
const ABOVE: At = [8, 9, 8];
const EAST: At = [9, 8, 8];
const WEST: At = [7, 8, 8];

fn under(game: Game, blocks: &[(At, &str)], random_tick_speed: u16) -> Rig {
    let (mut world, mut run) = (world(blocks), RunState::default());
    world.set_game(game);
    run.random_tick_speed = random_tick_speed;
    Rig::resume(world, &run)
}

#[test]
fn each_stays_with_a_holder_that_suits_it_and_breaks_with_one_that_does_not() {
    for (block, at, good, bad) in [
        ("oak_hanging_sign", ABOVE, "oak_fence", "oak_slab[type=top]"),
        ("oak_hanging_sign", ABOVE, "cherry_wall_hanging_sign", "oak_sign"),
        ("pale_hanging_moss", ABOVE, "oak_leaves", "oak_fence"),
        ("mangrove_propagule[hanging=true]", ABOVE, "mangrove_leaves", "oak_leaves"),
        ("copper_lantern[hanging=true]", ABOVE, "copper_chain", "air"),
        ("mangrove_propagule", BELOW, "clay", "stone"),
        ("leaf_litter[facing=east]", BELOW, "glass", "oak_slab"),
        ("pink_petals[facing=east]", BELOW, "mud", "packed_mud"),
        ("short_dry_grass", BELOW, "terracotta", "stone"),
        ("cactus_flower", BELOW, "oak_fence", "oak_slab"),
        ("pitcher_crop", BELOW, "farmland", "dirt"),
        ("frogspawn", BELOW, "oak_leaves[waterlogged=true]", "ice"),
        ("pale_moss_carpet", BELOW, "oak_slab", "air"),
        ("copper_torch", BELOW, "oak_fence", "oak_slab"),
        ("sculk_vein[east=true]", EAST, "glass", "oak_fence"),
        ("resin_clump[east=true]", EAST, "glass", "air"),
        ("shelf_mushroom[facing=west]", EAST, "oak_log", "air"),
    ] {
        let mut rig = under(Game::LATEST, &[(HERE, block), (at, "bedrock")], 0);
        rig.set(at, good).set(WEST, "oak_fence").run(2);
        assert_eq!(rig.get(HERE).block(), state(block).block(), "{block} with {good}");
        assert!(rig.set(at, bad).run(2).get(HERE).is_air(), "{block} with {bad}");
    }
}

#[test]
fn a_hanging_sign_outlasts_its_wall() {
    let mut rig = Rig::new(&[(HERE, "oak_wall_hanging_sign[facing=north]"), (EAST, "stone")]);
    rig.set(EAST, "air").set([8, 8, 9], "oak_fence");
    assert_eq!(rig.get(HERE).block(), Block::OAK_WALL_HANGING_SIGN);
}

#[test]
fn hanging_moss_comes_down_a_block_in_each_game_tick() {
    let moss = [(HERE, "pale_hanging_moss[tip=false]"), (BELOW, "pale_hanging_moss")];
    let mut rig = Rig::new(&[(ABOVE, "stone"), moss[0], moss[1]]);
    assert!(!rig.set(ABOVE, "air").get(HERE).is_air());
    assert!(rig.run(1).get(HERE).is_air() && !rig.get(BELOW).is_air());
    assert!(rig.run(1).get(BELOW).is_air());
}

#[test]
fn a_pale_carpet_climbs_the_wall_beside_it() {
    let mut rig = Rig::new(&[(HERE, "pale_moss_carpet"), (BELOW, "stone"), ([9, 9, 8], "stone")]);
    assert_eq!(rig.set(EAST, "stone").get(HERE), state("pale_moss_carpet[east=low]"));
    rig.set(ABOVE, "pale_moss_carpet[bottom=false,east=low]");
    assert_eq!(rig.get(HERE), state("pale_moss_carpet[east=tall]"));
    assert!(rig.set(EAST, "air").get(ABOVE).is_air());
}

#[test]
fn suspicious_sand_breaks_where_it_lands() {
    let mut rig = Rig::new(&[(ABOVE, "suspicious_sand"), (HERE, "stone"), (BELOW, "stone")]);
    rig.set(HERE, "air").run(30);
    assert!(rig.get(ABOVE).is_air() && rig.get(HERE).is_air() && rig.is_at_rest());
}

#[test]
fn a_click_opens_copper_doors_and_trapdoors() {
    let door = [(HERE, "copper_door"), (ABOVE, "copper_door[half=upper]"), (BELOW, "stone")];
    assert!(Rig::new(&door).click(HERE).is(ABOVE, Property::Open));
    assert!(Rig::new(&[(HERE, "waxed_copper_trapdoor")]).click(HERE).is(HERE, Property::Open));
}

#[test]
fn leaves_count_the_steps_to_later_logs_but_not_to_bamboo() {
    for (log, distance) in [("cherry_log", 1), ("bamboo_block", 7), ("creaking_heart", 7)] {
        let mut rig = Rig::new(&[(HERE, "mangrove_leaves[distance=3]")]);
        let leaves = rig.set(EAST, log).run(2).get(HERE);
        assert_eq!(leaves.number(Property::Distance), Some(distance), "{log}");
    }
}

#[test]
fn a_dispenser_fills_leaves_and_the_water_stays_in_them_but_it_cannot_fill_a_barrier() {
    for (game, block, fills) in [
        (Game::V1_18_2, "oak_leaves", false),
        (Game::V1_19, "oak_leaves", true),
        (Game::LATEST, "barrier", false),
    ] {
        let mut rig = under(game, &[(HERE, "dispenser[facing=east]"), (EAST, block)], 0);
        rig.fill(HERE, &[(0, Item::WATER_BUCKET, 1)]).pulse(WEST).run(20);
        assert_eq!(rig.is(EAST, Property::Waterlogged), fills, "{block} in {game}");
        assert!(rig.get([9, 7, 8]).is_air());
    }
}

#[test]
fn torchflowers_and_hanging_propagules_ripen() {
    let crop = [(HERE, "torchflower_crop"), (BELOW, "farmland[moisture=7]")];
    assert_eq!(Rig::alive(&crop, 4096).run(300).get(HERE), state("torchflower"));
    let pod =
        [(HERE, "mangrove_propagule[hanging=true]"), (ABOVE, "mangrove_leaves[persistent=true]")];
    let ripe = state("mangrove_propagule[hanging=true,age=4]");
    assert_eq!(Rig::alive(&pod, 4096).run(50).get(HERE), ripe);
}

#[test]
fn what_would_age_is_warned_of() {
    let warns = |game, block| {
        let warnings = under(game, &[(HERE, block)], 4096).run(20).warnings();
        warnings.iter().any(|warning| warning.2 == WarningKind::WouldGrow)
    };
    let ageing = "exposed_copper_bulb copper_golem_statue lightning_rod sniffer_egg pitcher_crop";
    ageing.split(' ').for_each(|block| assert!(warns(Game::LATEST, block), "{block}"));
    let lasting = "waxed_copper_bulb oxidized_copper_grate copper_torch waxed_lightning_rod";
    lasting.split(' ').for_each(|block| assert!(!warns(Game::LATEST, block), "{block}"));
    assert!(!warns(Game::V1_21_8, "lightning_rod"));
}

#[test]
fn fire_consumes_later_wood_but_not_the_nethers() {
    for (block, burns) in [("bamboo_mosaic", true), ("red_wool_slab", true), ("warped_slab", false)]
    {
        let mut rig = Rig::alive(&[(BELOW, "netherrack"), (EAST, block)], 0);
        rig.set(HERE, "fire").run(10_000);
        assert_eq!(rig.get(EAST) != state(block), burns, "{block}");
    }
}

#[test]
fn a_player_can_place_and_break_later_blocks() {
    let mut placed = 0;
    for block in Block::all_in(Game::LATEST).skip(Block::all().len()) {
        let holders = [(BELOW, "dirt"), ([8, 8, 9], "stone")];
        let mut rig = under(Game::LATEST, &holders, 4096);
        let place = Action::Place { pos: pos(HERE), state: block.into(), aim: None };
        if rig.engine.apply(&place, &mut ()).is_ok() {
            assert!(
                rig.run(10).apply(Action::Break { pos: pos(HERE) }).get(HERE).is_air(),
                "{block}"
            );
            placed += 1;
        }
    }
    assert!(placed > 350, "{placed}");
}
