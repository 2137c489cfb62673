//! The lamps alone, seen flat from one side.

use std::collections::BTreeMap;
use std::fmt::Write;

use redwire::blocks::{Kind, Property};
use redwire::{BlockBox, BlockPos, BlockState, BlockView, Direction, World};

use super::Image;
use crate::ViewError;
use crate::model::Colour;

/// A build's lamps as a grid, which is how a computer's screen is read.
///
/// Rows and columns with no lamp are left out, so that a screen with gaps between its pixels reads
/// as a picture, and a wide gap shrinks to one empty line. Of lamps that line up, the nearest shows.
#[derive(Clone, Debug)]
pub struct Screen {
    columns: usize,
    rows: usize,
    /// The column, row and absolute position of each lamp.
    lamps: Vec<(usize, usize, BlockPos)>,
    side: Direction,
}

/// The widest spacing, in blocks, at which lamps are neighbours on a screen.
const WIDEST_PITCH: i32 = 4;

impl Screen {
    /// Finds the lamps, inside a box that counts from `origin` if there is one.
    ///
    /// With no side given it takes the one from which most lamps show, and of two opposite sides
    /// the one with less of the build in front of the lamps.
    pub fn find(
        world: &World,
        origin: BlockPos,
        side: Option<Direction>,
        within: Option<BlockBox>,
    ) -> Result<Self, ViewError> {
        let selected = |pos: BlockPos| within.is_none_or(|within| within.contains(pos - origin));
        let lamps = world.blocks().filter(|&(pos, state)| is_lamp(state) && selected(pos));
        let lamps: Vec<_> = lamps.map(|(pos, _)| pos).collect();
        if lamps.is_empty() {
            return Err(ViewError::nothing("lamps", world, origin));
        }
        if let Some(side) = side {
            return Ok(Self::from_side(&lamps, side));
        }
        let merit = |screen: &Self| {
            let is_clear = |pos: BlockPos| {
                (1..=16).all(|distance| world.get(pos.offset_by(screen.side, distance)).is_air())
            };
            (screen.lamps.len(), screen.lamps.iter().filter(|lamp| is_clear(lamp.2)).count())
        };
        let sides = [Direction::North, Direction::West, Direction::East, Direction::South];
        let first = Self::from_side(&lamps, Direction::Up);
        Ok(sides
            .into_iter()
            .map(|side| Self::from_side(&lamps, side))
            .fold(first, |best, next| if merit(&next) >= merit(&best) { next } else { best }))
    }

    fn from_side(lamps: &[BlockPos], side: Direction) -> Self {
        let mut nearest = BTreeMap::new();
        for &pos in lamps {
            let BlockPos { x, y, z } = pos;
            let (right, down, near) = match side {
                Direction::South => (x, -y, z),
                Direction::North => (-x, -y, -z),
                Direction::East => (-z, -y, x),
                Direction::West => (z, -y, -x),
                Direction::Up => (x, z, y),
                Direction::Down => (-x, z, -y),
            };
            let shown = nearest.entry((right, down)).or_insert((near, pos));
            *shown = (near, pos).max(*shown);
        }
        let (columns, column_count) = close_up(nearest.keys().map(|key| key.0));
        let (rows, row_count) = close_up(nearest.keys().map(|key| key.1));
        let placed =
            nearest.iter().map(|((right, down), lamp)| (columns[right], rows[down], lamp.1));
        Self { columns: column_count, rows: row_count, lamps: placed.collect(), side }
    }

    /// The side that it is seen from.
    pub fn side(&self) -> Direction {
        self.side
    }

    /// The number of columns and of rows.
    pub fn size(&self) -> [usize; 2] {
        [self.columns, self.rows]
    }

    /// Whether each lamp is lit.
    pub(crate) fn read(&self, view: &impl BlockView) -> Vec<bool> {
        self.lamps.iter().map(|lamp| is_lit(view.block(lamp.2))).collect()
    }

