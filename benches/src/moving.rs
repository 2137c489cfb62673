//! Builds in which entities keep moving with no input.

use redwire::blocks::{Game, Item};
use redwire::world::{Cart, CartKind, Entity, EntityKind, ItemStack};
use redwire::{Block, BlockPos, Build, World};

/// The peer that these are timed against has the rules of this version.
const GAME: Game = Game::V26_2;
const ITEMS_PER_BLOCK: u32 = 4;
/// Room for the first item to drift for 400 game ticks.
const RUN_OUT: i32 = 450;
const LOOP_SIDE: i32 = 12;

fn set(world: &mut World, pos: [i32; 3], state: &str) {
    world.set(pos.into(), state.parse().expect("these are states"));
}

/// A channel of flowing water on ice, with that many stacks spread along it, too full to merge.
pub fn item_stream(items: u32) -> Build {
    let mut world = World::new();
    world.set_game(GAME);
    for x in 0..(items / ITEMS_PER_BLOCK) as i32 + RUN_OUT {
        set(&mut world, [x, 0, 1], "blue_ice");
        [0, 2].into_iter().for_each(|z| set(&mut world, [x, 1, z], "glass"));
        // A sign keeps each source from flowing back.
        let filling = match x % 9 {
            0 => "oak_sign".into(),
            step => format!("water[level={}]", step - 1),
        };
        set(&mut world, [x, 1, 1], &filling);
    }
    let mut build = Build::new(world);
    let item = |index| {
        let x = 1.5 + f64::from(index) / f64::from(ITEMS_PER_BLOCK);
        let mut entity = Entity::item(ItemStack::new(0, Item::COBBLESTONE, 64), [x, 1.0, 1.5]);
        entity.velocity = [0.2, 0.0, 0.0];
        entity
    };
    build.run.entities = (0..items).map(item).collect();
    build
}

/// That many square loops of rails, each with a cart that powered rails keep going.
pub fn cart_loops(loops: u32) -> Build {
    let (mut world, mut carts) = (World::new(), Vec::new());
    world.set_game(GAME);
    let last = LOOP_SIDE - 1;
    for index in 0..loops as i32 {
        let corner = BlockPos::new(index % 8, 0, index / 8);
        let corner = BlockPos::new(corner.x * (LOOP_SIDE + 2), 1, corner.z * (LOOP_SIDE + 2));
        for (x, z) in (0..LOOP_SIDE).flat_map(|x| (0..LOOP_SIDE).map(move |z| (x, z))) {
            let (shape, along) = match (x, z) {
                (0, 0) => ("south_east", 0),
                (0, _) if z == last => ("north_east", 0),
                (_, 0) if x == last => ("south_west", 0),
                _ if (x, z) == (last, last) => ("north_west", 0),
                _ if z == 0 || z == last => ("east_west", x),
                _ if x == 0 || x == last => ("north_south", z),
                _ => continue,
            };
            let (floor, rail) = match along {
                5 | 6 => {
                    (Block::REDSTONE_BLOCK, format!("powered_rail[shape={shape},powered=true]"))
                }
                _ => (Block::STONE, format!("rail[shape={shape}]")),
            };
            let pos = corner + BlockPos::new(x, 0, z);
            world.set(pos.down(), floor.into());
            set(&mut world, pos.into(), &rail);
        }
        let kind = EntityKind::Cart(Cart::new(CartKind::Plain));
        let mut cart = Entity::new(kind, corner.point([4.5, 0.0625, 0.5]));
        cart.velocity = [0.4, 0.0, 0.0];
        carts.push(cart);
    }
    let mut build = Build::new(world);
    build.run.entities = carts;
    build
}

#[cfg(test)]
mod tests {
    use redwire::{GameTicks, Simulator};

    use super::*;

    #[test]
    fn every_entity_keeps_moving() {
        for build in [item_stream(20), cart_loops(2)] {
            let count = build.run.entities.len();
            let mut simulator = Simulator::new(build).unwrap();
            simulator.run(GameTicks(400)).unwrap();
            let is_moving = |entity: &&Entity| entity.velocity[0].hypot(entity.velocity[2]) > 0.05;
            assert_eq!(simulator.entities().iter().filter(is_moving).count(), count);
        }
    }
}
