//! `redwire render`.

use std::num::NonZeroU64;
use std::path::PathBuf;

use redwire::BlockBox;
use redwire_view::{Animation, Corner, MAX_SCALE, Picture, Viewpoint};
use serde_json::json;

use super::selection::{Side, Ticks, parse_ticks};
use super::subject::Subject;
use crate::options::{parse_box, printable};
use crate::testing::shared::say;
use crate::warnings::{self, warn};

#[derive(clap::Args)]
pub struct Args {
    /// The PNG file to write
    #[arg(short, long, value_name = "OUT.png")]
    output: PathBuf,
    /// Draw this game tick, or animate a range [default: the end of the test, or at rest after --use]
    #[arg(long, value_name = "[FROM..]TO", value_parser = parse_ticks)]
    ticks: Option<Ticks>,
    /// The corner that the isometric picture is taken from [default: south-east]
    #[arg(long, group = "viewpoint")]
    corner: Option<CornerName>,
    /// Draw the layer at this height, from above
    #[arg(long, value_name = "Y", group = "viewpoint", allow_negative_numbers = true)]
    layer: Option<i32>,
    /// Draw the lamps alone, flat from one side
    #[arg(long, value_name = "SIDE", group = "viewpoint", num_args = 0..=1, default_missing_value = "auto")]
    lamps: Option<Side>,
    /// Draw only the blocks in this box
    #[arg(long = "box", value_name = "X,Y,Z:X,Y,Z", value_parser = parse_box, allow_hyphen_values = true)]
    part: Option<BlockBox>,
    /// Leave out the blocks that only hold the circuit up
    #[arg(long)]
    hide_inert: bool,
    /// The pixels along a block's edge [default: as many as fit a monitor]
    #[arg(long, value_name = "PIXELS", value_parser = clap::value_parser!(u32).range(1..=i64::from(MAX_SCALE)))]
    scale: Option<u32>,
    /// The game ticks between two frames of an animation
    #[arg(long, value_name = "TICKS", default_value = "2")]
    every: NonZeroU64,
    /// The frames that an animation shows each second
    #[arg(long, value_name = "N", default_value_t = 5, value_parser = clap::value_parser!(u16).range(1..=50))]
    fps: u16,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    subject: Subject,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum CornerName {
    SouthEast,
    SouthWest,
    NorthWest,
    NorthEast,
}

impl Args {
    fn picture(&self) -> Picture {
        let corner = match self.corner {
            None | Some(CornerName::SouthEast) => Corner::SouthEast,
            Some(CornerName::SouthWest) => Corner::SouthWest,
            Some(CornerName::NorthWest) => Corner::NorthWest,
            Some(CornerName::NorthEast) => Corner::NorthEast,
        };
        let mut picture = Picture::default();
        picture.viewpoint = (self.layer.map(Viewpoint::Layer))
            .or(self.lamps.map(|side| Viewpoint::Lamps(side.direction())))
            .unwrap_or(Viewpoint::Isometric(corner));
        (picture.within, picture.hide_inert, picture.scale) =
            (self.part, self.hide_inert, self.scale);
        picture
    }
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let file = super::claim(&args.output, &["png", "apng"], &args.subject)?;
    let picture = args.picture();
    let loaded = args.subject.load()?;
    // This needs no simulator, so any build can be drawn, and a bad selection fails before a run.
    let untouched = picture.draw_build(&loaded.build)?;
    let mut png = Vec::new();
    let (size, frames, caption) = if args.ticks.is_none() && args.subject.is_untouched() {
        untouched.write_png(&mut png)?;
        (untouched.size(), 1, String::new())
    } else {
        let run = args.subject.run(loaded, args.ticks)?;
        if let Some(Ticks { first, last }) = args.ticks {
            run.warn_about(first.unwrap_or(last)..=last);
        }
        let (recording, caption) = (&run.recording, run.caption.clone());
        let explain = |error| run.explain(error);
        if let Some(ticks @ Ticks { first: Some(_), .. }) = args.ticks {
            let animation = Animation::record(&picture, recording, Some(ticks.range()), args.every)
                .map_err(explain)?;
            animation.warnings().iter().for_each(warn);
            (animation.write_png(&mut png, args.fps)?, animation.frame_count(), caption)
        } else {
            let time = args.ticks.map(|ticks| ticks.last);
            let (image, warnings) = picture.draw_at(recording, time).map_err(explain)?;
            warnings.iter().for_each(warn);
            image.write_png(&mut png)?;
            (image.size(), 1, caption)
        }
    };
    file.write(&png)?;

    let ([width, height], output) = (size, args.output.display().to_string());
    if args.json {
        return Ok(say(
            json!({ "output": output, "width": width, "height": height, "frames": frames,
"warnings": warnings::given() }),
        )?);
    }
    let frames = if frames > 1 { format!(", {frames} frames") } else { String::new() };
    let aside = super::aside(&caption);
    Ok(say(printable(format!("wrote {output}: {width} by {height} pixels{frames}{aside}")))?)
}
