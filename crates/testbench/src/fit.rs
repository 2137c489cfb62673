//! Checks that a testbench fits its build: each port is on a block that can serve as one.

use std::collections::HashSet;

use redwire::blocks::{Kind, signal};
use redwire::{BlockPos, BlockState, Build, Direction};

use crate::drive::Drive;
use crate::script::{Name, Script, Statement};
use crate::source::Slip;
use crate::{Fixture, Mistake, Port, Testbench};

/// The [`drives`] of a testbench's ports, if its scripts too fit them.
pub(crate) fn check(bench: &Testbench, build: &Build) -> Result<Vec<Vec<Drive>>, Mistake> {
    let drives = drives(&bench.ports, build).map_err(|(port, (message, help))| {
        bench.source.mistake(bench.names.ports.spans[port].clone(), message, help)
    })?;
    check_buttons_are_not_set(bench, &drives)?;
    Ok(drives)
}

/// How each block of each port is driven, or else which port does not fit. An output's list is
/// empty.
pub(crate) fn drives(ports: &[Port], build: &Build) -> Result<Vec<Vec<Drive>>, (usize, Problem)> {
    let blocks_of = |is_input| -> HashSet<_> {
        let ports = ports.iter().filter(|port| port.is_input == is_input);
        ports.flat_map(|port| &port.positions).copied().collect()
    };
    let (driven, read) = (blocks_of(true), blocks_of(false));
    let mut drives = Vec::new();
    for (number, port) in ports.iter().enumerate() {
        let mut blocks = Vec::new();
        for (index, &offset) in port.positions.iter().enumerate() {
            let misplaced = |(problem, help): Problem| {
                let role = if port.is_input { "input" } else { "output" };
                let bit =
                    if port.positions.len() > 1 { format!(" bit {index}") } else { "".into() };
                (number, (format!("{role} `{}`{bit} at {offset} is {problem}", port.name), help))
            };
            if port.is_input {
                blocks.push(input(&read, build, port, offset).map_err(misplaced)?);
            } else {
                output(&driven, build, offset).map_err(misplaced)?;
            }
        }
        drives.push(blocks);
    }
    Ok(drives)
}

/// A sentence for each port that passed [`check`], and whose block settling then took away.
pub(crate) fn ports_lost(fixture: &Fixture) -> impl Iterator<Item = String> {
    let start = &fixture.start;
    // An input that is switched by placing a block is air while it is off.
    let inputs = fixture.ports().iter().zip(&fixture.drives);
    let sources = inputs.flat_map(|(port, drives)| port.positions.iter().zip(drives));
    let sources: HashSet<_> =
        sources.filter(|(_, drive)| drive.replaces_block()).map(|(at, _)| at).collect();
    fixture.ports().iter().filter_map(move |port| {
        let is_lost =
            |at: &&BlockPos| start.block(start.origin() + **at).is_air() && !sources.contains(at);
        let offset = port.positions.iter().find(is_lost)?;
        Some(format!("settling left `{}` without its block at {offset}", port.name))
    })
}

/// What is wrong with a block, and a hint.
type Problem = (String, String);

fn input(
    read: &HashSet<BlockPos>,
    build: &Build,
    port: &Port,
    offset: BlockPos,
) -> Result<Drive, Problem> {
    let pos = build.origin + offset;
    let state = build.world.get(pos);
    let Some(drive) = Drive::of(state, port.is_level) else {
        let help = "remove `level`, or put the input on the wire that it feeds";
        return Err((format!("{}, which is only on or off", name(state)), help.into()));
    };
    if !drive.replaces_block() {
        return Ok(drive);
    }
    let neighbors = || Direction::QUERY_ORDER.map(|side| (side, build.world.get(pos.offset(side))));
    let feeds_a_side = |(side, neighbor): &(Direction, BlockState)| {
        neighbor.kind() == Kind::Comparator
            && side.is_horizontal()
            && neighbor.facing().is_some_and(|input| input.axis() != side.axis())
    };
    if drive == Drive::Strength && neighbors().iter().any(feeds_a_side) {
        let help =
            "a strength reaches a comparator's side only through a wire: move the input back";
        return Err(("at the side of a comparator".into(), help.into()));
    }
    let is_read = read.contains(&offset)
        || Direction::QUERY_ORDER.iter().any(|&side| read.contains(&offset.offset(side)));
    if !pos.is_in_world() || !(is_read || neighbors().iter().any(|(_, state)| takes_power(*state)))
    {
        let problem = format!("{}, and a source in its place would power nothing", name(state));
        return Err((problem, nearest(build, pos, is_switch)));
    }
    Ok(drive)
}

