//! Scripts, packed into one array so that a tick touches few cache lines.
//!
//! A script is known by the place of its header. Its steps follow that, and its guards go backwards
//! from it. Each run ends with a cell that says so. A cell's `extra` tells which kind it is, so a
//! place that comes from outside this module can be checked before the loop trusts it.

use super::tables::{edge_byte, edge_levels};
use crate::graph::NodeId;
use crate::step::{Effect, Step};
use crate::word::Word;

/// The place of a header that no edge matches.
pub(super) const NO_SCRIPT: u32 = 0;

/// When a script is right.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Validity {
    /// Only while its guards hold.
    Guarded,
    /// Its steps always are, and their order is while its guards hold.
    OrderGuarded,
    /// Its steps always are, but the storm has not been recorded to find their order.
    AnyOrder,
}

/// A script before it is packed.
#[derive(Clone, Debug)]
pub(crate) struct Draft {
    pub steps: Vec<Step>,
    /// The sources and levels that it was recorded with.
    pub guards: Vec<(NodeId, u8)>,
    pub validity: Validity,
    /// How many more nodes than one it is the tick of.
    pub merged: u8,
}

/// | Cell | `index` | `value` | `extra` |
/// |---|---|---|---|
/// | Header | The script that its node is expected to need next | Its edge, [`MIXED`] and [`GUARDED`] | How many ticks it must schedule for its guards to be checked afterwards: [`ORDER_MATTERS`] or [`NEVER`] |
/// | Step | A node | What it adds to the word | Its effect, and [`STEP`] |
/// | Tallied step | A tally | Its edge there | Its effect, [`STEP`] and [`TALLIED`] |
/// | Guard | A source | Its level | [`GUARD`] |
/// | Beyond the guards | The script that served when they last failed | | |
#[derive(Clone, Copy, Debug)]
#[repr(C, align(8))]
pub(super) struct Cell {
    pub index: u32,
    pub value: u16,
    pub extra: u8,
    /// For a header, its merged gates. For a step or guard, 1 if it ends its run.
    pub tail: u8,
}

/// Some step is not *plain*: one that adds to a gate or torch and notifies it.
const MIXED: u16 = 1 << 8;
/// The guards must be checked first.
pub(super) const GUARDED: u16 = 1 << 9;
const TALLIED: u8 = 0x80;
pub(super) const GUARD: u8 = 0x40;
const STEP: u8 = 0x20;
/// Set unless the effect is [`Effect::Silent`].
const NOTIFIES: u8 = 1;
pub(super) const PLAIN: u8 = extra(Effect::Notify);
pub(super) const LAMP: u8 = extra(Effect::NotifyLamp);
/// For guards that need no check afterwards. A script that schedules so many gets one all the same.
const NEVER: u8 = u8::MAX;
/// The fewest ticks that have an order.
const ORDER_MATTERS: u8 = 2;

const fn extra(effect: Effect) -> u8 {
    STEP | (effect as u8) << 1 | if matches!(effect, Effect::Silent) { 0 } else { NOTIFIES }
}

impl Cell {
    fn new(index: u32, value: u16, extra: u8) -> Self {
        Self { index, value, extra, tail: 0 }
    }

    fn of(step: &Step) -> Self {
        match step.tally {
            0 => Self::new(step.node, Word(0).with_input(step.amount).0, extra(step.effect)),
            tally => Self::new(
                tally,
                edge_byte([step.from, step.to]).into(),
                extra(step.effect) | TALLIED,
            ),
        }
    }

    #[inline(always)]
    pub fn is_last(&self) -> bool {
        self.tail != 0
    }

    #[inline(always)]
    pub fn is_tallied(&self) -> bool {
        self.extra & TALLIED != 0
    }

    #[inline]
    pub fn is_header(&self) -> bool {
        matches!(self.extra, ORDER_MATTERS | NEVER)
    }

    pub fn effect(&self) -> Effect {
        Effect::ALL[usize::from((self.extra & !(TALLIED | STEP)) >> 1)]
    }

    /// The step, given the node that a tally is for.
    pub fn step(&self, owner: impl FnOnce(u32) -> NodeId) -> Step {
        if !self.is_tallied() {
            return Step {
                amount: Word(self.value).input(),
                ..Step::only(self.index, self.effect())
            };
        }
        let [from, to] = edge_levels(self.value as u8);
        Step { tally: self.index, from, to, ..Step::only(owner(self.index), self.effect()) }
    }
}

/// The place of the cell beyond a script's guards, if it has any.
#[inline]
pub(super) fn beyond_guards(code: &[Cell], header: u32) -> Option<usize> {
    let before = &code[..header as usize];
    let guards = before.iter().rev().take_while(|cell| cell.extra == GUARD).count();
    (guards > 0).then(|| before.len() - guards - 1)
}

/// The code that holds nothing but [`NO_SCRIPT`].
pub(super) fn empty() -> Vec<Cell> {
    // No tick has the byte of an edge from 1 to 1.
    vec![Cell::new(NO_SCRIPT, 0x11, NEVER)]
}

/// Returns the place of the header. `spare` is a node that is always off and is never scheduled.
pub(super) fn append(code: &mut Vec<Cell>, levels: [u8; 2], draft: &Draft, spare: NodeId) -> u32 {
    let is_in_any_order = draft.validity == Validity::AnyOrder;
    let has_guards = is_in_any_order || !draft.guards.is_empty();
    let checks_first = has_guards && draft.validity == Validity::Guarded;
    // A guard on the spare always fails or always holds. Few scripts are long enough to need the latter.
    let guards_spare = is_in_any_order || (!has_guards && draft.steps.len() >= NEVER.into());

    if has_guards || guards_spare {
        code.push(Cell::new(NO_SCRIPT, 0, 0));
    }
    let first = code.len();
    code.extend(draft.guards.iter().map(|&(node, level)| Cell::new(node, level.into(), GUARD)));
    if guards_spare {
        code.push(Cell::new(spare, is_in_any_order.into(), GUARD));
    }
    let start = code.len();
    let steps = draft.steps.iter().map(Cell::of);
    let tag = u16::from(edge_byte(levels))
        + MIXED * u16::from(steps.clone().any(|step| step.extra != PLAIN))
        + GUARDED * u16::from(checks_first);
    let place = start.try_into().expect("the code is cleared long before it is so long");
    let checks_after = if has_guards && !checks_first { ORDER_MATTERS } else { NEVER };
    code.push(Cell::new(place, tag, checks_after));
    code.extend(steps);
    if draft.steps.is_empty() {
        code.push(Cell::new(spare, 0, PLAIN));
    }
    let last = code.len() - 1;
    (code[first].tail, code[last].tail) = (1, 1);
    code[start].tail = draft.merged;
    place
}
