//! `redwire convert`.

use std::io::{Write, stdout};
use std::path::PathBuf;

use super::save::BuildOutput;
use crate::options::LoadOptions;
use crate::output::Outputs;
use crate::warnings;

#[derive(clap::Args)]
pub struct Args {
    /// A schematic, a region file or a world's folder
    #[arg(value_name = "IN")]
    input: PathBuf,
    /// A .schem, .litematic, .nbt or .schematic file
    #[arg(value_name = "OUT")]
    output: PathBuf,
    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    load: LoadOptions,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let mut outputs = Outputs::sparing(args.load.files().chain([&*args.input]));
    let output = BuildOutput::claim(&mut outputs, &args.output, &args.input)?;
    let build = args.load.load(&args.input)?;
    let (format, warnings) = (output.format, warnings::given());
    let losses = output.save(&build)?;
    if args.json {
        let result = serde_json::json!({
            "format": format.to_string(),
            "warnings": warnings,
            "losses": losses,
        });
        writeln!(stdout(), "{result}")?;
    } else {
        writeln!(stdout(), "wrote {} as {format}", args.output.display())?;
    }
    Ok(())
}