    /// A string for each row, with `#` for a lit lamp, `.` for an unlit one and a space for none.
    #[doc(hidden)]
    pub fn rows(&self, state_at: impl Fn(BlockPos) -> BlockState) -> Vec<String> {
        let mut rows = vec![vec![' '; self.columns]; self.rows];
        for &(column, row, pos) in &self.lamps {
            rows[row][column] = if is_lit(state_at(pos)) { '#' } else { '.' };
        }
        rows.into_iter().map(String::from_iter).collect()
    }

    pub(crate) fn image(&self, lit: &[bool], scale: Option<u32>) -> Result<Image, ViewError> {
        let fitting = (1000 / self.columns.max(self.rows)).clamp(1, 32);
        let scale = scale.map_or(fitting, |scale| scale as usize);
        let [width, height] = self.size().map(|count| ((count + 2) * scale) as u64);
        let mut image = Image::blank(width, height)?;
        let gap = usize::from(scale >= 6);
        for (&(column, row, _), &lit) in self.lamps.iter().zip(lit) {
            let [red, green, blue, _] = if lit { Colour::LAMP_ON } else { Colour::LAMP_OFF }.0;
            for y in (row + 1) * scale..(row + 2) * scale - gap {
                let start = y * image.width + (column + 1) * scale;
                image.pixels[start..start + scale - gap].fill([red, green, blue]);
            }
        }
        Ok(image)
    }

    /// The lamps as lines of text with two rows to a line, cut off at a size in characters.
    ///
    /// Lit lamps are half blocks. With `colour`, escape codes make them yellow and show unlit ones.
    pub fn text(
        &self,
        view: &impl BlockView,
        [width, lines]: [usize; 2],
        colour: bool,
    ) -> Vec<String> {
        let (width, lines) = (width.min(self.columns), lines.min(self.rows.div_ceil(2)));
        let mut cells = vec![vec![[None; 2]; width]; lines];
        for (&(column, row, _), lit) in self.lamps.iter().zip(self.read(view)) {
            if let Some(cell) = cells.get_mut(row / 2).and_then(|line| line.get_mut(column)) {
                cell[row % 2] = Some(lit);
            }
        }
        cells.iter().map(|line| if colour { coloured(line) } else { plain(line) }).collect()
    }
}

/// Numbers the distinct coordinates from 0, and counts the lines that they take.
fn close_up(coordinates: impl Iterator<Item = i32>) -> (BTreeMap<i32, usize>, usize) {
    let mut lines: BTreeMap<_, _> = coordinates.map(|coordinate| (coordinate, 0)).collect();
    let (mut count, mut previous) = (0, None);
    for (&coordinate, line) in &mut lines {
        count += usize::from(previous.is_some_and(|previous| coordinate - previous > WIDEST_PITCH));
        (*line, previous) = (count, Some(coordinate));
        count += 1;
    }
    (lines, count)
}

fn plain(line: &[[Option<bool>; 2]]) -> String {
    let glyph = |cell: &[Option<bool>; 2]| match cell.map(|lamp| lamp == Some(true)) {
        [true, true] => '█',
        [true, false] => '▀',
        [false, true] => '▄',
        [false, false] if *cell == [None; 2] => ' ',
        [false, false] => '·',
    };
    line.iter().map(glyph).collect()
}

fn coloured(line: &[[Option<bool>; 2]]) -> String {
    let mut text = String::new();
    for run in line.chunk_by(|a, b| a == b) {
        let [upper, lower] = run[0].map(|lamp| match lamp {
            Some(true) => 221,
            Some(false) => 238,
            None => 233,
        });
        let _ = write!(text, "\x1b[38;5;{upper};48;5;{lower}m{}", "▀".repeat(run.len()));
    }
    text + "\x1b[0m"
}

pub(crate) fn is_lamp(state: BlockState) -> bool {
    matches!(state.kind(), Kind::Lamp | Kind::CopperBulb)
}

fn is_lit(state: BlockState) -> bool {
    is_lamp(state) && state.is(Property::Lit)
}
