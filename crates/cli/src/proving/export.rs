//! `redwire export`.

use std::path::PathBuf;
use std::process::ExitCode;

use redwire_testbench::Testbench;
use redwire_verilog::{Error, ExportOptions, Form, Module, Note, identifier};
use serde_json::{Value, json};

use crate::options::{SimOptions, tell};
use crate::output::Outputs;
use crate::testing::shared::{self, counted, say};
use crate::warnings::{self, warn};

/// The file and `--json` have them all.
const CAVEATS_SHOWN: usize = 10;

#[derive(clap::Args)]
pub struct Args {
    /// A testbench file, which gives the ports
    bench: PathBuf,
    /// The Verilog file to write
    #[arg(short, long, value_name = "OUT.v")]
    output: PathBuf,
    /// The module's name [default: the testbench's]
    #[arg(long, value_name = "NAME")]
    module: Option<String>,
    /// Write the clocked form, a clock to a game tick, even if the circuit has no memory
    #[arg(long)]
    clocked: bool,
    /// Write the outputs at rest, or fail if the circuit has memory
    #[arg(long, conflicts_with = "clocked")]
    combinational: bool,
    /// Start from the build as this test has it, with its own `paste` and `setup`
    #[arg(long, value_name = "NAME")]
    test: Option<String>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    simulation: SimOptions,
}

pub fn run(args: &Args) -> anyhow::Result<ExitCode> {
    let bench = Testbench::open(&args.bench)?;
    let mut outputs = Outputs::sparing_benches([(&args.bench, &bench)], &args.simulation);
    let output = outputs.claim_report(Some(&args.output))?;
    let mut fixture = shared::load(&bench, &args.simulation)?;
    if let Some(test) = &args.test {
        fixture = fixture.for_test(test)?.into_owned();
        fixture.warnings().iter().for_each(warn);
    }
    let options = args.options();
    let module = match redwire_verilog::export(&fixture, &options) {
        Ok(module) => module,
        Err(error @ (Error::ModuleName(_) | Error::LongName(_))) => return Err(error.into()),
        Err(error) => return args.refuse(&error),
    };
    output.iter().try_for_each(|output| output.write(module.text.as_bytes()))?;
    args.report(&options.name, &module)?;
    Ok(ExitCode::SUCCESS)
}

impl Args {
    fn options(&self) -> ExportOptions {
        let stem = self.bench.file_stem().unwrap_or_default().to_string_lossy();
        let mut options =
            ExportOptions::named(self.module.clone().unwrap_or_else(|| identifier(&stem)));
        options.form = (self.clocked.then_some(Form::Clocked))
            .or(self.combinational.then_some(Form::Combinational));
        options
    }

    fn refuse(&self, error: &Error) -> anyhow::Result<ExitCode> {
        tell("error", error);
        let reasons = match error {
            Error::Undescribed(reasons) => {
                if reasons.iter().any(|reason| reason.pos.is_some()) {
                    tell("help", "--assume piston=glass, or the like, leaves out a kind of block");
                }
                &reasons[..]
            }
            Error::Memory(reason) => std::slice::from_ref(reason),
            _ => &[],
        };
        if self.json {
            let (error, reasons) = (error.to_string(), notes_json(reasons));
            say(json!({ "error": error, "reasons": reasons, "warnings": warnings::given() }))?;
        }
        Ok(ExitCode::FAILURE)
    }

    fn report(&self, name: &str, module: &Module) -> std::io::Result<()> {
        module.caveats.iter().take(CAVEATS_SHOWN).for_each(warn);
        if let more @ 1.. = module.caveats.len().saturating_sub(CAVEATS_SHOWN) {
            warn(format_args!("and {more} more, which the head of the file lists"));
        }
        if self.json {
            return say(json!({
                "module": name,
                "form": module.form.to_string(),
                "clock": module.clock,
                "gates": module.gates,
                "memory": module.memory.as_ref().map(note_json),
                "caveats": notes_json(&module.caveats),
                "races": notes_json(&module.races),
                "warnings": warnings::given(),
            }));
        }
        // On standard error, so that `-o /dev/stdout` gives nothing but Verilog.
        let gates = counted(module.gates as u64, "gate");
        tell(
            "wrote",
            format_args!("{}: `{name}`, {}, {gates}", self.output.display(), module.form),
        );
        if let Some(clock) = &module.clock {
            module.memory.iter().for_each(|it| tell("note", format_args!("it has memory: {it}")));
            tell("note", format_args!("each rising edge of `{clock}` runs one game tick"));
            let places = counted(module.races.len() as u64, "gate");
            let assumed =
                format!("it assumes no burnout, and no race at {places} marked in the file");
            tell("note", format_args!("{assumed}; define REDWIRE_CHECK to check a simulation"));
        }
        Ok(())
    }
}

fn note_json(note: &Note) -> Value {
    json!({ "pos": note.pos.map(<[i32; 3]>::from), "message": note.message })
}

fn notes_json(notes: &[Note]) -> Value {
    notes.iter().map(note_json).collect()
}
