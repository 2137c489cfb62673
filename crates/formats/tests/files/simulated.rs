//! The entities that become part of a run, and what shulker boxes hold.

use redwire_blocks::{Game, Item, Orientation};
use redwire_formats::{Build, Format};
use redwire_world::{
    Cart, CartKind, Entity, EntityId, EntityKind, FallingBlock, FallingBody, Figure, ItemStack,
};
use valence_nbt::{Compound, List, Value, compound};

use crate::samples::*;

fn file_of(version: i32, entities: &[&str]) -> Compound {
    let entries = entities.iter().map(|tags| snbt(&format!("{{Pos:[0.5d,0.25d,0.5d],{tags}}}")));
    with(row(version, &["stone"]), compound! { "Entities" => list(entries) })
}

fn only(version: i32, tags: &str) -> Entity {
    let [entity] = read(&file_of(version, &[tags])).run.entities.try_into().unwrap();
    entity
}

fn full_box() -> ItemStack {
    let mut stack = ItemStack::new(0, Item::RED_SHULKER_BOX, 1);
    stack.set_contents(&[ItemStack::new(3, Item::EGG, 16), ItemStack::new(26, Item::STONE, 2)]);
    stack
}

fn cart(kind: CartKind, change: impl FnOnce(&mut Cart)) -> EntityKind {
    let mut cart = Cart::new(kind);
    change(&mut cart);
    EntityKind::Cart(cart)
}

fn one_of_each(game: Game) -> Vec<EntityKind> {
    let figure = |name, is_baby| Figure::new(name, is_baby, game).unwrap();
    let mut villager = figure("villager", true);
    (villager.no_ai, villager.is_invulnerable) = (true, true);
    let marker = figure("armor_stand", true).into_marker();
    let figures = [villager, figure("zombie", true), figure("slime", false).with_growth(3), marker];
    let others = [
        Entity::item(full_box(), [0.0; 3]).kind,
        cart(CartKind::Plain, |cart| (cart.is_flipped, cart.damage) = (true, 7.5)),
        cart(CartKind::Chest, |cart| cart.items = vec![full_box().part(26, 1)]),
        cart(CartKind::Hopper, |cart| cart.is_locked = true),
        cart(CartKind::Furnace, |cart| (cart.fuel, cart.push) = (3599, [0.1, -0.7])),
        cart(CartKind::Tnt, |cart| cart.fuse = Some(0)),
        EntityKind::Tnt { fuse: 33 },
        EntityKind::Falling(FallingBody::new(at(3, 90, 4), state("anvil[facing=east]"))),
    ];
    others.into_iter().chain(figures.map(EntityKind::Figure)).collect()
}

/// A run whose entities lie in and around its box, with numbers that no format holds exactly.
fn saved_run(mut build: Build) -> Build {
    build.move_to(at(-7, 5, 1000));
    for (n, kind) in (1..).zip(one_of_each(build.saved_game())) {
        let third = f64::from(n) / 3.0;
        let mut entity = Entity::new(kind, [third - 1.3, 6.1 - third, 1000.0 + third]);
        (entity.id, entity.velocity) = (EntityId(3 * u64::from(n)), [third, -0.0, 11.0 * third]);
        (entity.yaw, entity.fall_distance, entity.fire_ticks) = (third as f32, third, n % 2);
        (entity.on_ground, entity.no_gravity) = (n % 2 == 0, n % 3 == 0);
        (entity.progress.ticks, entity.progress.arrival) = (n.into(), (20 - n).into());
        entity.progress.is_at_rest = n == 2;
        entity.progress.stuck = (n == 1).then_some([0.25, 0.05, 0.25]);
        if let EntityKind::Falling(body) = entity.kind {
            build.run.falling.push(FallingBlock { from: body.from, state: body.state, age: 0 });
        }
        build.run.entities.push(entity);
    }
    (build.run.last_entity, build.run.entity_seed) = (EntityId(99), Some(u64::MAX));
    build
}

