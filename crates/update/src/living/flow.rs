//! How water and lava flow.
//!
//! In its tick a liquid first takes the depth that its neighbours give it. Then it falls if it can,
//! and otherwise runs sideways, towards the nearest drop. Each step is a tick of its own, so a
//! flood of any size nests no deeper than a puddle.

use redwire_blocks::{
    Block, BlockPos, BlockState, BlockView, Direction, Fluid, Kind, Material, Property,
};

use super::liquid::{can_waterlog, holds_liquid_inside, waterlog};
use crate::UpdateFlags;
use crate::level::Level;
use Direction::{Down, East, North, South, Up, West};

/// The depth of a source, and of a liquid that falls.
const FULL: u8 = 8;
/// The order in which a liquid enters the sides that it has chosen.
const SPREAD_ORDER: [Direction; 4] = [North, South, West, East];
/// The distance to a drop that is out of reach.
const FAR: u8 = u8::MAX;

/// The liquid at one position. `level` is as the block has it: 0 for a source, 1 to 7 ever
/// shallower, and 8 if it falls.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Liquid {
    block: Block,
    level: u8,
}

impl Liquid {
    fn of(state: BlockState) -> Option<Self> {
        let level = (state.kind() == Kind::Liquid).then(|| state.number(Property::Level)).flatten();
        Some(Self { block: state.fluid()?.block(), level: level.unwrap_or(0).min(FULL) })
    }

    fn state(self) -> BlockState {
        self.block.default_state().with_number(Property::Level, self.level)
    }

    fn is_source(self) -> bool {
        self.level == 0
    }

    fn depth(self) -> u8 {
        FULL - self.level % FULL
    }
}

pub(super) fn tick(level: &mut Level, pos: BlockPos) {
    let Some(mut liquid) = Liquid::of(level.block(pos)) else { return };
    let flow = Flow(liquid.block);
    if !liquid.is_source() {
        let Some(new) = flow.inflow(level, pos) else {
            level.set_block(pos, BlockState::AIR, UpdateFlags::NOTIFY_ALL);
            return;
        };
        if new != liquid {
            // The write schedules the next tick, so lava's wish to wait longer is always a duplicate.
            level.set_block(pos, new.state(), UpdateFlags::NOTIFY_LISTENERS);
            level.notify_neighbors(pos, new.block);
        }
        liquid = new;
    }
    flow.spread(level, pos, liquid);
}

/// The rules of water or of lava.
#[derive(Clone, Copy)]
struct Flow(Block);

impl Flow {
    fn is_water(self) -> bool {
        self.0 == Block::WATER
    }

    /// The depth that each step sideways costs.
    fn loss(self) -> u8 {
        if self.is_water() { 1 } else { 2 }
    }

    /// How many steps beyond the first it looks for a drop.
    fn reach(self) -> u8 {
        if self.is_water() { 4 } else { 2 }
    }

    fn within(self, state: BlockState) -> Option<Liquid> {
        Liquid::of(state).filter(|liquid| liquid.block == self.0)
    }

    fn has_source(self, state: BlockState) -> bool {
        self.within(state).is_some_and(Liquid::is_source)
    }

    /// What the neighbours of `pos` would fill it with.
    fn inflow(self, level: &Level, pos: BlockPos) -> Option<Liquid> {
        let (here, around) = (level.block(pos), level.neighbors(pos));
        let from = |side: Direction| {
            let neighbor = around[side as usize];
            self.within(neighbor).filter(|_| !here.seals(side, neighbor))
        };
        let (mut sources, mut deepest) = (0, 0);
        for liquid in SPREAD_ORDER.into_iter().filter_map(from) {
            sources += u8::from(liquid.is_source());
            deepest = liquid.depth().max(deepest);
        }
        let floor = around[Down as usize];
        let has_floor = floor.block().material().is_solid() || self.has_source(floor);
        let level = if self.is_water() && sources >= 2 && has_floor {
            0
        } else if from(Up).is_some() {
            FULL
        } else {
            FULL - deepest.checked_sub(self.loss()).filter(|&depth| depth > 0)?
        };
        Some(Liquid { block: self.0, level })
    }

