//! Pistons, observers, containers, rails, doors and tripwire. Each is drawn facing north.

use redwire::blocks::{Kind, Property, Value};
use redwire::{Block, BlockState, Direction, Power};

use super::colour::{self, Colour};
use super::digits::number;
use super::part::{Finish, Model, RELIEF};
use super::{facing, marked_on_every_face};

fn piston_plate(sticky: bool) -> Model {
    let slime = Model::new()
        .matte([2., 2., -RELIEF, 14., 14., 0.], Colour::SLIME)
        .matte([-RELIEF, -RELIEF, 0.5, 16. + RELIEF, 16. + RELIEF, 1.8], Colour::SLIME);
    Model::new().outlined([0., 0., 0., 16., 16., 4.], Colour::WOOD).and_if(sticky, slime)
}

pub fn piston(state: BlockState) -> Model {
    let front = match state.is(Property::Extended) {
        true => Model::new().matte([6., 6., 0., 10., 10., 4.], Colour::WOOD),
        false => piston_plate(state.block() == Block::STICKY_PISTON),
    };
    front.outlined([0., 0., 4., 16., 16., 16.], Colour::COBBLE).facing(facing(state))
}

pub fn piston_head(state: BlockState) -> Model {
    piston_plate(state.get(Property::Type) == Some(Value::Sticky))
        .matte([6., 6., 4., 10., 10., 16.], Colour::WOOD)
        .facing(facing(state))
}

/// What is being moved, shrunk inside a clear cube.
pub fn moving(carried: Model) -> Model {
    carried
        .mapped(|point| point.map(|length| 2. + length * 0.75))
        .and(Model::cube(Colour::hex(0x58c8f0).with_opacity(70)))
}

/// An arrow on each of the four sides, pointing south.
pub fn arrows(colour: Colour) -> Model {
    let heads = (0..4_u8).map(f32::from).map(|step| (4. - step, 9. + step * 1.3, 1.3));
    heads.chain([(1., 3., 6.)]).fold(Model::new(), |model, (half_width, z, length)| {
        let (low, high) = (8. - half_width, 8. + half_width);
        model
            .matte([low, -RELIEF, z, high, 16. + RELIEF, z + length], colour)
            .matte([-RELIEF, low, z, 16. + RELIEF, high, z + length], colour)
    })
}

pub fn observer(state: BlockState) -> Model {
    let on = state.is(Property::Powered);
    Model::cube(Colour::hex(0x5c5c62))
        .matte([2., 9., -RELIEF, 6., 11., 0.], Colour::DARK)
        .matte([10., 9., -RELIEF, 14., 11., 0.], Colour::DARK)
        .matte([3., 4., -RELIEF, 13., 6., 0.], Colour::DARK)
        .indicator([5.5, 5.5, 16., 10.5, 10.5, 16. + RELIEF], on)
        .and(arrows(if on { Colour::ON } else { Colour::IRON }))
        .facing(facing(state))
}

pub fn dispenser(state: BlockState) -> Model {
    let mouth = match state.block() {
        Block::DROPPER => [4., 5., -RELIEF, 12., 8., 0.],
        _ => [5., 5., -RELIEF, 11., 11., 0.],
    };
    let arrow = if state.is(Property::Triggered) { Colour::ON } else { Colour::COBBLE.darker() };
    Model::cube(Colour::hex(0x8a8a8c))
        .matte(mouth, Colour::DARK)
        .and(arrows(arrow).facing(Direction::South))
        .facing(facing(state))
}

pub fn hopper(state: BlockState) -> Model {
    let iron = Colour::hex(0x585a60);
    let rim = if state.is(Property::Enabled) { iron } else { Colour::hex(0xb03428) };
    let spout = match facing(state) {
        Direction::Down => Model::new().matte([6., 0., 6., 10., 4., 10.], iron),
        // The stripe shows the way out from above, where the spout is hidden.
        side => Model::new()
            .matte([6., 4., 0., 10., 8., 4.], iron)
            .matte([7., 11., 2., 9., 11. + RELIEF, 9.], Colour::IRON)
            .facing(side),
    };
    spout
        .matte([4., 4., 4., 12., 10., 12.], iron)
        .matte([0., 10., 0., 16., 11., 16.], iron.darker())
        .around(|_| Model::new().matte([0., 11., 0., 14., 16., 2.], rim))
}

