//! What a broken block leaves.

mod luck;
mod minerals;
mod plants;

use luck::Luck;

use crate::tool::Shape;
use crate::{Block, BlockState, Item, Kind, Material, Property, Tool, Value};

type Stacks = Vec<(Item, u32)>;

/// The properties that count how many of its item a block is made of.
const AMOUNTS: [Property; 4] =
    [Property::Candles, Property::Pickles, Property::FlowerAmount, Property::SegmentAmount];
const FACES: [Property; 6] = {
    use Property::*;
    [Down, Up, North, South, West, East]
};

impl BlockState {
    /// The stacks that it drops when a player breaks it with a tool, or with `None` when a piston,
    /// water or the loss of its support does. `random` gives numbers from 0 up to but not 1.
    ///
    /// What its block entity holds is not counted. Of a door, a bed or a tall plant, one half drops
    /// it all.
    pub fn drops(self, tool: Option<Tool>, mut random: impl FnMut() -> f64) -> Vec<(Item, u32)> {
        match tool {
            Some(tool) if !self.block().is_harvested_by(tool) => Vec::new(),
            _ => loot(self, tool, &mut random),
        }
    }

    /// What an explosion leaves of it, before any is lost to the blast. That is what
    /// [`drops`](Self::drops) gives without a tool, but snow and chorus flowers drop too.
    pub fn blasted_drops(self, mut random: impl FnMut() -> f64) -> Vec<(Item, u32)> {
        loot(self, Some(Tool::HAND), &mut random)
    }
}

/// `tool` is `None` if no entity broke it.
fn loot(state: BlockState, tool: Option<Tool>, random: &mut dyn FnMut() -> f64) -> Stacks {
    if leaves_nothing(state) || (tool.is_none() && needs_breaker(state.block())) {
        return Vec::new();
    }
    let tool = tool.unwrap_or(Tool::HAND);
    let luck = &mut Luck::new(tool.fortune, random);
    let mut stacks = plants::loot(state, tool, luck)
        .or_else(|| minerals::loot(state, tool, luck))
        .unwrap_or_else(|| parts(state, tool));
    stacks.retain(|&(_, count)| count > 0);
    stacks
}

fn leaves_nothing(state: BlockState) -> bool {
    use Block as B;
    let block = state.block();
    let is_lesser_half = state.get(Property::Part) == Some(Value::Foot)
        || (state.kind() == Kind::Door && state.get(Property::Half) == Some(Value::Upper));
    is_lesser_half
        || block.hardness().is_none()
        || state.is(Property::Unstable)
        || matches!(block, B::SPAWNER | B::TRIAL_SPAWNER | B::VAULT | B::REINFORCED_DEEPSLATE)
        || matches!(block, B::CAKE | B::BUDDING_AMETHYST | B::FROGSPAWN | B::POWDER_SNOW)
        || matches!(block, B::SUSPICIOUS_SAND | B::SUSPICIOUS_GRAVEL | B::STRUCTURE_VOID)
}

fn needs_breaker(block: Block) -> bool {
    matches!(block, Block::SNOW | Block::CHORUS_FLOWER)
}

/// The loot of a block that comes apart into what was put there.
fn parts(state: BlockState, tool: Tool) -> Stacks {
    let block = state.block();
    if let Some(plant) = block.name().strip_prefix("potted_") {
        let plant = named(plant, 1).or_else(|| named(plant.strip_suffix("_bush")?, 1));
        return [(Item::FLOWER_POT, 1)].into_iter().chain(plant).collect();
    }
    match block {
        Block::COMPOSTER if state.number(Property::Level) == Some(8) => {
            vec![(Item::COMPOSTER, 1), (Item::BONE_MEAL, 1)]
        }
        Block::DECORATED_POT if state.is(Property::Cracked) || shatters_pots(tool) => {
            vec![(Item::BRICK, 1); 4]
        }
        _ if block.material() == Material::Cake => {
            Vec::from_iter(named(block.name().trim_end_matches("_cake"), 1))
        }
        _ => itself(state),
    }
}

fn shatters_pots(tool: Tool) -> bool {
    !tool.has_silk_touch && !matches!(tool.shape, Shape::Other | Shape::Shears)
}

/// Its own item, as many times as it took to make the state.
fn itself(state: BlockState) -> Stacks {
    let count = match state.block() {
        Block::GLOW_LICHEN | Block::SCULK_VEIN | Block::RESIN_CLUMP => {
            FACES.into_iter().filter(|&face| state.is(face)).count() as u32
        }
        _ if state.get(Property::Type) == Some(Value::Double) => 2,
        _ => AMOUNTS.into_iter().find_map(|amount| state.number(amount)).map_or(1, u32::from),
    };
    Vec::from_iter(state.block().item().map(|item| (item, count)))
}

fn named(item: &str, count: u32) -> Option<(Item, u32)> {
    Some((Item::from_name(item)?, count))
}
