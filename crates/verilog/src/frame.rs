//! The comments and ports at the head of a module.

use redwire_testbench::Fixture;

use crate::names::Names;
use crate::{Form, Module};

const AT_REST: &str = "\
// The outputs are those at which the circuit comes to rest. Delays, glitches and torches that burn
// out for a while are left out. A button or a plate is 1 while it is down.
";

const CLOCKED: &str = "\
// Each rising edge of the clock runs one game tick, starting from the build as it is loaded. Change
// the inputs between edges. A 1 at an edge presses a button, or stands on a plate.
//
// It assumes that no torch burns out, and that there is no race at a gate marked `assumes no race`.
// Define REDWIRE_CHECK, and a simulation says where and when either may be untrue.
";

pub(crate) fn head(module: &Module, fixture: &Fixture, names: &Names) -> String {
    let mut text = format!(
        "// A redstone circuit, written by redwire in its {} form. A name such as torch$3_1_4 gives\n\
         // a block's position from the build's minimum corner.\n//\n",
        module.form
    );
    text += if module.form == Form::Clocked { CLOCKED } else { AT_REST };
    if !module.caveats.is_empty() {
        text += "//\n";
    }
    for caveat in &module.caveats {
        text += &format!("// Caveat: {}\n", caveat.message.escape_default());
    }
    let clock = module.clock.iter().map(|clock| format!("  input {clock}"));
    let ports = fixture.ports().iter().zip(&names.ports).map(|(port, name)| {
        let direction = if port.is_input() { "input" } else { "output" };
        match port.bits() {
            1 => format!("  {direction} {name}"),
            bits => format!("  {direction} [{}:0] {name}", bits - 1),
        }
    });
    let ports: Vec<_> = clock.chain(ports).collect();
    text + &format!("module {} (\n{}\n);\n", names.module, ports.join(",\n"))
}

/// Terms joined by `|`, or `none` if there are none.
pub(crate) fn any_of(terms: impl IntoIterator<Item = String>, none: &str) -> String {
    let terms: Vec<_> = terms.into_iter().collect();
    // Some tools limit the length of a line.
    let lines: Vec<_> = terms.chunks(4).map(|line| line.join(" | ")).collect();
    if lines.is_empty() { none.to_owned() } else { lines.join("\n    | ") }
}
