//! Expressions. Whatever would be a mistake in the interpreter makes the run fail.

use redwire_testbench::claim::{Operation, Term};

use super::Executor;
use crate::Doubt;
use crate::logic::{Bit, Logic, Word};

const BITS: usize = i128::BITS as usize;

impl Executor<'_> {
    pub(super) fn value(&mut self, term: &Term) -> Result<Word, Doubt> {
        self.count_step()?;
        Ok(match term {
            Term::Number(number) => Word::constant(*number),
            Term::Read(target) => self.read(*target)?,
            Term::IsZero(operand) => Word::unsigned([!self.holds(operand)?]),
            Term::Invert(operand) => self.value(operand)?.inverted(),
            Term::And(sides) => {
                let left = self.holds(&sides[0])?;
                let right = self.holds_where(left, &sides[1])?;
                Word::unsigned([self.logic.and(left, right)])
            }
            Term::Or(sides) => {
                let left = self.holds(&sides[0])?;
                let right = self.holds_where(!left, &sides[1])?;
                Word::unsigned([self.logic.or(left, right)])
            }
            Term::Binary(operation, sides) => {
                let (left, right) = (self.value(&sides[0])?, self.value(&sides[1])?);
                let exact = self.apply(*operation, &left, &right);
                self.fitted(&exact)
            }
            Term::Bits { value, high, low, width } => {
                let (value, high) = (self.value(value)?, self.value(high)?);
                let low = low.as_ref().map(|low| self.value(low)).transpose()?;
                self.select(&value, &high, low.as_ref().unwrap_or(&high), *width)
            }
            Term::Magnitude(operand) => {
                let value = self.value(operand)?;
                let exact = self.logic.negated_if(value.sign(), &value);
                self.fitted(&exact)
            }
            Term::Entry(table, index) => {
                let index = self.value(index)?;
                self.require_below(&index, table.values().len());
                self.entry(table.values(), &index)?
            }
        })
    }

    /// The index's bits choose between halves. It means nothing if the index is out of range.
    fn entry(&mut self, values: &[i128], index: &Word) -> Result<Word, Doubt> {
        self.count_step()?;
        if values.len() < 2 {
            return Ok(Word::constant(values.first().copied().unwrap_or(0)));
        }
        let place = (values.len() - 1).ilog2() as usize;
        let (low, high) = values.split_at(1 << place);
        Ok(match index.bit(place) {
            Bit::FALSE => self.entry(low, index)?,
            Bit::TRUE => self.entry(high, index)?,
            is_high => {
                let (low, high) = (self.entry(low, index)?, self.entry(high, index)?);
                self.logic.choose_word(is_high, &high, &low)
            }
        })
    }

    /// A mistake in the term counts only where the condition holds.
    fn holds_where(&mut self, condition: Bit, term: &Term) -> Result<Bit, Doubt> {
        let is_reached = self.state.is_reached;
        self.state.is_reached = self.logic.and(is_reached, condition);
        let holds = self.holds(term);
        self.state.is_reached = is_reached;
        holds
    }

    fn fitted(&mut self, exact: &Word) -> Word {
        let (value, overflows) = self.logic.narrowed(exact, BITS);
        self.fail_if(overflows);
        value
    }

    fn require_below(&mut self, value: &Word, end: usize) {
        let is_outside = self.logic.is_outside(value, end as i128 - 1);
        self.fail_if(is_outside);
    }

    fn apply(&mut self, operation: Operation, left: &Word, right: &Word) -> Word {
        if matches!(operation, Operation::ShiftLeft | Operation::ShiftRight) {
            self.require_below(right, BITS);
        }
        let logic = &mut self.logic;
        match operation {
            Operation::Equal => Word::unsigned([logic.equal(left, right)]),
            Operation::Less => Word::unsigned([logic.less(left, right)]),
            Operation::BitOr => logic.bitwise(left, right, Logic::or),
            Operation::BitXor => logic.bitwise(left, right, Logic::xor),
            Operation::BitAnd => logic.bitwise(left, right, Logic::and),
            Operation::ShiftLeft => logic.shift_left(left, right),
            Operation::ShiftRight => logic.shift_right(left, right),
            Operation::Add => logic.add(left, right),
            Operation::Subtract => logic.subtract(left, right),
            Operation::Multiply => logic.multiply(left, right),
            Operation::Min | Operation::Max => {
                let is_less = logic.less(left, right);
                let takes_left = if operation == Operation::Min { is_less } else { !is_less };
                logic.choose_word(takes_left, left, right)
            }
            Operation::Divide | Operation::Remainder => {
                let has_divisor = logic.is_nonzero(right);
                let (quotient, remainder) = logic.divide(left, right);
                self.fail_if(!has_divisor);
                // The lowest number over -1 overflows, even if only the remainder is wanted.
                let quotient = self.fitted(&quotient);
                if operation == Operation::Divide { quotient } else { remainder }
            }
        }
    }

    fn select(&mut self, value: &Word, high: &Word, low: &Word, width: u32) -> Word {
        self.require_below(high, width as usize);
        self.require_below(low, width as usize);
        let is_reversed = self.logic.less(high, low);
        self.fail_if(is_reversed);
        let mask = self.logic.shift_left(&Word::constant(-2), high).inverted();
        let kept = self.logic.bitwise(value, &mask, Logic::and);
        let selected = self.logic.shift_right(&kept, low);
        self.fitted(&selected)
    }
}
