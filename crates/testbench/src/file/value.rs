//! TOML values that know where they were written.

use std::path::{Path, PathBuf};

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::includes::Part;
use crate::Mistake;
use crate::script::{Reader, Script};
use crate::source::{Source, Span, suggest};

#[derive(Clone, Copy)]
pub(super) struct Value<'a> {
    pub source: &'a Source,
    part: &'a Part,
    value: &'a Spanned<DeValue<'a>>,
}

pub(super) struct Entry<'a> {
    pub key: &'a str,
    pub key_span: Span,
    pub value: Value<'a>,
}

/// A table's entries, in the order of the file.
pub(super) struct Table<'a>(pub Vec<Entry<'a>>);

impl<'a> Table<'a> {
    pub fn new(source: &'a Source, part: &'a Part, table: &'a DeTable<'a>) -> Self {
        let mut entries: Vec<_> = table
            .iter()
            .map(|(key, value)| Entry {
                key: key.get_ref(),
                key_span: in_source(part, key.span()),
                value: Value { source, part, value },
            })
            .collect();
        entries.sort_by_key(|entry| entry.key_span.start);
        Self(entries)
    }

    /// The values of these keys, which must be the only ones.
    pub fn fields<const N: usize>(
        &self,
        owner: &str,
        keys: [&str; N],
    ) -> Result<[Option<Value<'a>>; N], Mistake> {
        self.allow(owner, &keys).map(|()| keys.map(|key| self.get(key)))
    }

    /// Refuses any key but these.
    pub fn allow(&self, owner: &str, keys: &[&str]) -> Result<(), Mistake> {
        let Some(stray) = self.0.iter().find(|entry| !keys.contains(&entry.key)) else {
            return Ok(());
        };
        let message = format!("{owner} has no key `{}`", stray.key);
        let help = suggest(stray.key, keys.iter().copied());
        Err(stray.value.source.mistake(stray.key_span.clone(), message, help))
    }

    pub fn get(&self, key: &str) -> Option<Value<'a>> {
        self.0.iter().find(|entry| entry.key == key).map(|entry| entry.value)
    }
}

fn in_source(part: &Part, span: Span) -> Span {
    part.span.start + span.start..part.span.start + span.end
}

pub(super) const BACKSLASH_HELP: &str = "write a path with `/`, or in single quotes";

/// A path written on Windows works everywhere.
pub(super) fn path_from(folder: &Path, written: &str) -> PathBuf {
    folder.join(written.replace('\\', "/"))
}

impl<'a> Value<'a> {
    pub fn span(self) -> Span {
        in_source(self.part, self.value.span())
    }

    pub fn mistake(self, message: impl Into<String>, help: impl Into<String>) -> Mistake {
        self.source.mistake(self.span(), message, help)
    }

    fn wrong_type(self, wanted: &str, example: &str) -> Mistake {
        let found = self.value.get_ref().type_str();
        let help =
            if example.is_empty() { String::new() } else { format!("write it like {example}") };
        self.mistake(format!("expected {wanted}, not this {found}"), help)
    }

    pub fn is_text(self) -> bool {
        self.value.get_ref().is_str()
    }

    pub fn table(self, example: &str) -> Result<Table<'a>, Mistake> {
        let table = self.value.get_ref().as_table();
        Ok(Table::new(
            self.source,
            self.part,
            table.ok_or_else(|| self.wrong_type("a table", example))?,
        ))
    }

    pub fn list(self, example: &str) -> Result<Vec<Self>, Mistake> {
        let array = self.value.get_ref().as_array();
        let array = array.ok_or_else(|| self.wrong_type("a list", example))?;
        Ok(array.iter().map(|value| Self { value, ..self }).collect())
    }

    pub fn text(self, example: &str) -> Result<&'a str, Mistake> {
        self.value.get_ref().as_str().ok_or_else(|| self.wrong_type("text in quotes", example))
    }

    /// The entries of a list, or else itself.
    pub fn one_or_more(self) -> Vec<Self> {
        self.list("").unwrap_or(vec![self])
    }

    /// A path, which counts from the folder of the file that it is written in.
    pub fn path(self) -> Result<PathBuf, Mistake> {
        Ok(path_from(self.part.folder(), self.text("\"adder.schem\"")?))
    }

    pub fn script(self, reader: &Reader) -> Result<Script, Mistake> {
        reader.read(self.span(), self.text("\"\"\" on the lines before and after the script")?)
    }

    pub fn choice<T, const N: usize>(self, choices: [(&str, T); N]) -> Result<T, Mistake> {
        let word = self.text("")?;
        let help = suggest(word, choices.iter().map(|choice| choice.0));
        let chosen = choices.into_iter().find(|choice| choice.0 == word).map(|choice| choice.1);
        chosen.ok_or_else(|| self.mistake(format!("`{word}` has no meaning here"), help))
    }

    /// A number counts as it is written, so `1.20` is not `1.2`.
    pub fn text_or_number(self, example: &str) -> Result<&'a str, Mistake> {
        match self.value.get_ref() {
            DeValue::Float(_) | DeValue::Integer(_) => Ok(&self.source.text[self.span()]),
            _ => self.text(example),
        }
    }

    pub fn flag(self) -> Result<bool, Mistake> {
        self.value.get_ref().as_bool().ok_or_else(|| self.wrong_type("true or false", ""))
    }

    pub fn integer(self) -> Result<i128, Mistake> {
        let integer = self.value.get_ref().as_integer();
        let integer = integer.ok_or_else(|| self.wrong_type("a whole number", "12 or 0xc"))?;
        i128::from_str_radix(integer.as_str(), integer.radix())
            .map_err(|_| self.mistake("this number overflows", "values have 128 bits"))
    }

    pub fn integer_in(self, what: &str, low: i64, high: i64) -> Result<i64, Mistake> {
        let number = self.integer()?;
        i64::try_from(number).ok().filter(|number| (low..=high).contains(number)).ok_or_else(|| {
            self.mistake(
                format!("{what} cannot be {number}"),
                format!("it goes from {low} to {high}"),
            )
        })
    }

    pub fn position(self) -> Result<redwire::BlockPos, Mistake> {
        const REACH: i64 = 30_000_000;
        const EXAMPLE: &str = "[4, 1, 0]";
        let [x, y, z] = self.list(EXAMPLE)?[..] else {
            return Err(
                self.mistake("a position has x, y and z", format!("write it like {EXAMPLE}"))
            );
        };
        let coordinate = |value: Self| value.integer_in("a coordinate", -REACH, REACH);
        Ok([coordinate(x)?, coordinate(y)?, coordinate(z)?].map(|number| number as i32).into())
    }
}
