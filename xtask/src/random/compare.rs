//! Runs a case on the reference engine once and on the compiled engine in three ways, which can
//! take different paths through it:
//!
//! - *watched*: in step with the reference, with an observer, and read after every tick;
//! - *unobserved*: from action to action, and read only at the end, and now and then run on to rest;
//! - *interrupted*: followed by probes, and now and then cloned, or saved and resumed.
//!
//! The reference engine also runs it without its memo, in step with the watched run.
//!
//! Every choice is rolled from the case's name, so a case file is all that a failure needs.

use std::panic::{AssertUnwindSafe, catch_unwind};

use redwire::formats::Case;
use redwire::{
    BlockPos, Build, Engine, Event, GameTicks, GameTime, Interests, Observer, Simulator, Stats,
};

use super::dice::Dice;
use super::inspect::{Agreement, glance, same, same_lists, same_worlds};
use super::player::Player;

/// After this tick a long run is read at longer strides.
const CLOSELY_WATCHED: u64 = 200;

/// Gives what the compiled engine did in the unobserved run, or the first difference.
pub fn compare(case: &Case) -> Result<Stats, String> {
    compare_with_fault(case, |_| {})
}

/// Gives the compiled engine a build that `fault` has changed, to show that this is noticed.
pub fn compare_with_fault(case: &Case, fault: fn(&mut Build)) -> Result<Stats, String> {
    catch_unwind(AssertUnwindSafe(|| run(case, fault))).unwrap_or_else(|panic| {
        let text = panic.downcast_ref::<String>().map(String::as_str);
        Err(format!("panic: {}", text.or(panic.downcast_ref().copied()).unwrap_or_default()))
    })
}

fn run(case: &Case, fault: fn(&mut Build)) -> Result<Stats, String> {
    let load = |build, engine| {
        Simulator::with_engine(build, engine).map_err(|error| format!("cannot load: {error}"))
    };
    let mut faulty = case.build.clone();
    fault(&mut faulty);
    let mut compiled = load(faulty, Engine::Compiled)?;
    // Left to itself, it would hand most small machines to the reference engine.
    if Dice::named(&format!("eager-{}", case.name)).percent(85) {
        compiled.compile_eagerly();
    }
    let mut reference = Player::new(case, load(case.build.clone(), Engine::Reference)?);
    let [mut watched, mut unobserved] = [(); 2].map(|()| Player::new(case, compiled.clone()));
    let mut interrupted = Player::new(case, compiled);
    let without_memo = Simulator::without_memo(case.build.clone());
    let mut without_memo = Player::new(case, without_memo.map_err(|error| error.to_string())?);

    let mut dice = Dice::named(&case.name);
    let positions: Vec<_> = case.build.world.blocks().map(|(pos, _)| pos).collect();
    // Rolled for each position by itself, so that shrinking a case does not move its probes.
    let percent = dice.one_of(&[0, 5, 30]);
    let probed = positions.iter().filter(|pos| {
        Dice::new((pos.x as u64) << 40 ^ (pos.y as u64) << 20 ^ pos.z as u64).percent(percent)
    });
    for &pos in probed {
        reference.add_probe(pos);
        interrupted.add_probe(pos);
    }
    let mut interruptions = dice.fork();

    watch([&mut reference, &mut watched, &mut without_memo], &mut dice, &positions)
        .map_err(|what| format!("watched run, tick {}: {what}", reference.now))?;
    unobserved.play_to(case.ticks, &mut ());
    interrupt(&mut interrupted, &mut interruptions)?;
    let stats = unobserved.simulator.stats();
    same_lists("interrupted run: probe changes", &reference.probe_log, &interrupted.probe_log)?;
    for (name, other) in [
        ("watched", &mut watched),
        ("unobserved", &mut unobserved),
        ("interrupted", &mut interrupted),
        ("memo-less", &mut without_memo),
    ] {
        same_end(&mut reference, other, &positions)
            .map_err(|what| format!("{name} run, at the end: {what}"))?;
    }
    if !reference.has_stopped() && dice.percent(10) {
        let limit = GameTicks(dice.ticks(0..=40));
        same_rest(&mut reference.simulator, &mut unobserved.simulator, limit)
            .map_err(|what| format!("run to rest: {what}"))?;
    }
    Ok(stats)
}

