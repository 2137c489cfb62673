//! The live page as one file, with its examples and the blocks that can be placed.

use base64::Engine as _;
use base64::prelude::BASE64_STANDARD;
use redwire::{BlockPos, Build, World};
use serde_json::{Value, json};

use crate::packing::{Module, assemble, modules, packed};
use crate::{Image, Picture, ViewError};

const MODULES: &[Module] = modules!["live":
    "backend" "controls" "downloads" "events" "files" "heading" "inspector" "keys" "lint" "main" "notices"
    "opening" "pins" "protocol" "run" "scene" "screen" "tests" "tools" "transport" "view"
    "warnings" "why" "widgets"
];

macro_rules! examples {
    ($($name:literal: $about:literal,)*) => {
        &[$((
            $name,
            $about,
            include_bytes!(concat!("../../page/examples/", $name, ".schem")),
            include_bytes!(concat!("../../page/examples/", $name, ".toml")),
        )),*]
    };
}

/// The name, a line about it, the build and the testbench.
const EXAMPLES: &[(&str, &str, &[u8], &[u8])] = examples![
    "adder": "Set two numbers, and watch the carry ripple.",
    "counter": "Press the button to count to 15.",
    "shop": "Put a diamond in, and get a loaf.",
    "sugar-cane": "An observer and a piston harvest it.",
];

/// The state of each block to place. The page turns it by the face that is clicked and the way that
/// the camera looks, where `page/live/tools.js` has a rule for it.
const PALETTE: &[&str] = &[
    "redstone_wire[east=side,west=side,power=15]",
    "repeater",
    "comparator",
    "redstone_torch",
    "lever[face=floor]",
    "stone_button[face=floor]",
    "redstone_lamp",
    "redstone_block",
    "smooth_stone",
    "glass",
    "smooth_stone_slab[type=top]",
    "target",
    "observer",
    "piston[facing=south]",
    "sticky_piston[facing=south]",
    "slime_block",
    "hopper",
    "dropper[facing=south]",
    "barrel",
];

/// The engine in WebAssembly.
#[derive(Clone, Copy, Debug)]
pub struct Engine<'a> {
    /// What wasm-bindgen writes for a classic script.
    pub glue: &'a str,
    pub module: &'a [u8],
}

/// With no engine, the page asks the server that it came from.
pub fn html(engine: Option<Engine>) -> Result<String, ViewError> {
    let examples: Result<Value, _> = EXAMPLES.iter().map(example).collect();
    let palette: Result<Value, _> = PALETTE.iter().copied().map(palette_entry).collect();
    let worker = engine.map(|it| [it.glue, include_str!("../../page/live/worker.js")].concat());
    let settings = json!({ "examples": examples?, "palette": palette?, "worker": worker });
    let settings = packed(|out| Ok(serde_json::to_writer(out, &settings)?))?;
    let module = packed(|out| out.write_all(engine.map_or(&[], |it| it.module)))?;
    let (template, style) =
        (include_str!("../../page/live/index.html"), include_str!("../../page/live/style.css"));
    Ok(assemble(template, style, MODULES)
        .replace("@CONNECT@", if engine.is_some() { "'none'" } else { "'self'" })
        .replace("@SETTINGS@", &settings)
        .replace("@ENGINE@", &module))
}

fn example(&(name, about, build, bench): &(&str, &str, &[u8], &[u8])) -> Result<Value, ViewError> {
    let picture = Picture { scale: Some(14), ..Picture::default() };
    let image = picture.draw_build(&Build::from_bytes(build).expect("the examples are sound"))?;
    let files = [("toml", bench), ("schem", build)].map(|(extension, bytes)| {
        json!({ "name": format!("{name}.{extension}"), "bytes": BASE64_STANDARD.encode(bytes) })
    });
    Ok(json!({ "name": name, "about": about, "picture": address(&image)?, "files": files }))
}

fn palette_entry(state: &str) -> Result<Value, ViewError> {
    let (mut world, pos) = (World::new(), BlockPos::default());
    world.set(pos, state.parse().expect("the palette has states"));
    let image = Picture { scale: Some(32), ..Picture::default() }.draw(&world, pos)?;
    Ok(json!({ "block": world.get(pos).block().name(), "picture": address(&image)? }))
}

fn address(image: &Image) -> Result<String, ViewError> {
    let mut png = Vec::new();
    image.write_png(&mut png)?;
    Ok(format!("data:image/png;base64,{}", BASE64_STANDARD.encode(png)))
}
