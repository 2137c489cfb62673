//! Arithmetic on vectors, rounded as the game rounds it.

use redwire_blocks::{Cuboid, Direction, Vector};

pub(crate) const X: usize = 0;
pub(crate) const Y: usize = 1;
pub(crate) const Z: usize = 2;

/// A squared speed that would not carry an entity a billionth of a block before it stops.
pub(crate) const NEGLIGIBLE: f64 = 1e-24;

#[inline]
pub(crate) fn sum(a: Vector, b: Vector) -> Vector {
    [a[X] + b[X], a[Y] + b[Y], a[Z] + b[Z]]
}

#[inline]
pub(crate) fn difference(a: Vector, b: Vector) -> Vector {
    [a[X] - b[X], a[Y] - b[Y], a[Z] - b[Z]]
}

#[inline]
pub(crate) fn product(a: Vector, b: Vector) -> Vector {
    [a[X] * b[X], a[Y] * b[Y], a[Z] * b[Z]]
}

#[inline]
pub(crate) fn scaled(vector: Vector, factor: f64) -> Vector {
    product(vector, [factor; 3])
}

#[inline]
pub(crate) fn length_squared([x, y, z]: Vector) -> f64 {
    x * x + y * y + z * z
}

#[inline]
pub(crate) fn horizontal_squared([x, _, z]: Vector) -> f64 {
    x * x + z * z
}

/// A very short one becomes zero.
#[inline]
pub(crate) fn normalized(vector: Vector) -> Vector {
    let length = length_squared(vector).sqrt();
    let [x, y, z] = vector;
    if length < float(1e-5) { [0.0; 3] } else { [x / length, y / length, z / length] }
}

/// A step of that length.
#[inline]
pub(crate) fn towards(direction: Direction, length: f64) -> Vector {
    let [x, y, z] = direction.step();
    scaled([x.into(), y.into(), z.into()], length)
}

/// Whether all from `min` to `max` lies in a box, which has its lower faces but not its upper ones.
#[inline(always)]
pub(crate) fn contains(space: Cuboid, min: Vector, max: Vector) -> bool {
    let is_within = |axis: usize| space.min[axis] <= min[axis] && max[axis] < space.max[axis];
    is_within(X) && is_within(Z) && is_within(Y)
}

/// A constant that the game has in single precision.
#[inline]
pub(crate) const fn float(constant: f32) -> f64 {
    constant as f64
}
