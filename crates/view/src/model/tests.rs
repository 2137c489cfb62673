use redwire::Block;
use redwire::blocks::{Game, wire};

use super::*;

fn model(state: &str) -> Model {
    Look::of(state.parse().unwrap()).model()
}

fn assert_all_differ(looks: impl Iterator<Item = Look>) {
    let mut seen: Vec<(Look, Model)> = Vec::new();
    for look in looks {
        let model = look.model();
        if let Some((twin, _)) = seen.iter().find(|(_, other)| *other == model) {
            panic!("{look:?} looks like {twin:?}");
        }
        seen.push((look, model));
    }
}

#[test]
fn every_state_but_air_is_drawn_and_stays_near_its_block() {
    for state in BlockState::all_in(Game::LATEST) {
        let parts = Look::of(state).model().parts;
        assert_eq!(parts.is_empty(), state.is_air(), "{state}");
        for (part, axis) in parts.iter().flat_map(|part| (0..3).map(move |axis| (part, axis))) {
            let (min, max) = (part.min[axis], part.max[axis]);
            assert!(-1. <= min && min < max && max <= 17., "{state}: {part:?}");
        }
    }
}

#[test]
fn every_state_of_a_component_has_a_look_of_its_own() {
    use Block as B;
    let components = [B::REDSTONE_WIRE, B::REPEATER, B::COMPARATOR, B::REDSTONE_TORCH];
    let more = [B::REDSTONE_WALL_TORCH, B::REDSTONE_LAMP, B::OBSERVER, B::HOPPER, B::DROPPER];
    for block in components.into_iter().chain(more).chain([B::PISTON, B::RAIL, B::WHEAT]) {
        assert_all_differ(block.states().map(Look::of));
    }
    let comparator = Look::of(B::COMPARATOR.default_state());
    assert_all_differ((0..=15).map(|output| Look { output: Power(output), ..comparator }));
}

#[test]
fn later_components_show_their_state_and_look_like_nothing_else() {
    use Block as B;
    for block in [B::COPPER_BULB, B::CHISELED_BOOKSHELF, B::COPPER_GOLEM_STATUE] {
        assert_all_differ(block.states().map(Look::of));
    }
    let is_upright =
        |state: &BlockState| state.get(Property::Orientation).unwrap().name().ends_with("_up");
    assert_all_differ(B::CRAFTER.states().filter(is_upright).map(Look::of));
    let names = "crafter dropper copper_bulb oxidized_copper_bulb redstone_lamp copper_block oak_shelf \
        oak_shelf[powered=true] decorated_pot chiseled_bookshelf bookshelf copper_chest chest \
        oak_sign oak_hanging_sign oak_wall_hanging_sign";
    assert_all_differ(names.split(' ').map(|name| Look::of(name.parse().unwrap())));
}

#[test]
fn wire_reaches_the_edges_that_it_links_to() {
    for state in Block::REDSTONE_WIRE.states() {
        let parts = Look::of(state).model().parts;
        let reaches = [
            parts.iter().any(|part| part.min[2] == 0.),
            parts.iter().any(|part| part.max[0] == 16.),
            parts.iter().any(|part| part.max[2] == 16.),
            parts.iter().any(|part| part.min[0] == 0.),
        ];
        let links = Direction::HORIZONTAL_ORDER
            .map(|side| wire::stored_link(state, side) != wire::Link::None);
        assert_eq!(reaches, links, "{state}");
    }
}

#[test]
fn a_gate_that_faces_west_points_its_arrow_east() {
    for gate in ["repeater[facing=west]", "comparator[facing=west]"] {
        let tip = model(gate).parts[5];
        assert_eq!((tip.max[0], tip.max[2] - tip.min[2]), (15.5, 2.), "{gate}");
    }
}

#[test]
fn what_hangs_on_a_wall_touches_the_side_behind_it() {
    for state in [
        "redstone_wall_torch[facing=east]",
        "lever[face=wall,facing=east]",
        "stone_button[face=wall,facing=east]",
        "oak_wall_sign[facing=east]",
        "tripwire_hook[facing=east]",
        "oak_trapdoor[facing=east,open=true]",
        "oak_door[facing=east]",
        "oak_shelf[facing=east]",
        "shelf_mushroom[facing=east]",
    ] {
        let parts = model(state).parts;
        assert!(parts.iter().any(|part| part.min[0] == 0.), "{state}");
        assert!(parts.iter().all(|part| part.max[0] < 16.), "{state}");
    }
}
