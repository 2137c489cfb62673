//! The SAT solver.

use batsat::{Callbacks, ClauseKind, Lit, Solver, SolverInterface, SolverOpts, lbool};

use super::{Deadline, Solution, Turn};
use crate::logic::{Bit, Logic, Term};

/// Stops the solver at the end of its turn.
struct Budget {
    conflicts_left: u64,
    deadline: Deadline,
}

impl Callbacks for Budget {
    fn on_new_clause(&mut self, _: &[Lit], kind: ClauseKind) {
        if kind == ClauseKind::Learnt {
            let left = self.conflicts_left.saturating_sub(1);
            self.conflicts_left = if self.deadline.has_passed() { 0 } else { left };
        }
    }

    fn stop(&self) -> bool {
        self.conflicts_left == 0
    }
}

pub(super) struct Sat {
    solver: Solver<Budget>,
    free: Vec<(usize, Lit)>,
    /// The goal is met if one of these holds. The last is tried first.
    cases: Vec<Lit>,
}

impl Sat {
    pub fn new(logic: &Logic, cone: &[usize], goal: Bit, deadline: Deadline) -> Self {
        let mut solver = Solver::new(SolverOpts::default(), Budget { conflicts_left: 0, deadline });
        let (mut lits, mut free) = (vec![Lit::UNDEF; goal.term() + 1], Vec::new());
        let lit = |lits: &[Lit], bit: Bit| lits[bit.term()].apply_sign(!bit.is_inverted());
        for &index in cone {
            let out = Lit::new(solver.new_var_default(), true);
            lits[index] = out;
            let clauses = match logic.terms()[index] {
                Term::False => vec![vec![!out]],
                Term::Free => {
                    free.push((index, out));
                    continue;
                }
                Term::And(a, b) => {
                    let (a, b) = (lit(&lits, a), lit(&lits, b));
                    vec![vec![!out, a], vec![!out, b], vec![out, !a, !b]]
                }
                Term::Xor(a, b) => {
                    let (a, b) = (lit(&lits, a), lit(&lits, b));
                    [[!out, a, b], [!out, !a, !b], [out, !a, b], [out, a, !b]].map(Vec::from).into()
                }
            };
            for mut clause in clauses {
                solver.add_clause_reuse(&mut clause);
            }
        }
        let case = |bit: Bit| lit(&lits, bit);
        Self { cases: cases(logic, goal).into_iter().map(case).collect(), solver, free }
    }

    pub fn go_on(&mut self, conflicts: u64) -> Turn {
        self.solver.cb_mut().conflicts_left = conflicts;
        while let Some(&case) = self.cases.last() {
            let answer = self.solver.solve_limited(&[case]);
            if answer == lbool::TRUE {
                let set = self.free.iter().filter(|it| self.solver.value_lit(it.1) == lbool::TRUE);
                return Turn::Found(Solution(set.map(|it| it.0).collect()));
            }
            if answer != lbool::FALSE {
                return Turn::Undecided;
            }
            self.solver.add_clause_reuse(&mut vec![!case]);
            self.cases.pop();
        }
        Turn::Impossible
    }
}

/// The bits of which the goal is the OR, latest first. A sum is then proved from its lowest bit up,
/// and what is learnt about each carry serves the next.
fn cases(logic: &Logic, goal: Bit) -> Vec<Bit> {
    let (mut open, mut cases) = (std::collections::BTreeSet::from([goal]), Vec::new());
    while let Some(bit) = open.pop_last() {
        match logic.terms()[bit.term()] {
            Term::And(one, other) if bit.is_inverted() => open.extend([!one, !other]),
            _ => cases.push(bit),
        }
    }
    cases
}
