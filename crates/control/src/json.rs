//! The JSON that replies have in common with the `redwire` command's `--json`.

use redwire::{BlockPos, Entity, Game, ItemStack};
use redwire_proof::StaticTiming;
use redwire_testbench::{OutputTiming, Timing, Transition};
use serde_json::{Value, json};

/// A number that JSON readers take exactly if it has 64 bits, and as text if it has more.
pub fn number(number: i128) -> Value {
    serde_json::Number::from_i128(number).map_or_else(|| number.to_string().into(), Value::Number)
}

/// An object with a [`number`] for each name.
pub fn values(values: &[(String, impl Into<i128> + Copy)]) -> Value {
    values.iter().map(|(name, value)| (name.clone(), number((*value).into()))).collect()
}

/// Each entity, with its position counted from `corner`.
pub fn entities(entities: &[Entity], corner: BlockPos, game: Game) -> Value {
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

/// Each stack, with what is inside it if it is a shulker box.
pub fn stacks(items: &[ItemStack], game: Game) -> Value {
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

/// The delays that were measured, and the longest paths.
pub fn timing(timing: &Timing, paths: &StaticTiming) -> Value {
    let outputs: Value = timing.outputs.iter().map(|it| (&it.name, output_timing(it))).collect();
    json!({
        "transitions": timing.transitions,
        "exhaustive": timing.is_exhaustive,
        "outputs": outputs,
        "static": paths,
    })
}

fn output_timing(output: &OutputTiming) -> Value {
    let transition = |it: &Transition| json!({ "from": values(&it.from), "to": values(&it.to), "press": it.press });
    let glitch = output.worst_glitch.as_ref().map(|glitch| {
        let changes = glitch.changes.iter().map(|(delay, value)| json!({ "tick": delay.0, "value": value }));
        let changes: Value = changes.collect();
        json!({ "transition": transition(&glitch.transition), "initial": glitch.initial, "changes": changes })
    });
    json!({
        "delay": output.worst.as_ref().map(|worst| worst.delay.0),
        "transition": output.worst.as_ref().map(|worst| transition(&worst.transition)),
        "path": output.worst.as_ref().map(|worst| &worst.chain),
        "glitches": output.glitches,
        "pulsing_bits": output.pulsing_bits,
        "worst_glitch": glitch,
    })
}
