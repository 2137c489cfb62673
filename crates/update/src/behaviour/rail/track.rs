//! How a rail chooses its shape, and turns its neighbours towards itself.
//!
//! A rail has two ends. An end is *taken* if the rail that it points at points back. A new rail
//! joins the neighbours that have an end free, or that already point at it.

use redwire_blocks::{
    Axis, BlockPos, BlockState, BlockView, Direction, Kind, Property, Value, power,
};

use super::can_curve;
use crate::UpdateFlags;
use crate::level::Level;
use Direction::{East, North, South, West};

/// Each shape with the sides of its two ends, in the order in which they are visited, and the side
/// that it climbs to.
const SHAPES: [(Value, [Direction; 2], Option<Direction>); 10] = [
    (Value::NorthSouth, [North, South], None),
    (Value::EastWest, [West, East], None),
    (Value::AscendingEast, [West, East], Some(East)),
    (Value::AscendingWest, [West, East], Some(West)),
    (Value::AscendingNorth, [North, South], Some(North)),
    (Value::AscendingSouth, [North, South], Some(South)),
    (Value::SouthEast, [East, South], None),
    (Value::SouthWest, [West, South], None),
    (Value::NorthEast, [East, North], None),
    (Value::NorthWest, [West, North], None),
];

/// The curves in the order that a rail with no power prefers them. Power reverses it.
const CURVES: [Value; 4] = [Value::SouthEast, Value::SouthWest, Value::NorthEast, Value::NorthWest];

fn layout(shape: Value) -> ([Direction; 2], Option<Direction>) {
    let (_, sides, rise) = SHAPES.into_iter().find(|row| row.0 == shape).unwrap_or(SHAPES[0]);
    (sides, rise)
}

fn shape_of(rail: BlockState) -> Value {
    rail.get(Property::Shape).unwrap_or(Value::NorthSouth)
}

/// The sides of its two ends, and the one that it climbs to.
#[inline]
pub(crate) fn ends(rail: BlockState) -> ([Direction; 2], Option<Direction>) {
    layout(shape_of(rail))
}

pub(super) fn sides(rail: BlockState) -> [Direction; 2] {
    ends(rail).0
}

/// The side that a slope climbs to.
pub(crate) fn rise(rail: BlockState) -> Option<Direction> {
    ends(rail).1
}

/// Whether there are rails on exactly three sides.
pub(super) fn is_junction(level: &Level, pos: BlockPos) -> bool {
    let sides = Direction::HORIZONTAL_ORDER.into_iter();
    sides.filter(|&side| Track::near(level, pos.offset(side)).is_some()).count() == 3
}

/// Gives the rail the shape that its neighbours call for, and joins them to it.
pub(super) fn lay(level: &mut Level, pos: BlockPos, rail: BlockState, is_new: bool) -> BlockState {
    let offered: Vec<_> = (Direction::HORIZONTAL_ORDER.into_iter())
        .filter(|&side| Track::willing(level, pos.offset(side), pos).is_some())
        .collect();
    let mut curves = CURVES.into_iter().filter(|&curve| can_curve(rail) && fits(curve, &offered));
    let curve = if power::is_receiving(level, pos) { curves.next_back() } else { curves.next() };
    let offers = |axis| offered.iter().any(|side| side.axis() == axis);
    let flat = match (curve, offers(Axis::Z), offers(Axis::X)) {
        (Some(curve), _, _) => Some(curve),
        (_, true, false) => Some(Value::NorthSouth),
        (_, false, true) => Some(Value::EastWest),
        (_, true, true) => Some(shape_of(rail)),
        (_, false, false) => None,
    };
    let laid = flat.map_or(rail, |flat| rail.with(Property::Shape, with_slope(level, pos, flat)));
    if is_new || level.block(pos) != laid {
        level.set_block(pos, laid, UpdateFlags::NOTIFY_ALL);
        for end in Track::new(pos, laid).ends() {
            if let Some(neighbor) = Track::willing(level, end, pos) {
                neighbor.join(level, pos);
            }
        }
    }
    laid
}

fn fits(shape: Value, offered: &[Direction]) -> bool {
    layout(shape).0.iter().all(|side| offered.contains(side))
}

/// A straight rail climbs to a rail one step up: south and west if it has the choice.
fn with_slope(level: &Level, pos: BlockPos, flat: Value) -> Value {
    let leads_up = |side| level.block(pos.offset(side).up()).kind() == Kind::Rail;
    match flat {
        Value::NorthSouth if leads_up(South) => Value::AscendingSouth,
        Value::NorthSouth if leads_up(North) => Value::AscendingNorth,
        Value::EastWest if leads_up(West) => Value::AscendingWest,
        Value::EastWest if leads_up(East) => Value::AscendingEast,
        _ => flat,
    }
}

/// A rail where it lies.
#[derive(Clone, Copy)]
pub(super) struct Track {
    pos: BlockPos,
    rail: BlockState,
}

impl Track {
    pub fn new(pos: BlockPos, rail: BlockState) -> Self {
        Self { pos, rail }
    }

    /// The rail at `pos`, or else one step up, or else one step down.
    fn near(level: &Level, pos: BlockPos) -> Option<Self> {
        let mut column = [pos, pos.up(), pos.down()].into_iter();
        column.find_map(|pos| {
            let rail = level.block(pos);
            (rail.kind() == Kind::Rail).then_some(Self { pos, rail })
        })
    }

    /// The rail near `pos`, if it would join one at `suitor`.
    fn willing(level: &Level, pos: BlockPos, suitor: BlockPos) -> Option<Self> {
        Self::near(level, pos)
            .filter(|track| track.points_at(suitor) || track.taken_sides(level).count() < 2)
    }

    /// The positions that its two ends lead to.
    pub fn ends(self) -> [BlockPos; 2] {
        sides(self.rail).map(|side| {
            let beside = self.pos.offset(side);
            if rise(self.rail) == Some(side) { beside.up() } else { beside }
        })
    }

    /// Heights are not compared.
    fn points_at(self, pos: BlockPos) -> bool {
        self.ends().iter().any(|end| (end.x, end.z) == (pos.x, pos.z))
    }

    fn taken_sides(self, level: &Level) -> impl Iterator<Item = Direction> {
        let is_taken = move |end| Self::near(level, end).is_some_and(|far| far.points_at(self.pos));
        let ends = sides(self.rail).into_iter().zip(self.ends());
        ends.filter(move |&(_, end)| is_taken(end)).map(|(side, _)| side)
    }

    /// Turns towards `suitor`, keeping an end that is taken if it can.
    fn join(self, level: &mut Level, suitor: BlockPos) {
        let leads_to_suitor = |side: &Direction| {
            let beside = self.pos.offset(*side);
            (beside.x, beside.z) == (suitor.x, suitor.z)
        };
        let mut wanted: Vec<_> = self.taken_sides(level).collect();
        wanted.extend(Direction::HORIZONTAL_ORDER.into_iter().find(leads_to_suitor));
        let curve = CURVES.into_iter().find(|&curve| can_curve(self.rail) && fits(curve, &wanted));
        let runs_across = wanted.iter().any(|side| side.axis() == Axis::X);
        let flat = curve.unwrap_or(if runs_across { Value::EastWest } else { Value::NorthSouth });
        let joined = self.rail.with(Property::Shape, with_slope(level, self.pos, flat));
        level.set_block(self.pos, joined, UpdateFlags::NOTIFY_ALL);
    }
}
