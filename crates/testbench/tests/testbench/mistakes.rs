use redwire_testbench::{FailureKind, RunOptions};

use crate::*;

const BUFFER: &[&str] = &[LEVER, REPEATER, LAMP];

#[track_caller]
fn assert_mistake(build: Build, text: &str, line: usize, wanted: &str) {
    let Err(Error::Mistake(mistake)) = attach(build, text) else { panic!("accepted: {text}") };
    let shown = mistake.to_string();
    assert!(shown.contains(&format!("bench.toml:{line}:")) && shown.contains(wanted), "{shown}");
}

#[test]
fn a_slip_in_a_script_is_shown_with_its_line_and_a_hint() {
    let deep = format!("expect {}1{}", "(".repeat(100), ")".repeat(100));
    let long = format!("expect 1{}", " + 1".repeat(100_000));
    for (script, wanted) in [
        ("expct y", "did you mean `expect`?"),
        ("expect Y", "`Y` is not a port or a variable"),
        ("wait 8", "write `8gt` or `8rt`"),
        ("wait 8s", "`s` is not a unit"),
        ("wait 1.5rt", "numbers are whole"),
        ("wait 99999999999999999999gt", "too long"),
        ("expect y = 1", "`==` compares"),
        ("expect 0 < y < 2", "cannot be chained"),
        ("expect y ==", "the line ends"),
        ("expect y “1”", "has no meaning"),
        ("until y", "within 100gt"),
        ("set y = 1", "it is an output"),
        ("let a = 1", "`set` drives an input"),
        ("let n = n + 1", "`n` is not a port"),
        ("repeat 2", "has no `end`"),
        ("end", "has no `repeat`"),
        ("expect 170141183460469231731687303715884105728", "fits in 128 bits"),
        (&deep, "nests more than"),
        (&long, "at most 1024"),
    ] {
        assert_mistake(row(BUFFER), &bench(2, &format!("# first\n\n{script}")), 8, wanted);
    }
}

#[test]
fn a_slip_in_the_tables_is_shown_with_its_line_and_a_hint() {
    let test = "[[test]]\nname = 't'\nscript = 'expect y'\n";
    for (text, line, wanted) in [
        ("biuld = 'x'".to_owned(), 3, "did you mean `build`?"),
        ("version = 2".into(), 3, "reads version 1"),
        ("build = \"a\\d.schem\"".into(), 3, "with `/`"),
        ("inputs.b = { at = [0, 1] }".into(), 3, "x, y and z"),
        ("inputs.b = { at = [0, 1, 0] }".into(), 3, "both at 0,1,0"),
        ("inputs.b = { at = [1, 1, 0], bits = 2 }".into(), 3, "needs `step`"),
        ("inputs.b = { at = [1, 1, 0], step = [1, 0, 0], bits = 65 }".into(), 3, "1 to 64"),
        ("inputs.b = { at = [9, 1, 0] }".into(), 3, "the nearest lever is at 0,1,0"),
        (
            "outputs.z = { at = [2, 1, 0], step = [0, 2, 0], bits = 2 }".into(),
            3,
            "bit 1 at 2,3,0 is air",
        ),
        ("outputs.'$end, =1' = { at = [2, 1, 0] }".into(), 3, "cannot be the name"),
        (format!("{test}very = ['a']"), 6, "did you mean `vary`?"),
        (format!("{test}vary = ['y']"), 6, "`y` is not an input"),
        (format!("{test}rest = '4'"), 6, "has no unit"),
        (format!("{test}samples = 4"), 3, "has no `vary`"),
        (format!("{test}columns = ['y']\nrows = [[1]]"), 6, "would hide the output"),
        (format!("{test}columns = ['a']\nrows = [[1, 2]]"), 7, "has 2 values"),
        (format!("{test}columns = ['a']\nrows = [[2]]"), 7, "does not fit in `a`"),
        (format!("{test}{test}"), 7, "two tests are named"),
    ] {
        let ports = "inputs.a = { at = [0, 1, 0] }\noutputs.y = { at = [2, 1, 0] }\n";
        assert_mistake(row(BUFFER), &format!("{ports}{text}"), line, wanted);
    }
}

#[test]
fn a_button_cannot_be_set_or_varied() {
    let build = || row(&["stone_button[face=floor]", LAMP]);
    assert_mistake(build(), &bench(1, "set a = 1"), 6, "write `press a`");
    assert_mistake(
        build(),
        &format!("{}\nvary = ['a']", bench(1, "expect y")),
        8,
        "write `press a`",
    );
}

