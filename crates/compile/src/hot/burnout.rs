//! When compiled torches turned off.
//!
//! A torch's word counts its records, so the loop has only to append them. Old ones are forgotten
//! now and then, and in between the counts run high; the loop stops at a torch whose count is full,
//! and whoever needs a true count forgets first.

use ahash::AHashMap;
use redwire_tick::{GameTicks, GameTime};
use redwire_update::cooperation::{BURNOUT_LIMIT, BURNOUT_MEMORY};

use super::Nodes;
use crate::graph::{NodeId, Role};
use crate::word::MAX_TURN_OFFS;

const _: () = assert!(MAX_TURN_OFFS < BURNOUT_LIMIT, "the loop must never burn a torch out");

/// How long the loop goes without forgetting.
const LAPSE: i64 = 16;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Record {
    pub torch: NodeId,
    /// The low half of the time.
    pub time: u32,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Burnout {
    /// Those from `first` to `len` count, oldest first.
    pub records: Vec<Record>,
    first: usize,
    pub len: usize,
    /// The records that a word has no room to count.
    excess: AHashMap<NodeId, u32>,
    /// When it last forgot. Every record is from about then.
    checked: GameTime,
}

impl Record {
    /// The whole time, given one that is near it.
    #[inline]
    fn time(self, near: GameTime) -> GameTime {
        GameTime(near.0 + i64::from(self.time.wrapping_sub(near.0 as u32) as i32))
    }
}

impl Burnout {
    fn live(&self) -> &[Record] {
        &self.records[self.first..self.len]
    }

    fn replace(&mut self, records: Vec<Record>) {
        (self.first, self.len, self.records) = (0, records.len(), records);
    }
}

impl Nodes {
    #[inline]
    fn forget_old_records(&mut self, now: GameTime) {
        if self.burnout.checked != now {
            self.forget(now);
        }
    }

    /// Enough for the loop.
    #[inline]
    pub(super) fn forget_stale_records(&mut self, now: GameTime) {
        if now.0 - self.burnout.checked.0 >= LAPSE {
            self.forget(now);
        }
    }

    #[inline(never)]
    fn forget(&mut self, now: GameTime) {
        let burnout = &mut self.burnout;
        let (live, keep_from) =
            (&burnout.records[burnout.first..burnout.len], now.0 - BURNOUT_MEMORY.0 as i64);
        let old = live.partition_point(|record| record.time(burnout.checked).0 < keep_from);
        let words = &mut self.words[..];
        let mut take_from_word = |record: &Record| {
            let word = &mut words[record.torch as usize];
            *word = word.with_turn_offs_added(-1);
        };
        if burnout.excess.is_empty() {
            live[..old].iter().for_each(take_from_word);
        } else {
            for record in &live[..old] {
                match burnout.excess.get_mut(&record.torch) {
                    Some(1) => drop(burnout.excess.remove(&record.torch)),
                    Some(count) => *count -= 1,
                    None => take_from_word(record),
                }
            }
        }
        (burnout.first, burnout.checked) = (burnout.first + old, now);
        if 2 * burnout.first > burnout.len {
            burnout.records.copy_within(burnout.first..burnout.len, 0);
            burnout.len -= std::mem::take(&mut burnout.first);
        }
    }

    /// Adds a record that is no older than any other, and returns the torch's count.
    pub fn record_turn_off(&mut self, torch: NodeId, age: GameTicks, now: GameTime) -> u32 {
        self.forget_old_records(now);
        let time = GameTime(now.0 - age.0 as i64);
        super::make_room(&mut self.burnout.records, self.burnout.len + 1);
        self.burnout.records[self.burnout.len] = Record { torch, time: time.0 as u32 };
        self.burnout.len += 1;
        match self.word(torch).turn_offs() {
            MAX_TURN_OFFS => *self.burnout.excess.entry(torch).or_default() += 1,
            _ => self.update(torch, |word| word.with_turn_offs_added(1)),
        }
        self.turn_offs(torch, now)
    }

    /// How many records of a torch still count.
    pub fn turn_offs(&mut self, torch: NodeId, now: GameTime) -> u32 {
        self.forget_old_records(now);
        match self.word(torch).turn_offs() {
            MAX_TURN_OFFS => MAX_TURN_OFFS + self.burnout.excess.get(&torch).unwrap_or(&0),
            turn_offs => turn_offs,
        }
    }

    /// The records that still count, with their ages.
    pub fn burnout_records(&self, now: GameTime) -> impl Iterator<Item = (NodeId, GameTicks)> + '_ {
        let checked = self.burnout.checked;
        let records = self.all_records().map(move |it| (it.torch, now.since(it.time(checked))));
        records.filter(|&(_, age)| age <= BURNOUT_MEMORY)
    }

    /// Whether nodes have one word, and have turned off at the same times.
    pub fn are_alike(&self, nodes: &[NodeId]) -> bool {
        let word = self.word(nodes[0]);
        let times =
            |node| self.burnout.live().iter().filter(move |it| it.torch == node).map(|it| it.time);
        let has_records = word.role() == Some(Role::Torch) && word.turn_offs() > 0;
        nodes.iter().all(|&node| self.word(node) == word)
            && (!has_records
                || (word.turn_offs() < MAX_TURN_OFFS
                    && nodes[1..].iter().all(|&node| times(node).eq(times(nodes[0])))))
    }

    pub fn drop_records_of_merged(&mut self) {
        let kept = self.burnout.live().iter().filter(|record| !self.is_merged(record.torch));
        self.burnout.replace(kept.copied().collect());
    }

    pub(super) fn copy_records_to_merged(&mut self) {
        self.burnout.replace(self.all_records().collect());
    }

    fn all_records(&self) -> impl Iterator<Item = Record> + '_ {
        self.burnout.live().iter().flat_map(|record| {
            self.members(&record.torch, false).iter().map(|&torch| Record { torch, ..*record })
        })
    }
}
