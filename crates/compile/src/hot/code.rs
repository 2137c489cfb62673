//! Scripts, packed into one array so that a tick touches few cache lines.
//!
//! A script is known by the place of its header. Its steps follow that, and its guards go backwards
//! from it. Each run ends with a cell that says so:
//!
//! ```text
//! [alternative] [last guard] … [guard] [header] [step] … [last step]
//! ```
//!
//! The *alternative* names the script that served when the guards last failed. Only this module
//! knows how a cell is packed. Each says what kind it is, so a place that comes from outside can be
//! checked before the loop trusts it.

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

/// A header, step, guard or alternative, in eight bytes. Its methods say what each has.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(8))]
pub(super) struct Cell {
    index: u32,
    value: u16,
    kind: u8,
    count: u8,
}

/// The kinds of cell. A step also has its effect there, and a header's kind is how many ticks its
/// script must schedule for its guards to be checked afterwards.
mod kind {
    use crate::step::Effect;

    pub const ALTERNATIVE: u8 = 0;
    /// Two ticks are the fewest that have an order.
    pub const HEADER_CHECKED_AFTERWARDS: u8 = 2;
    /// A script that schedules so many gets the check all the same.
    pub const HEADER: u8 = u8::MAX;
    pub const GUARD: u8 = 0x40;
    pub const STEP: u8 = 0x20;
    /// In a step: it moves a tally.
    pub const TALLIED: u8 = 0x80;
    /// In a step: it is not silent.
    pub const NOTIFIES: u8 = 1;

    pub const fn of_step(effect: Effect) -> u8 {
        STEP | (effect as u8) << 1 | if matches!(effect, Effect::Silent) { 0 } else { NOTIFIES }
    }
}

/// A script's edge, and how it must be run.
#[derive(Clone, Copy)]
pub(super) struct Tag(u16);

impl Tag {
    /// Some step does other than add to a gate or torch and notify it.
    const MIXED: u16 = 1 << 8;
    const GUARDED: u16 = 1 << 9;

    /// Whether it is for this edge, is not mixed, and needs no check first.
    #[inline(always)]
    pub fn is_plain(self, edge: u8) -> bool {
        self.0 == u16::from(edge)
    }

    #[inline(always)]
    pub fn is_for(self, edge: u8) -> bool {
        self.0 as u8 == edge
    }

    #[inline(always)]
    pub fn checks_guards_first(self) -> bool {
        self.0 & Self::GUARDED != 0
    }
}

impl Cell {
    fn new(index: u32, value: u16, kind: u8) -> Self {
        Self { index, value, kind, count: 0 }
    }

    fn of(step: &Step) -> Self {
        let kind = kind::of_step(step.effect);
        match step.tally {
            0 => Self::new(step.node, Word(0).with_input(step.amount).0, kind),
            tally => Self::new(tally, edge_byte([step.from, step.to]).into(), kind | kind::TALLIED),
        }
    }

    #[inline]
    pub fn is_header(&self) -> bool {
        matches!(self.kind, kind::HEADER | kind::HEADER_CHECKED_AFTERWARDS)
    }

    #[inline]
    pub fn is_guard(&self) -> bool {
        self.kind == kind::GUARD
    }

    /// Of a header: the script that its node is expected to need next. Of an alternative: that one.
    #[inline(always)]
    pub fn script(&self) -> u32 {
        self.index
    }

    pub fn set_script(&mut self, header: u32) {
        self.index = header;
    }

    /// Of a header.
    #[inline(always)]
    pub fn tag(&self) -> Tag {
        Tag(self.value)
    }

    /// Of a header: whether the guards must be checked after so many ticks have been scheduled.
    #[inline(always)]
    pub fn checks_guards_after(&self, scheduled: usize) -> bool {
        scheduled >= self.kind.into()
    }

    /// Of a header: how many more nodes than one it is the tick of.
    #[inline(always)]
    pub fn merged(&self) -> u64 {
        self.count.into()
    }

    /// Of a step or a guard: whether it ends its run.
    #[inline(always)]
    pub fn is_last(&self) -> bool {
        self.count != 0
    }

