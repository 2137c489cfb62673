//! Static timing: the longest way from the inputs to each output, with nothing run.

mod arrival;
mod settling;

use redwire::{Block, BlockPos, GameTicks};
use redwire_testbench::{Error, Fixture};
use serde::Serialize;

use self::arrival::{Arrival, Stimulus};
pub(crate) use self::settling::{Pace, Pause, keep_least};
use crate::circuit::{Circuit, Pin};
use crate::serial::{plain, text};
use crate::{Cause, Doubt};

/// The longest path to each output.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct StaticTiming {
    /// In the order of the testbench.
    pub outputs: Vec<OutputPath>,
    /// Something off these paths that could make the build slower than they say, such as a piston.
    pub caveat: Option<Doubt>,
}

/// The static timing of one output.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct OutputPath {
    /// The output's name.
    pub name: String,
    /// `None` if no input reaches it, and an error if a loop or an opaque block is on the way.
    pub longest: Result<Option<LongestPath>, Doubt>,
}

/// The path with the most delay. No values of the inputs may ever send a change along all of it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct LongestPath {
    /// The sum of its delays.
    #[serde(serialize_with = "plain")]
    pub delay: GameTicks,
    /// How late the output can change at all, unless a torch burns out. Repeaters that stretch
    /// short pulses can make it more than `delay`.
    #[serde(serialize_with = "plain")]
    pub bound: GameTicks,
    /// A torch on the way that may burn out, counted from the build's minimum corner.
    #[serde(serialize_with = "plain")]
    pub burnout: Option<BlockPos>,
    /// The input's block where it starts, such as `a[3]`.
    pub from: String,
    /// The output's block where it ends.
    pub to: String,
    /// The input and then each gate.
    pub steps: Vec<PathStep>,
}

/// One block of a [`LongestPath`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct PathStep {
    /// The delay up to its output.
    #[serde(rename = "tick", serialize_with = "plain")]
    pub time: GameTicks,
    /// The block.
    #[serde(serialize_with = "text")]
    pub block: Block,
    /// Its position, counted from the build's minimum corner.
    #[serde(serialize_with = "plain")]
    pub pos: BlockPos,
}

/// Finds the longest paths from the inputs with these names, or from all if there are none.
pub fn static_timing(fixture: &Fixture, inputs: &[String]) -> Result<StaticTiming, Error> {
    let ports = fixture.ports();
    let is_input = |name: &&String| ports.iter().any(|it| it.is_input() && it.name() == *name);
    if let Some(name) = inputs.iter().find(|name| !is_input(name)) {
        return Err(Error::Request(format!("there is no input `{name}`")));
    }
    let is_chosen = |&port: &usize| {
        let name = ports[port].name();
        ports[port].is_input() && (inputs.is_empty() || inputs.iter().any(|it| it == name))
    };
    let chosen: Vec<_> = (0..ports.len()).filter(is_chosen).collect();
    let circuit = Circuit::of(fixture, &chosen);
    let paths = circuit.as_ref().map(Paths::of);
    let longest = |port| paths.as_ref().map_err(|&doubt| doubt.clone())?.to(port);
    let outputs = (0..ports.len()).filter(|&port| !ports[port].is_input());
    let outputs =
        outputs.map(|port| OutputPath { name: ports[port].name().into(), longest: longest(port) });
    // A loop, lock or bulb changes no connection, so it bears only on what lies downstream.
    let is_local = |cause| matches!(cause, Cause::Loop | Cause::Lock | Cause::Bulb);
    let caveat = circuit.iter().flat_map(Circuit::hazards).find(|doubt| !is_local(doubt.cause));
    Ok(StaticTiming { outputs: outputs.collect(), caveat })
}

/// Everything is by gate.
struct Paths<'a> {
    circuit: &'a Circuit<'a>,
    /// The gate upstream that is an obstacle, if one is.
    blocked_by: Vec<Option<usize>>,
    delays: Vec<u64>,
    /// The gate before it on its longest path.
    via: Vec<Option<usize>>,
    unburnt: Vec<Arrival>,
    burning: Vec<Arrival>,
}

impl<'a> Paths<'a> {
    fn of(circuit: &'a Circuit<'a>) -> Self {
        let (mut blocked_by, mut delays, mut via) = (Vec::new(), Vec::<u64>::new(), Vec::new());
        for (place, gate) in circuit.gates.iter().enumerate() {
            let causes = circuit.wiring.netlist.causes(gate.id).filter_map(|it| circuit.place(it));
            let upstream = causes.filter(|&cause| cause < place).find_map(|it| blocked_by[it]);
            blocked_by.push(upstream.or(circuit.obstacle(place).map(|_| place)));
            let slowest = gate.drivers().filter(|&it| it < place).max_by_key(|&it| delays[it]);
            delays.push(slowest.map_or(0, |it| delays[it]) + arrival::delay(gate));
            via.push(slowest);
        }
        let [unburnt, burning] =
            [0, 1].map(|waves| circuit.arrivals(Stimulus { writes: 1, waves }));
        Self { circuit, blocked_by, delays, via, unburnt, burning }
    }

    fn to(&self, port: usize) -> Result<Option<LongestPath>, Doubt> {
        let Self { circuit, .. } = self;
        let pins = &circuit.outputs[port];
        let ends = || {
            let of_bit =
                |(bit, pin): (usize, &'a Pin)| pin.drivers.iter().map(move |it| (bit, it.0));
            pins.iter().enumerate().flat_map(of_bit)
        };
        if let Some(place) = ends().find_map(|(_, gate)| self.blocked_by[gate]) {
            let (cause, clause) = circuit.obstacle(place).expect("it was found to be one");
            return Err(circuit.doubt(cause, circuit.gates[place].node.pos, clause));
        }
        let Some((bit, last)) = ends().max_by_key(|&(_, gate)| self.delays[gate]) else {
            return Ok(None);
        };
        let pos = |gate: usize| circuit.gates[gate].node.pos;
        let step = |gate| PathStep {
            time: GameTicks(self.delays[gate]),
            block: circuit.wiring.world.get(pos(gate)).block(),
            pos: pos(gate) - circuit.origin(),
        };
        let mut steps: Vec<_> =
            std::iter::successors(Some(last), |&it| self.via[it]).map(step).collect();
        steps.reverse();
        let ports = circuit.fixture.ports();
        let feed = circuit.feeds.iter().find(|feed| feed.pos - circuit.origin() == steps[0].pos);
        let bound = ends().map(|(_, gate)| self.unburnt[gate].latest()).max().unwrap_or(0);
        let burnt = ends().find_map(|(_, gate)| self.burning[gate].burnt);
        Ok(Some(LongestPath {
            delay: GameTicks(self.delays[last]),
            bound: GameTicks(bound.max(self.delays[last])),
            burnout: burnt.map(|gate| pos(gate) - circuit.origin()),
            from: feed.map(|feed| ports[feed.port].block_name(feed.bit)).unwrap_or_default(),
            to: ports[port].block_name(bit),
            steps,
        }))
    }
}
