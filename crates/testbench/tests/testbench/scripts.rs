use redwire::update::WarningKind;
use redwire::{Engine, GameTicks, GameTime};
use redwire_testbench::{FailureKind, Transition};

use crate::*;

const BUFFER: &[&str] = &[LEVER, "repeater[facing=west,delay=3]", LAMP];

#[test]
fn expressions_have_the_values_that_rust_gives() {
    macro_rules! like_rust {
        ($($expression:expr),*) => { $(
            let value: i128 = $expression.into();
            assert_passes(run(BUFFER, &format!("expect ({}) == {value}", stringify!($expression))));
        )* };
    }
    #[allow(clippy::precedence, clippy::nonminimal_bool)]
    {
        like_rust!(2 + 3 * 4, 20 - 5 - 3, 100 / 7 % 4, -7 / 2, -7 % 3, 1 << 2 + 1, -16 >> 2);
        like_rust!(6 | 3 ^ 5 & 4, 7 & 3 == 3, 1 < 2 || 2 < 1 && 3 < 1, !5 & 0xff, !(1 > 2));
        like_rust!(0xff_ff + 0b101 + 0o17 + 1_000, 200u8, 1i128 << 126);
    }
}

#[test]
fn bits_are_selected_from_the_top_down() {
    assert_passes(run(
        BUFFER,
        "let x = 0xa5\nlet i = 2\nexpect x[7:4] == 10 && x[i] && !x[1] && (x + 1)[1:0] == 2",
    ));
}

#[test]
fn not_is_logical_on_one_bit_and_in_a_condition() {
    assert_passes(run(BUFFER, "expect !a == 1\nlet same = a == y\nexpect !same == 0"));
    assert_eq!(failure(run(BUFFER, "let x = 5\nexpect !x")).kind, FailureKind::Expectation);
}

#[test]
fn logical_operators_stop_early() {
    assert_passes(run(BUFFER, "expect a == 0 || 1 / a"));
}

#[test]
fn loops_nest_and_share_their_variables() {
    let script = "let n = 0\nrepeat 3 # outer\n repeat n + 1\n  let n = n + 1\n end\n repeat 0\n  let n = 0\n end\nend\nexpect n == 7";
    assert_passes(run(BUFFER, script));
}

#[test]
fn every_limit_includes_its_last_tick() {
    for (passes, fails) in [
        ("wait 3rt\nexpect y", "wait 5gt\nexpect y"),
        ("settle 6gt\nexpect y", "settle 5gt\nexpect y"),
        ("until y within 6gt", "until y within 5gt"),
        ("expect !y for 5gt", "expect !y for 6gt"),
    ] {
        assert_passes(run(BUFFER, &format!("set a = 1\n{passes}")));
        assert!(!run(BUFFER, &format!("set a = 1\n{fails}")).passed(), "{fails}");
    }
}

#[test]
fn until_and_settle_stop_at_once_and_a_lasting_expectation_takes_its_time() {
    for (statement, time) in
        [("until y within 90gt", 6), ("settle 90gt", 6), ("expect a for 1_000gt", 1000)]
    {
        let failure = failure(run(BUFFER, &format!("set a = 1\n{statement}\nexpect 0")));
        assert_eq!((failure.time, failure.cause.line), (GameTime(time), 8));
    }
}

#[test]
fn a_failure_blames_the_first_false_comparison_and_knows_which_side_is_the_circuit() {
    let mismatch = failure(run(BUFFER, "expect a == 0 && 3 < y && y == 9")).mismatch.unwrap();
    assert_eq!((mismatch.actual, mismatch.relation, mismatch.expected), (0, ">", 3));
}

#[test]
fn a_circuit_that_does_not_settle_names_what_is_ticking() {
    let clock = with(
        row(&[LEVER, "observer[facing=east]", "observer[facing=west]", LAMP]),
        &[([1, 2, 0], "stone")],
    );
    let mut simulator = redwire::Simulator::new(clock).unwrap();
    simulator.set_block([2, 1, 0].into(), "air".parse().unwrap()).unwrap();
    simulator.set_block([2, 1, 0].into(), "observer[facing=west]".parse().unwrap()).unwrap();
    let fixture = attach(simulator.to_build(), &bench(3, "settle 100gt\nexpect 1")).unwrap();
    let failure = failure(fixture.run_all().unwrap().remove(0));
    assert_eq!(failure.kind, FailureKind::Restless);
    assert!(failure.cause.message.contains("still ticking: observer at "), "{failure}");
}

#[test]
fn a_test_that_checked_nothing_fails() {
    for script in ["", "settle 10gt", "expect 1\nassume a", "repeat 0\nexpect 1\nend"] {
        assert_eq!(failure(run(BUFFER, script)).kind, FailureKind::NothingChecked, "{script}");
    }
}

