use redwire::{GameTicks, GameTime};
use redwire_testbench::{Causes, Driver, RunOptions, SweepOptions};

use crate::*;

const HOPPER: &str = "hopper[facing=east]";
const SITES: &str = "
containers.input = { at = [0, 1, 0] }
containers.middle = { at = [1, 1, 0] }
containers.output = { at = [2, 1, 0] }
areas.yard = { from = [3, 1, 0], to = [5, 2, 0] }
areas.intake = { at = [0, 2, 0] }
";

/// Two hoppers into a barrel, and bare floor beyond it.
fn line() -> Build {
    row(&[HOPPER, HOPPER, "barrel", "air", "air", "air"])
}

#[track_caller]
fn on_line(script: &str) -> Outcome {
    on_both_engines(&line(), &format!("{SITES}{}", test_of(script)))
}

#[test]
fn items_are_given_and_taken_as_a_player_would() {
    assert_passes(on_line(
        "give output stone 10 slot 3, egg 20
         give output minecraft:stone 2 * 30, iron_sword
         expect slot(output, 3) == 64 && slot(output, 2, stone) == 6 && slot(output, 0) == 16
         expect count(output) == 91 && count(output, egg) == 20 && slot(output, 0, stone) == 0
         take output stone 7
         expect slot(output, 2) == 0 && slot(output, 3) == 63
         take output egg
         expect count(output) == 64
         give output dirt 2 slot 20 to 26
         take output dirt 1 slot 26
         expect count(output, dirt) == 13
         take output
         expect count(output) == 0 && lost() == 0",
    ));
}

#[test]
fn items_that_do_not_fit_or_are_not_there_fail_the_test_and_change_nothing() {
    for (script, wanted) in [
        ("give output dirt, stone 1728", "1728 stone do not fit: there is room for 1664"),
        ("give output egg 17 slot 0", "do not fit in slot 0: there is room for 16"),
        ("take output stone 1", "cannot take 1 of these: there are 0"),
    ] {
        let failure = failure(on_line(script));
        assert_eq!(failure.kind, FailureKind::Expectation);
        assert_says(&failure, wanted);
        assert_says(&failure, "output: nothing");
    }
}

#[test]
fn shulker_boxes_are_counted_with_their_contents_and_keep_them_in_transit() {
    assert_passes(on_line(
        "give input shulker_box{stone 1728}, red_shulker_box{stone 3, egg 1 slot 26}, shulker_box
         settle 100gt
         expect count(output, stone) == 1731 && count(output) == 1735
         expect count(output, shulker_box) == 2 && count(output, any_shulker_box) == 3
         expect count(output, shulker_box{}) == 1 && count(output, shulker_box{stone 1727}) == 0
         take output any_shulker_box{egg 1, stone 3} 1
         expect count(output, egg) == 0 && lost() == 0",
    ));
}

#[test]
fn a_shulker_box_that_a_script_puts_down_is_not_lost() {
    assert_passes(on_line(
        "setblock 4,1,0 shulker_box
         place 5,1,0 shulker_box
         expect lost(shulker_box) == 0
         remove 4,1,0 shulker_box
         expect lost(shulker_box) == 0",
    ));
}

