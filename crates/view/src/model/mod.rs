//! What each block looks like: a few coloured boxes, which pictures and the page both draw.

mod building;
mod circuit;
mod colour;
mod digits;
mod entity;
mod later;
mod machines;
mod nature;
mod part;

use redwire::blocks::{Kind, Material, Property, signal};
use redwire::{Block, BlockPos, BlockState, BlockView, Direction, Power, Simulator, World};

pub use colour::Colour;
use part::RELIEF;
pub use part::{Finish, Model, Part};

/// All that decides how a position is drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Look {
    pub state: BlockState,
    /// What a comparator has stored, or what one would read from a barrel or a furnace.
    pub output: Power,
    /// The block that a piston is moving here, or else air.
    pub carried: BlockState,
}

impl Look {
    pub fn of(state: BlockState) -> Self {
        Self { state, ..Self::default() }
    }

    pub fn at(world: &World, pos: BlockPos) -> Self {
        Self::seen(world, world, pos)
    }

    /// It spares the compiled engine from writing out its world.
    pub fn in_run(simulator: &Simulator, pos: BlockPos) -> Self {
        Self::seen(simulator, simulator.stores(), pos)
    }

    fn seen(view: &impl BlockView, stores: &World, pos: BlockPos) -> Self {
        let look = Self::of(view.block(pos));
        match look.state.kind() {
            Kind::Comparator => Self { output: view.comparator_output(pos), ..look },
            Kind::Barrel | Kind::Furnace => {
                Self { output: signal::reading(view, pos).unwrap_or_default(), ..look }
            }
            Kind::MovingPiston => {
                let moving = stores.block_entity(pos).and_then(|entity| entity.moving);
                Self { carried: moving.map(|moving| moving.state).unwrap_or_default(), ..look }
            }
            _ => look,
        }
    }

    /// The look after a write. A block that stays keeps its data.
    pub fn changed_to(self, state: BlockState) -> Self {
        if state.block() == self.state.block() { Self { state, ..self } } else { Self::of(state) }
    }

    /// Whether it only holds the circuit up or decorates it.
    pub fn is_inert(self) -> bool {
        let (state, material) = (self.state, self.state.block().material());
        let is_alive = material == Material::Fire || state.get(Property::Age).is_some();
        let is_sticky = matches!(state.block(), Block::SLIME_BLOCK | Block::HONEY_BLOCK);
        let is_scenery = matches!(
            state.kind(),
            Kind::Inert | Kind::Fence | Kind::Wall | Kind::Pane | Kind::Stairs | Kind::Leaves
        ) || state.kind() == Kind::Head;
        (is_scenery || state.kind().is_living())
            && !(is_alive || is_sticky || material.is_liquid() || signal::has_reading(state))
    }

    pub fn model(self) -> Model {
        let state = self.state;
        let model = match state.kind() {
            Kind::Air => Model::new(),
            Kind::Wire => circuit::wire(state),
            Kind::Repeater => circuit::repeater(state),
            Kind::Comparator => circuit::comparator(state, self.output),
            Kind::Torch => circuit::redstone_torch(state),
            Kind::Lamp => circuit::lamp(state),
            Kind::RedstoneBlock => Model::cube(Colour::hex(0xe02010)),
            Kind::Lever => circuit::lever(state),
            Kind::Button => circuit::button(state),
            Kind::PressurePlate => circuit::pressure_plate(state),
            Kind::Target => circuit::target(state),
            Kind::DaylightDetector => circuit::daylight_detector(state),
            Kind::Piston => machines::piston(state),
            Kind::PistonHead => machines::piston_head(state),
            Kind::MovingPiston => machines::moving(Self::of(self.carried).model()),
            Kind::Observer => machines::observer(state),
            Kind::Dispenser => machines::dispenser(state),
            Kind::Hopper => machines::hopper(state),
            Kind::Chest | Kind::Barrel | Kind::Furnace | Kind::BrewingStand | Kind::ShulkerBox => {
                machines::container(state, self.output)
            }
            Kind::NoteBlock => machines::note_block(state),
            Kind::Tnt => machines::tnt(),
            Kind::CommandBlock => machines::command_block(),
            Kind::Rail => machines::rail(state),
            Kind::Door => machines::door(state),
            Kind::Trapdoor => machines::trapdoor(state),
            Kind::FenceGate => machines::fence_gate(state),
            Kind::TripwireHook => machines::tripwire_hook(state),
            Kind::Tripwire => machines::tripwire(state),
            Kind::Crafter => later::crafter(state),
            Kind::CopperBulb => later::bulb(state),
            Kind::ChiseledBookshelf => later::bookshelf(state),
            Kind::Shelf => later::shelf(state),
            Kind::DecoratedPot => later::pot(),
            Kind::GolemStatue => later::golem(state),
            Kind::Stairs => building::stairs(state),
            Kind::Fence | Kind::Wall | Kind::Pane => building::barrier(state),
            _ => nature::model(state).unwrap_or_else(|| building::plain(state)),
        };
        let water = Model::new().matte([0.1, 0.1, 0.1, 15.9, 14.2, 15.9], Colour::WATER);
        model.and_if(state.is(Property::Waterlogged), water)
    }
}

fn facing(state: BlockState) -> Direction {
    state.facing().unwrap_or(Direction::North)
}

/// Rectangles on the north face, each as left, bottom, right and top.
fn marked(rectangles: &[[f32; 4]], colour: Colour, finish: Finish) -> Model {
    rectangles.iter().fold(Model::new(), |model, &[left, bottom, right, top]| {
        model.part([16. - right, bottom, -RELIEF, 16. - left, top, 0.], colour, finish)
    })
}

/// Rectangles on all six faces. Each is a box that runs through the block and out at both ends.
fn marked_on_every_face(rectangles: &[[f32; 4]], colour: Colour, finish: Finish) -> Model {
    let through = rectangles.iter().fold(Model::new(), |model, &[left, bottom, right, top]| {
        model.part([left, bottom, -RELIEF, right, top, 16. + RELIEF], colour, finish)
    });
    through.clone().facing(Direction::East).and(through.clone().facing(Direction::Up)).and(through)
}

#[cfg(test)]
mod tests;
