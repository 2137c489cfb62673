//! Coloured boxes, and the turns that put them in place.

use redwire::Direction;
use serde::Serialize;

use super::colour::Colour;

/// How a part takes the light.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Finish {
    /// Shaded by the way that each face looks.
    Matte,
    /// Matte with dark edges, so that blocks can be counted.
    Outlined,
    /// Equally bright on every face.
    Glowing,
    /// Glowing, and left out when too small to read.
    Lettering,
}

/// A box, in sixteenths of a block from the block's minimum corner.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Part {
    pub min: [f32; 3],
    pub max: [f32; 3],
    pub colour: Colour,
    pub finish: Finish,
}

/// The lowest x, y and z of a box, then the highest.
pub type Extent = [f32; 6];

pub const CUBE: Extent = [0., 0., 0., 16., 16., 16.];

/// How far a marking stands out from the face that it is on.
pub const RELIEF: f32 = 0.15;

/// The look of a block.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Model {
    pub parts: Vec<Part>,
}

impl Model {
    pub fn new() -> Self {
        Self::default()
    }

    pub fn cube(colour: Colour) -> Self {
        Self::new().outlined(CUBE, colour)
    }

    pub fn part(mut self, extent: Extent, colour: Colour, finish: Finish) -> Self {
        let [x0, y0, z0, x1, y1, z1] = extent;
        self.parts.push(Part { min: [x0, y0, z0], max: [x1, y1, z1], colour, finish });
        self
    }

    pub fn matte(self, extent: Extent, colour: Colour) -> Self {
        self.part(extent, colour, Finish::Matte)
    }

    pub fn outlined(self, extent: Extent, colour: Colour) -> Self {
        self.part(extent, colour, Finish::Outlined)
    }

    pub fn glowing(self, extent: Extent, colour: Colour) -> Self {
        self.part(extent, colour, Finish::Glowing)
    }

    /// A part that is bright red when on and dark red when off.
    pub fn indicator(self, extent: Extent, on: bool) -> Self {
        if on { self.glowing(extent, Colour::ON) } else { self.matte(extent, Colour::OFF) }
    }

    pub fn and(mut self, other: Self) -> Self {
        self.parts.extend(other.parts);
        self
    }

    pub fn and_if(self, condition: bool, other: Self) -> Self {
        if condition { self.and(other) } else { self }
    }

    /// Adds what `side` gives for each horizontal direction, drawn as if that were north.
    pub fn around(self, side: impl Fn(Direction) -> Self) -> Self {
        let sides = Direction::HORIZONTAL_ORDER.into_iter();
        sides.fold(self, |model, direction| model.and(side(direction).facing(direction)))
    }

    /// Whether nothing shows through its block from any side.
    pub fn is_opaque_cube(&self) -> bool {
        let fills = |part: &Part| part.min == [0.; 3] && part.max == [16.; 3];
        self.parts.iter().any(|part| fills(part) && part.colour.0[3] == u8::MAX)
    }

    /// Turns the model so that its north side looks this way.
    pub fn facing(self, direction: Direction) -> Self {
        self.mapped(|point| turn(point, direction))
    }

    pub fn upside_down_if(self, flip: bool) -> Self {
        if flip { self.mapped(|[x, y, z]| [x, 16. - y, z]) } else { self }
    }

    pub fn mapped(mut self, place: impl Fn([f32; 3]) -> [f32; 3]) -> Self {
        for part in &mut self.parts {
            let (a, b) = (place(part.min), place(part.max));
            part.min = std::array::from_fn(|axis| a[axis].min(b[axis]));
            part.max = std::array::from_fn(|axis| a[axis].max(b[axis]));
        }
        self
    }
}

/// Where a point goes when the block's north side is turned to look this way.
pub fn turn([x, y, z]: [f32; 3], direction: Direction) -> [f32; 3] {
    match direction {
        Direction::North => [x, y, z],
        Direction::East => [16. - z, y, x],
        Direction::South => [16. - x, y, 16. - z],
        Direction::West => [z, y, 16. - x],
        Direction::Up => [x, 16. - z, y],
        Direction::Down => [x, z, 16. - y],
    }
}
