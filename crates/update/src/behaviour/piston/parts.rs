//! The states that a piston is made of as it moves, worked out once for each type and facing.

use std::sync::LazyLock;

use redwire_blocks::{Block, BlockState, Direction, Property, Value};

#[derive(Clone, Copy)]
pub(super) struct Parts {
    pub retracted: BlockState,
    pub extended: BlockState,
    pub head: BlockState,
    /// The `moving_piston` that carries its head or its base.
    pub own_carrier: BlockState,
    /// The one that carries a block of its load.
    pub carrier: BlockState,
}

impl Parts {
    #[inline]
    pub fn of(piston: Block, facing: Direction) -> &'static Self {
        static ALL: LazyLock<[[Parts; 6]; 2]> = LazyLock::new(|| {
            [(Block::PISTON, Value::Normal), (Block::STICKY_PISTON, Value::Sticky)].map(
                |(piston, kind)| Direction::QUERY_ORDER.map(|way| Parts::new(piston, kind, way)),
            )
        });
        &ALL[usize::from(piston == Block::STICKY_PISTON)][facing as usize]
    }

    fn new(piston: Block, kind: Value, facing: Direction) -> Self {
        let turned = |block: Block| block.default_state().with(Property::Facing, facing);
        Self {
            retracted: turned(piston),
            extended: turned(piston).with(Property::Extended, true),
            head: turned(Block::PISTON_HEAD).with(Property::Type, kind),
            own_carrier: turned(Block::MOVING_PISTON).with(Property::Type, kind),
            carrier: turned(Block::MOVING_PISTON),
        }
    }
}