pub fn container(state: BlockState, Power(signal): Power) -> Model {
    let model = match state.kind() {
        Kind::Chest => {
            let is_trapped = state.block() == Block::TRAPPED_CHEST;
            let latch = if is_trapped { Colour::hex(0xb03428) } else { Colour::IRON };
            let is_copper = !is_trapped && state.block() != Block::CHEST;
            let body = if is_copper { colour::of(state.block()) } else { Colour::hex(0xb4803a) };
            let (west, east) = match state.get(Property::Type) {
                Some(Value::Left) => (1., 16.),
                Some(Value::Right) => (0., 15.),
                _ => (1., 15.),
            };
            Model::new()
                .outlined([west, 0., 1., east, 9.5, 15.], body)
                .outlined([west, 9.5, 1., east, 14., 15.], body)
                .matte([7., 7., 0., 9., 11., 1.], latch)
        }
        Kind::Barrel => [3., 11.5].into_iter().fold(
            Model::cube(Colour::hex(0x9a7444))
                .matte([3., 3., -RELIEF, 13., 13., 0.], Colour::STICK),
            |barrel, z| {
                let (low, high) = (-RELIEF, 16. + RELIEF);
                barrel.matte([low, low, z, high, high, z + 1.5], Colour::hex(0x4c4844))
            },
        ),
        Kind::Furnace => Model::cube(Colour::COBBLE)
            .matte([3., 9., -RELIEF, 13., 12., 0.], Colour::DARK)
            .glowing(
                [3., 2., -RELIEF, 13., 6., 0.],
                if state.is(Property::Lit) { Colour::FLAME } else { Colour::DARK },
            ),
        Kind::BrewingStand => Model::new()
            .outlined([1., 0., 1., 15., 2., 15.], Colour::COBBLE)
            .matte([7., 2., 7., 9., 14., 9.], Colour::hex(0xe4c858)),
        _ => Model::new()
            .outlined([0., 0., 0., 16., 16., 10.], colour::of(state.block()))
            .outlined([0., 0., 10., 16., 16., 16.], colour::of(state.block()).darker()),
    };
    let label = number(signal, [8., 16. + 2. * RELIEF, 8.], Colour::WHITE);
    model.facing(facing(state)).and_if(signal > 0, label)
}

pub fn note_block(state: BlockState) -> Model {
    let note = [[4., 3., 9., 6.5], [7.6, 6.5, 9., 13.], [9., 11., 12., 13.]];
    let ink = if state.is(Property::Powered) { Colour::ON } else { Colour::DARK };
    let pitch = state.number(Property::Note).unwrap_or(0);
    Model::cube(Colour::hex(0x8a5c40))
        .around(|_| super::marked(&note, ink, Finish::Matte))
        .indicator([3., 16., 3., 13., 16. + RELIEF, 13.], state.is(Property::Powered))
        .and(number(pitch, [8., 16. + RELIEF, 8.], Colour::WHITE))
}

pub fn tnt() -> Model {
    let (low, high) = (-RELIEF, 16. + RELIEF);
    Model::cube(Colour::hex(0xc84430)).matte([low, 5.5, low, high, 10.5, high], Colour::IRON)
}

pub fn command_block() -> Model {
    let panel = marked_on_every_face(&[[4., 4., 12., 12.]], Colour::COBBLE, Finish::Matte);
    Model::cube(Colour::hex(0xc08c68)).and(panel)
}

