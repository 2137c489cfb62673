//! `redwire info`.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::io::{self, Write, stdout};
use std::path::PathBuf;

use redwire::{Block, BlockPos, Build, Info};
use serde_json::{Value, json};

use super::{entities, grouped};
use crate::options::{LoadOptions, printable};
use crate::warnings::warn;

/// How many positions are shown for each type of input, output or entity.
const POSITIONS_SHOWN: usize = 6;

#[derive(clap::Args)]
pub struct Args {
    /// A schematic, a region file or a world's folder
    build: PathBuf,
    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    load: LoadOptions,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let build = args.load.open_options().load(&args.build)?;
    let info = Info::of(&build);
    if args.json {
        writeln!(stdout(), "{}", to_json(&build, &info))?;
    } else {
        describe(&mut stdout().lock(), &build, &info)?;
    }
    info.warnings.iter().for_each(warn);
    Ok(())
}

fn to_json(build: &Build, info: &Info) -> Value {
    let xyz = <[i32; 3]>::from;
    let placed = |blocks: &[(BlockPos, Block)]| -> Vec<Value> {
        let entry = |pos| json!({ "pos": xyz(pos), "block": build.block_name(build.origin + pos) });
        blocks.iter().map(|&(pos, _)| entry(pos)).collect()
    };
    let unsupported = (info.unsupported.iter()).map(
        |block| json!({ "name": block.name, "count": block.count, "first": xyz(block.first) }),
    );
    json!({
        "format": build.format().map(|format| format.to_string()),
        "format_version": build.format_version(),
        "data_version": build.data_version(),
        "game": build.saved_game().name(),
        "size": build.size,
        "origin": xyz(build.origin),
        "blocks": info.counts.values().sum::<usize>(),
        "counts": info.counts,
        "inputs": placed(&info.inputs),
        "outputs": placed(&info.outputs),
        "entities": redwire_control::json::entities(&build.run.entities, build.origin, build.saved_game()),
        "pending_ticks": build.pending.len(),
        "unsupported": unsupported.collect::<Vec<_>>(),
        "at_rest": info.at_rest,
        "warnings": info.warnings,
    })
}

fn describe(out: &mut impl Write, build: &Build, info: &Info) -> io::Result<()> {
    let format = build.format().map(|format| format.to_string()).unwrap_or_default();
    let version = build.format_version().map(|v| format!(", version {v}")).unwrap_or_default();
    let data_version = build.data_version().map_or("none given".into(), |v| v.to_string());
    let [x, y, z] = build.size;
    writeln!(out, "format        {format}{version}")?;
    writeln!(out, "data version  {data_version} (1.18.2 is 2975)")?;
    writeln!(out, "game          {}, and it runs as {}", build.saved_game(), build.game())?;
    writeln!(out, "size          {x} x {y} x {z}")?;
    writeln!(out, "origin        {}", build.origin)?;
    writeln!(out, "at rest       {}", if info.at_rest { "yes" } else { "no" })?;

    writeln!(out, "\n{} blocks", grouped(info.counts.values().sum::<usize>()))?;
    let mut counts: Vec<_> = info.counts.iter().collect();
    counts.sort_by_key(|&(_, count)| Reverse(count));
    for (name, &count) in counts {
        writeln!(out, "{:>12}  {}", grouped(count).to_string(), short(name))?;
    }
    list_by_type(out, "inputs", build, &info.inputs)?;
    list_by_type(out, "outputs", build, &info.outputs)?;
    if !build.run.entities.is_empty() {
        writeln!(out, "\nentities")?;
    }
    for (name, all) in entities::by_type(&build.run.entities) {
        let positions: Vec<_> = all.iter().map(|it| it.block_pos() - build.origin).collect();
        list_positions(out, name, &positions)?;
    }
    if !info.unsupported.is_empty() {
        writeln!(out, "\nnot modelled, so it runs only with --assume NAME=STATE")?;
    }
    for block in &info.unsupported {
        let count = grouped(block.count).to_string();
        writeln!(out, "{count:>12}  {}, the first at {}", short(&block.name), block.first)?;
    }
    Ok(())
}

fn list_by_type(
    out: &mut impl Write,
    heading: &str,
    build: &Build,
    blocks: &[(BlockPos, Block)],
) -> io::Result<()> {
    let mut by_name: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for &(pos, _) in blocks {
        by_name.entry(build.block_name(build.origin + pos)).or_default().push(pos);
    }
    writeln!(out, "\n{heading}{}", if blocks.is_empty() { ": none" } else { "" })?;
    by_name.iter().try_for_each(|(name, positions)| list_positions(out, name, positions))
}

fn list_positions(out: &mut impl Write, name: &str, positions: &[BlockPos]) -> io::Result<()> {
    let shown: Vec<_> = positions.iter().take(POSITIONS_SHOWN).map(BlockPos::to_string).collect();
    let more = if positions.len() > shown.len() { " …" } else { "" };
    let count = grouped(positions.len()).to_string();
    writeln!(out, "{count:>12}  {} at {}{more}", short(name), shown.join("  "))
}

fn short(name: &str) -> String {
    printable(name.strip_prefix("minecraft:").unwrap_or(name))
}
