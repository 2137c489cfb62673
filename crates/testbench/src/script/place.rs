//! Where the lines of a script are in their file. TOML gives only the place of the whole string.

use crate::Mistake;
use crate::source::{Slip, Source, Span};

/// Where a line is in its file.
#[derive(Clone, Debug)]
pub(super) enum Place {
    From(usize),
    /// The line is written with escapes, so it can only be pointed at as a whole.
    Within(Span),
}

impl Place {
    pub fn mistake(&self, source: &Source, slip: Slip) -> Mistake {
        let span = match self {
            Self::From(start) => start + slip.span.start..start + slip.span.end,
            Self::Within(span) => span.clone(),
        };
        source.mistake(span, slip.message, slip.help)
    }
}

/// Goes through a string as it is written, in step with the lines of its value.
pub(super) struct Places<'a> {
    /// The file up to the closing quotes.
    text: &'a str,
    next: usize,
    has_escapes: bool,
}

impl<'a> Places<'a> {
    pub fn new(source: &'a Source, string: Span) -> Self {
        let written = &source.text[string.clone()];
        let quotes =
            if written.starts_with("\"\"\"") || written.starts_with("'''") { 3 } else { 1 };
        // A line break right after the opening quotes is no part of the value.
        let dropped = ["\n", "\r\n"].into_iter().find(|end| written[quotes..].starts_with(end));
        Self {
            text: &source.text[..string.end - quotes],
            next: string.start + quotes + dropped.map_or(0, str::len),
            has_escapes: written.starts_with('"'),
        }
    }

    /// For a source that is a script and nothing else.
    pub fn bare(source: &'a Source) -> Self {
        Self { text: &source.text, next: 0, has_escapes: false }
    }

    pub fn of_next_line(&mut self, line: &str) -> Place {
        let (start, rest) = (self.next, &self.text[self.next..]);
        let (length, break_length) = self.first_break(rest);
        self.next += length + break_length;
        match rest[..length].find(line) {
            Some(at) => Place::From(start + at),
            None => Place::Within(start..start + rest[..length].trim_end().len()),
        }
    }

    /// Where the first line of the value ends, and how many bytes spell its line break.
    fn first_break(&self, rest: &str) -> (usize, usize) {
        const ESCAPED_BREAKS: [&str; 4] = ["\\n", "\\x0a", "\\u000a", "\\U0000000a"];
        let mut at = 0;
        while let Some(found) = rest[at..].find(|c| c == '\n' || c == '\\' && self.has_escapes) {
            at += found;
            let Some(escaped) = rest[at..].strip_prefix('\\') else { return (at, 1) };
            let is_spelt = |escape: &&str| {
                rest[at..].get(..escape.len()).is_some_and(|it| it.eq_ignore_ascii_case(escape))
            };
            if let Some(escape) = ESCAPED_BREAKS.into_iter().find(is_spelt) {
                return (at, escape.len());
            }
            // A backslash at the end of a line swallows the white space after it.
            let swallowed = escaped.len() - escaped.trim_ascii_start().len();
            at += 1 + swallowed.max(1);
        }
        (rest.len(), 0)
    }
}
