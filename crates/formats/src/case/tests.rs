use super::*;

const EVERY_KEY: &str = r#"{
"version": 1,
"name": "every key",
"source": {"kind":"test"},
"blocks": [
{"pos":[0,0,0],"state":"minecraft:stone"},
{"pos":[9,0,0],"state":"minecraft:hopper[enabled=true,facing=down]","items":[{"slot":4,"id":"minecraft:stone","count":127}],"cooldown":5},
{"pos":[0,1,0],"state":"minecraft:comparator[facing=west,mode=compare,powered=true]","output":20},
{"pos":[3,0,0],"state":"minecraft:jukebox[has_record=true]","record":"minecraft:music_disc_cat"},
{"pos":[2,0,0],"state":"minecraft:lectern[facing=north,has_book=true,powered=false]","book":{"page":1,"pages":3}}
],
"item_frames": [
{"pos":[0,0,1],"facing":"south","rotation":7}
],
"pending": [
{"pos":[0,1,0],"block":"minecraft:comparator","delay":-2,"priority":3}
],
"torch_toggles": [
{"pos":[0,2,0],"age":60}
],
"occupied": [
{"pos":[0,3,0],"entities":2}
],
"seed": 7,
"time_of_day": 6000,
"ticks": 9,
"frame_before_actions": true,
"actions": [
{"tick":0,"use":[0,1,0]},
{"tick":1,"set":[0,1,0],"state":"minecraft:air"},
{"tick":1,"set":[0,1,0],"state":"minecraft:glass","flags":18},
{"tick":2,"fill":[9,0,0],"items":[]},
{"tick":3,"occupy":[0,3,0],"entities":0},
{"tick":4,"hit":[0,3,0],"power":4,"arrow":true},
{"tick":5,"open":[0,3,0],"players":1},
{"tick":6,"turn":[2,0,0],"page":2},
{"tick":7,"time_of_day":18000}
],
"chunks": [
{"tick":2,"chunk":[-1,0],"status":"paused"}
],
"watch": {"from":[0,0,0],"to":[9,1,0],"items":true},
"expect": [
{"tick":2,"changes":[{"pos":[0,1,0],"state":"minecraft:glass"}],"fired":[[0,1,0]],"scheduled":[[0,1,0,2,-1]]},
{"tick":3,"changes":[],"items":[{"pos":[9,0,0],"items":[]}]}
]
}
"#;

#[test]
fn a_case_is_written_as_it_was_read_with_its_block_entities_in_order() {
    assert_eq!(Case::from_json(EVERY_KEY).unwrap().to_json().unwrap(), EVERY_KEY);
}

