//! What the live page talks to, in a worker or behind `redwire play`.
//!
//! It takes the [`Command`]s of `redwire rpc`, but for those that let time pass, and the
//! requests that only the page needs. Its host passes messages to
//! [`Live::answer`], and between them calls [`Live::work`], which is where the build runs.

mod checkpoints;
mod deed;
mod frame;
mod inspection;
mod opening;
mod pins;
mod playback;
mod request;
mod run;
mod studies;
mod timeline;
mod watched;

use std::path::PathBuf;
use std::time::Duration;

use redwire::{Game, OpenOptions};
use serde_json::{Value, json};

use self::opening::Opener;
use self::request::Request;
use self::run::Run;
use crate::error::refusal;
use crate::messages::Methods;
use crate::{Command, Error, Stop};

/// The files that a page has been given, and the build that it has open.
#[derive(Debug, Default)]
pub struct Live {
    opener: Opener,
    run: Option<Run>,
    /// That of the message which is being answered.
    stop: Option<Stop>,
}

impl Live {
    /// One that offers the page a file on the disk. Only that is read, and what it names itself.
    pub fn naming(path: PathBuf, options: OpenOptions) -> Self {
        Self { opener: Opener::naming(path, options), ..Self::default() }
    }

    /// Keeps a file that the user has dropped, for the next `read`.
    pub fn keep(&mut self, name: String, bytes: Vec<u8>) {
        self.opener.keep(name, bytes);
    }

    /// The reply to a message of JSON-RPC. `stop` can end a test early.
    pub fn answer(&mut self, message: &[u8], stop: Option<Stop>) -> Option<String> {
        self.stop = stop;
        Methods::answer(self, message)
    }

    /// Runs for a few milliseconds at most, and says when it will have more to do.
    pub fn work(&mut self) -> Option<Duration> {
        self.run.as_mut()?.playback.work()
    }

    fn open_run(&mut self) -> Result<&mut Run, Error> {
        self.run.as_mut().ok_or_else(|| refusal("no build is open"))
    }
}

impl Methods for Live {
    fn call(&mut self, method: &str, params: Value) -> Result<Value, Error> {
        let stop = self.stop.clone();
        let request = match crate::command::parse(method, params.clone()) {
            Err(Error::UnknownMethod(_)) => {
                return self.open_run()?.execute(Command::parse(method, params)?, stop.as_ref());
            }
            request => request?,
        };
        match request {
            Request::Hello {} => Ok(json!({
                "named": self.opener.named(),
                "opened": self.run.as_ref().map(|run| &run.description),
                "games": Value::from_iter(Game::all().map(Game::name)),
            })),
            Request::Read(source) => {
                self.opener.read(source, self.run.as_ref().map(|run| &run.source))
            }
            Request::Start(settings) => match self.opener.start(settings)? {
                Ok(run) => Ok(self.run.insert(run).description.clone()),
                Err(obstacle) => Ok(obstacle),
            },
            request => self.open_run()?.handle(request),
        }
    }

    fn warn(&mut self, warning: String) {
        if let Some(run) = &mut self.run {
            run.playback.timeline.session.warn(warning);
        }
    }
}
