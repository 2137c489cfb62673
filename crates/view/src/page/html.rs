//! The viewer's page, with a run in it.

use std::io;

use super::data::Data;
use crate::packing::{Module, assemble, modules, packed};

const MODULES: &[Module] = modules!["viewer":
    "annotations" "connections" "entities" "events" "inspector" "keys" "main" "panels" "recording"
    "rows" "selection" "timeline" "transport" "viewport" "words"
];

pub fn pack(data: &Data) -> io::Result<String> {
    let (template, style) =
        (include_str!("../../page/viewer/index.html"), include_str!("../../page/viewer/style.css"));
    let recording = packed(|out| Ok(serde_json::to_writer(out, data)?))?;
    Ok(assemble(template, style, MODULES).replace("@RECORDING@", &recording))
}
