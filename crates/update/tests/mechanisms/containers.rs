//! The containers of later versions, and stacks with a size of their own.

use redwire_blocks::{Block, Game, Item, Property};
use redwire_update::{Event, SimError, unsupported};
use redwire_world::{Action, ItemStack, Payload};

use crate::rig::{At, Rig, pos, stacks, state, world};

const TOP: At = [0, 2, 0];
const MIDDLE: At = [0, 1, 0];
const BOTTOM: At = [0, 0, 0];

#[test]
fn a_named_disc_passes_through_a_jukebox_when_its_song_ends() {
    let blocks = world(&[(MIDDLE, "jukebox"), (BOTTOM, "hopper"), (TOP, "hopper")]);
    let mut rig = Rig::under(Game::V1_21, blocks);
    let mut disc = stacks(&[(0, Item::MUSIC_DISC_CREATOR_MUSIC_BOX, 1)]);
    disc[0].payload = Payload::new(b"a name");
    rig.apply(Action::Fill { pos: pos(TOP), items: disc.clone() });
    assert_eq!(rig.run(1).reading(MIDDLE), 11);
    assert!(rig.run(1500).is_at_rest());
    // The jukebox has become the last in the order, so the hopper below waits for the next tick.
    let moves = rig.times_of(|event| matches!(event, Event::Transferred { .. }));
    assert_eq!(moves, [1, 2 + 20 * 74 + 1]);
    assert_eq!(rig.items(BOTTOM), disc);
}

#[test]
fn a_click_stops_the_song() {
    let mut rig = Rig::under(Game::V1_20, world(&[(BOTTOM, "jukebox"), (MIDDLE, "redstone_lamp")]));
    rig.fill(BOTTOM, &[(0, Item::MUSIC_DISC_5, 1)]);
    assert!(rig.is(MIDDLE, Property::Lit) && rig.reading(BOTTOM) == 15);
    assert!(!rig.run(9).click(BOTTOM).run(4).is(MIDDLE, Property::Lit));
    assert_eq!((rig.reading(BOTTOM), rig.loose()), (0, stacks(&[(0, Item::MUSIC_DISC_5, 1)])));
    assert!(rig.run(200).is_at_rest());
}

#[test]
fn a_bookshelf_reads_the_slot_used_last_and_takes_only_single_books() {
    let blocks = world(&[(MIDDLE, "chiseled_bookshelf")]);
    let mut rig = Rig::under(Game::V1_20, blocks);
    assert_eq!(rig.reading(MIDDLE), 0);
    assert_eq!(rig.fill(MIDDLE, &[(1, Item::BOOK, 1), (4, Item::BOOK, 1)]).reading(MIDDLE), 5);
    assert_eq!(rig.set(BOTTOM, "hopper").run(1).reading(MIDDLE), 2);
    assert!(!rig.is(MIDDLE, Property::Slot1Occupied) && rig.is(MIDDLE, Property::Slot4Occupied));
    for wrong in [(0, Item::BOOK, 2), (0, Item::STONE, 1)] {
        let fill = Action::Fill { pos: pos(MIDDLE), items: stacks(&[wrong]) };
        assert!(matches!(rig.engine.apply(&fill, &mut ()), Err(SimError::BadSlot { .. })));
    }
}

#[test]
fn a_statue_goes_through_four_readings_and_a_lone_heart_reads_nothing() {
    let blocks = world(&[(BOTTOM, "copper_golem_statue"), (TOP, "creaking_heart")]);
    let mut rig = Rig::under(Game::V1_21_9, blocks);
    assert_eq!([(); 4].map(|()| rig.click(BOTTOM).reading(BOTTOM)), [2, 3, 4, 1]);
    assert_eq!(rig.reading(TOP), 0);
}

#[test]
fn a_stack_size_of_its_own_limits_a_slot_and_counts_in_the_reading() {
    let sized = |size, count| {
        let mut stack = ItemStack::new(0, Item::STONE, count);
        stack.max_stack_size = Some(size);
        vec![stack]
    };
    for (size, offered, taken, reading) in
        [(99, 1, 1, 1), (99, 70, 70, 10), (3, 5, 3, 15), (7, 3, 3, 7)]
    {
        let blocks = world(&[(BOTTOM, "decorated_pot"), (MIDDLE, "hopper")]);
        let mut rig = Rig::under(Game::V1_21, blocks);
        rig.apply(Action::Fill { pos: pos(MIDDLE), items: sized(size, offered) }).run(600);
        assert_eq!((rig.items(BOTTOM), rig.reading(BOTTOM)), (&sized(size, taken)[..], reading));
    }
}

#[test]
fn a_block_from_after_the_game_is_refused_if_it_would_play_a_part() {
    let refused = |game, text, beside| {
        let mut blocks = world(&[(MIDDLE, text), ([1, 1, 0], beside)]);
        blocks.set_game(game);
        unsupported(&blocks).iter().map(|found| found.block).collect::<Vec<Block>>()
    };
    for text in ["copper_bulb", "crafter", "oak_shelf"] {
        let block = state(text).block();
        let before = Game::all().rfind(|&game| game < block.since()).unwrap();
        assert_eq!(refused(before, text, "stone"), [block]);
        assert_eq!(refused(block.since(), text, "hopper[facing=west]"), []);
    }
    for text in ["chiseled_bookshelf", "decorated_pot", "copper_golem_statue", "creaking_heart"] {
        assert_eq!(refused(Game::V1_18_2, text, "comparator[facing=east]"), []);
        for user in ["comparator[facing=west]", "hopper[facing=west]", "dropper[facing=west]"] {
            assert_eq!(refused(Game::V1_18_2, text, user), [state(text).block()]);
            assert_eq!(refused(Game::LATEST, text, user), []);
        }
    }
    assert_eq!(refused(Game::LATEST, "calibrated_sculk_sensor", "air").len(), 1);
}
