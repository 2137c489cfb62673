//! When in a game tick each gate can change, and so where the order of updates could matter.
//! `cells.v` lists the moments.

use redwire::GameTicks;
use redwire::blocks::gate::feeds_a_gate;
use redwire::netlist::{NodeId, NodeKind};
use redwire::tick::TickPriority;
use redwire_proof::circuit::{Gate, Role};
use redwire_testbench::claim::Handle;

use crate::Note;
use crate::design::Design;

const INPUTS: u32 = 1;

/// How long after it is scheduled a gate's tick fires, if it has ticks.
pub(super) fn delay(design: &Design, gate: &Gate) -> Option<GameTicks> {
    match gate.role {
        Role::Input(feed) if design.is_weighted(feed) => Some(GameTicks(10)),
        Role::Input(feed) if feed.handle == Handle::Weight => Some(GameTicks(20)),
        _ => gate.node.delay().filter(|delay| delay.0 > 0),
    }
}

pub(super) fn is_urgent(design: &Design, gate: &Gate) -> bool {
    let facing = gate.node.state.facing();
    facing.is_some_and(|it| feeds_a_gate(&design.circuit.wiring.world, gate.node.pos, it))
}

/// The priorities that the game gives a gate's ticks.
pub(super) fn priorities(design: &Design, gate: &Gate) -> &'static [TickPriority] {
    use TickPriority::*;
    match gate.role {
        Role::Repeater if is_urgent(design, gate) => &[ExtremelyHigh, VeryHigh],
        Role::Repeater => &[VeryHigh, High],
        Role::Comparator(_) if is_urgent(design, gate) => &[High],
        _ => &[Normal],
    }
}

pub(super) fn moment(delay: GameTicks, priority: TickPriority) -> u32 {
    match priority {
        TickPriority::Normal if delay.0 > 2 => 14,
        TickPriority::Normal => 15,
        _ => 6 + 4 * (priority.index() + 3) as u32 - delay.0 as u32 / 2,
    }
}

/// A bit for each moment at which a gate changes of its own accord.
fn own_moments(design: &Design, gate: &Gate) -> u16 {
    let at_ticks = delay(design, gate).map_or(0, |delay| {
        priorities(design, gate).iter().fold(0, |all, &it| all | 1 << moment(delay, it))
    });
    at_ticks | u16::from(matches!(gate.role, Role::Input(_))) << INPUTS
}

/// The gates whose changes reach a node with no delay.
fn rivals<'a>(design: &'a Design, node: NodeId) -> Vec<&'a Gate> {
    let causes = |node| design.netlist().causes(node).filter_map(|it| design.circuit.place(it));
    let is_observer = design.netlist()[node].kind == NodeKind::Observer;
    let mut places: Vec<_> = causes(node).collect();
    for gate in causes(node).map(|place| &design.circuit.gates[place]) {
        // An observer also sees a repeater lock.
        let follows_at_once = matches!(gate.role, Role::Follower)
            || gate.node.kind == NodeKind::Bulb
            || (is_observer && gate.node.kind == NodeKind::Repeater);
        places.extend(causes(gate.id).filter(|_| follows_at_once));
    }
    places.sort_unstable();
    places.dedup();
    places.into_iter().map(|place| &design.circuit.gates[place]).collect()
}

/// Why a gate could race, going by its connections alone.
pub(super) fn race(design: &Design, gate: &Gate) -> Option<Note> {
    let note = |clause: String| Some(design.note(gate.node.pos, clause));
    let name = |it: &Gate| design.note(it.node.pos, "").message.trim_end().to_owned();
    match (gate.role, gate.node.kind) {
        (_, NodeKind::Lamp) => {
            return note("may go out early, if it loses power twice within 8 game ticks".into());
        }
        (Role::Input(_) | Role::Follower, _) => return None,
        _ => {}
    }
    let rivals: Vec<_> =
        rivals(design, gate.id).into_iter().map(|it| (it, own_moments(design, it))).collect();
    let (own, mut earlier) = (own_moments(design, gate), 0);
    for &(rival, moments) in &rivals {
        if moments & own != 0 {
            return note(format!("may fire at the same moment as {}", name(rival)));
        }
        if moments & earlier != 0 {
            let (other, _) = rivals.iter().find(|other| other.1 & moments != 0)?;
            return note(format!("may hear from {} and {} at once", name(other), name(rival)));
        }
        earlier |= moments;
    }
    let is_at_the_side =
        |driver| gate.side.drivers.binary_search_by_key(&driver, |it| it.0).is_ok();
    let (both, _) = gate.front.drivers.iter().find(|it| is_at_the_side(it.0))?;
    let both = name(&design.circuit.gates[*both]);
    note(format!("may hear from {both} at its front or at its side first"))
}
