//! Splits a row of levers that holds two numbers, one after the other.
//!
//! Nothing in the spacing shows where the first ends. The gates do: a circuit that adds or compares
//! two numbers has gates that depend on the same few bits of each, such as bits 0 and 1 of both.

use std::collections::BTreeSet;

use redwire::BlockPos;
use redwire::netlist::Netlist;

/// The two numbers and whatever is before and after them, or else the whole row.
pub(super) fn split(netlist: &Netlist, row: Vec<BlockPos>) -> Vec<Vec<BlockPos>> {
    let bits = row.len();
    if bits < 4 {
        return vec![row];
    }
    let sets = dependencies(netlist, &row);
    let layouts =
        (2..=bits / 2).flat_map(|width| (0..=bits - 2 * width).map(move |start| (start, width)));
    let scored = layouts.map(|(start, width)| (paired_bits(&sets, start, width), start, width));
    let likely = scored.filter(|&(paired, _, width)| 2 * paired > width && 4 * width > bits);
    let best = likely.max_by_key(|&(paired, start, width)| (paired, bits - start, width));
    let Some((_, start, width)) = best else { return vec![row] };
    let cuts = [0, start, start + width, start + 2 * width, bits];
    cuts.windows(2).map(|cut| row[cut[0]..cut[1]].to_vec()).filter(|it| !it.is_empty()).collect()
}

/// Each set of two or more of the row's bits on which some gate depends, as a mask.
fn dependencies(netlist: &Netlist, row: &[BlockPos]) -> BTreeSet<u64> {
    let mut masks = vec![0_u64; netlist.nodes().len()];
    for (bit, &pos) in row.iter().enumerate() {
        netlist
            .downstream(netlist.node_at(pos))
            .iter()
            .for_each(|it| masks[it.index()] |= 1 << bit);
    }
    masks.into_iter().filter(|mask| mask.count_ones() > 1).collect()
}

/// If two numbers of this width begin at `start`: how many of their bits are in a set that takes
/// the same bits of both. A set of all their bits shows nothing.
fn paired_bits(sets: &BTreeSet<u64>, start: usize, width: usize) -> usize {
    let whole = (1 << width) - 1;
    let parts = sets.iter().map(|set| [start, start + width].map(|first| set >> first & whole));
    let alike = parts.filter(|&[one, other]| one == other && one != whole);
    alike.fold(0_u64, |paired, [bits, _]| paired | bits).count_ones() as usize
}
