//! The words of one line of a script.

use redwire::GameTicks;

use crate::port::is_name_char;
use crate::source::{Slip, Span};

/// Bounds how deep an expression can nest, and so the stack that it needs.
const MAX_TOKENS: usize = 1024;
/// The clock has room for 32,767 of the longest waits.
pub(crate) const MAX_DURATION: u64 = 1 << 48;

pub(super) const UNITS: &str =
    "`gt` is game ticks and `rt` is redstone ticks, which are twice as long";

const PAIRS: [&str; 8] = ["<<", ">>", "<=", ">=", "==", "!=", "&&", "||"];
const SINGLES: &str = "+-*/%&|^!<>=()[]:,{}";

/// A line that is being read from left to right.
#[derive(Clone)]
pub(super) struct Tokens<'a> {
    line: &'a str,
    spans: Vec<Span>,
    next: usize,
}

impl<'a> Tokens<'a> {
    pub fn new(line: &'a str) -> Result<Self, Box<Slip>> {
        let mut spans = Vec::new();
        let mut start = 0;
        while let Some(first) = line[start..].chars().next().filter(|&first| first != '#') {
            let rest = &line[start..];
            let length = if is_name_char(first) {
                let goes_on = |c| is_name_char(c) || c == '.' && first.is_ascii_digit();
                rest.find(|c| !goes_on(c)).unwrap_or(rest.len())
            } else if first == '"' {
                quoted_length(rest).ok_or_else(|| {
                    Slip::new(
                        start..line.len(),
                        "this text has no closing quote",
                        "end it with `\"`",
                    )
                })?
            } else if PAIRS.iter().any(|pair| rest.starts_with(pair)) {
                2
            } else {
                first.len_utf8()
            };
            let span = start..start + length;
            start = span.end;
            if is_name_char(first) || first == '"' || SINGLES.contains(first) {
                spans.push(span);
            } else if !first.is_whitespace() {
                return Err(stray(first, span));
            }
        }
        if let Some(extra) = spans.get(MAX_TOKENS) {
            let message = format!("a line can have at most {MAX_TOKENS} words and signs");
            return Err(Slip::new(extra.clone(), message, "split it up with `let`"));
        }
        Ok(Self { line, spans, next: 0 })
    }

