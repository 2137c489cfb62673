//! The block entities that are awake, in the order of their turns.
//!
//! Hoppers wake and fall asleep all the time, and a moving block lives for three game ticks. So the
//! order is a plain list, which is put right once in each game tick as it is gone through.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use redwire_world::BlockEntityId;
use slotmap::{DefaultKey, SecondaryMap};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Status {
    Asleep,
    Awake,
    /// It is awake, and is a moving block.
    Moving,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct TurnOrder {
    /// Each that is in one of the lists, unless it has gone for good.
    listed: SecondaryMap<DefaultKey, Status>,
    /// How many are awake, and how many of those are moving blocks.
    awake: usize,
    moving: usize,
    /// Those for the next round, in any order.
    next_round: Vec<BlockEntityId>,
    /// The rest of this round, in order.
    waiting: VecDeque<BlockEntityId>,
    /// Those that have woken during this round, in time for their turns.
    woken: BinaryHeap<Reverse<BlockEntityId>>,
    /// During a round, the rank whose turn it is.
    turn: Option<u64>,
}

impl TurnOrder {
    #[inline]
    pub fn all_asleep(&self) -> bool {
        self.awake == 0
    }

    #[inline]
    pub fn has_moving_blocks(&self) -> bool {
        self.moving > 0
    }

    pub fn is_awake(&self, id: BlockEntityId) -> bool {
        self.listed.get(id.key).is_some_and(|&status| status != Status::Asleep)
    }

    /// The rank whose turn it is, during a round.
    pub fn turn(&self) -> Option<u64> {
        self.turn
    }

    /// Says whether it was asleep.
    #[inline]
    pub fn wake(&mut self, id: BlockEntityId, is_moving: bool) -> bool {
        let status = if is_moving { Status::Moving } else { Status::Awake };
        match self.listed.insert(id.key, status) {
            Some(Status::Awake | Status::Moving) => return false,
            Some(Status::Asleep) => {}
            None if self.turn.is_some_and(|turn| id.rank > turn) => self.woken.push(Reverse(id)),
            None => self.next_round.push(id),
        }
        self.awake += 1;
        self.moving += usize::from(is_moving);
        true
    }

    pub fn put_to_sleep(&mut self, id: BlockEntityId) {
        let old = self.listed.get_mut(id.key).map(|it| std::mem::replace(it, Status::Asleep));
        self.uncount(old);
    }

    /// Forgets one that will never wake again.
    pub fn remove(&mut self, id: BlockEntityId) {
        let old = self.listed.remove(id.key);
        self.uncount(old);
    }

    fn uncount(&mut self, old: Option<Status>) {
        self.awake -= usize::from(matches!(old, Some(Status::Awake | Status::Moving)));
        self.moving -= usize::from(old == Some(Status::Moving));
    }

    pub fn begin_round(&mut self) {
        // Most are in order already, which a stable sort makes use of.
        self.next_round.sort_by_key(|id| id.rank);
        self.waiting.extend(self.next_round.drain(..));
        self.turn = Some(0);
    }

    /// Whose turn is next, or `None` when the round is over. Ranks from `too_late` on get none.
    #[inline]
    pub fn next_turn(&mut self, too_late: Option<u64>) -> Option<BlockEntityId> {
        while let Some(id) = self.take_lowest() {
            match self.listed.get(id.key) {
                None => {}
                Some(Status::Asleep) => drop(self.listed.remove(id.key)),
                Some(_) => {
                    self.next_round.push(id);
                    if too_late.is_none_or(|too_late| id.rank < too_late) {
                        self.turn = Some(id.rank);
                        return Some(id);
                    }
                }
            }
        }
        self.turn = None;
        None
    }

    #[inline]
    fn take_lowest(&mut self) -> Option<BlockEntityId> {
        match self.woken.peek() {
            Some(Reverse(woken))
                if self.waiting.front().is_none_or(|next| woken.rank < next.rank) =>
            {
                self.woken.pop().map(|Reverse(id)| id)
            }
            _ => self.waiting.pop_front(),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn turns_go_as_through_a_sorted_set_that_changes_on_the_way() {
        let (mut order, mut awake) = (TurnOrder::default(), BTreeSet::new());
        let mut random = fastrand::Rng::with_seed(1);
        let mut keys = slotmap::SlotMap::new();
        let ids: Vec<_> =
            (0..30).map(|rank| BlockEntityId { rank, key: keys.insert(()) }).collect();
        for _ in 0..500 {
            order.begin_round();
            let mut turn = Some(0);
            while let Some(last) = turn {
                turn = awake.range(last + 1..).next().copied();
                assert_eq!(order.next_turn(None).map(|id| id.rank), turn);
                for _ in 0..random.u8(..4) {
                    let rank = random.u64(1..30);
                    let id = ids[rank as usize];
                    if random.bool() {
                        assert_eq!(order.wake(id, rank == 7), awake.insert(rank));
                    } else {
                        order.put_to_sleep(id);
                        awake.remove(&rank);
                    }
                }
                assert_eq!(order.all_asleep(), awake.is_empty());
                assert_eq!(order.has_moving_blocks(), awake.contains(&7));
            }
        }
    }
}