#[test]
fn a_saved_run_keeps_every_bit_of_its_entities() {
    for version in [1631, 2975, 3700, 3955, 4189, 4671, 5023] {
        let build = saved_run(read(&row(version, &["stone"; 9])));
        for format in [Format::Sponge, Format::Litematic, Format::Structure] {
            let again = reread(&build, format);
            let (found, wanted) = (again.run.entities.iter(), build.run.entities.iter());
            // Unlike `==`, the text tells 0 from -0.
            found.zip(wanted).for_each(|(found, wanted)| {
                assert_eq!(format!("{:?}", found.velocity), format!("{:?}", wanted.velocity));
                assert_eq!(found, wanted, "{version} as {format:?}");
            });
            assert_eq!(again.run, build.run);
            assert_eq!(again.warnings(), [""; 0]);
            assert_eq!(inflated(&again, format), inflated(&build, format));
        }
    }
}

#[test]
fn numeric_ids_hold_the_same_entities() {
    let build = saved_run(read(&row(2975, &["stone"])));
    let again = reread(&reread(&build, Format::McEdit), Format::Sponge);
    assert_eq!(again.run, build.run);

    let old = snbt(
        "{Entities:[{id:FallingSand,TileID:12,Data:1b,Pos:[0.5d,0d,0.5d]},
        {id:MinecartHopper,Pos:[0.5d,0d,0.5d]},{id:ArmorStand,Pos:[0.5d,0d,0.5d]}]}",
    );
    let build = read(&with(numeric([1; 3], &[(1, 0)]), old));
    let names: Vec<_> = build.run.entities.iter().map(|entity| entity.kind.name()).collect();
    assert_eq!(names, ["falling_block", "hopper_minecart", "armor_stand"]);
    assert_eq!(tag(&written(&build, Format::McEdit), "Entities/1/id"), "MinecartHopper".into());
    let modern = written(&build, Format::Sponge);
    assert_eq!(tag(&modern, "Entities/0/BlockState/Name"), "minecraft:red_sand".into());
    assert_eq!(tag(&modern, "Entities/1/Id"), "minecraft:hopper_minecart".into());
}

#[test]
fn only_a_run_that_has_entities_needs_format_version_2() {
    let mut build = saved_run(read(&row(2975, &["stone"])));
    let tags = written(&build, Format::Sponge);
    assert_eq!(tag(&tags, "Redwire/Version"), Value::Int(2));
    assert!(matches!(tag(&tags, "Redwire"), Value::Compound(run) if !run.contains_key("Falling")));
    build.run.entities.clear();
    assert_eq!(tag(&written(&build, Format::Sponge), "Redwire/Version"), Value::Int(1));
    assert_eq!(reread(&build, Format::Sponge).run, build.run);
    let unrun = read(&file_of(2975, &["Id:minecart"]));
    assert!(!written(&unrun, Format::Sponge).contains_key("Redwire"));
}

#[test]
fn an_entity_that_has_left_the_box_is_kept_where_it_is_and_reported() {
    let mut build = saved_run(read(&row(2975, &["stone"])));
    build.run.entities.truncate(1);
    // Counted from the corner, this would be inside the box.
    build.run.entities[0].pos = [0.5; 3];
    let (_, notes) = build.to_bytes(Format::Sponge).unwrap();
    assert!(notes[0].starts_with("entities outside the box") && notes[0].ends_with("7,-5,-1000"));
    assert_eq!(reread(&build, Format::Sponge).run.entities, build.run.entities);
}

#[test]
fn an_entity_that_an_editor_moved_or_copied_starts_afresh() {
    let mut tags = written(&saved_run(read(&row(2975, &["stone"]))), Format::Sponge);
    let Some(Value::List(List::Compound(entries))) = tags.get_mut("Entities") else { panic!() };
    entries.truncate(2);
    entries.push(entries[1].clone());
    entries[0].insert("Pos", List::Double(vec![50.0; 3]));
    let entities = read(&tags).run.entities;
    assert_eq!(entities.iter().map(|entity| entity.id.0).collect::<Vec<_>>(), [6, 0, 0]);
    assert_eq!(entities[1].pos, [50.0; 3]);
}

