#![doc = include_str!("../README.md")]

mod clocked;
mod combinational;
mod design;
mod frame;
mod limits;
mod module;
mod names;

use redwire_testbench::Fixture;

use crate::design::Design;
pub use crate::module::{Error, ExportOptions, Form, Module, Note};
use crate::names::Names;
pub use crate::names::identifier;

/// Describes the fixture's build as it is loaded. The same fixture always gives the same text.
pub fn export(fixture: &Fixture, options: &ExportOptions) -> Result<Module, Error> {
    let names = Names::of(&options.name, fixture.ports())?;
    let design = Design::of(fixture)?;
    let mut caveats = limits::check(&design)?;
    if fixture.ports().iter().all(|port| port.is_input()) {
        return Err(Error::NoOutputs);
    }
    caveats.extend(names.changes(fixture.ports()));
    let memory = design.memory();
    let form = match (options.form, &memory) {
        (Some(Form::Combinational), Some(memory)) => return Err(Error::Memory(memory.clone())),
        (Some(form), _) => form,
        (None, Some(_)) => Form::Clocked,
        (None, None) => Form::Combinational,
    };
    let (body, races) = match form {
        Form::Combinational => (combinational::body(&design, &names), Vec::new()),
        Form::Clocked => clocked::body(&design, &names)?,
    };
    let mut module = Module {
        text: String::new(),
        form,
        clock: (form == Form::Clocked).then(|| names.clock.clone()),
        gates: design.gates().count(),
        memory,
        caveats,
        races,
    };
    module.text = frame::head(&module, fixture, &names) + &body;
    Ok(module)
}
