//! What the testing commands have in common.

use std::io::{ErrorKind, Write};
use std::process::ExitCode;

use clap::Args;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use redwire::GameTicks;
pub use redwire_control::json::{number as number_json, values as values_json};
use redwire_testbench::{Fixture, Testbench, Transition, parse_duration, parse_value};

use crate::options::{SimOptions, printable};
use crate::shell::quoted;
use crate::warnings;

#[derive(clap::Args)]
pub struct Threads {
    /// How many threads to use; the results do not depend on it [default: one for each core]
    #[arg(long, short = 'j', visible_alias = "jobs", value_name = "N")]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl Threads {
    pub fn start(&self) -> anyhow::Result<()> {
        let threads = self.threads.map_or(0, usize::from);
        Ok(rayon::ThreadPoolBuilder::new().num_threads(threads).build_global()?)
    }
}

#[derive(clap::Args)]
pub struct TransitionOptions {
    /// Inputs to set
    #[arg(value_name = "NAME=VALUE", value_parser = parse_assignment)]
    to: Vec<(String, u64)>,
    /// Set these inputs first and let the circuit rest, as in a=127,b=0
    #[arg(long, value_name = "NAME=VALUE", value_parser = parse_assignment, value_delimiter = ',')]
    from: Vec<(String, u64)>,
    /// Press an input, after setting the others
    #[arg(long, value_name = "NAME")]
    press: Vec<String>,
    /// How long the circuit may take to settle
    #[arg(long, value_name = "TIME", value_parser = parse_duration, default_value = "10000gt")]
    pub within: GameTicks,
}

impl TransitionOptions {
    pub fn transition(&self) -> Transition {
        let mut transition = Transition::default();
        (transition.from, transition.to) = (self.from.clone(), self.to.clone());
        transition.press.clone_from(&self.press);
        transition
    }
}

pub fn parse_assignment(text: &str) -> Result<(String, u64), String> {
    let (name, value) = text.split_once('=').ok_or("write NAME=VALUE, as in a=12")?;
    Ok((name.trim().to_owned(), parse_value(value.trim()).map_err(|error| error.to_string())?))
}

/// Joins a testbench to its build, and prints the warnings about that.
pub fn load(bench: &Testbench, options: &SimOptions) -> anyhow::Result<Fixture> {
    let fixture = bench.load(&options.open_options())?;
    warnings::about_fixture(&fixture);
    Ok(fixture)
}

/// A bar on standard error, if that is a terminal.
pub fn progress_bar(label: &str, total: u64) -> ProgressBar {
    let style =
        ProgressStyle::with_template("{msg} {wide_bar} {human_pos}/{human_len}, {eta} left");
    ProgressBar::new(total)
        .with_style(style.expect("the template is valid"))
        .with_message(label.to_owned())
        .with_finish(ProgressFinish::AndClear)
}

/// Prints a line. If the reader has gone the command goes on, since its exit status is a verdict.
pub fn say(line: impl std::fmt::Display) -> std::io::Result<()> {
    match writeln!(std::io::stdout(), "{}", printable(line).trim_end_matches('\n')) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        written => written,
    }
}

pub fn exit_code(passed: bool) -> ExitCode {
    if passed { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

/// `1 vector`, `2 vectors`.
pub fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// The start of another command on a testbench, which simulates it as this one does.
pub fn command_line(verb: &str, bench: &std::path::Path) -> String {
    let path = bench.to_string_lossy();
    // Otherwise it would be taken for an option.
    let folder = if path.starts_with('-') { "./" } else { "" };
    let words = [format!("{folder}{path}")].into_iter().chain(simulation_arguments());
    words.fold(format!("redwire {verb}"), |line, word| format!("{line} {}", quoted(&word)))
}

/// The option that picks a test, with a space before it.
pub fn test_option(name: &str) -> String {
    format!(" --test{}{}", if name.starts_with('-') { '=' } else { ' ' }, quoted(name))
}

/// The options that were given to decide what is simulated, to be passed on to another command.
pub fn simulation_arguments() -> Vec<String> {
    let known = SimOptions::augment_args(clap::Command::new("options"));
    let mut words = (crate::ARGUMENTS.get().into_iter().flatten())
        .map(|word| word.to_string_lossy().into_owned())
        .take_while(|word| word != "--");
    let mut kept = Vec::new();
    while let Some(word) = words.next() {
        let name = word.strip_prefix("--").and_then(|name| name.split('=').next());
        if let Some(option) = known.get_arguments().find(|option| option.get_long() == name) {
            let has_value_next = option.get_action().takes_values()
                && !option.is_require_equals_set()
                && !word.contains('=');
            kept.push(word);
            kept.extend(has_value_next.then(|| words.next()).flatten());
        }
    }
    kept
}
