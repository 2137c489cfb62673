//! Finds where each tag lies without decoding it.
//!
//! Decoded, a tag takes up to a hundred times its bytes, so a whole file as one tree would let a
//! small file exhaust memory. An outline hands the decoder one list entry at a time instead, counts
//! the tags first, and lends out arrays of blocks without copying them.

use valence_nbt::{Compound, Tag, Value};

use crate::error::{Result, damaged};
use crate::limits;

const END: u8 = Tag::End as u8;
const LIST: u8 = Tag::List as u8;
const COMPOUND: u8 = Tag::Compound as u8;

/// A compound whose fields are still bytes. Reading a field removes it.
#[derive(Default)]
pub struct Outline<'a> {
    fields: Vec<Field<'a>>,
}

struct Field<'a> {
    tag: u8,
    name: &'a [u8],
    value: &'a [u8],
    /// The tag, name and value together.
    whole: &'a [u8],
    tags: u64,
}

impl<'a> Outline<'a> {
    /// The root of a document.
    pub fn root(document: &'a [u8]) -> Result<Self> {
        let mut cursor = Cursor { rest: document, tags: 0 };
        if cursor.byte()? != COMPOUND {
            return Err(crate::FormatError::UnknownFormat);
        }
        cursor.string()?;
        Self::of(cursor.rest)
    }

    fn of(compound: &'a [u8]) -> Result<Self> {
        let mut cursor = Cursor { rest: compound, tags: 0 };
        let mut fields = Vec::new();
        loop {
            let start = cursor.rest;
            let tag = cursor.byte()?;
            if tag == END {
                return Ok(Self { fields });
            }
            let name = cursor.string()?;
            let (value, tags) = cursor.value(tag)?;
            let whole = &start[..start.len() - cursor.rest.len()];
            fields.push(Field { tag, name, value, whole, tags });
            limits::check(fields.len() as u64, limits::TAGS, "tags in one record")?;
        }
    }

    pub fn has(&self, name: &str) -> bool {
        self.fields.iter().any(|field| field.name == name.as_bytes())
    }

    fn remove(&mut self, name: &str) -> Option<Field<'a>> {
        let index = self.fields.iter().position(|field| field.name == name.as_bytes())?;
        Some(self.fields.remove(index))
    }

    fn take(&mut self, name: &str, tag: Tag) -> Result<Option<&'a [u8]>> {
        match self.remove(name) {
            Some(field) if field.tag != tag as u8 => {
                Err(damaged(format!("`{name}` is not of the type {tag:?}")))
            }
            field => Ok(field.map(|field| field.value)),
        }
    }

    /// Moves the fields with these names to an outline of their own.
    pub fn split_off(&mut self, names: &[&str]) -> Self {
        Self { fields: names.iter().filter_map(|name| self.remove(name)).collect() }
    }

    /// A compound inside this one.
    pub fn child(&mut self, name: &str) -> Result<Option<Self>> {
        self.take(name, Tag::Compound)?.map(Self::of).transpose()
    }

    /// A byte array.
    pub fn bytes(&mut self, name: &str) -> Result<Option<&'a [u8]>> {
        Ok(self.take(name, Tag::ByteArray)?.map(|value| &value[4..]))
    }

    /// A long array.
    pub fn longs(&mut self, name: &str) -> Result<Option<&'a [[u8; 8]]>> {
        Ok(self.take(name, Tag::LongArray)?.map(|value| value[4..].as_chunks().0))
    }

    /// The compounds of a list, each decoded when it is asked for. A missing list has none.
    pub fn entries(
        &mut self,
        name: &str,
    ) -> Result<impl Iterator<Item = Result<Compound>> + use<'a>> {
        let rest = self.take(name, Tag::List)?.unwrap_or(&[END, 0, 0, 0, 0]);
        let mut cursor = Cursor { rest, tags: 0 };
        let (tag, length) = (cursor.byte()?, cursor.length()?);
        if length > 0 && tag != COMPOUND {
            return Err(damaged(format!("`{name}` is not a list of compounds")));
        }
        Ok((0..length).map(move |_| {
            let (value, tags) = cursor.value(COMPOUND)?;
            decode([&value[..value.len() - 1]], tags)
        }))
    }

    /// One field, decoded.
    pub fn value(&mut self, name: &str) -> Result<Option<Value>> {
        Ok(self.split_off(&[name]).decode()?.remove(name))
    }

    /// Every field as a compound with its name, in the order of the file.
    pub fn children(self) -> impl ExactSizeIterator<Item = Result<(String, Outline<'a>)>> {
        self.fields.into_iter().map(|field| {
            let name = decode([&field.whole[..3 + field.name.len()], &[END]], 1)
                .ok()
                .filter(|_| field.tag == COMPOUND)
                .and_then(|named| named.keys().next().cloned())
                .ok_or_else(|| damaged("a region is not a named compound"))?;
            Ok((name, Self::of(field.value)?))
        })
    }

    /// Decodes the fields that are left.
    pub fn decode(self) -> Result<Compound> {
        let tags = self.fields.iter().map(|field| field.tags).sum();
        decode(self.fields.iter().map(|field| field.whole), tags)
    }
}

