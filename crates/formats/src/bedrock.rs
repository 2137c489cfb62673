//! Tells the files of Bedrock Edition, so that they are not called damaged.

use std::path::Path;

use crate::FormatError;

/// Whether these are little-endian tags: a structure, or a `level.dat` with its header.
pub(crate) fn wrote(bytes: &[u8]) -> bool {
    let tags = match bytes.split_first_chunk() {
        Some((&[_, 0, 0, 0, a, b, c, d], rest))
            if u32::from_le_bytes([a, b, c, d]) as usize == rest.len() =>
        {
            rest
        }
        _ => bytes,
    };
    // A nameless compound, and the type and the name's length of its first field.
    matches!(tags, [10, 0, 0, 1..=12, 1..=255, 0, ..])
}

/// Whether only Bedrock has a file of this name.
pub(crate) fn owns(file: &Path) -> bool {
    ["db", "db/CURRENT", "levelname.txt"].iter().any(|name| file.ends_with(name))
        || file.extension().is_some_and(|end| end == "mcstructure" || end == "mcworld")
}

pub(crate) fn refusal() -> FormatError {
    FormatError::Unsupported(
        "it is from Bedrock Edition, whose redstone differs; only Java Edition's files are read"
            .into(),
    )
}
