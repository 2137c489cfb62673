use redwire_testbench::Fixture;
use redwire_verilog::{Error, ExportOptions, Form, identifier};

use crate::{LAMP, LEVER, attach, build, export};

fn with_outputs(names: &[&str]) -> Fixture {
    let outputs = names.iter().map(|name| format!("outputs.\"{name}\".at = [1, 1, 0]\n"));
    attach(build(&[&[LEVER, LAMP]]), &outputs.collect::<String>())
}

#[test]
fn a_keyword_is_escaped_and_keeps_its_name() {
    let module = export(&with_outputs(&["output", "logic", "Output"]), None).unwrap();
    for name in ["\\output ", "\\logic ", "Output"] {
        assert!(module.text.contains(&format!("assign {name} = ")), "{}", module.text);
    }
    assert_eq!(module.caveats, []);
}

#[test]
fn a_name_beyond_ascii_is_spelled_out_and_takes_no_other_ports_name() {
    let module = export(&with_outputs(&["ä", "_ue4"]), None).unwrap();
    assert!(module.text.is_ascii());
    assert_eq!(module.caveats[0].message, "the port `ä` is `_ue4_` in Verilog, which is ASCII");
    assert!(module.text.contains("assign _ue4 = ") && module.text.contains("assign _ue4_ = "));
}

#[test]
fn the_clock_gives_way_to_a_port() {
    let module = export(&with_outputs(&["game_tick", "game_tick_"]), Some(Form::Clocked)).unwrap();
    assert_eq!(module.clock.unwrap(), "game_tick__");
}

#[test]
fn a_module_name_that_is_more_than_a_name_is_refused() {
    let fixture = with_outputs(&["y"]);
    let named = |name: &str| redwire_verilog::export(&fixture, &ExportOptions::named(name));
    for name in ["", "4bit", "a b", "a$torch", "a; endmodule", "a\n`include \"b\"", "ä"] {
        assert_eq!(named(name).unwrap_err(), Error::ModuleName(name.into()));
        assert!(named(&identifier(name)).is_ok(), "{name}");
    }
    assert!(named("module").unwrap().text.contains("module \\module  ("));
    assert!(matches!(named(&"a".repeat(1001)), Err(Error::LongName(_))));
}
