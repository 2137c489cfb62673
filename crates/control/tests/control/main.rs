//! Sessions, driven as `redwire rpc` drives them.

mod edits;
mod live;
mod messages;
mod sessions;

use redwire_control::{Server, Session, Source};
use serde_json::{Value, json};

fn example_path(name: &str) -> String {
    format!("{}/../../examples/{name}.toml", env!("CARGO_MANIFEST_DIR"))
}

fn example(name: &str) -> Session {
    Session::open(Source::of_testbench(example_path(name))).unwrap()
}

fn reply(server: &mut Server, message: &str) -> Value {
    serde_json::from_str(&server.answer(message.as_bytes()).unwrap()).unwrap()
}

fn request(method: &str, params: Value) -> String {
    json!({ "jsonrpc": "2.0", "id": 1, "method": method, "params": params }).to_string()
}

fn call(server: &mut Server, method: &str, params: Value) -> Value {
    let reply = reply(server, &request(method, params));
    reply.get("result").unwrap_or_else(|| panic!("{method}: {reply}")).clone()
}
