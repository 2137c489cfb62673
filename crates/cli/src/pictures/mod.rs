//! The commands for pictures.

pub mod live;
mod render;
mod run;
mod selection;
mod subject;
mod view;

use std::path::Path;
use std::process::ExitCode;

use anyhow::ensure;

use self::subject::Subject;
use crate::output::{Output, Outputs, has_extension};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Record a run into one HTML file, to explore in a browser
    View(view::Args),
    /// Draw a build, the end of a run or an animation as a PNG file
    Render(render::Args),
}

pub fn run(command: Command) -> anyhow::Result<ExitCode> {
    match command {
        Command::View(args) => view::run(&args)?,
        Command::Render(args) => render::run(&args)?,
    }
    Ok(ExitCode::SUCCESS)
}

/// Done before a long run.
fn claim(path: &Path, extensions: &[&str], subject: &Subject) -> anyhow::Result<Output> {
    let fits = has_extension(path, extensions);
    ensure!(fits, "cannot write {}: the name must end in .{}", path.display(), extensions[0]);
    Outputs::sparing(subject.files()).claim(path)
}

/// Words to end a line with, if there are any.
fn aside(words: &str) -> String {
    if words.is_empty() { String::new() } else { format!(" ({words})") }
}
