//! What is drawn at one position: a block, and the parts of entities that are in its space.
//!
//! Cutting entities up along the grid lets blocks hide them, and them hide blocks, by the one order
//! in which positions are painted.

use redwire::blocks::Cuboid;
use redwire::{BlockPos, Entity};

use crate::model::{Colour, Look, Model};

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Cell {
    pub look: Look,
    pub pieces: Vec<Piece>,
}

/// Part of an entity's box, in whole sixteenths so that equal ones are traced once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Piece {
    extent: [u8; 6],
    colour: [u8; 4],
}

impl Cell {
    pub fn is_inert(&self) -> bool {
        self.pieces.is_empty() && self.look.is_inert()
    }

    pub fn add(&mut self, piece: Piece) {
        if !self.pieces.contains(&piece) {
            self.pieces.push(piece);
        }
    }

    pub fn model(&self) -> Model {
        (self.pieces.iter()).fold(self.look.model(), |model, piece| {
            model.matte(piece.extent.map(f32::from), Colour(piece.colour))
        })
    }
}

/// An entity's pieces, each with its absolute position.
pub fn pieces(entity: &Entity) -> impl Iterator<Item = (BlockPos, Piece)> {
    let (hitbox, Colour(colour)) = (entity.hitbox(), Colour::of_entity(&entity.kind));
    hitbox.blocks().positions().filter_map(move |pos| {
        let Cuboid { min, max } = hitbox.moved(pos.corner().map(|at| -at));
        let [[x0, y0, z0], [x1, y1, z1]] =
            [min, max].map(|corner| corner.map(|at| (at.clamp(0., 1.) * 16.).round() as u8));
        let piece = Piece { extent: [x0, y0, z0, x1, y1, z1], colour };
        (x0 < x1 && y0 < y1 && z0 < z1).then_some((pos, piece))
    })
}
