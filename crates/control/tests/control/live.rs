//! The live page's run. The page itself is tested in a browser.

use redwire::OpenOptions;
use redwire_control::live::Live;
use redwire_control::{Command, Session};
use serde_json::{Value, json};

use crate::{example, example_path, request};

fn try_call(live: &mut Live, method: &str, params: Value) -> Result<Value, String> {
    let reply = live.answer(request(method, params).as_bytes(), None).unwrap();
    let mut reply: Value = serde_json::from_str(&reply).unwrap();
    reply.get_mut("result").map(Value::take).ok_or_else(|| reply["error"]["message"].to_string())
}

fn call(live: &mut Live, method: &str, params: Value) -> Value {
    try_call(live, method, params).unwrap()
}

fn open(name: &str) -> Live {
    let mut live = Live::naming(example_path(name).into(), OpenOptions::default());
    call(&mut live, "read", json!({ "named": true }));
    call(&mut live, "start", json!({}));
    live
}

/// A plain session that has done the deeds which a frame says are done, and run to its tick.
fn replayed(name: &str, frame: &Value) -> Session {
    let (mut session, status) = (example(name), &frame["status"]);
    let mut run_to = |tick: &Value, then: Option<Command>| {
        let ticks = tick.as_u64().unwrap() - session.simulator().time().0 as u64;
        for command in [Command::Run { ticks }].into_iter().chain(then) {
            session.execute(command).unwrap();
        }
    };
    for deed in &frame["deeds"].as_array().unwrap()[..status["done"].as_u64().unwrap() as usize] {
        let message: Value = serde_json::from_str(deed["message"].as_str().unwrap()).unwrap();
        let command =
            Command::parse(message["method"].as_str().unwrap(), message["params"].clone());
        run_to(&deed["tick"], Some(command.unwrap()));
    }
    run_to(&status["tick"], None);
    session
}

#[test]
fn after_any_way_through_time_the_build_and_its_waves_are_those_of_its_deeds() {
    let (mut live, mut dice) = (open("adder"), fastrand::Rng::with_seed(7));
    call(&mut live, "pin", json!({ "signals": ["sum"] }));
    let (mut tick, mut taken) = (0, 0);
    for _ in 0..300 {
        let pos = [dice.i32(0..15), 1, dice.i32(0..9)];
        let (method, params) = match dice.u8(0..12) {
            0..3 => ("set", json!({ "port": "a", "value": dice.u8(0..16) })),
            3 => ("turn", json!({ "pos": pos })),
            4 => ("place", json!({ "pos": pos, "state": "redstone_wire" })),
            5 => ("undo", json!({})),
            6 => ("redo", json!({})),
            7 => ("go", json!({ "tick": dice.u64(0..=tick) })),
            8 => {
                let by = dice.choice(["tick", "busy_tick", "event"]);
                ("step", json!({ "by": by, "back": dice.bool() }))
            }
            _ => ("go", json!({ "tick": tick + dice.u64(0..30) })),
        };
        taken += usize::from(try_call(&mut live, method, params).is_ok());
        let blocks = call(&mut live, "blocks", json!({}));
        let frame = call(&mut live, "frame", json!({ "waves": [0, 10_000] }));
        tick = frame["status"]["tick"].as_u64().unwrap();

        let mut plain = replayed("adder", &frame);
        assert_eq!(blocks, plain.execute(Command::Blocks { r#box: None }).unwrap());
        let waves = Command::parse("waves", json!({ "signals": ["sum"] })).unwrap();
        let sums = plain.execute(waves).unwrap()["values"][0].take();
        let samples = frame["waves"][0]["samples"].as_array().unwrap();
        for earlier in 0..tick as i64 {
            let sample = samples.iter().rfind(|it| it[0].as_i64() <= Some(earlier)).unwrap();
            assert_eq!(sample[1], sums[earlier as usize].to_string(), "in tick {earlier}");
        }
    }
    assert!(taken > 200, "{taken}");
}

#[test]
fn the_page_can_run_no_script_since_one_could_name_a_file() {
    let mut live = open("adder");
    let script = json!({ "text": "print 1" });
    let refusal = try_call(&mut live, "script", script.clone()).unwrap_err();
    assert!(refusal.contains("only clicks and edits"), "{refusal}");
    call(&mut live, "read", json!({ "named": true }));
    let deeds = json!([{ "tick": 0, "message": request("script", script) }]);
    assert_eq!(try_call(&mut live, "start", json!({ "deeds": deeds })), Err(refusal));
}

#[test]
fn dropped_files_that_only_their_folders_tell_apart_are_refused() {
    let mut live = Live::default();
    let bench = "data.low = \"a/rom.hex\"\ndata.high = \"b/rom.hex\"";
    live.keep("cpu.toml".into(), bench.into());
    live.keep("rom.hex".into(), "1f 2e".into());
    let files = json!({ "files": ["cpu.toml", "rom.hex"] });
    let refusal = try_call(&mut live, "read", files).unwrap_err();
    assert!(refusal.contains("names both a/rom.hex and b/rom.hex"), "{refusal}");
}

#[test]
fn a_long_way_can_be_paused_even_after_a_click() {
    let mut live = open("adder");
    for (x, facing) in [(0, "east"), (1, "west")] {
        let state = format!("observer[facing={facing}]");
        call(&mut live, "place", json!({ "pos": [x, 5, 0], "state": state }));
    }
    call(&mut live, "go", json!({ "tick": 1_u64 << 50 }));
    let refusal = try_call(&mut live, "press", json!({ "port": "cin" })).unwrap_err();
    assert!(refusal.contains("wait, or pause it"), "{refusal}");
    call(&mut live, "pause", json!({}));
    call(&mut live, "press", json!({ "port": "cin" }));
}
