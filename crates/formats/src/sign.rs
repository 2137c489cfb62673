//! The text on signs.

use redwire_blocks::BlockPos;
use serde_json::Value as Json;
use valence_nbt::Value;
use valence_nbt::value::ValueRef;

use crate::Build;
use crate::nbt::{self, Fields};
use crate::versions::{self, TEXT_AS_TAGS};

/// The tags of a sign's lines before 1.20.
pub(crate) const LINES: [&str; 4] = ["Text1", "Text2", "Text3", "Text4"];

impl Build {
    /// The lines on the sign at an absolute position, without formatting and without blank ones:
    /// those of its front, then those of its back.
    pub fn sign_text(&self, pos: BlockPos) -> Option<Vec<String>> {
        if !self.world.get(pos).block().name().ends_with("_sign") {
            return None;
        }
        let tags = nbt::unpack(&self.world.block_entity(pos)?.payload).ok()?;
        let version = versions::effective(&self.carried);
        let mut lines = Vec::new();
        for side in ["front_text", "back_text"] {
            if let Some(Value::List(messages)) = tags.child(side).and_then(|s| s.get("messages")) {
                lines.extend(messages.iter().map(|message| line(message, version)));
            }
        }
        if lines.is_empty() {
            let old = LINES.iter().filter_map(|&key| tags.get(key));
            lines.extend(old.map(|message| line(message.as_value_ref(), versions::OURS)));
        }
        lines.retain(|line| !line.trim().is_empty());
        Some(lines)
    }

    /// Every sign with text on it, by absolute position and sorted by it.
    pub fn signs(&self) -> Vec<(BlockPos, Vec<String>)> {
        let all = self.world.block_entities().filter_map(|(p, _)| Some((p, self.sign_text(p)?)));
        let mut signs: Vec<_> = all.filter(|(_, lines)| !lines.is_empty()).collect();
        signs.sort();
        signs
    }
}

/// A text without its formatting.
pub(crate) fn line(message: ValueRef, version: i32) -> String {
    match message {
        ValueRef::String(text)
            if is_json(text) && (version < TEXT_AS_TAGS || text.starts_with('{')) =>
        {
            json_text(&serde_json::from_str(text).unwrap_or_default())
        }
        other => tag_text(other),
    }
}

/// Whether a text is a JSON component. A bare number or word is valid JSON too, but is meant as it
/// stands, except for the `null` that some versions write for an empty line.
pub(crate) fn is_json(text: &str) -> bool {
    (text.starts_with(['{', '"', '[']) || text == "null")
        && serde_json::from_str::<Json>(text).is_ok()
}

fn json_text(component: &Json) -> String {
    match component {
        Json::Null => String::new(),
        Json::String(text) => text.clone(),
        Json::Array(parts) => parts.iter().map(json_text).collect(),
        Json::Object(_) => json_text(&component["text"]) + &json_text(&component["extra"]),
        other => other.to_string(),
    }
}

fn tag_text(component: ValueRef) -> String {
    match component {
        ValueRef::String(text) => text.clone(),
        ValueRef::List(parts) => parts.iter().map(tag_text).collect(),
        // A list of mixed types wraps each entry in a compound, under an empty name.
        ValueRef::Compound(parts) => (["", "text", "extra"].iter())
            .filter_map(|&key| Some(tag_text(parts.get(key)?.as_value_ref())))
            .collect(),
        _ => String::new(),
    }
}