#[test]
fn only_a_case_under_later_rules_is_written_as_version_2() {
    let written = |keys: &str| {
        let case = Case::from_json(&format!(r#"{{{keys}, "blocks": [], "ticks": 1}}"#)).unwrap();
        let file: serde_json::Value = serde_json::from_str(&case.to_json().unwrap()).unwrap();
        format!("{} {} {}", case.build.game(), file["version"], file["game"])
    };
    assert_eq!(written(r#""game": "1.20""#), r#"1.20 2 "1.20""#);
    assert_eq!(written(r#""game": "saved", "source": {"game": "26.2"}"#), r#"26.2 2 "26.2""#);
    assert_eq!(written(r#""source": {"game": "26.2"}"#), "1.18.2 1 null");
    assert_eq!(written(r#""game": "1.18.2""#), "1.18.2 1 null");
}

#[test]
fn a_byte_order_mark_and_windows_line_ends_make_no_difference() {
    let saved = format!("\u{feff}{}", EVERY_KEY.replace('\n', "\r\n"));
    assert_eq!(Case::from_json(&saved).unwrap().to_json().unwrap(), EVERY_KEY);
}

#[test]
fn a_fault_is_named_with_its_line_or_its_entry() {
    for (from, to, message) in [
        (
            "minecraft:glass",
            "minecraft:glas",
            "`minecraft:glas`, nor has a later version at line 31",
        ),
        (EVERY_KEY, "\n", "the file is empty"),
        ("{", "```json\n{", "line 1 column 1; remove the code fence"),
        (r#""ticks""#, "// nine\n\"ticks\"", "JSON has no comments"),
        (r#""ticks""#, "“ticks”", "straight double quotes"),
        (": 9,", ":\u{a0}9,", "no-break"),
        (": 9,", ": NaN,", "JSON has no NaN"),
        (": 9,", ": 9.0,", "write a whole number"),
        (": 9,", r#": "9","#, "write a whole number"),
        (r#""ticks": 9,"#, "", "missing field `ticks`"),
        (r#""version": 1"#, r#""version": 3"#, "format version 3"),
        (r#""ticks""#, r#""game": "1.17", "ticks""#, "`game`: `1.17` is not a known version"),
        (r#""ticks""#, r#""game": 1.20, "ticks""#, "`game` needs quotes"),
        (r#""output""#, r#""ouptut""#, "unknown field `ouptut`"),
        ("[3,0,0]", "[0,0,0]", "blocks[3]: 0,0,0 is given twice"),
        ("[3,0,0]", "[3,320,0]", "blocks[3]: 3,320,0 is outside the world"),
        (r#""slot":4"#, r#""slot":5"#, "blocks[1]: minecraft:hopper has slots 0 to 4, not 5"),
        (r#""count":127"#, r#""count":128"#, "cannot hold more than 127"),
        (r#""cooldown""#, r#""output""#, "blocks[1]: minecraft:hopper has no `output`"),
        (r#""priority":3"#, r#""priority":4"#, "pending[0]: a priority is from -3 to 3, not 4"),
        (r#","use":[0,1,0]"#, "", "actions[0]: an action has one of `use`"),
        (r#""use":[0,1,0]"#, r#""use":[0,1,0],"hit":[0,1,0]"#, "an action has one of"),
        (r#""use":[0,1,0]"#, r#""use":[0,1,0],"flags":3"#, "`flags` goes only with `set`"),
        (r#","state":"minecraft:air""#, "", "actions[1]: `set` needs `state`"),
        (r#""from":[0,0,0],"#, "", "`watch` needs both `from` and `to`"),
        (r#""tick":3,"changes""#, r#""tick":2,"changes""#, "expect[1]: tick 2 does not come after"),
    ] {
        let error = Case::from_json(&EVERY_KEY.replacen(from, to, 1)).unwrap_err().to_string();
        assert!(error.contains(message), "`{error}` does not say `{message}`");
    }
}

#[test]
fn no_beginning_of_a_case_is_taken_for_one() {
    assert!((0..EVERY_KEY.len() - 1).all(|end| Case::from_json(&EVERY_KEY[..end]).is_err()));
}

#[test]
fn expectations_that_are_not_wanted_are_not_read() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, r#"{"blocks": [], "ticks": 1, "expect": "hidden"}"#).unwrap();
    assert!(Case::read_without_expect(&file).unwrap().expect.is_empty());
    assert!(matches!(Case::read(&file), Err(CaseError::Json(_))));
}

#[test]
fn a_case_is_judged_on_what_it_watches_and_on_the_lists_that_it_uses() {
    let mut case = Case::from_json(EVERY_KEY).unwrap();
    let mut frames = case.expect.clone();
    frames[0].changes.push(([0, 2, 0].into(), Default::default()));
    assert_eq!(case.first_difference(&frames), None);

    frames[1].fired = Some(vec![[1, 2, 3].into()]);
    let difference = case.first_difference(&frames).unwrap();
    assert_eq!(difference.to_string(), "tick 3 differs\n  fired[0]: expected nothing, got 1,2,3");
    case.expect[0].fired = None;
    assert_eq!(case.first_difference(&frames), None);

    assert_eq!(case.first_difference(&frames[..1]).map(|difference| difference.tick), Some(3));
}

const ENTITIES: &str = r#"{
"version": 2,
"name": "entities",
"blocks": [
{"pos":[0,0,0],"state":"minecraft:stone"}
],
"entities": [
{"type":"minecraft:item","pos":[0.5,102.79999995231628,0.5],"velocity":[0.027694287382941937,0.0,-0.0],"item":{"id":"minecraft:shulker_box","count":1,"items":[{"slot":26,"id":"minecraft:dirt","count":2}]},"pickup_delay":10,"age":7},
{"type":"minecraft:hopper_minecart","pos":[1.5,1.0,0.5],"velocity":[0.0,0.0,0.0],"yaw":90.0,"items":[{"slot":4,"id":"minecraft:dirt","count":2}],"locked":true},
{"n":5,"type":"minecraft:furnace_minecart","pos":[2.5,1.0,0.5],"velocity":[0.0,0.0,0.0],"fuel":9,"push":[1.0,0.0]},
{"type":"minecraft:falling_block","pos":[3.5,1.0,0.5],"velocity":[0.0,0.0,0.0],"block":"minecraft:sand","from":[3,2,0],"age":3},
{"type":"minecraft:villager","pos":[4.5,1.0,0.5],"velocity":[0.0,0.0,0.0],"no_ai":true,"baby":true}
],
"last_entity": 9,
"ticks": 9,
"actions": [
{"tick":1,"spawn":{"type":"minecraft:tnt","pos":[5.5,1.0,0.5],"velocity":[0.0,0.0,0.0],"fuse":5}},
{"tick":2,"remove":10}
],
"watch": {"items":false,"blocks":false,"entities":true,"loose":true,"cargo":true},
"expect": [
{"tick":1,"changes":[],"entities":[{"n":1,"type":"minecraft:item","pos":[0.5,1.0,0.5],"velocity":[0.0,-0.04,0.0]}],"removed":[2]},
{"tick":8,"changes":[],"loose":[{"id":"minecraft:dirt","count":300}],"cargo":[{"n":2,"items":[{"slot":0,"id":"minecraft:dirt","count":1}]}]}
]
}
"#;

#[test]
fn entities_are_written_as_they_were_read_in_a_version_that_the_first_release_refuses() {
    let case = Case::from_json(&ENTITIES.replace("\"version\": 2,", "")).unwrap();
    let numbers: Vec<_> = case.build.run.entities.iter().map(|entity| entity.id.0).collect();
    assert_eq!(numbers, [1, 2, 5, 6, 7]);
    assert_eq!(case.to_json().unwrap(), ENTITIES);
}

#[test]
fn a_fault_in_an_entity_is_named() {
    for (from, to, message) in [
        ("minecraft:villager", "villain", "entities[4]: `villain` is not an entity"),
        (r#""fuel""#, r#""fuse""#, "entities[2]: minecraft:furnace_minecart has no `fuse`"),
        (r#""slot":4"#, r#""slot":5"#, "has slots 0 to 4, not 5"),
        (r#""slot":26"#, r#""slot":27"#, "a shulker box has slots 0 to 26"),
        ("minecraft:shulker_box", "stone", "minecraft:stone is not a shulker box"),
        (r#""count":1,"#, r#""count":0,"#, "from 1 to 127 items, not 0"),
        (r#""n":5"#, r#""n":2"#, "at least 3"),
        (r#""entities":true,"#, "", r#"expect[0]: `entities` needs `"entities": true`"#),
    ] {
        let error = Case::from_json(&ENTITIES.replacen(from, to, 1)).unwrap_err().to_string();
        assert!(error.contains(message), "`{error}` does not say `{message}`");
    }
}

#[test]
fn entities_are_judged_to_a_billionth_and_holdings_only_where_the_case_gives_them() {
    let case = Case::from_json(ENTITIES).unwrap();
    let differs = |from: &str, to: &str| {
        let frames = Case::from_json(&ENTITIES.replacen(from, to, 1)).unwrap().expect;
        case.first_difference(&frames).map(|difference| difference.tick)
    };
    assert_eq!(differs("-0.04", "-0.0400000009"), None);
    assert_eq!(differs("-0.04", "-0.0400000011"), Some(1));
    assert_eq!(differs("[0.5,1.0,0.5]", "[0.5,1.0,0.500000002]"), Some(1));
    assert_eq!(differs(r#""removed":[2]"#, r#""removed":[]"#), Some(1));
    assert_eq!(differs("300", "299"), Some(8));
    assert_eq!(differs(r#""n":2,"items""#, r#""n":5,"items""#), Some(8));
    assert_eq!(differs(r#""tick":8"#, r#""tick":3"#), None, "they have come about earlier");
    assert_eq!(differs(r#""tick":8"#, r#""tick":9"#), Some(8));
}
