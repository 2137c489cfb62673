//! Signed whole numbers with as many bits as they need. No operation here can overflow.

use super::{Bit, Logic};

/// Two's complement, lowest bit first. The last bit is the sign, and goes on for ever.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Word(Vec<Bit>);

impl Word {
    fn signed(bits: impl IntoIterator<Item = Bit>) -> Self {
        let mut bits: Vec<_> = bits.into_iter().collect();
        while matches!(bits[..], [.., below, sign] if below == sign) {
            bits.pop();
        }
        Self(bits)
    }

    pub fn unsigned(bits: impl IntoIterator<Item = Bit>) -> Self {
        Self::signed(bits.into_iter().chain([Bit::FALSE]))
    }

    pub fn constant(number: i128) -> Self {
        Self::signed((0..i128::BITS).map(|place| Bit::constant(number >> place & 1 == 1)))
    }

    pub fn bit(&self, place: usize) -> Bit {
        self.0[place.min(self.0.len() - 1)]
    }

    pub fn sign(&self) -> Bit {
        self.bit(usize::MAX)
    }

    /// Its value, given that of each bit. It must fit in 128 bits.
    pub fn value(&self, is_set: impl Fn(Bit) -> bool) -> i128 {
        (0..128).map(|place| i128::from(is_set(self.bit(place))) << place).sum()
    }

    pub fn as_constant(&self) -> Option<i128> {
        let is_constant = self.0.iter().all(|&bit| bit == Bit::FALSE || bit == Bit::TRUE);
        is_constant.then(|| self.value(|bit| bit == Bit::TRUE))
    }

    pub fn inverted(&self) -> Self {
        Self(self.0.iter().map(|&bit| !bit).collect())
    }

    /// Its lowest bits, as a number that is not negative.
    pub fn low(&self, bits: usize) -> Self {
        Self::unsigned((0..bits).map(|place| self.bit(place)))
    }

    fn shifted_left(&self, places: usize) -> Self {
        Self::signed(std::iter::repeat_n(Bit::FALSE, places).chain(self.0.iter().copied()))
    }

    fn shifted_right(&self, places: usize) -> Self {
        Self(self.0[places.min(self.0.len() - 1)..].to_vec())
    }
}

impl Logic {
    pub fn bitwise(
        &mut self,
        one: &Word,
        other: &Word,
        mut combine: impl FnMut(&mut Self, Bit, Bit) -> Bit,
    ) -> Word {
        let places = 0..one.0.len().max(other.0.len());
        Word::signed(places.map(|place| combine(self, one.bit(place), other.bit(place))))
    }

    pub fn choose_word(&mut self, condition: Bit, then: &Word, otherwise: &Word) -> Word {
        self.bitwise(then, otherwise, |logic, one, other| logic.choose(condition, one, other))
    }

    pub fn is_nonzero(&mut self, word: &Word) -> Bit {
        self.any(word.0.iter().copied())
    }

    pub fn equal(&mut self, one: &Word, other: &Word) -> Bit {
        let difference = self.bitwise(one, other, Self::xor);
        !self.is_nonzero(&difference)
    }

    pub fn less(&mut self, one: &Word, other: &Word) -> Bit {
        self.subtract(one, other).sign()
    }

    /// Whether it is anything but 0 to `most`.
    pub fn is_outside(&mut self, word: &Word, most: i128) -> Bit {
        let is_above = self.less(&Word::constant(most), word);
        self.or(word.sign(), is_above)
    }

    /// Its lowest bits as a signed number, and whether that is another number.
    pub fn narrowed(&mut self, word: &Word, bits: usize) -> (Word, Bit) {
        let narrow = Word::signed(word.0.iter().copied().take(bits));
        let is_cut = !self.equal(word, &narrow);
        (narrow, is_cut)
    }

    fn sum(&mut self, one: &Word, other: &Word, mut carry: Bit) -> Word {
        Word::signed((0..=one.0.len().max(other.0.len())).map(|place| {
            let (one, other) = (one.bit(place), other.bit(place));
            let (either, both) = (self.xor(one, other), self.and(one, other));
            let (sum, passed) = (self.xor(either, carry), self.and(either, carry));
            carry = self.or(both, passed);
            sum
        }))
    }

    pub fn add(&mut self, one: &Word, other: &Word) -> Word {
        self.sum(one, other, Bit::FALSE)
    }

    pub fn subtract(&mut self, one: &Word, other: &Word) -> Word {
        self.sum(one, &other.inverted(), Bit::TRUE)
    }

    pub fn multiply(&mut self, one: &Word, other: &Word) -> Word {
        let rows = |word: &Word| word.0.iter().filter(|&&bit| bit != Bit::FALSE).count();
        let (long, short) = if rows(one) < rows(other) { (other, one) } else { (one, other) };
        let mut product = Word::constant(0);
        for (place, &bit) in short.0.iter().enumerate().filter(|(_, bit)| **bit != Bit::FALSE) {
            let row = self.bitwise(long, &Word(vec![bit]), Self::and).shifted_left(place);
            let is_sign = place == short.0.len() - 1;
            product =
                if is_sign { self.subtract(&product, &row) } else { self.add(&product, &row) };
        }
        product
    }

    /// The quotient, rounded towards 0, and the remainder. They mean nothing if the divisor is 0.
    pub fn divide(&mut self, dividend: &Word, divisor: &Word) -> (Word, Word) {
        let [top, bottom] =
            [dividend, divisor].map(|word| self.negated_if(word.sign(), word).low(word.0.len()));
        let (mut quotient, mut remainder) = (Vec::new(), Word::constant(0));
        for &bit in top.0.iter().rev() {
            remainder = Word::signed([bit].into_iter().chain(remainder.0));
            let reduced = self.subtract(&remainder, &bottom);
            quotient.push(!reduced.sign());
            remainder = self.choose_word(reduced.sign(), &remainder, &reduced).low(bottom.0.len());
        }
        let is_negative = self.xor(dividend.sign(), divisor.sign());
        let quotient = self.negated_if(is_negative, &Word::unsigned(quotient.into_iter().rev()));
        (quotient, self.negated_if(dividend.sign(), &remainder))
    }

    pub fn negated_if(&mut self, condition: Bit, word: &Word) -> Word {
        let inverted = self.bitwise(word, &Word(vec![condition]), Self::xor);
        self.sum(&inverted, &Word::constant(0), condition)
    }

    /// Only the lowest seven bits of `places` count.
    pub fn shift_left(&mut self, word: &Word, places: &Word) -> Word {
        self.shift(word, places, Word::shifted_left)
    }

    /// Only the lowest seven bits of `places` count.
    pub fn shift_right(&mut self, word: &Word, places: &Word) -> Word {
        self.shift(word, places, Word::shifted_right)
    }

    fn shift(&mut self, word: &Word, places: &Word, by: fn(&Word, usize) -> Word) -> Word {
        (0..7).fold(word.clone(), |word, stage| {
            self.choose_word(places.bit(stage), &by(&word, 1 << stage), &word)
        })
    }
}
