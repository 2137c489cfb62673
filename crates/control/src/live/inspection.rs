//! What the page says of one block: its state, what can be done with it, and its net.

use std::collections::BTreeSet;

use redwire::blocks::Kind;
use redwire::netlist::{Element, Netlist};
use redwire::{Block, BlockPos, World};
use redwire_view::live::{self, TickEvents};
use serde_json::{Value, json};

use crate::error::refusal;
use crate::{Error, Position, Session};

const NOON: u32 = 6_000;
const MIDNIGHT: u32 = 18_000;

impl Session {
    /// Among `events`, only the state is that of the moment. The rest is as the game tick leaves it.
    pub(super) fn inspect(
        &self,
        offset: Position,
        events: Option<&TickEvents>,
    ) -> Result<Value, Error> {
        let (pos, simulator) = (self.in_world(offset)?, self.simulator());
        let state = TickEvents::states(events, simulator)(pos);
        let uses = self.uses(offset, pos);
        Ok(json!({
            "pos": offset,
            "block": state.block().name_in(simulator.game()),
            "state": self.spelled(state).trim_start_matches("minecraft:"),
            "level": simulator.level(pos).0,
            "mid_tick": events.is_some_and(|events| events.done < events.count()),
            "contents": live::contents(simulator.stores(), pos),
            "slots": state.block().slots(),
            "turns": self.turned(pos).is_some(),
            "input": is_input(state.block()) && !uses.is_empty(),
            "uses": uses,
        }))
    }

    /// A label and a command for each thing that a player could do with it.
    fn uses(&self, offset: Position, pos: BlockPos) -> Vec<Value> {
        let simulator = self.simulator();
        let click =
            |label| json!({ "label": label, "method": "click", "params": { "pos": offset } });
        let act = |label, action| json!({ "label": label, "method": "act", "params": { "action": action } });
        let toggle = |[start, end]: [&'static str; 2], verb: &str, who: &str| {
            let is_held = simulator.run_state().occupied.iter().any(|held| held.0 == pos);
            act(if is_held { end } else { start }, json!({ verb: offset, who: u8::from(!is_held) }))
        };
        let block = simulator.block(pos).block();
        match block.kind() {
            _ if matches!(block, Block::IRON_DOOR | Block::IRON_TRAPDOOR) => Vec::new(),
            _ if is_sensor(block) => vec![toggle(["Step on", "Step off"], "occupy", "entities")],
            _ if block == Block::TRAPPED_CHEST => {
                vec![toggle(["Open", "Close"], "open", "players")]
            }
            Kind::Lever => vec![click("Flip")],
            Kind::Button => vec![click("Press")],
            Kind::Door | Kind::Trapdoor | Kind::FenceGate => vec![click("Open or close")],
            Kind::Repeater => vec![click("Change the delay")],
            Kind::Comparator => vec![click("Change the mode")],
            Kind::NoteBlock => vec![click("Tune")],
            Kind::Bell => vec![click("Ring")],
            Kind::Target => vec![act("Hit", json!({ "hit": offset, "power": 15, "arrow": true }))],
            Kind::DaylightDetector => vec![
                click("Invert"),
                act("Noon", json!({ "time_of_day": NOON })),
                act("Midnight", json!({ "time_of_day": MIDNIGHT })),
            ],
            Kind::Lectern => {
                let book = simulator.stores().block_entity(pos).and_then(|entity| entity.book);
                let next = book.map(|book| (book.page + 1) % book.pages.max(1));
                Vec::from_iter(
                    next.map(|it| act("Turn the page", json!({ "turn": offset, "page": it }))),
                )
            }
            _ => Vec::new(),
        }
    }
}

fn is_sensor(block: Block) -> bool {
    matches!(block.kind(), Kind::PressurePlate | Kind::Tripwire) || block == Block::DETECTOR_RAIL
}

/// Whether a click in the view works it. Gates and targets are only selected, so that looking at a
/// circuit does not change it.
fn is_input(block: Block) -> bool {
    !matches!(block.kind(), Kind::Repeater | Kind::Comparator | Kind::Target)
}

/// The netlist of a build, which is traced again once its blocks have changed.
#[derive(Debug, Default)]
pub struct Nets {
    traced: Option<(World, Netlist)>,
}

impl Nets {
    /// The wire that a block is joined to or gives power to, with all that is on it.
    pub fn at(&mut self, session: &Session, offset: Position) -> Result<Value, Error> {
        let (pos, world) = (session.in_world(offset)?, session.simulator().stores());
        let traced = match self.traced.take().filter(|it| it.0.differences(world).is_empty()) {
            Some(traced) => traced,
            None => (world.clone(), Netlist::of(world).map_err(refusal)?),
        };
        let (_, netlist) = self.traced.insert(traced);
        let (mut nets, mut nodes) = (BTreeSet::new(), BTreeSet::new());
        let shown = netlist.at(pos).map_or_else(|| netlist.shown_at(world, pos), |own| vec![own]);
        for element in shown {
            let mut wires = Vec::new();
            match element {
                Element::Wire(wire) => wires.push(wire),
                Element::Node(node) => {
                    nodes.extend(netlist.fan_out(node).map(|it| it.to).chain([node]));
                    wires.extend(netlist.driven_wires(node).map(|(wire, _)| wire));
                    // A lamp or a piston drives nothing, and is on the net that feeds it.
                    let is_end = wires.is_empty() && netlist.fan_out(node).len() == 0;
                    for (tap, _) in netlist.taps(node).filter(|_| is_end) {
                        match tap {
                            Element::Wire(wire) => wires.push(wire),
                            Element::Node(node) => drop(nodes.insert(node)),
                        }
                    }
                }
            }
            nets.extend(wires.into_iter().map(|wire| netlist.wire(wire).net));
        }
        let wires: Vec<_> = nets.into_iter().flat_map(|net| netlist.net(net)).copied().collect();
        for &wire in &wires {
            nodes.extend(netlist.wire_drivers(wire).map(|(node, _)| node));
            nodes.extend(netlist.readers(wire).map(|(node, _)| node));
        }
        let place = |it| json!(<[i32; 3]>::from(netlist.pos(it) - session.simulator().origin()));
        Ok(json!({
            "wires": Value::from_iter(wires.into_iter().map(Element::Wire).map(place)),
            "others": Value::from_iter(nodes.into_iter().map(Element::Node).map(place)),
        }))
    }
}