#[test]
fn the_engines_warnings_are_kept_with_positions_from_the_corner() {
    for script in ["wait 4gt\nexpect 1", "settle 4gt\nexpect 1", "expect a for 4gt"] {
        let mut build = row(&[LEVER, REPEATER, "command_block"]);
        build.move_to([100, 5, 100].into());
        let fixture = attach(build, &bench(1, &format!("set a = 1\n{script}"))).unwrap();
        let warnings = fixture.run_all().unwrap().remove(0).warnings;
        assert_eq!(
            warnings.iter().map(|it| (it.time.0, it.pos)).collect::<Vec<_>>(),
            [(2, [2, 1, 0].into())]
        );
        let name = fixture.testbench().tests()[0].name();
        assert_eq!(fixture.record(name, &Default::default()).unwrap().warnings, warnings);
    }
}

#[test]
fn a_script_places_and_breaks_blocks_and_says_what_is_wrong_with_one() {
    let states = [LEVER, "air", LAMP];
    let script = "set a = 1\nplace [1, 1, 0] repeater[facing=west] # on\nwait 1gt\nexpect y\n\
                  break 1,1,0\nwait 9gt\nexpect !y\nplace 1,1,0 oak_stairs looking east high";
    assert_passes(run(&states, script));
    let refusal = failure(run(&states, "place 2,1,0 stone")).to_string();
    assert!(refusal.contains("2,1,0: another block is in the way"), "{refusal}");
    for (line, problem) in [
        ("place 1,1 stone", "three whole numbers"),
        ("place 1,1,0", "expected a block"),
        ("place 1,1,0 stne", "stne"),
        ("place 1,1,0 oak_stairs looking up", "`up` is not"),
        ("break 1,1,0 now", "found `now`"),
    ] {
        let error = attach(row(&states), &bench(2, line)).unwrap_err().to_string();
        assert!(error.contains(problem), "{error}");
    }
}

#[test]
fn a_torch_that_burns_out_is_warned_of_by_every_kind_of_run_on_both_engines() {
    let torch = "redstone_wall_torch[facing=east,lit=false]";
    let build = with(
        row(&["lever[face=wall,facing=west,powered=true]", "stone", torch]),
        &[([1, 2, 0], WIRE), ([2, 2, 0], "stone")],
    );
    let bench = Testbench::parse("", &bench(2, "set a = 0\nsettle 99gt\nexpect !y")).unwrap();
    for engine in [Engine::Compiled, Engine::Reference] {
        let mut options = OpenOptions::default();
        options.engine = engine;
        let fixture = bench.attach(build.clone(), &options).unwrap();
        let mut transition = Transition::default();
        transition.to.push(("a".into(), 0));
        let outcome = fixture.run_all().unwrap().remove(0);
        assert!(outcome.passed());
        for warnings in [
            outcome.warnings,
            fixture.evaluate(&transition, GameTicks(99)).unwrap().recording.warnings,
            fixture.timing(&Default::default(), |_| {}).unwrap().warnings,
            bench
                .sweep(&build, &options, &Default::default(), |_| {})
                .unwrap()
                .home
                .remove(0)
                .warnings,
        ] {
            let found: Vec<_> = warnings.iter().map(|it| (it.kind, it.pos)).collect();
            assert_eq!(found, [(WarningKind::BurntOut, [2, 1, 0].into())]);
        }
    }
}

#[test]
fn time_that_the_clock_cannot_count_is_a_mistake() {
    const LONGEST: u64 = 1 << 48;
    for statement in [format!("wait {LONGEST}gt"), format!("expect !y for {LONGEST}gt")] {
        let script = |turns| {
            format!("repeat {turns}\n{statement}\nend\nset a = 1\nuntil y within {LONGEST}gt")
        };
        assert_passes(run(BUFFER, &script(32_767)));
        let failure = failure(run(BUFFER, &script(40_000)));
        assert_eq!((failure.kind, failure.cause.line), (FailureKind::Mistake, 7));
        assert!(failure.cause.message.contains("the clock has run out"), "{failure}");
    }
    let rows = "[0],".repeat(40_000);
    let rests = format!("\ncolumns = ['a']\nrows = [{rows}]\nrest = '{LONGEST}gt'");
    let fixture = attach(row(BUFFER), &(bench(2, "expect !y") + &rests)).unwrap();
    let failure = failure(fixture.run_all().unwrap().remove(0));
    assert_eq!((failure.kind, failure.vector.unwrap().number), (FailureKind::Mistake, 32_768));
}
