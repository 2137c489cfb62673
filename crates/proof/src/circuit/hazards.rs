//! Everything that could make a build rest elsewhere than its netlist says.
//!
//! The argument: at the start nothing is under way, and each gate and wire that can be updated
//! agrees with its inputs. Wire, torches, repeaters, comparators and the testbench's inputs update
//! all that reads them whenever they change, and a tick reads its inputs afresh. So a gate that
//! disagrees with its inputs always has a tick pending, and with none pending all agree. Without a
//! loop or a lock there is only one such state, whatever the order of updates was.
//!
//! That holds as long as nothing else changes. No update goes further than two steps from the block
//! that sends it, so every block within two steps of one that can change must be known to ignore
//! updates. Whatever is not listed here as harmless is a hazard.

use std::collections::{BTreeMap, HashSet};

use redwire::blocks::{Kind, Property};
use redwire::netlist::{Element, FlawKind, Node, NodeKind, Opaque};
use redwire::update::cooperation::{BURNOUT_LIMIT, ignores_updates};
use redwire::{Block, BlockPos};
use redwire_testbench::claim::{self, Handle};

use super::{Circuit, Gate, Role};
use crate::{Cause, Doubt};

/// From 1.19 the game drops the updates past a million that one change leads to. A wire sends at
/// most 29 at each of its 15 steps down, and the lamps around it some more.
const MAX_DRIVEN_WIRES: usize = 1_500;

struct Survey<'a> {
    circuit: &'a Circuit<'a>,
    /// The wires and repeaters that rewrite themselves at a shape update, with no effect on power.
    refitting: HashSet<BlockPos>,
    found: BTreeMap<Cause, Vec<Doubt>>,
    most_of_a_kind: usize,
}

impl Circuit<'_> {
    /// The first hazard of each kind, in the order of their causes.
    pub fn hazards(&self) -> Vec<Doubt> {
        self.hazards_up_to(1)
    }

    /// The same with up to that many of each kind.
    pub fn hazards_up_to(&self, most_of_a_kind: usize) -> Vec<Doubt> {
        let flaws = self.wiring.as_stored().flaws().iter();
        let refitting =
            flaws.filter(|it| matches!(it.kind, FlawKind::WireShape | FlawKind::ShownLock));
        let refitting = refitting.map(|flaw| flaw.pos).collect();
        let mut survey =
            Survey { circuit: self, refitting, found: BTreeMap::new(), most_of_a_kind };
        survey.inputs();
        self.gates.iter().enumerate().for_each(|(place, gate)| survey.gate(place, gate));
        survey.bystanders();
        survey.flaws();
        survey.run();
        survey.found.into_values().flatten().collect()
    }

    /// Why a gate's output does not follow from those before it in the order, if it does not.
    pub fn obstacle(&self, place: usize) -> Option<(Cause, &'static str)> {
        let gate = &self.gates[place];
        let mut causes = self.wiring.netlist.causes(gate.id).filter_map(|node| self.place(node));
        Some(match (gate.role, gate.node.kind) {
            (Role::Undescribed, NodeKind::Observer) => (Cause::Observer, WATCHES),
            (Role::Undescribed, NodeKind::Bulb) => {
                (Cause::Bulb, "remembers what the inputs have done")
            }
            (Role::Undescribed, _) => {
                (Cause::Opaque, "can be set going by the inputs, and is no gate")
            }
            _ if causes.any(|cause| cause >= place) => {
                (Cause::Loop, "is in a loop, which may hold a state or never rest")
            }
            _ => return None,
        })
    }
}

const WATCHES: &str = "watches a block that can change, and gives pulses";

