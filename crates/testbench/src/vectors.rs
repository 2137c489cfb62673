//! The vectors of a test. Any one follows from its number and the seed, so that a batch needs
//! nothing from those before it.

use std::fmt;
use std::ops::Range;

/// How many varied vectors follow one another on one running circuit.
pub(crate) const BATCH: u64 = 256;
/// The same in a long test. The compiled engine learns a circuit as it runs, afresh in each batch.
const LONG_BATCH: u64 = 2_048;
const LONG_TEST: u64 = 16 * LONG_BATCH;

#[derive(Clone, Debug)]
pub(crate) enum Vectors {
    Once,
    Varied {
        widths: Vec<u32>,
        samples: Option<u64>,
    },
    Rows(Vec<Vec<i128>>),
    /// A batch for each seed.
    Seeded {
        seeds: u64,
        each: Box<Vectors>,
    },
}

impl Vectors {
    /// How many there are, or `u64::MAX` if that is too many to count.
    pub fn len(&self) -> u64 {
        match self {
            Self::Once => 1,
            Self::Varied { samples: Some(samples), .. } => *samples,
            Self::Varied { widths, .. } => 2u64.saturating_pow(widths.iter().sum()),
            Self::Rows(rows) => rows.len() as u64,
            Self::Seeded { seeds, each } => seeds * each.len(),
        }
    }

    pub fn batch_len(&self) -> u64 {
        match self {
            Self::Varied { .. } if self.len() >= LONG_TEST => LONG_BATCH,
            Self::Varied { .. } => BATCH,
            Self::Seeded { each, .. } => each.batch_len(),
            _ => self.len().max(1),
        }
    }

    /// The numbers of a batch's vectors.
    pub fn batch(&self, batch: u64) -> Range<u64> {
        let start = batch * self.batch_len();
        start..self.len().min(start.saturating_add(self.batch_len()))
    }

    pub fn values(&self, number: u64, seed: u64) -> Vec<i128> {
        match self {
            Self::Once => Vec::new(),
            Self::Varied { widths, .. } => {
                combination(widths, number, seed).into_iter().map(i128::from).collect()
            }
            Self::Rows(rows) => rows[number as usize].clone(),
            Self::Seeded { each, .. } => each.values(number % each.batch_len(), seed),
        }
    }

    /// If each batch has a seed of its own, that of a vector's batch.
    pub fn own_seed(&self, number: u64, seed: u64) -> Option<u64> {
        matches!(self, Self::Seeded { .. }).then(|| seed.wrapping_add(number / self.batch_len()))
    }

    /// The random numbers of a vector's script, which are not those that chose its values.
    pub fn random(&self, number: u64, seed: u64) -> Random {
        match self.own_seed(number, seed) {
            Some(seed) => Random::new(seed, !(number % self.batch_len())),
            None => Random::new(seed, !number),
        }
    }
}

/// A value for each width. No combination comes twice before every one has come.
fn combination(widths: &[u32], number: u64, seed: u64) -> Vec<u64> {
    let bits: u32 = widths.iter().sum();
    if bits >= u64::BITS {
        let mut random = Random::new(seed, number);
        return widths.iter().map(|&width| random.next() & mask(width)).collect();
    }
    let mut packed = shuffle(number & mask(bits), bits, Random::new(seed, number >> bits));
    let mut take = |width| {
        let value = packed & mask(width);
        packed >>= width;
        value
    };
    widths.iter().map(|&width| take(width)).collect()
}

/// A one-to-one map of the numbers with that many bits: a Feistel network, with uneven halves.
fn shuffle(number: u64, bits: u32, mut keys: Random) -> u64 {
    let (low_bits, high_bits) = (bits / 2, bits - bits / 2);
    let (mut low, mut high) = (number & mask(low_bits), number >> low_bits);
    for _ in 0..3 {
        low ^= mix(high ^ keys.next()) & mask(low_bits);
        high ^= mix(low ^ keys.next()) & mask(high_bits);
    }
    high << low_bits | low
}

fn mask(bits: u32) -> u64 {
    ((1u128 << bits) - 1) as u64
}

/// SplitMix64. It is spelt out because a seed must name the same vectors in every release.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Random(u64);

impl Random {
    /// The generator for one of a seed's many independent streams.
    pub fn new(seed: u64, stream: u64) -> Self {
        Self(mix(Self(seed).next() ^ stream))
    }

    /// The stream of the scripts that belong to no vector.
    pub fn for_scripts(seed: u64) -> Self {
        Self::new(seed, u64::MAX)
    }

    pub fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        mix(self.0)
    }

    /// From `low` to `high`, which is not less.
    pub fn between(&mut self, low: u64, high: u64) -> u64 {
        low + ((u128::from(self.next()) * (u128::from(high - low) + 1)) >> 64) as u64
    }

    pub fn below(&mut self, bound: usize) -> usize {
        (self.next() % bound as u64) as usize
    }
}

fn mix(mut bits: u64) -> u64 {
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}

/// The values that one run of a script was given.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Vector {
    /// Its place in the test's order, counted from 0.
    pub number: u64,
    /// Each varied input or column, with its value.
    pub values: Vec<(String, i128)>,
}

impl fmt::Display for Vector {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} (number {})", assignments(&self.values), self.number)
    }
}

/// `a=1 b=2`, as the command line takes it.
pub(crate) fn assignments(values: &[(String, impl fmt::Display)]) -> String {
    values.iter().map(|(name, value)| format!("{name}={value}")).collect::<Vec<_>>().join(" ")
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn every_combination_comes_once_in_each_round() {
        for widths in [&[1][..], &[1, 1], &[3, 4], &[4, 1, 5]] {
            let count = 1 << widths.iter().sum::<u32>();
            for round in [0..count, count..2 * count] {
                let seen: BTreeSet<_> =
                    round.map(|number| combination(widths, number, 7)).collect();
                assert_eq!(seen.len() as u64, count);
            }
        }
    }

    #[test]
    fn samples_of_wide_inputs_reach_the_top_bits_and_depend_on_the_seed() {
        for widths in [&[31, 32][..], &[64, 64]] {
            let sample = |seed| (0..32).map(move |number| combination(widths, number, seed));
            assert!(sample(0).any(|values| values[1] >> (widths[1] - 1) == 1));
            assert!(sample(0).zip(sample(1)).all(|(one, other)| one != other));
        }
    }
}
