//! Animated PNG files.

use std::collections::{HashMap, HashSet};
use std::io::Write;
use std::num::NonZeroU64;
use std::ops::RangeInclusive;

use redwire::update::Warning;
use redwire::{BlockPos, GameTicks, GameTime, Simulator};
use redwire_testbench::Recording;

use super::blocks::Painter;
use super::cell::Cell;
use super::{Image, Picture, Screen, Viewpoint};
use crate::{MAX_FRAMES, ViewError, playing};

/// The frames of an animation. It keeps only what changes, and draws when it is written, since only
/// then is it known how far pistons, liquids and entities have reached.
#[derive(Debug)]
pub struct Animation {
    picture: Picture,
    frames: Frames,
    warnings: Vec<Warning>,
}

#[derive(Debug)]
enum Frames {
    Lamps(Screen, Vec<Vec<bool>>),
    Blocks { last: HashMap<BlockPos, Cell>, changes: Vec<Vec<(BlockPos, Option<Cell>)>> },
}

impl Frames {
    /// Leaves out the inert blocks that never change. Those that pistons move would flicker.
    fn hide_inert(&mut self) {
        if let Self::Blocks { changes, .. } = self
            && let [first, later @ ..] = &mut changes[..]
        {
            let changing: HashSet<_> = later.iter().flatten().map(|&(pos, _)| pos).collect();
            first.retain(|(pos, look)| {
                changing.contains(pos) || !look.as_ref().is_some_and(Cell::is_inert)
            });
        }
    }
}

impl Animation {
    /// Plays a recording and takes a frame each time that `every` has passed, and one at the end.
    /// `ticks` count from the recording's `zero`, and are by default those from its `from` to its `end`.
    pub fn record(
        picture: &Picture,
        recording: &Recording,
        ticks: Option<RangeInclusive<GameTime>>,
        every: NonZeroU64,
    ) -> Result<Self, ViewError> {
        let (first, last) = playing::ticks_of(recording, ticks)?.into_inner();
        let count = last.since(first).0.div_ceil(every.get()) + 1;
        if count > MAX_FRAMES {
            return Err(ViewError::TooManyFrames { frames: count });
        }
        let mut player = recording.player();
        player.seek(first)?;
        let entities = player.simulator().entities();
        let (origin, world) = (recording.start.origin(), player.simulator().world());
        let frames = match picture.viewpoint {
            Viewpoint::Lamps(side) => {
                Frames::Lamps(Screen::find(world, origin, side, picture.within)?, Vec::new())
            }
            _ => {
                // A selection that is empty or too large is refused before the run, not after it.
                picture.draw_with(world, &entities, origin)?;
                Frames::Blocks { last: HashMap::new(), changes: Vec::new() }
            }
        };
        // Which inert blocks move is known only at the end.
        let everything = Picture { hide_inert: false, ..picture.clone() };
        let mut animation = Self { picture: everything, frames, warnings: Vec::new() };
        for frame in 0..count {
            let time = first + GameTicks(frame.saturating_mul(every.get()));
            player.play_to(time.min(last), &mut ())?;
            animation.add_frame(player.simulator());
        }
        if picture.hide_inert {
            animation.frames.hide_inert();
        }
        Ok(Self { warnings: playing::take_warnings(recording, &mut player), ..animation })
    }

    /// Where the run may differ from the game. Positions count from the build's minimum corner.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    fn add_frame(&mut self, simulator: &mut Simulator) {
        match &mut self.frames {
            Frames::Lamps(screen, frames) => frames.push(screen.read(simulator)),
            Frames::Blocks { last, changes } => {
                let (origin, entities) = (simulator.origin(), simulator.entities());
                let now = self.picture.select(simulator.world(), &entities, origin);
                let gone = last.keys().filter(|pos| !now.contains_key(pos)).map(|&pos| (pos, None));
                let new = now.iter().filter(|&(pos, look)| last.get(pos) != Some(look));
                changes
                    .push(gone.chain(new.map(|(&pos, look)| (pos, Some(look.clone())))).collect());
                *last = now;
            }
        }
    }

    /// How many frames it has.
    pub fn frame_count(&self) -> u64 {
        match &self.frames {
            Frames::Lamps(_, frames) => frames.len() as u64,
            Frames::Blocks { changes, .. } => changes.len() as u64,
        }
    }

    /// Writes an animated PNG that loops, and returns its width and height.
    pub fn write_png(
        &self,
        out: impl Write,
        frames_per_second: u16,
    ) -> Result<[u32; 2], ViewError> {
        let count = self.frame_count() as u32;
        match &self.frames {
            Frames::Lamps(screen, frames) => {
                let images = frames.iter().map(|lit| screen.image(lit, self.picture.scale()));
                encode(images, count, frames_per_second, out)
            }
            Frames::Blocks { changes, .. } => {
                let positions: Vec<_> = changes.iter().flatten().map(|change| change.0).collect();
                let mut painter = Painter::new(&self.picture, &positions)?;
                let mut blocks = HashMap::new();
                let images = changes.iter().map(|changes| {
                    for (pos, look) in changes {
                        match look {
                            Some(look) => blocks.insert(*pos, look.clone()),
                            None => blocks.remove(pos),
                        };
                    }
                    Ok(painter.paint(&blocks))
                });
                encode(images, count, frames_per_second, out)
            }
        }
    }
}

fn encode(
    mut images: impl Iterator<Item = Result<Image, ViewError>>,
    count: u32,
    frames_per_second: u16,
    out: impl Write,
) -> Result<[u32; 2], ViewError> {
    let mut shown = images.next().expect("an animation starts with a frame")?;
    let mut encoder = shown.encoder(out);
    encoder.set_animated(count, 0)?;
    encoder.set_frame_delay(1, frames_per_second)?;
    let mut writer = encoder.write_header()?;
    writer.write_image_data(shown.pixels.as_flattened())?;
    for image in images {
        let image = image?;
        let [left, top, right, bottom] = changed_area(&shown, &image);
        writer.reset_frame_position()?;
        writer.set_frame_dimension((right - left) as u32, (bottom - top) as u32)?;
        writer.set_frame_position(left as u32, top as u32)?;
        let rows = image.pixels.chunks(image.width).take(bottom).skip(top);
        let area: Vec<_> = rows.flat_map(|row| &row[left..right]).copied().collect();
        writer.write_image_data(area.as_flattened())?;
        shown = image;
    }
    writer.finish()?;
    Ok(shown.size())
}

/// The left, top, right and bottom of what differs. A frame cannot be empty, so it is one pixel if
/// nothing does.
fn changed_area(before: &Image, after: &Image) -> [usize; 4] {
    let pairs = before.pixels.iter().zip(&after.pixels).enumerate();
    let changed = pairs.filter(|(_, (before, after))| before != after);
    changed
        .map(|(index, _)| (index % after.width, index / after.width))
        .map(|(x, y)| [x, y, x + 1, y + 1])
        .reduce(|a, b| [a[0].min(b[0]), a[1].min(b[1]), a[2].max(b[2]), a[3].max(b[3])])
        .unwrap_or([0, 0, 1, 1])
}
