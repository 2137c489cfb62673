//! Every warning of a command passes through here, so that the terminal, `--json` and the viewer's
//! page give the same ones.

use std::cell::RefCell;
use std::fmt::Display;

use redwire::update::Warning;
use redwire::{BlockPos, Build, OpenOptions};
use redwire_testbench::Fixture;

use crate::options::tell;

thread_local! {
    static GIVEN: RefCell<Vec<String>> = const { RefCell::new(Vec::new()) };
}

/// Prints a warning to standard error, unless it has been given.
pub fn warn(warning: impl Display) {
    let warning = warning.to_string();
    GIVEN.with_borrow_mut(|given| {
        if !given.contains(&warning) {
            tell("warning", &warning);
            given.push(warning);
        }
    });
}

/// The warnings so far, in order.
pub fn given() -> Vec<String> {
    GIVEN.with_borrow(Vec::clone)
}

/// Warns of what is doubtful in a build's file and in its circuit, and says whether the circuit is
/// in doubt.
pub fn about_build(build: &Build, options: &OpenOptions) -> bool {
    let warnings = options.warnings(build);
    warnings.iter().for_each(warn);
    let mut settling = options.clone();
    settling.settle = true;
    warnings.len() > build.warnings().len() && warnings.len() > settling.warnings(build).len()
}

/// The same for a testbench's build, with what settling did. Another build's warnings may read the
/// same, so those are forgotten.
pub fn about_fixture(fixture: &Fixture) {
    GIVEN.take();
    fixture.warnings().iter().for_each(warn);
}

/// Gives an engine's warnings, with their positions counted from `corner`.
pub fn about_run(warnings: Vec<Warning>, corner: BlockPos) {
    for mut warning in warnings {
        warning.pos = warning.pos - corner;
        warn(warning);
    }
}
