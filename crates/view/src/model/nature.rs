//! Liquids, fire, soil and plants.

use redwire::blocks::{Kind, Material, Property};
use redwire::{Block, BlockState};

use super::colour::{self, Colour};
use super::digits::number;
use super::part::{CUBE, Finish, Model, RELIEF};

/// The model of a block that flows, burns or grows, if this is one.
pub fn model(state: BlockState) -> Option<Model> {
    let (block, colour) = (state.block(), colour::of(state.block()));
    Some(match (block, block.material()) {
        (_, Material::Water) => liquid(state, Colour::WATER, Finish::Matte),
        (_, Material::Lava) => liquid(state, Colour::FLAME, Finish::Outlined),
        (_, Material::BubbleColumn) => {
            let foam = if state.is(Property::Drag) { Colour::hex(0x203c80) } else { Colour::WHITE };
            stalks(3., 14., foam, Finish::Glowing).matte(CUBE, Colour::WATER)
        }
        (_, Material::Fire) => stalks(2., 9., Colour::FLAME, Finish::Glowing)
            .glowing([1., 0., 1., 15., 2., 15.], Colour::hex(0xe85010))
            .glowing([6., 0., 6., 10., 15., 10.], Colour::hex(0xffd040)),
        (Block::FARMLAND, _) => {
            let wetness = f32::from(state.number(Property::Moisture).unwrap_or(0)) / 7.;
            let soil = colour.towards(Colour::hex(0x4a2e18), wetness);
            let field = Model::new().outlined([0., 0., 0., 16., 15., 16.], soil);
            [3., 7.5, 12.].into_iter().fold(field, |field, x| {
                field.matte([x, 15., 1., x + 1., 15. + RELIEF, 15.], soil.darker())
            })
        }
        (Block::GRASS_BLOCK | Block::MYCELIUM, _) => Model::new()
            .outlined([0., 0., 0., 16., 13., 16.], colour::of(Block::DIRT))
            .outlined([0., 13., 0., 16., 16., 16.], colour),
        (Block::SUGAR_CANE, _) => stalks(1., 16., Colour::hex(0x94c860), Finish::Matte),
        (Block::CACTUS, _) => Model::new().outlined([1., 0., 1., 15., 16., 15.], Colour::LEAF),
        (Block::BAMBOO | Block::KELP | Block::KELP_PLANT, _) => {
            Model::new().matte([6.5, 0., 6.5, 9.5, 16., 9.5], Colour::LEAF)
        }
        (Block::LILY_PAD | Block::FROGSPAWN | Block::PALE_MOSS_CARPET, _)
        | (Block::PINK_PETALS | Block::WILDFLOWERS | Block::LEAF_LITTER, _) => {
            Model::new().matte([1., 0., 1., 15., 0.5, 15.], colour)
        }
        (Block::PALE_HANGING_MOSS, _) => {
            stalks(0.8, 14., colour, Finish::Matte).upside_down_if(true)
        }
        (Block::SHELF_MUSHROOM, _) => {
            Model::new().outlined([3., 8., 9., 13., 11., 16.], colour).facing(super::facing(state))
        }
        _ if block.kind() == Kind::Vine => {
            let sheet = || Model::new().matte([1., 0., 0., 15., 16., 0.6], colour);
            Model::new()
                .matte([7., 15., 7., 9., 16., 9.], colour)
                .around(|side| Model::new().and_if(state.is(Property::side(side)), sheet()))
        }
        (Block::COCOA, _) => {
            let (half, pod) = (2. + 2. * ripeness(state), Colour::hex(0xa86028));
            Model::new()
                .outlined([8. - half, 10. - 2. * half, 1., 8. + half, 12., 1. + 2. * half], pod)
                .facing(super::facing(state))
        }
        (_, Material::Plant | Material::ReplaceablePlant) if !state.is_full_cube() => {
            let ripe = match block {
                Block::WHEAT => Colour::hex(0xd8bc50),
                Block::CARROTS => Colour::hex(0xd89030),
                Block::NETHER_WART | Block::BEETROOTS => Colour::hex(0x9c3848),
                _ => Colour::LEAF,
            };
            let grown = ripeness(state);
            stalks(0.8, 2. + 11. * grown, Colour::LEAF.towards(ripe, grown * grown), Finish::Matte)
                .upside_down_if(state.is(Property::Hanging))
        }
        _ => return None,
    })
}

/// Level 0 is a source, 1 to 7 are ever shallower, and from 8 it is falling.
fn liquid(state: BlockState, colour: Colour, finish: Finish) -> Model {
    let level = state.number(Property::Level).unwrap_or(0);
    let height = if level >= 8 { 16. } else { 16. * f32::from(8 - level) / 9. };
    Model::new()
        .part([0., 0., 0., 16., height, 16.], colour, finish)
        .and_if((1..8).contains(&level), number(level, [8., height, 8.], Colour::WHITE))
}

/// How far a plant has grown, from 0 to 1.
fn ripeness(state: BlockState) -> f32 {
    let ages = state.block().properties().iter().find(|(name, _)| *name == Property::Age);
    match (state.number(Property::Age), ages) {
        (Some(age), Some((_, ages))) => f32::from(age) / (ages.len() - 1) as f32,
        _ => 0.7,
    }
}

fn stalks(half_width: f32, height: f32, colour: Colour, finish: Finish) -> Model {
    let [x, z] = [4.5, 3.5].map(|centre| [centre - half_width, centre + half_width]);
    Model::new().around(|_| Model::new().part([x[0], 0., z[0], x[1], height, z[1]], colour, finish))
}
