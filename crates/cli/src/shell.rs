//! Where the shells of Windows differ from the rest: quotes and wildcards.

use std::path::{Path, PathBuf};

/// A word as this system's shells need it.
pub fn quoted(word: &str) -> String {
    quoted_for(word, cfg!(windows))
}

/// Double quotes come first, since sh, cmd and PowerShell all read them.
fn quoted_for(word: &str, is_windows: bool) -> String {
    let is_plain = |c: char| c.is_alphanumeric() || ",-_./:=@+".contains(c) || c == '\\';
    let is_expanded = |c: char| "\"“”„$`".contains(c) || !is_windows && "\\!".contains(c);
    if word.contains(is_expanded) && is_windows {
        // cmd has no such quotes, so this suits PowerShell alone.
        format!("'{}'", word.replace('\'', "''"))
    } else if word.contains(is_expanded) {
        shlex::try_quote(word).map_or_else(|_| format!("{word:?}"), Into::into)
    } else if word.starts_with(|c| !"@=".contains(c)) && word.chars().all(is_plain) {
        word.to_owned()
    } else {
        // A backslash before the closing quote would escape it.
        format!("\"{word}{}\"", &word[word.trim_end_matches('\\').len()..])
    }
}

/// The files that a path with `*` or `?` stands for, in order. On Windows no shell lists them.
/// A path that exists, or that fits nothing, stands for itself.
pub fn matching_files(path: &Path) -> Vec<PathBuf> {
    let pattern = path.to_str().filter(|text| text.contains(['*', '?']) && !path.exists());
    // Brackets are common in the names of downloads.
    let found = pattern.and_then(|pattern| glob::glob(&pattern.replace('[', "[[]")).ok());
    // A folder that cannot be listed is kept, so that opening it fails and no test is skipped.
    let found = found.into_iter().flatten().map(|it| it.unwrap_or_else(|it| it.path().into()));
    let files: Vec<_> = found.collect();
    if files.is_empty() { vec![path.to_owned()] } else { files }
}

#[cfg(test)]
mod tests {
    use super::quoted_for;

    #[test]
    fn a_word_is_quoted_only_as_far_as_its_shell_needs() {
        for (word, unix, windows) in [
            ("rom.schem@-4,0,12", "rom.schem@-4,0,12", "rom.schem@-4,0,12"),
            ("it's fair", r#""it's fair""#, r#""it's fair""#),
            ("", r#""""#, r#""""#),
            ("@home", r#""@home""#, r#""@home""#),
            ("a>b", r#""a>b""#, r#""a>b""#),
            (r"cpu\alu.toml", r#""cpu\\alu.toml""#, r"cpu\alu.toml"),
            (r"C:\My World\", r#""C:\\My World\\""#, r#""C:\My World\\""#),
            ("costs $5", "'costs $5'", "'costs $5'"),
        ] {
            assert_eq!([false, true].map(|it| quoted_for(word, it)), [unix, windows]);
            assert_eq!(shlex::split(unix).unwrap(), [word]);
        }
        assert_eq!(quoted_for("it's $5", true), "'it''s $5'");
    }
}
