//! Holds the Verilog of random circuits to the reference engine, in Icarus Verilog.

mod icarus;
mod sample;

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail, ensure};
use rayon::prelude::*;
use redwire::GameTicks;
use redwire_verilog::{Error, ExportOptions, Form, Module, export};

use self::sample::{Sample, Step};
use crate::table;

#[derive(clap::Args)]
pub struct Args {
    /// How many circuits to try
    #[arg(long, default_value_t = 200)]
    random: u64,
    /// The first seed
    #[arg(long, default_value_t = 0)]
    seed: u64,
}

/// What became of one form of one circuit.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Outcome {
    Refused,
    HasCaveats,
    Equal,
    EqualDespiteReport,
    DiffersAfterReport,
}

pub fn run(args: &Args) -> Result<()> {
    let try_seed = |seed| check(seed).with_context(|| format!("seed {seed}"));
    let seeds = args.seed..args.seed.saturating_add(args.random);
    let outcomes: Vec<_> = seeds.into_par_iter().map(try_seed).collect::<Result<_>>()?;
    let mut counts = BTreeMap::<_, [u64; 2]>::new();
    for pair in outcomes {
        for (form, outcome) in pair.into_iter().enumerate() {
            counts.entry(outcome).or_default()[form] += 1;
        }
    }
    let row = |(outcome, counts): (&Outcome, &[u64; 2])| {
        let name = match outcome {
            Outcome::Refused => "refused",
            Outcome::HasCaveats => "differs, and has a caveat",
            Outcome::Equal => "equal",
            Outcome::EqualDespiteReport => "equal, though a race or burnout is reported",
            Outcome::DiffersAfterReport => "differs after a race or burnout is reported",
        };
        vec![name.to_owned(), counts[0].to_string(), counts[1].to_string()]
    };
    table::print(&["", "clocked", "combinational"], &counts.iter().map(row).collect::<Vec<_>>());
    // Otherwise refusing all, or reporting all, would pass.
    let equal = counts.get(&Outcome::Equal).copied().unwrap_or_default();
    ensure!(
        args.random < 100 || (equal[0] * 4 >= args.random && equal[1] * 10 >= args.random),
        "too few circuits are equal with nothing reported"
    );
    Ok(())
}

fn check(seed: u64) -> Result<[Outcome; 2]> {
    let sample = Sample::new(seed)?;
    let in_form = |form| {
        let mut options = ExportOptions::named("circuit");
        options.form = Some(form);
        match export(&sample.fixture, &options) {
            Ok(module) => compare(&sample, &module).with_context(|| format!("the {form} form")),
            Err(Error::Undescribed(_) | Error::Memory(_) | Error::NoOutputs) => {
                Ok(Outcome::Refused)
            }
            Err(error) => Err(error.into()),
        }
    };
    Ok([in_form(Form::Clocked)?, in_form(Form::Combinational)?])
}

fn compare(sample: &Sample, module: &Module) -> Result<Outcome> {
    let steps = match module.form {
        Form::Clocked => sample.tick_by_tick()?,
        _ => sample.at_rest(GameTicks(2_000))?,
    };
    let run = icarus::simulate(module, sample.fixture.ports(), &steps)?;
    for report in run.reports.iter().filter(|report| report.is_race) {
        let is_listed = module.races.iter().any(|race| race.pos == Some(report.pos));
        ensure!(is_listed, "the gate at {} races, and is not listed", report.pos);
    }
    let differs = |(step, got): (&Step, &Vec<u64>)| step.outputs != *got;
    let Some(first) = steps.iter().zip(&run.outputs).position(differs) else {
        return Ok(if run.reports.is_empty() {
            Outcome::Equal
        } else {
            Outcome::EqualDespiteReport
        });
    };
    // A race among the inputs shows before the edge at which it is reported.
    if run.reports.iter().any(|report| report.tick <= first + 1) {
        return Ok(Outcome::DiffersAfterReport);
    }
    if !module.caveats.is_empty() {
        return Ok(Outcome::HasCaveats);
    }
    let outputs = sample.fixture.ports().iter().filter(|port| !port.is_input());
    let values = outputs.zip(steps[first].outputs.iter().zip(&run.outputs[first]));
    let wrong = values.filter(|(_, (want, got))| want != got).map(|(port, (want, got))| {
        let (simulator, at) = (sample.fixture.simulator(), port.positions()[0]);
        format!("{} at {at} has {got}, not {want}", simulator.block(simulator.origin() + at))
    });
    bail!("at step {first}, {}", wrong.collect::<Vec<_>>().join("; "))
}
