//! The data that some blocks keep beside their state.

use std::sync::Arc;

use redwire_blocks::{BlockPos, Direction, Item, Power};

use crate::MovingBlock;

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
    /// A container's slots that are not empty, sorted by slot.
    pub items: Vec<ItemStack>,
    /// The game ticks until a hopper next tries to move an item. 0 and 1 both mean the next one.
    pub cooldown: u32,
    /// What a `moving_piston` carries.
    pub moving: Option<MovingBlock>,
    /// The disc in a jukebox.
    pub record: Option<Item>,
    /// For how many game ticks a jukebox has played, while it plays.
    pub song_ticks: Option<u32>,
    /// The book on a lectern.
    pub book: Option<Book>,
    /// Everything else.
    pub payload: Payload,
}

impl BlockEntity {
    /// The signal of its disc or book, or else its `output`.
    #[inline]
    pub(crate) fn signal(&self) -> Power {
        match (self.record, self.book) {
            (Some(record), _) => disc_signal(record),
            (_, Some(book)) => book.signal(),
            _ => self.output,
        }
    }
}

fn disc_signal(disc: Item) -> Power {
    const TITLES: [&str; 14] = [
        "13",
        "cat",
        "blocks",
        "chirp",
        "far",
        "mall",
        "mellohi",
        "stal",
        "strad",
        "ward",
        "11",
        "wait",
        "pigstep",
        "otherside",
    ];
    let title = disc.name().strip_prefix("music_disc_");
    Power(TITLES.iter().position(|&known| Some(known) == title).map_or(0, |index| index as u8 + 1))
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
    /// Everything else. Stacks merge only if this is equal.
    pub payload: Payload,
}

impl ItemStack {
    /// A stack with no payload.
    pub fn new(slot: u8, item: Item, count: u8) -> Self {
        Self { slot, item, count, payload: Payload::default() }
    }

    /// How full its slot is, in 64ths.
    pub fn fill(&self) -> u32 {
        if self.item == Item::AIR {
            return 0;
        }
        u32::from(self.count) * 64 / u32::from(self.item.stack_size())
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
