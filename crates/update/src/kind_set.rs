//! Sets of kinds, for the questions that every write asks.

use redwire_blocks::Kind;

/// A `matches!` of far-flung kinds compiles to a jump, which a processor predicts badly.
pub(crate) struct KindSet([bool; 256]);

impl KindSet {
    pub const fn of(mut kinds: &[Kind]) -> Self {
        let mut set = [false; 256];
        while let [kind, rest @ ..] = kinds {
            set[*kind as usize] = true;
            kinds = rest;
        }
        Self(set)
    }

    #[inline(always)]
    pub fn has(&self, kind: Kind) -> bool {
        self.0[kind as usize]
    }
}
