//! A clock to a game tick: a cell of `cells.v` for each gate.

mod moments;
mod signals;

use std::collections::HashMap;

use redwire::BlockPos;
use redwire::blocks::power;
use redwire::netlist::{Element, Mode, NodeKind, Reading};
use redwire_proof::circuit::{Feed, Gate, Role};
use redwire_testbench::claim::Handle;

use self::signals::{at_strength, is_on, signal, strength};
use crate::design::Design;
use crate::names::Names;
use crate::{Error, Note};

const CELLS: &str = include_str!("cells.v");

/// One use of a cell.
struct Cell {
    kind: &'static str,
    parameters: Vec<(&'static str, u64)>,
    inputs: Vec<String>,
}

struct Writer<'a> {
    design: &'a Design<'a>,
    names: &'a Names,
    /// For each torch, a bit for each recent game tick in which it went out.
    toggles: HashMap<BlockPos, u64>,
}

/// All that follows the ports, and the places where it assumes no race.
pub(crate) fn body(design: &Design, names: &Names) -> Result<(String, Vec<Note>), Error> {
    let mut toggles = HashMap::<_, u64>::new();
    for toggle in design.circuit.fixture.simulator().run_state().torch_toggles {
        *toggles.entry(toggle.pos).or_default() |= 1 << toggle.age.min(60);
    }
    let writer = Writer { design, names, toggles };
    let (mut text, mut races) = (signals::FUNCTIONS.to_owned(), Vec::new());
    for (place, _) in design.gates() {
        let highest = if design.is_analog(place) { 479 } else { 31 };
        text += &format!("  wire [{highest}:0] {};\n", design.name(place));
    }
    text += "\n";
    for (place, gate) in design.gates() {
        let race = moments::race(design, gate);
        text.extend(race.iter().map(|race| format!("  // assumes no race: {race}\n")));
        races.extend(race);
        text += &writer.gate(place, gate)?;
    }
    text += "\n";
    for (port, pins) in design.circuit.outputs.iter().enumerate() {
        for (bit, pin) in pins.iter().enumerate() {
            let (name, value) = match design.ports()[port].is_level() {
                true => (names.ports[port].clone(), format!("number$({})", strength(design, pin))),
                false => (names.bit(design.ports(), port, bit), is_on(design, pin)),
            };
            text += &format!("  assign {name} = {value};\n");
        }
    }
    Ok((text + "endmodule\n" + &CELLS.replace("STEM", &names.stem), races))
}

