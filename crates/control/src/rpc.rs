//! Commands as JSON-RPC 2.0.

use std::collections::HashMap;
use std::io::{self, BufRead, Read, Write};

use serde::Deserialize;
use serde_json::Value;

use crate::error::refusal;
use crate::messages::{MAX_MESSAGE_BYTES, Methods};
use crate::{Command, Error, Session};

const MAX_CHECKPOINTS: usize = 64;

/// Answers messages of JSON-RPC 2.0. Its methods are the [`Command`]s, and also `checkpoint`,
/// `restore` and `forget`, which keep copies of the session by `name`.
#[derive(Debug)]
pub struct Server {
    session: Session,
    checkpoints: HashMap<String, Session>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Named {
    name: String,
}

impl Server {
    /// A server with no checkpoints.
    pub fn new(session: Session) -> Self {
        Self { session, checkpoints: HashMap::new() }
    }

    /// The session that it drives.
    pub fn session(&mut self) -> &mut Session {
        &mut self.session
    }

    /// Answers one message a line, until the input ends. Blank lines are skipped.
    pub fn serve(
        &mut self,
        mut input: impl BufRead,
        mut output: impl Write,
        mut warn: impl FnMut(&str),
    ) -> io::Result<()> {
        let mut line = Vec::new();
        loop {
            self.session.take_warnings().iter().for_each(|warning| warn(warning));
            line.clear();
            let room = (MAX_MESSAGE_BYTES + "\r\n".len()) as u64;
            if input.by_ref().take(room).read_until(b'\n', &mut line)? == 0 {
                return Ok(());
            }
            let is_cut = !line.ends_with(b"\n") && line.len() as u64 == room;
            let message = if is_cut { &line[..] } else { line.trim_ascii_end() };
            if let Some(reply) = (!message.is_empty()).then(|| self.answer(message)).flatten() {
                output.write_all((reply + "\n").as_bytes())?;
                output.flush()?;
            }
            if is_cut {
                input.skip_until(b'\n')?;
            }
        }
    }

    /// The reply to a message, on one line. There is none if it has only notifications.
    pub fn answer(&mut self, message: &[u8]) -> Option<String> {
        Methods::answer(self, message)
    }
}

impl Methods for Server {
    fn warn(&mut self, warning: String) {
        self.session.warn(warning);
    }

    fn call(&mut self, method: &str, params: Value) -> Result<Value, Error> {
        if !["checkpoint", "restore", "forget"].contains(&method) {
            return self.session.execute(Command::parse(method, params).map_err(
                |error| match error {
                    Error::UnknownMethod(list) => {
                        Error::UnknownMethod(list + ", `checkpoint`, `restore`, `forget`")
                    }
                    error => error,
                },
            )?);
        }
        let Named { name } = serde_json::from_value(params).map_err(refusal)?;
        match (method, self.checkpoints.get(&name)) {
            ("checkpoint", None) if self.checkpoints.len() == MAX_CHECKPOINTS => {
                return Err(refusal(format!(
                    "there are {MAX_CHECKPOINTS} checkpoints: `forget` one"
                )));
            }
            ("checkpoint", _) => drop(self.checkpoints.insert(name, self.session.clone())),
            (_, None) => return Err(refusal(format!("there is no checkpoint `{name}`"))),
            ("restore", Some(session)) => self.session = session.clone(),
            _ => drop(self.checkpoints.remove(&name)),
        }
        Ok(Value::Null)
    }
}
