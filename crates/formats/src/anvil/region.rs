//! A region file: a table of 32 × 32 chunks, each compressed by itself.

use std::io::Read;
use std::ops::RangeInclusive;
use std::path::Path;

use flate2::read::{GzDecoder, ZlibDecoder};
use lz4_java_wrc::Lz4BlockInput;

use super::{Files, Reader, region_position};
use crate::error::{Result, damaged};
use crate::{FormatError, limits, nbt};

const SECTOR: usize = 4096;
const HEADER_SECTORS: usize = 2;
/// Added to the kind of compression when the chunk is in a file of its own.
const EXTERNAL: u8 = 128;

/// The sector at which each chunk starts, or 0 if there is none.
fn starts(bytes: &[u8]) -> impl Iterator<Item = usize> {
    let entries = bytes.as_chunks().0.iter().take(32 * 32);
    entries.map(|&entry| (u32::from_be_bytes(entry) >> 8) as usize)
}

/// A region has no signature, but its table is unlike the start of any other file.
pub fn is_region(bytes: &[u8]) -> bool {
    let sectors = HEADER_SECTORS..limits::BYTES as usize / SECTOR;
    bytes.len() >= 64 && starts(bytes).all(|start| start == 0 || sectors.contains(&start))
}

/// Whether a span of chunks has one that a region keeps in this row or column.
fn reaches(span: &RangeInclusive<i32>, slot: usize) -> bool {
    span.clone().take(32).any(|chunk| chunk & 31 == slot as i32)
}

impl Reader<'_> {
    /// Like the game, it warns of the chunks that are cut off or do not inflate, and goes on.
    pub(super) fn region(&mut self, bytes: &[u8], path: Option<&Path>) -> Result<()> {
        // The game leaves empty files for regions that it has looked at.
        if !bytes.is_empty() && bytes.len() < HEADER_SECTORS * SECTOR {
            self.leave_out(path, "its table of chunks is cut short", "the file is left out");
            return Ok(());
        }
        let [xs, zs] = self.spans(4);
        let mut unreadable = Vec::new();
        for (index, start) in starts(bytes).enumerate().filter(|&(_, start)| start != 0) {
            let slot = [index % 32, index / 32];
            if !reaches(&xs, slot[0]) || !reaches(&zs, slot[1]) {
                continue;
            }
            let in_chunk = |problem| format!("in chunk {slot:?}, {problem}");
            let mut document = Vec::new();
            let outcome = chunk_bytes(self.files, bytes, start, slot, path, &mut document);
            // What a damaged chunk gave counts too, or many of them could take any time.
            self.inflated += document.len() as u64;
            limits::check(self.inflated, limits::BYTES, "bytes once inflated")?;
            match outcome {
                Err(FormatError::Damaged(problem)) => unreadable.push(in_chunk(problem)),
                outcome => {
                    outcome.and_then(|()| self.chunk(&document)).map_err(|error| match error {
                        FormatError::Damaged(problem) => damaged(in_chunk(problem)),
                        FormatError::UnknownFormat => {
                            damaged(format!("chunk {slot:?} holds no tags"))
                        }
                        other => other,
                    })?
                }
            }
        }
        if let Some(first) = unreadable.first() {
            let outcome = format!("damaged chunks of the file are left out: {}", unreadable.len());
            self.leave_out(path, first, &outcome);
        }
        Ok(())
    }

    fn leave_out(&mut self, path: Option<&Path>, problem: &str, outcome: &str) {
        let parts = path
            .into_iter()
            .flat_map(|path| path.iter().skip(path.iter().count().saturating_sub(2)));
        let name = parts.map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/");
        let problem =
            if name.is_empty() { problem.into() } else { format!("in {name}, {problem}") };
        self.loader.warn(format!("{problem}; {outcome}"));
        self.damage.get_or_insert(problem);
    }
}

fn chunk_bytes(
    files: &mut dyn Files,
    region: &[u8],
    start: usize,
    slot: [usize; 2],
    path: Option<&Path>,
    document: &mut Vec<u8>,
) -> Result<()> {
    let stored = region.get(start * SECTOR..).and_then(|rest| {
        let (length, rest) = rest.split_first_chunk()?;
        rest.get(..u32::from_be_bytes(*length) as usize)?.split_first()
    });
    let (&compression, mut data) = stored.ok_or_else(|| damaged("it is cut short"))?;
    let external;
    if compression >= EXTERNAL {
        let Some((path, [x, z])) = path.and_then(|path| Some((path, region_position(path)?)))
        else {
            return Err(damaged(
                "its blocks are in a .mcc file, which is found by the region's name",
            ));
        };
        let [x, z] = [(x, slot[0]), (z, slot[1])].map(|(of, at)| i64::from(of) * 32 + at as i64);
        let name = format!("c.{x}.{z}.mcc");
        external = files.read(&path.with_file_name(&name)).map_err(|error| match error {
            FormatError::TooLarge { .. } => error,
            _ => damaged(format!("{name}: {error}")),
        })?;
        data = &external;
    }
    let decoder: Box<dyn Read> = match compression % EXTERNAL {
        1 => Box::new(GzDecoder::new(data)),
        2 => Box::new(ZlibDecoder::new(data)),
        3 => Box::new(data),
        4 => Box::new(Lz4BlockInput::new(data)),
        other => return Err(damaged(format!("its compression is of the unknown kind {other}"))),
    };
    nbt::inflate_into(decoder, limits::RECORD_BYTES, document)
}
