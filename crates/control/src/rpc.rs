//! Commands as JSON-RPC 2.0.

use std::collections::HashMap;
use std::io::{self, BufRead, Read, Write};

use serde::Deserialize;
use serde_json::{Value, json};

use crate::error::refusal;
use crate::{Command, Error, ErrorKind, Session};

/// The most bytes of one message, without its line's end.
pub const MAX_MESSAGE_BYTES: usize = 16 << 20;
const MAX_BATCH: usize = 100_000;
const MAX_CHECKPOINTS: usize = 64;

const PARSE_ERROR: i32 = -32700;
const INVALID_REQUEST: i32 = -32600;
const METHOD_NOT_FOUND: i32 = -32601;
const INVALID_PARAMS: i32 = -32602;
/// The first of the codes that the specification leaves to a server.
const RUN_FAILED: i32 = -32000;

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
        let refuse = |code, problem: String| Some(failure(Value::Null, code, &problem, "message"));
        let text = message.strip_prefix("\u{feff}".as_bytes()).unwrap_or(message);
        let reply = if message.len() > MAX_MESSAGE_BYTES {
            refuse(
                INVALID_REQUEST,
                format!("a message may take at most {} MiB", MAX_MESSAGE_BYTES >> 20),
            )
        } else {
            match serde_json::from_slice(text) {
                Err(error) => {
                    refuse(PARSE_ERROR, format!("a message is JSON on one line: {error}"))
                }
                Ok(Value::Array(batch)) if !(1..=MAX_BATCH).contains(&batch.len()) => {
                    refuse(INVALID_REQUEST, format!("a batch has from 1 to {MAX_BATCH} requests"))
                }
                Ok(Value::Array(batch)) => {
                    let replies: Vec<_> =
                        batch.into_iter().filter_map(|it| self.reply(it)).collect();
                    (!replies.is_empty()).then(|| replies.into())
                }
                Ok(request) => self.reply(request),
            }
        };
        reply.map(|reply| reply.to_string())
    }

    fn reply(&mut self, mut request: Value) -> Option<Value> {
        let is_id = |id: &Value| id.is_string() || id.is_number() || id.is_null();
        let id = request.get("id").cloned();
        let params = request.get_mut("params").map_or(Value::Null, Value::take);
        let method = match request["method"].as_str() {
            _ if !request.is_object() => Err("a request is an object"),
            _ if !id.as_ref().is_none_or(is_id) => Err("`id` is a string or a number"),
            _ if request["jsonrpc"] != "2.0" => Err("a request has \"jsonrpc\": \"2.0\""),
            method => method.ok_or("a request has a `method`, which is a string"),
        };
        let result = match method {
            Ok(method) => self.call(method, params),
            Err(problem) => {
                let id = id.filter(is_id).unwrap_or_default();
                return Some(failure(id, INVALID_REQUEST, problem, "message"));
            }
        };
        match (id, result) {
            (Some(id), Ok(result)) => {
                Some(Value::from_iter([("jsonrpc", "2.0".into()), ("id", id), ("result", result)]))
            }
            (Some(id), Err(error)) => {
                let code = match error.kind() {
                    ErrorKind::Method => METHOD_NOT_FOUND,
                    ErrorKind::Input | ErrorKind::Port | ErrorKind::Bench => INVALID_PARAMS,
                    _ => RUN_FAILED,
                };
                Some(failure(id, code, &error.to_string(), error.kind().name()))
            }
            // A notification gets no reply, and its failure must not pass unseen.
            (None, Err(error)) => {
                self.session.warn(format!("a notification failed: {error}"));
                None
            }
            (None, Ok(_)) => None,
        }
    }

    fn call(&mut self, method: &str, params: Value) -> Result<Value, Error> {
        let params = match params {
            Value::Object(_) => params,
            Value::Null => json!({}),
            Value::Array(list) if list.is_empty() => json!({}),
            _ => return Err(refusal("`params` is an object, such as {\"ticks\": 4}")),
        };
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

fn failure(id: Value, code: i32, message: &str, kind: &str) -> Value {
    let error = json!({ "code": code, "message": message, "data": { "kind": kind } });
    json!({ "jsonrpc": "2.0", "id": id, "error": error })
}
