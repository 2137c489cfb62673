//! Sorts what a module cannot describe. A block that is set going and could reach an output is
//! refused. One that only might act, or that no output depends on, is a caveat.

use std::collections::HashSet;

use redwire::blocks::Kind;
use redwire::netlist::{Node, NodeId, NodeKind, Opaque, Reading};
use redwire::{BlockPos, Engine, GameTicks, Simulator};
use redwire_proof::circuit::Role;
use redwire_proof::{Cause, Doubt};

use crate::design::Design;
use crate::{Error, Note};

/// How long a build is watched for work of its own. Furnaces and brewing stands finish sooner.
const WATCH: GameTicks = GameTicks(500);

struct Review<'a> {
    design: &'a Design<'a>,
    refusals: Vec<Note>,
    caveats: Vec<Note>,
}

/// The caveats, unless something is refused.
pub(crate) fn check(design: &Design) -> Result<Vec<Note>, Error> {
    let mut review = Review { design, refusals: Vec::new(), caveats: Vec::new() };
    review.opaque_nodes();
    design.circuit.hazards_up_to(usize::MAX).into_iter().for_each(|doubt| review.hazard(doubt));
    review.run();
    let Review { mut refusals, mut caveats, .. } = review;
    for notes in [&mut refusals, &mut caveats] {
        let mut seen = HashSet::new();
        notes.retain(|note| note.pos.is_none() || seen.insert(note.pos));
    }
    if refusals.is_empty() { Ok(caveats) } else { Err(Error::Undescribed(refusals)) }
}

impl Review<'_> {
    fn refuse(&mut self, pos: BlockPos, clause: &str) {
        self.refusals.push(self.design.note(pos, clause));
    }

    fn warn(&mut self, pos: BlockPos, clause: &str) {
        self.caveats.push(self.design.note(pos, clause));
    }

    fn opaque_nodes(&mut self) {
        let (design, netlist) = (self.design, self.design.netlist());
        // Items pass from hopper to hopper and power from rail to rail, and neither is traced.
        let needed = || netlist.nodes().filter(|&id| design.needs(id)).map(|id| &netlist[id]);
        let items_matter = needed().any(|node| self.feels_items(node));
        let rails_matter = needed().any(|node| node.state.kind() == Kind::Rail);
        for id in netlist.nodes() {
            let Node { pos, state, kind: NodeKind::Opaque(opaque), .. } = netlist[id] else {
                continue;
            };
            let role = design.circuit.place(id).map(|place| design.circuit.gates[place].role);
            let matters = design.needs(id) || (rails_matter && state.kind() == Kind::Rail);
            match (role, opaque) {
                _ if state.kind() == Kind::MovingPiston => self.refuse(pos, "is on the move"),
                (Some(Role::Undescribed), Opaque::Mover) => {
                    self.refuse(pos, "can be set going, and may move or change blocks");
                }
                (Some(Role::Undescribed), Opaque::Carrier) if items_matter => {
                    self.refuse(pos, "can be set going, and may move items that the circuit reads");
                }
                (Some(Role::Undescribed), _) if matters => {
                    self.refuse(pos, "can be set going, and is no gate");
                }
                (Some(Role::Undescribed), _) => self.warn(pos, "can be set going, and is left out"),
                (None, _) if design.needs(id) => self.warn(pos, "is taken never to change"),
                _ => {}
            }
        }
    }

    fn feels_items(&self, node: &Node) -> bool {
        let holds_items = |pos| self.design.circuit.wiring.world.get(pos).block().slots().is_some();
        node.kind == NodeKind::Opaque(Opaque::Carrier)
            || (node.reading != Reading::Nothing && node.watches().is_some_and(holds_items))
    }

    fn hazard(&mut self, doubt: Doubt) {
        let Design { circuit, pending, .. } = self.design;
        let pos = doubt.pos.map(|at| circuit.origin() + at);
        let node = pos.and_then(|pos| self.design.netlist().node_at(pos));
        let is_needed = node.is_some_and(|node| self.design.needs(node));
        let gate = node.and_then(|node| circuit.place(node)).map(|place| &circuit.gates[place]);
        match (doubt.cause, gate.map(|gate| gate.role)) {
            // The clocked form describes these, and `run` sees to what is under way.
            (Cause::Loop | Cause::Lock | Cause::Bulb | Cause::UnderWay | Cause::Entity, _) => {}
            (Cause::Observer, _) if !is_needed => {}
            (Cause::Observer, Some(_)) if !node.is_some_and(|it| self.watches_a_flaw(it)) => {}
            (Cause::Observer, _) => {
                let clause = "watches a block that is stored in a state that does not fit";
                self.caveats.extend(pos.map(|pos| self.design.note(pos, clause)));
            }
            (Cause::Opaque, Some(Role::Undescribed)) => {}
            (Cause::Stale, Some(_)) if pos.is_some_and(|pos| pending.contains_key(&pos)) => {}
            (Cause::Input, _) => self.refusals.push(doubt.into()),
            (Cause::Overfull | Cause::Burnout, _) | (Cause::Opaque, Some(Role::Follower)) => {
                self.refusals.extend(is_needed.then(|| doubt.into()));
            }
            _ => self.caveats.push(doubt.into()),
        }
    }

    fn watches_a_flaw(&self, observer: NodeId) -> bool {
        let watched = self.design.netlist()[observer].watches();
        let flaws = self.design.circuit.wiring.as_stored().flaws();
        flaws.iter().any(|flaw| Some(flaw.pos) == watched)
    }

    /// What a run has besides its blocks and their pending ticks.
    fn run(&mut self) {
        let (origin, simulator) =
            (self.design.circuit.origin(), self.design.circuit.fixture.simulator());
        let run = simulator.run_state();
        if run.random_tick_speed > 0 {
            let message = "random ticks are on, and may change any plant".into();
            self.refusals.push(Note { pos: None, message });
        }
        let entities = run.entities.iter().map(|entity| {
            let (name, at) = (entity.kind.name(), entity.block_pos() - origin);
            Note {
                pos: Some(at),
                message: format!("the {name} at {at} is an entity, and is left out"),
            }
        });
        if let Some(busy) = self.work_of_its_own() {
            self.refusals.extend(busy.into_iter().chain(entities));
            if self.refusals.is_empty() {
                let message = "the build is at work as it is loaded, with no tick pending".into();
                self.refusals.push(Note { pos: None, message });
            }
        } else {
            self.caveats.extend(entities);
        }
    }

    /// If hoppers, entities or the like stir the circuit or never rest, the blocks that may be
    /// behind that.
    fn work_of_its_own(&self) -> Option<Vec<Note>> {
        let (design, simulator) = (self.design, self.design.circuit.fixture.simulator());
        simulator.next_activity().filter(|_| self.refusals.is_empty())?;
        let mut build = simulator.clone().to_build();
        build.pending.clear();
        let is_idle = Simulator::with_engine(build, Engine::Reference).is_ok_and(|mut alone| {
            matches!(alone.run_to_rest(WATCH), Ok(true)) && alone.stats().fired == 0
        });
        let suspects = design.netlist().nodes().map(|id| &design.netlist()[id]).filter(|node| {
            node.kind == NodeKind::Opaque(Opaque::Carrier)
                || node.state.kind() == Kind::DaylightDetector
        });
        let note = |node: &Node| design.note(node.pos, "or its like is at work as it is loaded");
        (!is_idle).then(|| suspects.map(note).collect())
    }
}
