//! An engine that is made afresh for every game tick has only the saved run to go by. If it keeps
//! step with one that runs on, the save is whole, and no block entity sleeps through its work.

use fastrand::Rng;
use redwire_blocks::{Block, BlockBox, BlockPos, BlockState, Game, Item};
use redwire_tick::{GameTicks, GameTime};
use redwire_update::{Event, Reference};
use redwire_world::{Action, ItemStack, World};

const PALETTES: [&str; 4] = [
    "air air air air air stone stone sticky_piston sticky_piston piston observer slime_block \
     honey_block redstone_block redstone_block redstone_wire note_block oak_leaves oak_log",
    "air hopper hopper hopper dropper chest trapped_chest barrel composter brewing_stand \
     comparator observer redstone_block",
    "air air stone stone stone rail powered_rail detector_rail tripwire tripwire_hook oak_door \
     oak_trapdoor brick_wall daylight_detector observer sticky_piston redstone_block bell lectern",
    "air hopper hopper hopper hopper crafter crafter jukebox oak_shelf chiseled_bookshelf \
     decorated_pot copper_chest exposed_copper_chest furnace comparator observer redstone_block",
];
const AREA: BlockBox = BlockBox { min: BlockPos::new(-2, 0, -2), max: BlockPos::new(2, 3, 2) };

fn is_later(palette: &str) -> bool {
    palette.contains("crafter")
}

fn any_state(rng: &mut Rng, palette: &str) -> BlockState {
    let names: Vec<_> = palette.split_whitespace().collect();
    let block = Block::from_name(rng.choice(names).unwrap()).unwrap();
    rng.choice(block.states()).unwrap()
}

fn any_action(rng: &mut Rng, palette: &str) -> Action {
    let pos = rng.choice(AREA.positions().collect::<Vec<_>>()).unwrap();
    let item = rng.choice([Item::WHEAT, Item::EGG, Item::GLASS_BOTTLE]).unwrap();
    let single = rng.choice([Item::HONEY_BOTTLE, Item::BOOK, Item::MUSIC_DISC_11]).unwrap();
    match rng.u8(..10) {
        0 => Action::Click { pos },
        1 => Action::Occupy { pos, entities: rng.u32(..2) },
        2 => Action::Open { pos, players: rng.u32(..3) },
        3 => Action::SetTimeOfDay { time: rng.u32(..24_000) },
        4 | 5 if is_later(palette) => {
            Action::Fill { pos, items: vec![ItemStack::new(0, single, 1)] }
        }
        4..7 => Action::Fill { pos, items: vec![ItemStack::new(rng.u8(..3), item, rng.u8(..17))] },
        _ => Action::SetBlock { pos, state: any_state(rng, palette) },
    }
}

/// A warning carries the clock, which starts again with each engine.
fn step(engine: &mut Reference, actions: &[Action]) -> Vec<Event> {
    let mut log: Vec<(GameTime, Event)> = Vec::new();
    engine.run(GameTicks(1), &mut log).unwrap();
    for action in actions {
        // Many are aimed at a block that they do not apply to.
        assert!(!engine.apply(action, &mut log).is_err_and(|error| error.is_limit()));
    }
    let events = log.into_iter().map(|(_, event)| event);
    events.filter(|event| !matches!(event, Event::Warned(_))).collect()
}

#[test]
fn a_run_that_is_resumed_after_every_game_tick_does_the_same() {
    let (mut moves, mut transfers) = (0, 0);
    for seed in 0..320 {
        let (rng, palette) = (&mut Rng::with_seed(seed), PALETTES[seed as usize % PALETTES.len()]);
        let mut world = World::new();
        if is_later(palette) {
            world.set_game(Game::LATEST);
        }
        for pos in AREA.positions() {
            world.set(pos, any_state(rng, palette));
        }
        let mut steady = Reference::new(world).unwrap();
        let mut resumed = steady.clone();
        for tick in 0..60 {
            let actions = [(); 2].map(|()| any_action(rng, palette));
            let events = step(&mut steady, &actions);
            assert_eq!(events, step(&mut resumed, &actions), "seed {seed}, tick {tick}");
            let (world, pending) = (resumed.world().clone(), resumed.pending());
            resumed = Reference::resume(world, &pending, &resumed.run_state()).unwrap();
            assert_eq!(steady.run_state(), resumed.run_state(), "seed {seed}, tick {tick}");
            let wait = |engine: &Reference| Some(engine.next_activity()?.since(engine.time()));
            assert_eq!(wait(&steady), wait(&resumed), "seed {seed}, tick {tick}");
            moves += events.iter().filter(|event| matches!(event, Event::Moved { .. })).count();
            transfers += events.iter().filter(|e| matches!(e, Event::Transferred { .. })).count();
        }
    }
    assert!(moves > 500 && transfers > 500, "only {moves} moves and {transfers} transfers");
}
