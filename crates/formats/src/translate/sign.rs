//! Signs, which have two sides from 1.20 on.

use valence_nbt::{Compound, List, Value, compound};

use super::Translator;
use super::text::{AS_TAGS, list_of};
use crate::nbt::Fields;
use crate::sign::{LINES, is_json, line};
use crate::versions::FLATTENING;

const TWO_SIDES: i32 = 3439;
/// A tag of the sign, and its name on a side.
const LOOKS: [(&str, &str); 2] = [("Color", "color"), ("GlowingText", "has_glowing_text")];

impl Translator<'_> {
    pub(super) fn sign(&mut self, id: &str, tags: &mut Compound) {
        if !id.ends_with("sign") {
            return;
        }
        // The oldest signs have plain lines.
        for name in LINES.into_iter().filter(|_| self.crosses(FLATTENING)) {
            if let Some(text) = tags.text(name).filter(|text| !is_json(text)) {
                tags.insert(name, serde_json::Value::from(text).to_string());
            }
        }
        let has_lines = LINES.iter().any(|&name| tags.contains_key(name));
        let mut from = self.from;
        if self.to >= TWO_SIDES && has_lines && !tags.contains_key("front_text") {
            add_sides(tags);
            from = from.min(TWO_SIDES);
        }
        for side in ["front_text", "back_text"] {
            let Some(Value::Compound(side)) = tags.get_mut(side) else { continue };
            for (_, lines) in side.iter_mut().filter(|(name, _)| name.ends_with("messages")) {
                Translator { from, losses: self.losses, ..*self }.texts(lines, 0);
            }
        }
        if self.to < TWO_SIDES {
            self.keep_front(tags);
        }
    }

    fn keep_front(&mut self, tags: &mut Compound) {
        let messages = |side: &Compound| match side.get("messages") {
            Some(Value::List(lines)) => lines.iter().map(|line| line.to_value()).collect(),
            _ => Vec::new(),
        };
        let back = messages(&tags.take_child("back_text").unwrap_or_default());
        if back.iter().any(|text| !line(text.as_value_ref(), AS_TAGS - 1).is_empty()) {
            self.lose("signs whose back is left out, as before 1.20 they have none");
        }
        tags.remove("is_waxed");
        let Some(mut front) = tags.take_child("front_text") else { return };
        tags.extend(LINES.map(String::from).into_iter().zip(messages(&front)));
        tags.extend(LOOKS.iter().filter_map(|&(old, new)| Some((old.into(), front.remove(new)?))));
    }
}

fn add_sides(tags: &mut Compound) {
    const EMPTY: &str = r#""""#;
    let back = compound! {
        "messages" => List::String(vec![EMPTY.into(); 4]),
        "color" => "black",
        "has_glowing_text" => false,
    };
    let as_json = |text: Option<Value>| match text {
        Some(Value::String(text)) if text == "null" => EMPTY.into(),
        Some(Value::String(text)) if !is_json(&text) => {
            serde_json::Value::from(text).to_string().into()
        }
        other => other.unwrap_or(EMPTY.into()),
    };
    let mut front = back.clone();
    front.insert("messages", list_of(LINES.map(|name| as_json(tags.remove(name))).into()));
    front.extend(LOOKS.iter().filter_map(|&(old, new)| Some((new.into(), tags.remove(old)?))));
    tags.extend(compound! { "front_text" => front, "back_text" => back, "is_waxed" => false });
}
