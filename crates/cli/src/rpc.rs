//! `redwire rpc`.

use std::io::{stdin, stdout};
use std::path::PathBuf;
use std::process::ExitCode;

use redwire_control::{Server, Session, read_build};
use redwire_testbench::Testbench;

use crate::options::{SimOptions, tell};
use crate::output::has_extension;

#[derive(clap::Args)]
#[command(after_help = r#"Each line is one message of JSON-RPC 2.0, such as
  {"jsonrpc": "2.0", "id": 1, "method": "set", "params": {"port": "a", "value": 9}}
  {"jsonrpc": "2.0", "id": 2, "method": "run", "params": {"ticks": 80}}
  {"jsonrpc": "2.0", "id": 3, "method": "get", "params": {"port": "sum"}}
The reply to an unknown method lists them all."#)]
pub struct Args {
    /// A testbench (.toml), which gives ports, or a build
    #[arg(value_name = "BENCH_OR_BUILD")]
    path: PathBuf,
    #[command(flatten)]
    simulation: SimOptions,
}

pub fn run(args: &Args) -> anyhow::Result<ExitCode> {
    let options = args.simulation.open_options();
    let fixture = if has_extension(&args.path, &["toml"]) {
        Testbench::open(&args.path)?.load(&options)?
    } else {
        let build = read_build(&args.path, options.world_box)?;
        Testbench::parse(&args.path, "")?.attach(build, &options)?
    };
    let mut server = Server::new(Session::new(fixture));
    server.serve(stdin().lock(), stdout().lock(), |warning| tell("warning", warning))?;
    Ok(ExitCode::SUCCESS)
}
