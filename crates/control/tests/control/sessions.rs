use std::sync::atomic::{AtomicU32, Ordering};

use redwire_control::{Command, Error, Server, Session, Source, Stop, build_of};
use serde_json::json;

use crate::{call, example};

/// Two observers that set each other off for ever.
fn clock() -> Session {
    let build = build_of([([0, 0, 0], "observer[facing=east]")]).unwrap();
    let mut session = Session::open(Source::of_build(build)).unwrap();
    let state = "observer[facing=west]".into();
    session.execute(Command::SetBlock { pos: [1, 0, 0], state }).unwrap();
    session
}

#[test]
fn a_run_that_is_stopped_goes_on_as_if_it_had_not_been() {
    const END: u64 = 20_000;
    let mut whole = clock();
    whole.execute(Command::Run { ticks: END }).unwrap();
    for (method, params) in [
        ("run", json!({ "ticks": END })),
        ("settle", json!({ "within": END })),
        ("until", json!({ "condition": "level(5,5,5) > 0", "within": END })),
        ("next_change", json!({ "signals": [[5, 5, 5]], "within": END })),
    ] {
        let (mut session, asked) = (clock(), AtomicU32::new(0));
        let stop = Stop::new(move || asked.fetch_add(1, Ordering::Relaxed) == 5);
        let result = session.execute_or_stop(Command::parse(method, params).unwrap(), Some(&stop));
        assert!(matches!(result, Err(Error::Interrupted)), "{method}: {result:?}");
        let reached = session.simulator().time().0 as u64;
        assert!((1..END).contains(&reached), "{method}: {reached}");
        session.execute(Command::Run { ticks: END - reached }).unwrap();
        assert_eq!(session.simulator().stats().fired, whole.simulator().stats().fired, "{method}");
    }
}

#[test]
fn a_restored_session_goes_on_as_its_original_does() {
    for (name, script) in [
        ("counter", "press clock\nsettle 80gt\npress clock\nwait 3gt"),
        ("shop", "feed pay diamond 9, dirt 4 shuffled\nwait 50gt"),
    ] {
        let mut original = Server::new(example(name));
        call(&mut original, "script", json!({ "text": script }));
        let restored = Session::restore(&original.session().state().unwrap()).unwrap();
        let [first, second] = [original, Server::new(restored)].map(|mut server| {
            let took = call(&mut server, "settle", json!({}));
            assert_ne!(took, 0);
            (took, call(&mut server, "status", json!({})), call(&mut server, "blocks", json!({})))
        });
        assert_eq!(first, second, "{name}");
    }
}
