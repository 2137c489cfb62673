//! The eight ways to lay a build on the ground: four turns, each with or without a mirror.

use std::fmt;

use crate::{BlockPos, BlockState, Direction, Property, Value};

/// A mirroring that swaps east and west, if any, followed by quarter turns clockwise seen from above.
///
/// ```
/// use redwire_blocks::{BlockState, Orientation};
///
/// let rail: BlockState = "rail[shape=north_east]".parse()?;
/// assert_eq!(Orientation::new(1, false).state(rail), "rail[shape=south_east]".parse()?);
/// # Ok::<(), redwire_blocks::StateError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Orientation {
    mirrored: bool,
    turns: u8,
}

impl Orientation {
    /// The one with that many quarter turns.
    pub const fn new(turns: u8, mirrored: bool) -> Self {
        Self { mirrored, turns: turns % 4 }
    }

    /// All eight, starting with the one that changes nothing.
    pub fn all() -> impl ExactSizeIterator<Item = Self> {
        (0..8).map(|index| Self::new(index, index >= 4))
    }

    /// How many quarter turns it makes, from 0 to 3.
    pub const fn turns(self) -> u8 {
        self.turns
    }

    /// Whether it mirrors.
    pub const fn is_mirrored(self) -> bool {
        self.mirrored
    }

    /// The one that undoes it.
    pub const fn inverse(self) -> Self {
        if self.mirrored { self } else { Self::new(4 - self.turns, false) }
    }

    /// Where a direction points afterwards.
    pub fn direction(self, direction: Direction) -> Direction {
        let swaps = self.mirrored && matches!(direction, Direction::East | Direction::West);
        let mirrored = if swaps { direction.opposite() } else { direction };
        (0..self.turns).fold(mirrored, |direction, _| direction.clockwise())
    }

    /// Where a position in a box of this size goes, both counted from the box's minimum corner.
    pub fn position(self, pos: BlockPos, size: [u32; 3]) -> BlockPos {
        let (mut last_x, mut last_z) = (size[0] as i32 - 1, size[2] as i32 - 1);
        let (mut x, mut z) =
            (if self.mirrored { last_x.wrapping_sub(pos.x) } else { pos.x }, pos.z);
        for _ in 0..self.turns {
            (x, z, last_x, last_z) = (last_z.wrapping_sub(z), x, last_z, last_x);
        }
        BlockPos::new(x, pos.y, z)
    }

    /// The size of a box afterwards.
    pub const fn size(self, [x, y, z]: [u32; 3]) -> [u32; 3] {
        if self.turns % 2 == 1 { [z, y, x] } else { [x, y, z] }
    }

    /// The state that looks and acts the same afterwards.
    pub fn state(self, state: BlockState) -> BlockState {
        state.properties().fold(state, |turned, (property, value)| {
            let side = Value::from_name(property.name()).and_then(Value::direction);
            let moved = side.map_or(property, |side| Property::side(self.direction(side)));
            turned.with(moved, self.value(property, value))
        })
    }

    fn value(self, property: Property, value: Value) -> Value {
        if let (Property::Rotation, Some(sixteenths)) = (property, value.number()) {
            let mirrored = if self.mirrored { 16 - sixteenths } else { sixteenths };
            return Value::from_number((mirrored + 4 * self.turns) % 16).unwrap_or(value);
        }
        // Every other value that has a bearing spells it out: `ascending_east`, `inner_left`, `x`.
        let mut words: Vec<_> = value.name().split('_').map(|word| self.word(word)).collect();
        let spelt = Value::from_name(&words.join("_"));
        words.reverse();
        spelt.or_else(|| Value::from_name(&words.join("_"))).unwrap_or(value)
    }

    fn word(self, word: &'static str) -> &'static str {
        match word {
            "left" if self.mirrored => "right",
            "right" if self.mirrored => "left",
            "x" if self.turns % 2 == 1 => "z",
            "z" if self.turns % 2 == 1 => "x",
            _ => match Value::from_name(word).and_then(Value::direction) {
                Some(direction) => Value::from(self.direction(direction)).name(),
                None => word,
            },
        }
    }
}

impl fmt::Display for Orientation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.mirrored, 90 * u16::from(self.turns)) {
            (false, 0) => f.write_str("as built"),
            (false, degrees) => write!(f, "turned {degrees}"),
            (true, 0) => f.write_str("mirrored"),
            (true, degrees) => write!(f, "mirrored, turned {degrees}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_state_comes_back_and_its_faces_turn_with_it() {
        for orientation in [Orientation::new(1, false), Orientation::new(0, true)] {
            for state in BlockState::all_in(crate::Game::LATEST) {
                let turned = orientation.state(state);
                assert_eq!(orientation.inverse().state(turned), state);
                for side in Direction::HORIZONTAL_ORDER {
                    let is_full = turned.is_face_full(orientation.direction(side));
                    assert_eq!(is_full, state.is_face_full(side), "{state} {orientation} {side}");
                }
            }
        }
    }

    #[test]
    fn each_kind_of_property_turns_and_mirrors() {
        for (before, turned, mirrored) in [
            ("oak_log[axis=x]", "oak_log[axis=z]", "oak_log[axis=x]"),
            ("oak_sign[rotation=3]", "oak_sign[rotation=7]", "oak_sign[rotation=13]"),
            ("redstone_wire[east=up]", "redstone_wire[south=up]", "redstone_wire[west=up]"),
            ("rail[shape=north_south]", "rail[shape=east_west]", "rail[shape=north_south]"),
            ("rail[shape=south_west]", "rail[shape=north_west]", "rail[shape=south_east]"),
            (
                "rail[shape=ascending_east]",
                "rail[shape=ascending_south]",
                "rail[shape=ascending_west]",
            ),
            ("chest[type=left]", "chest[type=left,facing=east]", "chest[type=right]"),
            ("oak_door[hinge=left]", "oak_door[facing=east]", "oak_door[hinge=right]"),
            (
                "jigsaw[orientation=up_east]",
                "jigsaw[orientation=up_south]",
                "jigsaw[orientation=up_west]",
            ),
        ] {
            let parse = |text: &str| text.parse::<BlockState>().unwrap();
            assert_eq!(Orientation::new(1, false).state(parse(before)), parse(turned));
            assert_eq!(Orientation::new(0, true).state(parse(before)), parse(mirrored));
        }
    }

    #[test]
    fn neighbours_stay_neighbours_and_the_box_stays_filled() {
        let (size, pos) = ([3, 1, 7], BlockPos::new(2, 0, 1));
        for orientation in Orientation::all() {
            let moved = orientation.position(pos, size);
            assert_eq!(orientation.inverse().position(moved, orientation.size(size)), pos);
            assert!(moved.x >= 0 && moved.z >= 0);
            for side in Direction::QUERY_ORDER {
                let beside = moved.offset(orientation.direction(side));
                assert_eq!(orientation.position(pos.offset(side), size), beside);
            }
        }
    }
}