pub fn rail(state: BlockState) -> Model {
    use Direction::{East, North, South, West};
    let metal =
        if state.block() == Block::POWERED_RAIL { Colour::hex(0xe4c040) } else { Colour::IRON };
    let track = |z0: f32, z1: f32, y: f32| {
        let middle = (z0 + z1) / 2.;
        let signal = Model::new().indicator([7., y, z0, 9., y + 0.9, z1], state.level().is_on());
        Model::new()
            .matte([1., y, middle - 0.9, 15., y + 0.6, middle + 0.9], Colour::STICK)
            .matte([2.5, y, z0, 4., y + 1.2, z1], metal)
            .matte([12., y, z0, 13.5, y + 1.2, z1], metal)
            .and_if(state.block() != Block::RAIL, signal)
    };
    let run = |pieces: u8, rise: f32| {
        let length = 16. / f32::from(pieces);
        (0..pieces).map(|piece| f32::from(piece) * length).fold(Model::new(), |model, z| {
            model.and(track(z, z + length, rise * (16. - z - length)))
        })
    };
    // From the north side to the east.
    let curve = || {
        let bend = |model: Model, at: f32| {
            model
                .matte([at, 0., 0., at + 1.5, 1.2, 16. - at], metal)
                .matte([at, 0., 14.5 - at, 16., 1.2, 16. - at], metal)
        };
        bend(bend(Model::new().matte([1., 0., 1., 15., 0.6, 2.8], Colour::STICK), 2.5), 12.)
            .matte([13.2, 0., 2.8, 15., 0.6, 15.], Colour::STICK)
    };
    let (model, direction) = match state.get(Property::Shape) {
        Some(Value::EastWest) => (run(4, 0.), East),
        Some(Value::AscendingNorth) => (run(8, 1.), North),
        Some(Value::AscendingEast) => (run(8, 1.), East),
        Some(Value::AscendingSouth) => (run(8, 1.), South),
        Some(Value::AscendingWest) => (run(8, 1.), West),
        Some(Value::NorthEast) => (curve(), North),
        Some(Value::SouthEast) => (curve(), East),
        Some(Value::SouthWest) => (curve(), South),
        Some(Value::NorthWest) => (curve(), West),
        _ => (run(4, 0.), North),
    };
    let sensor = Model::new().outlined([5., 0., 5., 11., 1.4, 11.], Colour::COBBLE);
    model.and_if(state.block() == Block::DETECTOR_RAIL, sensor).facing(direction)
}

/// A panel that stands against the south side.
fn upright_panel(colour: Colour, window: bool) -> Model {
    let pane = Model::new().matte([3., 5., 13. - RELIEF, 13., 12., 16. + RELIEF], colour.darker());
    Model::new().outlined([0., 0., 13., 16., 16., 16.], colour).and_if(window, pane)
}

pub fn door(state: BlockState) -> Model {
    let direction = match (state.is(Property::Open), state.get(Property::Hinge)) {
        (false, _) => facing(state),
        (true, Some(Value::Left)) => facing(state).clockwise(),
        (true, _) => facing(state).counter_clockwise(),
    };
    let is_upper = state.get(Property::Half) == Some(Value::Upper);
    upright_panel(colour::of(state.block()), is_upper).facing(direction)
}

pub fn trapdoor(state: BlockState) -> Model {
    let panel = upright_panel(colour::of(state.block()), true);
    panel.facing(match (state.is(Property::Open), state.get(Property::Half)) {
        (true, _) => facing(state),
        (false, Some(Value::Top)) => Direction::Down,
        (false, _) => Direction::Up,
    })
}

pub fn fence_gate(state: BlockState) -> Model {
    let wood = colour::of(state.block());
    let reach = if state.is(Property::Open) { [0., 1., 2., 7.] } else { [2., 7., 8., 9.] };
    let bar = |y: f32| [reach[0], y, reach[1], reach[2], y + 3., reach[3]];
    let half = Model::new()
        .matte([0., 5., 7., 2., 16., 9.], wood)
        .matte(bar(6.), wood)
        .matte(bar(12.), wood);
    half.clone().mapped(|[x, y, z]| [16. - x, y, z]).and(half).facing(facing(state))
}

pub fn tripwire_hook(state: BlockState) -> Model {
    let y = if state.is(Property::Attached) { 2. } else { 6. };
    let string = Model::new().matte([7.6, 1., 0., 8.4, 1.8, 8.], Colour::IRON);
    Model::new()
        .outlined([6., 1., 14., 10., 9., 16.], Colour::WOOD)
        .matte([7.2, y, 10., 8.8, y + 1.6, 14.], Colour::STICK)
        .indicator([6., y - 0.5, 7., 10., y + 1.5, 10.], state.is(Property::Powered))
        .and_if(state.is(Property::Attached), string)
        .facing(facing(state))
}

pub fn tripwire(state: BlockState) -> Model {
    let colour = if state.is(Property::Powered) { Colour::ON } else { Colour::IRON };
    let string = |extent| Model::new().glowing(extent, colour);
    string([7., 1., 7., 9., 1.8, 9.]).around(|side| {
        Model::new().and_if(state.is(Property::side(side)), string([7.6, 1., 0., 8.4, 1.8, 7.]))
    })
}
