use std::collections::BTreeSet;
use std::fs;

use redwire::blocks::{Game, Rule};
use redwire::formats::Case;
use redwire::update::{Limits, WarningKind};
use redwire::{Block, BlockPos, BlockView, Build, Engine, GameTicks, Simulator, World, replay};
use redwire_xtask::random::same_state;
use redwire_xtask::workspace_root;

fn passes(case: &Case) -> bool {
    let frames = replay(case, Engine::Reference).and_then(Iterator::collect::<Result<Vec<_>, _>>);
    frames.is_ok_and(|frames| case.first_difference(&frames).is_none())
}

#[test]
fn every_rule_has_a_case_that_fails_on_the_other_side_of_its_version() {
    let mut untested: BTreeSet<_> = Rule::all().collect();
    for file in fs::read_dir(workspace_root().join("cases/versions")).unwrap() {
        let mut case = Case::read(file.unwrap().path()).unwrap();
        let Some(name) = case.source.get("rule") else { continue };
        let rule = Rule::all().find(|rule| format!("{rule:?}") == *name).expect(name);
        let last_without = Game::all().rfind(|game| !game.has(rule)).unwrap();
        let has_it = case.build.world.game().has(rule);
        assert!(passes(&case), "{}", case.name);
        case.build.world.set_game(if has_it { last_without } else { rule.since() });
        assert!(!passes(&case), "{} does not tell the versions apart", case.name);
        untested.remove(&rule);
    }
    assert_eq!(untested, BTreeSet::new());
}

#[test]
fn the_page_of_versions_has_a_row_for_every_rule() {
    let page = fs::read_to_string(workspace_root().join("docs/versions.md")).unwrap();
    for rule in Rule::all() {
        let (start, name) = (format!("| {} |", rule.since()), format!("`{rule:?}`"));
        assert!(page.lines().any(|row| row.starts_with(&start) && row.contains(&name)), "{name}");
    }
}

/// A lever at the start of fifteen wires.
fn line(game: Game) -> Build {
    let mut world = World::new();
    world.set_game(game);
    for x in 0..16 {
        let top = if x == 0 { "lever[face=floor]" } else { "redstone_wire[east=side,west=side]" };
        world.set(BlockPos::new(x, 0, 0), Block::STONE.into());
        world.set(BlockPos::new(x, 1, 0), top.parse().unwrap());
    }
    Build::new(world)
}

/// The line after a click under a limit on chained updates.
fn clicked_line(game: Game, chained_updates: u32, engine: Engine) -> Simulator {
    clicked(Simulator::with_engine(line(game), engine).unwrap(), chained_updates)
}

fn clicked(mut simulator: Simulator, chained_updates: u32) -> Simulator {
    let mut limits = Limits::default();
    limits.chained_updates = chained_updates;
    simulator.set_limits(limits);
    simulator.click(BlockPos::new(0, 1, 0)).unwrap();
    simulator.run(GameTicks(2)).unwrap();
    simulator
}

#[test]
fn updates_past_the_limit_are_dropped_with_a_warning_from_1_19() {
    for (game, limit, drops) in
        [(Game::V1_18_2, 20, false), (Game::V1_19, 20, true), (Game::V1_19, 999, false)]
    {
        let [mut reference, mut compiled] =
            [Engine::Reference, Engine::Compiled].map(|engine| clicked_line(game, limit, engine));
        assert_eq!(same_state(&mut reference, &mut compiled), Ok(()));
        assert_eq!(reference.level(BlockPos::new(15, 1, 0)).is_on(), !drops, "{game} {limit}");
        let warned =
            reference.take_warnings().iter().any(|w| w.kind == WarningKind::UpdatesDropped);
        assert_eq!(warned, drops);
    }
}

#[test]
fn the_limit_falls_among_a_wires_updates_as_if_they_were_sent_one_by_one() {
    for limit in 1..300 {
        let mut as_one = clicked_line(Game::V1_19, limit, Engine::Reference);
        let mut one_by_one = clicked(Simulator::without_memo(line(Game::V1_19)).unwrap(), limit);
        assert_eq!(same_state(&mut one_by_one, &mut as_one), Ok(()), "{limit}");
        assert_eq!(one_by_one.take_warnings(), as_one.take_warnings(), "{limit}");
    }
}

#[test]
fn a_counter_of_bulbs_runs_compiled() {
    let mut world = World::new();
    world.set_game(Game::V1_21);
    world.set(BlockPos::new(-1, 1, 0), "lever[face=floor]".parse().unwrap());
    for x in -1..8 {
        world.set(BlockPos::new(x, 0, 0), Block::STONE.into());
    }
    for (x, top) in (0..8).zip(["copper_bulb", "comparator[facing=west]"].into_iter().cycle()) {
        world.set(BlockPos::new(x, 1, 0), top.parse().unwrap());
    }
    let mut simulator = Simulator::new(Build::new(world)).unwrap();
    for pulses in 1..=16 {
        for _ in 0..2 {
            simulator.click(BlockPos::new(-1, 1, 0)).unwrap();
            simulator.run(GameTicks(10)).unwrap();
        }
        // Each bulb flips as the one before lights, so it counts down.
        let bit =
            |place: i32| i32::from(simulator.level(BlockPos::new(2 * place + 1, 1, 0)).is_on());
        assert_eq!((0..4).map(|place| bit(place) << place).sum::<i32>(), 16 - pulses);
    }
    assert_eq!(simulator.stats().compiled_share(), 1.0);
}
