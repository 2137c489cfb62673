//! Packs the page, its script and the run into one file.

use std::collections::BTreeMap;
use std::io::{self, BufWriter};

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use flate2::Compression;
use flate2::write::GzEncoder;

use super::data::Data;

macro_rules! modules {
    ($($name:literal),*) => {
        [$((concat!("viewer/", $name, ".js"), include_str!(concat!("../../page/script/", $name, ".js")))),*]
    };
}

/// The script's modules, by the names under which they import one another.
const MODULES: &[(&str, &str)] = &modules![
    "camera",
    "connections",
    "dom",
    "entities",
    "events",
    "gl",
    "inspector",
    "keys",
    "main",
    "meshes",
    "overlay",
    "panels",
    "pick",
    "pointer",
    "recording",
    "renderer",
    "rows",
    "selection",
    "sprites",
    "timeline",
    "transport",
    "viewport",
    "visible",
    "waves",
    "words"
];

/// The run goes in as base 64, so no text in it can be taken for markup.
pub fn pack(data: &Data) -> io::Result<String> {
    let mut json = BufWriter::new(GzEncoder::new(Vec::new(), Compression::default()));
    serde_json::to_writer(&mut json, data)?;
    let recording = BASE64_STANDARD.encode(json.into_inner()?.finish()?);
    let address =
        |source| format!("data:text/javascript;base64,{}", BASE64_STANDARD.encode(source));
    let imports: BTreeMap<_, _> =
        MODULES.iter().map(|&(name, source)| (name, address(source))).collect();
    Ok(include_str!("../../page/index.html")
        .replace("@STYLE@", include_str!("../../page/style.css"))
        .replace("@MODULES@", &serde_json::json!({ "imports": imports }).to_string())
        .replace("@RECORDING@", &recording))
}
