//! The order in which a wire's change is announced.

use redwire_blocks::{BlockPos, Direction};

/// A wire's position and the six around it, in the order in which their neighbours are notified.
///
/// The game puts them in a Java `HashSet` of 16 buckets and walks it, so the order depends on the
/// wire's absolute position. Equal buckets keep the order of insertion.
#[inline]
pub fn wire_notifiers(wire: BlockPos) -> [BlockPos; 7] {
    steps_to_wire_notifiers(wire).map(|&step| wire + step)
}

/// The same, counted from the wire.
#[inline(always)]
pub(crate) fn steps_to_wire_notifiers(wire: BlockPos) -> [&'static BlockPos; 7] {
    /// By the two groups of four bits that decide a hash's bucket.
    static ORDERS: [[u8; 7]; 256] = {
        let (mut orders, mut bits) = ([[0; 7]; 256], 0);
        while bits < 256 {
            orders[bits as usize] = order((bits >> 4) << 16 | 0x8000 | bits & 15);
            bits += 1;
        }
        orders
    };
    // A neighbour's hash has the same upper half as the wire's, unless the step carries into it.
    let hash = hash(wire);
    let order = match hash & 0xffff {
        961..=64_574 => ORDERS[(hash >> 12 & 0xf0 | hash & 15) as usize],
        _ => order(hash),
    };
    let step = |place: usize| &STEPS[usize::from(order[place])];
    [step(0), step(1), step(2), step(3), step(4), step(5), step(6)]
}

/// From a wire to its notifiers, in the order of insertion.
const STEPS: [BlockPos; 7] = {
    let (mut steps, mut side) = ([BlockPos::new(0, 0, 0); 7], 0);
    while side < 6 {
        steps[side + 1] = steps[0].offset(Direction::QUERY_ORDER[side]);
        side += 1;
    }
    steps
};

/// The places in `STEPS` of the notifiers of a wire with this hash, in order.
const fn order(wire: u32) -> [u8; 7] {
    // Each takes one bit of a 128-bit word, so reading the bits upwards is the sort.
    let (mut ranks, mut index) = (0u128, 0);
    while index < 7 {
        ranks |= 1 << (8 * spread(wire.wrapping_add(hash(STEPS[index]))) + index as u32);
        index += 1;
    }
    let (mut order, mut place) = ([0; 7], 0);
    while place < 7 {
        order[place] = (ranks.trailing_zeros() % 8) as u8;
        ranks &= ranks - 1;
        place += 1;
    }
    order
}

/// The bucket of a position in a Java hash table of 16.
#[inline]
pub(crate) fn bucket(pos: BlockPos) -> u32 {
    spread(hash(pos))
}

#[inline]
const fn hash(pos: BlockPos) -> u32 {
    pos.x.wrapping_add(pos.y.wrapping_mul(31)).wrapping_add(pos.z.wrapping_mul(961)) as u32
}

#[inline]
const fn spread(hash: u32) -> u32 {
    (hash ^ hash >> 16) & 15
}

#[test]
fn the_order_is_that_of_a_stable_sort_by_bucket_on_both_sides_of_every_carry() {
    for x in (-70_000..70_000).chain((0..16).map(|upper| upper << 16 | 5000)) {
        let wire = BlockPos::new(x, 0, 0);
        let mut sorted = STEPS.map(|step| wire + step);
        sorted.sort_by_key(|&pos| bucket(pos));
        assert_eq!(wire_notifiers(wire), sorted);
    }
}
