//! Storage, checked against a plain map.

use std::collections::BTreeMap;

use proptest::prelude::*;
use redwire_blocks::{Block, BlockBox, BlockPos, BlockState, BlockView, Direction, Item, Power};
use redwire_world::{ItemFrame, ItemStack, Label, Payload, World};

type Writes = Vec<(BlockPos, BlockState)>;

/// Crowded around the corners of sections, and scattered as far as the world goes.
fn writes() -> impl Strategy<Value = Writes> {
    let coordinate = || prop_oneof![6 => -2..2, 2 => 14..18, 1 => -30_000_000..30_000_000];
    let pos = [coordinate(), coordinate(), coordinate()].prop_map(BlockPos::from);
    let state = (0..4u16).prop_map(|id| BlockState::from_id(id).unwrap());
    prop::collection::vec((pos, state), 0..80)
}

fn replayed(writes: &Writes) -> (World, BTreeMap<BlockPos, BlockState>) {
    let (mut world, mut map) = (World::new(), BTreeMap::new());
    for &(pos, state) in writes {
        assert_eq!(world.set(pos, state), map.insert(pos, state).unwrap_or_default());
    }
    map.retain(|_, state| *state != BlockState::AIR);
    (world, map)
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_world_holds_what_a_map_would(writes in writes()) {
        let (world, map) = replayed(&writes);
        prop_assert_eq!(&world.blocks().collect::<BTreeMap<_, _>>(), &map);
        prop_assert_eq!(world.bounds(), BlockBox::around(map.keys().copied()));
        let beside = writes.iter().flat_map(|it| Direction::QUERY_ORDER.map(|side| it.0.offset(side)));
        for pos in writes.iter().map(|write| write.0).chain(beside) {
            let around = Direction::QUERY_ORDER.map(|side| map.get(&pos.offset(side)).copied());
            prop_assert_eq!(world.neighbors(pos), around.map(Option::unwrap_or_default));
        }
    }

    #[test]
    fn the_order_of_blocks_does_not_depend_on_the_order_of_writes(writes in writes()) {
        let (world, map) = replayed(&writes);
        let (backwards, _) = replayed(&map.into_iter().rev().collect());
        prop_assert!(world.blocks().eq(backwards.blocks()));
    }

    #[test]
    fn differences_are_the_sorted_positions_with_other_states(a in writes(), b in writes()) {
        let ((ours, _), (theirs, _)) = (replayed(&a), replayed(&b));
        let mut expected: Vec<_> = a.iter().chain(&b).map(|write| write.0).collect();
        expected.retain(|&pos| ours.get(pos) != theirs.get(pos));
        expected.sort();
        expected.dedup();
        prop_assert_eq!(ours.differences(&theirs), expected);
    }
}

#[test]
fn the_sections_that_a_block_has_passed_through_are_freed() {
    let (mut world, stone) = (with_barrel(), BlockState::from(Block::STONE));
    for x in 0..20_000 {
        let pos = BlockPos::new(x, 15, 16);
        world.set(pos.offset(Direction::East), stone);
        assert_eq!(world.neighbors(pos)[Direction::East as usize], stone);
        world.set(pos, BlockState::AIR);
        assert!(world.section_count() <= 16, "{} at {pos}", world.section_count());
    }
    assert_eq!(world.differences(&with_barrel()), [BlockPos::new(20_000, 15, 16)]);
}

const AT: BlockPos = BlockPos::new(3, 4, 5);

fn with_barrel() -> World {
    let mut world = World::new();
    world.set(AT, Block::BARREL.into());
    world.set_label(AT, Label(7));
    let entity = world.block_entity_or_new(AT);
    entity.items = vec![ItemStack::new(0, Item::SNOWBALL, 8), ItemStack::new(27, Item::STONE, 64)];
    entity.payload = Payload::new(b"kept");
    world
}

#[test]
fn data_stays_through_a_change_of_state_and_goes_with_the_block() {
    let mut world = with_barrel();
    world.set(AT, "barrel[open=true]".parse().unwrap());
    assert_eq!((world.items(AT).len(), world.label(AT)), (2, Label(7)));
    world.set(AT, Block::CHEST.into());
    assert_eq!((world.block_entity(AT), world.label(AT)), (None, Label::default()));
}

#[test]
fn a_fill_counts_by_stack_size_and_only_in_slots_that_exist() {
    assert_eq!(with_barrel().container_fill(AT), 32);
}

#[test]
fn a_moved_world_takes_its_data_along() {
    let (mut world, offset) = (with_barrel(), BlockPos::new(-100, 1, 17));
    world.add_item_frame(ItemFrame { pos: AT, facing: Direction::East, rotation: Some(2) });
    let (moved, pos) = (world.translated(offset), AT + offset);
    assert_eq!(moved.blocks().collect::<Vec<_>>(), [(pos, Block::BARREL.into())]);
    assert_eq!((moved.block_entity(pos), moved.label(pos)), (world.block_entity(AT), Label(7)));
    assert_eq!(moved.item_frame_signal(pos, Direction::East), Some(Power(3)));
}

#[test]
fn block_entities_keep_the_order_in_which_they_were_added() {
    let mut world = World::new();
    let at = |x| BlockPos::new(x, 0, 0);
    for x in [5, 1, 9] {
        world.block_entity_or_new(at(x));
    }
    world.remove_block_entity(at(5));
    for x in [2, 1, 5] {
        world.block_entity_or_new(at(x));
    }
    let order = |world: &World| world.block_entities().map(|(pos, _)| pos.x).collect::<Vec<_>>();
    assert_eq!(order(&world), [1, 9, 2, 5]);
    assert_eq!(order(&world.translated(at(100))), [101, 109, 102, 105]);
}
