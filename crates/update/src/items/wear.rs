//! How a tool wears out.

use redwire_blocks::Item;
use redwire_world::ItemStack;
use valence_nbt::Value;

use crate::crafting::data::{Data, Form, Path};
use crate::level::Level;

const DAMAGE: Path = ["Damage", "minecraft:damage"];
const MAX_DAMAGE: Path = ["", "minecraft:max_damage"];
const UNBREAKABLE: Path = ["Unbreakable", "minecraft:unbreakable"];
const ENCHANTMENTS: Path = ["Enchantments", "minecraft:enchantments"];

/// Shears or flint and steel after one more use. A tool that breaks leaves its stack.
pub(crate) fn worn(level: &mut Level, tool: ItemStack) -> ItemStack {
    let data = Data::of(&tool, Form(level.data_version()));
    let number = |path| data.get(path).and_then(Value::as_i32);
    let is_unbreakable = data.get(UNBREAKABLE).is_some() && number(UNBREAKABLE) != Some(0);
    // With Unbreaking III, one use in four wears it.
    let spares = data.get(ENCHANTMENTS).and_then(unbreaking).unwrap_or(0).clamp(0, 255) as u32;
    if is_unbreakable || (spares > 0 && level.run.random.below(spares + 1) > 0) {
        return tool;
    }
    let life = number(MAX_DAMAGE).unwrap_or(if tool.item == Item::SHEARS { 238 } else { 64 });
    match number(DAMAGE).unwrap_or(0).max(0).saturating_add(1) {
        damage if damage < life => data.with(DAMAGE, damage).over(tool),
        _ => tool.part(tool.slot, tool.count - 1),
    }
}

/// Enchantments are a list in a `tag`. As a component they are by name, until 1.21.5 in `levels`.
fn unbreaking(enchantments: &Value) -> Option<i32> {
    let is_it = |name: &str| name.trim_start_matches("minecraft:") == "unbreaking";
    match enchantments {
        Value::List(valence_nbt::List::Compound(all)) => all
            .iter()
            .find(|one| matches!(one.get("id"), Some(Value::String(name)) if is_it(name)))?
            .get("lvl")?
            .as_i32(),
        Value::Compound(all) => match all.get("levels") {
            Some(levels) => unbreaking(levels),
            None => all.iter().find(|(name, _)| is_it(name))?.1.as_i32(),
        },
        _ => None,
    }
}
