//! The `[inputs]` and `[outputs]` tables.

use std::collections::HashMap;

use redwire::BlockPos;

use super::value::{Entry, Value};
use crate::port::{NAME_RULE, is_name};
use crate::source::Span;
use crate::{Mistake, Port};

const FORMS: &str =
    "a port is `{ at }`, `{ at, step, bits }`, `{ each }` or `{ at, level = true }`";

/// Every port, inputs first.
#[derive(Debug, Default)]
pub(crate) struct Ports {
    pub list: Vec<Port>,
    /// Where each is written.
    pub spans: Vec<Span>,
    pub indices: HashMap<String, usize>,
}

impl Ports {
    pub fn find(&self, name: &str) -> Option<usize> {
        self.indices.get(name).copied()
    }

    pub fn input_names(&self) -> impl Iterator<Item = &str> {
        self.list.iter().filter(|port| port.is_input).map(Port::name)
    }
}

/// The port and the bit that drive each block.
type Driven = HashMap<BlockPos, (usize, usize)>;

pub(super) fn read(inputs: &[Value], outputs: &[Value]) -> Result<Ports, Mistake> {
    let (mut ports, mut driven) = (Ports::default(), Driven::new());
    for (table, is_input) in
        inputs.iter().map(|it| (it, true)).chain(outputs.iter().map(|it| (it, false)))
    {
        for entry in table.table("[inputs] or [outputs], with a port on each line below")?.0 {
            check_name(&entry, is_input, &ports)?;
            let (positions, is_level) = blocks(entry.value)?;
            let index = ports.list.len();
            ports.list.push(Port { name: entry.key.to_owned(), positions, is_level, is_input });
            ports.spans.push(entry.value.span());
            ports.indices.insert(entry.key.to_owned(), index);
            if is_input {
                claim_blocks(&ports.list, index, &mut driven, entry.value)?;
            }
        }
    }
    Ok(ports)
}

fn check_name(entry: &Entry, is_input: bool, earlier: &Ports) -> Result<(), Mistake> {
    let name = entry.key;
    let (message, help) = if !is_name(name) {
        (format!("{name:?} cannot be the name of a port"), NAME_RULE)
    } else if earlier.find(name).is_some_and(|port| earlier.list[port].is_input == is_input) {
        (format!("an included file has a port `{name}` already"), "rename one of them")
    } else if earlier.find(name).is_some() {
        (format!("`{name}` is both an input and an output"), "rename one of them")
    } else {
        return Ok(());
    };
    Err(entry.value.source.mistake(entry.key_span.clone(), message, help))
}

fn blocks(port: Value) -> Result<(Vec<BlockPos>, bool), Mistake> {
    let table = port.table("{ at = [4, 1, 0] }")?;
    let [at, step, bits, each, level] =
        table.fields("a port", ["at", "step", "bits", "each", "level"])?;
    let is_level = level.map_or(Ok(false), Value::flag)?;
    let bits = bits.map(|bits| bits.integer_in("`bits`", 1, Port::MAX_BITS as i64)).transpose()?;
    let positions = match (at, step, bits, each) {
        (Some(at), None, None | Some(1), None) => vec![at.position()?],
        (Some(at), Some(step), Some(bits), None) => {
            let (first, stride) = (at.position()?, step.position()?);
            if stride == BlockPos::default() && bits > 1 {
                let help = "`step` is the distance from one bit to the next";
                return Err(step.mistake("this step puts every bit on one block", help));
            }
            std::iter::successors(Some(first), |&pos| Some(pos + stride)).take(bits as _).collect()
        }
        (None, None, None, Some(each)) => {
            let listed = each.list("[[0, 1, 0], [2, 1, 0]]")?;
            if !(1..=Port::MAX_BITS).contains(&listed.len()) {
                let message = format!("a port cannot have {} bits", listed.len());
                return Err(each.mistake(message, "it has from 1 to 64"));
            }
            listed.into_iter().map(Value::position).collect::<Result<_, _>>()?
        }
        (Some(_), Some(_), None, None) => return Err(port.mistake("`step` needs `bits`", FORMS)),
        (Some(_), None, Some(_), None) => return Err(port.mistake("`bits` needs `step`", FORMS)),
        (None, _, _, None) => return Err(port.mistake("this port has no position", FORMS)),
        (_, _, _, Some(_)) => return Err(port.mistake("`each` stands alone", FORMS)),
    };
    if is_level && positions.len() > 1 {
        return Err(port.mistake("a port with `level` is one block", FORMS));
    }
    Ok((positions, is_level))
}

fn claim_blocks(
    ports: &[Port],
    input: usize,
    driven: &mut Driven,
    written: Value,
) -> Result<(), Mistake> {
    for (bit, &pos) in ports[input].positions.iter().enumerate() {
        if let Some((other, other_bit)) = driven.insert(pos, (input, bit)) {
            let (name, other) = (ports[input].block_name(bit), ports[other].block_name(other_bit));
            let message = format!("`{name}` and `{other}` are both at {pos}");
            return Err(written.mistake(message, "a block can be only one bit of one input"));
        }
    }
    Ok(())
}
