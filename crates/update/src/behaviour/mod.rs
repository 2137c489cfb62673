//! What each family of blocks does: one file for each, and one line in [`for_kind`].

mod bell;
pub(crate) mod bookshelf;
pub(crate) mod button;
mod cake;
mod command_block;
pub(crate) mod comparator;
pub(crate) mod composter;
pub(crate) mod container;
pub(crate) mod cooking;
mod copper_bulb;
pub(crate) mod crafter;
pub(crate) mod daylight_detector;
mod decoration;
mod dispenser;
mod door;
mod gate;
mod golem_statue;
mod head;
pub(crate) mod hopper;
pub(crate) mod jukebox;
mod lamp;
pub(crate) mod leaves;
pub(crate) mod lectern;
mod lever;
mod lightning_rod;
pub(crate) mod note_block;
mod observer;
pub(crate) mod piston;
pub(crate) mod pressure_plate;
pub(crate) mod rail;
mod redstone_ore;
mod repeater;
mod shelf;
pub(crate) mod target;
mod tnt;
mod torch;
pub(crate) mod tripwire;
mod wire;

use redwire_blocks::{Block, BlockPos, BlockState, BlockView, Direction, Kind, support};
use redwire_world::BlockEventKind;

use crate::level::Level;
use crate::living;

/// A block's handlers. `state` is always the block's own state, and each does nothing by default.
#[allow(unused_variables)]
pub(crate) trait Behaviour: Sync {
    /// `state` has been written over `old`, which may be the same type of block.
    fn on_added(
        &self,
        level: &mut Level,
        pos: BlockPos,
        state: BlockState,
        old: BlockState,
        moved: bool,
    ) {
    }

    /// `new` has been written over `state`, and may be the same type of block.
    fn on_replaced(
        &self,
        level: &mut Level,
        pos: BlockPos,
        state: BlockState,
        new: BlockState,
        moved: bool,
    ) {
    }

    /// A `source` block has changed nearby.
    fn neighbor_update(&self, level: &mut Level, pos: BlockPos, state: BlockState, source: Block) {}

    /// Whether a neighbour update is sure to do nothing, as things stand.
    fn is_in_step(&self, level: &Level, pos: BlockPos, state: BlockState) -> bool {
        false
    }

    /// The block on one `side` has become `neighbor`. Answers with the state wanted: air to break.
    fn shape_update(
        &self,
        level: &mut Level,
        pos: BlockPos,
        state: BlockState,
        side: Direction,
        neighbor: BlockState,
    ) -> BlockState {
        state
    }

    fn scheduled_tick(&self, level: &mut Level, pos: BlockPos, state: BlockState) {}

    /// An event that this type of block queued has come up.
    fn block_event(
        &self,
        level: &mut Level,
        pos: BlockPos,
        state: BlockState,
        kind: BlockEventKind,
    ) {
    }

    /// Whether its block entity's next turn could do anything. It gets turns only while this holds.
    fn has_work(&self, level: &Level, pos: BlockPos, state: BlockState) -> bool {
        false
    }

    fn block_entity_tick(&self, level: &mut Level, pos: BlockPos, state: BlockState) {}

    /// An entity is in or on a sensor that is off.
    fn feel(&self, level: &mut Level, pos: BlockPos, state: BlockState) {}

    /// A right click. Says whether this is a block that can be clicked.
    fn click(&self, level: &mut Level, pos: BlockPos, state: BlockState) -> bool {
        false
    }
}

/// A state's behaviour, if it has any. A table is much faster here than a jump for each kind.
#[inline]
pub(crate) fn of(state: BlockState) -> Option<&'static dyn Behaviour> {
    static BY_KIND: [Option<&dyn Behaviour>; 256] = {
        let (mut table, mut id) = ([None; 256], 0);
        while let Some(block) = Block::from_id(id) {
            table[block.kind() as usize] = for_kind(block.kind());
            id += 1;
        }
        table[Kind::Waterlogged as usize] = for_kind(Kind::Waterlogged);
        table
    };
    BY_KIND[state.kind() as usize]
}