fn decode<'a>(fields: impl IntoIterator<Item = &'a [u8]>, tags: u64) -> Result<Compound> {
    limits::check(tags, limits::TAGS, "tags in one record")?;
    let mut document = Vec::with_capacity(256);
    document.extend([COMPOUND, 0, 0]);
    fields.into_iter().for_each(|field| document.extend_from_slice(field));
    limits::check(document.len() as u64, limits::RECORD_BYTES, "bytes in one record")?;
    document.push(END);
    Ok(valence_nbt::from_binary(&mut &document[..]).map_err(damaged)?.0)
}

struct Cursor<'a> {
    rest: &'a [u8],
    tags: u64,
}

impl<'a> Cursor<'a> {
    fn advance(&mut self, length: usize) -> Result<&'a [u8]> {
        self.rest.split_off(..length).ok_or_else(|| damaged("its tags are cut short"))
    }

    fn byte(&mut self) -> Result<u8> {
        Ok(self.advance(1)?[0])
    }

    fn string(&mut self) -> Result<&'a [u8]> {
        let length = self.advance(2)?;
        self.advance(usize::from(u16::from_be_bytes([length[0], length[1]])))
    }

    fn length(&mut self) -> Result<usize> {
        let bytes = self.advance(4)?;
        let length = i32::from_be_bytes([bytes[0], bytes[1], bytes[2], bytes[3]]);
        usize::try_from(length).map_err(|_| damaged("a list has a negative length"))
    }

    /// Passes over one value, and gives its bytes and how many tags it holds.
    fn value(&mut self, tag: u8) -> Result<(&'a [u8], u64)> {
        let start = self.rest;
        self.tags = 0;
        self.skip(tag, 1)?;
        Ok((&start[..start.len() - self.rest.len()], self.tags))
    }

    fn skip(&mut self, tag: u8, depth: u64) -> Result<()> {
        self.tags += 1;
        limits::check(depth, limits::NESTING, "levels of nested tags")?;
        let bytes = match tag {
            1..=6 => [1, 2, 4, 8, 4, 8][usize::from(tag - 1)],
            7 => self.length()?,
            8 => return self.string().map(drop),
            LIST => {
                let (tag, length) = (self.byte()?, self.length()?);
                return (0..length).try_for_each(|_| self.skip(tag, depth + 1));
            }
            COMPOUND => loop {
                match self.byte()? {
                    END => return Ok(()),
                    tag => self.string().and_then(|_| self.skip(tag, depth + 1))?,
                }
            },
            11 => self.length()?.saturating_mul(4),
            12 => self.length()?.saturating_mul(8),
            _ => return Err(damaged(format!("there is no type of tag numbered {tag}"))),
        };
        self.advance(bytes).map(drop)
    }
}
