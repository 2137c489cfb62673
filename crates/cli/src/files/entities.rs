//! Entities as `run` and `info` report them.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use redwire::{BlockPos, Entity, Game, ItemStack};
use serde_json::{Value, json};

/// Each entity, with its position counted from `corner`.
pub fn to_json(entities: &[Entity], corner: BlockPos, game: Game) -> Value {
    let entry = |entity: &Entity| {
        let pos = [0, 1, 2].map(|axis| entity.pos[axis] - corner.corner()[axis]);
        json!({
            "n": entity.id.0,
            "type": format!("minecraft:{}", entity.kind.name()),
            "pos": pos,
            "velocity": entity.velocity,
            "items": stacks(entity.kind.items(), game),
        })
    };
    entities.iter().map(entry).collect()
}

fn stacks(items: &[ItemStack], game: Game) -> Value {
    let entry = |stack: &ItemStack| {
        let id = format!("minecraft:{}", stack.item.name_in(game));
        let mut entry = json!({ "slot": stack.slot, "id": id, "count": stack.count });
        if !stack.contents().is_empty() {
            entry["items"] = stacks(stack.contents(), game);
        }
        entry
    };
    items.iter().map(entry).collect()
}

/// The entities of each type, the most numerous first.
pub fn by_type(entities: &[Entity]) -> Vec<(&'static str, Vec<&Entity>)> {
    let mut types: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for entity in entities {
        types.entry(entity.kind.name()).or_default().push(entity);
    }
    let mut types: Vec<_> = types.into_iter().collect();
    types.sort_by_key(|(_, all)| Reverse(all.len()));
    types
}
