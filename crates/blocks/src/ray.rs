//! Where a straight line first meets a block.

use crate::Direction::{self, Down, East, North, South, Up, West};
use crate::{BlockState, Cuboid, Vector};

const EPSILON: f64 = 1e-7;
/// For each axis, the face at its low end and the face at its high end.
const FACES: [[Direction; 2]; 3] = [[West, East], [Down, Up], [North, South]];
/// The share of its length at which a ray is asked whether it starts inside a shape.
const START: f64 = 0.001;

/// Where a ray meets a shape.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct RayHit {
    /// The point, counted as the ray's ends were.
    pub point: Vector,
    /// The face that it enters by.
    pub face: Direction,
    /// How far the point is from the ray's start, in blocks.
    pub distance: f64,
    /// Whether the ray starts inside the shape. It then hits after a thousandth of its length, on
    /// the face that it comes from.
    pub is_inside: bool,
}

impl BlockState {
    /// Where the line between two points first meets its [boxes](Self::collision_boxes). The points
    /// count from the block's corner. A line that ends just at a face does not hit it.
    pub fn ray_hit(self, from: Vector, to: Vector) -> Option<RayHit> {
        RayHit::among(self.collision_boxes(), from, to)
    }
}

impl RayHit {
    /// Where the line between two points first meets any of some boxes.
    pub fn among(boxes: &[Cuboid], from: Vector, to: Vector) -> Option<Self> {
        let ray = Ray { from, step: [0, 1, 2].map(|axis| to[axis] - from[axis]) };
        let squared_length: f64 = ray.step.iter().map(|part| part * part).sum();
        if squared_length < EPSILON {
            return None;
        }
        let start = ray.at(START);
        let holds_start =
            |part: &Cuboid| (0..3).all(|i| (part.min[i]..part.max[i]).contains(&start[i]));
        let is_inside = boxes.iter().any(holds_start);
        let (share, face) = if is_inside {
            (START, ray.heading().opposite())
        } else {
            let entries = boxes.iter().flat_map(|part| [0, 1, 2].map(|axis| ray.entry(part, axis)));
            entries.flatten().min_by(|a, b| a.0.total_cmp(&b.0))?
        };
        let distance = share * squared_length.sqrt();
        Some(Self { point: ray.at(share), face, distance, is_inside })
    }
}

struct Ray {
    from: Vector,
    step: Vector,
}

impl Ray {
    fn at(&self, share: f64) -> Vector {
        [0, 1, 2].map(|axis| self.from[axis] + share * self.step[axis])
    }

    /// After what share of its length it enters a box along an axis, and by which face.
    fn entry(&self, part: &Cuboid, axis: usize) -> Option<(f64, Direction)> {
        let step = self.step[axis];
        let end = usize::from(step < 0.0);
        let share = ([part.min, part.max][end][axis] - self.from[axis]) / step;
        let point = self.at(share);
        let is_within = |i: usize| {
            i == axis || (part.min[i] - EPSILON < point[i] && point[i] < part.max[i] + EPSILON)
        };
        (step.abs() > EPSILON && 0.0 < share && share < 1.0 && (0..3).all(is_within))
            .then_some((share, FACES[axis][end]))
    }

    /// The direction nearest to its own, and the first of them on a tie.
    fn heading(&self) -> Direction {
        let progress = |way: Direction| {
            let axis = way.axis().index();
            self.step[axis] as f32 * way.step()[axis] as f32
        };
        let further = |best, way| if progress(way) > progress(best) { way } else { best };
        Direction::QUERY_ORDER.into_iter().fold(Down, further)
    }
}
