//! What a script knows at one of its lines, for the vectors that get there.

use crate::logic::{Bit, Logic, Word};
use crate::timing::{Pause, keep_least};

#[derive(Clone)]
pub(super) struct State {
    pub is_reached: Bit,
    pub has_checked: Bit,
    /// Each value, and whether it has been set.
    pub variables: Vec<(Word, Bit)>,
    /// By port.
    pub inputs: Vec<Word>,
    /// Whether an input may have changed since the last pause, for any vector.
    pub is_changing: bool,
    /// By port: the most writes since the last pause.
    pub writes: Vec<u64>,
    /// The least time that has passed since a change, unless a `settle` has followed it.
    pub waited: Option<Pause>,
}

impl State {
    pub fn new(inputs: Vec<Word>, variables: usize) -> Self {
        Self {
            is_reached: Bit::TRUE,
            has_checked: Bit::FALSE,
            variables: Self::unset(variables),
            writes: vec![0; inputs.len()],
            inputs,
            is_changing: false,
            waited: None,
        }
    }

    pub fn unset(variables: usize) -> Vec<(Word, Bit)> {
        vec![(Word::constant(0), Bit::FALSE); variables]
    }

    /// Keeps the vectors for which the condition holds, and gives the others, if there may be any.
    pub fn split(&mut self, logic: &mut Logic, condition: Bit) -> Option<Self> {
        let is_reached = logic.and(self.is_reached, !condition);
        self.is_reached = logic.and(self.is_reached, condition);
        (is_reached != Bit::FALSE).then(|| Self { is_reached, ..self.clone() })
    }

    /// Adds vectors to those that have left by the same way.
    pub fn gather(gathered: &mut Option<Self>, logic: &mut Logic, more: Option<Self>) {
        match (gathered.as_mut(), more) {
            (Some(gathered), Some(more)) => gathered.merge(logic, more),
            (None, more) => *gathered = more,
            (_, None) => {}
        }
    }

    /// Takes in the state of other vectors.
    pub fn merge(&mut self, logic: &mut Logic, other: Self) {
        let is_other = other.is_reached;
        if is_other == Bit::FALSE {
            return;
        }
        if self.is_reached == Bit::FALSE {
            *self = other;
            return;
        }
        self.is_reached = logic.or(self.is_reached, is_other);
        self.has_checked = logic.choose(is_other, other.has_checked, self.has_checked);
        for (own, (value, is_set)) in self.variables.iter_mut().zip(other.variables) {
            *own = (
                logic.choose_word(is_other, &value, &own.0),
                logic.choose(is_other, is_set, own.1),
            );
        }
        for (own, value) in self.inputs.iter_mut().zip(other.inputs) {
            *own = logic.choose_word(is_other, &value, own);
        }
        self.is_changing |= other.is_changing;
        self.writes.iter_mut().zip(other.writes).for_each(|(own, writes)| *own = writes.max(*own));
        keep_least(&mut self.waited, other.waited);
    }
}
