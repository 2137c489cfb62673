//! The messages of JSON-RPC 2.0.

use serde_json::{Value, json};

use crate::error::refusal;
use crate::{Error, ErrorKind};

/// The most bytes of one message, without its line's end.
pub const MAX_MESSAGE_BYTES: usize = 16 << 20;
const MAX_BATCH: usize = 100_000;

const PARSE_ERROR: i32 = -32700;
const INVALID_REQUEST: i32 = -32600;
const METHOD_NOT_FOUND: i32 = -32601;
const INVALID_PARAMS: i32 = -32602;
/// The first of the codes that the specification leaves to a server.
const RUN_FAILED: i32 = -32000;

/// What answers messages.
pub(crate) trait Methods {
    /// `params` is an object.
    fn call(&mut self, method: &str, params: Value) -> Result<Value, Error>;

    fn warn(&mut self, warning: String);

    /// The reply to a message, on one line. There is none if it has only notifications.
    fn answer(&mut self, message: &[u8]) -> Option<String> {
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
            Ok(method) => named(params).and_then(|params| self.call(method, params)),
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
                self.warn(format!("a notification failed: {error}"));
                None
            }
            (None, Ok(_)) => None,
        }
    }
}

fn named(params: Value) -> Result<Value, Error> {
    match params {
        Value::Object(_) => Ok(params),
        Value::Null => Ok(json!({})),
        Value::Array(list) if list.is_empty() => Ok(json!({})),
        _ => Err(refusal("`params` is an object, such as {\"ticks\": 4}")),
    }
}

fn failure(id: Value, code: i32, message: &str, kind: &str) -> Value {
    let error = json!({ "code": code, "message": message, "data": { "kind": kind } });
    json!({ "jsonrpc": "2.0", "id": id, "error": error })
}
