//! The tally of the items that a run has lost.

use std::collections::BTreeMap;

use redwire_blocks::{BlockPos, Item};
use redwire_tick::GameTime;
use redwire_world::{Entity, EntityKind, ItemStack};

use crate::Removal;

/// All the items of one type that have been lost in one way.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Loss {
    /// `Despawned`, `Destroyed` or `Void`.
    pub cause: Removal,
    /// Their type.
    pub item: Item,
    /// How many.
    pub count: u64,
    /// Where the first of them went.
    pub first: BlockPos,
    /// The game tick in which it went.
    pub time: GameTime,
}

/// How many of each item some stacks have. A shulker box counts, and so does what is in it.
pub fn count_items<'a>(stacks: impl IntoIterator<Item = &'a ItemStack>) -> BTreeMap<Item, u64> {
    let mut counts = BTreeMap::new();
    let mut open: Vec<_> = stacks.into_iter().map(|stack| (stack, 1_u64)).collect();
    while let Some((stack, boxes)) = open.pop() {
        let (total, count) = (counts.entry(stack.item).or_insert(0_u64), stack.count.into());
        let count = boxes.saturating_mul(count);
        *total = total.saturating_add(count);
        open.extend(stack.contents().iter().map(|inner| (inner, count)));
    }
    counts.retain(|&item, &mut count| item != Item::AIR && count > 0);
    counts
}

/// Adds what goes with an entity.
pub(crate) fn record(losses: &mut Vec<Loss>, entity: &Entity, cause: Removal, time: GameTime) {
    let lost = match (cause, &entity.kind) {
        // A box that is destroyed leaves its contents, as a cart does.
        (Removal::Destroyed, EntityKind::Item(loose)) => {
            [(loose.stack.item, loose.stack.count.into())].into()
        }
        (Removal::Despawned | Removal::Void, kind) => {
            let is_cart = matches!(kind, EntityKind::Cart(_));
            let cart = Item::from_name(kind.name()).filter(|_| is_cart);
            count_items(kind.items().iter().chain(&cart.map(|cart| ItemStack::new(0, cart, 1))))
        }
        _ => return,
    };
    for (item, count) in lost {
        match losses.iter_mut().find(|loss| (loss.cause, loss.item) == (cause, item)) {
            Some(loss) => loss.count = loss.count.saturating_add(count),
            None => losses.push(Loss { cause, item, count, first: entity.block_pos(), time }),
        }
    }
}
