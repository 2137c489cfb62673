//! Draws logic: parallel lanes, each with an input and an output, that feed one another stage by stage.

use redwire::blocks::{Property, Value};
use redwire::{Block, BlockPos, BlockState};

use super::traps::{self, Trap};
use crate::random::canvas::{Canvas, Spot, facing};
use crate::random::dice::Dice;
use crate::random::parts;

/// A stage starts with a wire, and two blocks lie between one lane and the next.
const STAGE: i32 = 4;
pub const SPACING: i32 = 3;
/// So that a column of the truth table fits in one number.
const MAX_BITS: u32 = 6;

#[derive(Clone, Copy)]
pub struct Terminal {
    pub pos: BlockPos,
    pub is_level: bool,
}

impl Terminal {
    pub fn bits(self) -> u32 {
        if self.is_level { 4 } else { 1 }
    }
}

pub struct Drawing {
    pub canvas: Canvas,
    pub inputs: Vec<Terminal>,
    pub outputs: Vec<Terminal>,
    /// What turns the circuit into one that a netlist may be wrong about.
    pub traps: Vec<Trap>,
}

/// Draws one stage of a lane. It is given the stage's first block, and the side (1 for right or -1
/// for left) of a lane that is plain wire in this stage.
pub type Stage = fn(&mut Drawing, Spot, i32);

const ALONE: &[(u32, Stage)] = &[
    (3, |it, spot, _| _ = it.canvas.repeater(spot.next())),
    (2, |it, spot, _| _ = it.canvas.comparator(spot.next())),
    (6, |it, spot, _| inverter(&mut it.canvas, spot.next())),
    (1, |it, spot, _| _ = it.canvas.gate(spot.next()) && it.canvas.solid(spot.at(2, 0, 0))),
    (1, |it, spot, _| _ = it.canvas.wire(spot.at(1, 0, 1)) && it.canvas.wire(spot.at(2, 0, 1))),
    (2, against_a_constant),
];

const JOINED: &[(u32, Stage)] = &[(5, either), (4, neither), (8, compared), (1, through_a_block)];

pub fn draw(dice: Dice) -> Drawing {
    let canvas = Canvas::new(dice);
    let mut it = Drawing { canvas, inputs: Vec::new(), outputs: Vec::new(), traps: Vec::new() };
    let dice = &mut it.canvas.dice;
    let pos = BlockPos::new(dice.int(-3000..=3000), dice.int(-50..=300), dice.int(-3000..=3000));
    let corner = Spot { pos, heading: dice.horizontal() };
    let (lanes, stages) = (dice.int(2..=4), dice.int(2..=9));
    let trapped = dice.percent(30).then(|| dice.int(0..=stages - 1));
    let at = |stage: i32, lane: i32| corner.at(stage * STAGE, lane * SPACING, 0);
    for stage in 0..stages {
        for lane in 0..lanes {
            it.canvas.wire(at(stage, lane));
        }
        let mut lane = 0;
        while lane < lanes {
            let is_trap = trapped == Some(stage) && lane == 0;
            let is_pair = is_trap || (lane + 1 < lanes && it.canvas.dice.percent(65));
            let offset = i32::from(is_pair && it.canvas.dice.percent(50));
            let kinds = if is_pair { JOINED } else { ALONE };
            let draw = it.canvas.dice.weighted(if is_trap { traps::ALL } else { kinds });
            draw(&mut it, at(stage, lane + offset), 1 - 2 * offset);
            lane += 1 + i32::from(is_pair);
        }
        for lane in 0..lanes {
            // A stage that goes up a block has filled its place with the floor.
            it.canvas.line(at(stage, lane).next(), STAGE - 1);
            it.canvas.taps.push(at(stage, lane).at(STAGE - 1, 0, 0).turn(1).next());
        }
    }
    for lane in 0..lanes {
        input(&mut it, at(0, lane).at(-1, 0, 0), (lanes - 1 - lane) as u32);
        output(&mut it, at(stages, lane));
    }
    if it.canvas.dice.percent(30) {
        let count = it.canvas.dice.int(1..=8);
        parts::grow(&mut it.canvas, count);
    }
    let pos = it.canvas.dice.one_of(&it.canvas.drawn);
    it.outputs.push(Terminal { pos, is_level: true });
    it
}

