//! Following a question, bookmarks and sketches save time, and must change no answer.

use redwire::{Engine, GameTicks, GameTime};
use redwire_testbench::{Question, Subject, Transition};

use crate::*;

/// A torch clock, which `a` does not touch, drives a comparator that an observer watches.
fn fixture(engine: Engine, script: &str) -> Fixture {
    let (comparator, observer) = ("comparator[facing=west]", "observer[facing=west]");
    let mut build = row(&[LEVER, "air", "stone", "air", WIRE, comparator, observer, WIRE]);
    let repeater = "repeater[facing=east,delay=4]";
    for (x, z, state) in [(4, 1, WIRE), (4, 2, WIRE), (3, 2, repeater), (2, 2, WIRE), (2, 1, WIRE)]
    {
        build = with(build, &[([x, 0, z], "stone"), ([x, 1, z], state)]);
    }
    let mut options = OpenOptions::default();
    options.engine = engine;
    let text = bench(7, &format!("place 3,1,0 redstone_wall_torch[facing=east]\n{script}"));
    Testbench::parse("bench.toml", &text).unwrap().attach(build, &options).unwrap()
}

fn answer(mut fixture: Fixture, question: &Question, is_followed: bool) -> String {
    if is_followed {
        fixture.follow(question);
    }
    let recording = fixture.record("t", &Default::default()).unwrap();
    assert_eq!(recording.failure, None);
    format!("{:#?}", recording.explain(question).unwrap())
}

#[test]
fn a_late_answer_is_that_of_the_reference_engine_with_no_help() {
    let running = "repeat 40\nwait 301gt\npress a\nuntil y == 1 within 100gt\nend\nexpect a == 0";
    let stopped = "wait 6000gt\nbreak 3,1,0\nwait 30000gt\npress a\nsettle 100gt\nexpect y == 0";
    for script in [running, stopped] {
        for subject in [Subject::Port("y".into()), Subject::Block([5, 1, 0].into())] {
            for tick in [None, Some(0), Some(230), Some(4810), Some(5990)] {
                let mut question = Question::new(subject.clone());
                (question.tick, question.window) = (tick.map(GameTime), GameTicks(300));
                let plain = answer(fixture(Engine::Reference, script), &question, false);
                assert!(plain.contains("Tick("), "{plain}");
                for is_followed in [false, true] {
                    let fast = answer(fixture(Engine::Compiled, script), &question, is_followed);
                    assert!(fast == plain, "{question:?}\n{fast}\n{plain}");
                }
            }
        }
    }
}

#[test]
fn the_changes_are_listed_as_they_come_whether_or_not_they_were_followed() {
    let script = "repeat 20\npress a\nwait 1000gt\nend\nexpect y == 0";
    let mut question = Question::new(Subject::Port("y".into()));
    question.window = GameTicks(10);
    let mut fixture = attach(row(&[LEVER, REPEATER, WIRE]), &bench(2, script)).unwrap();
    for _ in ["replayed", "followed"] {
        let recording = fixture.record("t", &Default::default()).unwrap();
        let changes = recording.explain(&question).unwrap().changes;
        let times: Vec<_> = changes.iter().map(|change| change.time.0).collect();
        assert_eq!(times, Vec::from_iter((12..20).map(|press| 1000 * press + 2)));
        assert!(changes[7].chains[0].is_complete());
        fixture.follow(&question);
    }
}

#[test]
fn a_transition_is_followed_from_its_own_tick_0() {
    let (mut fixture, mut transition) = (load("adder"), Transition::default());
    (transition.from, transition.to) = (vec![("a".into(), 7)], vec![("b".into(), 1)]);
    let mut question = Question::new(Subject::Port("sum".into()));
    question.tick = Some(GameTime(10));
    let answer = |fixture: &Fixture| {
        let recording = fixture.evaluate(&transition, GameTicks(1000)).unwrap().recording;
        format!("{:#}", recording.explain(&question).unwrap())
    };
    let plain = answer(&fixture);
    assert!(plain.starts_with("sum reads 7, then"), "{plain}");
    fixture.follow(&question);
    assert_eq!(answer(&fixture), plain);
}