pub(crate) const fn for_kind(kind: Kind) -> Option<&'static dyn Behaviour> {
    Some(match kind {
        Kind::Barrel | Kind::ShulkerBox => &container::Plain,
        Kind::Bed | Kind::Fixture | Kind::MushroomBlock | Kind::SnowyGround => {
            &decoration::Decoration
        }
        Kind::Bell => &bell::Bell,
        Kind::BrewingStand => &cooking::brewing_stand::BrewingStand,
        Kind::Button => &button::Button,
        Kind::Cake => &cake::Cake,
        Kind::Campfire => &cooking::campfire::Campfire,
        Kind::Chest => &container::Chest,
        Kind::ChiseledBookshelf | Kind::DecoratedPot => &container::Plain,
        Kind::CommandBlock | Kind::StructureBlock => &command_block::CommandBlock,
        Kind::Comparator => &comparator::Comparator,
        Kind::Composter => &composter::Composter,
        Kind::CopperBulb => &copper_bulb::CopperBulb,
        Kind::Crafter => &crafter::Crafter,
        Kind::DaylightDetector => &daylight_detector::DaylightDetector,
        Kind::Dispenser => &dispenser::Dispenser,
        Kind::Door => &door::Door,
        Kind::Fence | Kind::Pane | Kind::Stairs | Kind::Wall => &decoration::Decoration,
        Kind::FenceGate | Kind::Trapdoor => &door::Flap,
        Kind::Furnace => &cooking::furnace::Furnace,
        Kind::GolemStatue => &golem_statue::GolemStatue,
        Kind::Head => &head::Head,
        Kind::Hopper => &hopper::Hopper,
        Kind::Jukebox => &jukebox::Jukebox,
        Kind::Lamp => &lamp::Lamp,
        Kind::Leaves => &leaves::Leaves,
        Kind::Lectern => &lectern::Lectern,
        Kind::Lever => &lever::Lever,
        Kind::LightningRod => &lightning_rod::LightningRod,
        Kind::MovingPiston => &piston::moving::Moving,
        Kind::NoteBlock => &note_block::NoteBlock,
        Kind::Observer => &observer::Observer,
        Kind::Piston => &piston::Piston,
        Kind::PistonHead => &piston::head::Head,
        Kind::PressurePlate => &pressure_plate::PressurePlate,
        Kind::Rail => &rail::Rail,
        Kind::RedstoneOre => &redstone_ore::RedstoneOre,
        Kind::Repeater => &repeater::Repeater,
        Kind::Shelf => &shelf::Shelf,
        Kind::Target => &target::Target,
        Kind::Tnt => &tnt::Tnt,
        Kind::Torch => &torch::Torch,
        Kind::Tripwire => &tripwire::Tripwire,
        Kind::TripwireHook => &tripwire::Hook,
        Kind::Wire => &wire::Wire,

        Kind::BigDripleaf | Kind::Fragile => &living::fragile::Fragile,
        Kind::BubbleColumn => &living::bubble_column::Column,
        Kind::BubbleSource => &living::bubble_column::Source,
        Kind::Coral => &living::coral::Coral,
        Kind::Crop => &living::crop::Crop,
        Kind::Falling => &living::falling::Falling,
        Kind::Farmland => &living::soil::Farmland,
        Kind::Fire => &living::fire::Fire,
        Kind::Liquid => &living::liquid::Liquid,
        Kind::Plant => &living::plant::Plant,
        Kind::Scaffolding => &living::scaffolding::Scaffolding,
        Kind::Shoot => &living::shoot::Shoot,
        Kind::Sponge => &living::sponge::Sponge,
        Kind::Stalk => &living::stalk::Stalk,
        Kind::Vine => &living::vine::Vine,
        Kind::Waterlogged => &living::liquid::Waterlogged,
        _ => return None,
    })
}

/// Whether a chest or a decoration would answer every shape update with the state that it has.
pub(crate) fn fits(view: &impl BlockView, pos: BlockPos, state: BlockState) -> bool {
    Direction::QUERY_ORDER.into_iter().zip(view.neighbors(pos)).all(|(side, neighbor)| {
        let answer = match state.kind() {
            Kind::Chest => container::chest_answer(state, side, neighbor),
            _ => decoration::answer(view, pos, state, side, neighbor),
        };
        answer == state
    })
}

/// The answer to a shape update of a block that breaks when what holds it has gone.
fn break_if_unsupported(
    level: &Level,
    pos: BlockPos,
    state: BlockState,
    side: Direction,
) -> BlockState {
    let falls =
        support::direction(state) == Some(side) && !support::is_supported(level, pos, state);
    if falls { BlockState::AIR } else { state }
}

/// The `facing` of a block that has one.
#[inline]
fn facing(state: BlockState) -> Direction {
    state.facing().expect("this behaviour is only given to blocks with a facing")
}
