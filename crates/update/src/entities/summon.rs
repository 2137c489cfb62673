//! Golems and withers, which come to life when their head is put on.

use redwire_blocks::{Block, BlockBox, BlockPos, BlockState, BlockView, Direction, Property};
use redwire_world::{Entity, EntityKind, Figure};

use crate::behaviour::container;
use crate::level::Level;
use crate::{Event, UpdateFlags};

/// How a mob is built. It may stand any way up.
struct Plan {
    name: &'static str,
    /// From the top: `H` is a head, `B` is body and `.` must be air.
    rows: &'static [&'static [u8]],
    is_head: fn(Block) -> bool,
    is_body: fn(&Level, Block) -> bool,
    /// The row in whose middle the mob appears, and how far above that block's floor.
    birthplace: (usize, f64),
}

/// In the order in which the game tries them.
const PLANS: [Plan; 4] = [
    Plan {
        name: "snow_golem",
        rows: &[b"H", b"B", b"B"],
        is_head: is_pumpkin,
        is_body: |_, block| block == Block::SNOW_BLOCK,
        birthplace: (2, 0.05),
    },
    Plan {
        name: "iron_golem",
        rows: &[b".H.", b"BBB", b".B."],
        is_head: is_pumpkin,
        is_body: |_, block| block == Block::IRON_BLOCK,
        birthplace: (2, 0.05),
    },
    Plan {
        name: "copper_golem",
        rows: &[b"H", b"B"],
        is_head: is_pumpkin,
        is_body: |level, block| chest_of(block).is_some_and(|chest| chest.since() <= level.game()),
        birthplace: (0, 0.05),
    },
    Plan {
        name: "wither",
        rows: &[b"HHH", b"BBB", b".B."],
        is_head: is_skull,
        is_body: |_, block| matches!(block, Block::SOUL_SAND | Block::SOUL_SOIL),
        birthplace: (2, 0.55),
    },
];

#[inline]
fn is_pumpkin(block: Block) -> bool {
    matches!(block, Block::CARVED_PUMPKIN | Block::JACK_O_LANTERN)
}

fn is_skull(block: Block) -> bool {
    matches!(block, Block::WITHER_SKELETON_SKULL | Block::WITHER_SKELETON_WALL_SKULL)
}

/// The chest that a golem makes of a whole block of copper.
fn chest_of(copper: Block) -> Option<Block> {
    Block::from_name(&format!("{}_chest", copper.name().trim_end_matches("_block")))
        .filter(|chest| chest.name().ends_with("copper_chest"))
}

/// Whether a dispenser would put this head at `pos`. A wither need not have its other heads yet.
pub(crate) fn has_body_for(level: &Level, pos: BlockPos, head: Block) -> bool {
    PLANS.iter().any(|plan| (plan.is_head)(head) && plan.find(level, pos, |_| true).is_some())
}

/// Any write of a pumpkin can finish a golem.
#[inline]
pub(crate) fn golem(level: &mut Level, pos: BlockPos, old: BlockState, new: BlockState) {
    if is_pumpkin(new.block()) && old.block() != new.block() {
        finish(level, pos);
    }
}

/// A skull finishes a wither only if a player or a dispenser has placed it.
pub(crate) fn wither(level: &mut Level, pos: BlockPos) {
    if is_skull(level.block(pos).block()) {
        finish(level, pos);
    }
}

/// Brings to life what the head at `pos` finishes, if anything.
#[cold]
fn finish(level: &mut Level, pos: BlockPos) {
    let head = level.block(pos);
    let mut plans = PLANS.iter().filter(|plan| (plan.is_head)(head.block()));
    let Some((plan, frame)) =
        plans.find_map(|plan| Some((plan, plan.find(level, pos, plan.is_head)?)))
    else {
        return;
    };
    let Some(figure) = Figure::new(plan.name, false, level.game()) else { return };
    let chest = chest_of(level.block(frame.at(0, 1)).block()).zip(head.facing());
    for (column, row) in plan.cells() {
        level.set_block(frame.at(column, row), BlockState::AIR, UpdateFlags::NOTIFY_LISTENERS);
    }
    let (row, height) = plan.birthplace;
    let birthplace = frame.at(plan.rows[0].len() / 2, row);
    let mob =
        level.spawn(Entity::new(EntityKind::Figure(figure), birthplace.point([0.5, height, 0.5])));
    level.emit(Event::Summoned { id: level.entity(mob).id, pos: birthplace, name: plan.name });
    for (column, row) in plan.cells() {
        level.notify_neighbors(frame.at(column, row), Block::AIR);
    }
    if let Some((chest, facing)) = chest {
        let (pos, chest) = (frame.at(0, 1), chest.default_state().with(Property::Facing, facing));
        let chest = container::placed_chest(level, pos, chest, facing);
        level.set_block(pos, chest, UpdateFlags::NOTIFY_LISTENERS);
    }
}

/// Where a plan lies in the world.
#[derive(Clone, Copy)]
struct Frame {
    top_left: BlockPos,
    right: [i32; 3],
    up: [i32; 3],
}

impl Frame {
    fn at(self, column: usize, row: usize) -> BlockPos {
        let along = |axis: usize| self.right[axis] * column as i32 - self.up[axis] * row as i32;
        self.top_left + BlockPos::from([0, 1, 2].map(along))
    }
}

impl Plan {
    /// Its columns and rows, column by column.
    fn cells(&self) -> impl Iterator<Item = (usize, usize)> {
        let height = self.rows.len();
        (0..self.rows[0].len()).flat_map(move |column| (0..height).map(move |row| (column, row)))
    }

    /// The game tries every way of laying the plan whose top left corner is in a cube that starts
    /// at `pos`, even those that `pos` is no part of.
    fn find(&self, level: &Level, pos: BlockPos, is_head: fn(Block) -> bool) -> Option<Frame> {
        let fits = |frame: &Frame| {
            self.cells().all(|(column, row)| {
                let state = level.block_body(frame.at(column, row));
                match self.rows[row][column] {
                    b'H' => is_head(state.block()),
                    b'B' => (self.is_body)(level, state.block()),
                    _ => state.is_air(),
                }
            })
        };
        let cube =
            BlockBox { min: pos, max: pos + BlockPos::from([self.rows.len() as i32 - 1; 3]) };
        let mut corners: Vec<_> = cube.positions().collect();
        corners.sort_by_key(|corner| (corner.z, corner.y, corner.x));
        corners.into_iter().flat_map(frames_from).find(fits)
    }
}

fn frames_from(top_left: BlockPos) -> impl Iterator<Item = Frame> {
    let steps = Direction::QUERY_ORDER.map(Direction::step);
    let frames = steps.into_iter().flat_map(move |ahead| {
        steps.map(|up| {
            let right = [(1, 2), (2, 0), (0, 1)].map(|(a, b)| ahead[a] * up[b] - ahead[b] * up[a]);
            Frame { top_left, right, up }
        })
    });
    frames.filter(|frame| frame.right != [0; 3])
}
