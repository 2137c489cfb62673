//! `redwire ports`.

use std::path::PathBuf;
use std::process::ExitCode;

use redwire::BlockBox;
use redwire_testbench::Draft;
use serde_json::{Value, json};

use super::shared::say;
use crate::options::LoadOptions;
use crate::warnings::warn;

#[derive(clap::Args)]
pub struct Args {
    /// A schematic, structure or world. The draft names it by this path
    build: PathBuf,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    load: LoadOptions,
}

pub fn run(args: &Args) -> anyhow::Result<ExitCode> {
    let build = args.load.load(&args.build)?;
    let draft = Draft::new(&build);
    if draft.is_empty() {
        warn("the build has no switches, lamps or lines of hoppers, so the draft has no ports");
    }
    if args.json {
        let ports = |is_input| -> Value {
            let ports = draft.ports().iter().filter(|port| port.is_input() == is_input);
            let blocks = |positions: &[_]| {
                positions.iter().map(|&pos| json!(<[i32; 3]>::from(pos))).collect::<Value>()
            };
            ports.map(|port| (port.name(), blocks(port.positions()))).collect()
        };
        let containers = draft.containers().map(|(name, pos)| (name, json!(<[i32; 3]>::from(pos))));
        say(json!({
            "inputs": ports(true),
            "outputs": ports(false),
            "containers": containers.collect::<Value>(),
            "areas": boxes(draft.areas()),
            "screens": boxes(draft.screens()),
        }))?;
    } else {
        say(draft.to_toml(&args.build.to_string_lossy()))?;
    }
    Ok(ExitCode::SUCCESS)
}

fn boxes<'a>(named: impl Iterator<Item = (&'a str, BlockBox)>) -> Value {
    let list = <[i32; 3]>::from;
    named
        .map(|(name, area)| (name, json!({ "from": list(area.min), "to": list(area.max) })))
        .collect()
}
