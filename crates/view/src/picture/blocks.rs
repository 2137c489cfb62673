//! Drawing many blocks.

use std::collections::HashMap;

use redwire::BlockPos;

use super::cell::Cell;
use super::sprite::{Projection, Sprite};
use super::{Image, Picture, Viewpoint};
use crate::ViewError;

/// The length that a picture's longer side should not pass when no scale is given.
const FITTING_PIXELS: i64 = 2000;
const SCALES: [u32; 10] = [64, 48, 32, 24, 16, 12, 8, 6, 4, 2];
/// How far the layer beneath the chosen one fades into the background.
const BENEATH_FADE: f32 = 0.6;

/// Draws blocks into a frame that is the same for every picture of an animation.
pub struct Painter {
    projection: Projection,
    /// The pixel coordinates of the picture's top left corner.
    corner: [i64; 2],
    blank: Image,
    layer: Option<i32>,
    sprites: HashMap<(Cell, bool), Sprite>,
}

fn coordinates(pos: BlockPos) -> [i64; 3] {
    <[i32; 3]>::from(pos).map(i64::from)
}

impl Painter {
    /// A painter whose frame holds all of these positions, of which there is at least one.
    pub fn new(picture: &Picture, positions: &[BlockPos]) -> Result<Self, ViewError> {
        let framed = |scale| {
            let projection = match picture.viewpoint {
                Viewpoint::Isometric(from) => Projection::isometric(from, scale),
                _ => Projection::top_down(scale),
            };
            let [cell_low, cell_high] = projection.cell();
            let (mut low, mut high) = ([i64::MAX; 2], [i64::MIN; 2]);
            for &pos in positions {
                let at = projection.place(coordinates(pos));
                for axis in 0..2 {
                    low[axis] = low[axis].min(at[axis] + cell_low[axis] - i64::from(scale / 2));
                    high[axis] = high[axis].max(at[axis] + cell_high[axis] + i64::from(scale / 2));
                }
            }
            (projection, low, [high[0] - low[0], high[1] - low[1]])
        };
        let fitting = || {
            let fits = |&scale: &u32| framed(scale).2.iter().all(|&side| side <= FITTING_PIXELS);
            SCALES.into_iter().find(fits).unwrap_or(1)
        };
        let (projection, corner, [width, height]) = framed(picture.scale().unwrap_or_else(fitting));
        let layer = match picture.viewpoint {
            Viewpoint::Layer(y) => Some(y),
            _ => None,
        };
        let blank = Image::blank(width as u64, height as u64)?;
        Ok(Self { projection, corner, blank, layer, sprites: HashMap::new() })
    }

    pub fn paint(&mut self, blocks: &HashMap<BlockPos, Cell>) -> Image {
        // Of two blocks, the one that is nearer along every axis is never behind the other.
        let nearer = self.projection.towards_viewer().map(|length| if length < 0 { -1 } else { 1 });
        let mut blocks: Vec<_> =
            blocks.iter().map(|(&pos, cell)| (coordinates(pos), cell)).collect();
        blocks.sort_unstable_by_key(|(at, _)| [1, 0, 2].map(|axis| at[axis] * nearer[axis]));
        // An entity seldom looks the same in a later frame.
        self.sprites.retain(|(cell, _), _| cell.pieces.is_empty());
        let mut image = self.blank.clone();
        for (at, cell) in blocks {
            let is_beneath = self.layer.is_some_and(|y| at[1] < i64::from(y));
            let sprite = self.sprites.entry((cell.clone(), is_beneath)).or_insert_with(|| {
                let fade = if is_beneath { BENEATH_FADE } else { 0. };
                Sprite::trace(&cell.model(), &self.projection, fade)
            });
            let [x, y] = self.projection.place(at);
            sprite.stamp(&mut image, [x - self.corner[0], y - self.corner[1]]);
        }
        image
    }
}
