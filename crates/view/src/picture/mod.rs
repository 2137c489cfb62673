//! Still and moving pictures.

mod animation;
mod blocks;
mod cell;
mod image;
pub(crate) mod screen;
mod sprite;

use std::collections::HashMap;

use redwire::blocks::Cuboid;
use redwire::update::Warning;
use redwire::{BlockBox, BlockPos, Build, Direction, Entity, GameTime, World};
use redwire_testbench::Recording;

pub use animation::Animation;
use blocks::Painter;
use cell::Cell;
pub use image::Image;
pub use screen::Screen;

use crate::model::Look;
use crate::{MAX_SCALE, ViewError, playing};

/// How many blocks beyond the build entities are drawn, unless a box says. Some fall out of the world.
const ENTITY_MARGIN: f64 = 8.;

/// The corner that an isometric picture is taken from.
#[allow(missing_docs)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Corner {
    #[default]
    SouthEast,
    SouthWest,
    NorthWest,
    NorthEast,
}

impl Corner {
    /// Its direction along x and along z.
    fn signs(self) -> [i64; 2] {
        match self {
            Self::SouthEast => [1, 1],
            Self::SouthWest => [-1, 1],
            Self::NorthWest => [-1, -1],
            Self::NorthEast => [1, -1],
        }
    }
}

/// How a picture looks at a build.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Viewpoint {
    /// From above one corner.
    Isometric(Corner),
    /// The layer at this height from above, with north at the top and the layer beneath it faded.
    Layer(i32),
    /// The lamps alone, from the given side or else the best one: see [`Screen`].
    Lamps(Option<Direction>),
}

impl Default for Viewpoint {
    fn default() -> Self {
        Self::Isometric(Corner::default())
    }
}

/// What to draw. Positions and heights count from the build's minimum corner.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Picture {
    /// How to look at the build.
    pub viewpoint: Viewpoint,
    /// The part to draw, or else all.
    pub within: Option<BlockBox>,
    /// Whether to leave out the blocks that only hold the circuit up.
    pub hide_inert: bool,
    /// The pixels along a block's edge, from 1 to [`MAX_SCALE`], or else as many as fit a monitor.
    pub scale: Option<u32>,
}

impl Picture {
    /// Draws a world in which the build's minimum corner is at `origin`.
    pub fn draw(&self, world: &World, origin: BlockPos) -> Result<Image, ViewError> {
        self.draw_with(world, &[], origin)
    }

    /// Draws a build with its entities.
    pub fn draw_build(&self, build: &Build) -> Result<Image, ViewError> {
        self.draw_with(&build.world, &build.run.entities, build.origin)
    }

    fn draw_with(
        &self,
        world: &World,
        entities: &[Entity],
        origin: BlockPos,
    ) -> Result<Image, ViewError> {
        if let Viewpoint::Lamps(side) = self.viewpoint {
            let screen = Screen::find(world, origin, side, self.within)?;
            return screen.image(&screen.read(world), self.scale());
        }
        let blocks = self.select(world, entities, origin);
        if blocks.is_empty() {
            return Err(ViewError::nothing("blocks", world, origin));
        }
        Ok(Painter::new(self, &blocks.keys().copied().collect::<Vec<_>>())?.paint(&blocks))
    }

    /// Plays a recording to its end or to a tick counted from its `zero`, with the actions that follow,
    /// and draws that. The positions of the run's warnings count from the build's minimum corner.
    pub fn draw_at(
        &self,
        recording: &Recording,
        tick: Option<GameTime>,
    ) -> Result<(Image, Vec<Warning>), ViewError> {
        let time = *playing::ticks_of(recording, tick.map(|tick| tick..=tick))?.end();
        let mut player = recording.player();
        player.play_to(time, &mut ())?;
        let entities = player.simulator().entities();
        let image =
            self.draw_with(player.simulator().world(), &entities, recording.start.origin())?;
        Ok((image, playing::take_warnings(recording, &mut player)))
    }

    fn scale(&self) -> Option<u32> {
        self.scale.map(|scale| scale.clamp(1, MAX_SCALE))
    }

    fn select(
        &self,
        world: &World,
        entities: &[Entity],
        origin: BlockPos,
    ) -> HashMap<BlockPos, Cell> {
        let is_selected = |pos: BlockPos| {
            self.within.is_none_or(|within| within.contains(pos))
                && !matches!(self.viewpoint, Viewpoint::Layer(y) if pos.y != y && pos.y + 1 != y)
        };
        let mut cells: HashMap<_, _> = (world.blocks())
            .filter(|&(pos, state)| !state.is_air() && is_selected(pos - origin))
            .map(|(pos, _)| (pos - origin, Look::at(world, pos)))
            .filter(|(_, look)| !(self.hide_inert && look.is_inert()))
            .map(|(pos, look)| (pos, Cell { look, pieces: Vec::new() }))
            .collect();
        let is_limited = self.within.is_none() && !entities.is_empty();
        let reach = is_limited.then(|| world.bounds()).flatten().map(|bounds| {
            Cuboid { min: bounds.min.corner(), max: bounds.max.point([1.; 3]) }
                .grown([ENTITY_MARGIN; 3])
        });
        let near =
            entities.iter().filter(|it| reach.is_none_or(|reach| reach.overlaps(it.hitbox())));
        for (pos, piece) in
            near.flat_map(cell::pieces).filter(|&(pos, _)| is_selected(pos - origin))
        {
            cells.entry(pos - origin).or_default().add(piece);
        }
        cells
    }
}

#[cfg(test)]
mod tests;
