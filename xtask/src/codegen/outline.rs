//! Works out from a state's collision shape what stops a liquid and what a falling block lands on.

use super::data::Cuboid;
use super::support::{FACES, covers};

const QUARTERS: [[u32; 4]; 4] = [[0, 0, 8, 8], [8, 0, 16, 8], [0, 8, 8, 16], [8, 8, 16, 16]];

/// Four bits for each face, one for each quarter that is covered, and then the height in 32nds.
pub fn bits(shape: &[Cuboid]) -> u32 {
    let quarters = FACES.iter().flat_map(|&face| QUARTERS.map(|part| covers(shape, face, &[part])));
    let covered: u32 = quarters.enumerate().map(|(bit, set)| u32::from(set) << bit).sum();
    let height = shape.iter().map(|part| part[4]).fold(0.0, f64::max);
    covered | ((height * 32.0).round() as u32) << 24
}
