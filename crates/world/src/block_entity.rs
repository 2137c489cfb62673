//! The data that some blocks keep beside their state.

use std::sync::Arc;

use redwire_blocks::{BlockPos, BlockState, Direction, Item, Kind, Power};

use crate::{Cooking, MovingBlock, Song};

/// Data that redwire carries without reading it, such as a sign's text or an item's enchantments.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Payload(Option<Arc<[u8]>>);

impl Payload {
    /// A payload of these bytes.
    pub fn new(bytes: &[u8]) -> Self {
        Self((!bytes.is_empty()).then(|| bytes.into()))
    }

    /// The bytes, which are none by default.
    pub fn bytes(&self) -> &[u8] {
        self.0.as_deref().unwrap_or_default()
    }
}

/// One block's data. Each block uses the fields that apply to it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct BlockEntity {
    /// A comparator's stored output, a command block's count of successes, or the output of a
    /// trapped chest that is open.
    pub output: Power,
    /// A container's or campfire's slots that are not empty, sorted by slot.
    pub items: Vec<ItemStack>,
    /// The game ticks until a hopper next tries to move an item. 0 and 1 both mean the next one.
    pub cooldown: u32,
    /// What a `moving_piston` carries.
    pub moving: Option<MovingBlock>,
    /// The disc in a jukebox.
    pub record: Option<Item>,
    /// That disc, if it has a name or other data.
    special_disc: Option<Box<ItemStack>>,
    /// While a jukebox plays: the game ticks since its song began.
    pub song_ticks: Option<u32>,
    /// A crafter's disabled slots: bit 0 stands for slot 0.
    pub disabled_slots: u16,
    /// The game ticks for which a crafter goes on showing that it has crafted.
    pub crafting_ticks: u32,
    /// The slot of a chiseled bookshelf that a book last went into or came out of.
    pub last_slot: Option<u8>,
    /// The book on a lectern.
    pub book: Option<Book>,
    /// Boxed, since most block entities have none.
    cooking: Option<Box<Cooking>>,
    /// Everything else.
    pub payload: Payload,
}

impl BlockEntity {
    /// A jukebox's `record` as a stack in slot 0, with any data that [`set_disc`](Self::set_disc)
    /// gave it.
    pub fn disc(&self) -> Option<ItemStack> {
        let item = self.record?;
        let special = self.special_disc.as_deref().filter(|disc| disc.item == item);
        Some(special.cloned().unwrap_or_else(|| ItemStack::new(0, item, 1)))
    }

    /// Sets a jukebox's `record` to one item of a stack, and keeps its data.
    pub fn set_disc(&mut self, disc: Option<&ItemStack>) {
        self.record = disc.map(|disc| disc.item);
        let disc = disc.map(|disc| disc.part(0, 1));
        self.special_disc =
            disc.filter(|disc| *disc != ItemStack::new(0, disc.item, 1)).map(Box::new);
    }

    /// The counters of a furnace, brewing stand or campfire.
    pub fn cooking(&self) -> Cooking {
        self.cooking.as_deref().copied().unwrap_or_default()
    }

    /// Sets the counters of a furnace, brewing stand or campfire.
    pub fn set_cooking(&mut self, cooking: Cooking) {
        if cooking == Cooking::default() {
            self.cooking = None;
        } else {
            **self.cooking.get_or_insert_default() = cooking;
        }
    }

    /// Whether this slot of a crafter is disabled.
    pub fn is_disabled(&self, slot: u8) -> bool {
        slot < 9 && self.disabled_slots >> slot & 1 == 1
    }

    /// What comparators read from it, unless that is how full it is; or else its `output`.
    #[inline]
    pub(crate) fn signal(&self, block: impl FnOnce() -> BlockState) -> Power {
        match (self.record, self.book, self.last_slot) {
            (Some(record), ..) => Song::of(record).map_or(Power::OFF, |song| song.signal),
            (_, Some(book), _) => book.signal(),
            (.., Some(slot)) => Power(slot.saturating_add(1)),
            _ if self.items.is_empty() && self.disabled_slots == 0 => self.output,
            _ => self.signal_of_slots(block().kind()),
        }
    }

