//! Changes that a careless prover would not notice. Each is made after the circuit's truth table has
//! been taken, so that the table is what such a prover would believe.

use redwire::blocks::{Item, Property, Value};
use redwire::{Block, BlockPos, BlockState, ItemStack};

use super::lanes::{Drawing, Stage, Terminal, beside, gate, inverter};
use crate::random::canvas::{Spot, facing};

#[derive(Clone, Copy)]
pub enum Trap {
    /// The block is set, and the circuit then comes to rest.
    Block(BlockPos, BlockState),
    /// The circuit is saved a few game ticks after a click.
    Pressed(BlockPos),
    /// The block is set with no update.
    Raw(BlockPos, BlockState),
    /// One property of a component, which one is left to chance, is changed with no update.
    Stale,
}

pub const ALL: &[(u32, Stage)] = &[
    (3, lock),
    (2, latch),
    (3, piston),
    (2, piston_from_afar),
    (2, observer),
    (2, bulb),
    (1, dropper),
    (2, button),
    (2, turning_wire),
    (2, floating),
    (2, missing_gate),
    (1, overfull),
    (5, |it, _, _| it.traps.push(Trap::Stale)),
];

fn later(it: &mut Drawing, spot: Spot, state: impl Into<BlockState>) {
    it.canvas.put(spot.pos.down(), Block::STONE);
    it.traps.push(Trap::Block(spot.pos, state.into()));
}

fn lock(it: &mut Drawing, spot: Spot, side: i32) {
    let locked = spot.at(2, 0, 0);
    it.canvas.repeater(locked);
    it.canvas.wire(beside(locked, side, 2));
    let block = it.canvas.dice.one_of(&[Block::REPEATER, Block::COMPARATOR]);
    later(it, beside(locked, side, 1), gate(block, beside(locked, side, 1)));
}

fn latch(it: &mut Drawing, spot: Spot, side: i32) {
    it.canvas.gate(spot.next());
    it.canvas.wire(beside(spot, side, 1));
    it.canvas.wire(beside(spot.at(2, 0, 0), side, 1));
    let back = spot.at(1, side, 0).turn(2);
    later(it, back, gate(Block::REPEATER, back));
}

/// It breaks the lane's wire.
fn piston(it: &mut Drawing, spot: Spot, side: i32) {
    it.canvas.gate(beside(spot.at(2, 0, 0), side, 2));
    let place = beside(spot.at(2, 0, 0), side, 1);
    later(it, place, facing(Block::PISTON, place.heading));
}

/// It takes the lane's floor away, powered through the space above it or not at all.
fn piston_from_afar(it: &mut Drawing, spot: Spot, side: i32) {
    let place = beside(spot.at(2, 0, 0), side, 1);
    if it.canvas.dice.percent(70) {
        it.canvas.gate(beside(spot.at(2, 0, 0), side, 2));
    }
    later(it, place.at(0, 0, -1), facing(Block::STICKY_PISTON, place.heading));
}

fn observer(it: &mut Drawing, spot: Spot, side: i32) {
    it.canvas.repeater_with_delay(spot.next(), 1);
    it.canvas.repeater_with_delay(beside(spot.at(2, 0, 0), side, 2), 4);
    let place = beside(spot.at(2, 0, 0), side, 1);
    later(it, place, gate(Block::OBSERVER, place));
}

fn bulb(it: &mut Drawing, spot: Spot, _: i32) {
    it.canvas.put(spot.next().pos, Block::BARREL);
    it.canvas.comparator(spot.at(2, 0, 0));
    later(it, spot.next(), Block::COPPER_BULB);
}

/// It throws out what a comparator reads in it.
fn dropper(it: &mut Drawing, spot: Spot, _: i32) {
    if it.canvas.put(spot.next().pos, Block::BARREL) {
        let items = vec![ItemStack::new(0, Item::REDSTONE, 2)];
        it.canvas.world.block_entity_or_new(spot.next().pos).items = items;
    }
    it.canvas.comparator(spot.at(2, 0, 0));
    later(it, spot.next(), Block::DROPPER);
}

fn floor_switch(block: Block) -> BlockState {
    block.default_state().with(Property::Face, Value::Floor)
}

fn button(it: &mut Drawing, spot: Spot, side: i32) {
    it.canvas.gate(spot.next());
    let place = beside(spot.at(2, 0, 0), side, 1);
    it.canvas.put(place.pos, floor_switch(Block::LEVER).with(Property::Powered, true));
    later(it, place, floor_switch(Block::OAK_BUTTON));
    it.traps.push(Trap::Pressed(place.pos));
}

/// Wire points at a lever even while it is off, but not at the glass of an input that is.
fn turning_wire(it: &mut Drawing, spot: Spot, side: i32) {
    inverter(&mut it.canvas, spot.at(2, 0, 0));
    let place = beside(spot.next(), side, 1);
    it.canvas.put(place.pos, floor_switch(Block::LEVER));
    it.inputs.push(Terminal { pos: place.pos, is_level: false });
    later(it, place, Block::GLASS);
}

fn floating(it: &mut Drawing, spot: Spot, _: i32) {
    it.canvas.gate(spot.at(2, 0, 0));
    it.traps.push(Trap::Raw(spot.at(2, 0, -1).pos, BlockState::AIR));
}

fn missing_gate(it: &mut Drawing, spot: Spot, _: i32) {
    inverter(&mut it.canvas, spot.next());
    it.traps.push(Trap::Raw(spot.at(2, 0, 0).pos, BlockState::AIR));
}

/// A reading far above 15 wins any subtraction, which a strength of four bits would not.
fn overfull(it: &mut Drawing, spot: Spot, side: i32) {
    let store = spot.next();
    if it.canvas.put(store.pos, Block::BARREL) {
        let stacks = (0..5).map(|slot| ItemStack::new(slot, Item::SHEARS, 5 + slot / 3));
        it.canvas.world.block_entity_or_new(store.pos).items = stacks.collect();
    }
    it.canvas.comparator_in_mode(spot.at(2, 0, 0), Value::Subtract);
    it.canvas.wire(beside(spot.at(2, 0, 0), side, 2));
    it.canvas.repeater(beside(spot.at(2, 0, 0), side, 1));
    // The same items fill a hopper five times over.
    later(it, store, Block::HOPPER);
}