impl Writer<'_> {
    fn gate(&self, place: usize, gate: &Gate) -> Result<String, Error> {
        let (design, name) = (self.design, self.design.name(place));
        let Some(Cell { kind, mut parameters, inputs }) = self.cell(place, gate) else {
            return Ok(format!("  assign {name} = {};\n", signal(design, &gate.front)));
        };
        // The netlist has every source on, whatever the build holds.
        let (world, pos) = (&design.circuit.wiring.world, gate.node.pos);
        let level = match gate.role {
            Role::Input(_) => power::output(world, pos, world.get(pos)),
            _ => gate.node.level,
        };
        let level = if design.is_analog(place) { level.0 } else { level.is_on().into() };
        parameters.extend((level > 0).then_some(("LEVEL", level.into())));
        parameters.extend(self.pending(gate)?.into_iter().flatten());
        let toggles = self.toggles.get(&pos).filter(|_| kind == "torch");
        parameters.extend(toggles.map(|&toggles| ("TOGGLES", toggles)));

        let parameter = |&(name, value): &(&str, u64)| match name {
            "TOGGLES" => format!(".{name}(61'h{value:x})"),
            _ => format!(".{name}({value})"),
        };
        let parameters = match parameters.iter().map(parameter).collect::<Vec<_>>().join(", ") {
            none if none.is_empty() => none,
            list => format!(" #({list})"),
        };
        let (Names { stem, clock, .. }, inputs) = (self.names, inputs.join(", "));
        let instance = design.name_with(place, "_at");
        Ok(format!("  {stem}${kind}{parameters} {instance}({clock}, {inputs}, {name});\n"))
    }

    /// A door or its like needs none, as it only shows its power.
    fn cell(&self, place: usize, gate: &Gate) -> Option<Cell> {
        let (design, Gate { front, side, node, .. }) = (self.design, gate);
        let delay = ("DELAY", moments::delay(design, gate).map_or(0, |delay| delay.0));
        let urgent = || ("FEEDS_A_GATE", moments::is_urgent(design, gate).into());
        let (kind, parameters, inputs) = match (gate.role, node.kind) {
            (Role::Input(feed), kind) => {
                let width = ("N", if design.is_analog(place) { 15 } else { 1 });
                let value = vec![self.value(feed)];
                match (feed.handle, kind) {
                    (Handle::Weight, _) => ("button", vec![width, delay, ("FEELS", 1)], value),
                    (_, NodeKind::Button) => ("button", vec![delay], value),
                    _ => ("lever", vec![width], value),
                }
            }
            (Role::Repeater, _) => (
                "repeater",
                vec![delay, urgent()],
                vec![signal(design, front), signal(design, side)],
            ),
            (Role::Comparator(mode), _) => {
                let mut parameters = vec![("SUBTRACTS", (mode == Mode::Subtract).into()), urgent()];
                if let Reading::Direct(reading) | Reading::ThroughBlock(reading) = node.reading {
                    parameters.push(("READING", reading.0.into()));
                }
                ("comparator", parameters, vec![strength(design, front), strength(design, side)])
            }
            (Role::Torch, _) => ("torch", vec![], vec![signal(design, front)]),
            (_, NodeKind::Lamp) => ("lamp", vec![], vec![signal(design, front)]),
            (Role::Follower, _) => return None,
            (_, NodeKind::Bulb) => ("bulb", vec![], vec![signal(design, front)]),
            (_, NodeKind::Observer) => {
                let (width, watched) = self.watched(gate);
                ("observer", vec![("N", width)], vec![watched])
            }
            // A button that is down and no input, or a block whose tick does nothing.
            (_, NodeKind::Button) => ("button", vec![delay], vec!["32'd0".into()]),
            _ => ("lever", vec![], vec![format!("{{32{{1'b{}}}}}", u8::from(node.level.is_on()))]),
        };
        Some(Cell { kind, parameters, inputs })
    }

    fn value(&self, feed: Feed) -> String {
        if self.design.ports()[feed.port].is_level() {
            return format!("strength$({})", self.names.ports[feed.port]);
        }
        let signal =
            format!("{{32{{{}}}}}", self.names.bit(self.design.ports(), feed.port, feed.bit));
        // One entity gives a weighted plate a strength of 1.
        if self.design.is_weighted(feed) { at_strength(&signal, 1) } else { signal }
    }

    /// The signals that make up the state of the block that an observer faces, and their number.
    fn watched(&self, observer: &Gate) -> (u64, String) {
        let design = self.design;
        let element = observer.node.watches().and_then(|pos| design.netlist().at(pos));
        let shown = design.circuit.pin(element);
        let Some(Element::Node(node)) = element else { return (15, strength(design, &shown)) };
        let gate = design.circuit.place(node).map(|place| &design.circuit.gates[place]);
        match gate {
            Some(gate @ Gate { role: Role::Repeater, .. }) => {
                (2, format!("{{{}, {}}}", signal(design, &gate.side), signal(design, &shown)))
            }
            // Its state also says whether it has power.
            Some(gate) if gate.node.kind == NodeKind::Bulb => (1, signal(design, &gate.front)),
            Some(Gate { role: Role::Input(_), .. }) => (15, strength(design, &shown)),
            // A comparator's state does not hold its strength.
            _ => (1, signal(design, &shown)),
        }
    }

    /// The parameters for a gate's pending tick, if it has one.
    fn pending(&self, gate: &Gate) -> Result<Option<[(&'static str, u64); 2]>, Error> {
        let design = self.design;
        let (Some(tick), Some(delay)) =
            (design.pending.get(&gate.node.pos), moments::delay(design, gate))
        else {
            return Ok(None);
        };
        let left = u64::try_from(tick.delay).ok().filter(|left| (1..=delay.0).contains(left));
        match left.filter(|_| moments::priorities(design, gate).contains(&tick.priority)) {
            Some(left) => {
                Ok(Some([("LEFT", left), ("MOMENT", moments::moment(delay, tick.priority).into())]))
            }
            None => {
                let clause = "has a tick pending at another time or priority than its inputs give";
                Err(Error::Undescribed(vec![design.note(gate.node.pos, clause)]))
            }
        }
    }
}
