use redwire_proof::{Cause, ProveOptions, prove, replay};
use redwire_testbench::{FailureKind, Fixture};
use serde_json::json;

use crate::{adder, doubted, numbers, proved, refuted};

const ADDS: &str = "settle 80gt\nexpect sum + 16 * cout == a + b + cin";

fn on_all(script: &str) -> Fixture {
    adder("", &format!("vary = ['a', 'b', 'cin']\nscript = '''\n{script}'''"))
}

#[test]
fn one_wrong_vector_is_found_however_few_samples_the_test_takes() {
    let script = format!("{ADDS} + (a == 11 && b == 6 && cin)");
    let fixture = adder("", &format!("vary = ['a', 'b', 'cin']\nsamples = 2\nscript = {script:?}"));
    assert!(fixture.run_all().unwrap()[0].passed());
    let found = refuted(&fixture);
    assert_eq!((numbers(&found.vector), &found.previous), (vec![11, 6, 1], &None));
    assert_eq!(replay(&fixture, "t", std::slice::from_ref(&found.vector)).unwrap(), Some(found));
}

#[test]
fn a_mistake_on_one_vector_is_a_failure_unless_it_is_assumed_away() {
    for line in ["let x = 1 / (a - 9)", "let x = 1 << 127 * (a == 9)", "set b = 16 * (a == 9)"] {
        let found = refuted(&on_all(&format!("{line}\n{ADDS}")));
        assert_eq!((found.failure.kind, found.vector[0].1), (FailureKind::Mistake, 9), "{line}");
        proved(&on_all(&format!("assume a != 9\n{line}\n{ADDS}")));
    }
}

#[test]
fn a_test_that_checks_nothing_is_not_proved() {
    for script in ["settle 80gt", &format!("assume a > 15\n{ADDS}"), &format!("return\n{ADDS}")] {
        assert_eq!(doubted(&on_all(script)).cause, Cause::Vacuous, "{script}");
    }
}

#[test]
fn an_input_that_lasts_into_the_next_vector_counts() {
    let varying = |script: &str| adder("", &format!("vary = ['a', 'b']\nscript = {script:?}"));
    let found = refuted(&varying("settle 80gt\nexpect sum == (a + b) % 16\nset cin = a == 5"));
    assert_eq!(found.previous.unwrap()[0].1, 5);
    proved(&varying(&format!("{ADDS}\nset cin = a == 5")));
    // Only the sixth vector in a row fails.
    let counting = adder("", "vary = ['a']\nscript = '''expect b < 5\nset b = b + 1'''");
    assert_eq!(doubted(&counting).cause, Cause::Script);
}

#[test]
fn the_rows_of_a_table_follow_one_another() {
    let table = |last: u8| {
        let rows = format!("columns = ['a', 'want']\nrows = [[1, 1], [2, 3], [4, {last}]]");
        adder("", &format!("{rows}\nscript = '''settle 80gt\nexpect sum == want\nset b = a'''"))
    };
    proved(&table(6));
    assert_eq!(refuted(&table(4)).number, Some(2));
}

#[test]
fn procedures_and_data_can_set_inputs_and_hold_the_expected_values() {
    let doubling = |last: u8| {
        let head = format!(
            "data.twice = [0, 2, 4, 6, 8, {last}]\n\
             procedures = '''proc add(n)\nset b = n\nsettle period\nreturn sum\nend'''"
        );
        let script = "if a < len(twice)\nlet got = add(a)\nexpect got == twice[a]\nend";
        adder(&head, &format!("vary = ['a']\nperiod = '80gt'\nscript = {script:?}"))
    };
    assert_eq!(proved(&doubling(10)).allowed.unwrap().0, 80);
    assert_eq!(numbers(&refuted(&doubling(11)).vector), [5]);
}

#[test]
fn the_limits_on_loops_and_procedures_are_kept() {
    let counting = |most: u8| {
        let script = "let i = 0\nwhile i < a\nlet i = i + 1\nend\nexpect i == a";
        adder("", &format!("vary = ['a']\nmax_turns = {most}\nscript = {script:?}"))
    };
    proved(&counting(20));
    assert_eq!(doubted(&counting(14)).cause, Cause::TooLarge);

    let nesting = |depth: u8| {
        on_all(&format!("proc f(n)\nif n > 1\nf(n - 1)\nend\nend\nf({depth} - a)\nexpect 1"))
    };
    proved(&nesting(100));
    assert_eq!(refuted(&nesting(101)).vector[0].1, 0);
}

#[test]
fn what_a_proof_cannot_follow_is_named_with_its_line() {
    let lines = [
        "press cin",
        "break 0,1,3",
        "let x = random(0, 1)",
        "let x = now()",
        "let x = level(0, 1, 3)",
    ];
    let first = doubted(&on_all("expect sum == 0")).line.unwrap();
    for line in lines {
        let doubt = doubted(&on_all(&format!("{ADDS}\nproc f()\n{line}\nend\nf()")));
        assert_eq!((doubt.cause, doubt.line), (Cause::Script, Some(first + 3)));
        assert!(doubt.reason.contains(line), "{doubt}");
    }
    assert_eq!(doubted(&on_all(&format!("wait a + 80 gt\n{ADDS}"))).cause, Cause::Script);
}

#[test]
fn an_output_may_be_read_only_when_every_vector_has_settled() {
    let read = "expect sum + 16 * cout == a + b + cin";
    for before in ["", "if a != 7\nsettle 80gt\nend", "settle 80gt\nif a == 7\nset b = 1\nend"] {
        let doubt = doubted(&on_all(&format!("{before}\n{read}")));
        assert_eq!(doubt.cause, Cause::Unsettled, "{before}");
    }
    proved(&on_all(&format!("if a == 7\nwait 80gt\nelse\nsettle 80gt\nend\n{read}")));
}

#[test]
fn a_proof_is_plain_data() {
    let data = |script| json!(prove(&on_all(script), "t", &ProveOptions::default()).unwrap());
    let proof = data(ADDS);
    assert_eq!((&proof["name"], &proof["result"]), (&json!("t"), &json!("proved")));
    assert_eq!((&proof["settle"]["proved"], &proof["varied_bits"]), (&json!(true), &json!(9)));
    let proof = data("assume a == 3 && b == 4 && cin\nsettle 80gt\nexpect sum == 1 << 70");
    assert_eq!(proof["vector"], json!({ "a": 3, "b": 4, "cin": 1 }));
    assert_eq!(
        (&proof["actual"], &proof["expected"]),
        (&json!(8), &json!("1180591620717411303424"))
    );
    let proof = data("expect sum == 0");
    assert_eq!((&proof["result"], &proof["cause"]), (&json!("unknown"), &json!("unsettled")));
}
