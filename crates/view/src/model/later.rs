//! Crafters, bulbs, shelves and the other furnishings of later versions. Each is drawn facing north.

use redwire::blocks::{Property, Value};
use redwire::{BlockState, Direction};

use super::colour::{self, Colour};
use super::machines::arrows;
use super::part::{Finish, Model, RELIEF};
use super::{facing, marked, marked_on_every_face};

/// A crafting grid on the back and a mouth in front, which glows while it crafts.
pub fn crafter(state: BlockState) -> Model {
    let orientation = state.get(Property::Orientation).map_or("", Value::name);
    let front = orientation.split('_').next().and_then(Value::from_name).and_then(Value::direction);
    let cells = [2.5, 6.5, 10.5].map(|x| [2.5, 6.5, 10.5].map(|y| [x, y, x + 3., y + 3.]));
    let mouth = if state.is(Property::Crafting) { Colour::LAMP_ON } else { Colour::DARK };
    let arrow = if state.is(Property::Triggered) { Colour::ON } else { Colour::WOOD };
    let band = [-RELIEF, -RELIEF, 13.5, 16. + RELIEF, 16. + RELIEF, 15.5];
    Model::cube(Colour::hex(0x66686e))
        .matte(band, Colour::WOOD)
        .glowing([3., 5., -RELIEF, 13., 11., 0.], mouth)
        .and(marked(cells.as_flattened(), Colour::WOOD, Finish::Matte).facing(Direction::South))
        .and(arrows(arrow).facing(Direction::South))
        .facing(front.unwrap_or(Direction::North))
}

/// A light behind a ring of panes, with a dot in the middle that shows power.
pub fn bulb(state: BlockState) -> Model {
    let (pane, finish) = match state.is(Property::Lit) {
        true => (Colour::LAMP_ON, Finish::Glowing),
        false => (Colour::LAMP_OFF, Finish::Matte),
    };
    let ring = [[3., 3., 13., 6.], [3., 10., 13., 13.], [3., 6., 6., 10.], [10., 6., 13., 10.]];
    let dot = if state.is(Property::Powered) { Colour::ON } else { Colour::OFF };
    Model::cube(colour::of(state.block()))
        .and(marked_on_every_face(&ring, pane, finish))
        .and(marked_on_every_face(&[[7., 7., 9., 9.]], dot, Finish::Glowing))
}

/// Two rows of three slots, counted from the top left.
pub fn bookshelf(state: BlockState) -> Model {
    use Property::*;
    let slots =
        [Slot0Occupied, Slot1Occupied, Slot2Occupied, Slot3Occupied, Slot4Occupied, Slot5Occupied];
    let model = (0_u8..).zip(slots).fold(Model::cube(Colour::WOOD), |model, (slot, property)| {
        let (left, bottom) = (1. + 5. * f32::from(slot % 3), 9. - 8. * f32::from(slot / 3));
        let colour = if state.is(property) { Colour::hex(0x5c80c8) } else { Colour::DARK };
        model.and(marked(&[[left, bottom, left + 4., bottom + 6.]], colour, Finish::Matte))
    });
    model.facing(facing(state))
}

pub fn shelf(state: BlockState) -> Model {
    let wood = colour::of(state.block());
    Model::new()
        .outlined([0., 0., 11., 16., 4., 16.], wood)
        .outlined([0., 12., 11., 16., 16., 16.], wood)
        .matte([0., 4., 13., 16., 12., 16.], wood.darker())
        .indicator([1., 13.5, 11. - RELIEF, 15., 16. + RELIEF, 12.], state.is(Property::Powered))
        .facing(facing(state))
}

pub fn pot() -> Model {
    let clay = Colour::hex(0xa8644a);
    Model::new()
        .outlined([1., 0., 1., 15., 13., 15.], clay)
        .matte([5., 13., 5., 11., 14.5, 11.], clay.darker())
        .outlined([4., 14.5, 4., 12., 16., 12.], clay)
        .matte([5.5, 16., 5.5, 10.5, 16. + RELIEF, 10.5], Colour::DARK)
}

/// Its arms show its pose.
pub fn golem(state: BlockState) -> Model {
    let copper = colour::of(state.block());
    let (west, east) = match state.get(Property::CopperGolemPose) {
        Some(Value::Sitting) => ([2., 0., 2., 4., 2., 9.], [12., 0., 2., 14., 2., 9.]),
        Some(Value::Running) => ([2., 5., 2., 4., 7., 9.], [12., 5., 7., 14., 7., 14.]),
        Some(Value::Star) => ([0., 7., 7., 4., 9., 9.], [12., 7., 7., 16., 9., 9.]),
        _ => ([2., 1., 7., 4., 8., 9.], [12., 1., 7., 14., 8., 9.]),
    };
    Model::new()
        .outlined([4., 0., 5., 12., 8., 11.], copper)
        .outlined([4., 8., 3., 12., 13., 13.], copper)
        .matte([7., 7., 2., 9., 10., 3.], copper.darker())
        .matte([7., 13., 7., 9., 16., 9.], copper.darker())
        .matte(west, copper)
        .matte(east, copper)
        .facing(facing(state))
}
