use redwire_control::{MAX_MESSAGE_BYTES, Server};
use serde_json::{Value, json};

use crate::{call, example, reply, request};

fn served(input: &[u8]) -> (Vec<Value>, Vec<String>) {
    let (mut output, mut warnings) = (Vec::new(), Vec::new());
    let mut server = Server::new(example("adder"));
    server.serve(input, &mut output, |warning| warnings.push(warning.to_owned())).unwrap();
    let lines = String::from_utf8(output).unwrap();
    (lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect(), warnings)
}

#[test]
fn a_bad_message_gets_its_error_and_changes_nothing() {
    let mut server = Server::new(example("adder"));
    let build = call(&mut server, "export", json!({ "format": "schem" }));
    for (message, code, cause) in [
        ("{\"jsonrpc\":".into(), -32700, "JSON on one line"),
        ("[".repeat(100_000), -32700, "recursion"),
        ("[]".into(), -32600, "a batch"),
        ("7".into(), -32600, "an object"),
        (r#"{"id":1,"method":"status"}"#.into(), -32600, "jsonrpc"),
        (r#"{"jsonrpc":"2.0","id":[],"method":"status"}"#.into(), -32600, "`id`"),
        (r#"{"jsonrpc":"2.0","id":1}"#.into(), -32600, "`method`"),
        (request("jump", json!({})), -32601, "`set_block`"),
        (request("run", json!([4])), -32602, "an object"),
        (request("run", json!({})), -32602, "`ticks`"),
        (request("run", json!({ "ticks": -1 })), -32602, "run.ticks"),
        (request("run", json!({ "ticks": 1, "fast": true })), -32602, "`fast`"),
        (request("run", json!({ "ticks": u64::MAX })), -32602, "10^18"),
        (request("set", json!({ "port": "a", "value": 16 })), -32602, "0 to 15"),
        (request("get", json!({ "port": "summ" })), -32602, "`sum`"),
        (request("click", json!({ "pos": [0, 9, 0] })), -32602, "0,9,0"),
        (request("level", json!({ "pos": [0, i32::MAX, 0] })), -32602, "outside the world"),
        (request("vectors", json!({ "inputs": { "a": [1, 99] } })), -32602, "99"),
        (request("script", json!({ "text": "set a = 1\nwiat" })), -32602, "wiat"),
        (request("restore", json!({ "name": "x" })), -32602, "no checkpoint"),
    ] {
        let error = &reply(&mut server, &message)["error"];
        assert_eq!(error["code"], code, "{error}");
        assert!(error["message"].as_str().unwrap().contains(cause), "{error}");
    }
    assert_eq!(call(&mut server, "export", json!({ "format": "schem" })), build);
    assert_eq!(call(&mut server, "status", Value::Null)["tick"], 0);
}

#[test]
fn a_message_past_the_limit_is_refused_and_the_next_is_answered() {
    let run = request("run", json!({ "ticks": 2 }));
    let padded = |length: usize| " ".repeat(length - run.len()) + &run;
    let lengths = [0, 1, 2, 1000].map(|more| padded(MAX_MESSAGE_BYTES + more));
    let (replies, _) = served(format!("{}\r\n{run}", lengths.join("\n")).as_bytes());
    let results: Vec<_> = replies.iter().map(|reply| reply["result"].as_u64()).collect();
    assert_eq!(results, [Some(2), None, None, None, Some(4)]);
    assert_eq!(replies[1]["error"]["message"], "a message may take at most 16 MiB");
}

#[test]
fn batches_notifications_and_files_from_windows_are_understood() {
    let set = |value| json!({ "jsonrpc": "2.0", "method": "set", "params": { "port": "a", "value": value } });
    let get = json!({ "jsonrpc": "2.0", "id": "é", "method": "get", "params": { "port": "a" } });
    let text = format!("\u{feff}{}\r\n\r\n[{}]\r\n[{get},1]\r\n", set(5), set(99));
    let (replies, warnings) = served(&[text.as_bytes(), b"\xff\n"].concat());
    assert_eq!(replies.len(), 2);
    assert_eq!(replies[0][0], json!({ "jsonrpc": "2.0", "id": "é", "result": 5 }));
    assert_eq!(replies[0][1]["error"]["code"], -32600);
    assert_eq!(replies[1]["error"]["code"], -32700);
    assert!(matches!(&warnings[..], [only] if only.contains("99 does not fit")), "{warnings:?}");
}

#[test]
fn a_checkpoint_brings_the_run_back() {
    let mut server = Server::new(example("counter"));
    let count = |server: &mut Server| {
        call(server, "press", json!({ "port": "clock" }));
        call(server, "settle", json!({}));
        call(server, "get", json!({ "port": "count" }))
    };
    assert_eq!(count(&mut server), 1);
    call(&mut server, "checkpoint", json!({ "name": "one" }));
    assert_eq!([count(&mut server), count(&mut server)], [2, 3]);
    call(&mut server, "restore", json!({ "name": "one" }));
    assert_eq!(count(&mut server), 2);
}

#[test]
fn the_manual_has_every_method() {
    let mut server = Server::new(example("adder"));
    let error = &reply(&mut server, &request("?", json!({})))["error"]["message"];
    let methods: Vec<_> = error.as_str().unwrap().split('`').skip(3).step_by(2).collect();
    assert!(methods.len() > 30);
    let manual = include_str!("../../../../docs/rpc.md");
    let is_missing = |method: &&&str| !manual.contains(&format!("`{method}`"));
    assert_eq!(methods.iter().find(is_missing), None);
}
