//! What families draw on: a world that supports whatever is put in it and never overwrites.

use redwire::blocks::{Item, Property, Value, support};
use redwire::world::{Entity, ItemStack};
use redwire::{Block, BlockPos, BlockState, BlockView, Direction, World};

use super::dice::Dice;

/// A position and the way in which a signal travels through it.
#[derive(Clone, Copy)]
pub struct Spot {
    pub pos: BlockPos,
    pub heading: Direction,
}

impl Spot {
    /// Moves ahead, to the right and up, keeping the heading.
    pub fn at(self, ahead: i32, right: i32, up: i32) -> Self {
        let pos =
            self.pos.offset_by(self.heading, ahead).offset_by(self.heading.clockwise(), right);
        Self { pos: pos.offset_by(Direction::Up, up), ..self }
    }

    pub fn next(self) -> Self {
        self.at(1, 0, 0)
    }

    /// Turns by that many quarters to the right.
    pub fn turn(self, quarters: i32) -> Self {
        let heading = (0..quarters.rem_euclid(4)).fold(self.heading, |way, _| way.clockwise());
        Self { heading, ..self }
    }
}

pub struct Canvas {
    pub dice: Dice,
    pub world: World,
    /// Every position drawn on, in order.
    pub drawn: Vec<BlockPos>,
    /// The blocks that the run will click, press or refill.
    pub inputs: Vec<BlockPos>,
    /// The blocks that the run is likely to replace.
    pub edited: Vec<BlockPos>,
    /// Whether blocks beyond the static ones may join in.
    pub has_machines: bool,
    /// Whether the run has random ticks and fire.
    pub is_alive: bool,
    /// Free spots that a signal arrives at, where more can be attached.
    pub taps: Vec<Spot>,
    /// They join once the blocks have settled.
    pub entities: Vec<Entity>,
}

const CONDUCTORS: &[(u32, Block)] = &[
    (30, Block::STONE),
    (3, Block::REDSTONE_LAMP),
    (1, Block::TARGET),
    (1, Block::BARREL),
    (1, Block::SOUL_SAND),
];

impl Canvas {
    pub fn new(dice: Dice) -> Self {
        Self {
            dice,
            world: World::new(),
            drawn: Vec::new(),
            inputs: Vec::new(),
            edited: Vec::new(),
            has_machines: false,
            is_alive: false,
            taps: Vec::new(),
            entities: Vec::new(),
        }
    }

    pub fn is_free(&self, pos: BlockPos) -> bool {
        pos.is_in_world() && self.world.get(pos).is_air()
    }

    /// Places a block and what holds it, if there is room, and says whether there was. The world
    /// takes a version that has the block.
    pub fn put(&mut self, pos: BlockPos, state: impl Into<BlockState>) -> bool {
        let state = state.into();
        if !self.is_free(pos) {
            return false;
        }
        self.world.set_game(self.world.game().max(state.since()));
        if let Some(side) = support::direction(state) {
            let holder = match self.dice.int(0..=19) {
                0 | 1 => Block::GLASS.into(),
                2 if side == Direction::Down => {
                    Block::STONE_SLAB.default_state().with(Property::Type, Value::Top)
                }
                _ => self.conductor(),
            };
            self.put(pos.offset(side), holder);
            if !support::is_supported(&self.world, pos, state) {
                return false;
            }
        }
        self.world.set(pos, state);
        if state.block().has_block_entity() {
            self.world.block_entity_or_new(pos);
        }
        self.drawn.push(pos);
        true
    }

    pub fn conductor(&mut self) -> BlockState {
        self.dice.weighted(CONDUCTORS).into()
    }

    pub fn solid(&mut self, spot: Spot) -> bool {
        let state = self.conductor();
        self.put(spot.pos, state)
    }

    pub fn wire(&mut self, spot: Spot) -> bool {
        let cross = |wire: BlockState, side| wire.with(Property::side(side), Value::Side);
        let dot = Block::REDSTONE_WIRE.default_state();
        self.put(spot.pos, Direction::HORIZONTAL_ORDER.into_iter().fold(dot, cross))
    }

    /// Lays a straight wire and returns the spot after it.
    pub fn line(&mut self, start: Spot, length: i32) -> Spot {
        for step in 0..length {
            self.wire(start.at(step, 0, 0));
        }
        start.at(length, 0, 0)
    }

    pub fn repeater(&mut self, spot: Spot) -> bool {
        let delay = self.dice.weighted(&[(6, 1), (2, 2), (1, 3), (1, 4)]);
        self.repeater_with_delay(spot, delay)
    }

    pub fn repeater_with_delay(&mut self, spot: Spot, delay: u8) -> bool {
        self.put(spot.pos, gate(Block::REPEATER, spot).with_number(Property::Delay, delay))
    }

    pub fn comparator(&mut self, spot: Spot) -> bool {
        let mode = self.dice.one_of(&[Value::Compare, Value::Subtract]);
        self.comparator_in_mode(spot, mode)
    }

    pub fn comparator_in_mode(&mut self, spot: Spot, mode: Value) -> bool {
        self.put(spot.pos, gate(Block::COMPARATOR, spot).with(Property::Mode, mode))
    }

    pub fn gate(&mut self, spot: Spot) -> bool {
        if self.dice.percent(60) { self.repeater(spot) } else { self.comparator(spot) }
    }

    /// A torch that hangs on the block behind the spot.
    pub fn wall_torch(&mut self, spot: Spot) -> bool {
        self.put(spot.pos, facing(Block::REDSTONE_WALL_TORCH, spot.heading))
    }

    /// A container with random contents, which may be refilled during the run.
    pub fn container(&mut self, pos: BlockPos, state: impl Into<BlockState>) {
        let state = state.into();
        if self.put(pos, state) && state.block().slots().is_some() {
            self.world.block_entity_or_new(pos).items = contents(&mut self.dice, state.block());
            self.inputs.push(pos);
        }
    }

    /// Offers the three spots that a signal can go on to.
    pub fn tap_around(&mut self, spot: Spot) {
        self.taps.extend([0, 1, -1].map(|quarters| spot.turn(quarters).next()));
    }
}

pub fn facing(block: Block, direction: Direction) -> BlockState {
    block.default_state().with(Property::Facing, direction)
}

/// A gate faces its input.
fn gate(block: Block, spot: Spot) -> BlockState {
    facing(block, spot.heading.opposite())
}

/// Contents for any reading from 0 to 15, and now and then overfilled slots that read higher.
pub fn contents(dice: &mut Dice, container: Block) -> Vec<ItemStack> {
    let slots = container.slots().unwrap_or(0);
    let (used, most) = match dice.int(0..=9) {
        0 => (0, 1),
        1 => (dice.byte(0..=slots), 4),
        2 => (slots.min(2), dice.one_of(&[20, 127])),
        _ => (dice.byte(0..=slots), 1),
    };
    let item = dice.one_of(&[Item::REDSTONE, Item::SNOWBALL, Item::SHEARS]);
    let stack = |slot| {
        let count = item.stack_size().saturating_mul(dice.byte(1..=most)).min(127);
        ItemStack::new(slot, item, if dice.percent(15) { dice.byte(1..=count) } else { count })
    };
    (0..used).map(stack).collect()
}
