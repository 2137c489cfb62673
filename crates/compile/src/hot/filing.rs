//! Moves the ticks that have been scheduled to their lists in the ring.
//!
//! The invariants are those of `run`.
#![allow(unsafe_code)]

use std::hint::select_unpredictable;

use super::tables::Dispatch;
use super::{Clock, Nodes, ORDER_STRIDE};
use crate::ring::{Entry, Timing};

/// About how many nodes stay in the second-level cache with their scripts.
const CACHED_NODES: usize = 8192;
const CACHE_LINE: usize = 64;
/// So many are quicker filed one by one.
const FEW: usize = 8;
/// What a byte can count.
const BATCH: usize = u8::MAX as usize;

/// One bin for each priority with the shortest delay, which nearly every tick has, and one for the rest.
pub(super) fn bin(timing: Timing) -> u8 {
    if timing.delay() == Timing::SHORTEST_DELAY { timing.rank() as u8 } else { 4 }
}

impl Nodes {
    /// Files the fresh ticks, and numbers them.
    #[inline]
    pub fn file_fresh(&mut self, clock: &mut Clock) {
        if self.fresh_len > FEW {
            return self.file_in_batches(clock);
        }
        for index in 0..std::mem::take(&mut self.fresh_len) {
            self.file(Entry { node: self.fresh[index], order: clock.take_orders(1) }, clock);
        }
    }

    #[inline]
    fn file(&mut self, entry: Entry, clock: &Clock) {
        let timing = self.tables.timings[usize::from(self.word(entry.node).state())];
        self.ring.push(clock.now, timing, entry);
    }

    #[inline(always)]
    pub(super) fn file_in_batches(&mut self, clock: &mut Clock) {
        let (mut start, end) = (0, std::mem::take(&mut self.fresh_len));
        while start < end {
            let batch = start..end.min(start + BATCH);
            start = batch.end;
            match self.nodes.len() > CACHED_NODES {
                true => self.file_batch::<true>(batch, clock),
                false => self.file_batch::<false>(batch, clock),
            }
        }
    }

    /// A list's length would have to come back from memory before the next tick could join it, so
    /// the five lengths are bytes of one register.
    #[inline(never)]
    fn file_batch<const OUTGROWS_CACHE: bool>(
        &mut self,
        batch: std::ops::Range<usize>,
        clock: &mut Clock,
    ) {
        let batch = &self.fresh[batch];
        assert!(batch.len() <= BATCH);
        let [a, b, c, d] = self.ring.at_mut(clock.now + Timing::SHORTEST_DELAY);
        let mut bins =
            [&mut a.entries, &mut b.entries, &mut c.entries, &mut d.entries, &mut self.delayed];
        let ends = bins.each_mut().map(|bin| {
            bin.reserve(batch.len());
            bin.spare_capacity_mut().as_mut_ptr()
        });
        let (words, nodes, code) = (&self.words[..], &self.nodes[..], self.code.as_ptr());
        let (mut lengths, mut order) = (0u64, clock.take_orders(batch.len()));
        for &id in batch {
            // SAFETY: invariant 1; the table has only bins that exist; each has room for the batch.
            let node = unsafe {
                let node = nodes.get_unchecked(id as usize);
                let state = usize::from(words.get_unchecked(id as usize).state());
                let shift = self.tables.bin_shifts[state];
                let place = usize::from((lengths >> shift) as u8);
                let end = *ends.as_ptr().byte_add(usize::from(shift) * size_of::<usize>() / 8);
                (*end.add(place)).write(Entry { node: id, order });
                lengths += self.tables.bin_ones[state];
                node
            };
            order = order.wrapping_add(ORDER_STRIDE);
            // Its tick is two game ticks off or more: time enough to fetch what that will touch.
            if OUTGROWS_CACHE {
                let target = words.as_ptr().wrapping_add(node.link as usize).cast();
                let script = code.wrapping_add(node.link as usize);
                let first =
                    select_unpredictable(node.dispatch.0 < Dispatch::SCRIPTED.0, target, script);
                prefetch(first);
                prefetch(first.wrapping_byte_add(CACHE_LINE));
            }
        }
        for (bin, added) in bins.into_iter().zip(lengths.to_le_bytes()) {
            // SAFETY: so many have just been written.
            unsafe { bin.set_len(bin.len() + usize::from(added)) };
        }
        for index in 0..self.delayed.len() {
            self.file(self.delayed[index], clock);
        }
        self.delayed.clear();
    }
}

/// Asks for the cache line of an address, which may be any address.
#[inline(always)]
fn prefetch<T>(address: *const T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch reads nothing and cannot fault, and every x86-64 processor has it.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(address.cast());
    }
    let _ = address;
}
