//! Families of blocks.

/// A family of blocks that share one behaviour, such as all buttons.
///
/// `Inert` holds every block with no behaviour of its own. `Torch` is the redstone torch, on a
/// floor or a wall; `Dispenser` includes the dropper, `Chest` the trapped and copper chests and
/// `Pane` bars.
/// A `Fixture` only stands or hangs on another block, as signs, carpets and plain torches do. A `Head`
/// is a mob's head or skull, on a floor or a wall.
///
/// A `BubbleSource` is soul sand or magma, a `Stalk` sugar cane, cactus or bamboo, and a `Shoot`
/// kelp or a vine that grows at its tip. A `Fragile` block, such as chorus, needs a hold by rules
/// that are not modelled. `Waterlogged` is the kind of an inert block's states that hold water.
#[allow(missing_docs)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Kind {
    Inert,
    Air,
    Wire,
    Repeater,
    Comparator,
    Torch,
    Lamp,
    RedstoneBlock,
    Lever,
    Button,
    PressurePlate,
    Target,
    Chest,
    Barrel,
    ShulkerBox,
    Hopper,
    Furnace,
    BrewingStand,
    Dispenser,
    Observer,
    Piston,
    PistonHead,
    MovingPiston,
    Door,
    Trapdoor,
    FenceGate,
    NoteBlock,
    Rail,
    TripwireHook,
    Tripwire,
    DaylightDetector,
    Tnt,
    CommandBlock,
    StructureBlock,
    Bell,
    Lectern,
    LightningRod,
    SculkSensor,
    BigDripleaf,
    Fence,
    Wall,
    Pane,
    Stairs,
    Leaves,
    Fixture,
    Cake,
    Bed,
    SnowyGround,
    MushroomBlock,
    Campfire,
    RedstoneOre,
    Composter,
    Jukebox,
    Liquid,
    BubbleColumn,
    BubbleSource,
    Sponge,
    Falling,
    Scaffolding,
    Farmland,
    Fire,
    Crop,
    Stalk,
    Shoot,
    Vine,
    Coral,
    Plant,
    Fragile,
    Waterlogged,
    Head,
    CopperBulb,
    Crafter,
    ChiseledBookshelf,
    DecoratedPot,
    Shelf,
    GolemStatue,
}

impl Kind {
    /// Whether it is a liquid, a plant, a block that falls or another part of the living world.
    /// Power means nothing to these.
    pub const fn is_living(self) -> bool {
        use Kind::*;
        matches!(self, Liquid | BubbleColumn | BubbleSource | Sponge | Waterlogged)
            || matches!(self, Falling | Scaffolding | Farmland | Fire | Fragile)
            || matches!(self, Crop | Stalk | Shoot | Vine | Coral | Plant)
    }

    /// Whether it is a repeater or a comparator.
    #[inline]
    pub const fn is_gate(self) -> bool {
        matches!(self, Self::Repeater | Self::Comparator)
    }
}
