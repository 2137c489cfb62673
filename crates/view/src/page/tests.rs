use redwire::blocks::Item;
use redwire::world::ItemStack;
use redwire::{Action, Build, Engine, OpenOptions};
use redwire_testbench::{RunOptions, Testbench};
use serde_json::{Value, json};

use super::*;
use crate::samples::{self, LAMP, LEVER, ORIGIN, REPEATER, WIRE, clicked, row};

fn line() -> World {
    row(&[LEVER, REPEATER, WIRE, "repeater[facing=west,delay=2]", LAMP])
}

fn record(page: &Page, recording: &Recording) -> Data {
    page.record(recording, MAX_EVENTS).unwrap().0
}

fn boxed(min: [i32; 3], max: [i32; 3]) -> Page {
    Page { within: Some(BlockBox::new(min.into(), max.into())), ..Page::default() }
}

fn cell(data: &Data, pos: [i32; 3]) -> usize {
    data.positions.iter().position(|&other| other == pos).unwrap()
}

/// The events that change a position.
fn changes(data: &Data, pos: [i32; 3]) -> Vec<usize> {
    let (events, cell) = (&data.events, cell(data, pos) as Index);
    (0..events.tick.len()).filter(|&at| events.cell[at] == cell && events.look[at] >= 0).collect()
}

fn properties(data: &Data, look: Index) -> Value {
    json!(data.looks[look as usize])["properties"].take()
}

/// The tick and x of each step that leads to an event, the first cause first.
fn chain(data: &Data, event: usize) -> Vec<(i64, i32)> {
    let step = |index: Index| data.steps.get(usize::try_from(index).ok()?);
    let steps = std::iter::successors(step(data.events.step[event]), |last| step(last.parent));
    let mut chain: Vec<_> = steps.map(|s| (s.tick, data.positions[s.cell as usize][0])).collect();
    chain.reverse();
    chain
}

fn texts(data: &Data) -> Vec<&str> {
    let told = data.events.text.iter().filter_map(|&text| usize::try_from(text).ok());
    told.map(|text| data.texts[text].as_str()).collect()
}

#[test]
fn a_change_is_traced_back_to_the_click() {
    let data = record(&Page::default(), &clicked(line(), &[0], 10));
    let [lit] = changes(&data, [4, 1, 0])[..] else { panic!("the lamp changes once") };
    assert_eq!(data.events.tick[lit], 6);
    assert_eq!(properties(&data, data.events.look[lit]), json!({ "lit": "true" }));
    assert_eq!(chain(&data, lit), [(0, 0), (2, 1), (6, 3)]);
}

#[test]
fn a_box_keeps_only_its_own_events_but_all_their_causes() {
    let data = record(&boxed([4, 0, 0], [9, 9, 9]), &clicked(line(), &[0], 10));
    assert_eq!((data.bounds.min, data.bounds.max), ([4, 0, 0], [4, 1, 0]));
    assert_eq!(data.events.tick, [6]);
    assert_eq!(chain(&data, 0), [(0, 0), (2, 1), (6, 3)]);
}

#[test]
fn a_range_starts_with_the_states_and_pending_ticks_of_its_first_tick() {
    let page = Page { ticks: Some(GameTime(3)..=GameTime(5)), ..Page::default() };
    let data = record(&page, &clicked(line(), &[0], 10));
    assert_eq!(properties(&data, data.first_looks[cell(&data, [2, 1, 0])])["power"], "15");
    assert!(data.events.tick.is_empty());
    let [tick] = &data.pending[..] else { panic!("one tick is pending") };
    assert_eq!((tick.cell as usize, tick.due, tick.fired), (cell(&data, [3, 1, 0]), 6, -1));
}

#[test]
fn pending_ticks_are_in_firing_order_whether_or_not_the_page_sees_them_fire() {
    // The comparator is told first, and the repeater overtakes it by priority.
    let world = row(&["comparator[facing=east]", LEVER, REPEATER]);
    for end in [1, 2] {
        let mut recording = clicked(world.clone(), &[], end);
        recording.actions.push((GameTime(0), Action::Click { pos: ORIGIN + [1, 1, 0].into() }));
        let data = record(&Page::default(), &recording);
        let [first, second] = &data.pending[..] else { panic!("two ticks are pending") };
        assert!(first.scheduled > second.scheduled);
        assert_eq!(data.texts[first.text as usize], "repeater, priority -1");
        assert_eq!(first.fired >= 0, end == 2);
    }
}

#[test]
fn both_engines_give_the_same_file() {
    let [compiled, reference] = [Engine::Compiled, Engine::Reference].map(|engine| {
        let mut recording = clicked(line(), &[0, 9], 30);
        recording.start = Simulator::with_engine(Build::new(line()), engine).unwrap();
        Page::default().html(&recording).unwrap().text
    });
    assert!(compiled == reference);
}

