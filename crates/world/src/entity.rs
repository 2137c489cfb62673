//! Entities: the things in a world that are not blocks.

use std::fmt;

use redwire_blocks::{BlockPos, Cuboid, Vector};

use crate::{Cart, FallingBody, Figure, ItemStack, Payload};

/// An entity's number. They count up from 1 as entities appear, and take their turns in that order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct EntityId(pub u64);

/// An item, a minecart or another entity, with all that decides how it goes on.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Entity {
    /// Its number, or 0 until an engine has given it one.
    pub id: EntityId,
    /// What it is.
    pub kind: EntityKind,
    /// The middle of its underside, in absolute coordinates.
    pub pos: Vector,
    /// In blocks a game tick.
    pub velocity: Vector,
    /// Which way it is turned, in degrees, as the game saves it.
    pub yaw: f32,
    /// Whether its last step down was stopped.
    pub on_ground: bool,
    /// Whether gravity leaves it alone.
    pub no_gravity: bool,
    /// How far it has fallen since it last stood.
    pub fall_distance: f64,
    /// For how many more game ticks it burns.
    pub fire_ticks: u16,
    /// What a run knows of it and the game does not save.
    pub progress: EntityProgress,
    /// Everything else.
    pub payload: Payload,
}

// An engine refuses an entity with a number that is not finite.
impl Eq for Entity {}

/// The part of an entity that only a saved run keeps. The default is that of one just loaded.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct EntityProgress {
    /// How many turns it has had.
    pub ticks: u64,
    /// Of two entities in one section, searches find first the one for which this is lower.
    pub arrival: u64,
    /// What a cobweb or the like scales its next step by.
    pub stuck: Option<Vector>,
    /// For an item at rest, the share of its speed that it keeps at each try to move.
    pub slide: f64,
    /// Whether it lies still, and will until something disturbs it.
    pub is_at_rest: bool,
}

/// What an entity is.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum EntityKind {
    /// A stack of items on the loose.
    Item(LooseItem),
    /// A minecart of any kind.
    Cart(Cart),
    /// Primed TNT.
    Tnt {
        /// The game ticks until it explodes. It starts at 80.
        fuse: u16,
    },
    /// A block in free fall.
    Falling(FallingBody),
    /// A mob, an armour stand or a boat.
    Figure(Figure),
}

/// A stack of items on the loose.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LooseItem {
    /// The items. Their slot is 0.
    pub stack: ItemStack,
    /// In game ticks. It despawns at [`LIFETIME`](Self::LIFETIME).
    pub age: i16,
    /// The game ticks until a player could pick it up. Hoppers ignore it.
    pub pickup_delay: i16,
    /// It is destroyed when this reaches 0.
    pub health: i16,
}

impl LooseItem {
    /// The age at which an item despawns.
    pub const LIFETIME: i16 = 6000;
    /// The age of an item that neither ages nor merges.
    pub const AGELESS: i16 = i16::MIN;
    /// The pickup delay of an item that no player picks up, and that never merges.
    pub const NEVER: i16 = i16::MAX;

    /// A stack that has just been let go.
    pub fn new(mut stack: ItemStack) -> Self {
        stack.slot = 0;
        Self { stack, age: 0, pickup_delay: 0, health: 5 }
    }
}

impl Entity {
    /// An entity that stands still at `pos`, and has no number yet.
    pub fn new(kind: EntityKind, pos: Vector) -> Self {
        Self {
            id: EntityId::default(),
            kind,
            pos,
            velocity: [0.0; 3],
            yaw: 0.0,
            on_ground: false,
            no_gravity: false,
            fall_distance: 0.0,
            fire_ticks: 0,
            progress: EntityProgress::default(),
            payload: Payload::default(),
        }
    }

    /// A loose stack of items that lies still at `pos`.
    pub fn item(stack: ItemStack, pos: Vector) -> Self {
        Self::new(EntityKind::Item(LooseItem::new(stack)), pos)
    }

    /// The space that it takes.
    #[inline]
    pub fn hitbox(&self) -> Cuboid {
        let [width, height] = self.kind.size();
        let ([x, y, z], half) = (self.pos, f64::from(width / 2.0));
        Cuboid { min: [x - half, y, z - half], max: [x + half, y + f64::from(height), z + half] }
    }

    /// The block that its feet are in.
    #[inline]
    pub fn block_pos(&self) -> BlockPos {
        BlockPos::containing(self.pos)
    }

    /// Moves it by a whole number of blocks.
    pub fn translate(&mut self, offset: BlockPos) {
        self.pos = offset.point(self.pos);
        if let EntityKind::Falling(body) = &mut self.kind {
            body.from = body.from + offset;
        }
    }
}

impl EntityKind {
    /// Its type's name, without `minecraft:`.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Item(_) => "item",
            Self::Cart(cart) => cart.name(),
            Self::Tnt { .. } => "tnt",
            Self::Falling(_) => "falling_block",
            Self::Figure(figure) => figure.name(),
        }
    }

    /// Its width and height. The game has them in single precision, which shows in positions.
    #[inline]
    pub fn size(&self) -> [f32; 2] {
        match self {
            Self::Item(_) => [0.25, 0.25],
            Self::Cart(_) => [0.98, 0.7],
            Self::Tnt { .. } | Self::Falling(_) => [0.98, 0.98],
            Self::Figure(figure) => figure.size(),
        }
    }

    /// The items that it is or holds.
    pub fn items(&self) -> &[ItemStack] {
        match self {
            Self::Item(item) => std::slice::from_ref(&item.stack),
            Self::Cart(cart) => &cart.items,
            Self::Figure(figure) => &figure.items,
            _ => &[],
        }
    }
}

impl fmt::Display for EntityId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
