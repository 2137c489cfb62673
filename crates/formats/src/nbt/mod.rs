//! What the formats need on top of `valence_nbt`.

mod encoder;
mod outline;

use std::io::Read;

pub use encoder::Encoder;
pub use outline::Outline;
use redwire_blocks::BlockPos;
use redwire_world::Payload;
use valence_nbt::{Compound, List, Value};

use crate::error::{Result, damaged};
use crate::limits;

/// All that a decompressor gives, up to a limit.
pub fn inflate(decoder: impl Read, limit: u64) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    inflate_into(decoder, limit, &mut bytes).map(|()| bytes)
}

/// The same, but `bytes` keeps what came before a failure.
pub fn inflate_into(decoder: impl Read, limit: u64, bytes: &mut Vec<u8>) -> Result<()> {
    let read = decoder.take(limit + 1).read_to_end(bytes);
    read.map_err(|error| damaged(format!("it is cut short or does not inflate ({error})")))?;
    limits::check(bytes.len() as u64, limit, "bytes once inflated")
}

/// Tags as bytes, which take far less memory. Equal tags give equal bytes, since keys are sorted.
pub fn pack(tags: &Compound) -> Result<Payload> {
    let mut bytes = Vec::new();
    if !tags.is_empty() {
        valence_nbt::to_binary(tags, &mut bytes, "").map_err(damaged)?;
    }
    Ok(Payload::new(&bytes))
}

/// The tags that [`pack`] was given.
pub fn unpack(payload: &Payload) -> Result<Compound> {
    match payload.bytes() {
        [] => Ok(Compound::new()),
        bytes => Outline::root(bytes)?.decode(),
    }
}

pub fn is_blank(tag: &Value) -> bool {
    match tag {
        Value::String(text) => text.is_empty(),
        Value::List(list) => list.is_empty(),
        Value::Compound(fields) => fields.is_empty(),
        _ => false,
    }
}

pub fn required<T>(value: Option<T>, name: &str) -> Result<T> {
    value.ok_or_else(|| damaged(format!("`{name}` is missing or of the wrong type")))
}

/// Typed access to a compound. Numbers of any width are accepted, as the game accepts them. A
/// `take_` method removes the field if it has the right type, so what remains is what was not read.
pub trait Fields {
    fn int(&self, name: &str) -> Option<i32>;
    fn text(&self, name: &str) -> Option<&str>;
    fn child(&self, name: &str) -> Option<&Compound>;
    fn take_as<T>(&mut self, name: &str, read: impl FnOnce(&mut Value) -> Option<T>) -> Option<T>;

    /// Sets a flag that the game leaves out while it is false.
    fn put_flag(&mut self, name: &str, is_set: bool);

    fn is_set(&self, name: &str) -> bool {
        self.int(name).is_some_and(|flag| flag != 0)
    }

    /// Takes a flag if it is set, and leaves one that is not.
    fn take_flag(&mut self, name: &str) -> bool {
        self.is_set(name) && self.take_int(name).is_some()
    }

    /// Takes a number if it is this one.
    fn take_if(&mut self, name: &str, number: i32) -> bool {
        self.int(name) == Some(number) && self.take_int(name).is_some()
    }

    fn take_finite(&mut self, name: &str) -> Option<f64> {
        self.take_as(name, |value| value.as_f64().filter(|number| number.is_finite()))
    }

    fn take_int(&mut self, name: &str) -> Option<i32> {
        self.take_as(name, |value| value.as_i32())
    }

    fn take_long(&mut self, name: &str) -> Option<i64> {
        self.take_as(name, |value| value.as_i64())
    }

    fn take_text(&mut self, name: &str) -> Option<String> {
        self.take_as(name, |value| match value {
            Value::String(text) => Some(std::mem::take(text)),
            _ => None,
        })
    }

    fn take_child(&mut self, name: &str) -> Option<Compound> {
        self.take_as(name, |value| match value {
            Value::Compound(child) => Some(std::mem::take(child)),
            _ => None,
        })
    }

    fn take_entries(&mut self, name: &str) -> Option<Vec<Compound>> {
        self.take_as(name, |value| match value {
            Value::List(List::Compound(entries)) => Some(std::mem::take(entries)),
            Value::List(list) if list.is_empty() => Some(Vec::new()),
            _ => None,
        })
    }

    /// Three integers in an array or a list.
    fn take_pos(&mut self, name: &str) -> Option<BlockPos> {
        self.take_as(name, |value| match value {
            Value::IntArray(xyz) | Value::List(List::Int(xyz)) => {
                <[i32; 3]>::try_from(&xyz[..]).ok().map(BlockPos::from)
            }
            _ => None,
        })
    }

    /// Three integers in fields of their own.
    fn take_axes(&mut self, [x, y, z]: [&str; 3]) -> Option<BlockPos> {
        Some(BlockPos::new(self.take_int(x)?, self.take_int(y)?, self.take_int(z)?))
    }

    /// Three numbers in a list.
    fn take_point(&mut self, name: &str) -> Option<[f64; 3]> {
        self.take_as(name, |value| match value {
            Value::List(list) if list.len() == 3 => {
                Some([list.get(0)?.as_f64()?, list.get(1)?.as_f64()?, list.get(2)?.as_f64()?])
            }
            _ => None,
        })
    }

    /// `Width`, `Height` and `Length`, which are unsigned shorts.
    fn take_size(&mut self) -> Result<[u32; 3]> {
        let mut side = |name| {
            let length = self.take_as(name, |value| match *value {
                Value::Short(short) => Some(u32::from(short as u16)),
                _ => u32::try_from(value.as_i64()?).ok(),
            });
            required(length, name)
        };
        Ok([side("Width")?, side("Height")?, side("Length")?])
    }
}

impl Fields for Compound {
    fn put_flag(&mut self, name: &str, is_set: bool) {
        if is_set {
            self.insert(name, true);
        }
    }

    fn int(&self, name: &str) -> Option<i32> {
        self.get(name)?.as_i32()
    }

    fn text(&self, name: &str) -> Option<&str> {
        match self.get(name)? {
            Value::String(text) => Some(text),
            _ => None,
        }
    }

    fn child(&self, name: &str) -> Option<&Compound> {
        match self.get(name)? {
            Value::Compound(child) => Some(child),
            _ => None,
        }
    }

    fn take_as<T>(&mut self, name: &str, read: impl FnOnce(&mut Value) -> Option<T>) -> Option<T> {
        let value = read(self.get_mut(name)?)?;
        self.remove(name);
        Some(value)
    }
}

pub const XYZ: [&str; 3] = ["x", "y", "z"];

pub fn put_axes(tags: &mut Compound, names: [&str; 3], pos: BlockPos) {
    for (name, coordinate) in names.into_iter().zip(<[i32; 3]>::from(pos)) {
        tags.insert(name, coordinate);
    }
}

/// A compound of `x`, `y` and `z`.
pub fn axes(pos: BlockPos) -> Compound {
    let mut tags = Compound::new();
    put_axes(&mut tags, XYZ, pos);
    tags
}

pub fn int_array(pos: BlockPos) -> Value {
    Value::IntArray(<[i32; 3]>::from(pos).into())
}

pub fn doubles(point: [f64; 3]) -> List {
    List::Double(point.into())
}