#[test]
fn a_piston_shows_its_block_event_and_what_it_carries() {
    let world = row(&[LEVER, "piston[facing=east]", "gold_block"]);
    let data = record(&Page::default(), &clicked(world, &[0], 10));
    assert!(texts(&data).contains(&"block event runs: piston extends"));
    assert!(texts(&data).contains(&"gold_block moves to 3,1,0"));
    let moving = changes(&data, [3, 1, 0])[0];
    assert_eq!(properties(&data, data.events.look[moving])["carries"], "gold_block");
    assert_eq!(data.bounds.max, [3, 1, 0]);
}

#[test]
fn a_container_shows_what_it_holds() {
    let mut world = row(&["hopper[facing=east]", "barrel"]);
    world.block_entity_or_new(ORIGIN.up()).items = vec![ItemStack::new(0, Item::REDSTONE, 2)];
    let data = record(&Page::default(), &clicked(world, &[], 20));
    let held = |&event: &usize| properties(&data, data.events.look[event])["items"].take();
    let barrel: Vec<_> = changes(&data, [1, 1, 0]).iter().map(held).collect();
    assert_eq!(barrel, ["1 redstone", "2 redstone"]);
}

#[test]
fn a_warning_from_loading_is_on_the_page() {
    let recording = clicked(row(&[LEVER, "stone", "moving_piston"]), &[0], 2);
    let (data, warnings) = Page::default().record(&recording, MAX_EVENTS).unwrap();
    assert_eq!((data.warnings.len(), warnings[0].pos), (1, BlockPos::new(2, 1, 0)));
}

#[test]
fn a_warning_is_kept_even_from_outside_the_box_and_before_the_range() {
    let recording = clicked(row(&[LEVER, REPEATER, "command_block"]), &[0], 10);
    let late = Page { ticks: Some(GameTime(5)..=GameTime(10)), ..Page::default() };
    for page in [boxed([0, 0, 0], [0, 1, 0]), late] {
        let (data, warnings) = page.record(&recording, MAX_EVENTS).unwrap();
        assert_eq!((warnings.len(), warnings[0].pos), (1, BlockPos::new(2, 1, 0)));
        let text = &data.texts[data.events.text[data.warnings[0] as usize] as usize];
        assert!(text.contains("command_block is powered"), "{text}");
    }
}

#[test]
fn a_failure_selects_its_container_if_the_page_has_it() {
    let text = "containers.output = { at = [6, 1, 0] }\n\
                [[test]]\nname = 't'\nscript = 'expect count(output)'";
    let mut world = line();
    world.set(ORIGIN + [6, 1, 0].into(), "barrel".parse().unwrap());
    let bench = Testbench::parse("t.toml", text).unwrap();
    let fixture = bench.attach(Build::new(world), &OpenOptions::default()).unwrap();
    let recording = fixture.record("t", &RunOptions::default()).unwrap();
    let data = record(&Page::default(), &recording);
    assert_eq!(data.positions[data.failure.unwrap().cell.unwrap() as usize], [6, 1, 0]);
    assert_eq!(record(&boxed([0, 0, 0], [4, 1, 0]), &recording).failure.unwrap().cell, None);
}

#[test]
fn a_failure_is_marked_at_its_tick_and_on_its_output() {
    let text = "inputs.a = { at = [0, 1, 0] }\noutputs.y = { at = [4, 1, 0] }\n\
                [[test]]\nname = 't'\nscript = '''\nset a = 1\nwait 8gt\nexpect y != a\n'''";
    let bench = Testbench::parse("t.toml", text).unwrap();
    let fixture = bench.attach(Build::new(line()), &OpenOptions::default()).unwrap();
    let data = record(&Page::default(), &fixture.record("t", &RunOptions::default()).unwrap());
    let failure = data.failure.unwrap();
    assert_eq!((failure.tick, failure.ports), (8, vec!["y".to_owned()]));
    let wave: Vec<_> = data.ports[1].samples.iter().map(|s| (s.tick, s.value.as_str())).collect();
    assert_eq!(wave, [(0, "0"), (6, "1")]);
}

#[test]
fn a_selection_that_is_too_large_or_empty_says_how_to_choose_another() {
    let slab = BlockBox::new(BlockPos::new(0, 0, 0), BlockPos::new(500, 0, 499));
    let world = samples::world(slab.positions().map(|pos| (pos.into(), "stone")));
    let refusal = |page: Page| page.check(&world, ORIGIN).unwrap_err().to_string();
    let large = refusal(Page::default());
    assert!(large.contains("250500 blocks") && large.contains("--box"), "{large}");
    assert!(refusal(boxed([0, 5, 0], [9, 9, 9])).ends_with("the build lies in 0,0,0:500,0,499"));
    boxed([1, 0, 0], [500, 0, 499]).check(&world, ORIGIN).unwrap();
}

