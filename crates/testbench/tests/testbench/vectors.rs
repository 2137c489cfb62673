use redwire::{BlockState, Engine};
use redwire_testbench::{RunOptions, Suite, junit};

use crate::*;

/// The example adder without the repeater that carries into its top bit.
fn broken_adder(engine: Engine) -> Fixture {
    let (bench, mut options) = (example("adder"), OpenOptions::default());
    let mut build = bench.read_build().unwrap();
    build.world.set([8, 1, 25].into(), BlockState::AIR);
    options.engine = engine;
    bench.attach(build, &options).unwrap()
}

fn run_on(threads: usize, fixture: &Fixture) -> Vec<Outcome> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
    pool.install(|| fixture.run_all().unwrap())
}

#[test]
fn the_examples_pass_on_both_engines() {
    for engine in [Engine::Compiled, Engine::Reference] {
        for (name, vectors) in [
            ("full-adder", 8),
            ("adder", 512),
            ("counter", 1),
            ("race", 1),
            ("sugar-cane", 1),
            ("shop", 1),
        ] {
            let mut options = OpenOptions::default();
            options.engine = engine;
            let outcomes = example(name).load(&options).unwrap().run_all().unwrap();
            assert_eq!(outcomes[0].vectors, vectors);
            outcomes.into_iter().for_each(assert_passes);
        }
    }
}

#[test]
fn a_missing_repeater_fails_in_the_same_way_on_any_engine_and_thread_count() {
    let outcomes = run_on(1, &broken_adder(Engine::Reference));
    assert_eq!(outcomes, run_on(5, &broken_adder(Engine::Compiled)));
    let failure = outcomes[0].failure.clone().unwrap();
    let (mismatch, vector) = (failure.mismatch.unwrap(), failure.vector.unwrap());
    assert_eq!(mismatch.expected, vector.values.iter().map(|(_, value)| value).sum());
    assert_eq!(mismatch.actual, mismatch.expected - 8);
}

#[test]
fn the_first_failure_is_reported_and_can_be_run_alone_and_recorded() {
    let fixture = adder_with(
        "vary = ['a', 'b', 'cin']\nsamples = 1500\nscript = '''settle 80gt\nexpect a != 3 || b != 7 || cin'''",
    );
    for seed in 0..3 {
        let mut options = RunOptions::default();
        options.seed = seed;
        let outcome = fixture.run("t", &options, |_| {}).unwrap();
        let first = outcome.failure.unwrap();
        let number = first.vector.as_ref().unwrap().number;
        assert!(number < 512 && outcome.vectors == number + 1);
        let previous = (!number.is_multiple_of(256)).then(|| number - 1);
        assert_eq!(first.previous.as_ref().map(|vector| vector.number), previous);

        options.vector = Some(number);
        let alone = fixture.run("t", &options, |_| {}).unwrap();
        assert_eq!((alone.vectors, alone.failure.as_ref()), (1, Some(&first)));
        let recording = fixture.record("t", &options).unwrap();
        let mut player = recording.player();
        player.play_to(recording.end, &mut ()).unwrap();
        assert_eq!((recording.end, recording.ports[3].read(player.simulator())), (first.time, 10));
    }
}

#[test]
fn shards_share_out_every_vector_once() {
    let fixture = adder_with(
        "vary = ['a', 'b', 'cin']\nsamples = 1024\nrest = '0gt'\nscript = '''assume a == b\nexpect 1'''",
    );
    let (mut vectors, mut skipped) = (0, 0);
    for shard in ["1/3", "2/3", "3/3"] {
        let mut options = RunOptions::default();
        options.shard = shard.parse().unwrap();
        let outcome = fixture.run("t", &options, |_| {}).unwrap();
        assert_eq!(outcome.vectors + outcome.skipped, fixture.plan("t", &options).unwrap());
        (vectors, skipped) = (vectors + outcome.vectors, skipped + outcome.skipped);
    }
    assert_eq!((vectors, skipped), (64, 960));
}

#[test]
fn rows_follow_one_another_on_one_circuit_with_a_rest_between() {
    let script = "script = '''press cin\nexpect cin == want'''";
    let rows = format!("columns = ['want']\nrows = [{} [0]]", "[1], [0],".repeat(200));
    for (rest, time) in [("", 400 * 62), ("rest = '1rt'", 400 * 2)] {
        let outcome = adder_with(&format!("{rows}\n{rest}\n{script}")).run_all().unwrap().remove(0);
        assert_eq!((outcome.vectors, failure(outcome).time.0), (401, time));
    }
}

#[test]
fn names_stay_text_in_a_junit_report() {
    let mut outcome = run(&[LEVER, LAMP], "expect y < 0 && a");
    outcome.name = "<a> & \"b\"\u{7}".into();
    let (mut suite, mut xml) = (Suite::default(), Vec::new());
    suite.tests.push((outcome, Default::default()));
    junit(&[suite], &mut xml).unwrap();
    let xml = String::from_utf8(xml).unwrap();
    for part in [
        "name=\"&lt;a&gt; &amp; &quot;b&quot;\u{fffd}\"",
        "failures=\"1\"",
        "y &lt; 0 &amp;&amp; a",
    ] {
        assert!(xml.contains(part), "{xml}");
    }
}
