use redwire::Build;
use redwire_diagnosis::Rule::{self, *};
use redwire_diagnosis::Severity::{self, *};
use redwire_diagnosis::{Circuit, Lint};

use crate::{bare, bud, circuit, example, line, plan, ports, settled, with};

fn lint(build: Build) -> Lint {
    bare(build).lint(None).unwrap()
}

fn lint_bench(build: Build, bench: &str) -> Lint {
    let fixture = settled(build, bench);
    circuit(&fixture).lint(Some(fixture.testbench())).unwrap()
}

fn found(lint: &Lint) -> Vec<(Severity, Rule, [i32; 3])> {
    lint.findings.iter().map(|it| (it.severity, it.rule, it.pos.into())).collect()
}

#[test]
fn the_examples_have_no_findings() {
    for name in ["adder", "counter", "full-adder"] {
        let bench = example(name);
        let fixture = bench.load(&Default::default()).unwrap();
        assert_eq!(found(&circuit(&fixture).lint(Some(&bench)).unwrap()), [], "{name}");
        assert_eq!(found(&lint(bench.read_build().unwrap())), [], "{name}");
    }
}

#[test]
fn a_signal_passes_fifteen_wires_and_dies_in_the_sixteenth() {
    assert_eq!(found(&lint(plan(&[&line(15)]))), []);
    let lint = lint(plan(&[&line(18)]));
    assert_eq!(found(&lint), [(Error, Decayed, [16, 1, 0])]);
    assert_eq!(
        lint.to_string(),
        "error[decayed] 16,1,0: the signal from the lever at 0,1,0 dies at 16,1,0, after 15 wires; \
         the way to the redstone_lamp at 19,1,0 has 18\n1 error, 0 warnings\n"
    );
}

#[test]
fn a_signal_dies_before_a_piston() {
    for load in ["  ", "# "] {
        let after = |wires| found(&lint(plan(&[&format!("L{}P{load}", "-".repeat(wires))])));
        assert_eq!(after(15), []);
        assert_eq!(after(17), [(Error, Decayed, [16, 1, 0])]);
    }
}

#[test]
fn a_signal_dies_before_an_output_that_is_wire() {
    let lint = lint_bench(plan(&[&format!("L{}", "-".repeat(17))]), &ports(&[[0, 0]], [17, 0]));
    assert_eq!(found(&lint)[0], (Error, Decayed, [16, 1, 0]));
}

#[test]
fn a_bus_may_be_longer_than_each_of_its_drivers_reaches() {
    let build = plan(&[
        "L->------------------------<-L",
        "    v                    v",
        "    *                    *",
    ]);
    assert_eq!(found(&lint(build)), []);
}

#[test]
fn a_gap_between_two_loose_ends_is_one_error() {
    let lint = lint(plan(&["L->-- --->-P"]));
    assert_eq!(found(&lint), [(Error, Undriven, [5, 1, 0])]);
    let at_a_gate = self::lint(plan(&["L->-- >-P"]));
    assert_eq!(found(&at_a_gate), [(Error, Undriven, [5, 1, 0])]);
}

#[test]
fn wire_that_turns_away_from_its_block_is_an_error() {
    assert_eq!(found(&lint(plan(&["L-#t*"]))), []);
    for (lines, message) in [
        (["L-#t*", " -"], "does not point into the stone at 2,1,0, so nothing drives the"),
        (["L-*", " -"], "lies beside the redstone_lamp at 2,1,0, but does not point into it"),
    ] {
        let lint = lint(plan(&lines));
        assert_eq!(found(&lint), [(Error, Undriven, [1, 1, 0])]);
        assert!(lint.findings[0].message.contains(message), "{lint}");
    }
}

#[test]
fn a_branch_that_dies_is_only_a_warning_between_two_memories() {
    let branch = format!("L>{}>-*", "-".repeat(16));
    let [lock, locks] = [" ^ v", " ^ v              ^"];
    let levers = " L *              L";
    let severity = |second| {
        found(&lint_bench(plan(&[&branch, second, levers]), "outputs.y.at = [20, 1, 0]"))[0]
    };
    assert_eq!(severity(lock), (Error, Decayed, [17, 1, 0]));
    assert_eq!(severity(locks), (Warning, Decayed, [17, 1, 0]));
}

#[test]
fn loose_ends_by_themselves_are_warnings() {
    assert_eq!(found(&lint(plan(&["L->---"]))), [(Warning, DeadEnd, [5, 1, 0])]);
    assert_eq!(found(&lint(plan(&["L->"]))), [(Warning, DeadEnd, [2, 1, 0])]);
    assert_eq!(found(&lint(plan(&[">-*L"]))), [(Warning, Undriven, [0, 1, 0])]);
    assert_eq!(found(&lint(plan(&["--->*L"]))), [(Warning, Undriven, [0, 1, 0])]);
}

