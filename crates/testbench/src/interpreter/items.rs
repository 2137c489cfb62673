//! From the items and blocks that a script names to stacks, and to tests of stacks and states.

use redwire::blocks::Item;
use redwire::formats::item_data;
use redwire::{ItemStack, count_items};

use super::questions::Reading;
use crate::machine::{Filter, Room, is_box};
use crate::script::{Blocks, Call, Expr, Handle, Lot, Sort, What};
use crate::source::Slip;

pub(super) const MAX_AMOUNT: u64 = 1_000_000_000;
const BOX_SLOTS: u8 = 27;

impl Reading<'_, '_> {
    pub fn item(&self, sort: &Sort) -> Result<Item, Box<Slip>> {
        let item = match &sort.what {
            What::Named(item, _) => *item,
            What::AnyBox => {
                return Err(sort.slip("this needs a box of one colour", "write `shulker_box`"));
            }
            What::Held(held) => match self.handle(held.value(self)?) {
                Some(Handle::Item(item)) => Some(item),
                _ => None,
            },
        };
        item.filter(|&item| item != Item::AIR).ok_or_else(|| sort.not_an_item())
    }

    /// They are turned with the build.
    pub fn blocks(&self, sort: &Sort) -> Result<Blocks, Box<Slip>> {
        let is_plain = sort.name.is_none() && sort.data.is_none() && sort.contents.is_none();
        let blocks = match &sort.what {
            What::Named(_, blocks) => blocks.clone(),
            What::Held(held) if held.value(self)? == Handle::Item(Item::AIR).value() => {
                Some(redwire::Block::AIR.into())
            }
            _ => self.item(sort)?.block().map(Blocks::from),
        };
        let blocks = blocks.filter(|_| is_plain).ok_or_else(|| sort.not_a_block())?;
        Ok(blocks.turned(self.driver.fixture.bench.frame.orientation))
    }

    /// One item.
    pub fn stack(&self, sort: &Sort) -> Result<ItemStack, Box<Slip>> {
        let (item, fixture) = (self.item(sort)?, &self.driver.fixture);
        let (mut stack, world) = (ItemStack::new(0, item, 1), fixture.start.stores());
        if item.since() > fixture.start.game()
            && fixture.start.game().data_version() >= world.data_version()
        {
            let message = format!("{} is not in {}", item.name(), fixture.start.game().name());
            return Err(sort.slip(message, "choose a later version with `game`"));
        }
        // One name can be saved in several ways, and only equal data stacks. So can no name, before 1.13.
        let may_be_known =
            sort.data.is_none() && (sort.name.is_some() || world.data_version() < 1451);
        let tagged = if may_be_known { fixture.opening.tagged(&fixture.start) } else { &[] };
        let is_it = |known: &&ItemStack| match sort.name {
            Some(_) => item_data::name(known, world) == sort.name,
            None => item_data::is_plain(known),
        };
        if let Some(known) = tagged.iter().filter(|known| known.item == item).find(is_it) {
            (stack.payload, stack.max_stack_size) = (known.payload.clone(), known.max_stack_size);
        } else if sort.name.is_some() || sort.data.is_some() {
            stack = item_data::with(&stack, sort.name.as_deref(), sort.data.as_deref(), world)
                .map_err(|error| {
                    sort.slip(error.to_string(), "write it like `data \"{Damage:3}\"`")
                })?;
        }
        if sort.contents.is_some() {
            stack.set_contents(&self.box_contents(sort, is_box(item))?);
        }
        Ok(stack)
    }

    fn box_contents(&self, sort: &Sort, is_box: bool) -> Result<Vec<ItemStack>, Box<Slip>> {
        if !is_box {
            return Err(sort.slip("only a shulker box has contents", "separate items with commas"));
        }
        self.packed(sort, Room::of_slots(BOX_SLOTS, true))
    }

    /// The contents of a box or a cart.
    pub fn packed(&self, sort: &Sort, room: Room) -> Result<Vec<ItemStack>, Box<Slip>> {
        let mut rooms = [room];
        if let Some(overflow) =
            self.pack(sort.contents.as_deref().unwrap_or_default(), &mut rooms)?
        {
            return Err(overflow);
        }
        Ok(std::mem::take(&mut rooms[0].items))
    }

    /// Gives the lots to the rooms, and tells of the first that does not fit.
    pub fn pack(&self, lots: &[Lot], rooms: &mut [Room]) -> Result<Option<Box<Slip>>, Box<Slip>> {
        for lot in lots {
            let (one, amount) = (self.stack(&lot.sort)?, self.amount(lot)?.unwrap_or(1));
            for slot in self.slots(lot, rooms)? {
                if let left @ 1.. = Room::give(rooms, &one, amount, slot) {
                    let place = slot.map(|slot| format!(" in slot {slot}")).unwrap_or_default();
                    let message = format!(
                        "{amount} {} do not fit{place}: there is room for {}",
                        one.item.name(),
                        amount - left
                    );
                    return Ok(Some(lot.sort.slip(message, "")));
                }
            }
        }
        Ok(None)
    }

    pub fn amount(&self, lot: &Lot) -> Result<Option<u64>, Box<Slip>> {
        lot.amount
            .as_ref()
            .map(|amount| amount.within(self, "an amount", 0, MAX_AMOUNT))
            .transpose()
    }

    /// Each slot that a lot names, or else one `None`.
    pub fn slots(&self, lot: &Lot, rooms: &[Room]) -> Result<Vec<Option<usize>>, Box<Slip>> {
        let Some((first, last)) = &lot.slots else { return Ok(vec![None]) };
        let from = self.slot(first, rooms)?;
        match (from, last.as_ref().map_or(Ok(from), |last| self.slot(last, rooms))?) {
            (from, to) if from <= to => Ok((from..=to).map(Some).collect()),
            (from, to) => {
                Err(first
                    .slip("the lower slot comes first", format!("write `slot {to} to {from}`")))
            }
        }
    }

    pub fn slot(&self, written: &Expr, rooms: &[Room]) -> Result<usize, Box<Slip>> {
        let slots: usize = rooms.iter().map(|room| usize::from(room.slots)).sum();
        // A container that is not there is empty in any slot.
        written.within(self, "the slot", 0, slots.checked_sub(1).unwrap_or(u8::MAX.into()))
    }

    pub fn filter(&self, sort: &Sort) -> Result<Filter, Box<Slip>> {
        let is_any_box = matches!(sort.what, What::AnyBox);
        let item = (!is_any_box).then(|| self.item(sort)).transpose()?;
        let contents =
            sort.contents.as_ref().map(|_| self.box_contents(sort, item.is_none_or(is_box)));
        Ok(Filter {
            item,
            is_any_box,
            name: sort.name.clone(),
            data: sort.data.as_ref().map(|_| self.stack(sort)).transpose()?.map(|it| it.payload),
            contents: contents.transpose()?.map(|stacks| count_items(&stacks)),
        })
    }

    pub fn filter_of(&self, call: &Call) -> Result<Filter, Box<Slip>> {
        match &call.sort {
            Some(sort) => self.filter(sort),
            None => Ok(Filter { item: self.item_for_area(call), ..Filter::default() }),
        }
    }
}
