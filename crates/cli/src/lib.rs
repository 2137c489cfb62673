//! The `redwire` command: arguments and printing.

mod diagnosis;
mod files;
mod options;
mod output;
mod pictures;
mod play;
mod proving;
mod rpc;
mod shell;
mod signals;
mod testing;
mod warnings;

use std::ffi::OsString;
use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;
use std::sync::OnceLock;

use clap::{CommandFactory, Parser};
use redwire::blocks::Kind;
use redwire::formats::{Format, UnknownBlock};
use redwire::{Block, Game, OpenError, SimError};
use tracing_subscriber::EnvFilter;
use tracing_subscriber::filter::LevelFilter;

/// The command line, which is not the process's own when Python runs the command.
static ARGUMENTS: OnceLock<Vec<OsString>> = OnceLock::new();

#[derive(Parser)]
#[command(name = "redwire", version, about)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// Log each step to standard error; twice for more. RUST_LOG sets a finer filter
    #[arg(short, long, global = true, action = clap::ArgAction::Count, help_heading = "Logging")]
    verbose: u8,
}

#[derive(clap::Subcommand)]
enum Command {
    #[command(flatten)]
    Files(files::Command),
    #[command(flatten)]
    Testing(testing::Command),
    #[command(flatten)]
    Diagnosis(diagnosis::Command),
    #[command(flatten)]
    Proving(proving::Command),
    #[command(flatten)]
    Pictures(pictures::Command),
    /// Play with a build in the browser: click its levers, watch it run, try a fix
    Play(play::Args),
    /// Let another program drive a build, in JSON-RPC on standard input and output
    Rpc(rpc::Args),
    /// Print a script that makes a shell complete redwire's commands
    Completions { shell: clap_complete::Shell },
}

/// Runs the command, whose name is the first argument. It takes over the process's signals and
/// logging and may end it, so it is called once.
#[doc(hidden)]
pub fn main(arguments: Vec<OsString>) -> ExitCode {
    let cli = Cli::parse_from(ARGUMENTS.get_or_init(|| arguments));
    start_logging(cli.verbose);
    let outcome = match cli.command {
        Command::Files(command) => files::run(command),
        Command::Testing(command) => testing::run(command),
        Command::Diagnosis(command) => diagnosis::run(command),
        Command::Proving(command) => proving::run(command),
        Command::Pictures(command) => pictures::run(command),
        Command::Play(args) => play::run(&args),
        Command::Rpc(args) => rpc::run(&args),
        Command::Completions { shell } => print_completions(shell),
    };
    outcome.unwrap_or_else(|error| {
        // A reader such as `head` has seen all that it wants.
        if error.downcast_ref::<io::Error>().is_some_and(|e| e.kind() == ErrorKind::BrokenPipe) {
            return ExitCode::SUCCESS;
        }
        options::tell("error", format!("{error:#}"));
        help(&error).into_iter().for_each(|help| options::tell("help", help));
        exit_status(&error)
    })
}

fn start_logging(verbosity: u8) {
    let level = [LevelFilter::WARN, LevelFilter::INFO, LevelFilter::DEBUG, LevelFilter::TRACE];
    let level = level[usize::from(verbosity.min(3))];
    tracing_subscriber::fmt()
        .with_env_filter(EnvFilter::builder().with_default_directive(level.into()).from_env_lossy())
        .with_timer(tracing_subscriber::fmt::time::uptime())
        // Asking also turns colours on in the console of Windows.
        .with_ansi(console::colors_enabled_stderr())
        .with_writer(io::stderr)
        .log_internal_errors(false)
        .init();
}

fn print_completions(shell: clap_complete::Shell) -> anyhow::Result<ExitCode> {
    // The generator panics if it cannot write.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "redwire", &mut script);
    io::stdout().write_all(&script)?;
    Ok(ExitCode::SUCCESS)
}

/// The option or command that gets past an error, if one does.
fn help(error: &anyhow::Error) -> Option<&'static str> {
    if let Some(redwire_testbench::Error::Read { path, .. }) = error.downcast_ref()
        && Format::for_writing(path).is_ok()
    {
        return Some("this needs a testbench (.toml); `redwire ports BUILD` drafts one");
    }
    match error.chain().find_map(|cause| cause.downcast_ref())? {
        OpenError::Unsupported(blocks) if blocks.iter().any(needs_later_rules) => Some(
            "--game saved runs a build by the rules of a version that has its blocks, and \
             --assume NAME=STATE simulates a block as another",
        ),
        OpenError::Unsupported(_) => Some(
            "--assume NAME=STATE simulates a block as another, as in --assume sculk_sensor=stone",
        ),
        OpenError::Read { path, .. } if output::has_extension(path, &["toml"]) => {
            Some("this needs a build; `redwire test` runs a testbench")
        }
        OpenError::Sim(SimError::OutsideWorld { .. }) => {
            Some("--origin X,Y,Z puts the build elsewhere, as in --origin 0,-64,0")
        }
        _ => None,
    }
}

fn needs_later_rules(refused: &UnknownBlock) -> bool {
    Block::from_name(&refused.name)
        .is_some_and(|block| block.since() > Game::default() && block.kind() != Kind::SculkSensor)
}

/// 1 if a limit stopped the circuit, and 2 for bad input.
fn exit_status(error: &anyhow::Error) -> ExitCode {
    let is_limit = error.chain().any(|cause| {
        cause.downcast_ref().is_some_and(SimError::is_limit)
            || cause.downcast_ref().is_some_and(OpenError::is_limit)
            || cause.downcast_ref().is_some_and(redwire_testbench::Error::is_limit)
    });
    ExitCode::from(if is_limit { 1 } else { 2 })
}
