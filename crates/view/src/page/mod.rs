//! The HTML viewer.

mod cells;
pub(crate) mod data;
mod html;
mod links;
mod recorder;
mod tracks;
pub(crate) mod words;

use std::ops::RangeInclusive;

use redwire::update::Warning;
use redwire::{BlockBox, BlockPos, GameTime, Simulator, World};
use redwire_testbench::{Port, Recording};

use crate::{MAX_BLOCKS, MAX_EVENTS, MAX_WATCHED_EVENTS, ViewError, error, playing};
use cells::Cells;
use data::{Data, FailureData, Index, PortData, Sample, Sign};
use recorder::Recorder;

/// What a page shows of a run. Positions count from the build's minimum corner.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Page {
    /// The heading.
    pub title: String,
    /// A line beside it.
    pub subtitle: String,
    /// The part of the build, or else all. The whole build is simulated either way.
    pub within: Option<BlockBox>,
    /// The game ticks, counted from the recording's `zero`, or else those from its `from` to its
    /// `end`. The page starts at the end of the first, before the actions that follow it.
    pub ticks: Option<RangeInclusive<GameTime>>,
    /// Warnings to list besides those of the run itself, such as those from loading the build.
    pub warnings: Vec<String>,
}

/// A finished page.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Html {
    /// The file's contents.
    pub text: String,
    /// The game ticks that it covers.
    pub ticks: RangeInclusive<GameTime>,
    /// Where the run may differ from the game. Positions count from the build's minimum corner.
    pub warnings: Vec<Warning>,
}

impl Page {
    /// Refuses a selection with no blocks or too many, which can be told before anything is run.
    pub fn check(&self, world: &World, origin: BlockPos) -> Result<(), ViewError> {
        let is_selected = |pos| self.within.is_none_or(|within| within.contains(pos - origin));
        match world.blocks().filter(|&(pos, state)| !state.is_air() && is_selected(pos)).count() {
            0 => Err(ViewError::nothing("blocks", world, origin)),
            1..=MAX_BLOCKS => Ok(()),
            blocks => Err(ViewError::TooManyBlocks { blocks, build: error::extent(world, origin) }),
        }
    }

    /// Plays a recording and returns one HTML file that needs nothing else.
    pub fn html(&self, recording: &Recording) -> Result<Html, ViewError> {
        let (mut data, warnings) = self.record(recording, MAX_EVENTS)?;
        data.count_ticks_from(recording.zero.0);
        Ok(Html {
            text: html::pack(&data)?,
            ticks: GameTime(data.start)..=GameTime(data.end),
            warnings,
        })
    }

    fn record(
        &self,
        recording: &Recording,
        most_events: usize,
    ) -> Result<(Data, Vec<Warning>), ViewError> {
        let (from, end) = playing::ticks_of(recording, self.ticks.clone())?.into_inner();
        let mut player = recording.player();
        player.seek(from)?;
        let build = player.simulator().to_build();
        self.check(&build.world, build.origin)?;
        let cells = Cells::new(&build.world, build.origin, self.within);
        let earlier = playing::take_warnings(recording, &mut player);
        let mut recorder = Recorder::new(cells, player.simulator(), recording.zero, earlier);
        for (pos, lines) in build.signs() {
            if recorder.cells.is_selected(pos) {
                let sign = Sign { cell: recorder.cells.index(pos), text: lines.join("\n") };
                recorder.data.signs.push(sign);
            }
        }
        recorder.data.links = links::of(&build.world, &mut recorder.cells);
        drop(build);

        let mut ports: Vec<_> = recording.ports.iter().map(port_data).collect();
        sample(&mut ports, recording, player.simulator(), 0);
        while let Some(time) = player.next_activity().filter(|&time| time <= end) {
            player.play_to(time, &mut recorder)?;
            recorder.read_entities(player.simulator());
            let counts = [
                ("the selection", recorder.event_count() + recorder.tracks.count, most_events),
                ("the whole build", recorder.watched, MAX_WATCHED_EVENTS),
            ];
            if let Some((place, _, limit)) =
                counts.into_iter().find(|(_, count, limit)| count > limit)
            {
                let [from, time] = [from, time].map(|time| playing::counted(recording, time));
                return Err(ViewError::TooManyEvents { place, limit, from, time });
            }
            recorder.read_block_entities(player.simulator());
            sample(&mut ports, recording, player.simulator(), recorder.event_count());
        }

        let origin = player.simulator().origin();
        let failure = recording.failure.as_ref().map(|failure| {
            let is_named =
                |port: &&Port| failure.values.iter().any(|(name, _)| name == port.name());
            let outputs = recording.ports.iter().filter(|port| !port.is_input()).filter(is_named);
            let ports = outputs.map(|port| port.name().to_owned()).collect();
            let mut blamed = failure.positions.iter().map(|&pos| origin + pos);
            let shown = blamed.find(|&pos| recorder.cells.is_selected(pos));
            let cell = shown.map(|pos| recorder.cells.index(pos));
            FailureData { tick: failure.time.0, text: failure.to_string(), ports, cell }
        });
        let (title, subtitle) = (self.title.clone(), self.subtitle.clone());
        let (mut data, warnings) = recorder.finish();
        data.general_warnings.extend_from_slice(&self.warnings);
        match failure {
            Some(FailureData { tick, .. }) if (from.0..=end.0).contains(&tick) => {
                data.failure = failure;
            }
            _ => data.unseen_failure = failure,
        }
        Ok((Data { title, subtitle, start: from.0, end: end.0, ports, ..data }, warnings))
    }
}

fn port_data(port: &Port) -> PortData {
    PortData {
        name: port.name().to_owned(),
        input: port.is_input(),
        single: port.bits() == 1,
        positions: port.positions().iter().map(|&pos| pos.into()).collect(),
        samples: Vec::new(),
    }
}

/// Notes each port whose value has changed, now that this many events have happened.
fn sample(ports: &mut [PortData], recording: &Recording, simulator: &Simulator, events: usize) {
    for (data, port) in ports.iter_mut().zip(&recording.ports) {
        let value = port.read(simulator).to_string();
        if data.samples.last().is_none_or(|last| last.value != value) {
            data.samples.push(Sample { tick: simulator.time().0, events: events as Index, value });
        }
    }
}

#[cfg(test)]
mod tests;
