//! A machine that only moves items never loses or gains one.

use std::collections::BTreeMap;

use fastrand::Rng;
use redwire::blocks::{BlockBox, Game, Item, Kind};
use redwire::world::{Cart, CartKind, Entity, EntityKind, ItemStack};
use redwire::{Block, BlockPos, Build, Engine, GameTicks, Simulator, World};

const SIDE: i32 = 7;
const GOODS: [Item; 4] = [Item::REDSTONE, Item::COBBLESTONE, Item::SHEARS, Item::SHULKER_BOX];
/// What stands on the floor. Each faces a random way, and a clock in the floor drives it.
const MOVERS: [&str; 8] =
    ["hopper", "hopper", "dropper", "dropper", "dispenser", "piston", "barrel", "shulker_box"];
const FLOORS: [&str; 5] = ["hopper", "hopper", "blue_ice", "obsidian", "soul_sand"];

/// How many there are of each item, wherever it is. A box that stands in the world counts as one.
fn census(build: &Build) -> BTreeMap<&'static str, u32> {
    fn count(stacks: &[ItemStack], totals: &mut BTreeMap<&'static str, u32>) {
        for stack in stacks {
            *totals.entry(stack.item.name()).or_default() += u32::from(stack.count);
            count(stack.contents(), totals);
        }
    }
    let mut totals = BTreeMap::new();
    build.world.block_entities().for_each(|(_, data)| count(&data.items, &mut totals));
    build.run.entities.iter().for_each(|entity| count(entity.kind.items(), &mut totals));
    for _ in build.world.blocks().filter(|(_, state)| state.kind() == Kind::ShulkerBox) {
        count(&[ItemStack::new(0, Item::SHULKER_BOX, 1)], &mut totals);
    }
    totals
}

fn stacks(rng: &mut Rng, goods: &[Item]) -> Vec<ItemStack> {
    let stack = |slot| {
        let item = goods[rng.usize(..goods.len())];
        let mut stack = ItemStack::new(slot, item, rng.u8(1..=item.stack_size()));
        if item == Item::SHULKER_BOX {
            stack.set_contents(&[ItemStack::new(rng.u8(..27), Item::REDSTONE, rng.u8(1..=64))]);
        }
        stack
    };
    (0..4).map(stack).collect()
}

/// A closed room of obsidian full of things that move items, and where power can be put.
fn machine(rng: &mut Rng) -> (Build, Vec<BlockPos>) {
    let (mut world, mut entities, mut sockets) = (World::new(), Vec::new(), Vec::new());
    world.set_game(rng.choice([Game::V1_18_2, Game::LATEST]).unwrap());
    // An item that is squeezed out through a wall must not fall into the void.
    let tray =
        BlockBox { min: BlockPos::new(-12, -2, -12), max: BlockPos::new(SIDE + 12, -1, SIDE + 12) };
    tray.positions().for_each(|pos| _ = world.set(pos, Block::OBSIDIAN.into()));
    for (x, z) in (-1..=SIDE).flat_map(|x| (-1..=SIDE).map(move |z| (x, z))) {
        let at = |y| BlockPos::new(x, y, z);
        (-1..=5).for_each(|y| _ = world.set(at(y), Block::OBSIDIAN.into()));
        if !(0..SIDE).contains(&x) || !(0..SIDE).contains(&z) {
            continue;
        }
        (1..=4).for_each(|y| _ = world.set(at(y), Block::AIR.into()));
        if rng.u8(..3) == 0 {
            let name = rng.choice(MOVERS).unwrap();
            let facing = rng.choice(["north", "south", "east", "west"]).unwrap();
            let state: redwire::BlockState = format!("{name}[facing={facing}]").parse().unwrap();
            world.set(at(1), state);
            // A dispenser only places boxes, and a box holds none.
            let goods = match name {
                "piston" => &[][..],
                "dispenser" => &GOODS[3..],
                "shulker_box" => &GOODS[..3],
                _ => &GOODS,
            };
            if !goods.is_empty() {
                world.block_entity_or_new(at(1)).items = stacks(rng, goods);
            }
            sockets.push(at(0));
            continue;
        }
        world.set(at(0), rng.choice(FLOORS).unwrap().parse().unwrap());
        let point = at(1).point([0.5, 0.25, 0.5]);
        match rng.u8(..12) {
            0 => _ = world.set(at(1), Block::WATER.into()),
            1 | 2 => entities.push(Entity::item(stacks(rng, &GOODS).remove(0), point)),
            3 => entities.push(Entity::new(EntityKind::Cart(Cart::new(CartKind::Hopper)), point)),
            _ => {}
        }
    }
    let mut build = Build::new(world);
    build.run.entities = entities;
    (build, sockets)
}

#[test]
fn machines_that_only_move_items_keep_every_one_across_save_and_resume() {
    let folder = tempfile::tempdir().unwrap();
    let mut moved = 0;
    for seed in 0..36 {
        let mut rng = Rng::with_seed(seed);
        let (build, sockets) = machine(&mut rng);
        let at_the_start = census(&build);
        let mut simulator = Simulator::new(build).unwrap();
        for round in 0..30 {
            for &socket in sockets.iter().filter(|_| rng.bool()).collect::<Vec<_>>() {
                let block = rng.choice([Block::REDSTONE_BLOCK, Block::OBSIDIAN]).unwrap();
                simulator.set_block(socket, block.into()).unwrap();
            }
            simulator.run(GameTicks(rng.u64(1..=9))).unwrap();
            let mut build = simulator.to_build();
            if round % 5 == 0 {
                let format = rng.choice(["schem", "litematic", "nbt"]).unwrap();
                let file = folder.path().join(format!("run.{format}"));
                build.save(&file).unwrap();
                build = Build::open(&file).unwrap();
                let engine = rng.choice([Engine::Reference, Engine::Compiled]).unwrap();
                simulator = Simulator::with_engine(build.clone(), engine).unwrap();
            }
            assert_eq!(census(&build), at_the_start, "seed {seed}, round {round}");
        }
        moved += simulator.run_state().last_entity.0;
    }
    assert!(moved > 500, "only {moved} entities took part");
}
