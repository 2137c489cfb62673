//! What a crafter makes of its nine slots: the table of recipes, and then those with rules of their
//! own, which read and write the items' data. Beside them are the recipes of smelting and brewing.

pub(crate) mod brewing;
mod copies;
pub(crate) mod data;
mod fireworks;
pub(crate) mod smelting;
mod special;

use redwire_blocks::{Game, Item, recipe};
use redwire_world::ItemStack;

use self::data::{Data, Form};
use crate::items::uses::is_one_of;

pub(crate) enum Crafted {
    Nothing,
    /// The result, and then what the ingredients leave over.
    Stacks(Vec<ItemStack>),
    /// The game may have a recipe for it that is not modelled.
    Unknown,
}

/// A special recipe gives its result, and then any ingredient that it hands back.
type Special = fn(&Grid) -> Option<Vec<ItemStack>>;

const SPECIALS: [Special; 11] = [
    special::dyed_container,
    fireworks::rocket,
    fireworks::star,
    fireworks::fading_star,
    special::tipped_arrows,
    special::decorated_pot,
    special::suspicious_stew,
    copies::maps,
    copies::books,
    copies::banner,
    copies::shield,
];

/// What is crafted has its data in the form of `data_version`.
pub(crate) fn craft(game: Game, data_version: i32, slots: [Option<&ItemStack>; 9]) -> Crafted {
    let grid = Grid { game, form: Form(data_version), slots };
    if grid.stacks().any(|stack| is_stand_in(stack, data_version)) {
        return Crafted::Unknown;
    }
    let plain = recipe::result(game, &slots.map(|slot| slot.map(|stack| stack.item)))
        .map(|(item, count)| vec![ItemStack::new(0, item, count)]);
    match plain.or_else(|| SPECIALS.iter().find_map(|special| special(&grid))) {
        // The game makes nothing where the result would be more than a stack.
        Some(stacks) if stacks[0].count > stacks[0].stack_size() => Crafted::Nothing,
        Some(mut stacks) => {
            stacks.extend(grid.stacks().filter_map(leftover));
            Crafted::Stacks(stacks)
        }
        None if special::may_be_unmodelled(&grid) => Crafted::Unknown,
        None => Crafted::Nothing,
    }
}

pub(crate) fn is_stand_in(stack: &ItemStack, data_version: i32) -> bool {
    Data::of(stack, Form(data_version)).is_stand_in()
}

pub(crate) fn leftover(used: &ItemStack) -> Option<ItemStack> {
    let item = match used.item {
        Item::WATER_BUCKET | Item::LAVA_BUCKET | Item::MILK_BUCKET => Item::BUCKET,
        Item::HONEY_BOTTLE | Item::DRAGON_BREATH => Item::GLASS_BOTTLE,
        _ => return None,
    };
    Some(ItemStack::new(0, item, 1))
}

struct Grid<'a> {
    game: Game,
    form: Form,
    slots: [Option<&'a ItemStack>; 9],
}

impl<'a> Grid<'a> {
    fn stacks(&self) -> impl Iterator<Item = &'a ItemStack> + use<'a> {
        self.slots.into_iter().flatten()
    }

    /// Sorts the stacks, in the order of their slots, by the first list of names that has them.
    /// `None` if one is in no list.
    fn sorted<const N: usize>(&self, lists: [&str; N]) -> Option<[Vec<&'a ItemStack>; N]> {
        let mut sorts = [const { Vec::new() }; N];
        for stack in self.stacks() {
            sorts[lists.iter().position(|list| is_one_of(stack.item, list))?].push(stack);
        }
        Some(sorts)
    }

    /// The stack in the middle, if it is this item and eight of another lie around it.
    fn ringed(&self, middle: Item, ring: Item) -> Option<&'a ItemStack> {
        let is_ring = self.stacks().filter(|stack| stack.item == ring).count() == 8;
        self.slots[4].filter(|stack| is_ring && stack.item == middle)
    }

    fn data(&self, stack: &ItemStack) -> Data {
        Data::of(stack, self.form)
    }

    fn new_data(&self) -> Data {
        Data::empty(self.form)
    }
}
