//! A build that is open in the page, and the way from each request to its work.

use std::collections::HashSet;

use redwire::blocks::{Item, Kind};
use redwire::{BlockPos, Build};
use redwire_testbench::{Fixture, Test};
use redwire_view::{Screen, live};
use serde_json::{Value, json};

use super::frame::Sent;
use super::inspection::Nets;
use super::opening::{Read, Settings, Source, name_of};
use super::playback::Playback;
use super::request::Request;
use super::timeline::Timeline;
use super::watched::Watched;
use crate::error::refusal;
use crate::pictures::lamp_side;
use crate::source::block_box;
use crate::{Command, Error, Session, Stop};

/// How many signs are labelled, and how many switches and containers are listed.
const MOST_SIGNS: usize = 5000;
pub const MOST_LISTED: usize = 64;

#[derive(Debug)]
pub struct Run {
    pub playback: Playback,
    pub source: Source,
    /// What does not change as it runs.
    pub description: Value,
    pub watched: Watched,
    /// The warnings of loading that settling would put right.
    pub unsettled: HashSet<String>,
    pub lamps: Option<Screen>,
    pub nets: Nets,
    pub sent: Sent,
}

impl Run {
    pub fn new(fixture: Fixture, read: Read, settings: Settings) -> Result<Self, Error> {
        let Read { source, bench, build_path, build, options, watched } = read;
        let is_settled = options.settle || fixture.testbench().settles();
        let is_of_circuit = |warning: &&String| {
            !is_settled
                && !build.warnings().contains(warning)
                && !warning.starts_with("in the setup")
        };
        let unsettled = fixture.warnings().iter().filter(is_of_circuit).cloned().collect();
        let tests = Value::from_iter(fixture.testbench().tests().iter().map(Test::name));
        let containers = fixture.testbench().container_blocks().take(MOST_LISTED);
        let containers = containers.map(|(name, blocks)| {
            json!({ "name": name, "pos": blocks.first().copied().map(<[i32; 3]>::from) })
        });
        let containers = Value::from_iter(containers);
        let session = Session::new(fixture);
        let description = json!({
            "source": source,
            "settings": settings,
            "bench": bench.map(|(path, _)| name_of(&path)),
            "build": name_of(&build_path),
            "game": session.simulator().game().name(),
            "saved_game": build.saved_game().name(),
            "settled": is_settled,
            "size": build.size,
            "ports": ports(&session),
            "containers": containers,
            "tests": tests,
            "switches": switches(&session),
            "signs": signs(&build),
        });
        let playback = Playback::new(Timeline::new(session, settings.deeds)?);
        let (nets, sent) = Default::default();
        Ok(Self { playback, source, description, watched, unsettled, lamps: None, nets, sent })
    }

    pub fn session(&self) -> &Session {
        &self.playback.timeline.session
    }

    pub fn execute(&mut self, command: Command, stop: Option<&Stop>) -> Result<Value, Error> {
        if command.changes_circuit() {
            return self.playback.perform(command);
        }
        self.playback.arrive()?;
        self.playback.timeline.study(command, stop)
    }

    pub fn handle(&mut self, request: Request) -> Result<Value, Error> {
        let simulator = self.playback.timeline.session.simulator();
        match request {
            Request::Frame(wanted) => return self.frame(&wanted),
            Request::Play { rate, until } => self.playback.play(rate, until)?,
            Request::Pause {} => self.playback.pause(),
            Request::Go { tick } => self.playback.go(tick)?,
            Request::Step { by, back } => self.playback.step(by, back)?,
            Request::GoToEvent { done } => self.playback.go_to_event(done)?,
            Request::Undo {} => self.playback.rewrite(Timeline::undo)?,
            Request::Redo {} => self.playback.rewrite(Timeline::redo)?,
            Request::Pin { signals } => self.playback.pin(signals)?,
            Request::Inspect { pos } => return self.session().inspect(pos, None),
            Request::Net { pos } => return self.nets.at(&self.playback.timeline.session, pos),
            Request::Screens {} => {
                let boxes = live::screens(simulator.stores(), simulator.origin()).into_iter();
                return Ok(boxes.map(|it| json!([it.min, it.max].map(<[i32; 3]>::from))).collect());
            }
            Request::Lamps { r#box, side } => {
                let (side, within) = (lamp_side(side.as_deref().unwrap_or("auto"))?, r#box);
                let (world, origin) = (simulator.stores(), simulator.origin());
                self.lamps = Some(Screen::find(world, origin, side, within.map(block_box))?);
            }
            Request::ItemNames {} => {
                let items = Item::all_in(simulator.game()).filter(|&item| item != Item::AIR);
                return Ok(items.map(|item| item.name_in(simulator.game())).collect());
            }
            Request::Hello {} | Request::Read(_) | Request::Start(_) => {
                return Err(refusal("that is not asked of a run"));
            }
        }
        Ok(Value::Null)
    }
}

fn ports(session: &Session) -> Value {
    let mut ports = session.describe_ports();
    for (entry, port) in ports.as_array_mut().into_iter().flatten().zip(session.ports()) {
        // Only a button refuses 0.
        let is_pressed = port.is_input() && session.driver.check_value(port.name(), 0).is_err();
        entry["pressed"] = is_pressed.into();
    }
    ports
}

/// The first of the levers, buttons and plates, with the buttons of a computer before its levers.
fn switches(session: &Session) -> Value {
    let (world, origin) = (session.simulator().stores(), session.simulator().origin());
    let kinds = [Kind::Button, Kind::PressurePlate, Kind::Lever];
    let rank = |kind| kinds.iter().position(|&it| it == kind);
    let found = world.blocks().filter_map(|(pos, state)| Some((rank(state.kind())?, pos, state)));
    let mut found: Vec<_> = found.collect();
    found.sort_unstable_by_key(|&(rank, pos, _)| (rank, pos));
    let listed = found.iter().take(MOST_LISTED).map(|&(_, pos, state)| {
        json!({ "pos": <[i32; 3]>::from(pos - origin), "block": state.block().name() })
    });
    json!({ "count": found.len(), "listed": Value::from_iter(listed) })
}

fn signs(build: &Build) -> Value {
    let sign = |(pos, lines): (BlockPos, Vec<String>)| json!({ "pos": <[i32; 3]>::from(pos - build.origin), "text": lines.join("\n") });
    build.signs().into_iter().take(MOST_SIGNS).map(sign).collect()
}
