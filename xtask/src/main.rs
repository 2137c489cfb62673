//! The project's own tasks: `cargo xtask --help`.

use std::process::ExitCode;

use clap::Parser;
use redwire_xtask::random::proofs;
use redwire_xtask::{bench, block_page, codegen, conformance, verilog, web};

#[derive(Parser)]
#[command(bin_name = "cargo xtask", about)]
enum Task {
    /// Run the project's cases, and those in any given folders, on both engines.
    Conformance(conformance::Args),
    /// Hold `prove` against exhaustive simulation.
    Proofs(proofs::Args),
    /// Time the project's circuits and those in any given folders, and run criterion.
    Bench(bench::Args),
    /// One timed run of `bench`, in a process of its own.
    #[command(hide = true)]
    BenchJob,
    /// Write docs/blocks.md.
    Blocks,
    /// Generate the block and item tables from minecraft-data.
    Codegen(codegen::Args),
    /// Hold the Verilog of random circuits to the reference engine, in Icarus Verilog.
    Verilog(verilog::Args),
    /// Write target/web/redwire.html: the live page, with the engine in WebAssembly.
    Web,
}

fn main() -> ExitCode {
    let outcome = match Task::parse() {
        Task::Conformance(args) => conformance::run(&args),
        Task::Proofs(args) => proofs::run(&args),
        Task::Bench(args) => bench::run(&args),
        Task::BenchJob => bench::serve(),
        Task::Blocks => block_page::run(),
        Task::Codegen(args) => codegen::run(&args),
        Task::Verilog(args) => verilog::run(&args),
        Task::Web => web::run(),
    };
    if let Err(error) = &outcome {
        eprintln!("error: {error:#}");
    }
    ExitCode::from(u8::from(outcome.is_err()))
}