#[test]
fn the_games_tags_are_read_and_come_back_in_each_versions_form() {
    let common =
        "Motion:[0.1d,0d,-0.2d],Rotation:[45f,3f],OnGround:1b,Air:300s,Pos:[0.5d,0.25d,0.5d]";
    let old = format!("{common},FallDistance:1.5f,Fire:-1s");
    let new = format!("{common},fall_distance:1.5d,Fire:0s");
    let item = "Id:'minecraft:item',Age:7s,PickupDelay:4s,Health:3s";
    let pairs = [
        ("Id:'minecraft:tnt',Fuse:9s".to_owned(), "Id:'minecraft:tnt',fuse:9s".to_owned()),
        (
            "Id:'minecraft:tnt_minecart',TNTFuse:-1".into(),
            "Id:'minecraft:tnt_minecart',fuse:-1,FlippedRotation:0b".into(),
        ),
        (
            format!("{item},Item:{{id:'minecraft:chain',Count:2b}}"),
            format!("{item},Item:{{id:'minecraft:iron_chain',count:2}}"),
        ),
    ];
    for (before, after) in &pairs {
        let forms = [(2975, format!("{before},{old}")), (4671, format!("{after},{new}"))];
        for ((from, before), (to, after)) in [(&forms[0], &forms[1]), (&forms[1], &forms[0])] {
            let mut host = read(&row(*to, &["stone"]));
            host.paste(&read(&file_of(*from, &[before])), at(0, 0, 0)).unwrap();
            let entity = &host.run.entities[0];
            assert_eq!((entity.velocity, entity.yaw), ([0.1, 0.0, -0.2], 45.0));
            assert_eq!((entity.on_ground, entity.fall_distance), (true, 1.5));
            let found = tag(&written(&host, Format::Sponge), "Entities/0");
            let mut wanted = snbt(&format!("{{{after}}}"));
            // Both numbers mean that it does not burn, and either may be kept.
            wanted.insert("Fire", tag(&written(&host, Format::Sponge), "Entities/0/Fire"));
            assert_eq!((found, entity.fire_ticks), (wanted.into(), 0));
        }
    }
    assert_eq!(only(2975, &pairs[0].0).kind, EntityKind::Tnt { fuse: 9 });
    let EntityKind::Item(item) = only(4671, &pairs[2].1).kind else { panic!() };
    assert_eq!((item.age, item.pickup_delay, item.health, item.stack.count), (7, 4, 3, 2));
}

#[test]
fn kept_and_simulated_entities_keep_their_order_and_are_written_once() {
    let ids = ["painting", "minecart", "arrow", "pig", "command_block_minecart"];
    let entries = ids.map(|id| format!("Id:'minecraft:{id}'"));
    let build = read(&file_of(2975, &entries.each_ref().map(String::as_str)));
    assert_eq!(build.run.entities.len(), 2);
    let Value::List(List::Compound(found)) = tag(&written(&build, Format::Sponge), "Entities")
    else {
        panic!()
    };
    let found: Vec<_> = found.iter().map(|entry| entry["Id"].clone()).collect();
    assert_eq!(found, ids.map(|id| Value::from(format!("minecraft:{id}"))));
    assert_eq!(build.warnings().len(), 2);
}

#[test]
fn what_is_not_simulated_is_named_and_written_back() {
    for (tags, path, warning) in [
        ("Id:minecart,Passengers:[{id:pig}]", "Passengers/0/id", "pig riding minecart"),
        ("Id:chest_minecart,LootTable:x", "LootTable", "chest_minecart entities whose loot"),
        ("Id:tnt,explosion_power:9f", "explosion_power", "tnt entities whose `explosion_power`"),
        ("Id:tnt,Motion:[11d,0d,1d]", "Motion", "tnt entities faster than 10"),
        ("Id:'mod:slug',Slime:3", "Slime", "mod:slug entities, which are kept"),
        ("Id:falling_block,BlockState:{Name:'mod:ash'}", "BlockState", "falling_block entities,"),
        ("Id:item,Item:{id:air,Count:1b}", "Item/id", "item entities, which are kept"),
    ] {
        let file = file_of(2975, &[tags]);
        let (build, path) = (read(&file), format!("Entities/0/{path}"));
        let [found] = build.warnings() else { panic!("{tags}: {:?}", build.warnings()) };
        assert!(found.contains(warning) && found.ends_with("at 0,0,0"), "{found}");
        let kept = tag(&written(&build, Format::Sponge), &path);
        assert!(kept == tag(&file, &path) || kept == "minecraft:air".into(), "{kept:?}");
    }
    assert_eq!(only(2975, "Id:tnt,Motion:[11d,0d,1d]").velocity, [0.0, 0.0, 1.0]);
}