impl Survey<'_> {
    fn note(&mut self, cause: Cause, pos: BlockPos, clause: impl std::fmt::Display) {
        let circuit = self.circuit;
        self.keep(cause, || circuit.doubt(cause, pos, clause));
    }

    fn keep(&mut self, cause: Cause, doubt: impl FnOnce() -> Doubt) {
        let found = self.found.entry(cause).or_default();
        found.extend((found.len() < self.most_of_a_kind).then(doubt));
    }

    /// Whether the block at `pos` can be rewritten, and so send updates.
    fn changes(&self, pos: BlockPos) -> bool {
        let element = self.circuit.wiring.netlist.at(pos);
        element.is_some_and(|it| self.circuit.is_live(it) || self.refitting.contains(&pos))
    }

    fn can_be_updated(&self, pos: BlockPos) -> bool {
        let span = |used: i32| used - 2..=2 - used;
        span(0).any(|x| {
            span(x.abs()).any(|y| {
                span(x.abs() + y.abs()).any(|z| self.changes(pos + BlockPos::new(x, y, z)))
            })
        })
    }

    fn inputs(&mut self) {
        for feed in &self.circuit.feeds {
            let state = self.circuit.wiring.world.get(feed.pos);
            let fits = match feed.handle {
                Handle::Click => matches!(state.kind(), Kind::Lever | Kind::Button),
                Handle::Weight => state.kind() == Kind::PressurePlate,
                Handle::Swap => matches!(state.block(), Block::GLASS | Block::REDSTONE_BLOCK),
                Handle::Strength => state.kind() == Kind::Target,
            };
            if !fits || claim::is_replaced(self.circuit.fixture, feed.port, feed.bit) {
                self.note(Cause::Input, feed.pos, "is an input that a netlist cannot follow");
            } else if feed.handle == Handle::Weight && state.level().is_on() {
                self.note(Cause::Stale, feed.pos, "is stored pressed");
            }
        }
        if let Some(doubt) = self.circuit.disturbance_by_swaps() {
            self.keep(doubt.cause, || doubt);
        }
    }

    fn gate(&mut self, place: usize, gate: &Gate) {
        let Node { pos, state, .. } = gate.node;
        if let Some((cause, clause)) = self.circuit.obstacle(place) {
            self.note(cause, pos, clause);
        }
        match gate.role {
            Role::Repeater if !gate.side.drivers.is_empty() => {
                self.note(Cause::Lock, pos, "can be locked by the inputs, and then holds a state");
            }
            Role::Follower
                if state.get(Property::Open).is_some()
                    && state.is(Property::Open) != state.is(Property::Powered) =>
            {
                self.note(
                    Cause::Opaque,
                    pos,
                    "has been moved by hand, so power does not decide it",
                );
            }
            _ => {}
        }
        if self.circuit.wiring.netlist.driven_wires(gate.id).len() > MAX_DRIVEN_WIRES {
            self.note(Cause::TooLarge, pos, "drives so much wire that the game may drop updates");
        }
    }

    /// The nodes that the inputs cannot power, but may update.
    fn bystanders(&mut self) {
        let Circuit { wiring, .. } = self.circuit;
        for id in wiring.netlist.nodes().filter(|&node| self.circuit.place(node).is_none()) {
            let node = &wiring.netlist[id];
            match node.kind {
                NodeKind::Observer if node.watches().is_some_and(|pos| self.changes(pos)) => {
                    self.note(Cause::Observer, node.pos, WATCHES);
                }
                NodeKind::Opaque(opaque) => {
                    let is_harmless = is_unmoved_by_strays(node, opaque)
                        || ignores_updates(&wiring.world, node.pos, node.state);
                    if !is_harmless && self.can_be_updated(node.pos) {
                        let clause = "gets updates from the circuit, and may act on them";
                        self.note(Cause::Opaque, node.pos, clause);
                    }
                }
                _ => {}
            }
        }
    }

    fn flaws(&mut self) {
        let (netlist, mut stale_nets) = (self.circuit.wiring.as_stored(), HashSet::new());
        for flaw in netlist.flaws() {
            let (cause, matters) = match (flaw.kind, flaw.element) {
                (FlawKind::WireShape | FlawKind::ShownLock, _) => continue,
                (FlawKind::Overfull, _) => (Cause::Overfull, true),
                (FlawKind::Unsupported, _) => (Cause::Unsupported, self.can_be_updated(flaw.pos)),
                (FlawKind::OutOfStep, _) => (Cause::Stale, self.can_be_updated(flaw.pos)),
                // The wrong level can spread through its net, and misleads all that read it.
                (FlawKind::WireLevel { .. }, Element::Wire(wire)) => {
                    let net = netlist.wire(wire).net;
                    let is_stirred = |&wire| {
                        self.can_be_updated(netlist.wire(wire).pos)
                            || netlist
                                .readers(wire)
                                .any(|it| self.can_be_updated(netlist[it.0].pos))
                    };
                    (
                        Cause::Stale,
                        stale_nets.insert(net) && netlist.net(net).iter().any(is_stirred),
                    )
                }
                _ => (Cause::Opaque, true),
            };
            if matters {
                self.note(cause, flaw.pos, flaw.kind);
            }
        }
    }

    /// What a run has besides its blocks.
    fn run(&mut self) {
        let simulator = self.circuit.fixture.simulator();
        let run = simulator.run_state();
        let ticks = simulator.pending().into_iter().map(|tick| tick.pos);
        let mut pending = ticks
            .chain(run.fluid_ticks.iter().map(|tick| tick.pos))
            .chain(run.block_events.iter().map(|event| event.pos));
        if let Some(pos) = pending.next() {
            self.note(Cause::UnderWay, pos, "has a tick pending as the build is loaded");
        }
        if let Some(&(pos, _)) = run.occupied.first() {
            self.note(Cause::UnderWay, pos, "is in use as the build is loaded");
        }
        if let Some(entity) = run.entities.first() {
            let (name, pos) = (entity.kind.name(), entity.block_pos() - self.circuit.origin());
            let doubt =
                Doubt::at(Cause::Entity, name, pos, "is an entity, which can act on blocks");
            self.keep(Cause::Entity, || doubt);
        }
        let elsewhere = if run.random_tick_speed > 0 {
            Some(Doubt::new(Cause::UnderWay, "random ticks are on, and can change blocks"))
        } else {
            simulator.next_activity().filter(|_| run.entities.is_empty()).map(|_| self.busy_block())
        };
        if let Some(doubt) = elsewhere {
            self.keep(Cause::UnderWay, || doubt);
        }
        for (pos, count) in self.circuit.remembered_toggles() {
            if count >= BURNOUT_LIMIT.into() {
                self.note(Cause::Burnout, pos, "is burnt out as the build is loaded");
            }
        }
    }

    /// A block that works with no tick pending. The engine does not say which it is.
    fn busy_block(&self) -> Doubt {
        use Kind::*;
        let works = |kind| {
            matches!(kind, MovingPiston | Hopper | Furnace | BrewingStand | Campfire | Fire)
                || matches!(kind, Jukebox | Crafter | DaylightDetector)
        };
        match self.circuit.wiring.world.blocks().find(|(_, state)| works(state.kind())) {
            Some((pos, _)) => self.circuit.doubt(
                Cause::UnderWay,
                pos,
                "or its like is at work as the build is loaded",
            ),
            None => Doubt::new(Cause::UnderWay, "the build is not at rest as it is loaded"),
        }
    }
}

impl Circuit<'_> {
    /// How often each torch has lately turned off, as the build is loaded.
    pub fn remembered_toggles(&self) -> BTreeMap<BlockPos, u64> {
        let mut counts = BTreeMap::new();
        for toggle in self.fixture.simulator().run_state().torch_toggles {
            *counts.entry(toggle.pos).or_default() += 1;
        }
        counts
    }
}

/// Whether updates do nothing to a block that is supported and in step with power that never changes.
fn is_unmoved_by_strays(node: &Node, opaque: Opaque) -> bool {
    match node.state.kind() {
        _ if node.state.is_submerged() => false,
        Kind::PressurePlate | Kind::DaylightDetector | Kind::Target => true,
        Kind::Dispenser | Kind::Hopper => true,
        Kind::Piston => !node.state.is(Property::Extended),
        Kind::Door | Kind::Trapdoor | Kind::FenceGate => opaque == Opaque::Indicator,
        _ => false,
    }
}
