//! Joins a testbench's ports to a netlist.

use redwire::blocks::Property;
use redwire::netlist::{Element, Netlist};
use redwire::{Block, BlockPos, BlockState, World};
use redwire_testbench::Fixture;
use redwire_testbench::claim::{self, Handle};

use crate::{Cause, Doubt};

/// One block of an input that changes.
#[derive(Clone, Copy, Debug)]
pub struct Feed {
    pub port: usize,
    pub bit: usize,
    /// In the world.
    pub pos: BlockPos,
    pub handle: Handle,
}

impl Feed {
    pub fn all(fixture: &Fixture, inputs: &[usize]) -> Vec<Self> {
        let origin = fixture.simulator().origin();
        let of_port = |&port: &usize| {
            let feed = move |(bit, (at, handle))| Self { port, bit, pos: origin + at, handle };
            claim::handles(fixture, port).enumerate().map(feed)
        };
        inputs.iter().flat_map(of_port).collect()
    }

    /// The block that takes its place while it is on, if that is another node.
    fn when_on(self) -> Option<BlockState> {
        match self.handle {
            Handle::Swap => Some(Block::REDSTONE_BLOCK.into()),
            Handle::Strength => {
                Some(Block::TARGET.default_state().with_number(Property::Power, 15))
            }
            Handle::Click | Handle::Weight => None,
        }
    }
}

/// A netlist in which every input is a node, even one that is glass or a dark target for now.
pub struct Wiring {
    /// The world as it is stored.
    pub world: World,
    /// Its connections count. Its flaws and the levels of its inputs do not.
    pub netlist: Netlist,
    /// The world with such inputs on, and the netlist of the stored one, if the two differ.
    other: Option<(World, Netlist)>,
}

impl Wiring {
    pub fn of(world: World, feeds: &[Feed]) -> Result<Self, Doubt> {
        let trace =
            |world| Netlist::of(world).map_err(|it| Doubt::new(Cause::TooLarge, it.to_string()));
        let stored = trace(&world)?;
        let swaps: Vec<_> = feeds.iter().filter_map(|it| Some((it.pos, it.when_on()?))).collect();
        if swaps.is_empty() {
            return Ok(Self { world, netlist: stored, other: None });
        }
        let mut lit = world.clone();
        for (pos, state) in swaps {
            lit.set(pos, state);
        }
        Ok(Self { netlist: trace(&lit)?, other: Some((lit, stored)), world })
    }

    /// The netlist of the world as it is stored.
    pub fn as_stored(&self) -> &Netlist {
        self.other.as_ref().map_or(&self.netlist, |(_, stored)| stored)
    }

    /// The world that [`netlist`](Self::netlist) was made of.
    pub fn with_inputs_on(&self) -> &World {
        self.other.as_ref().map_or(&self.world, |(lit, _)| lit)
    }

    /// The nodes and wires of which an output at `pos` shows the strongest. `is_swapped` says that
    /// it is an input which is glass at times, and then shows the power that reaches it.
    pub fn shown_by(&self, pos: BlockPos, is_swapped: bool) -> Vec<Element> {
        let mut shown = self.netlist.shown_at(self.with_inputs_on(), pos);
        if is_swapped {
            let mut off = self.with_inputs_on().clone();
            off.set(pos, Block::GLASS.into());
            shown.extend(self.netlist.shown_at(&off, pos));
        }
        shown
    }
}
