//! Pictures and pages.

use std::num::NonZeroU64;

use base64::prelude::{BASE64_STANDARD, Engine};
use redwire::{Direction, GameTicks, GameTime};
use redwire_testbench::Stop;
use redwire_view::{Animation, Corner, MAX_SCALE, Page, Picture, Viewpoint};
use serde_json::Value;

use crate::error::refusal;
use crate::source::block_box;
use crate::{Drawing, Error, Session, Showing};

/// One redstone tick.
const DEFAULT_EVERY: NonZeroU64 = NonZeroU64::new(2).unwrap();
const FRAMES_PER_SECOND: u16 = 5;

impl Session {
    pub(crate) fn picture(&self, drawing: &Drawing) -> Result<Value, Error> {
        if drawing.scale.is_some_and(|scale| !(1..=MAX_SCALE).contains(&scale)) {
            return Err(refusal(format!("`scale` is from 1 to {MAX_SCALE}")));
        }
        let (mut picture, mut png) = (Picture::default(), Vec::new());
        (picture.viewpoint, picture.within) = (viewpoint(drawing)?, drawing.r#box.map(block_box));
        (picture.hide_inert, picture.scale) = (drawing.hide_inert, drawing.scale);
        if drawing.ticks.is_some() {
            let (recording, every) = (self.recording(drawing.ticks)?, drawing.every);
            Animation::record(&picture, &recording, None, every.unwrap_or(DEFAULT_EVERY))?
                .write_png(&mut png, FRAMES_PER_SECOND)?;
        } else {
            picture.draw_build(&self.to_build())?.write_png(&mut png)?;
        }
        Ok(BASE64_STANDARD.encode(png).into())
    }

    pub(crate) fn page(&mut self, showing: &Showing, stop: Option<&Stop>) -> Result<Value, Error> {
        let mut page = Page::default();
        (page.title, page.within) = (showing.title.clone(), showing.r#box.map(block_box));
        page.warnings = self.driver.fixture().warnings().to_vec();
        let recording = match (&showing.test, showing.vector) {
            (Some(test), vector) => {
                let time = |tick| GameTime(0) + GameTicks(tick);
                page.ticks = showing.ticks.map(|[from, to]| time(from)..=time(to));
                page.subtitle = format!("test \"{test}\"");
                self.record_test(test, vector, showing.seed, stop)?
            }
            (None, Some(_)) => return Err(refusal("`vector` needs a `test`")),
            (None, None) => self.recording(showing.ticks)?,
        };
        Ok(page.html(&recording)?.text.into())
    }
}

fn viewpoint(drawing: &Drawing) -> Result<Viewpoint, Error> {
    let corner = match (drawing.corner.as_deref(), drawing.layer, drawing.lamps.as_deref()) {
        (None, Some(height), None) => return Ok(Viewpoint::Layer(height)),
        (None, None, Some(side)) => return Ok(Viewpoint::Lamps(lamp_side(side)?)),
        (corner, None, None) => corner,
        _ => return Err(refusal("give only one of `corner`, `layer` and `lamps`")),
    };
    Ok(Viewpoint::Isometric(match corner {
        None | Some("south-east") => Corner::SouthEast,
        Some("south-west") => Corner::SouthWest,
        Some("north-west") => Corner::NorthWest,
        Some("north-east") => Corner::NorthEast,
        Some(other) => return Err(refusal(format!("`{other}` is no corner, as `north-west` is"))),
    }))
}

pub(crate) fn lamp_side(name: &str) -> Result<Option<Direction>, Error> {
    match name {
        "auto" => Ok(None),
        "top" => Ok(Some(Direction::Up)),
        "bottom" => Ok(Some(Direction::Down)),
        _ => (Direction::HORIZONTAL_ORDER.into_iter().find(|side| side.to_string() == name))
            .map(Some)
            .ok_or_else(|| refusal("`lamps` is auto, north, east, south, west, top or bottom")),
    }
}