fn output(driven: &HashSet<BlockPos>, build: &Build, offset: BlockPos) -> Result<(), Problem> {
    let pos = build.origin + offset;
    if build.world.get(pos).is_air() && !driven.contains(&offset) {
        let problem = "air, not a lamp, wire or gate".to_owned();
        return Err((problem, nearest(build, pos, is_lamp)));
    }
    Ok(())
}

pub(crate) fn is_lamp(state: BlockState) -> bool {
    matches!(state.kind(), Kind::Lamp | Kind::CopperBulb)
}

fn is_switch(state: BlockState) -> bool {
    Drive::of(state, false) != Some(Drive::Source)
}

fn takes_power(state: BlockState) -> bool {
    use Kind::{CopperBulb, Crafter, Dispenser, Hopper, Shelf};
    let is_store = signal::has_reading(state)
        && !matches!(state.kind(), Hopper | Dispenser | Crafter | CopperBulb | Shelf);
    let is_scenery = matches!(state.kind(), Kind::Air | Kind::Inert) || state.kind().is_living();
    !is_switch(state) && !is_store && !is_scenery
}

pub(crate) fn nearest(build: &Build, pos: BlockPos, is_likely: fn(BlockState) -> bool) -> String {
    let closest = |is_wanted: fn(BlockState) -> bool| {
        let candidates = build.world.blocks().filter(|&(_, state)| is_wanted(state));
        candidates.min_by_key(|&(other, _)| (distance(other, pos), other))
    };
    let [x, y, z] = build.size;
    let frame =
        format!("positions count from the minimum corner of the build, which is {x}x{y}x{z}");
    match closest(is_likely).or_else(|| closest(takes_power)) {
        Some((other, state)) if build.contains(pos) => {
            format!("the nearest {} is at {}", name(state), other - build.origin)
        }
        Some((other, state)) => {
            format!("the nearest {} is at {}; {frame}", name(state), other - build.origin)
        }
        None => frame,
    }
}

/// The steps between two positions, along the axes.
pub(crate) fn distance(one: BlockPos, other: BlockPos) -> u64 {
    <[i32; 3]>::from(one - other).iter().map(|length| u64::from(length.unsigned_abs())).sum()
}

fn name(state: BlockState) -> &'static str {
    state.block().name()
}

/// Why a port cannot be set, if it cannot.
fn complaint(bench: &Testbench, drives: &[Vec<Drive>], port: usize) -> Option<Problem> {
    let name = &bench.ports[port].name;
    drives[port].contains(&Drive::Button).then(|| {
        (format!("`{name}` is on a button, which cannot be set"), format!("write `press {name}`"))
    })
}

fn check_buttons_are_not_set(bench: &Testbench, drives: &[Vec<Drive>]) -> Result<(), Mistake> {
    for test in bench.tests.iter() {
        for target in &test.targets {
            if let Name::Port(port) = *target
                && let Some((message, help)) = complaint(bench, drives, port)
            {
                let help = format!("{help} in the script");
                return Err(bench.source.mistake(test.vectors_span.clone(), message, help));
            }
        }
    }
    let shared = bench.names.procedures.iter().map(|procedure| &procedure.body);
    let scripts = bench.tests.iter().map(|test| &test.script).chain(shared);
    scripts.chain(&bench.loading.setups).try_for_each(|script| check_script(bench, drives, script))
}

pub(crate) fn check_script(
    bench: &Testbench,
    drives: &[Vec<Drive>],
    script: &Script,
) -> Result<(), Mistake> {
    for line in &script.lines {
        if let Statement::Set { port, .. } = line.statement
            && let Some((message, help)) = complaint(bench, drives, port)
        {
            return Err(line.mistake(&script.source, *Slip::new(line.span.clone(), message, help)));
        }
    }
    script.procedures.iter().try_for_each(|it| check_script(bench, drives, &it.body))
}
