//! TOML values that know where they were written.

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::Mistake;
use crate::source::{Source, Span, suggest};

#[derive(Clone, Copy)]
pub(super) struct Value<'a> {
    pub source: &'a Source,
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
    pub fn new(source: &'a Source, table: &'a DeTable<'a>) -> Self {
        let mut entries: Vec<_> = table
            .iter()
            .map(|(key, value)| Entry {
                key: key.get_ref(),
                key_span: key.span(),
                value: Value { source, value },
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
        if let Some(stray) = self.0.iter().find(|entry| !keys.contains(&entry.key)) {
            let message = format!("{owner} has no key `{}`", stray.key);
            let help = suggest(stray.key, keys);
            return Err(stray.value.source.mistake(stray.key_span.clone(), message, help));
        }
        Ok(keys.map(|key| self.0.iter().find(|entry| entry.key == key).map(|entry| entry.value)))
    }
}

impl<'a> Value<'a> {
    pub fn span(self) -> Span {
        self.value.span()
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

    pub fn table(self, example: &str) -> Result<Table<'a>, Mistake> {
        let table = self.value.get_ref().as_table();
        Ok(Table::new(self.source, table.ok_or_else(|| self.wrong_type("a table", example))?))
    }

    pub fn list(self, example: &str) -> Result<Vec<Self>, Mistake> {
        let array = self.value.get_ref().as_array();
        let array = array.ok_or_else(|| self.wrong_type("a list", example))?;
        Ok(array.iter().map(|value| Self { value, ..self }).collect())
    }

    pub fn text(self, example: &str) -> Result<&'a str, Mistake> {
        self.value.get_ref().as_str().ok_or_else(|| self.wrong_type("text in quotes", example))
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
