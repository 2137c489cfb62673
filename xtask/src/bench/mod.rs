//! `cargo xtask bench`: times whole workloads, in turn with the peers, and runs criterion.

mod entities;
mod generated;
mod given;
mod job;
mod machines;
mod mixed;
mod peers;
mod report;
mod riscv;
mod worker;
mod workload;

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

pub use worker::serve;

use job::{Job, Measurement};
use workload::{Setting, Workload};

/// What the criterion benchmarks are called among the workloads.
const CRITERION: &str = "criterion";

#[derive(clap::Args)]
pub struct Args {
    /// Folders of builds, testbenches and piston door cases, searched all the way down.
    folders: Vec<PathBuf>,
    /// Also time Redpiler and Nucleation's tick engine, after installing them into target/peers.
    #[arg(long)]
    peers: bool,
    /// The Python, 3.12 or later, to install the peers with.
    #[arg(long, requires = "peers")]
    python: Option<PathBuf>,
    /// Run only the workloads whose name contains one of these texts.
    #[arg(long, value_name = "TEXT", value_delimiter = ',')]
    filter: Vec<String>,
    /// How often to time each contender.
    #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u32).range(1..))]
    runs: u32,
    /// Run this percentage of each workload's length. Testbenches always run whole.
    #[arg(long, default_value_t = 100, value_parser = clap::value_parser!(u32).range(1..))]
    percent: u32,
    /// Print the names of the workloads and run none.
    #[arg(long)]
    list: bool,
}

pub fn run(args: &Args) -> Result<()> {
    let mut workloads = generated::workloads();
    workloads.extend(entities::workloads());
    let listed = args.folders.iter().map(|folder| crate::files_under(folder));
    workloads.extend(given::workloads(&listed.collect::<Result<Vec<_>>>()?.concat()));
    let is_wanted =
        |name: &str| args.filter.is_empty() || args.filter.iter().any(|f| name.contains(f));
    workloads.retain(|workload| is_wanted(&workload.name));
    ensure!(
        is_wanted(CRITERION) || !workloads.is_empty(),
        "no workload has such a name: see --list"
    );
    if args.list {
        let names = workloads.iter().map(|workload| workload.name.as_str());
        names.chain(is_wanted(CRITERION).then_some(CRITERION)).for_each(|name| println!("{name}"));
        return Ok(());
    }

    let python = args.peers.then(|| peers::install(args.python.as_deref())).transpose()?;
    let scratch = tempfile::tempdir()?;
    let setting =
        Setting { scratch: scratch.path().into(), scale: f64::from(args.percent) / 100.0 };
    println!(
        "In brackets: a figure divided by the first row's. A run time of 2.00x is half its speed."
    );
    let mut failed = 0;
    for workload in &workloads {
        if let Err(error) = time(workload, &setting, args.runs, python.as_deref()) {
            println!("\nFAILED {}: {error:#}", workload.name);
            failed += 1;
        }
    }
    if is_wanted(CRITERION) {
        run_criterion()?;
    }
    ensure!(failed == 0, "{failed} of {} workloads failed", workloads.len());
    Ok(())
}

/// The contenders take turns, so that a slow spell of the machine falls on all of them.
fn time(workload: &Workload, setting: &Setting, runs: u32, python: Option<&Path>) -> Result<()> {
    let mut contenders = (workload.prepare)(setting)?;
    contenders.retain(|contender| python.is_some() || !contender.job.engine.is_peer());
    let mut measurements = vec![Vec::new(); contenders.len()];
    for _ in 0..runs {
        for (contender, own) in contenders.iter().zip(&mut measurements) {
            own.push(measure(&contender.job, setting, python).context(contender.label.clone())?);
        }
    }
    report::print(&workload.name, &contenders, &measurements);
    Ok(())
}

fn measure(job: &Job, setting: &Setting, python: Option<&Path>) -> Result<Measurement> {
    let (program, argument) = match python.filter(|_| job.engine.is_peer()) {
        Some(python) => (python.into(), crate::workspace_root().join("xtask/peers/run_job.py")),
        None => (std::env::current_exe()?, "bench-job".into()),
    };
    let input = setting.scratch.join("job.json");
    fs::write(&input, serde_json::to_vec(job)?)?;
    let mut child = Command::new::<PathBuf>(program);
    let output = child.arg(argument).stdin(File::open(input)?).stderr(Stdio::inherit()).output()?;
    ensure!(output.status.success(), "its process ended with {}", output.status);
    Ok(serde_json::from_slice(&output.stdout)?)
}

fn run_criterion() -> Result<()> {
    println!();
    peers::run(
        Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()))
            .current_dir(crate::workspace_root())
            .args(["bench", "--quiet", "--package", "redwire-benches", "--"])
            .args(["--warm-up-time", "1", "--measurement-time", "2", "--sample-size", "20"]),
    )
}
