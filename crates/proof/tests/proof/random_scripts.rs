//! Holds the prover's reading of scripts against the interpreter's, value for value.

use fastrand::Rng;
use redwire_proof::{ProveOptions, Verdict, prove};
use redwire_testbench::{Fixture, RunOptions};

use crate::{LEVER, attach, rows};

const SCRIPTS: u64 = 150;
const VECTORS: u64 = 16;
const OPERATORS: &str = "|| && == != < <= > >= | ^ & << >> + - * / % + - *";
const ATOMS: &str = "a x y x y z 0 1 2 3 7 127 (1<<126) (-(1<<126)*2) 0xffff_ffff_ffff_ffff";

fn word(random: &mut Rng, words: &'static str) -> &'static str {
    random.choice(words.split(' ').collect::<Vec<_>>()).unwrap()
}

fn expression(random: &mut Rng, depth: u32) -> String {
    if depth == 0 || random.u8(..5) == 0 {
        return word(random, ATOMS).to_owned();
    }
    let [left, right] = [(); 2].map(|()| expression(random, depth - 1));
    match random.u8(..12) {
        0 => format!("({}{left})", word(random, "- !")),
        1 => format!("{}({left}, {right})", word(random, "min max")),
        2 => format!("abs({left})"),
        3 => format!("({left})[{}]", word(random, "0 a 127 5:2 127:0 127:1 a:3 100:x")),
        4 => format!("numbers[{}]", word(random, "a x a%11 a&7")),
        _ => format!("({left} {} {right})", word(random, OPERATORS)),
    }
}

fn block(random: &mut Rng, depth: u32) -> String {
    (0..random.u8(..3)).map(|_| statement(random, depth)).collect()
}

fn statement(random: &mut Rng, depth: u32) -> String {
    let (value, variable) = (expression(random, 2), word(random, "x y z"));
    let kind = random.u8(..if depth == 0 { 3 } else { 10 });
    let mut inner = || block(random, depth - 1);
    match kind {
        0 | 1 => format!("let {variable} = {value}\n"),
        2 => format!("let {variable} = g({value}, y)\n"),
        3 => format!("if {value}\n{}end\n", inner()),
        4 => format!("if {value}\n{}else\n{}end\n", inner(), inner()),
        5 => format!("if a[0]\n{}else if {value}\n{}else\n{}end\n", inner(), inner(), inner()),
        6 => format!("repeat a % 3\n{}end\n", inner()),
        7 => {
            let i = format!("i{depth}");
            format!("let {i} = a >> 2\nwhile {i}\n{}let {i} = {i} >> 1\nend\n", inner())
        }
        _ => format!("if {variable} > 0\nreturn {value}\nend\n"),
    }
}

/// A script that leaves a value in `got`. For some vectors `z` or a result has none.
fn script(seed: u64) -> String {
    let random = &mut Rng::with_seed(seed);
    let (body, result) = (block(random, 2) + &block(random, 2), expression(random, 3));
    format!(
        "proc g(p, q)\nif p < q\nreturn q - p\nelse if p != 3\nreturn p & 0xff\nend\nend\n\
         proc f(x, y)\nif a != 6\nlet z = 5\nend\n{body}return {result}\nend\n\
         let got = f(a[1:0] - 1, 1 - a[3:2])\n"
    )
}

fn fixture(script: &str) -> Fixture {
    let bench = format!(
        "data.numbers = [3, -1, 0, 9, 200, -77, 1, 1, 8, 40000, 6]\n\
         inputs.a = {{ at = [0, 1, 0], step = [1, 0, 0], bits = 4 }}\n\
         [[test]]\nname = 't'\nvary = ['a']\nscript = '''\n{script}'''"
    );
    attach(rows(&[&[LEVER; 4]]), &bench)
}

#[test]
fn random_scripts_have_the_values_and_the_mistakes_that_they_have_when_run() {
    let (mut values, mut mistakes) = (0, 0);
    for seed in 0..SCRIPTS {
        let script = script(seed);
        let printing = fixture(&format!("{script}print a, got\nexpect 1"));
        let (mut skips, mut checks, mut faulty) = (String::new(), String::new(), Vec::new());
        for number in 0..VECTORS {
            let mut options = RunOptions::default();
            options.vector = Some(number);
            let outcome = printing.run("t", &options, |_| {}).unwrap();
            if let Some(failure) = outcome.failure {
                let a = failure.vector.unwrap().values[0].1;
                skips += &format!("assume a != {a}\n");
                faulty.push(a);
            } else {
                let (a, got) = outcome.printed[0].split_once(' ').unwrap();
                // The lowest number has no literal.
                let got: i128 = got.parse().unwrap();
                checks += &format!("expect a != {a} || got == {} * 2 + {}\n", got >> 1, got & 1);
                values += 1;
            }
        }
        // A run on the engine must not be what saves a false proof.
        let mut options = ProveOptions::default();
        (options.skips_trials, options.skips_enumeration) = (true, seed % 8 == 0);
        let verdict = |text: String| prove(&fixture(&text), "t", &options).unwrap().verdict;
        if !checks.is_empty() {
            let verdict = verdict(format!("{skips}{script}{checks}"));
            assert!(matches!(verdict, Verdict::Proved { .. }), "{script}{verdict:?}");
        }
        for a in faulty.into_iter().take(3) {
            let verdict = verdict(format!("assume a == {a}\n{script}expect 1"));
            assert!(matches!(verdict, Verdict::Fails(_)), "a = {a}\n{script}{verdict:?}");
            mistakes += 1;
        }
    }
    assert!(values > SCRIPTS * 4 && mistakes > SCRIPTS / 2, "{values} and {mistakes}");
}
