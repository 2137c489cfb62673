//! Boolean functions as a graph of ANDs and XORs, and the numbers and strengths made of them.

mod strength;
mod word;

use std::ops::Not;

use ahash::AHashMap;

pub(crate) use self::strength::Strength;
pub(crate) use self::word::Word;

/// A term of a [`Logic`], or its inverse.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Bit(u32);

impl Bit {
    pub const FALSE: Self = Self(0);
    pub const TRUE: Self = Self(1);

    pub fn constant(value: bool) -> Self {
        Self(value.into())
    }

    pub fn term(self) -> usize {
        (self.0 >> 1) as usize
    }

    pub fn is_inverted(self) -> bool {
        self.0 & 1 == 1
    }

    fn inverted_if(self, inverts: bool) -> Self {
        Self(self.0 ^ u32::from(inverts))
    }
}

impl Not for Bit {
    type Output = Self;

    fn not(self) -> Self {
        self.inverted_if(true)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Term {
    False,
    Free,
    And(Bit, Bit),
    Xor(Bit, Bit),
}

impl Term {
    pub fn operands(self) -> impl Iterator<Item = Bit> {
        match self {
            Self::And(one, other) | Self::Xor(one, other) => Some([one, other]),
            Self::False | Self::Free => None,
        }
        .into_iter()
        .flatten()
    }
}

/// Each term comes after its operands and is there once. Constants are folded away.
pub(crate) struct Logic {
    terms: Vec<Term>,
    known: AHashMap<Term, Bit>,
}

impl Logic {
    pub fn new() -> Self {
        Self { terms: vec![Term::False], known: AHashMap::new() }
    }

    pub fn terms(&self) -> &[Term] {
        &self.terms
    }

    /// A bit that can have either value.
    pub fn free(&mut self) -> Bit {
        self.terms.push(Term::Free);
        Bit((self.terms.len() as u32 - 1) << 1)
    }

    fn intern(&mut self, term: Term) -> Bit {
        *self.known.entry(term).or_insert_with(|| {
            self.terms.push(term);
            Bit((self.terms.len() as u32 - 1) << 1)
        })
    }

    pub fn and(&mut self, one: Bit, other: Bit) -> Bit {
        let (low, high) = (one.min(other), one.max(other));
        if low == Bit::FALSE || low == !high {
            return Bit::FALSE;
        }
        if low == Bit::TRUE || low == high {
            return high;
        }
        if let Term::And(left, right) = self.terms[high.term()] {
            match (high.is_inverted(), [left, right].contains(&!low)) {
                (false, true) => return Bit::FALSE,
                (true, true) => return low,
                (false, false) if [left, right].contains(&low) => return high,
                _ => {}
            }
        }
        self.intern(Term::And(low, high))
    }

    pub fn or(&mut self, one: Bit, other: Bit) -> Bit {
        !self.and(!one, !other)
    }

    pub fn xor(&mut self, one: Bit, other: Bit) -> Bit {
        let upright = |bit: Bit| bit.inverted_if(bit.is_inverted());
        let (low, high) = (upright(one.min(other)), upright(one.max(other)));
        let plain = match low {
            Bit::FALSE => high,
            _ if low == high => Bit::FALSE,
            _ => self.intern(Term::Xor(low, high)),
        };
        plain.inverted_if(one.is_inverted() != other.is_inverted())
    }

    pub fn choose(&mut self, condition: Bit, then: Bit, otherwise: Bit) -> Bit {
        if then == otherwise {
            return then;
        }
        let (then, otherwise) = (self.and(condition, then), self.and(!condition, otherwise));
        self.or(then, otherwise)
    }

    pub fn any(&mut self, bits: impl IntoIterator<Item = Bit>) -> Bit {
        bits.into_iter().fold(Bit::FALSE, |any, bit| self.or(any, bit))
    }

    /// The terms that a bit depends on, itself included, in order.
    pub fn cone(&self, root: Bit) -> Vec<usize> {
        let mut is_needed = vec![false; root.term() + 1];
        is_needed[root.term()] = true;
        for index in (0..=root.term()).rev() {
            if is_needed[index] {
                self.terms[index].operands().for_each(|bit| is_needed[bit.term()] = true);
            }
        }
        (0..=root.term()).filter(|&index| is_needed[index]).collect()
    }
}
