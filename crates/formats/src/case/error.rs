//! Why a case cannot be read or written.

/// Why a case cannot be read or written. The messages leave out the file's name.
#[allow(missing_docs)]
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum CaseError {
    #[error(transparent)]
    Io(#[from] std::io::Error),
    #[error("not a case file: a case is JSON text in UTF-8")]
    NotText,
    #[error("a case may take at most {limit}")]
    TooLarge { limit: &'static str },
    /// The text is not JSON, or a value is not what its key takes. The message gives the line.
    #[error("{0}")]
    Json(String),
    /// An entry of a list, counted from 0, makes no sense.
    #[error("{list}[{index}]: {problem}")]
    Entry { list: &'static str, index: usize, problem: String },
    #[error("the case has format version {0}, which needs a later redwire")]
    LaterVersion(u32),
    #[error("a case file has no way to hold {0}")]
    Unwritable(String),
}

impl CaseError {
    /// The parser's message, with the likely cause where it says only what it expected.
    pub(super) fn json(text: &str, error: &serde_json::Error) -> Self {
        let message = error.to_string();
        let line = text.split('\n').nth(error.line().saturating_sub(1)).unwrap_or_default();
        let found = line.get(error.column().saturating_sub(1)..).unwrap_or_default();
        let wants_integer = message.starts_with("invalid type")
            && ["i16", "i32", "i64", "u8", "u16", "u32", "u64"]
                .iter()
                .any(|name| message.contains(&format!("expected {name}")));
        let cause = match found.chars().next() {
            _ if text.trim().is_empty() => "the file is empty",
            _ if wants_integer => "write a whole number, with no point and no quotes",
            _ if !error.is_syntax() => return Self::Json(message),
            Some('`') => "remove the code fence: the lines that start with ```",
            Some('/' | '#') => "JSON has no comments, so put notes under `source`",
            Some('“' | '”' | '‘' | '’' | '\'') => "JSON takes only straight double quotes",
            Some('N' | 'I') => "text needs quotes, and JSON has no NaN, Infinity or None",
            Some(space) if space.is_whitespace() && !space.is_ascii() => {
                "type a plain space in place of this no-break or other special one"
            }
            _ => return Self::Json(message),
        };
        Self::Json(format!("{message}; {cause}"))
    }
}