#[test]
fn arithmetic_that_has_no_answer_is_a_mistake() {
    for (script, wanted) in [
        ("expect 1 / a", "division by zero"),
        ("expect 1 % a", "division by zero"),
        ("expect 1 << 127", "overflow"),
        ("expect 1 >> -1", "overflow"),
        ("expect (1 << 100) * (1 << 100)", "overflow"),
        ("expect a[1]", "there is no bit 1"),
        ("expect 5[0:3]", "write `[3:0]`"),
        ("set a = 2", "does not fit"),
        ("repeat -1\nend", "cannot repeat -1 times"),
    ] {
        let failure = failure(run(BUFFER, script));
        assert_eq!((failure.kind, failure.cause.line), (FailureKind::Mistake, 6));
        assert!(failure.to_string().contains(wanted), "{failure}");
    }
}

#[test]
fn too_many_vectors_are_refused_unless_shards_share_them() {
    let text = "inputs.a = { at = [0, 1, 0], step = [1, 0, 0], bits = 32 }\n\
                [[test]]\nname = 't'\nvary = ['a']\nscript = 'expect 1'";
    let fixture = attach(row(&[LEVER; 32]), text).unwrap();
    assert!(fixture.run_all().unwrap_err().to_string().contains("2^32 vectors are too many"));
    let mut options = RunOptions::default();
    options.shard = "7/1024".parse().unwrap();
    assert_eq!(fixture.plan("t", &options).unwrap(), 1 << 22);
}

#[test]
fn a_testbench_saved_on_windows_works_the_same() {
    let clean =
        format!("build = 'a\\b.schem'\n{}", bench(2, "set a = 1\nsettle 9gt\nexpect y == 0"));
    let windows = format!("\u{feff}{}", clean.replace('\n', "\r\n"));
    let [clean, windows] = [clean, windows].map(|text| attach(row(BUFFER), &text).unwrap());
    assert_eq!(windows.testbench().build_path(), Some("a/b.schem".as_ref()));
    assert_eq!(failure(windows.run_all().unwrap().remove(0)).cause.line, 9);
    assert_eq!(windows.run_all().unwrap(), clean.run_all().unwrap());
}

#[test]
fn a_testbench_and_its_includes_may_be_in_utf_16() {
    let text =
        "\u{feff}include = 'ports.toml'\r\n[[test]]\r\nname = 'größe'\r\nscript = 'set a = 1'";
    let ports = "\u{feff}inputs.a.at = [0, 1, 0]\r\n";
    let little: Vec<_> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let big: Vec<_> = ports.encode_utf16().flat_map(u16::to_be_bytes).collect();
    let folder = folder(&[("bench.toml", &little), ("ports.toml", &big), ("cut.toml", &big[..9])]);
    let bench = Testbench::open(folder.path().join("bench.toml")).unwrap();
    assert_eq!((bench.tests()[0].name(), bench.ports()[0].name()), ("größe", "a"));
    assert!(matches!(Testbench::open(folder.path().join("cut.toml")), Err(Error::Read { .. })));
}

#[test]
fn a_windows_path_in_double_quotes_gets_its_hint() {
    for path in [r"C:\Users\me\a.schem", r"my\adder.schem", r"my\test.schem", r"my\uber.schem"] {
        let bench = Testbench::parse("bench.toml", &format!("build = \"{path}\""));
        let error = bench.and_then(|bench| bench.read_build()).unwrap_err().to_string();
        assert!(error.contains("or in single quotes"), "{error}");
    }
}

#[test]
fn a_slip_is_placed_however_its_script_is_spelt() {
    for (script, place) in [
        (r#""wait 1gt\nwait 1gt\nwait""#, "3:35"),
        (r#""wait 1gt\u000Await""#, "3:29"),
        ("\"\"\"\nwait\\t1gt # wait\nwait\"\"\"", "5:5"),
        ("\"\"\"\nwait\\t1gt\nwait\\t1\n\"\"\"", "5:1"),
        ("\"\"\"\r\nwait \\\r\n\r\n  1gt # C:\\\\new\r\nwait\"\"\"", "7:5"),
        ("'''# C:\\new\nwait'''", "4:5"),
    ] {
        let text = format!("[[test]]\nname = 't'\nscript = {script}");
        let shown = Testbench::parse("bench.toml", &text).unwrap_err().to_string();
        assert!(shown.contains(&format!("bench.toml:{place}\n")), "{shown}");
    }
}

#[test]
fn a_file_that_ends_too_soon_is_shown_by_its_last_line() {
    let shown = Testbench::parse("bench.toml", "\n\n\norigin = [1,\n").unwrap_err().to_string();
    assert!(shown.contains("4 | origin = [1,"), "{shown}");
}

#[test]
fn what_pasting_does_to_a_testbench_is_named() {
    let clean = bench(2, "expect y");
    for (text, line, wanted) in [
        (format!("```toml\n{clean}\n```"), 1, "code fence"),
        (clean.replace("name = ", "name =\u{a0}"), 4, "no-break"),
        (clean.replace("\"t\"", "“t”"), 4, "curly"),
        (clean.replace('\n', "\r"), 1, "line ends"),
    ] {
        assert_mistake(row(BUFFER), &text, line, wanted);
    }
}