#[test]
fn names_and_data_keep_stacks_apart_in_old_and_new_versions() {
    let script =
        "give output stick 2, stick named \"a \\\"b\\\" # c\" 3, stick named \"a \\\"b\\\" # c\"
                  give output stick data \"{x:1}\" 5
                  expect slot(output, 0) == 2 && slot(output, 1) == 4 && slot(output, 2) == 5
                  expect count(output, stick) == 11 && count(output, stick data \"{x:1}\") == 5
                  expect count(output, stick named \"a \\\"b\\\" # c\") == 4";
    for game in ["1.18.2", "1.21.4"] {
        let text = format!("game = '{game}'{SITES}{}", test_of(script));
        assert_passes(on_both_engines(&line(), &text));
    }
}

#[test]
fn a_double_chest_is_one_container_and_several_can_be_joined() {
    let halves = ["chest[facing=north,type=left]", "chest[facing=north,type=right]", "barrel"];
    let sites = "containers.chest = { at = [0, 1, 0] }
                 containers.all = { each = [[0, 1, 0], [1, 1, 0], [2, 1, 0]] }";
    let script = "give chest stone 54 * 64\ngive all dirt 27 * 64
                  expect count(all) == 81 * 64 && stored() == 81 * 64 && count(chest, dirt) == 0";
    assert_passes(on_both_engines(&row(&halves), &format!("{sites}{}", test_of(script))));
}

#[test]
fn a_fed_item_gives_its_hopper_a_cooldown_and_a_given_one_does_not() {
    for (verb, ticks) in [("give", 1), ("feed", 7)] {
        assert_passes(on_line(&format!(
            "{verb} input stone\nuntil count(middle) within 20gt\nexpect took() == {ticks}"
        )));
    }
}

#[test]
fn a_feed_keeps_its_order_and_its_pace() {
    assert_passes(on_line(
        "feed output stone 2, dirt 1
         feed output sand 6 batch 3 every 20gt
         expect count(output) == 1 && waiting(output) == 8
         until count(output, dirt) within 99gt
         expect now() == 16 && fed(output, stone) == 2
         until count(output, sand) == 3 within 99gt
         expect now() == 24
         settle 99gt
         expect now() == 44 && fed(output) == 9
         feed output stone 100
         wait 100gt
         stop output
         let before = count(output)
         expect count(output) == before for 100gt",
    ));
}

#[test]
fn a_feed_waits_for_room_and_settle_says_that_it_is_stuck() {
    let full = "give output dirt 1728\nfeed output stone 2\n";
    assert_passes(on_line(&format!(
        "{full}wait 1_000_000_000gt\ntake output dirt 64\nwait 1gt\nexpect count(output, stone) == 1"
    )));
    let failure = failure(on_line(&format!("{full}settle 100gt")));
    assert_eq!(failure.kind, FailureKind::Restless);
    assert_says(&failure, "still to feed to `output`: 2");
    assert_says(&failure, "1728 dirt in slots 0 to 26; 2 waiting");
}

#[test]
fn a_feed_comes_in_by_the_side_that_it_names() {
    let text = "containers.furnace = { at = [0, 1, 0] }".to_owned()
        + &test_of(
            "feed furnace stick 2 from north\nfeed furnace dirt 3\nsettle 99gt
             expect slot(furnace, 0, dirt) == 3 && slot(furnace, 1, stick) == 2",
        );
    assert_passes(on_both_engines(&row(&["furnace"]), &text));
}

#[test]
fn a_hopper_line_carries_nine_thousand_items_an_hour() {
    assert_passes(on_line(
        "feed input stone 100
         drain output all
         settle 1_000gt
         expect drained(output, stone) == 100 && count(output) == 0 && rate(output) == 9_000
         expect per_hour(100, 800gt) == 9_000 && lost() == 0",
    ));
}

#[test]
fn a_drain_takes_at_hopper_speed_or_at_the_one_given() {
    for (drain, ticks) in [("", 72), ("4 every 2gt", 4), ("all", 0)] {
        assert_passes(on_line(&format!(
            "give output stone 10\ndrain output {drain}
             until count(output) == 0 within 99gt\nexpect took() == {ticks}"
        )));
    }
}

#[test]
fn mixes_and_random_times_follow_the_seed() {
    let script = "feed output mix 400 of stone 3, dirt 1, sand 0 every 1gt to 9gt
                  settle 4_000gt
                  print count(output, stone), took(), random(1, 1_000_000)
                  expect count(output) == 400 && count(output, sand) == 0
                  expect abs(count(output, stone) - 300) < 40 && abs(took() - 2_000) < 250";
    let text = format!("{SITES}{}seeds = 4", test_of(script));
    let outcome = on_both_engines(&line(), &text);
    let printed = outcome.printed.clone();
    assert_eq!(std::collections::BTreeSet::from_iter(&printed).len(), 4);
    assert_passes(outcome);
    let mut options = RunOptions::default();
    options.seed = 2;
    let later = attach(line(), &text).unwrap().run("t", &options, |_| {}).unwrap();
    assert_eq!(later.printed[..2], printed[2..]);
}

#[test]
fn a_shuffle_has_just_the_items_listed_and_each_seed_has_a_fresh_machine() {
    let script = "feed output stone 5, dirt 5 shuffled\nsettle 99gt\nprint slot(output, 0, stone)
                  expect count(output, stone) == 5 && count(output, dirt) == 5";
    let outcome = on_both_engines(&line(), &format!("{SITES}{}seeds = 12", test_of(script)));
    assert!(["0", "5"].iter().all(|first| outcome.printed.iter().any(|line| line == first)));
    assert_passes(outcome);
}

#[test]
fn the_seed_that_fails_is_named_and_fails_alone_in_the_same_way() {
    let script = "wait random(0, 9) gt\nfeed input stone\nsettle 99gt\nexpect now() < 22";
    let fixture = attach(line(), &format!("{SITES}{}seeds = 50", test_of(script))).unwrap();
    let found = failure(fixture.run_all().unwrap().remove(0));
    let mut options = RunOptions::default();
    options.vector = found.vector.as_ref().map(|vector| vector.number);
    assert_says(&found, &format!("seed={}", options.vector.unwrap()));
    assert_eq!(fixture.record("t", &options).unwrap().failure, Some(found));
}

#[test]
fn dropped_items_are_picked_up_or_counted_as_loose() {
    assert_passes(on_line(
        "drop 0,2,0 stone 70
         drop 4.5,2.2,0.5 dirt 3 moving 0.01,0,0
         expect entities(item) == 3
         settle 1_000gt
         expect count(output, stone) == 70 && loose() == 3 && loose(yard, dirt) == 3
         expect loose(intake) == 0 && loose(stone) == 0 && stored(yard) == 0 && lost() == 0
         drain yard
         feed intake sand 12 batch 6
         settle 1_000gt
         expect drained(yard, dirt) == 3 && loose() == 0 && count(output, sand) == 12",
    ));
}

#[test]
fn a_failure_says_what_was_lost_or_spilt_and_where() {
    let lost = failure(on_line("drop 4,1,0 stone 5\nwait 6_001gt\nexpect lost() == 0"));
    assert_says(&lost, "lost: 5 of 5 stone; 5 stone despawned, the first at 4,1,0");
    let spilt = failure(on_line("drop 4,1,0 stone 5\nexpect loose() == 0"));
    assert_says(&spilt, "loose: 5 stone at 4,1,0");
    assert_eq!(spilt.positions, [[4, 1, 0].into()]);
}

#[test]
fn a_failure_shows_the_container_that_it_names_or_else_all_of_them() {
    let given = "give output stone 70, shulker_box{egg 2}\n";
    let named = failure(on_line(&format!("{given}expect count(output, stone) == 64")));
    let contents = "70 stone in slots 0 to 1, 1 shulker_box{2 egg} in slot 2";
    assert_eq!(named.details, [("output".into(), contents.into())]);
    assert_eq!(named.positions, [[2, 1, 0].into()]);
    assert_eq!(named.mismatch.map(|it| (it.actual, it.expected)), Some((70, 64)));
    assert_eq!(failure(on_line(&format!("{given}expect 0"))).details.len(), 3);
}

#[test]
fn print_tells_what_was_fed_and_drained() {
    let script = "feed output shulker_box{egg 2} 2\ndrain output\nsettle 99gt
                  print loose(), carts(), output\nexpect 1";
    let passed = "2 shulker_box, 4 egg";
    assert_eq!(on_line(script).printed, [format!("0 0 nothing; fed {passed}; drained {passed}")]);
}

#[test]
fn a_cart_is_a_container_and_is_unloaded_by_a_hopper() {
    let build = with(line(), &[([0, 2, 0], "rail[shape=east_west]")]);
    let script = "expect count(stop) == 0 && carts() == 0
                  cart 0,2,0 chest_minecart{stone 4}
                  give stop dirt 2
                  expect count(stop) == 6 && carts(intake, chest_minecart) == 1 && carts(yard) == 0
                  settle 200gt
                  expect count(stop) == 0 && count(output) == 6 && lost() == 0";
    let text = format!("{SITES}containers.stop = {{ at = [0, 2, 0] }}{}", test_of(script));
    assert_passes(on_both_engines(&build, &text));
}

#[test]
fn a_container_can_follow_the_cart_that_a_setup_adds() {
    let text = "setup = 'cart 0,1,0 chest_minecart{stone 4} moving 0.3,0,0'
                containers.wagon = { at = [0, 1, 0], cart = true }
                containers.start = { at = [0, 1, 0] }"
        .to_owned()
        + &test_of("wait 12gt\nexpect count(wagon) == 4 && count(start) == 0");
    assert_passes(on_both_engines(&row(&["rail[shape=east_west]"; 8]), &text));
}

#[test]
fn a_followed_cart_is_fed_and_drained_apart_from_another_in_its_block() {
    let text = "setup = 'cart 0,1,0 chest_minecart{stone 1728}'
                containers.wagon = { at = [0, 1, 0], cart = true }"
        .to_owned()
        + &test_of(
            "cart 0,1,0 chest_minecart{dirt 64}
             feed wagon egg 1
             expect waiting(wagon) == 1
             stop wagon
             drain wagon all
             expect drained(wagon) == 1728 && stored(dirt) == 64
             stop wagon
             feed wagon egg 2 batch 2
             expect count(wagon, egg) == 2 && lost() == 0",
        );
    assert_passes(on_both_engines(&row(&["rail[shape=east_west]"; 3]), &text));
}

fn door() -> (Build, &'static str) {
    let sites =
        "inputs.a = { at = [0, 1, 0] }\nareas.doorway = { from = [4, 2, 0], to = [4, 1, 0] }";
    (row(&[LEVER, REPEATER, "sticky_piston[facing=east]", "stone", "air"]), sites)
}

const DOOR_TIMES: &str = "set a = 1
    until count(doorway, stone) == 1 within 20gt
    print \"closes in\", took()
    expect block(2,1,0, sticky_piston[extended=true,facing=east]) && !block([3, 1, 0], stone)
    wait 10gt
    set a = 0
    until count(doorway, air) == 2 within 20gt
    print \"opens in\", took()
    expect count(doorway) == 0";

#[test]
fn a_door_is_timed_by_the_blocks_in_its_doorway() {
    let (build, sites) = door();
    let outcome = on_both_engines(&build, &format!("{sites}{}", test_of(DOOR_TIMES)));
    // The repeater takes 2 game ticks. A pushed block lands 2 later, and a pulled one leaves at once.
    assert_eq!(outcome.printed, ["closes in 4", "opens in 2"]);
    assert_passes(outcome);
    let shut = test_of("set a = 1\nwait 9gt\nexpect count(doorway, air) == 2");
    let failure = failure(on_both_engines(&build, &format!("{sites}{shut}")));
    assert_says(&failure, "doorway: 1 air, 1 stone");
    assert_eq!(failure.positions, [[4, 1, 0].into()]);
}

#[test]
fn sites_positions_facings_and_speeds_turn_under_a_sweep() {
    let script = "wait random(0, 20) gt
                  feed input stone 3, dirt 3 shuffled every 8gt to 30gt
                  drop 3.2,1.0,0.5 egg moving 0.4,0,0
                  settle 400gt
                  expect count(output) == 6 && loose(yard) == 1 && loose(near) == 0
                  expect block(5,1,0, observer[facing=east])";
    let machine = format!(
        "setup = 'setblock 5,1,0 observer[facing=east]'{SITES}areas.near = {{ at = [3, 1, 0] }}\
         {}seeds = 2",
        test_of(script)
    );
    let mut options = SweepOptions::default();
    options.origins = 4;
    for (build, text) in [(line(), machine), (door().0, door().1.to_owned() + &test_of(DOOR_TIMES))]
    {
        let bench = Testbench::parse("bench.toml", &text).unwrap();
        let mut sweep = bench.sweep(&build, &OpenOptions::default(), &options, |_| {}).unwrap();
        assert_passes(sweep.home.remove(0));
        assert_eq!((sweep.placements.len(), sweep.differences), (19, vec![]));
    }
}

#[test]
fn a_recording_plays_the_feeds_and_drains_again() {
    let script =
        "feed input stone 9\ndrain output every 30gt\nwait 100gt\nprint count(output)\nexpect 1";
    let fixture = attach(line(), &format!("{SITES}{}", test_of(script))).unwrap();
    let recording = fixture.record("t", &RunOptions::default()).unwrap();
    let mut player = recording.player();
    player.play_to(GameTime(100), &mut ()).unwrap();
    assert_eq!(player.simulator().items([2, 1, 0].into())[0].count, 6);
    assert_eq!(fixture.run_all().unwrap()[0].printed, ["6"]);
}

#[test]
fn a_chain_of_causes_starts_at_the_container_that_was_given_or_fed_an_item() {
    for verb in ["give", "feed"] {
        let script = format!("{verb} middle stone\nsettle 99gt\nexpect 1");
        let fixture = attach(line(), &format!("{SITES}{}", test_of(&script))).unwrap();
        let (recording, mut causes) =
            (fixture.record("t", &RunOptions::default()).unwrap(), Causes::new());
        recording.player().play_to(recording.end, &mut causes).unwrap();
        let first = &causes.chain(causes.current().unwrap())[0];
        assert_eq!([first.subject(), first.reason()], ["hopper", "input"]);
    }
}

#[test]
fn an_owned_driver_runs_a_machine_on_another_thread_and_its_clone_goes_its_own_way() {
    let mut driver: Driver<'static> = attach(line(), SITES).unwrap().into_driver();
    driver.feed("input", "stone", 5, GameTicks(8)).unwrap();
    let mut clone = driver.clone();
    let settled = std::thread::spawn(move || driver.settle(GameTicks(99)).map(|_| driver));
    let mut driver = settled.join().unwrap().unwrap();
    assert_eq!(driver.count("output", "stone").unwrap(), 5);
    assert_eq!(clone.value("count(output) + waiting(input)").unwrap(), 4);
    driver.take("output", "stone", 2).unwrap();
    assert_eq!(driver.contents("output").unwrap()[0].count, 3);
    assert!(matches!(driver.give("input", "egg", 81), Err(Error::Failed(_))));
    assert_says(driver.contents("outptu").unwrap_err(), "did you mean `output`?");
}

#[test]
fn a_slip_in_a_statement_about_items_is_named() {
    for (script, wanted) in [
        ("give inptu stone", "did you mean `input`?"),
        ("give input stnoe", "did you mean `stone`?"),
        ("give input create:cog", "`create:cog` is not an item"),
        ("give input air", "this is not an item"),
        ("give input redstone_wire", "this is not an item"),
        ("give input crafter", "choose a later version with `game`"),
        ("give input 5 stone", "expected the name of an item"),
        ("give input stone -1", "an amount cannot be -1"),
        ("give input stone 1 << 100", "an amount cannot be"),
        ("give input stone slot 5", "cannot be 5"),
        ("give input stone slot 3 to 1", "the lower slot comes first"),
        ("give input stone{dirt 1}", "only a shulker box has contents"),
        ("give input shulker_box{stone 1729}", "there is room for 1728"),
        ("give input shulker_box{shulker_box}", "there is room for 0"),
        ("give input any_shulker_box", "a box of one colour"),
        ("give input stick data \"{\"", "Damage:3"),
        ("give yard stone", "it is an area"),
        ("feed input stone every 0gt", "at least 1gt"),
        ("feed input stone every 8", "has no unit"),
        ("feed input stone slot 1", "cannot choose a slot"),
        ("feed input mix 5 of stone 0", "every weight"),
        ("feed input stone from left", "expected a side"),
        ("drop 1,2 stone", "three whole numbers"),
        ("drop 1,2,0 stone 1_000_000_000", "at most 10000 stacks"),
        ("cart 1,2,0 stone", "not a minecart"),
        ("cart 1,2,0 minecart{stone 1}", "there is room for 0"),
        ("remove 2,1,0 hopper", "not the one that is named"),
        ("expect input == 1", "`count(input)`"),
        ("expect count(yard, stick)", "this is not a block"),
        ("expect carts(pig)", "not a kind"),
        ("expect took()", "nothing has been timed yet"),
        ("expect lost(stick named \"a\")", "id alone"),
        ("until random(0, 1) within 4gt", "a check cannot be random"),
        ("let output = 1", "is a container, not a variable"),
    ] {
        assert_says(mistake(&line(), &format!("{SITES}{}", test_of(script))), wanted);
    }
}

#[test]
fn a_container_or_an_area_that_is_wrongly_given_is_named() {
    for (text, wanted) in [
        ("containers.c = { at = [3, 1, 0] }", "the nearest barrel is at 2,1,0"),
        ("containers.c = { at = [0, 1, 0], cart = true }", "with no chest or hopper cart"),
        ("containers.c = { each = [] }", "has no position"),
        ("containers.c = [0, 1, 0]", "{ at = [4, 1, 0] }"),
        ("containers.'a b' = { at = [0, 1, 0] }", "cannot be a name"),
        ("areas.a = { from = [0, 0, 0] }", "an area has two corners"),
        ("containers.c = { at = [0, 1, 0] }\nareas.c = { at = [0, 1, 0] }", "a container already"),
    ] {
        assert_says(mistake(&line(), text), wanted);
    }
    let vast = "areas.a = { from = [0, 0, 0], to = [30000000, 300, 30000000] }";
    assert_says(mistake(&line(), &format!("{vast}{}", test_of("expect count(a)"))), "at most");
}
