//! `redwire ports`.

use std::path::PathBuf;
use std::process::ExitCode;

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
    if draft.ports().is_empty() {
        warn("the build has no levers, buttons, plates or lamps, so the draft has no ports");
    }
    if args.json {
        let ports = |is_input| -> Value {
            let ports = draft.ports().iter().filter(|port| port.is_input() == is_input);
            let blocks = |positions: &[_]| {
                positions.iter().map(|&pos| json!(<[i32; 3]>::from(pos))).collect::<Value>()
            };
            ports.map(|port| (port.name(), blocks(port.positions()))).collect()
        };
        say(json!({ "inputs": ports(true), "outputs": ports(false) }))?;
    } else {
        say(draft.to_toml(&args.build.to_string_lossy()))?;
    }
    Ok(ExitCode::SUCCESS)
}