    fn spread(self, level: &mut Level, pos: BlockPos, liquid: Liquid) {
        let (here, below) = (level.block(pos), self.inflow(level, pos.down()));
        let runs_sideways = if can_enter(level, pos, here, Down, below) {
            self.enter(level, pos.down(), Down, below);
            let sides = SPREAD_ORDER.map(|side| level.block(pos.offset(side)));
            sides.into_iter().filter(|&state| self.has_source(state)).count() >= 3
        } else {
            liquid.is_source() || !self.is_over_a_drop(level, pos, below)
        };
        if runs_sideways && liquid.depth() > self.loss() {
            for (side, new) in self.best_ways(level, pos) {
                if can_enter(level, pos, here, side, new) {
                    self.enter(level, pos.offset(side), side, new);
                }
            }
        }
    }

    /// The open sides from which a drop is nearest, each with what would fill it.
    fn best_ways(self, level: &Level, pos: BlockPos) -> Vec<(Direction, Option<Liquid>)> {
        let ways: Vec<_> = (SPREAD_ORDER.into_iter())
            .map(|side| (side, self.inflow(level, pos.offset(side))))
            .filter(|&(side, new)| self.can_pass(level, pos, side, new))
            .map(|(side, new)| (side, new, self.steps_to_a_drop(level, pos.offset(side), side, 0)))
            .collect();
        let nearest = ways.iter().map(|way| way.2).min();
        ways.into_iter().filter(|way| Some(way.2) == nearest).map(|way| (way.0, way.1)).collect()
    }

    fn steps_to_a_drop(self, level: &Level, pos: BlockPos, came: Direction, steps: u8) -> u8 {
        if self.is_over_a_drop(level, pos, None) {
            return steps;
        }
        (SPREAD_ORDER.into_iter())
            .filter(|&side| steps < self.reach() && side != came.opposite())
            .filter(|&side| self.can_pass(level, pos, side, None))
            .map(|side| self.steps_to_a_drop(level, pos.offset(side), side, steps + 1))
            .fold(FAR, u8::min)
    }

    fn is_over_a_drop(self, level: &Level, pos: BlockPos, new: Option<Liquid>) -> bool {
        let below = level.block(pos.down());
        (self.within(below).is_some() || gives_way(level, below, new))
            && !level.block(pos).seals(Down, below)
    }

    fn can_pass(self, level: &Level, pos: BlockPos, side: Direction, new: Option<Liquid>) -> bool {
        let next = level.block(pos.offset(side));
        !self.has_source(next) && gives_way(level, next, new) && !level.block(pos).seals(side, next)
    }

    fn enter(self, level: &mut Level, pos: BlockPos, way: Direction, new: Option<Liquid>) {
        let state = level.block(pos);
        if !self.is_water() && way == Down && state.has_water() {
            if state.kind() == Kind::Liquid {
                level.set_block(pos, Block::STONE.into(), UpdateFlags::NOTIFY_ALL);
            }
        } else if holds_liquid_inside(state) {
            waterlog(level, pos, state);
        } else {
            if self.is_water() && !state.is_air() && state.kind() != Kind::Liquid {
                level.drop_block(pos, state);
            }
            let filled = new.map_or(BlockState::AIR, Liquid::state);
            level.set_block(pos, filled, UpdateFlags::NOTIFY_ALL);
        }
    }
}

fn can_enter(
    level: &Level,
    from: BlockPos,
    here: BlockState,
    way: Direction,
    new: Option<Liquid>,
) -> bool {
    let pos = from.offset(way);
    let (state, brings_water) =
        (level.block(pos), new.is_some_and(|new| Flow(new.block).is_water()));
    let displaces = match Liquid::of(state) {
        None => true,
        Some(old) if old.block == Block::WATER => way == Down && !brings_water,
        Some(old) => {
            brings_water && (old.depth() >= 4 || level.block(pos.up()).block() == Block::LAVA)
        }
    };
    displaces && gives_way(level, state, new) && !here.seals(way, state)
}

/// Whether liquid can take the block's place or get inside it. Only a new source waterlogs.
fn gives_way(level: &Level, state: BlockState, new: Option<Liquid>) -> bool {
    use Material::{Portal, StructureVoid};
    if holds_liquid_inside(state) {
        return can_waterlog(level.game(), state)
            && new.is_some_and(|new| new.state().fluid() == Some(Fluid::Water));
    }
    let material = state.block().material();
    !material.blocks_movement()
        && !matches!(material, Portal | StructureVoid)
        && !matches!(state.block(), Block::SUGAR_CANE | Block::BUBBLE_COLUMN)
}
