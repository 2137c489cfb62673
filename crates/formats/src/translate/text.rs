//! Formatted text, which was first plain, then JSON, and is tags from 1.21.5 on.

use serde_json::Value as Json;
use valence_nbt::value::ValueRef;
use valence_nbt::{Compound, List, Value, compound};

use super::Translator;
use crate::sign::{is_json, line};

pub(super) use crate::versions::TEXT_AS_TAGS as AS_TAGS;

const EVENTS: [&str; 4] = ["clickEvent", "hoverEvent", "click_event", "hover_event"];

impl Translator<'_> {
    /// Translates a text of a kind that was plain before the version `json_since`.
    pub(super) fn text(&mut self, value: &mut Value, json_since: i32) {
        let is_string = matches!(value, Value::String(_));
        if !self.crosses(json_since) && !self.crosses(AS_TAGS) && (is_string || self.to >= AS_TAGS)
        {
            return;
        }
        let json = match &*value {
            Value::String(text) if (json_since..AS_TAGS).contains(&self.from) && is_json(text) => {
                serde_json::from_str(text).unwrap_or_default()
            }
            other => to_json(other.as_value_ref()),
        };
        let written = json.to_string();
        if EVENTS.iter().any(|event| written.contains(&format!("\"{event}\":"))) {
            self.lose("texts whose click or hover actions keep the form of another version");
        }
        *value = match self.to {
            AS_TAGS.. => to_tag(json),
            to if to >= json_since => written.into(),
            _ => line(ValueRef::String(&written), json_since).into(),
        };
    }

    pub(super) fn texts(&mut self, value: &mut Value, json_since: i32) {
        let Value::List(list) = value else { return };
        let before: Vec<_> = list.iter().map(|text| text.to_value()).collect();
        let mut after = before.clone();
        after.iter_mut().for_each(|text| self.text(text, json_since));
        if after != before {
            *list = list_of(after);
        }
    }
}

fn to_json(tag: ValueRef) -> Json {
    match tag {
        ValueRef::String(text) => text.as_str().into(),
        ValueRef::Byte(&flag) => (flag != 0).into(),
        ValueRef::List(parts) => parts.iter().map(to_json).collect(),
        ValueRef::Compound(fields) => match fields.get("") {
            Some(wrapped) => to_json(wrapped.as_value_ref()),
            None => fields.iter().map(|(name, tag)| (name, to_json(tag.as_value_ref()))).collect(),
        },
        ValueRef::IntArray(numbers) => numbers.into(),
        ValueRef::Float(_) | ValueRef::Double(_) => tag.as_f64().into(),
        _ => tag.as_i64().into(),
    }
}

fn to_tag(json: Json) -> Value {
    match json {
        Json::Null => "".into(),
        Json::Bool(flag) => flag.into(),
        Json::Number(number) => match number.as_i64() {
            Some(whole) => Value::Int(whole as i32),
            None => Value::Double(number.as_f64().unwrap_or_default()),
        },
        Json::String(text) => text.into(),
        Json::Array(parts) => list_of(parts.into_iter().map(to_tag).collect()).into(),
        // The game shortens a text without formatting, and items stack only if their names match.
        Json::Object(fields) if fields.len() == 1 && fields.contains_key("text") => {
            to_tag(fields["text"].clone())
        }
        Json::Object(fields) => {
            fields.into_iter().map(|(name, json)| (name, to_tag(json))).collect::<Compound>().into()
        }
    }
}

/// A list holds tags of one type, so one text with formatting makes compounds of them all.
pub(super) fn list_of(texts: Vec<Value>) -> List {
    let plain =
        |text: &Value| if let Value::String(text) = text { Some(text.clone()) } else { None };
    if let Some(strings) = texts.iter().map(plain).collect() {
        return List::String(strings);
    }
    let compounds = texts.into_iter().map(|text| match text {
        Value::Compound(fields) => fields,
        Value::String(text) => compound! { "text" => text },
        other => compound! { "" => other },
    });
    List::Compound(compounds.collect())
}
