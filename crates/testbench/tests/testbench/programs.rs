use redwire::GameTicks;
use redwire_testbench::RunOptions;

use crate::*;

const BUFFER: &[&str] = &[LEVER, "repeater[facing=west,delay=3]", LAMP];

#[track_caller]
fn printed(script: &str) -> Vec<String> {
    let outcome = run(BUFFER, &format!("{script}\nexpect 1"));
    let lines = outcome.printed.clone();
    assert_passes(outcome);
    lines
}

#[test]
fn just_one_branch_of_an_if_runs() {
    let script = "let n = 0
        while n < 4
          if n == 0
            print \"none\"
          else if n < 3
            if n == 1
              print \"one\"
            else
              print \"two\"
            end
          else
            print \"many:\", n, n * n
          end
          let n = n + 1
        end";
    assert_eq!(printed(script), ["none", "one", "two", "many: 3 9"]);
}

#[test]
fn procedures_have_their_own_variables_and_can_return_and_recur() {
    let script = "let n = 5
        let result = factorial(n)
        first_multiple(7)
        print n, result
        proc factorial(n)
          if n == 0
            return 1
          end
          let rest = factorial(n - 1)
          return n * rest
        end
        proc first_multiple(of)
          let n = 20
          repeat 100
            if n % of == 0
              print n
              return
            end
            let n = n + 1
          end
        end";
    assert_eq!(printed(script), ["21", "5 120"]);
}

#[test]
fn items_and_containers_pass_through_tables_and_procedures() {
    let text = "containers.bin = { at = [0, 1, 0] }
        data.kinds = ['stone', 'minecraft:egg']
        procedures = '''
        proc stock(where, kind, amount)
          give where kind amount
          print kind, count(where, kind), stored(kind)
        end'''"
        .to_owned()
        + &test_of(
            "stock(bin, kinds[1], 3)\nstock(bin, dirt, 2)\nexpect count(bin, kinds[0]) == 0",
        );
    let outcome = on_both_engines(&row(&["barrel"]), &text);
    assert_eq!(outcome.printed, ["egg 3 3", "dirt 2 2"]);
    assert_passes(outcome);
}

#[test]
fn a_failure_in_a_procedure_names_the_line_that_ran_it() {
    let failure = failure(run(BUFFER, "proc check(v)\nexpect y == v\nend\ncheck(0)\ncheck(1)"));
    assert_eq!(failure.cause.line, 7);
    assert_says(&failure, "called: by `check(1)` at bench.toml:10");
}

#[test]
fn a_duration_can_be_worked_out() {
    for (duration, ticks) in [
        ("n gt", 3),
        ("(n + 1)rt", 8),
        ("n + 1 rt", 8),
        ("2 * n gt", 6),
        ("n * 4rt + 1gt", 25),
        ("gap", 10),
        ("gap / 2", 5),
        ("2 * 3gt", 6),
    ] {
        let script = format!("let n = 3\nlet gap = 5rt\nwait {duration}\nprint now()");
        assert_eq!(printed(&script), [ticks.to_string()], "{duration}");
    }
    let limits =
        "let n = 6\nset a = 1\nexpect !y for n - 1 gt\nuntil y within n / 6 gt\nsettle n gt";
    assert_passes(run(BUFFER, limits));
}

#[test]
fn a_run_can_replace_a_tests_period() {
    let text = bench(2, "set a = 1\nwait period\nexpect y") + "\nperiod = '4rt'";
    let fixture = attach(row(BUFFER), &text).unwrap();
    for (period, passes) in [(None, true), (Some(6), true), (Some(5), false)] {
        let mut options = RunOptions::default();
        options.period = period.map(GameTicks);
        assert_eq!(fixture.run("t", &options, |_| {}).unwrap().passed(), passes);
    }
}

#[test]
fn a_loop_stops_at_the_limit_which_a_test_can_raise() {
    let counting = |turns| format!("let n = 0\nwhile n < {turns}\nlet n = n + 1\nend\nexpect n");
    assert_passes(run(BUFFER, &counting(100_000)));
    let longer = bench(2, &counting(100_001));
    assert_says(mistake(&row(BUFFER), &longer), "has not ended after 100000 turns");
    assert_passes(on_both_engines(&row(BUFFER), &(longer + "\nmax_turns = 100_001")));
}

#[test]
fn a_loop_that_waits_in_vain_for_the_circuit_is_a_failure_and_no_mistake() {
    assert_eq!(failure(run(BUFFER, "while !y\nwait 1gt\nend")).kind, FailureKind::Restless);
}

