//! Gathering a testbench and the files that it includes.

use std::path::{Path, PathBuf};

use toml::Spanned;
use toml::de::DeTable;

use super::value::Table;
use super::{Files, not_toml};
use crate::Mistake;
use crate::source::{Source, Span};

const MAX_FILES: usize = 64;

/// One file, and where its text is in the source.
pub(super) struct Part {
    pub path: PathBuf,
    pub span: Span,
}

impl Part {
    pub fn document<'a>(&self, source: &'a Source) -> Result<Spanned<DeTable<'a>>, Mistake> {
        DeTable::parse(&source.text[self.span.clone()])
            .map_err(|error| not_toml(source, self.span.start, &error))
    }

    pub fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(Path::new(""))
    }
}

/// Each file once, after those that it includes.
pub(super) fn gather(
    path: &Path,
    text: &str,
    files: &Files,
) -> Result<(Source, Vec<Part>), Mistake> {
    let source = Source::new(path.display().to_string(), text);
    let mut gathering =
        Gathering { files, source, parts: Vec::new(), open: Vec::new(), seen: Vec::new() };
    gathering.add(Part { path: path.to_owned(), span: 0..text.len() })?;
    Ok((gathering.source, gathering.parts))
}

struct Gathering<'a> {
    files: &'a Files,
    source: Source,
    parts: Vec<Part>,
    /// The files whose includes are being read.
    open: Vec<PathBuf>,
    seen: Vec<PathBuf>,
}

impl Gathering<'_> {
    fn add(&mut self, part: Part) -> Result<(), Mistake> {
        let identity = |path: &Path| self.files.identity(path);
        self.open.push(identity(&part.path));
        self.seen.push(identity(&part.path));
        for (path, span) in self.included_by(&part)? {
            let mistake = |message: String, help| self.source.mistake(span.clone(), message, help);
            if self.open.contains(&identity(&path)) {
                let message = format!("{} would include itself", path.display());
                return Err(mistake(
                    message,
                    "put what they share in a file that includes neither",
                ));
            }
            if self.seen.contains(&identity(&path)) {
                continue;
            }
            if self.seen.len() == MAX_FILES {
                return Err(mistake(format!("a testbench can have at most {MAX_FILES} files"), ""));
            }
            let text = self.files.text(&path).map_err(|error| {
                let message = format!("cannot read {}: {error}", path.display());
                mistake(message, self.files.help(&path))
            })?;
            let span = self.source.include(path.display().to_string(), &text);
            self.add(Part { path, span })?;
        }
        self.open.pop();
        self.parts.push(part);
        Ok(())
    }

    fn included_by(&self, part: &Part) -> Result<Vec<(PathBuf, Span)>, Mistake> {
        // A long table is parsed only once where it can be.
        if !self.source.text[part.span.clone()].contains("include") {
            return Ok(Vec::new());
        }
        let document = part.document(&self.source)?;
        let table = Table::new(&self.source, part, document.get_ref());
        let written = table.0.iter().filter(|entry| entry.key == "include");
        let each = written.flat_map(|entry| entry.value.one_or_more());
        each.map(|file| Ok((file.path()?, file.span()))).collect()
    }
}
