//! A testbench's text, and messages that point into it.

use std::fmt;
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

/// A range of bytes.
pub(crate) type Span = Range<usize>;

#[derive(Debug)]
pub(crate) struct Source {
    pub name: String,
    pub text: String,
    line_starts: Vec<usize>,
}

impl Source {
    pub fn new(name: String, text: &str) -> Self {
        let later_starts = text.match_indices('\n').map(|(at, _)| at + 1);
        let line_starts = std::iter::once(0).chain(later_starts).collect();
        Self { name, text: text.to_owned(), line_starts }
    }

    /// The line that a byte is in, counted from 1.
    fn line_of(&self, byte: usize) -> usize {
        self.line_starts.partition_point(|&start| start <= byte)
    }

    pub fn mistake(
        &self,
        span: Span,
        message: impl Into<String>,
        help: impl Into<String>,
    ) -> Mistake {
        let (message, help) = (message.into(), help.into());
        // The renderer reads all that it is given, and every test of a long file may fail. It needs
        // the line before to show a mistake at the very end.
        let line = self.line_of(span.start);
        let first_line = (line - 1).max(1);
        let start = self.line_starts[first_line - 1];
        let end = self.line_starts.get(self.line_of(span.end)).map_or(self.text.len(), |&end| end);
        let snippet = Snippet::source(&self.text[start..end])
            .path(&self.name)
            .line_start(first_line)
            .annotation(AnnotationKind::Primary.span(span.start - start..span.end - start));
        let report = Level::ERROR.no_name().primary_title(&message).element(snippet);
        let mut rendered = Renderer::plain().render(&[report]);
        if !help.is_empty() {
            rendered = format!("{rendered}\nhelp: {help}");
        }
        Mistake { line, message, rendered }
    }
}

/// A message about one place in a testbench. It displays with the file, the line and a hint.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub struct Mistake {
    /// The line, counted from 1.
    pub line: usize,
    /// What is wrong, without the place or the hint.
    pub message: String,
    rendered: String,
}

impl fmt::Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.rendered)
    }
}

/// A mistake in part of one line of a script, before it is placed in its file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Slip {
    pub span: Span,
    pub message: String,
    pub help: String,
}

impl Slip {
    pub fn new(span: Span, message: impl Into<String>, help: impl Into<String>) -> Box<Self> {
        Box::new(Self { span, message: message.into(), help: help.into() })
    }
}

/// The likeliest of the `known` words, or else a list of them.
pub(crate) fn suggest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    const LISTED: usize = 12;
    /// Comparing two names takes the product of their lengths, in time and in memory.
    const COMPARED_CHARS: usize = 64;
    let known: Vec<_> = known.into_iter().collect();
    let plain =
        |name: &str| -> String { name.to_lowercase().chars().take(COMPARED_CHARS).collect() };
    let word = plain(word);
    let distance = |other: &str| strsim::damerau_levenshtein(&word, &plain(other));
    let closest = known.iter().min_by_key(|other| distance(other));
    match closest {
        Some(other) if distance(other) <= word.chars().count().div_ceil(3).min(word.len() / 2) => {
            format!("did you mean `{other}`?")
        }
        Some(_) => {
            let listed: Vec<_> =
                known.iter().take(LISTED).map(|name| format!("`{name}`")).collect();
            let more = if known.len() > LISTED { " and more" } else { "" };
            format!("the choices are {}{more}", listed.join(", "))
        }
        None => "the testbench has none".to_owned(),
    }
}
