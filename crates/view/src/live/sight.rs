//! Which blocks of a large build a camera can see.
//!
//! From outside, most of a computer is hidden behind its own blocks. So each opaque cube is stamped
//! into a coarse buffer of depths, and a block is kept if any of its outline is not behind that. In
//! a parallel projection all cubes have the same outline, and of two that overlap the one with the
//! nearer centre is in front.

use std::ops::Range;

use redwire::{BlockPos, BlockState, World};
use serde::Deserialize;

use crate::model::Look;

/// How much wider than the screen the buffer is, so that a small move shows no bare edge.
const MARGIN: f32 = 1.25;
/// The fewest and the most samples along a block's edge, and between those how many to a pixel. A
/// block that shows by less than two samples may be missed.
const FINENESS: (f32, f32) = (3., 16.);
const SAMPLES_TO_A_PIXEL: f32 = 1.5;
const MOST_SAMPLES: f32 = 3e6;
/// If more blocks than this show, small ones hide what is behind them as cubes do.
const MOST_SEEN: usize = 400_000;

/// A camera, and the blocks that it is meant to show.
#[derive(Clone, Debug, Deserialize, PartialEq)]
#[serde(deny_unknown_fields)]
pub struct Sight {
    right: [f32; 3],
    up: [f32; 3],
    near: [f32; 3],
    /// The point in the middle of the screen.
    target: [f32; 3],
    /// Pixels to a block.
    zoom: f32,
    /// The screen's width and height in pixels.
    size: [u16; 2],
    /// The lowest and the highest layer.
    layers: [i32; 2],
    hide_inert: bool,
}

/// A block, and where its centre is in the buffer.
struct Spot {
    pos: BlockPos,
    sample: usize,
    depth: f32,
    is_opaque: bool,
}

/// The samples that a cube covers: a run in each row, counted from that of its centre.
struct Outline {
    runs: Vec<Range<isize>>,
}

impl Sight {
    /// The positions, in the world, of the blocks that show.
    pub(super) fn blocks(&self, world: &World, origin: BlockPos) -> Vec<BlockPos> {
        let zoom = self.zoom.clamp(0.01, 1000.);
        let sides = self.size.map(|pixels| f32::from(pixels.max(1)) * MARGIN / zoom + 2.);
        let most = (MOST_SAMPLES / (sides[0] * sides[1])).sqrt();
        let scale = (zoom * SAMPLES_TO_A_PIXEL).clamp(FINENESS.0, FINENESS.1).min(most);
        // A border as wide as a cube lets the outline of any block on the screen be stamped whole.
        let border = (scale * 1.5) as usize + 2;
        let [width, height] = sides.map(|side| (side * scale) as usize + 2 * border + 1);
        let outline = Outline::of(self, scale, border, width);

        let mut opacity = opacities(self.hide_inert);
        let spot = |(pos, state): (BlockPos, BlockState)| {
            let (offset, is_opaque) = (<[i32; 3]>::from(pos - origin), opacity(state)?);
            let centre = [0, 1, 2].map(|axis| offset[axis] as f32 + 0.5 - self.target[axis]);
            let along = |axis: [f32; 3]| (0..3).map(|at| axis[at] * centre[at]).sum::<f32>();
            let (x, y) = (along(self.right) + sides[0] / 2., along(self.up) + sides[1] / 2.);
            let shows = (self.layers[0]..=self.layers[1]).contains(&offset[1])
                && (0. ..sides[0]).contains(&x)
                && (0. ..sides[1]).contains(&y);
            shows.then(|| {
                let [column, row] = [x, y].map(|place| (place * scale) as usize + border);
                Spot { pos, sample: row * width + column, depth: along(self.near), is_opaque }
            })
        };
        let mut spots: Vec<_> = world.blocks().filter_map(spot).collect();
        let mut depths = vec![f32::NEG_INFINITY; width * height];
        outline.keep_uncovered(&mut spots, &mut depths, |spot| spot.is_opaque);
        if spots.len() > MOST_SEEN {
            outline.keep_uncovered(&mut spots, &mut depths, |_| true);
        }
        spots.into_iter().map(|spot| spot.pos).collect()
    }
}

/// For each state, whether it hides all that is behind it, unless it is not drawn at all.
fn opacities(hide_inert: bool) -> impl FnMut(BlockState) -> Option<bool> {
    let mut known = vec![None; BlockState::all().len()];
    move |state| {
        *known[usize::from(state.id())].get_or_insert_with(|| {
            let (look, model) = (Look::of(state), Look::of(state).model());
            let is_drawn = !(model.parts.is_empty() || hide_inert && look.is_inert());
            is_drawn.then(|| model.is_opaque_cube())
        })
    }
}

impl Outline {
    /// It is a little too large, since centres are rounded to samples and must leave no cracks.
    fn of(sight: &Sight, scale: f32, border: usize, width: usize) -> Self {
        let edges = [0, 1, 2].map(|axis| [sight.right[axis] * scale, sight.up[axis] * scale]);
        let cross = |[x, y]: [f32; 2], [other_x, other_y]: [f32; 2]| x * other_y - y * other_x;
        let is_inside = |x: isize, y: isize| {
            edges.iter().all(|&edge| {
                let reach: f32 = edges.iter().map(|&other| cross(edge, other).abs()).sum();
                cross(edge, [x as f32, y as f32]).abs() <= (reach + edge[0].hypot(edge[1])) / 2.
            })
        };
        let steps = || 1 - border as isize..border as isize;
        let run = |y| {
            let (first, last) =
                (steps().find(|&x| is_inside(x, y))?, steps().rfind(|&x| is_inside(x, y))?);
            Some(y * width as isize + first..y * width as isize + last + 1)
        };
        Self { runs: steps().filter_map(run).collect() }
    }

    fn around(&self, spot: &Spot) -> impl Iterator<Item = Range<usize>> {
        let at = |offset| spot.sample.wrapping_add_signed(offset);
        self.runs.iter().map(move |run| at(run.start)..at(run.end))
    }

    fn keep_uncovered(&self, spots: &mut Vec<Spot>, depths: &mut [f32], hides: fn(&Spot) -> bool) {
        for spot in spots.iter().filter(|spot| hides(spot)) {
            for run in self.around(spot) {
                for depth in &mut depths[run] {
                    *depth = if spot.depth > *depth { spot.depth } else { *depth };
                }
            }
        }
        spots.retain(|spot| {
            self.around(spot).any(|run| depths[run].iter().any(|&depth| depth <= spot.depth))
        });
    }
}