    fn signal_of_slots(&self, kind: Kind) -> Power {
        let held = self.items.iter().filter(|stack| stack.slot < 9 && stack.fill() > 0);
        let used = held.fold(0_u16, |slots, stack| slots | 1 << stack.slot);
        match kind {
            Kind::Crafter => Power(((used | self.disabled_slots) & 0x1ff).count_ones() as u8),
            Kind::Shelf => Power(used as u8 & 0b111),
            _ => self.output,
        }
    }
}

/// The book on a lectern, as far as a comparator can tell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Book {
    /// The page that lies open, counted from 0.
    pub page: u32,
    /// How many pages it has.
    pub pages: u32,
}

impl Book {
    /// What a comparator reads: 1 at the first page and 15 at the last.
    pub fn signal(self) -> Power {
        // In single precision, whose rounding decides some pages.
        let read = match self.pages {
            0 | 1 => 1.0,
            pages => self.page.min(pages - 1) as f32 / (pages - 1) as f32,
        };
        Power((read * 14.0) as u8 + 1)
    }
}

/// The contents of one slot.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ItemStack {
    /// The slot, counted from 0.
    pub slot: u8,
    /// The type of item.
    pub item: Item,
    /// How many. A file may hold up to 127, whatever the item's stack size.
    pub count: u8,
    /// The stack size that a `max_stack_size` component gives it in place of the item's.
    pub max_stack_size: Option<u8>,
    contents: Option<Arc<[ItemStack]>>,
    /// Everything else. Stacks merge only if this is equal.
    pub payload: Payload,
}

impl ItemStack {
    /// A stack with no payload.
    pub fn new(slot: u8, item: Item, count: u8) -> Self {
        Self {
            slot,
            item,
            count,
            max_stack_size: None,
            contents: None,
            payload: Payload::default(),
        }
    }

    /// What is inside a shulker box, sorted by slot.
    pub fn contents(&self) -> &[ItemStack] {
        self.contents.as_deref().unwrap_or_default()
    }

    /// Replaces what is inside a shulker box.
    pub fn set_contents(&mut self, contents: &[ItemStack]) {
        self.contents = (!contents.is_empty()).then(|| contents.into());
    }

    /// That many of the same item with the same data, in this slot.
    pub fn part(&self, slot: u8, count: u8) -> Self {
        Self { slot, count, ..self.clone() }
    }

    /// How many fill a slot.
    #[inline]
    pub fn stack_size(&self) -> u8 {
        self.max_stack_size.map_or_else(|| self.item.stack_size(), |size| size.max(1))
    }

    /// Whether the two are the same item with the same data, so that they can share a slot.
    #[inline]
    pub fn stacks_with(&self, other: &Self) -> bool {
        (self.item, self.max_stack_size) == (other.item, other.max_stack_size)
            && self.payload == other.payload
            && self.contents == other.contents
    }

    /// How full its slot is, in 64ths, rounded up.
    pub fn fill(&self) -> u32 {
        if self.item == Item::AIR {
            return 0;
        }
        (u32::from(self.count) * 64).div_ceil(self.stack_size().into())
    }
}

/// An item frame, as far as a comparator can tell. It never changes during a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ItemFrame {
    /// The position that it hangs in.
    pub pos: BlockPos,
    /// The way that it looks: away from the block that it hangs on.
    pub facing: Direction,
    /// The turns of its item, from 0 to 7, if it holds one.
    pub rotation: Option<u8>,
}

impl ItemFrame {
    /// What a comparator reads.
    pub fn signal(&self) -> Power {
        Power(self.rotation.map_or(0, |turns| turns % 8 + 1))
    }
}
