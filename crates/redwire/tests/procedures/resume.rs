//! A run with entities that is saved to a file goes on as if it had not been.

use redwire::blocks::Item;
use redwire::formats::Format;
use redwire::world::{Cart, CartKind, Entity, EntityKind, ItemStack};
use redwire::{BlockPos, Build, Engine, GameTicks, Simulator, World};

/// A clocked dropper that throws onto ice, a cart on a track, sand that falls, and TNT in water.
fn scene() -> Build {
    let mut world = World::new();
    let mut set = |[x, y, z]: [i32; 3], state: &str| {
        world.set(BlockPos::new(x - 9, y + 70, z - 3), state.parse().unwrap());
    };
    for x in 0..16 {
        (0..8).for_each(|z| set([x, 0, z], if x < 12 { "packed_ice" } else { "obsidian" }));
        set([x, 1, 0], "rail[shape=east_west]");
    }
    set([2, 1, 4], "dropper[facing=east]");
    set([1, 1, 4], "observer[facing=west]");
    set([9, 12, 6], "sand");
    set([14, 1, 6], "water");
    let mut full = ItemStack::new(1, Item::SHULKER_BOX, 1);
    full.set_contents(&[ItemStack::new(4, Item::EGG, 9)]);
    world.block_entity_or_new(BlockPos::new(-7, 71, 1)).items =
        vec![ItemStack::new(0, Item::STONE, 64), full.clone()];

    let mut build = Build::new(world);
    let mut cart = Cart::new(CartKind::Chest);
    cart.items = vec![full];
    let mut cart = Entity::new(EntityKind::Cart(cart), [-8.3, 71.0625, -2.5]);
    cart.velocity = [0.3, 0.0, 0.0];
    build.run.entities = vec![cart, Entity::new(EntityKind::Tnt { fuse: 70 }, [5.5, 71.0, 3.5])];
    build
}

#[test]
fn entities_go_on_exactly_from_every_format() {
    for engine in [Engine::Reference, Engine::Compiled] {
        let mut whole = Simulator::with_every_block_updated(scene(), engine).unwrap();
        // A second observer starts the clock.
        whole
            .set_block(BlockPos::new(-9, 71, 1), "observer[facing=east]".parse().unwrap())
            .unwrap();
        let mut resumed = Vec::new();
        for pause in [0, 9, 30, 45] {
            whole.run(GameTicks(pause)).unwrap();
            resumed.iter_mut().for_each(|it: &mut Simulator| it.run(GameTicks(pause)).unwrap());
            for format in [Format::Sponge, Format::Litematic, Format::Structure] {
                let (bytes, _) = whole.to_build().to_bytes(format).unwrap();
                let build = Build::from_bytes(&bytes).unwrap();
                assert_eq!(build.run, whole.run_state());
                resumed.push(Simulator::with_engine(build, engine).unwrap());
            }
        }
        whole.run(GameTicks(60)).unwrap();
        assert!(whole.run_state().last_entity.0 > 20);
        for mut simulator in resumed {
            simulator.run(GameTicks(60)).unwrap();
            assert_eq!(simulator.run_state(), whole.run_state());
            assert_eq!(simulator.world().differences(whole.world()), []);
        }
    }
}
