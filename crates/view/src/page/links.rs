//! Which block acts on which, for the page to light up nets, fan-ins and fan-outs.

use redwire::netlist::{Element, Netlist};
use redwire::{BlockPos, World};

use super::cells::Cells;
use super::data::Links;

/// Every step that a signal can take between two selected blocks. A world that is too large for a
/// netlist has none.
pub fn of(world: &World, cells: &mut Cells) -> Links {
    let mut links = Links::default();
    let Ok(netlist) = Netlist::of(world) else { return links };
    let mut link = |from: BlockPos, to: BlockPos| {
        if cells.is_selected(from) && cells.is_selected(to) {
            links.from.push(cells.index(from));
            links.to.push(cells.index(to));
        }
    };
    for wire in netlist.wires() {
        let feeders = netlist.feeders(wire).map(Element::Wire);
        let sources = netlist.wire_drivers(wire).filter(|&(_, loss)| loss == 0);
        for from in feeders.chain(sources.map(|(node, _)| Element::Node(node))) {
            link(netlist.pos(from), netlist.wire(wire).pos);
        }
    }
    for node in netlist.nodes() {
        let watched = netlist[node].watches().filter(|&pos| !world.get(pos).is_air());
        for from in netlist.taps(node).map(|(tap, _)| netlist.pos(tap)).chain(watched) {
            link(from, netlist[node].pos);
        }
    }
    links
}
