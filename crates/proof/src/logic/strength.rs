//! Signal strengths, from 0 to 15.

use redwire::Power;
use redwire::blocks::gate::Mode;

use super::{Bit, Logic, Word};

const FULL: usize = Power::FULL.0 as usize;

/// For each level from 1 to 15, whether the strength reaches it. In this form a loss costs nothing,
/// the stronger of two is an OR, and a signal that is only ever off or full is a single term.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Strength([Bit; FULL]);

impl Strength {
    fn reaching(mut reaches: impl FnMut(usize) -> Bit) -> Self {
        Self(std::array::from_fn(|index| reaches(index + 1)))
    }

    pub fn constant(power: Power) -> Self {
        Self::reaching(|level| Bit::constant(usize::from(power.0) >= level))
    }

    pub fn full_if(is_on: Bit) -> Self {
        Self([is_on; FULL])
    }

    fn reaches(&self, level: usize) -> Bit {
        self.0.get(level - 1).copied().unwrap_or(Bit::FALSE)
    }

    pub fn is_on(&self) -> Bit {
        self.reaches(1)
    }

    pub fn less(&self, loss: u8) -> Self {
        Self::reaching(|level| self.reaches(level + usize::from(loss)))
    }
}

impl Logic {
    /// The strength that a number from 0 to 15 stands for.
    pub fn strength_of(&mut self, number: &Word) -> Strength {
        Strength::reaching(|level| !self.less(number, &Word::constant(level as i128)))
    }

    /// A strength as a number of four bits.
    pub fn number_of(&mut self, strength: &Strength) -> Word {
        // A bit flips at each multiple of its own weight.
        Word::unsigned([1, 2, 4, 8].map(|weight| {
            let flips = (weight..=FULL).step_by(weight).map(|level| strength.reaches(level));
            flips.fold(Bit::FALSE, |bit, flip| self.xor(bit, flip))
        }))
    }

    pub fn stronger(&mut self, one: &Strength, other: &Strength) -> Strength {
        // Most levels are the same question as the one before.
        let mut last = ([Bit::FALSE; 2], Bit::FALSE);
        Strength::reaching(|level| {
            let pair = [one.reaches(level), other.reaches(level)];
            if pair != last.0 {
                last = (pair, self.or(pair[0], pair[1]));
            }
            last.1
        })
    }

    /// A reading from behind a block replaces any power in that block but the full one.
    pub fn through_block(&mut self, power: &Strength, reading: Power) -> Strength {
        self.stronger(&Strength::full_if(power.reaches(FULL)), &Strength::constant(reading))
    }

    pub fn comparator(&mut self, mode: Mode, front: &Strength, side: &Strength) -> Strength {
        let leads_by = |logic: &mut Self, lead: usize| {
            // Of the levels that the side reaches together, the highest asks the most of the front.
            let steps = (1..=FULL).filter(|&level| side.reaches(level) != side.reaches(level + 1));
            steps.fold(front.reaches(lead.max(1)), |leads, level| {
                let keeps_up = logic.or(!side.reaches(level), front.reaches(level + lead));
                logic.and(leads, keeps_up)
            })
        };
        match mode {
            Mode::Subtract => Strength::reaching(|level| leads_by(self, level)),
            Mode::Compare => {
                let passes = leads_by(self, 0);
                Strength::reaching(|level| self.and(passes, front.reaches(level)))
            }
        }
    }
}
