//! Tries every value of the free bits, 1,024 values to a pass and passes on all threads.

use rayon::prelude::*;

use super::{Deadline, Solution, Turn};
use crate::Doubt;
use crate::logic::{Bit, Logic, Term};

/// One bit's values in a pass. Loops over it become vector instructions.
type Lanes = [u64; LANES / 64];
const LANES: usize = 1 << LANE_BITS;
const LANE_BITS: usize = 10;

/// A register, and all ones if it is to be inverted.
#[derive(Clone, Copy)]
struct Operand(usize, u64);

struct Instruction {
    is_xor: bool,
    operands: [Operand; 2],
    result: usize,
}

pub(super) struct Enumeration {
    /// The free terms, which have the first registers.
    free: Vec<usize>,
    program: Vec<Instruction>,
    registers: usize,
    goal: Operand,
    next_pass: u64,
}

impl Enumeration {
    pub fn new(logic: &Logic, cone: &[usize], goal: Bit) -> Self {
        let terms = logic.terms();
        let free: Vec<_> = cone.iter().copied().filter(|&it| terms[it] == Term::Free).collect();
        let (mut register_of, mut last_use) = (vec![0; goal.term() + 1], vec![0; goal.term() + 1]);
        for &index in cone {
            terms[index].operands().for_each(|bit| last_use[bit.term()] = index);
        }
        free.iter().enumerate().for_each(|(register, &index)| register_of[index] = register);
        let operand = |register_of: &[usize], bit: Bit| {
            Operand(register_of[bit.term()], if bit.is_inverted() { u64::MAX } else { 0 })
        };
        // Registers are used again as soon as they can be, which keeps a pass in the cache.
        let (mut program, mut registers, mut spare) = (Vec::new(), free.len(), Vec::new());
        for &index in cone {
            let (Term::And(one, other) | Term::Xor(one, other)) = terms[index] else { continue };
            let spent = terms[index].operands().filter(|bit| last_use[bit.term()] == index);
            spare.extend(spent.map(|bit| register_of[bit.term()]));
            let result = spare.pop().unwrap_or(registers);
            registers = registers.max(result + 1);
            let operands = [one, other].map(|bit| operand(&register_of, bit));
            let is_xor = matches!(terms[index], Term::Xor(..));
            program.push(Instruction { is_xor, operands, result });
            register_of[index] = result;
        }
        Self { goal: operand(&register_of, goal), free, program, registers, next_pass: 0 }
    }

    pub fn free_bits(&self) -> usize {
        self.free.len()
    }

    /// Tries one pass of random values, unless one pass would try them all.
    pub fn guess(&self) -> Option<Solution> {
        if self.free.len() <= LANE_BITS {
            return None;
        }
        let mut random = fastrand::Rng::with_seed(0);
        let values: Vec<Lanes> =
            self.free.iter().map(|_| std::array::from_fn(|_| random.u64(..))).collect();
        self.pass(&mut Vec::new(), |bit| values[bit])
    }

    /// Goes on for about that many instructions. Of several solutions it finds the lowest.
    pub fn go_on(&mut self, work: u64, deadline: Deadline) -> Result<Turn, Doubt> {
        let total = 1 << self.free.len().saturating_sub(LANE_BITS);
        let passes = (work / self.program.len().max(1) as u64).clamp(1, total - self.next_pass);
        let counting: [Lanes; LANE_BITS] = std::array::from_fn(|bit| {
            let value = |lane: usize| ((lane >> bit & 1) as u64) << (lane % 64);
            std::array::from_fn(|word| (64 * word..64 * (word + 1)).map(value).sum())
        });
        let try_pass = |registers: &mut Vec<Lanes>, pass: u64| {
            if let Err(doubt) = deadline.check() {
                return Some(Err(doubt));
            }
            let values = |bit: usize| match bit.checked_sub(LANE_BITS) {
                Some(high) => [(pass >> high & 1).wrapping_neg(); LANES / 64],
                None => counting[bit],
            };
            self.pass(registers, values).map(Ok)
        };
        let turn = (self.next_pass..self.next_pass + passes).into_par_iter();
        let found = turn.map_init(Vec::new, try_pass).find_map_first(|found| found).transpose()?;
        self.next_pass += passes;
        Ok(match found {
            Some(solution) => Turn::Found(solution),
            None if self.next_pass == total => Turn::Impossible,
            None => Turn::Undecided,
        })
    }

    fn pass(
        &self,
        registers: &mut Vec<Lanes>,
        values: impl Fn(usize) -> Lanes,
    ) -> Option<Solution> {
        registers.resize(self.registers, Lanes::default());
        (0..self.free.len()).for_each(|bit| registers[bit] = values(bit));
        run(&self.program, registers);
        let Operand(goal, inversion) = self.goal;
        let mut words = registers[goal].iter().map(|word| word ^ inversion).enumerate();
        let (word, hits) = words.find(|&(_, hits)| hits != 0)?;
        let is_set = |&bit: &usize| values(bit)[word] >> hits.trailing_zeros() & 1 == 1;
        Some(Solution((0..self.free.len()).filter(is_set).map(|bit| self.free[bit]).collect()))
    }
}

fn run(program: &[Instruction], registers: &mut [Lanes]) {
    for instruction in program {
        let [Operand(a, invert_a), Operand(b, invert_b)] = instruction.operands;
        let (mut a, b) = (registers[a], &registers[b]);
        if instruction.is_xor {
            a.iter_mut().zip(b).for_each(|(a, b)| *a ^= b ^ invert_a ^ invert_b);
        } else {
            a.iter_mut().zip(b).for_each(|(a, b)| *a = (*a ^ invert_a) & (b ^ invert_b));
        }
        registers[instruction.result] = a;
    }
}
