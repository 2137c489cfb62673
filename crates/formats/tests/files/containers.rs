//! The data of crafters, bookshelves, pots and jukeboxes.

use redwire_blocks::Item;
use redwire_formats::{Build, Case, Format};
use redwire_world::{BlockEntity, ItemStack};
use valence_nbt::{Compound, Value, compound};

use crate::samples::*;

fn data(build: &Build) -> &BlockEntity {
    build.world.block_entity(at(0, 0, 0)).unwrap()
}

fn saved(build: &Build) -> Compound {
    let Value::Compound(mut tags) = tag(&written(build, Format::Structure), "blocks/0/nbt") else {
        panic!("a block entity is a compound");
    };
    tags.remove("id");
    tags
}

fn stack(id: &str, count: i32) -> Compound {
    compound! { "id" => format!("minecraft:{id}"), "count" => count }
}

#[test]
fn a_crafter_cannot_have_a_filled_or_missing_slot_disabled() {
    let items = list([with(stack("stone", 1), compound! { "Slot" => 1_i8 })]);
    let tags = compound! {
        "Items" => items, "disabled_slots" => vec![1, 8, 9, -1, 400], "crafting_ticks_remaining" => 3,
    };
    let build = read(&holding(3955, "crafter[triggered=true]", tags.clone()));
    assert_eq!((data(&build).disabled_slots, data(&build).crafting_ticks), (1 << 8, 3));
    assert_eq!(
        saved(&build),
        with(tags, compound! { "disabled_slots" => vec![8], "triggered" => 1 })
    );
}

#[test]
fn a_pot_keeps_its_one_stack_outside_a_list() {
    let tags = compound! { "item" => stack("ender_pearl", 9) };
    let mut build = read(&holding(3955, "decorated_pot", tags.clone()));
    assert_eq!(data(&build).items, [ItemStack::new(0, Item::ENDER_PEARL, 9)]);
    assert_eq!(saved(&build), tags);
    build.world.block_entity_or_new(at(0, 0, 0)).items.clear();
    assert_eq!(saved(&build), Compound::new());
}

#[test]
fn a_bookshelf_keeps_the_slot_used_last() {
    for (slot, expected) in [(-1, None), (0, Some(0)), (5, Some(5))] {
        let tags = compound! { "last_interacted_slot" => slot };
        let mut build = read(&holding(3955, "chiseled_bookshelf", tags));
        assert_eq!(data(&build).last_slot, expected);
        build.world.block_entity_or_new(at(0, 0, 0)).last_slot = Some(2);
        assert_eq!(saved(&build), compound! { "last_interacted_slot" => 2 });
    }
}

#[test]
fn a_song_is_read_and_written_in_the_form_of_its_version() {
    let old = |playing: bool, start: i64, now: i64| {
        compound! { "IsPlaying" => playing, "RecordStartTick" => start, "TickCount" => now }
    };
    let new = |ticks: i64| compound! { "ticks_since_song_started" => ticks };
    for (version, song, ticks, later) in [
        (3839, old(true, 500, 540), Some(40), old(true, 0, 77)),
        (3839, old(false, 500, 540), None, old(true, 0, 77)),
        (3955, new(40), Some(40), new(77)),
        (3955, new(99_999), None, new(77)),
        (3955, Compound::new(), None, new(77)),
    ] {
        let name = compound! { "components" => compound! { "minecraft:custom_name" => "\"a\"" } };
        let disc = compound! { "RecordItem" => with(stack("music_disc_relic", 1), name) };
        let tags = with(disc.clone(), song);
        let mut build = read(&holding(version, "jukebox[has_record=true]", tags.clone()));
        assert_eq!((data(&build).song_ticks, saved(&build)), (ticks, tags));
        assert!(!data(&build).disc().unwrap().payload.bytes().is_empty());
        build.world.block_entity_or_new(at(0, 0, 0)).song_ticks = Some(77);
        assert_eq!(saved(&build), with(disc, later));
    }
}

#[test]
fn components_that_say_nothing_do_not_keep_stacks_apart() {
    let rocket = |components: Compound| {
        let item = with(stack("firework_rocket", 1), compound! { "components" => components });
        data(&read(&holding(3955, "decorated_pot", compound! { "item" => item }))).items[0].clone()
    };
    let flight =
        |n: i8| compound! { "minecraft:fireworks" => compound! { "flight_duration" => n } };
    let size = |size: i32| compound! { "minecraft:max_stack_size" => size };
    let plain = ItemStack::new(0, Item::FIREWORK_ROCKET, 1);
    let merges = [Compound::new(), flight(1), size(64), flight(2), size(99)];
    assert_eq!(merges.map(|it| rocket(it).stacks_with(&plain)), [true, true, true, false, false]);
    assert_eq!([99, 0, 100].map(|n| rocket(size(n)).stack_size()), [99, 64, 64]);
}

#[test]
fn a_case_keeps_their_data_and_names_what_is_wrong_with_it() {
    let text = r#"{"game": "1.21", "ticks": 1, "blocks": [
        {"pos": [0,0,0], "state": "crafter", "disabled_slots": [2,7], "crafting_ticks": 4,
         "items": [{"slot": 1, "id": "stone", "count": 3, "max_stack_size": 5}]},
        {"pos": [1,0,0], "state": "jukebox", "record": "music_disc_5", "song_ticks": 9},
        {"pos": [2,0,0], "state": "chiseled_bookshelf", "last_slot": 3}]}"#;
    let case = Case::from_json(text).unwrap();
    let again = Case::from_json(&case.to_json().unwrap()).unwrap().build.world;
    assert!(again.block_entities().eq(case.build.world.block_entities()));
    let of = |x| again.block_entity(at(x, 0, 0)).unwrap();
    assert_eq!(
        (of(0).disabled_slots, of(0).crafting_ticks, of(0).items[0].stack_size()),
        (132, 4, 5)
    );
    assert_eq!((of(1).song_ticks, of(2).last_slot), (Some(9), Some(3)));
    assert_eq!(data(&reread(&case.build, Format::Sponge)).disabled_slots, 132);
    for (from, to, message) in [
        ("[2,7]", "[2,9]", "slots 0 to 8, not 9"),
        ("[2,7]", "[1]", "slot 1 is disabled"),
        (r#""last_slot": 3"#, r#""last_slot": 6"#, "slots 0 to 5, not 6"),
        (r#""max_stack_size": 5"#, r#""max_stack_size": 0"#, "from 1 to 99, not 0"),
        (r#""record": "music_disc_5","#, "", "goes only with `record`"),
        ("last_slot", "song_ticks", "has no `song_ticks`"),
    ] {
        let error = Case::from_json(&text.replace(from, to)).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}
