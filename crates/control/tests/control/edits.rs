use redwire_control::{Command, Error, Position, Session, Source, build_of};
use serde_json::{Value, json};

const MIDDLE: Position = [1, 1, 1];

fn open(blocks: &[(Position, &str)]) -> Session {
    let floor = (0..9).map(|at| ([at % 3, 0, at / 3], "stone"));
    Session::open(Source::of_build(build_of(floor.chain(blocks.iter().copied())).unwrap())).unwrap()
}

fn ask(session: &mut Session, method: &str, params: Value) -> Result<Value, Error> {
    session.execute(Command::parse(method, params)?)
}

fn turned(session: &mut Session) -> String {
    ask(session, "turn", json!({ "pos": MIDDLE })).unwrap();
    ask(session, "run", json!({ "ticks": 10 })).unwrap();
    ask(session, "block", json!({ "pos": MIDDLE })).unwrap().as_str().unwrap().into()
}

#[test]
fn a_gate_that_is_turned_takes_its_new_input() {
    let mut session = open(&[(MIDDLE, "repeater[delay=3]"), ([2, 1, 1], "redstone_block")]);
    let expected = "minecraft:repeater[delay=3,facing=east,locked=false,powered=true]";
    assert_eq!(turned(&mut session), expected);
}

#[test]
fn a_piston_that_is_turned_leaves_no_head_and_drops_nothing() {
    let piston = [(MIDDLE, "piston[extended=true]"), ([1, 1, 0], "piston_head")];
    let mut session = open(&[piston[0], piston[1], ([0, 1, 1], "redstone_block")]);
    assert_eq!(turned(&mut session), "minecraft:piston[extended=true,facing=east]");
    assert_eq!(ask(&mut session, "block", json!({ "pos": [1, 1, 0] })).unwrap(), "minecraft:air");
    assert_eq!(ask(&mut session, "entities", json!({})).unwrap(), json!([]));
}

#[test]
fn what_stands_on_a_block_that_is_turned_stays() {
    for block in ["observer[facing=north]", "piston", "hopper[facing=north]"] {
        let mut session = open(&[(MIDDLE, block), ([1, 2, 1], "redstone_wire")]);
        assert!(turned(&mut session).contains("facing=east"));
        let above = ask(&mut session, "block", json!({ "pos": [1, 2, 1] })).unwrap();
        assert!(above.as_str().unwrap().contains("redstone_wire"), "{block}: {above}");
    }
}

#[test]
fn a_block_turns_only_to_where_it_holds() {
    let torch = (MIDDLE, "redstone_wall_torch[facing=east]");
    let mut session = open(&[torch, ([0, 1, 1], "stone"), ([2, 1, 1], "stone")]);
    assert!(turned(&mut session).contains("facing=west"));
    let mut alone = open(&[torch, ([0, 1, 1], "stone")]);
    let error = ask(&mut alone, "turn", json!({ "pos": MIDDLE })).unwrap_err().to_string();
    assert!(error.contains("not something that can face another way"), "{error}");
}

#[test]
fn items_top_up_their_stacks_and_stay_when_the_container_turns() {
    let mut session = open(&[(MIDDLE, "dropper")]);
    let mut give = |item, count, slot: Option<u8>| {
        let params = json!({ "pos": MIDDLE, "item": item, "count": count, "slot": slot });
        ask(&mut session, "give", params).map_err(|error| error.to_string())
    };
    give("snowball", 10, Some(1)).unwrap();
    give("snowball", 25, None).unwrap();
    assert_eq!(
        give("dirt", 385, None).unwrap_err(),
        "there is room for 384 minecraft:dirt, not 385"
    );
    assert!(give("dirt", 1, Some(9)).unwrap_err().ends_with("has slots 0 to 8, not 9"));
    turned(&mut session);
    let stacks = [(0, 16), (1, 16), (2, 3)]
        .map(|(slot, count)| json!({ "slot": slot, "id": "minecraft:snowball", "count": count }));
    assert_eq!(ask(&mut session, "items", json!({ "pos": MIDDLE })).unwrap(), json!(stacks));
}
