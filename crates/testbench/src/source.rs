//! A testbench's text, and messages that point into it.

use std::fmt;
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

/// A range of bytes.
pub(crate) type Span = Range<usize>;

/// The text of a testbench, and after it those of the files that it includes.
#[derive(Debug)]
pub(crate) struct Source {
    pub name: String,
    pub text: String,
    line_starts: Vec<usize>,
    /// The name of each included file, and where it starts.
    included: Vec<(String, usize)>,
}

impl Source {
    pub fn new(name: String, text: &str) -> Self {
        let mut source =
            Self { name, text: String::new(), line_starts: Vec::new(), included: Vec::new() };
        source.append(text);
        source
    }

    /// Adds another file, and says where it is.
    pub fn include(&mut self, name: String, text: &str) -> Span {
        self.text.push('\n');
        self.included.push((name, self.text.len()));
        self.append(text)
    }

    fn append(&mut self, text: &str) -> Span {
        let start = self.text.len();
        self.line_starts.push(start);
        self.line_starts.extend(text.match_indices('\n').map(|(at, _)| start + at + 1));
        self.text += text;
        start..self.text.len()
    }

    /// The line that a byte is in, counted from 1.
    fn line_of(&self, byte: usize) -> usize {
        self.line_starts.partition_point(|&start| start <= byte)
    }

    /// The name of the file that a byte is in, and how many lines come before that file.
    fn file_of(&self, byte: usize) -> (&String, usize) {
        let file = self.included.iter().rfind(|file| file.1 <= byte);
        file.map_or((&self.name, 0), |it| (&it.0, self.line_of(it.1) - 1))
    }

    /// Where a byte is, as in `adder.toml:9`.
    pub fn file_and_line(&self, byte: usize) -> String {
        let (name, before) = self.file_of(byte);
        format!("{name}:{}", self.line_of(byte) - before)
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
        let (name, before) = self.file_of(span.start);
        let first_line = (line - 1).max(before + 1);
        let start = self.line_starts[first_line - 1];
        let end = self.line_starts.get(self.line_of(span.end)).map_or(self.text.len(), |&end| end);
        let snippet = Snippet::source(&self.text[start..end])
            .path(name)
            .line_start(first_line - before)
            .annotation(AnnotationKind::Primary.span(span.start - start..span.end - start));
        let report = Level::ERROR.no_name().primary_title(&message).element(snippet);
        let mut rendered = Renderer::plain().render(&[report]);
        if !help.is_empty() {
            rendered = format!("{rendered}\nhelp: {help}");
        }
        Mistake { file: name.clone(), line: line - before, message, rendered }
    }
}

/// A message about one place in a testbench. It displays with the file, the line and a hint.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub struct Mistake {
    /// The testbench, or the file that it includes.
    pub file: String,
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

/// Asks whether the likeliest of the `known` words was meant, if any is likely.
pub(crate) fn closest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<String> {
    /// Comparing two names takes the product of their lengths, in time and in memory.
    const COMPARED_CHARS: usize = 64;
    let plain =
        |name: &str| -> String { name.to_lowercase().chars().take(COMPARED_CHARS).collect() };
    let word = plain(word);
    let distance = |other: &str| strsim::damerau_levenshtein(&word, &plain(other));
    let other = known.into_iter().min_by_key(|other| distance(other))?;
    let is_likely = distance(other) <= word.chars().count().div_ceil(3).min(word.len() / 2);
    is_likely.then(|| format!("did you mean `{other}`?"))
}

/// The same, or else a list of them.
pub(crate) fn suggest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    const LISTED: usize = 12;
    let known: Vec<_> = known.into_iter().collect();
    if known.is_empty() {
        return "the testbench has none".to_owned();
    }
    closest(word, known.iter().copied()).unwrap_or_else(|| {
        let listed: Vec<_> = known.iter().take(LISTED).map(|name| format!("`{name}`")).collect();
        let more = if known.len() > LISTED { " and more" } else { "" };
        format!("the choices are {}{more}", listed.join(", "))
    })
}