#[test]
fn nested_loops_and_procedures_cannot_get_round_the_limit() {
    for (script, wanted) in [
        ("while 1\nrepeat 1_000_000_000\nend\nend", "after 1000 turns in all"),
        ("proc f(n)\nif n\nf(n - 1)\nf(n - 1)\nend\nend\nf(90)", "after 1000 turns in all"),
        ("proc f()\nf()\nend\nf()", "more than 100 deep"),
    ] {
        assert_says(mistake(&row(BUFFER), &(bench(2, script) + "\nmax_turns = 100")), wanted);
    }
}

#[test]
fn only_the_first_lines_that_are_printed_are_kept() {
    let lines = printed("repeat 5_000\nprint 1\nend");
    assert_eq!((lines.len(), &*lines[1000]), (1001, "(only the first 1000 lines are kept)"));
}

#[test]
fn a_slip_in_a_program_is_named() {
    for (script, wanted) in [
        ("if 1", "this `if` has no `end`"),
        ("while 1", "this `while` has no `end`"),
        ("proc f()", "this `proc` has no `end`"),
        ("if y {", "up to `end`"),
        ("if y = 1\nend", "`==` compares"),
        ("else", "this `else` has no `if`"),
        ("if 1\nelse\nelse\nend", "this `else` has no `if`"),
        ("if 1\nrepeat 2\nelse\nend\nend", "this `else` has no `if`"),
        ("if 1\nelif 2\nend", "write `else if`"),
        ("if 0\nlet n = 1\nend\nexpect n", "has no value yet"),
        ("if 1\nproc f()\nend\nend", "cannot be inside"),
        ("proc f()\nend\nproc f()\nend", "two procedures are named `f`"),
        ("proc count()\nend", "has a meaning already"),
        ("proc f(n, n)\nend", "listed twice"),
        ("proc f(a)\nend", "`a` is a port"),
        ("proc f(n)\nend\nf()", "takes 1 values, not 0"),
        ("proc f()\nend\nlet n = f()", "`f` gave no value"),
        ("proc f()\nend\nexpect f()", "on a line of its own"),
        ("let n = 1\nproc f()\nprint n\nend", "`n` is not a port or a variable"),
        ("print \"open", "no closing quote"),
        ("print 'a'", "straight double quotes"),
        ("let n = 1\nwait n", "write `n gt` or `n rt`"),
        ("let n = 1\nwait -n gt", "cannot be -1"),
        ("let n = 1\nwait n + 2gt rt", "two units"),
        ("wait period", "give the test one"),
    ] {
        assert_says(mistake(&row(BUFFER), &bench(2, script)), wanted);
    }
}

/// Every word that has a meaning in some place of a script.
const WORDS: &str = "if else while proc return print give take feed drain stop drop cart use setblock \
    remove count slot block level stored loose carts entities fed waiting drained rate lost pixel shows \
    now took random per_hour min max abs len period mix of every to shuffled batch from as all named \
    data moving locked gt rt stone air any_shulker_box include containers end within for";

#[test]
fn any_word_can_name_a_port_a_variable_or_a_column() {
    for word in WORDS.split_whitespace() {
        let uses = format!(
            "repeat {word}\nassume {word}\nend\nuntil {word} within 1gt\nexpect {word} for 1 gt
             let n = ({word}) + {word}[0] * -{word}\nplace 1,2,0 stone\nexpect n == 0 && !!{word}"
        );
        let port = format!("inputs.{word} = {{ at = [0, 1, 0] }}");
        for text in [
            port.clone() + &test_of(&format!("set {word} = 1\npress {word}\npress {word}\n{uses}")),
            test_of(&format!("let {word} = 1\n{uses}")),
            test_of(&uses) + &format!("columns = ['{word}']\nrows = [[1]]"),
        ] {
            assert_passes(on_both_engines(&row(BUFFER), &text));
        }
    }
}

#[test]
fn a_name_and_the_new_word_that_it_shares_work_side_by_side() {
    let text = "inputs.count = { at = [0, 1, 0] }\ncontainers.give = { at = [1, 1, 0] }".to_owned()
        + &test_of(
            "let stone = 3\nlet slot = 2\nlet if = 1\nset count = 1
             if if
               give give stone stone
               give give dirt slot
             end
             expect count(give, stone) + count(give, dirt) + count == 6",
        );
    assert_passes(on_both_engines(&row(&[LEVER, "barrel"]), &text));
}

#[test]
fn a_position_is_read_in_every_way_that_the_release_read_it() {
    for position in ["1,2,0", "[1, 2, 0]", "+1 , 02 , -0", "[1,2,0", "1,2,0]", "[[1,2,0]]"] {
        let script = format!("place {position} minecraft:stone # \"\nexpect block(1,2,0, stone)");
        assert_passes(run(BUFFER, &script));
    }
}
