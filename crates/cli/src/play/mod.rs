//! `redwire play`: the live page, served from this process.

mod engine;
mod server;

use std::io::{Write, stdout};
use std::net::{Ipv4Addr, TcpListener};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Context;
use redwire_control::live::Live;
use redwire_control::read_build;
use redwire_testbench::Testbench;

use self::engine::Engine;
use self::server::Server;
use crate::options::{SimOptions, tell};
use crate::output::has_extension;

#[derive(clap::Args)]
pub struct Args {
    /// A testbench (.toml) or a build, which is opened again whenever it changes
    #[arg(value_name = "BENCH_OR_BUILD")]
    path: Option<PathBuf>,
    /// The port to listen on, for this computer only [default: any that is free]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Only print the page's address
    #[arg(long)]
    no_open: bool,
    #[command(flatten)]
    simulation: SimOptions,
}

pub fn run(args: &Args) -> anyhow::Result<ExitCode> {
    let options = args.simulation.open_options();
    // A file that cannot be read is an error here. What else is wrong, the page offers to put right.
    match &args.path {
        Some(path) if has_extension(path, &["toml"]) => {
            drop(Testbench::open(path)?.read_build_within(options.world_box)?)
        }
        Some(path) => drop(read_build(path, options.world_box)?),
        None => {}
    }
    let live = args.path.clone().map(|path| Live::naming(path, options)).unwrap_or_default();

    let port = args.port.unwrap_or(0);
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))
        .with_context(|| format!("cannot listen on port {port}"))?;
    let server = Server::new(listener.local_addr()?.port(), Engine::start(live)?)?;
    writeln!(stdout(), "{}", server.address())?;
    if !args.no_open && open::that_detached(server.address()).is_err() {
        tell("note", "no browser could be started: open that address in one");
    }
    tell("note", "the page works until you press Ctrl-C here");
    server.serve(listener)?;
    Ok(ExitCode::SUCCESS)
}
