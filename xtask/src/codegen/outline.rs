//! Writes a state's collision shape, and works out from it what stops a liquid and how high it is.

use super::data::{BlockData, Cuboid};
use super::support::{FACES, covers};

const QUARTERS: [[u32; 4]; 4] = [[0, 0, 8, 8], [8, 0, 16, 8], [0, 8, 8, 16], [8, 8, 16, 16]];

/// Four bits for each face, one for each quarter that is covered, and then the height in 32nds.
pub fn bits(shape: &[Cuboid]) -> u32 {
    let quarters = FACES.iter().flat_map(|&face| QUARTERS.map(|part| covers(shape, face, &[part])));
    let covered: u32 = quarters.enumerate().map(|(bit, set)| u32::from(set) << bit).sum();
    let height = shape.iter().map(|part| part[4]).fold(0.0, f64::max);
    covered | ((height * 32.0).round() as u32) << 24
}

/// The members of the list of a state's boxes, whose corners all lie on a grid of 32nds.
pub fn boxes(block: &BlockData, state: usize) -> String {
    // These stand off centre by an amount that depends on the place. The data shows the origin's.
    let shift = match block.name.as_str() {
        "bamboo" => 0.25,
        "pointed_dripstone" | "sulfur_spike" => 0.125,
        _ => 0.0,
    };
    let member = |part: &Cuboid| {
        let centred = |index| part[index] + if index % 3 == 1 { 0.0 } else { shift };
        let numbers = [0, 1, 2, 3, 4, 5].map(|index: usize| (centred(index) * 32.0).to_string());
        format!("b([{}])", numbers.join(","))
    };
    block.shape(state).iter().map(member).collect::<Vec<_>>().join(", ")
}
