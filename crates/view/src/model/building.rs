//! Slabs, stairs, fences, signs and the other blocks that a build is made of.

use redwire::blocks::{Kind, Material, Property, Value};
use redwire::{Block, BlockState, Direction};

use super::colour::{self, Colour};
use super::digits::number;
use super::part::{Model, RELIEF};
use super::{circuit, facing};

pub fn stairs(state: BlockState) -> Model {
    let steps: &[_] = match state.get(Property::Shape) {
        Some(Value::OuterLeft) => &[[0., 8., 0., 8., 16., 8.]],
        Some(Value::OuterRight) => &[[8., 8., 0., 16., 16., 8.]],
        Some(Value::InnerLeft) => &[[0., 8., 0., 16., 16., 8.], [0., 8., 8., 8., 16., 16.]],
        Some(Value::InnerRight) => &[[0., 8., 0., 16., 16., 8.], [8., 8., 8., 16., 16., 16.]],
        _ => &[[0., 8., 0., 16., 16., 8.]],
    };
    let colour = colour::of(state.block());
    let slab = Model::new().outlined([0., 0., 0., 16., 8., 16.], colour);
    (steps.iter().fold(slab, |model, &step| model.outlined(step, colour)))
        .upside_down_if(state.get(Property::Half) == Some(Value::Top))
        .facing(facing(state))
}

/// A fence, wall or pane: a post with an arm to each side that connects.
pub fn barrier(state: BlockState) -> Model {
    let colour = colour::of(state.block());
    let arm = |half_width: f32, bottom: f32, top: f32| {
        Model::new().matte([8. - half_width, bottom, 0., 8. + half_width, top, 8.], colour)
    };
    let post = match state.kind() {
        Kind::Wall if !state.is(Property::Up) => Model::new(),
        Kind::Wall => Model::new().outlined([4., 0., 4., 12., 16., 12.], colour),
        Kind::Fence => Model::new().outlined([6., 0., 6., 10., 16., 10.], colour),
        _ => Model::new().outlined([7., 0., 7., 9., 16., 9.], colour),
    };
    let model = post.around(|side| match (state.kind(), state.get(Property::side(side))) {
        (Kind::Fence, Some(Value::True)) => arm(1., 6., 9.).and(arm(1., 12., 15.)),
        (_, Some(Value::True)) => arm(0.9, 0., 16.),
        (_, Some(Value::Low)) => arm(3., 0., 14.),
        (_, Some(Value::Tall)) => arm(3., 0., 15.9),
        _ => Model::new(),
    });
    if model.parts.is_empty() { arm(3., 0., 14.) } else { model }
}

fn sign(state: BlockState) -> Model {
    let wood = colour::of(state.block());
    let board = |bottom: f32, z: f32| {
        let blank = Model::new().outlined([0., bottom, z, 16., bottom + 8., z + 1.5], wood);
        [2., 5.].into_iter().fold(blank, |board, line| {
            let y = bottom + line;
            board.matte([3., y, z - RELIEF, 13., y + 1., z], Colour::DARK)
        })
    };
    let (name, post) = (state.block().name(), [7.3, 0., 7.3, 8.7, 8., 8.7]);
    let hanging = [3., 12.]
        .into_iter()
        .fold(board(2., 7.2), |sign, x| sign.matte([x, 10., 7.5, x + 1., 16., 8.5], Colour::DARK));
    let model = match state.facing() {
        Some(_) if name.ends_with("hanging_sign") => {
            hanging.matte([0., 14., 6., 16., 15.9, 10.], wood)
        }
        None if name.ends_with("hanging_sign") => hanging,
        Some(_) => board(4., 14.5),
        None => board(8., 7.2).matte(post, Colour::STICK),
    };
    // Rotation counts sixteenths of a turn from south.
    let turned = |rotation: u8| Direction::HORIZONTAL_ORDER[usize::from(rotation + 10) / 4 % 4];
    model.facing(state.number(Property::Rotation).map_or(facing(state), turned))
}

