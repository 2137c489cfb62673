//! A session as bytes, to go on in another process.
//!
//! The bytes hold the source and a saved run. What scripts keep, such as feeds and the account of
//! items, is in no saved run, so a session that has any of that sends its commands instead. They
//! are carried out again, which gives the same result.

use std::path::PathBuf;
use std::sync::Arc;

use base64::prelude::{BASE64_STANDARD, Engine};
use redwire::formats::Format;
use redwire::{Build, GameTicks, Simulator};
use serde::{Deserialize, Serialize};

use crate::error::refusal;
use crate::history::History;
use crate::source::Loaded;
use crate::{Command, Error, Options, Position, Session};

const VERSION: u32 = 1;
const MAX_COMMANDS: usize = 20_000;

/// How a session has come to be as it is.
#[derive(Clone, Debug, Default)]
pub(crate) struct Past {
    /// The source, and the moment from which the session was restored.
    start: Option<Arc<(Loaded, Option<Moment>)>>,
    /// The commands since then, unless there are too many or one was cut short.
    commands: Option<Vec<Command>>,
}

#[derive(Deserialize, Serialize)]
struct State {
    version: u32,
    build: Packed,
    path: PathBuf,
    text: String,
    options: Options,
    moment: Option<Moment>,
    commands: Vec<Command>,
    warnings: Vec<String>,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
struct Moment {
    run: Packed,
    tick: u64,
    fired: u64,
    is_edited: bool,
}

/// A file's box grows around what has been put outside it, and positions must not shift with that.
#[derive(Clone, Debug, Deserialize, Serialize)]
struct Packed {
    file: String,
    origin: Position,
    size: [u32; 3],
}

impl Past {
    pub fn of(loaded: Loaded) -> Self {
        Self { start: Some(Arc::new((loaded, None))), commands: Some(Vec::new()) }
    }

    pub fn note(&mut self, command: Command, was_cut_short: bool) {
        match &mut self.commands {
            Some(commands) if commands.len() < MAX_COMMANDS && !was_cut_short => {
                commands.push(command)
            }
            commands => *commands = None,
        }
    }

    /// The ticks that had fired before the session was restored.
    pub fn fired(&self) -> u64 {
        self.start.as_ref().and_then(|start| start.1.as_ref()).map_or(0, |moment| moment.fired)
    }
}

impl Session {
    /// Bytes from which [`restore`](Self::restore) makes a session that goes on exactly as this
    /// one does. They hold the build and the testbench, but not the other files that a testbench
    /// names, nor the events that are being watched.
    pub fn state(&self) -> Result<Vec<u8>, Error> {
        let start = self.past.start.as_deref();
        let (loaded, moment) = start.ok_or_else(|| refusal("the session's source is not known"))?;
        let (moment, commands) = match &self.past.commands {
            Some(commands) if commands.is_empty() || self.driver.has_script_state() => {
                (moment.clone(), commands.clone())
            }
            None if self.driver.has_script_state() => {
                return Err(refusal(format!(
                    "once a script has moved items or drawn random numbers, a run can be sent to \
                     another process only if it has had at most {MAX_COMMANDS} commands, and no \
                     interruption\nhelp: save the build, and open the testbench on that"
                )));
            }
            _ => (Some(self.moment()?), Vec::new()),
        };
        let Loaded { path, text, options, build } = loaded;
        let state = State {
            version: VERSION,
            build: Packed::of(build)?,
            path: path.clone(),
            text: text.clone(),
            options: options.clone(),
            moment,
            commands,
            warnings: self.warnings.clone(),
        };
        serde_json::to_vec(&state).map_err(refusal)
    }

    /// Makes a session from the [`state`](Self::state) of another.
    pub fn restore(state: &[u8]) -> Result<Self, Error> {
        let state: State = serde_json::from_slice(state).map_err(damaged)?;
        let State { version: VERSION, build, path, text, options, moment, commands, warnings } =
            state
        else {
            return Err(refusal("the state is from another version of redwire"));
        };
        let loaded = Loaded { build: build.unpack()?, path, text, options };
        let mut session = Self::new(loaded.fixture()?);
        if let Some(moment) = &moment {
            let simulator =
                Simulator::with_engine(moment.run.unpack()?, session.simulator().engine())?;
            let elapsed = session.duration(moment.tick)?;
            (session.history, session.is_edited) = (History::since(&simulator), moment.is_edited);
            session.driver.resume(simulator, elapsed);
        }
        session.past = Past { start: Some(Arc::new((loaded, moment))), commands: Some(Vec::new()) };
        for command in commands.into_iter().filter(Command::changes_circuit) {
            // One that failed before fails at the same point now.
            let _ = session.execute(command);
        }
        session.warnings = warnings;
        session.told = session.warnings.len();
        Ok(session)
    }

    fn moment(&self) -> Result<Moment, Error> {
        let GameTicks(tick) = self.driver.time().since(Default::default());
        let run = Packed::of(&self.to_build())?;
        Ok(Moment { run, tick, fired: self.fired(), is_edited: self.is_edited })
    }
}

impl Packed {
    fn of(build: &Build) -> Result<Self, Error> {
        let (bytes, _) = (build.to_bytes(Format::Sponge))
            .map_err(|error| Error::Format("pack the build".into(), error))?;
        Ok(Self {
            file: BASE64_STANDARD.encode(bytes),
            origin: build.origin.into(),
            size: build.size,
        })
    }

    fn unpack(&self) -> Result<Build, Error> {
        let bytes = BASE64_STANDARD.decode(&self.file).map_err(damaged)?;
        let mut build = Build::from_bytes(&bytes).map_err(damaged)?;
        (build.origin, build.size) = (self.origin.into(), self.size);
        Ok(build)
    }
}

fn damaged(problem: impl std::fmt::Display) -> Error {
    refusal(format!("the state is damaged: {problem}"))
}
