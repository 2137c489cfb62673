//! Packs a page with its style and its script into one file.

use std::collections::BTreeMap;
use std::io::{self, BufWriter, Write};

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use flate2::Compression;
use flate2::write::GzEncoder;

/// The name under which a module of the script is imported, and its source.
pub type Module = (&'static str, &'static str);

/// The modules of a folder of `page`.
macro_rules! modules {
    ($folder:literal: $($name:literal)*) => {
        &[$((
            concat!($folder, "/", $name, ".js"),
            include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/page/", $folder, "/", $name, ".js")),
        )),*]
    };
}
pub(crate) use modules;

const COMMON: &[Module] = modules!["common":
    "camera" "dom" "gl" "keys" "meshes" "overlay" "packed" "pick" "pointer" "renderer" "scene"
    "sprites" "stage" "visible" "waves"
];

/// Fills a template with a page's own style and modules, and with what both pages have.
pub fn assemble(template: &str, style: &str, modules: &[Module]) -> String {
    let address =
        |source| format!("data:text/javascript;base64,{}", BASE64_STANDARD.encode(source));
    let imports: BTreeMap<_, _> =
        COMMON.iter().chain(modules).map(|&(name, source)| (name, address(source))).collect();
    template
        .replace("@STYLE@", &[include_str!("../page/common/style.css"), style].concat())
        .replace("@SWITCHES@", include_str!("../page/common/switches.html"))
        .replace("@STAGE@", include_str!("../page/common/stage.html"))
        .replace("@WAVES@", include_str!("../page/common/waves.html"))
        .replace("@HELP@", include_str!("../page/common/help.html"))
        .replace("@MODULES@", &serde_json::json!({ "imports": imports }).to_string())
}

/// What is written, gzipped and in base 64, so that none of it can be taken for markup.
pub fn packed(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<String> {
    let mut zipped = BufWriter::new(GzEncoder::new(Vec::new(), Compression::default()));
    write(&mut zipped)?;
    Ok(BASE64_STANDARD.encode(zipped.into_inner()?.finish()?))
}
