//! What a case file cannot say of mobs, armour stands and boats: warnings, events and rest.

use redwire::blocks::{Game, Item};
use redwire::world::{Entity, EntityKind, Figure, ItemStack};
use redwire::{Action, Event, GameTicks};

use crate::rig::{Layout, Rig, state};

fn figure(name: &str, pos: [f64; 3], set_up: fn(&mut Figure)) -> Entity {
    let mut figure = Figure::new(name, false, Game::default()).unwrap();
    set_up(&mut figure);
    Entity::new(EntityKind::Figure(figure), pos)
}

/// Five blocks each way, with its top at a height of 1.
fn floor(block: &str) -> Layout {
    (0..25).fold(Layout::default(), |layout, n| layout.put([n % 5 - 2, 0, n / 5 - 2], block))
}

fn warnings(rig: &mut Rig, game_ticks: u64) -> Vec<String> {
    let text = |(_, event)| if let Event::Warned(it) = event { Some(it.to_string()) } else { None };
    rig.events(game_ticks).into_iter().filter_map(text).collect()
}

#[test]
fn only_a_mob_with_a_will_is_warned_of_and_only_once() {
    let mut rig = floor("stone")
        .with(figure("cow", [0.5, 2.0, 0.5], |_| {}))
        .with(figure("pig", [2.5, 2.0, 0.5], |pig| pig.no_ai = true))
        .with(figure("armor_stand", [-1.5, 2.0, 0.5], |_| {}))
        .raw();
    let expected =
        "tick 1: the minecraft:cow at 0,2,0 would move or act by itself, which is not simulated";
    assert_eq!(warnings(&mut rig, 100), [expected]);
    assert_eq!(rig.entities().iter().map(|it| it.pos[1]).collect::<Vec<_>>(), [1.0, 2.0, 1.0]);
}

#[test]
fn harm_is_warned_of_once_unless_the_mob_is_proof_against_it() {
    for (name, block, y, count) in [
        ("pig", "fire", 1, 1),
        ("blaze", "fire", 1, 0),
        ("villager", "stone", 2, 1),
        ("villager", "water", 2, 1),
        ("drowned", "water", 2, 0),
    ] {
        let mob = figure(name, [0.5, 1.0, 0.5], |mob| mob.no_ai = true);
        let mut rig = floor("netherrack").put([0, y, 0], block).with(mob).raw();
        let warnings = warnings(&mut rig, 100);
        assert_eq!(warnings.len(), count, "{name} in {block}");
        assert!(warnings.iter().all(|it| it.contains(&format!("{name} at 0,1,0 was hurt"))));
        assert!(rig.both(|simulator| simulator.is_at_rest()));
    }
}

#[test]
fn figures_come_to_rest_and_fall_when_their_floor_goes() {
    for game in [Game::V1_18_2, Game::LATEST] {
        for (name, block, height) in [
            ("armor_stand", "stone", 1.0),
            ("armor_stand", "slime_block", 1.0),
            ("oak_boat", "packed_ice", 1.0),
            // 65% of its height is under the surface.
            ("oak_boat", "water", 8.0 / 9.0 - 0.65 * 0.5625),
        ] {
            let mut layout = floor(block).with(figure(name, [0.5, 2.0, 0.5], |_| {}));
            layout.0.world.set_game(game);
            let mut rig = layout.raw();
            let rests = rig.both(|simulator| simulator.run_to_rest(GameTicks(2000)).unwrap());
            let y = rig.entities()[0].pos[1];
            assert!(rests && (y - height).abs() < 0.002, "{name} on {block} in {game}: {y}");
            for n in 0..25 {
                let pos = [n % 5 - 2, 0, n / 5 - 2].into();
                rig.apply(Action::Write { pos, state: state("air"), flags: 16 });
            }
            rig.run(20);
            assert!(rig.entities()[0].pos[1] < -1.0, "{name} on {block} in {game}");
        }
    }
}

#[test]
fn a_figure_takes_the_size_of_the_version_that_is_run() {
    let mut layout = Layout::default().with(figure("rabbit", [0.0; 3], |_| {}));
    layout.0.world.set_game(Game::V26_1);
    assert_eq!(layout.raw().entities()[0].kind.size(), [0.49, 0.6]);
}

#[test]
fn a_blast_wrecks_a_boat_and_spills_its_chest() {
    let load = |boat: &mut Figure| boat.items = vec![ItemStack::new(3, Item::DIRT, 5)];
    let mut rig = floor("obsidian")
        .with(figure("oak_chest_boat", [0.5, 1.0, 0.5], load))
        .with(Entity::new(EntityKind::Tnt { fuse: 1 }, [2.5, 1.0, 0.5]))
        .raw();
    assert_eq!(warnings(&mut rig, 1), [""; 0]);
    let loose = rig.entities().into_iter().map(|it| it.kind.items()[0].clone());
    let loose: Vec<_> = loose.map(|stack| (stack.item.name(), stack.count)).collect();
    assert_eq!(loose, [("dirt", 5), ("oak_chest_boat", 1)]);
}

#[test]
fn a_golem_that_a_dispenser_finishes_is_an_event() {
    let mut rig = Layout::row(&["snow_block", "snow_block", "air", "dispenser[facing=west]"])
        .holding([3, 1, 0], vec![ItemStack::new(0, Item::CARVED_PUMPKIN, 1)])
        .raw();
    rig.set([4, 1, 0], "redstone_block");
    let summoned = rig.events(4).into_iter().filter_map(|(time, event)| match event {
        Event::Summoned { pos, name, .. } => Some((time, pos.into(), name)),
        _ => None,
    });
    assert_eq!(summoned.collect::<Vec<_>>(), [(4, [0, 1, 0], "snow_golem")]);
    assert!((0..3).all(|x| rig.block([x, 1, 0]).is_air()));
}
