use redwire_blocks::{
    Block, BlockState, Direction, Item, Property, PushReaction, StateError, Value,
};

fn state(text: &str) -> BlockState {
    text.parse().unwrap()
}

#[test]
fn the_blocks_share_out_the_state_ids_without_a_gap() {
    assert_eq!((Block::all().len(), BlockState::all().len()), (898, 20_342));
    assert!(Block::all().flat_map(Block::states).eq(BlockState::all()));
    for block in Block::all() {
        assert_eq!(Block::from_name(&block.to_string()), Some(block));
        assert!(block.states().all(|state| state.block() == block));
        assert_eq!(block.default_state().block(), block);
    }
    assert_eq!(BlockState::from_id(u16::MAX), None);
}

#[test]
fn every_state_is_read_back_from_its_text_whose_properties_are_sorted() {
    for state in BlockState::all() {
        assert_eq!(state.to_string().parse(), Ok(state));
        assert!(state.properties().map(|(property, _)| property.name()).is_sorted(), "{state}");
    }
}

#[test]
fn ids_count_with_the_last_property_fastest_and_true_first() {
    let first: Vec<_> = Block::LEVER.states().take(3).collect();
    let expected = ["facing=north,powered=true", "facing=north", "facing=south,powered=true"];
    assert_eq!(first, expected.map(|rest| state(&format!("lever[face=floor,{rest}]"))));
}

#[test]
fn changing_one_property_leaves_the_others() {
    for before in Block::REDSTONE_WIRE.states().chain(Block::REPEATER.states()) {
        for &(property, values) in before.block().properties() {
            for &value in values {
                let expected =
                    before.properties().map(|(p, v)| (p, if p == property { value } else { v }));
                assert!(before.with(property, value).properties().eq(expected));
            }
        }
    }
}

#[test]
fn text_may_leave_out_the_namespace_and_defaults_and_have_spaces() {
    let full = "minecraft:repeater[delay=3,facing=north,locked=false,powered=true]";
    assert_eq!(state(" repeater[ powered = true, delay=3 ] ").to_string(), full);
    assert_eq!(state("redstone_torch").get(Property::Lit), Some(Value::True));
}

#[test]
fn bad_text_is_refused_with_its_cause() {
    for (text, message) in [
        ("tin_bulb", "Minecraft 1.18.2 has no block `tin_bulb`, nor has a later version"),
        ("stone[lit=true]", "minecraft:stone has no property `lit`"),
        ("repeater[delay=5]", "`delay` of minecraft:repeater cannot be `5`; it takes 1, 2, 3, 4"),
    ] {
        assert_eq!(text.parse::<BlockState>().unwrap_err().to_string(), message);
    }
    for text in ["lever[powered=true", "lever[powered]"] {
        assert_eq!(text.parse::<BlockState>(), Err(StateError::Malformed(text.into())));
    }
}

#[test]
fn conducting_and_holding_are_separate() {
    // Conducts, then holds wire, a gate, a floor torch and a wall torch.
    for (texts, expected) in [
        ("stone redstone_lamp barrel target slime_block soul_sand oak_slab[type=double]", "11111"),
        ("glass glowstone sea_lantern ice tnt redstone_block observer piston", "01111"),
        ("oak_slab[type=top] oak_stairs[half=top,facing=south]", "01110"),
        ("hopper", "01100"),
        ("oak_fence cobblestone_wall", "00010"),
        ("oak_slab chest oak_leaves honey_block redstone_wire repeater lever air", "00000"),
    ] {
        for block in texts.split(' ').map(state) {
            let flags = [
                block.conducts(),
                block.holds_wire(),
                block.has_top_rim(),
                block.has_top_center(),
                block.is_face_full(Direction::North),
            ];
            assert_eq!(flags.map(|flag| u8::from(flag).to_string()).concat(), expected, "{block}");
        }
    }
}

#[test]
fn thin_snow_has_an_underside_and_a_chorus_flower_does_not_conduct() {
    assert!(state("snow[layers=1]").is_face_full(Direction::Down));
    assert!(!state("snow[layers=7]").holds_wire() && state("snow[layers=8]").holds_wire());
    assert!(!state("chorus_flower").conducts());
}

#[test]
fn pistons_move_break_or_stop_at_a_block() {
    for (texts, reaction) in [
        ("stone rail piston slime_block", PushReaction::Normal),
        ("redstone_wire oak_door shulker_box pumpkin", PushReaction::Destroy),
        ("obsidian bedrock chest piston[extended=true] anvil", PushReaction::Block),
        ("white_glazed_terracotta", PushReaction::PushOnly),
    ] {
        texts
            .split(' ')
            .for_each(|text| assert_eq!(state(text).push_reaction(), reaction, "{text}"));
    }
}

#[test]
fn items_stack_to_1_16_or_64() {
    assert!(Item::all().all(|item| item == Item::AIR || [1, 16, 64].contains(&item.stack_size())));
    let size = |name| Item::from_name(name).unwrap().stack_size();
    assert_eq!(
        ["minecraft:redstone", "ender_pearl", "warped_fungus_on_a_stick"].map(size),
        [64, 16, 1]
    );
}

#[test]
fn the_properties_that_the_table_holds_are_those_of_the_layouts() {
    for state in BlockState::all_in(redwire_blocks::Game::LATEST) {
        for property in [Property::Extended, Property::Enabled] {
            assert_eq!(state.is(property), state.get(property) == Some(Value::True), "{state}");
        }
    }
}
