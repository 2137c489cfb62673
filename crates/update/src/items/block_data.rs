//! The data that goes from an item to its block as that is placed, and back as it breaks. The game
//! copies only what it names, so a shulker box keeps its contents and name but loses its lore.

use redwire_blocks::{BlockPos, BlockState, Item, Kind};
use redwire_world::{BlockEntity, ItemStack};
use valence_nbt::Value;

use super::is_held;
use super::uses::is_one_of;
use crate::crafting::data::{Data, Form, Path, pack, unpack};
use crate::level::Level;

/// The items that keep a value, where they keep it, and the names that their block entity has
/// given it, each with the data version from which it does.
type Kept = (&'static str, Path, &'static [(i32, &'static str)]);

const BOXES: &str = "*shulker_box";
const KEPT: [Kept; 7] = [
    ("*", ["display/Name", "minecraft:custom_name"], &[(0, "CustomName")]),
    (BOXES, ["BlockEntityTag/Lock", "minecraft:lock"], &[(0, "Lock"), (4080, "lock")]),
    (
        BOXES,
        ["BlockEntityTag/LootTable", "minecraft:container_loot/loot_table"],
        &[(0, "LootTable")],
    ),
    (
        BOXES,
        ["BlockEntityTag/LootTableSeed", "minecraft:container_loot/seed"],
        &[(0, "LootTableSeed")],
    ),
    ("player_head", ["SkullOwner", "minecraft:profile"], &[(0, "SkullOwner"), (3818, "profile")]),
    (
        "*_banner",
        ["BlockEntityTag/Patterns", "minecraft:banner_patterns"],
        &[(0, "Patterns"), (3818, "patterns")],
    ),
    ("decorated_pot", ["BlockEntityTag/sherds", "minecraft:pot_decorations"], &[(0, "sherds")]),
];

/// Where the item keeps each value, and what its block entity calls it.
fn kept_by(item: Item, form: Form) -> impl Iterator<Item = (Path, &'static str)> {
    KEPT.into_iter().filter(move |row| is_one_of(item, row.0)).map(move |(_, path, names)| {
        (path, names.iter().rfind(|name| name.0 <= form.0).unwrap_or(&names[0]).1)
    })
}

/// The stack that the block at `pos` drops, with what it keeps of the block's data.
pub(crate) fn onto_item(
    level: &Level,
    pos: BlockPos,
    state: BlockState,
    mut stack: ItemStack,
) -> ItemStack {
    let Some(entity) = level.data(pos) else { return stack };
    if state.kind() == Kind::ShulkerBox {
        let held = entity.items.iter().filter(|stack| is_held(state, stack));
        stack.set_contents(&held.cloned().collect::<Vec<_>>());
    }
    let (form, mut tags) = (Form(level.data_version()), unpack(&entity.payload));
    let values = kept_by(stack.item, form).filter_map(|(path, name)| {
        // Old files hold an empty lock for none.
        let is_blank = |value: &Value| matches!(value, Value::String(text) if text.is_empty());
        Some((path, tags.remove(name).filter(|value| !is_blank(value))?))
    });
    values.fold(Data::empty(form), |data, (path, value)| data.with(path, value)).over(stack)
}

/// Gives the block at `pos` what it keeps of the item that has just placed it.
pub(crate) fn onto_block(level: &mut Level, pos: BlockPos, stack: &ItemStack) {
    let form = Form(level.data_version());
    let data = Data::of(stack, form);
    let tags = kept_by(stack.item, form)
        .filter_map(|(path, name)| Some((name.to_owned(), data.get(path)?.clone())));
    let payload = pack(&tags.collect());
    level.store_data(pos, |entity| entity.payload = payload);
    level.store_items(pos, stack.contents().to_vec());
}

/// The book on a lectern. One that only its pages describe is a book and quill.
pub(crate) fn book(lectern: &BlockEntity) -> Option<ItemStack> {
    let Some(Value::Compound(mut tags)) = unpack(&lectern.payload).remove("Book") else {
        return lectern.book.map(|_| ItemStack::new(0, Item::WRITABLE_BOOK, 1));
    };
    let Some(Value::String(id)) = tags.remove("id") else { return None };
    tags.retain(|name, _| !name.eq_ignore_ascii_case("count"));
    let mut book = ItemStack::new(0, Item::from_name(&id)?, 1);
    book.payload = pack(&tags);
    Some(book)
}

/// Whether bees are in the hive at `pos`.
pub(crate) fn has_bees(level: &Level, pos: BlockPos) -> bool {
    let tags = level.data(pos).map(|hive| unpack(&hive.payload)).unwrap_or_default();
    ["Bees", "bees"]
        .into_iter()
        .any(|name| matches!(tags.get(name), Some(Value::List(bees)) if !bees.is_empty()))
}