    /// The next token, which is empty at the end of the line.
    pub fn peek(&self) -> &'a str {
        &self.line[self.span()]
    }

    /// The token after that.
    pub fn peek_second(&self) -> &'a str {
        self.spans.get(self.next + 1).map_or("", |span| &self.line[span.clone()])
    }

    /// The text from `start` to the end of the last token that was taken.
    pub fn since(&self, start: usize) -> &'a str {
        &self.line[start..self.end().max(start)]
    }

    /// Where the next token is.
    pub fn span(&self) -> Span {
        self.spans.get(self.next).cloned().unwrap_or(self.end()..self.end())
    }

    /// Where the last token that was taken ends.
    pub fn end(&self) -> usize {
        self.spans[..self.next].last().map_or(0, |span| span.end)
    }

    pub fn take(&mut self) -> (&'a str, Span) {
        let taken = (self.peek(), self.span());
        self.next = (self.next + 1).min(self.spans.len());
        taken
    }

    pub fn take_if(&mut self, wanted: &str) -> bool {
        self.peek() == wanted && {
            self.take();
            true
        }
    }

    /// Takes the name of an item, block or entity, and gives it without `minecraft:`.
    pub fn take_id(&mut self) -> &'a str {
        let (word, span) = self.take();
        if !self.take_if(":") {
            return word;
        }
        let name = self.take().0;
        if word == "minecraft" { name } else { self.since(span.start) }
    }

    /// Takes a text in quotes, if one is next.
    pub fn take_text(&mut self) -> Option<String> {
        let text = self.peek().strip_prefix('"')?.strip_suffix('"')?;
        self.take();
        Some(text.replace("\\\"", "\""))
    }

    /// Takes one or more things with commas between them.
    pub fn list<T>(
        &mut self,
        mut one: impl FnMut(&mut Self) -> Result<T, Box<Slip>>,
    ) -> Result<Vec<T>, Box<Slip>> {
        let mut all = vec![one(self)?];
        while self.take_if(",") {
            all.push(one(self)?);
        }
        Ok(all)
    }

    /// Takes `(a, b)` or `()`.
    pub fn in_brackets<T>(
        &mut self,
        one: impl FnMut(&mut Self) -> Result<T, Box<Slip>>,
    ) -> Result<Vec<T>, Box<Slip>> {
        const HELP: &str = "write it like `load(a, b)`, or `reset()`";
        self.require("(", HELP)?;
        let all = if self.peek() == ")" { Vec::new() } else { self.list(one)? };
        self.require(")", HELP).map(|()| all)
    }

    pub fn require(&mut self, wanted: &str, help: &str) -> Result<(), Box<Slip>> {
        if self.take_if(wanted) { Ok(()) } else { Err(self.expected(&format!("`{wanted}`"), help)) }
    }

    pub fn finish(&self) -> Result<(), Box<Slip>> {
        let help = match self.peek() {
            "" => return Ok(()),
            "=" => "`==` compares",
            "{" | ":" | "then" | "do" => "the lines of a loop or an `if` follow it, up to `end`",
            "," => "a line holds one statement, with nothing after it",
            "and" | "or" => "write `&&` for and, `||` for or",
            _ => "a line holds one statement, and `#` starts a comment",
        };
        Err(self.expected("the end of the line", help))
    }

    pub fn expected(&self, wanted: &str, help: &str) -> Box<Slip> {
        let message = match self.peek() {
            "" => format!("expected {wanted}, but the line ends"),
            found => format!("expected {wanted}, found `{found}`"),
        };
        Slip::new(self.span(), message, help)
    }

    pub fn duration(&mut self) -> Result<GameTicks, Box<Slip>> {
        if !self.peek().starts_with(|c: char| c.is_ascii_digit()) {
            return Err(self.expected("a duration such as `8gt`", UNITS));
        }
        let (word, mut span) = self.take();
        if word.contains('.') {
            let help = format!("numbers are whole; {UNITS}");
            return Err(Slip::new(span, format!("`{word}` is not a whole number of ticks"), help));
        }
        let (digits, mut unit) = word
            .split_at(word.find(|c: char| !c.is_ascii_digit() && c != '_').unwrap_or(word.len()));
        if unit.is_empty() && matches!(self.peek(), "gt" | "rt") {
            unit = self.take().0;
            span.end = self.end();
        }
        let scale = match unit {
            "gt" => 1,
            "rt" => 2,
            _ => {
                let message = match unit {
                    "" => format!("the duration `{word}` has no unit"),
                    _ => format!("`{unit}` is not a unit of time"),
                };
                let help = format!("write `{digits}gt` or `{digits}rt`: {UNITS}");
                return Err(Slip::new(span, message, help));
            }
        };
        match digits.replace('_', "").parse::<u64>().map(|count| count.saturating_mul(scale)) {
            Ok(ticks) if ticks <= MAX_DURATION => Ok(GameTicks(ticks)),
            _ => {
                let help = format!("the longest is {MAX_DURATION}gt");
                Err(Slip::new(span, "this duration is too long", help))
            }
        }
    }
}

/// The length of the text in quotes at the start, in which `\"` is a quote.
fn quoted_length(rest: &str) -> Option<usize> {
    let mut quotes = rest.match_indices('"').map(|(at, _)| at).skip(1);
    quotes.find(|&at| !rest[..at].ends_with('\\')).map(|at| at + 1)
}

/// The game ticks of a word such as `8gt` or `4rt`.
pub(super) fn time_literal(word: &str) -> Option<i128> {
    let scaled = |unit, scale| integer(word.strip_suffix(unit)?)?.checked_mul(scale);
    scaled("gt", 1).or_else(|| scaled("rt", 2)).filter(|_| word.starts_with(char::is_numeric))
}

fn stray(character: char, span: Span) -> Box<Slip> {
    let help = match character {
        '~' => "`!` inverts every bit",
        '.' => "numbers are whole, and `x[7:4]` selects bits",
        '\'' | '“' | '”' => "text goes in straight double quotes",
        ';' => "a line holds one statement, with nothing after it",
        _ => "operators are Rust's, and `#` starts a comment",
    };
    Slip::new(span, format!("{character:?} has no meaning in a script"), help)
}

/// The value of one of Rust's integer literals.
pub(crate) fn integer(word: &str) -> Option<i128> {
    const SUFFIXES: [&str; 10] =
        ["u8", "u16", "u32", "u64", "u128", "i8", "i16", "i32", "i64", "i128"];
    let word = SUFFIXES.iter().find_map(|suffix| word.strip_suffix(suffix)).unwrap_or(word);
    let (radix, digits) = match word.split_at_checked(2) {
        Some(("0x", digits)) => (16, digits),
        Some(("0o", digits)) => (8, digits),
        Some(("0b", digits)) => (2, digits),
        _ => (10, word),
    };
    i128::from_str_radix(&digits.replace('_', ""), radix).ok()
}
