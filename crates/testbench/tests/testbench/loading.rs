use redwire_testbench::SweepOptions;

use crate::*;

const PORTS: &str = "build = 'gap.schem'
    inputs.a = { at = [0, 1, 0] }
    outputs.y = { at = [2, 1, 0] }
    procedures = '''
    proc takes(ticks)
      set a = 1
      until y within 20gt
      expect took() == ticks
    end'''
    [[test]]
    name = 'is not included'
    script = 'expect 0'";

/// A folder whose `parts` has a lever and a lamp, their ports, and repeaters for the gap between.
fn with_parts(text: &str) -> (tempfile::TempDir, Result<Testbench, Error>) {
    let folder = folder(&[("parts/ports.toml", PORTS.as_bytes()), ("bench.toml", text.as_bytes())]);
    let part = |name| folder.path().join("parts").join(name);
    row(&[LEVER, "air", LAMP]).save(part("gap.schem")).unwrap();
    row(&[REPEATER]).save(part("fast.schem")).unwrap();
    row(&["repeater[facing=west,delay=4]"]).save(part("slow.schem")).unwrap();
    let bench = Testbench::open(folder.path().join("bench.toml"));
    (folder, bench)
}

const TWO_PROGRAMS: &str = "include = 'parts\\ports.toml'
    paste = [{ file = 'parts/fast.schem', at = [1, 0, 0] }]
    setup = 'print \"shared\"'
    [[test]]
    name = 'slow'
    paste = [{ file = 'parts/slow.schem', at = [1, 0, 0] }]
    script = 'takes(8)'
    [[test]]
    name = 'fast'
    script = 'takes(2)'
    [[test]]
    name = 'set up'
    setup = '''
    setblock 1,1,0 repeater[facing=west,delay=2]
    wait 50gt
    print \"own\"'''
    script = '''
    expect now() == 0
    takes(4)'''";

#[test]
fn each_test_runs_on_its_own_pastes_and_setup_with_the_ports_of_another_file() {
    let (_folder, bench) = with_parts(TWO_PROGRAMS);
    let bench = bench.unwrap();
    let outcomes = bench.load(&OpenOptions::default()).unwrap().run_all().unwrap();
    let printed: Vec<_> = outcomes.iter().map(|it| it.printed.join(" ")).collect();
    assert_eq!(printed, ["shared", "shared", "shared own"]);
    outcomes.into_iter().for_each(assert_passes);
    let names: std::collections::BTreeSet<_> =
        bench.files().iter().map(|it| it.file_name().unwrap().to_owned()).collect();
    assert_eq!(Vec::from_iter(names), ["fast.schem", "gap.schem", "ports.toml", "slow.schem"]);
}

#[test]
fn a_tests_own_paste_turns_under_a_sweep() {
    let (_folder, bench) = with_parts(TWO_PROGRAMS);
    let (bench, mut options) = (bench.unwrap(), SweepOptions::default());
    options.origins = 4;
    let build = bench.read_build().unwrap();
    let sweep = bench.sweep(&build, &OpenOptions::default(), &options, |_| {}).unwrap();
    assert!(sweep.passed(), "{:?}", sweep.differences);
}

#[test]
fn a_failure_in_an_included_procedure_names_both_files() {
    let text = "include = ['parts/ports.toml', 'parts/../parts/ports.toml']".to_owned();
    let (_folder, bench) = with_parts(&(text + &test_of("takes(2)")));
    let fixture = bench.unwrap().load(&OpenOptions::default()).unwrap();
    let failure = failure(fixture.run_all().unwrap().remove(0));
    assert!(failure.cause.file.ends_with("ports.toml") && failure.cause.line == 7, "{failure}");
    assert_says(&failure, "bench.toml:5");
}

/// A file with air and then a block along x.
fn schematic(block: &str, metadata: &str) -> Vec<u8> {
    let text = format!(
        "{{Version:2,DataVersion:2975,Width:2s,Height:1s,Length:1s,Metadata:{{{metadata}}},\
         Palette:{{'minecraft:air':0,'{block}':1}},BlockData:[B;0B,1B]}}"
    );
    let valence_nbt::Value::Compound(root) = valence_nbt::snbt::from_snbt_str(&text).unwrap()
    else {
        panic!("not a compound");
    };
    let mut bytes = Vec::new();
    valence_nbt::to_binary(&root, &mut bytes, "Schematic").unwrap();
    bytes
}

#[test]
fn a_paste_for_a_player_goes_by_the_offset_that_worldedit_stores() {
    let program = schematic("minecraft:glass", "WEOffsetX:-5,WEOffsetY:-2,WEOffsetZ:3");
    let folder = folder(&[("program.schem", &program)]);
    let text = "paste = [{ file = 'program.schem', player = [5, 3, -3] }]".to_owned()
        + &test_of("expect block(0,1,0, lever) && block(1,1,0, glass)");
    let bench = Testbench::parse(folder.path().join("bench.toml"), &text).unwrap();
    let fixture = bench.attach(row(&[LEVER, "air", LAMP]), &OpenOptions::default()).unwrap();
    assert_passes(fixture.run_all().unwrap().remove(0));
}

#[test]
fn a_file_or_one_test_can_assume_what_an_unknown_block_is() {
    let folder = folder(&[("cog.schem", &schematic("mod:cog", ""))]);
    let build = Build::open(folder.path().join("cog.schem")).unwrap();
    let test = test_of("expect block(1,0,0, glass)");
    assert_says(attach(build.clone(), &test).unwrap_err(), "mod:cog");
    for assume in ["assume = ['mod:cog=glass']", "assume = { 'mod:cog' = 'glass' }"] {
        assert_passes(on_both_engines(&build, &format!("{assume}{test}")));
        assert_passes(on_both_engines(&build, &format!("{test}{assume}")));
    }
}

#[test]
fn what_cannot_be_loaded_is_named() {
    let ports = "include = 'parts/ports.toml'\n";
    for (text, wanted) in [
        ("include = 'bench.toml'".to_owned(), "would include itself"),
        ("include = 'absent.toml'".into(), "the path counts from the testbench's folder"),
        ("version = 2\nnovelty = 1".into(), "reads version 1"),
        (format!("{ports}inputs.a = {{ at = [1, 1, 0] }}"), "has a port `a` already"),
        (format!("{ports}procedures = 'wait 1gt'"), "in no procedure"),
        (format!("{ports}paste = [{{ file = 'absent.schem', at = [0, 0, 0] }}]"), "absent.schem"),
        (format!("{ports}paste = [{{ file = 'parts/fast.schem' }}]"), "either `at` or `player`"),
        (format!("{ports}assume = ['stone']"), "bench.toml:2:"),
        (format!("{ports}world_box = [[0, 0, 0], [1, 1, 1]]"), "not from a schematic"),
        (format!("{ports}world_box = [0, 0, 0]"), "expected a table"),
        (format!("{ports}setup = 'expect y'"), "the expectation does not hold"),
    ] {
        let (_folder, bench) = with_parts(&text);
        assert_says(
            bench.and_then(|bench| bench.load(&OpenOptions::default())).unwrap_err(),
            wanted,
        );
    }
}
