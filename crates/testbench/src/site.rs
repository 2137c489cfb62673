//! Sites: the containers, areas and screens that a testbench names. Unlike ports they are not numbers.

use redwire::blocks::Orientation;
use redwire::{BlockBox, BlockPos, Build, Entity};

use crate::source::Span;

#[derive(Clone, Debug)]
pub(crate) struct Site {
    pub name: String,
    pub span: Span,
    pub shape: Shape,
}

#[derive(Clone, Debug)]
pub(crate) enum Shape {
    Container { positions: Vec<BlockPos>, follows_cart: bool, comes_later: bool },
    Area(BlockBox),
    Screen(Screen),
}

#[derive(Clone, Debug)]
pub(crate) struct Screen {
    pub top_left: BlockPos,
    pub right: BlockPos,
    pub down: BlockPos,
    pub size: [usize; 2],
}

impl Screen {
    pub fn pixel(&self, x: usize, y: usize) -> BlockPos {
        let times =
            |step: BlockPos, n| BlockPos::from(<[i32; 3]>::from(step).map(|it| it * n as i32));
        self.top_left + times(self.right, x) + times(self.down, y)
    }

    /// Row by row.
    pub fn pixels(&self) -> impl Iterator<Item = BlockPos> {
        (0..self.size[1]).flat_map(move |y| (0..self.size[0]).map(move |x| self.pixel(x, y)))
    }
}

impl Site {
    pub fn noun(&self) -> &'static str {
        match self.shape {
            Shape::Container { .. } => "a container",
            Shape::Area(_) => "an area",
            Shape::Screen(_) => "a screen",
        }
    }
}

/// How a sweep has turned a build of this size. Sites and scripts are written for it as it was.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Frame {
    pub orientation: Orientation,
    pub size: [u32; 3],
}

impl Frame {
    /// Where a position that was written is now, counted from the minimum corner.
    pub fn position(self, written: BlockPos) -> BlockPos {
        self.orientation.position(written, self.size)
    }

    /// An entity that was written from the minimum corner, in a build whose corner is at `origin`.
    pub fn entity(self, mut entity: Entity, origin: BlockPos) -> Entity {
        if self.orientation == Orientation::default() {
            entity.translate(origin);
            return entity;
        }
        let mut alone = Build::default();
        alone.size = self.size;
        alone.run.entities.push(entity);
        alone.oriented(self.orientation, origin).run.entities.remove(0)
    }
}