fn watch(
    [reference, watched, without_memo]: [&mut Player; 3],
    dice: &mut Dice,
    positions: &[BlockPos],
) -> Agreement {
    // An interest in writes hands the run to the reference engine, so it comes and goes.
    let writes_percent = dice.weighted(&[(18, 0), (2, 20)]);
    let some = Interests::from_bits_truncate(dice.int(0..=i32::MAX) as u32) | Interests::TICKS;
    let wanted = dice.one_of(&[Interests::all(), some]);
    let world_percent = dice.one_of(&[100, 100, 10]);
    let mut samples = positions.chunks(4).cycle();
    let mut logs = [(); 3].map(|()| Log { interests: Interests::empty(), events: Vec::new() });
    let mut next = Some(0);
    while let Some(tick) = next {
        let mut interests = wanted;
        interests.set(Interests::WRITES, dice.percent(writes_percent));
        let players = [&mut *reference, &mut *watched, &mut *without_memo];
        for (player, log) in players.into_iter().zip(&mut logs) {
            log.interests = interests;
            log.events.clear();
            player.play_to(tick, log);
        }
        same_lists("events", &logs[0].events, &logs[1].events)?;
        same_lists("events without the memo", &logs[0].events, &logs[2].events)?;
        same_lists("errors", &reference.errors, &watched.errors)?;
        if reference.has_stopped() {
            break;
        }
        same("ticks fired", reference.fired(), watched.fired())?;
        glance(&reference.simulator, &watched.simulator, samples.next().unwrap_or_default())?;
        if dice.percent(world_percent) {
            same_worlds(&mut reference.simulator, &mut watched.simulator)?;
        }
        let stride = if tick < CLOSELY_WATCHED { 0 } else { dice.ticks(0..=100) };
        next = reference.next_busy_tick().map(|next| (next + stride).min(reference.case.ticks));
    }
    Ok(())
}

fn interrupt(player: &mut Player, dice: &mut Dice) -> Agreement {
    let end = player.case.ticks;
    for _ in 0..dice.int(1..=2) {
        let tick = player.now + dice.ticks(0..=40);
        if tick > end {
            break;
        }
        player.play_to(tick, &mut ());
        match dice.int(0..=5) {
            _ if player.has_stopped() => {}
            0..=2 => player.go_on_with_a_clone(),
            roll => player
                .save_and_resume(if roll == 3 { Engine::Reference } else { Engine::Compiled })
                .map_err(|error| format!("cannot resume at tick {tick}: {error}"))?,
        }
    }
    player.play_to(end, &mut ());
    Ok(())
}

fn same_end(reference: &mut Player, other: &mut Player, positions: &[BlockPos]) -> Agreement {
    same_lists("errors", &reference.errors, &other.errors)?;
    if reference.has_stopped() {
        return Ok(());
    }
    same("ticks fired", reference.fired(), other.fired())?;
    glance(&reference.simulator, &other.simulator, &positions[..positions.len().min(8)])?;
    same_worlds(&mut reference.simulator, &mut other.simulator)
}

fn same_rest(reference: &mut Simulator, other: &mut Simulator, limit: GameTicks) -> Agreement {
    let outcome = reference.run_to_rest(limit);
    same("outcome", &outcome, &other.run_to_rest(limit))?;
    if outcome.is_err() {
        return Ok(());
    }
    same("time", reference.time(), other.time())?;
    same_worlds(reference, other)
}

struct Log {
    interests: Interests,
    events: Vec<(GameTime, Event)>,
}

impl Observer for Log {
    fn interests(&self) -> Interests {
        self.interests
    }

    fn on_event(&mut self, time: GameTime, event: &Event) {
        self.events.push((time, event.clone()));
    }
}