/// An open vessel that is filled to a share of its height.
fn vessel(state: BlockState, contents: Colour, full: u8) -> Model {
    let colour = colour::of(state.block());
    let level = match state.block() {
        Block::LAVA_CAULDRON => full,
        _ => state.number(Property::Level).unwrap_or(0),
    };
    let surface = 3. + 12. * f32::from(level) / f32::from(full);
    let filling = Model::new().matte([2., 2., 2., 14., surface, 14.], contents);
    Model::new()
        .matte([2., 0., 2., 14., 2., 14.], colour.darker())
        .around(|_| Model::new().outlined([0., 0., 0., 14., 16., 2.], colour))
        .and_if(level > 0, filling.and(number(level, [8., surface, 8.], Colour::WHITE)))
}

/// Any block that has no model of its own.
pub fn plain(state: BlockState) -> Model {
    let (block, colour) = (state.block(), colour::of(state.block()));
    let name = block.name();
    let low = |height: f32| Model::new().outlined([0., 0., 0., 16., height, 16.], colour);
    let count = |property| f32::from(state.number(property).unwrap_or(0));
    match block {
        Block::SLIME_BLOCK | Block::HONEY_BLOCK => {
            let colour =
                if block == Block::SLIME_BLOCK { Colour::SLIME } else { Colour::hex(0xf0a828) };
            Model::cube(colour.with_opacity(130)).matte([3., 3., 3., 13., 13., 13.], colour)
        }
        Block::REDSTONE_ORE | Block::DEEPSLATE_REDSTONE_ORE => Model::cube(colour).around(|_| {
            let lit = state.is(Property::Lit);
            Model::new().indicator([3., 11., -RELIEF, 7., 16. + RELIEF, 4.], lit)
        }),
        Block::BARRIER | Block::LIGHT | Block::STRUCTURE_VOID => {
            Model::cube(Colour::IRON.with_opacity(16))
        }
        Block::COMPOSTER => vessel(state, Colour::hex(0x5c6428), 8),
        Block::CAULDRON | Block::WATER_CAULDRON => {
            vessel(state, Colour::WATER.with_opacity(255), 3)
        }
        Block::LAVA_CAULDRON => vessel(state, Colour::FLAME, 3),
        Block::POWDER_SNOW_CAULDRON => vessel(state, Colour::IRON, 3),
        Block::CAKE => {
            Model::new().outlined([1. + 2. * count(Property::Bites), 0., 1., 15., 8., 15.], colour)
        }
        Block::SNOW => low(2. * count(Property::Layers)),
        Block::LADDER => {
            Model::new().outlined([2., 0., 15., 14., 16., 16.], Colour::STICK).facing(facing(state))
        }
        _ if name.ends_with("copper_chain") => {
            let way = match state.get(Property::Axis) {
                Some(Value::X) => Direction::East,
                Some(Value::Y) => Direction::Up,
                _ => Direction::North,
            };
            Model::new().matte([7., 7., 0., 9., 9., 16.], colour).facing(way)
        }
        _ if name.ends_with("_grate") => Model::cube(colour.with_opacity(150)),
        _ if block == Block::END_ROD || block.kind() == Kind::LightningRod => {
            Model::new().matte([7., 7., 0., 9., 9., 16.], Colour::IRON).facing(facing(state))
        }
        _ if name.ends_with("torch") => circuit::torch(state, Colour::hex(0xffd850), true),
        _ if name.ends_with("_sign") => sign(state),
        _ if state.is_full_cube() => Model::cube(colour),
        _ if name.ends_with("_slab") => {
            low(8.).upside_down_if(state.get(Property::Type) == Some(Value::Top))
        }
        Block::STRAW_BED => low(4.),
        Block::SCULK_SHRIEKER | Block::CALIBRATED_SCULK_SENSOR => low(8.),
        _ if name.ends_with("_bed") => low(9.),
        _ if block.material() == Material::Carpet => low(1.),
        _ if state.conducts() || state.is_face_full(Direction::Down) => low(14.),
        _ if block.material().is_solid() => {
            Model::new().outlined([2., 0., 2., 14., 13., 14.], colour)
        }
        _ => Model::new().outlined([5., 0., 5., 11., 8., 11.], colour),
    }
}
