//! `redwire view`.

use std::path::PathBuf;

use redwire::BlockBox;
use redwire_view::Page;
use serde_json::json;

use super::selection::{Ticks, parse_ticks};
use super::subject::Subject;
use crate::options::{parse_box, printable};
use crate::testing::shared::say;
use crate::warnings::{self, warn};

#[derive(clap::Args)]
pub struct Args {
    /// The HTML file to write
    #[arg(short, long, value_name = "OUT.html")]
    output: PathBuf,
    /// The game ticks to record, from 0 if only one is given [default: the test, or until rest]
    #[arg(long, value_name = "[FROM..]TO", value_parser = parse_ticks)]
    ticks: Option<Ticks>,
    /// Record only the blocks in this box; the whole build still runs
    #[arg(long = "box", value_name = "X,Y,Z:X,Y,Z", value_parser = parse_box, allow_hyphen_values = true)]
    part: Option<BlockBox>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    subject: Subject,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let file = super::claim(&args.output, &["html", "htm"], &args.subject)?;
    let mut page = Page::default();
    (page.title, page.within) = (args.subject.name(), args.part);
    page.ticks = args.ticks.map(Ticks::range);
    let loaded = args.subject.load()?;
    page.check(&loaded.build.world, loaded.build.origin)?;

    let run = args.subject.run(loaded, args.ticks)?;
    page.subtitle.clone_from(&run.caption);
    if let Some(ticks) = args.ticks {
        run.warn_about(ticks.range());
    }
    // The page finds the run's own warnings as it plays, and puts them at their moments.
    let own: Vec<_> = run.recording.warnings.iter().map(ToString::to_string).collect();
    page.warnings = warnings::given();
    page.warnings.retain(|warning| !own.contains(warning));
    let html = page.html(&run.recording).map_err(|error| run.explain(error))?;
    html.warnings.iter().for_each(warn);
    file.write(html.text.as_bytes())?;

    let ((first, last), output) = (html.ticks.into_inner(), args.output.display().to_string());
    let failed_at = run.failed_at().map(|tick| tick.0);
    Ok(match args.json {
        true => say(json!({ "output": output, "from": first.0, "to": last.0, 
"failed": failed_at.is_some(), "failed_at": failed_at, "warnings": warnings::given() })),
        false => say(printable(format!(
            "wrote {output}: ticks {first}..{last}{}",
            super::aside(&run.caption)
        ))),
    }?)
}