fn input(it: &mut Drawing, spot: Spot, lanes_left: u32) {
    let used: u32 = it.inputs.iter().map(|input| input.bits()).sum();
    let is_level = used + 4 + lanes_left <= MAX_BITS && it.canvas.dice.percent(12);
    let plates = [
        Block::LIGHT_WEIGHTED_PRESSURE_PLATE,
        Block::HEAVY_WEIGHTED_PRESSURE_PLATE,
        Block::STONE_PRESSURE_PLATE,
    ];
    let plate = it.canvas.dice.one_of(&plates[..if is_level { 2 } else { 3 }]);
    match it.canvas.dice.int(0..=9) {
        0 => _ = it.canvas.put(spot.pos, plate),
        // The testbench puts a source in its place.
        1 | 2 => _ = it.canvas.wire(spot),
        _ if is_level => _ = it.canvas.wire(spot),
        _ => parts::lever(&mut it.canvas, spot),
    }
    it.inputs.push(Terminal { pos: spot.pos, is_level });
}

fn output(it: &mut Drawing, spot: Spot) {
    let block = it.canvas.dice.weighted(&[
        (8, Block::REDSTONE_WIRE),
        (6, Block::REDSTONE_LAMP),
        (1, Block::STONE),
        (1, Block::GLASS),
        (1, Block::TARGET),
        (1, Block::IRON_TRAPDOOR),
        (1, Block::OAK_FENCE_GATE),
        (1, Block::NOTE_BLOCK),
        (1, Block::IRON_DOOR),
    ]);
    if it.canvas.put(spot.pos, block) && block == Block::IRON_DOOR {
        it.canvas.put(spot.pos.up(), block.default_state().with(Property::Half, Value::Upper));
    }
    it.outputs.push(Terminal { pos: spot.pos, is_level: it.canvas.dice.percent(50) });
}

/// The spot that many blocks from a lane towards the other one, heading back to the lane.
pub fn beside(spot: Spot, side: i32, blocks: i32) -> Spot {
    spot.at(0, side * blocks, 0).turn(-side)
}

/// A repeater or comparator that passes a signal the way that the spot heads.
pub fn gate(block: Block, spot: Spot) -> BlockState {
    facing(block, spot.heading.opposite())
}

pub fn inverter(canvas: &mut Canvas, spot: Spot) {
    canvas.solid(spot);
    canvas.wall_torch(spot.next());
}

/// Leads the other lane's signal into a spot of this one.
fn tap(canvas: &mut Canvas, spot: Spot, side: i32) {
    canvas.wire(beside(spot, side, 2));
    canvas.gate(beside(spot, side, 1));
}

fn either(it: &mut Drawing, spot: Spot, side: i32) {
    it.canvas.gate(spot.next());
    tap(&mut it.canvas, spot.at(2, 0, 0), side);
}

fn neither(it: &mut Drawing, spot: Spot, side: i32) {
    // With no gate before it, the block powers the lane backwards, which often closes a loop.
    let is_guarded = it.canvas.dice.percent(90) && it.canvas.gate(spot.next());
    let block = spot.at(1 + i32::from(is_guarded), 0, 0);
    inverter(&mut it.canvas, block);
    tap(&mut it.canvas, block, side);
}

fn compared(it: &mut Drawing, spot: Spot, side: i32) {
    let mode = it.canvas.dice.weighted(&[(3, Value::Subtract), (1, Value::Compare)]);
    it.canvas.comparator_in_mode(spot.at(2, 0, 0), mode);
    if it.canvas.dice.percent(30) {
        it.canvas.wire(beside(spot.at(2, 0, 0), side, 1));
    }
    tap(&mut it.canvas, spot.at(2, 0, 0), side);
}

fn barrel(canvas: &mut Canvas, spot: Spot) {
    canvas.container(spot.pos, Block::BARREL);
}

fn against_a_constant(it: &mut Drawing, spot: Spot, side: i32) {
    it.canvas.comparator(spot.at(2, 0, 0));
    it.canvas.comparator(beside(spot.at(2, 0, 0), side, 1));
    barrel(&mut it.canvas, beside(spot.at(2, 0, 0), side, 2));
}

/// The barrel's reading replaces all but a full signal from the other lane.
fn through_a_block(it: &mut Drawing, spot: Spot, side: i32) {
    barrel(&mut it.canvas, spot.next());
    it.canvas.put(spot.at(2, 0, 0).pos, Block::STONE);
    it.canvas.comparator(spot.at(3, 0, 0));
    tap(&mut it.canvas, spot.at(2, 0, 0), side);
}
