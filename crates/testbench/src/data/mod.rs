//! Tables of data, and the files that they come from.

mod intel;
mod listing;

use std::io::Read;
use std::path::Path;

use crate::Files;

const MAX_BYTES: u64 = 16 << 20;
const MAX_ENTRIES: usize = 1 << 20;

#[derive(Debug)]
pub(crate) struct DataTable {
    pub name: String,
    pub values: Vec<i128>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Format {
    Raw,
    /// Text, whose numbers have this radix unless they say otherwise.
    Text(u32),
}

/// How a file is to be read.
pub(crate) struct Layout {
    pub format: Option<Format>,
    /// How many bytes make an entry, if the file is a row of bytes.
    pub bytes: Option<usize>,
    pub is_big_endian: bool,
}

pub(crate) fn read(files: &Files, path: &Path) -> Result<Vec<u8>, String> {
    let mut bytes = Vec::new();
    let read = files.open(path).and_then(|it| it.take(MAX_BYTES + 1).read_to_end(&mut bytes));
    match read {
        Ok(length) if length as u64 <= MAX_BYTES => Ok(bytes),
        Ok(_) => Err(format!("{} is larger than {} MiB", path.display(), MAX_BYTES >> 20)),
        Err(error) => Err(format!("cannot read {}: {error}", path.display())),
    }
}

/// A file's text with Unix line ends, unless it has control characters. A byte order mark may say
/// that it is UTF-16, which PowerShell writes.
pub(crate) fn text(bytes: &[u8]) -> Option<String> {
    let text = encoding_rs::UTF_8.decode(bytes).0.replace("\r\n", "\n").replace('\r', "\n");
    (!text.contains(|c: char| c.is_control() && !c.is_whitespace())).then_some(text)
}

impl Layout {
    pub fn read(&self, files: &Files, path: &Path) -> Result<Vec<i128>, String> {
        let values = self.decode(path, &read(files, path)?).and_then(|values| match values.len() {
            0 => Err("it holds no data".into()),
            1..=MAX_ENTRIES => Ok(values),
            _ => Err(too_many()),
        });
        values.map_err(|problem| format!("cannot read {}: {problem}", path.display()))
    }

    fn decode(&self, path: &Path, bytes: &[u8]) -> Result<Vec<i128>, String> {
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let is_raw = matches!(&*extension, "bin" | "rom" | "raw" | "img");
        let radix = match self.format {
            Some(Format::Raw) => return self.words(bytes),
            Some(Format::Text(radix)) => Some(radix),
            None if is_raw && !looks_like_digits(bytes) => return self.words(bytes),
            None if is_raw => {
                return Err("it looks like text: add format = \"bits\", \"hex\" or \"raw\"".into());
            }
            None => None,
        };
        let mut text =
            text(bytes).ok_or("it is not text: add format = \"raw\" if it holds plain bytes")?;
        if text.lines().any(|line| line.trim_start().starts_with(':')) {
            return self.words(&intel::bytes(&text)?);
        }
        // Where a comma is the decimal sign, spreadsheets put `;` between cells.
        if extension == "csv" && !text.contains(',') {
            text = text.replace(';', ",");
        }
        let likely = match &*extension {
            "hex" | "mem" => Some(16),
            "mc" => Some(2),
            _ => None,
        };
        let values = listing::values(&text, radix, likely, self.bytes.is_some())?;
        match self.bytes {
            Some(_) => self.words(&values.into_iter().map(|byte| byte as u8).collect::<Vec<_>>()),
            None => Ok(values),
        }
    }

    fn words(&self, bytes: &[u8]) -> Result<Vec<i128>, String> {
        let width = self.bytes.unwrap_or(1);
        if !bytes.len().is_multiple_of(width) {
            return Err(format!("its {} bytes do not make whole entries of {width}", bytes.len()));
        }
        if bytes.len() / width > MAX_ENTRIES {
            return Err(too_many());
        }
        let push = |word: i128, &byte: &u8| word << 8 | i128::from(byte);
        let word = |bytes: &[u8]| match self.is_big_endian {
            true => bytes.iter().fold(0, push),
            false => bytes.iter().rev().fold(0, push),
        };
        Ok(bytes.chunks(width).map(word).collect())
    }
}

/// Some assemblers write their ones and zeros as text, into a file named `.bin`.
fn looks_like_digits(bytes: &[u8]) -> bool {
    let is_digit = |c: char| c.is_ascii_hexdigit() || c.is_whitespace() || "x,".contains(c);
    text(bytes).is_some_and(|text| text.trim().len() >= 4 && text.chars().all(is_digit))
}

fn too_many() -> String {
    format!("it has more than {MAX_ENTRIES} entries")
}

/// Writes at an address, and fills any gap before it with zeros.
fn put<T: Default + Clone>(memory: &mut Vec<T>, address: usize, value: T) -> Result<(), String> {
    if address >= MAX_ENTRIES {
        return Err(too_many());
    }
    memory.resize(memory.len().max(address + 1), T::default());
    memory[address] = value;
    Ok(())
}