#[test]
fn a_cart_whose_velocity_is_no_number_stands_still_and_keeps_its_tag() {
    let motion = compound! { "Motion" => List::Double(vec![0.1, 0.0, f64::NAN]) };
    let build = read(&with_entity(4189, "minecraft:minecart", motion));
    assert_eq!(build.run.entities[0].velocity, [0.0; 3]);
    assert!(build.warnings()[0].contains("velocity is not a number"));
    assert!(
        tag(&written(&build, Format::Sponge), "Entities/0/Motion/2").as_f64().unwrap().is_nan()
    );
}

#[test]
fn a_pasted_run_brings_each_entity_once_and_without_its_number() {
    let mut host = saved_run(read(&row(2975, &["stone"])));
    let other = host.clone();
    host.paste(&other, other.origin + at(0, 0, 2)).unwrap();
    let (old, new) = host.run.entities.split_at(other.run.entities.len());
    assert_eq!((old, new.len()), (&other.run.entities[..], old.len()));
    for (old, new) in old.iter().zip(new) {
        assert_eq!((new.id.0, new.pos[2]), (0, old.pos[2] + 2.0));
        assert_eq!((new.kind.name(), new.kind.items()), (old.kind.name(), old.kind.items()));
    }
    assert_eq!(host.run.falling, other.run.falling);
}

#[test]
fn entities_turn_with_the_build() {
    let mut build = read(&row(2975, &["stone"; 3]));
    let furnace = cart(CartKind::Furnace, |cart| cart.push = [1.0, 0.0]);
    for kind in [furnace, EntityKind::Tnt { fuse: 1 }] {
        let mut entity = Entity::new(kind, [0.25, 0.5, 0.125]);
        (entity.velocity, entity.yaw) = ([0.5, 1.0, 0.0], 10.0);
        build.run.entities.push(entity);
    }
    for (orientation, pos, [x, z], yaws) in [
        (Orientation::new(1, false), [10.875, 20.5, 30.25], [0.0, 1.0], [100.0, 100.0]),
        (Orientation::new(0, true), [12.75, 20.5, 30.125], [-1.0, 0.0], [170.0, -10.0]),
        (Orientation::new(1, true), [10.875, 20.5, 32.75], [0.0, -1.0], [260.0, 80.0]),
    ] {
        let turned = build.oriented(orientation, at(10, 20, 30)).run.entities;
        assert_eq!((turned[0].pos, turned[0].velocity), (pos, [x / 2.0, 1.0, z / 2.0]));
        assert_eq!(turned[0].kind, cart(CartKind::Furnace, |cart| cart.push = [x, z]));
        assert_eq!([turned[0].yaw, turned[1].yaw], yaws);
    }
}

#[test]
fn a_box_is_the_same_stack_however_its_file_puts_it() {
    let (egg, stone) = ("id:'minecraft:egg'", "id:'minecraft:stone'");
    let old = format!("{{Slot:26b,{stone},Count:2b}},{{Count:16b,{egg},Slot:3b}}");
    let new = format!("{{slot:26,item:{{{stone},count:2}}}},{{slot:3,item:{{{egg},count:16}}}}");
    for (version, data) in [
        (2730, format!("Count:1b,tag:{{BlockEntityTag:{{Items:[{old}]}}}}")),
        (2975, format!("Count:1b,tag:{{BlockEntityTag:{{id:shulker_box,Items:[{old}]}}}}")),
        (4671, format!("count:1,components:{{'minecraft:container':[{new}]}}")),
    ] {
        let entity = only(version, &format!("Id:item,Item:{{id:red_shulker_box,{data}}}"));
        assert_eq!(entity.kind.items(), [full_box()]);
    }
}

#[test]
fn a_box_keeps_its_other_tags_and_those_of_its_contents() {
    let inner = "{Slot:1b,id:'minecraft:shears',Count:1b,tag:{Damage:5}}";
    let items = snbt(&format!(
        "{{Items:[{{Slot:0b,id:'minecraft:shulker_box',Count:1b,tag:{{display:{{Name:'\"a\"'}},
        BlockEntityTag:{{id:'minecraft:shulker_box',Items:[{{Slot:27b,id:'minecraft:egg',Count:1b}},{inner}]}}}}}}]}}"
    ));
    let build = read(&holding(2975, "barrel", items.clone()));
    let [stack] = build.world.items(at(0, 0, 0)) else { panic!() };
    assert_eq!(stack.contents().iter().map(|it| it.item).collect::<Vec<_>>(), [Item::SHEARS]);
    assert_eq!(tag(&written(&build, Format::Sponge), "BlockEntities/0/Items"), items["Items"]);
}