#[test]
fn too_many_events_are_refused_with_a_range_that_fits() {
    let line: Vec<_> = std::iter::once(LEVER).chain([WIRE; 15]).collect();
    let ticks: Vec<_> = (0..1000).collect();
    let recording = clicked(row(&line), &ticks, 1000);
    let error = Page::default().record(&recording, 5000).unwrap_err();
    let ViewError::TooManyEvents { time, .. } = error else { panic!("{error}") };
    assert!(
        error.to_string().contains(&format!("--ticks 0..{}, or a part with --box", time.0 - 1))
    );
    let page = Page { ticks: Some(GameTime(0)..=GameTime(time.0 - 1)), ..Page::default() };
    let events = page.record(&recording, 5000).unwrap().0.events.tick.len();
    assert!((4800..=5000).contains(&events), "{events}");
}

#[test]
fn a_range_that_starts_after_the_run_is_refused() {
    let page = Page { ticks: Some(GameTime(11)..=GameTime(20)), ..Page::default() };
    let error = page.html(&clicked(line(), &[], 10)).unwrap_err();
    assert_eq!(error.to_string(), "there is no tick 11: the run has the ticks 0..10");
}

#[test]
fn every_script_file_is_in_its_page() {
    let viewer = Page::default().html(&clicked(line(), &[], 0)).unwrap().text;
    let live = crate::live::html(None).unwrap();
    for (folder, html) in [("common", &viewer), ("viewer", &viewer), ("live", &live)] {
        let path = format!("{}/page/{folder}", env!("CARGO_MANIFEST_DIR"));
        let names = std::fs::read_dir(path).unwrap().map(|file| file.unwrap().file_name());
        for name in names.map(|name| name.into_string().unwrap()) {
            let is_module = name.ends_with(".js") && name != "worker.js";
            assert_eq!(html.contains(&format!("\"{folder}/{name}\":\"data:")), is_module, "{name}");
        }
    }
}

#[test]
fn water_shows_its_fluid_ticks_and_sand_its_fall() {
    let mut recording = clicked(row(&[LEVER, "air", "air", "air"]), &[], 9);
    for (pos, block) in [([3, 3, 0], "sand"), ([3, 5, 0], "water")] {
        let (pos, state) = (ORIGIN + pos.into(), block.parse().unwrap());
        recording.actions.push((GameTime(0), Action::Place { pos, state, aim: None }));
    }
    let data = record(&Page::default(), &recording);
    assert!(texts(&data).contains(&"sand starts to fall"));
    let first = &data.pending[1];
    assert_eq!((&*data.texts[first.text as usize], first.due), ("water, fluid tick", 5));
    assert!(first.fired >= 0);
}

#[test]
fn a_page_names_its_version_and_spells_blocks_as_that_does() {
    let mut world = row(&[LEVER, "chain", "crafter"]);
    world.set_game(redwire::Game::V26_2);
    let crafter = world.blocks().find(|(_, state)| state.block().slots().is_some()).unwrap().0;
    world.block_entity_or_new(crafter).items = vec![ItemStack::new(4, Item::SCUTE, 2)];
    let data = json!(record(&Page::default(), &clicked(world, &[0], 2)));
    assert_eq!(data["game"], "26.2");
    let looks = data["looks"].to_string();
    for words in [r#""iron_chain""#, r#""items":"2 turtle_scute""#, r#""signal":"1""#] {
        assert!(looks.contains(words), "{looks}");
    }
}

#[test]
fn an_entity_is_recorded_only_while_it_changes_and_is_in_the_box() {
    let mut build = Build::new(row(&["air", "air"]));
    build.run.entities = vec![samples::stone_item([0.5, 3., 0.5])];
    let recording = Recording::new(Simulator::new(build).unwrap(), Vec::new(), GameTime(7000));
    let sightings = |page: &Page| {
        let data = record(page, &recording);
        let seen = |(pos, text): ([f64; 3], Index)| (pos[1], data.texts[text as usize].clone());
        data.tracks[0].sightings.iter().map(|it| (it.tick, it.seen.map(seen))).collect::<Vec<_>>()
    };
    let at = |height| Some((height, "item 1: 3 stone".to_owned()));
    let all = sightings(&Page::default());
    assert_eq!(all[..2], [(0, at(3.)), (1, at(2.96))]);
    // It falls 2 blocks in 10 ticks, and lies still until it despawns.
    assert_eq!(all[all.len() - 2..], [(10, at(1.)), (6000, None)]);
    assert!(sightings(&boxed([0, 0, 0], [1, 1, 0]))[0].1.as_ref().is_some_and(|seen| seen.0 < 2.));
}