#[test]
fn a_gap_that_a_piston_fills_is_no_fault() {
    let build = plan(&["L-> >-*", "", "", "   L"]);
    let build = with(build, &[([3, 1, 1], "stone"), ([3, 1, 2], "sticky_piston[facing=north]")]);
    assert_eq!(found(&lint(build)), []);
}

#[test]
fn an_output_that_no_input_reaches_is_an_error() {
    let lint = lint_bench(plan(&["L-*", "", "#t*"]), &ports(&[[0, 0]], [2, 2]));
    assert_eq!(found(&lint), [(Error, Unreachable, [2, 1, 2]), (Warning, DeadEnd, [0, 1, 0])]);
}

#[test]
fn a_gate_that_is_always_held_is_constant() {
    for (lines, pos, reason) in [
        (&["L->-->*", "   R"][..], [5, 1, 0], "the redstone_block at 3,1,1 always powers it"),
        (&["L-c-*", "  R"], [2, 1, 0], "the redstone_block at 2,1,1 always outweighs the signal"),
        (&["L->-*", "  ^", "  R"], [2, 1, 0], "the repeater at 2,1,1 always locks it"),
    ] {
        let lint = lint_bench(plan(lines), "");
        assert_eq!(found(&lint), [(Warning, Constant, pos)]);
        assert!(lint.findings[0].message.ends_with(reason), "{lint}");
    }
}

#[test]
fn loops_are_told_apart_by_what_they_do() {
    let ring = |top| lint(plan(&[top, "-   -", "-----"]));
    assert_eq!(found(&ring("--#t-")), [(Warning, Burnout, [3, 1, 0])]);
    let slow = ring("-4#t-");
    assert_eq!(found(&slow), [(Warning, Oscillates, [3, 1, 0])]);
    assert!(slow.findings[0].message.ends_with("oscillates every 20gt"), "{slow}");
    assert_eq!(found(&ring("-->--L")), [(Warning, Latches, [2, 1, 0])]);
    assert_eq!(found(&lint(plan(&["Oo*"]))), [(Warning, Oscillates, [0, 1, 0])]);
}

#[test]
fn two_torches_that_hold_each_other_are_memory() {
    assert_eq!(found(&lint(plan(&["L--#t--#t-*", " -       -", " ---------"]))), []);
}

#[test]
fn quasi_connected_power_needs_an_update() {
    assert_eq!(found(&lint(bud())), [(Warning, QuasiConnected, [2, 1, 0])]);
    let updated = with(bud(), &[([1, 1, 0], "note_block")]);
    assert_eq!(found(&lint(updated)), []);
}

#[test]
fn slices_with_the_same_fault_are_one_finding() {
    let (long, longer) = (line(16), line(17));
    let lint = lint(plan(&[&long, "", &long, "", &longer, "", &long]));
    assert_eq!(found(&lint), [(Error, Decayed, [16, 1, 0]), (Error, Decayed, [16, 1, 4])]);
    assert_eq!(lint.findings[0].repeats, [[16, 1, 2].into(), [16, 1, 6].into()]);
}

#[test]
fn a_waiver_covers_its_rule_in_its_place() {
    let long = line(16);
    let waived = |waiver: &str| {
        let lint = lint_bench(plan(&[&long, "", &long]), &format!("[[waive]]\n{waiver}"));
        (found(&lint), lint.waived)
    };
    assert_eq!(waived("rule = 'decayed'\nreason = 'spare'"), (vec![], 2));
    assert_eq!(
        waived("rule = 'decayed'\nat = [16, 1, 0]"),
        (vec![(Error, Decayed, [16, 1, 2])], 1)
    );
    assert_eq!(
        waived("rule = 'decayed'\nfrom = [20, 3, 2]\nto = [0, 0, 1]"),
        (vec![(Error, Decayed, [16, 1, 0])], 1)
    );
    assert_eq!(
        waived("rule = 'dead-end'\nat = [16, 1, 0]"),
        (vec![(Error, Decayed, [16, 1, 0]), (Warning, UnusedWaiver, [16, 1, 0])], 0)
    );
}

#[test]
fn a_misspelt_rule_is_refused() {
    let fixture = settled(plan(&["L*"]), "[[waive]]\nrule = 'decayd'");
    let error = circuit(&fixture).lint(Some(fixture.testbench())).unwrap_err().to_string();
    assert!(error.contains("bench.toml:3") && error.contains("did you mean `decayed`?"), "{error}");
}

#[test]
fn positions_count_from_the_corner_wherever_the_build_is() {
    let bench = format!("origin = [100, 7, -50]\n{}", ports(&[[0, 0]], [17, 0]));
    assert_eq!(found(&lint_bench(plan(&[&line(16)]), &bench))[0], (Error, Decayed, [16, 1, 0]));
}

#[test]
fn an_empty_build_has_no_findings() {
    assert_eq!(found(&Circuit::new(Build::default(), &[]).unwrap().lint(None).unwrap()), []);
}