    /// Of a guard, or a step that is not tallied.
    #[inline(always)]
    pub fn node(&self) -> NodeId {
        self.index
    }

    pub fn set_node(&mut self, node: NodeId) {
        self.index = node;
    }

    /// Of a guard: the level that its node must have.
    #[inline(always)]
    pub fn level(&self) -> u8 {
        self.value as u8
    }

    /// Of a step: the tally that it moves and its edge there, if it is tallied.
    #[inline(always)]
    pub fn tally(&self) -> Option<(u32, u8)> {
        (self.kind & kind::TALLIED != 0).then_some((self.index, self.value as u8))
    }

    /// Of a step that is not tallied: what it adds to the word.
    #[inline(always)]
    pub fn amount(&self) -> u16 {
        self.value
    }

    /// Of a step: a number that is odd unless it is silent.
    #[inline(always)]
    pub fn notifies(&self) -> u8 {
        self.kind
    }

    #[inline(always)]
    pub fn is_for_a_lamp(&self) -> bool {
        self.kind == kind::of_step(Effect::NotifyLamp)
    }

    /// The step, given the node that a tally is for.
    pub fn step(&self, owner: impl FnOnce(u32) -> NodeId) -> Step {
        let effect = Effect::ALL[usize::from((self.kind & !(kind::TALLIED | kind::STEP)) >> 1)];
        let Some((tally, edge)) = self.tally() else {
            return Step { amount: Word(self.amount()).input(), ..Step::only(self.node(), effect) };
        };
        let [from, to] = edge_levels(edge);
        Step { tally, from, to, ..Step::only(owner(tally), effect) }
    }
}

/// The place of a script's alternative, if it has any guards.
#[inline]
pub(super) fn alternative(code: &[Cell], header: u32) -> Option<usize> {
    let before = &code[..header as usize];
    let guards = before.iter().rev().take_while(|cell| cell.is_guard()).count();
    (guards > 0).then(|| before.len() - guards - 1)
}

/// The code that holds nothing but [`NO_SCRIPT`].
pub(super) fn empty() -> Vec<Cell> {
    const FROM_1_TO_1: u16 = 0x11;
    vec![Cell::new(NO_SCRIPT, FROM_1_TO_1, kind::HEADER)]
}

/// Returns the place of the header. `spare` is a node that is always off and is never scheduled.
pub(super) fn append(code: &mut Vec<Cell>, levels: [u8; 2], draft: &Draft, spare: NodeId) -> u32 {
    const PLAIN: u8 = kind::of_step(Effect::Notify);

    let is_in_any_order = draft.validity == Validity::AnyOrder;
    let has_guards = is_in_any_order || !draft.guards.is_empty();
    let checks_first = has_guards && draft.validity == Validity::Guarded;
    // A guard on the spare always fails or always holds. Few scripts are long enough to need the latter.
    let guards_spare = is_in_any_order || (!has_guards && draft.steps.len() >= kind::HEADER.into());

    if has_guards || guards_spare {
        code.push(Cell::new(NO_SCRIPT, 0, kind::ALTERNATIVE));
    }
    let first = code.len();
    code.extend(
        draft.guards.iter().map(|&(node, level)| Cell::new(node, level.into(), kind::GUARD)),
    );
    if guards_spare {
        code.push(Cell::new(spare, is_in_any_order.into(), kind::GUARD));
    }
    let start = code.len();
    let steps = draft.steps.iter().map(Cell::of);
    let tag = u16::from(edge_byte(levels))
        + Tag::MIXED * u16::from(steps.clone().any(|step| step.kind != PLAIN))
        + Tag::GUARDED * u16::from(checks_first);
    let place = start.try_into().expect("the code is cleared long before it is so long");
    let header =
        if has_guards && !checks_first { kind::HEADER_CHECKED_AFTERWARDS } else { kind::HEADER };
    code.push(Cell::new(place, tag, header));
    code.extend(steps);
    if draft.steps.is_empty() {
        code.push(Cell::new(spare, 0, PLAIN));
    }
    let last = code.len() - 1;
    (code[first].count, code[last].count) = (1, 1);
    code[start].count = draft.merged;
    place
}
