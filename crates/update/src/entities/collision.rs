//! How far a box can move before blocks, or solid entities, stop it.

use redwire_blocks::{BlockBox, BlockPos, Cuboid, Direction, Kind, Property, Vector};

use super::piston;
use super::vector::{X, Y, Z};
use crate::level::Level;

/// Overlaps and steps below this do not count.
pub(super) const EPSILON: f64 = 1e-7;

/// One box of something solid.
#[derive(Clone, Copy, Debug)]
struct Obstacle {
    cuboid: Cuboid,
    /// The whole shape that it is part of, and where that lies. It is empty for an entity.
    shape: &'static [Cuboid],
    origin: Vector,
}

/// What is solid around a step. It is kept from step to step, to allocate nothing.
#[derive(Clone, Debug, Default)]
pub(crate) struct Obstacles {
    all: Vec<Obstacle>,
    /// The height of the mover's feet, which decides whether scaffolding holds it.
    feet: f64,
    /// Whether a moving block is near, whose shape changes with no write.
    pub has_moving_block: bool,
}

impl Obstacles {
    /// Finds the blocks in an area. Those that move in the `passable` direction do not count.
    pub fn find(&mut self, level: &Level, area: Cuboid, feet: f64, passable: Option<Direction>) {
        self.all.clear();
        (self.feet, self.has_moving_block) = (feet, false);
        let BlockBox { min, max } = area.grown([EPSILON; 3]).blocks();
        // A fence reaches into the block above it, and a moving block into those around it.
        let reach = i32::from(level.run.tickers.has_moving_blocks());
        let lowest = min.y.saturating_sub(1).max(*BlockPos::HEIGHTS.start());
        let highest = max.y.saturating_add(reach).min(*BlockPos::HEIGHTS.end());
        for z in min.z.saturating_sub(reach)..=max.z.saturating_add(reach) {
            for y in lowest..=highest {
                for x in min.x.saturating_sub(reach)..=max.x.saturating_add(reach) {
                    self.add_block(level, BlockPos::new(x, y, z), area, passable);
                }
            }
        }
    }

    #[inline(always)]
    fn add_block(
        &mut self,
        level: &Level,
        pos: BlockPos,
        area: Cuboid,
        passable: Option<Direction>,
    ) {
        let state = level.block_body(pos);
        match state.kind() {
            Kind::Air | Kind::Liquid | Kind::Rail => {}
            Kind::Inert if state.is_full_cube() => {
                self.add_shape(&[Cuboid::BLOCK], pos.corner(), area)
            }
            Kind::MovingPiston => {
                self.has_moving_block |= Cuboid::BLOCK.at(pos).grown([1.0; 3]).overlaps(area)
                    && level.data(pos).is_some_and(|data| data.moving.is_some());
                for (shape, origin) in piston::solid_parts(level, pos, state, passable) {
                    self.add_shape(shape, origin, area);
                }
            }
            // The arm of its head reaches into it.
            Kind::Piston if state.is(Property::Extended) => {
                self.add_shape(state.collision_boxes(), pos.corner(), area);
                let front = state.facing().map(|facing| pos.offset(facing));
                if let Some(head) =
                    front.filter(|&at| level.block_body(at).kind() == Kind::PistonHead)
                {
                    self.add_shape(level.block_body(head).collision_boxes(), head.corner(), area);
                }
            }
            _ => {
                let (shape, origin) = state.obstacles(pos, self.feet);
                self.add_shape(shape, origin, area);
            }
        }
    }

    #[inline]
    fn add_shape(&mut self, shape: &'static [Cuboid], origin: Vector, area: Cuboid) {
        for part in shape {
            let cuboid = part.moved(origin);
            if cuboid.overlaps(area) {
                self.all.push(Obstacle { cuboid, shape, origin });
            }
        }
    }

    pub fn add_entity(&mut self, cuboid: Cuboid) {
        self.all.push(Obstacle { cuboid, shape: &[], origin: [0.0; 3] });
    }

    pub fn any_overlaps(&self, area: Cuboid) -> bool {
        self.all.iter().any(|obstacle| obstacle.cuboid.overlaps(area))
    }

    /// As much of a step as the box can take: first along y, then along the longer of x and z.
    #[inline]
    pub fn clip(&self, mut hitbox: Cuboid, mut step: Vector) -> Vector {
        if self.all.is_empty() {
            return step;
        }
        for axis in if step[X].abs() < step[Z].abs() { [Y, Z, X] } else { [Y, X, Z] } {
            if step[axis] != 0.0 {
                step[axis] = self.clip_along(axis, hitbox, step[axis]);
                hitbox.min[axis] += step[axis];
                hitbox.max[axis] += step[axis];
            }
        }
        step
    }

    #[inline]
    fn clip_along(&self, axis: usize, hitbox: Cuboid, mut length: f64) -> f64 {
        for obstacle in &self.all {
            if length.abs() < EPSILON {
                return 0.0;
            }
            let Cuboid { min, max } = obstacle.cuboid;
            let is_in_line = |other: usize| {
                hitbox.min[other] + EPSILON < max[other]
                    && hitbox.max[other] - EPSILON >= min[other]
            };
            if !is_in_line((axis + 1) % 3) || !is_in_line((axis + 2) % 3) {
                continue;
            }
            length = if length > 0.0 {
                let face = obstacle.face_above(axis, hitbox.max[axis] - EPSILON);
                face.map_or(length, |face| length.min(face - hitbox.max[axis]))
            } else {
                let face = obstacle.face_below(axis, hitbox.min[axis] + EPSILON);
                face.map_or(length, |face| length.max(face - hitbox.min[axis]))
            };
        }
        length
    }
}

impl Obstacle {
    /// The first plane past `front` at which a cell of this box begins.
    #[inline]
    fn face_above(&self, axis: usize, front: f64) -> Option<f64> {
        let (min, max) = (self.cuboid.min[axis], self.cuboid.max[axis]);
        if front < min || front >= max {
            return (front < min).then_some(min);
        }
        self.cuts(axis).filter(|&cut| front < cut && cut < max).reduce(f64::min)
    }

    #[inline]
    fn face_below(&self, axis: usize, front: f64) -> Option<f64> {
        let (min, max) = (self.cuboid.min[axis], self.cuboid.max[axis]);
        if front >= max || front < min {
            return (front >= max).then_some(max);
        }
        self.cuts(axis).filter(|&cut| min < cut && cut <= front).reduce(f64::max)
    }

    /// A shape is a grid of cells, and an entity that is already inside is stopped by the next. A
    /// single box is cut into the fewest equal parts that fit its edges, up to 8, and several boxes
    /// at all their edges.
    #[cold]
    fn cuts(&self, axis: usize) -> impl Iterator<Item = f64> {
        let fit = |part: &Cuboid, axis: usize, parts: u32| {
            let is_on_a_cut =
                |edge: f64| (0.0..=1.0).contains(&edge) && (edge * f64::from(parts)).fract() == 0.0;
            is_on_a_cut(part.min[axis]) && is_on_a_cut(part.max[axis])
        };
        let parts = match self.shape {
            [only] if (0..3).all(|any| fit(only, any, 8)) => {
                [1, 2, 4].into_iter().find(|&parts| fit(only, axis, parts)).unwrap_or(8)
            }
            _ => 0,
        };
        let equal_cuts = (1..parts).map(move |cut| f64::from(cut) / f64::from(parts));
        let edges = self.shape.iter().flat_map(move |part| [part.min[axis], part.max[axis]]);
        let origin = self.origin[axis];
        edges.chain(equal_cuts).map(move |cut| cut + origin)
    }
}
