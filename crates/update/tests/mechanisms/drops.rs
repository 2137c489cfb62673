//! What broken blocks leave: where the game's draws can put it, and the data that it keeps.

use redwire_blocks::{BlockBox, Game, Item};
use redwire_world::{Action, ItemStack, Payload, RunState};
use valence_nbt::{Compound, compound};

use crate::rig::{At, Rig, assert_rate, payload, pos, stacks, world};

const HERE: At = [0, 0, 0];

fn broken(mut rig: Rig, at: At) -> Rig {
    rig.apply(Action::Break { pos: pos(at) });
    rig
}

/// The least and the greatest of some numbers.
fn span(numbers: impl Iterator<Item = f64>) -> [f64; 2] {
    numbers.fold([f64::MAX, f64::MIN], |[least, most], next| [least.min(next), most.max(next)])
}

#[track_caller]
fn assert_fills(found: [f64; 2], [low, high]: [f64; 2]) {
    let slack = (high - low) / 10.0;
    assert!((low..low + slack).contains(&found[0]), "{found:?}");
    assert!((high - slack..=high).contains(&found[1]), "{found:?}");
}

#[test]
fn a_drop_starts_within_a_quarter_block_of_the_middle_and_leaves_the_other_draws_alone() {
    let mut rig = Rig::new(&[]);
    for _ in 0..300 {
        rig.set(HERE, "dirt").apply(Action::Break { pos: pos(HERE) });
    }
    let items = rig.engine.entities();
    assert_eq!(items.len(), 300);
    for (axis, bounds) in [[0.25, 0.75], [0.125, 0.625], [0.25, 0.75]].into_iter().enumerate() {
        assert_fills(span(items.iter().map(|item| item.pos[axis])), bounds);
    }
    assert_fills(span(items.iter().map(|item| item.velocity[0])), [-0.1, 0.1]);
    assert!(items.iter().all(|item| item.velocity[1] == 0.2));
    assert_eq!(rig.engine.run_state().seed, RunState::default().seed);
}

#[test]
fn a_container_spills_its_stacks_in_parts_of_10_to_30() {
    let mut rig = Rig::new(&[(HERE, "barrel")]);
    rig.fill(HERE, &(0..27).map(|slot| (slot, Item::STONE, 64)).collect::<Vec<_>>());
    let rig = broken(rig, HERE);
    let mut left = 64;
    let parts = rig.loose().into_iter().filter(|stack| stack.item == Item::STONE);
    let counts: Vec<_> = parts.map(|stack| stack.count).collect();
    for &count in &counts {
        assert!(count <= 30.min(left) && (count >= 10 || count == left), "{counts:?}");
        left = if count == left { 64 } else { left - count };
    }
    assert_eq!(counts.iter().map(|&count| u32::from(count)).sum::<u32>(), 27 * 64);
    for item in rig.engine.entities() {
        assert!((0.125..0.875).contains(&item.pos[0]) && (0.0..0.75).contains(&item.pos[1]));
        assert!((item.velocity[1] - 0.2).abs() < 0.115 && item.velocity[2].abs() < 0.115);
    }
}

#[test]
fn a_box_keeps_its_contents_name_and_lock_through_a_dispenser_but_not_its_lore() {
    let old = |display: Compound| {
        let block = compound! { "Lock" => "key" };
        compound! { "tag" => compound! { "display" => display, "BlockEntityTag" => block } }
    };
    let new = |mut components: Compound| {
        components.insert("minecraft:lock", compound! { "items" => "stick" });
        compound! { "components" => components }
    };
    let (name, lore) = ("minecraft:custom_name", "minecraft:lore");
    for (game, before, after) in [
        (
            Game::V1_18_2,
            old(compound! { "Name" => "\"Ores\"", "Lore" => "old" }),
            old(compound! { "Name" => "\"Ores\"" }),
        ),
        (
            Game::V1_21_5,
            new(compound! { name => "Ores", lore => "old" }),
            new(compound! { name => "Ores" }),
        ),
    ] {
        let mut stack = ItemStack::new(0, Item::BLUE_SHULKER_BOX, 1);
        let mut contents = stacks(&[(3, Item::IRON_ORE, 64), (4, Item::SHEARS, 1)]);
        contents[1].payload = Payload::new(b"enchanted");
        stack.set_contents(&contents);
        stack.payload = payload(&before);
        let mut rig = Rig::under(game, world(&[(HERE, "dispenser[facing=east]")]));
        rig.apply(Action::Fill { pos: pos(HERE), items: vec![stack.clone()] }).pulse([0, 1, 0]);
        assert_eq!(rig.items([1, 0, 0]), contents);
        stack.payload = payload(&after);
        assert_eq!(broken(rig, [1, 0, 0]).loose(), [stack]);
    }
}

#[test]
fn an_empty_box_drops_as_a_plain_one_whatever_its_file_said_of_it() {
    let mut blocks = world(&[(HERE, "shulker_box")]);
    let tags = compound! { "id" => "minecraft:shulker_box", "Lock" => "" };
    blocks.block_entity_or_new(pos(HERE)).payload = payload(&tags);
    let rig = broken(Rig::under(Game::V1_18_2, blocks), HERE);
    assert_eq!(rig.loose(), stacks(&[(0, Item::SHULKER_BOX, 1)]));
}

#[test]
fn boxes_that_could_stack_do_so_only_with_equal_contents() {
    let boxes = [(0, Item::DIRT), (1, Item::SAND), (2, Item::DIRT)].map(|(slot, item)| {
        let mut stack = ItemStack::new(slot, Item::SHULKER_BOX, 1);
        stack.max_stack_size = Some(64);
        stack.set_contents(&stacks(&[(0, item, 1)]));
        stack
    });
    let mut rig = Rig::under(Game::V1_21, world(&[(HERE, "chest"), ([0, 1, 0], "hopper")]));
    rig.apply(Action::Fill { pos: pos([0, 1, 0]), items: boxes.to_vec() }).run(30);
    assert_eq!(rig.items(HERE), [boxes[0].part(0, 2), boxes[1].clone()]);
}

#[test]
fn a_lectern_drops_the_book_that_its_file_gave_it() {
    let mut blocks = world(&[(HERE, "lectern[has_book=true]")]);
    let text = compound! { "tag" => compound! { "title" => "Manual" } };
    let mut entry = compound! { "id" => "minecraft:written_book", "Count" => 1_i8 };
    entry.merge(text.clone());
    blocks.block_entity_or_new(pos(HERE)).payload = payload(&compound! { "Book" => entry });
    let mut expected = stacks(&[(0, Item::LECTERN, 1), (0, Item::WRITTEN_BOOK, 1)]);
    expected[1].payload = payload(&text);
    assert_eq!(broken(Rig::under(Game::V1_18_2, blocks), HERE).loose(), expected);
}

#[test]
fn leaves_that_decay_drop_a_sapling_one_time_in_twenty() {
    let cube = BlockBox::new(pos(HERE), pos([31, 7, 31]));
    let leaves: Vec<_> = cube.positions().map(|at| (at.into(), "birch_leaves")).collect();
    let mut rig = Rig::alive(&leaves, 4096);
    let saplings = rig.run(20).loose().into_iter().filter(|it| it.item == Item::BIRCH_SAPLING);
    let count = saplings.map(|stack| usize::from(stack.count)).sum();
    assert_rate("saplings", count, leaves.len(), 0.05);
}
