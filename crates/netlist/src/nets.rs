//! Groups of joined wire.

use crate::tables::{Rows, Tables};
use crate::{NetId, Netlist, WireId};

#[derive(Clone, Debug)]
pub(crate) struct Nets {
    by_wire: Vec<u32>,
    wires: Rows<WireId>,
}

impl Nets {
    pub fn of(tables: &Tables) -> Self {
        const NONE: u32 = u32::MAX;
        let mut nets = Self { by_wire: vec![NONE; tables.wires.len()], wires: Rows::default() };
        let mut open = Vec::new();
        for first in 0..tables.wires.len() as u32 {
            if nets.by_wire[first as usize] != NONE {
                continue;
            }
            open.push(first);
            while let Some(wire) = open.pop() {
                if nets.by_wire[wire as usize] == NONE {
                    nets.by_wire[wire as usize] = nets.wires.len() as u32;
                    nets.wires.push(WireId(wire));
                    open.extend(tables.feeders[wire].iter().chain(&tables.fed[wire]));
                }
            }
            nets.wires.end_row();
        }
        nets
    }

    pub fn of_wire(&self, wire: WireId) -> NetId {
        NetId(self.by_wire[wire.index()])
    }
}

impl Netlist {
    /// Every net.
    pub fn nets(&self) -> impl ExactSizeIterator<Item = NetId> + Clone + use<> {
        (0..self.nets.wires.len() as u32).map(NetId)
    }

    /// The wires of a net.
    pub fn net(&self, net: NetId) -> &[WireId] {
        &self.nets.wires[net.0]
    }

    /// The wires that a wire takes power from, with a loss of 1.
    pub fn feeders(&self, wire: WireId) -> impl ExactSizeIterator<Item = WireId> + Clone {
        self.tables.feeders[wire.0].iter().copied().map(WireId)
    }

    /// The wires that take power from a wire. Power climbs glass and slabs but does not come down
    /// them, so these are not always its [feeders](Self::feeders).
    pub fn fed(&self, wire: WireId) -> impl ExactSizeIterator<Item = WireId> + Clone {
        self.tables.fed[wire.0].iter().copied().map(WireId)
    }
}
