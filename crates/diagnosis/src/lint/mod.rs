//! Faults that show in a circuit without running it. Each rule is one pass over the netlist.

mod constant;
mod decayed;
mod exposure;
mod levels;
mod loops;
mod loose_ends;
mod quasi;
mod report;
mod unreachable;

use redwire::BlockPos;
use redwire::netlist::{Element, NodeId, NodeKind, Opaque, WireId};
use redwire_testbench::{Error, Testbench};

use self::exposure::Exposure;
use self::levels::{Levels, Ranges};
pub use self::report::{Finding, Lint, Rule, Severity};
use crate::Circuit;
use crate::motion::Motion;

impl Circuit {
    /// Looks for faults, and passes over those that a testbench waives.
    pub fn lint(&self, bench: Option<&Testbench>) -> Result<Lint, Error> {
        let rules = Rule::WAIVABLE.map(Rule::name);
        let waivers = bench.map(|bench| bench.waivers(&rules)).transpose()?.unwrap_or_default();
        let linter = Linter::new(self);
        let mut findings = Vec::new();
        linter.find_decayed(&mut findings);
        linter.find_loose_ends(&mut findings);
        linter.find_unreachable(&mut findings);
        linter.find_constant(&mut findings);
        linter.find_loops(&mut findings);
        linter.find_quasi_connected(&mut findings);
        Ok(Lint::new(findings, waivers))
    }
}

/// What several rules need to know.
struct Linter<'a> {
    circuit: &'a Circuit,
    motion: Motion,
    /// By net: whether moving blocks may join it to something.
    is_open: Vec<bool>,
    ranges: Ranges,
    loops: Vec<Vec<NodeId>>,
    exposure: Exposure,
    /// By node: whether it can act on an output. With no outputs, all count.
    matters: Vec<bool>,
}

impl<'a> Linter<'a> {
    fn new(circuit: &'a Circuit) -> Self {
        let (netlist, motion) = (&circuit.netlist, Motion::of(circuit.world()));
        let is_near = |&wire: &WireId| motion.is_near(circuit.wire_pos(wire));
        let is_open: Vec<_> =
            netlist.nets().map(|net| netlist.net(net).iter().any(is_near)).collect();
        let ranges = Ranges::of(circuit, |pos| is_unsure(circuit, &motion, &is_open, pos));
        let loops = netlist.loops();
        let (exposure, matters) = (Exposure::of(circuit, &ranges, &loops), Vec::new());
        let mut linter = Self { circuit, motion, is_open, ranges, loops, exposure, matters };
        linter.matters = linter.find_what_matters();
        linter
    }

    fn find_what_matters(&self) -> Vec<bool> {
        let (circuit, netlist) = (self.circuit, &self.circuit.netlist);
        let mut matters = vec![circuit.output_positions().next().is_none(); netlist.nodes().len()];
        let outputs = circuit.output_positions().flat_map(|pos| circuit.pin_at(pos).drivers);
        // What a piston or a hopper goes on to do is not in the netlist.
        let machines = netlist.nodes().filter(|&node| {
            matches!(netlist[node].kind, NodeKind::Opaque(Opaque::Mover | Opaque::Carrier))
                || self.motion.is_near(netlist[node].pos)
        });
        for node in netlist.upstream(outputs.map(|(node, _)| node).chain(machines)) {
            matters[node.index()] = true;
        }
        matters
    }

    /// Whether moving blocks may change what is connected at a position.
    fn is_unsure(&self, pos: BlockPos) -> bool {
        is_unsure(self.circuit, &self.motion, &self.is_open, pos)
    }

    /// Whether a block at a position can act on an output, or is one.
    fn matters_at(&self, pos: BlockPos) -> bool {
        self.circuit.netlist.node_at(pos).is_none_or(|node| self.matters[node.index()])
    }

    fn wire_levels(&self, wire: WireId) -> Levels {
        self.ranges.joined(self.circuit.netlist.wire_drivers(wire))
    }

    /// Its positions are absolute.
    fn finding(
        &self,
        (rule, is_error): (Rule, bool),
        pos: BlockPos,
        related: &[BlockPos],
        message: String,
    ) -> Finding {
        let corner = self.circuit.build.origin;
        Finding {
            rule,
            severity: if is_error { Severity::Error } else { Severity::Warning },
            pos: pos - corner,
            message,
            related: related.iter().map(|&pos| pos - corner).collect(),
            repeats: Vec::new(),
        }
    }
}

fn is_unsure(circuit: &Circuit, motion: &Motion, is_open: &[bool], pos: BlockPos) -> bool {
    !motion.is_still()
        && match circuit.netlist.at(pos) {
            Some(Element::Wire(wire)) => is_open[circuit.netlist.wire(wire).net.index()],
            _ => motion.is_near(pos),
        }
}
