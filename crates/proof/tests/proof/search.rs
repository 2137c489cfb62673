use std::time::Duration;

use redwire_proof::{Cause, Method, ProveOptions, Verdict, prove};
use redwire_testbench::Fixture;

use crate::{LEVER, attach, numbers, refuted, rows, verdict};

/// Two inputs, and a claim about them alone.
fn claim(bits: usize, condition: &str) -> Fixture {
    let port = |z| format!("{{ at = [0, 1, {z}], step = [1, 0, 0], bits = {bits} }}");
    let ports = format!("inputs.a = {}\ninputs.b = {}", port(0), port(1));
    let test = format!("[[test]]\nname = 't'\nvary = ['a', 'b']\nscript = 'expect {condition}'");
    let levers = vec![LEVER; bits];
    attach(rows(&[&levers, &levers]), &format!("{ports}\n{test}"))
}

#[test]
fn the_solver_decides_what_is_too_wide_to_enumerate() {
    let sum = "a + b == (a ^ b) + 2 * (a & b)";
    assert!(matches!(verdict(&claim(64, sum)), Verdict::Proved { method: Method::Sat, .. }));
    let found = refuted(&claim(64, "a + b != 0x1_2345_6789_abcd_ef01 || a - b != 0x1001"));
    assert_eq!(numbers(&found.vector), [0x91a2_b3c4_d5e6_ff81, 0x91a2_b3c4_d5e6_ef80]);
}

#[test]
fn enumeration_decides_products_up_to_its_very_last_vector() {
    let product = "(a + 1) * b == a * b + b";
    let proof = verdict(&claim(9, product));
    assert!(matches!(proof, Verdict::Proved { method: Method::Enumeration, .. }), "{proof:?}");
    let found = refuted(&claim(9, &format!("{product} + (a & b == 511)")));
    assert_eq!(numbers(&found.vector), [511, 511]);
}

#[test]
fn past_the_time_limit_the_answer_is_unknown() {
    let mut options = ProveOptions::default();
    options.time_limit = Some(Duration::from_millis(100));
    for bits in [19, 40] {
        let proof = prove(&claim(bits, "(a + 1) * b == a * b + b"), "t", &options).unwrap();
        assert!(
            matches!(proof.verdict, Verdict::Unknown(doubt) if doubt.cause == Cause::TimeLimit)
        );
    }
}
