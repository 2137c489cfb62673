//! Pictures in black and white, to compare with screens of lamps.

use std::fmt::Write;
use std::io::Cursor;
use std::path::Path;

use crate::{Files, data};

/// The most pixels of a picture.
const MAX_PIXELS: usize = 1 << 24;
const LIT: &str = "#1Xx*@█■";
const DARK: &str = ".0-_ ·░□";

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Picture {
    pub size: [usize; 2],
    /// Row by row.
    pub lit: Vec<bool>,
    /// A text has no dark margin to the right or below where an editor has trimmed its spaces.
    pub may_be_trimmed: bool,
}

impl Picture {
    pub fn read(files: &Files, path: &Path) -> Result<Self, String> {
        let bytes = data::read(files, path)?;
        let picture = match bytes.starts_with(b"\x89PNG") {
            true => Self::from_png(&bytes),
            false => (data::text(&bytes).ok_or("it is neither a PNG nor text".into()))
                .and_then(|text| Self::from_text(&text)),
        };
        picture.map_err(|problem| format!("cannot read {}: {problem}", path.display()))
    }

    fn from_png(bytes: &[u8]) -> Result<Self, String> {
        let mut decoder = png::Decoder::new(Cursor::new(bytes));
        decoder.set_transformations(png::Transformations::normalize_to_color8());
        let mut reader = decoder.read_info().map_err(|error| error.to_string())?;
        let size = [reader.info().width as usize, reader.info().height as usize];
        check_size(size)?;
        let mut samples = vec![0; reader.output_buffer_size().unwrap_or_default()];
        let frame = reader.next_frame(&mut samples).map_err(|error| error.to_string())?;
        let lit = samples[..frame.buffer_size()].chunks(frame.color_type.samples()).map(|pixel| {
            let (colour, alpha) = pixel.split_at(if pixel.len() < 3 { 1 } else { 3 });
            colour.iter().any(|&part| part >= 128) && alpha.iter().all(|&alpha| alpha >= 128)
        });
        let size = [frame.width as usize, frame.height as usize];
        Ok(Self { size, lit: lit.collect(), may_be_trimmed: false })
    }

    fn from_text(text: &str) -> Result<Self, String> {
        let text = text.replace('\u{a0}', " ");
        // Unless spaces are what stands for dark, they, commas and blank lines are only layout.
        let may_be_trimmed = !text.contains(|c| c != ' ' && DARK.contains(c));
        let is_layout = |c: char| !may_be_trimmed && (c.is_whitespace() || ",;".contains(c));
        let mut rows = Vec::new();
        for (index, line) in text.trim_end().lines().enumerate() {
            let pixel = |c| match LIT.contains(c) {
                false if !DARK.contains(c) => Err(format!(
                    "line {} has {c:?}; a lit pixel is `#` or `1`, and a dark one `.` or `0`",
                    index + 1
                )),
                is_lit => Ok(is_lit),
            };
            let row: Vec<_> = line
                .trim_end()
                .chars()
                .filter(|&c| !is_layout(c))
                .map(pixel)
                .collect::<Result<_, _>>()?;
            if may_be_trimmed || !row.is_empty() {
                rows.push((index + 1, row));
            }
        }
        let width = rows.iter().map(|row| row.1.len()).max().unwrap_or_default();
        if let Some((line, row)) = rows.iter().find(|row| !may_be_trimmed && row.1.len() < width) {
            return Err(format!("line {line} has {} pixels, and another has {width}", row.len()));
        }
        let size = [width, rows.len()];
        check_size(size)?;
        let lit = rows.into_iter().flat_map(|(_, mut row)| {
            row.resize(width, false);
            row
        });
        Ok(Self { size, lit: lit.collect(), may_be_trimmed })
    }

    /// How many of its pixels each way stand for one of a screen.
    pub fn scale(&self, [width, height]: [usize; 2]) -> Result<usize, String> {
        let ([own_width, own_height], scale) = (self.size, self.size[0] / width);
        if self.may_be_trimmed && own_width <= width && own_height <= height {
            return Ok(1);
        }
        if self.size == [width * scale, height * scale] {
            return Ok(scale);
        }
        Err(format!("the picture is {own_width}x{own_height}, and the screen is {width}x{height}"))
    }

    /// It at a screen's size.
    pub fn fitted(&self, size: [usize; 2]) -> Result<Self, String> {
        let scale = self.scale(size)?;
        let lit = (0..size[0] * size[1]).map(|index| {
            let [x, y] = [index % size[0], index / size[0]].map(|it| it * scale + scale / 2);
            x < self.size[0] && y < self.size[1] && self.lit[y * self.size[0] + x]
        });
        Ok(Self { size, lit: lit.collect(), may_be_trimmed: false })
    }

    /// A line for each row, which marks where it differs from another of its size.
    pub fn drawn(&self, wanted: &Self) -> String {
        let mut text = String::new();
        for (index, pair) in self.lit.iter().zip(&wanted.lit).enumerate() {
            let lead = if index % self.size[0] == 0 { "\n          " } else { "" };
            let sign = match pair {
                (true, true) => '#',
                (false, false) => '.',
                (true, false) => '+',
                (false, true) => 'o',
            };
            let _ = write!(text, "{lead}{sign}");
        }
        text
    }
}

fn check_size([width, height]: [usize; 2]) -> Result<(), String> {
    match width.saturating_mul(height) {
        0 => Err("it has no pixels".into()),
        1..=MAX_PIXELS => Ok(()),
        _ => Err(format!("it has more than {MAX_PIXELS} pixels")),
    }
}
