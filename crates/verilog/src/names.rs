//! Identifiers. Every name of our own inside a module has a `$`, which no port's name can have.

use std::collections::HashSet;

use redwire::BlockPos;
use redwire_testbench::Port;

use crate::{Error, Note};

/// Tools must accept 1,024 characters, and a cell's name is a little longer than its module's.
pub(crate) const MAX_LENGTH: usize = 1_000;

/// Those of Verilog and SystemVerilog, and the few that Icarus Verilog adds.
const KEYWORDS: &str = include_str!("keywords.txt");

/// The names of a module and its ports, ready to be written.
pub(crate) struct Names {
    /// The module's name with no escape. Its cells' names start with it.
    pub stem: String,
    pub module: String,
    pub clock: String,
    pub ports: Vec<String>,
}

impl Names {
    pub fn of(module: &str, ports: &[Port]) -> Result<Self, Error> {
        if identifier(module) != module {
            return Err(Error::ModuleName(module.to_owned()));
        }
        // A name that needs no change keeps it, wherever it is in the list.
        let mut taken: HashSet<_> = ports.iter().map(|port| port.name().to_owned()).collect();
        let mut unique = |mut name: String| {
            while !taken.insert(name.clone()) {
                name.push('_');
            }
            name
        };
        let plain = |port: &Port| match identifier(port.name()) {
            name if name == port.name() => name,
            name => unique(name),
        };
        let ports: Vec<_> = ports.iter().map(plain).collect();
        let mut names = ports.iter().map(String::as_str).chain([module]);
        if let Some(long) = names.find(|name| name.len() > MAX_LENGTH) {
            return Err(Error::LongName(long[..20].to_owned()));
        }
        Ok(Self {
            stem: module.to_owned(),
            module: escaped(module),
            clock: unique("game_tick".to_owned()),
            ports: ports.iter().map(|name| escaped(name)).collect(),
        })
    }

    /// A note for each port that has another name in Verilog.
    pub fn changes(&self, ports: &[Port]) -> impl Iterator<Item = Note> {
        let changed = ports.iter().zip(&self.ports).filter(|(port, _)| !port.name().is_ascii());
        changed.map(|(port, name)| Note {
            pos: None,
            message: format!("the port `{}` is `{name}` in Verilog, which is ASCII", port.name()),
        })
    }

    /// One bit of a port.
    pub fn bit(&self, ports: &[Port], port: usize, bit: usize) -> String {
        match ports[port].bits() {
            1 => self.ports[port].clone(),
            _ => format!("{}[{bit}]", self.ports[port]),
        }
    }
}

/// Any text as a name that Verilog takes: `4-bit ä` gives `_4_bit__ue4`.
pub fn identifier(text: &str) -> String {
    let spell = |c: char| match c {
        _ if c.is_ascii_alphanumeric() => c.to_string(),
        _ if c.is_ascii() => "_".to_owned(),
        _ => format!("_u{:x}", u32::from(c)),
    };
    let needs_a_start = text.chars().next().is_none_or(|first| first.is_ascii_digit());
    needs_a_start.then(|| "_".to_owned()).into_iter().chain(text.chars().map(spell)).collect()
}

/// A backslash makes a name of a keyword. The space ends it.
fn escaped(name: &str) -> String {
    match KEYWORDS.split_whitespace().any(|keyword| keyword == name) {
        true => format!("\\{name} "),
        false => name.to_owned(),
    }
}

/// The name of the block at a position, such as `torch$3_1_4`.
pub(crate) fn of_block(noun: &str, at: BlockPos) -> String {
    format!("{noun}${}_{}_{}", at.x, at.y, at.z).replace('-', "m")
}
