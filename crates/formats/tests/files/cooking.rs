//! The counters of furnaces, brewing stands and campfires.

use redwire_formats::{Case, Format};

use crate::samples::*;

#[test]
fn counters_are_written_in_the_tags_of_the_version_that_they_were_read_from() {
    let modern = "lit_time_remaining:9s,cooking_time_spent:5s,cooking_total_time:100s";
    let latest = "lit_time_remaining:9,cooking_time_spent:5,cooking_total_time:100";
    let forms = [
        (2975, "smoker", "{BurnTime:9s,CookTime:5s,CookTimeTotal:100s}".to_owned()),
        (4671, "smoker", format!("{{{modern},lit_total_time:50s}}")),
        (5023, "smoker", format!("{{{latest},lit_total_time:50,speed_multiplier:2.0f}}")),
        (2975, "brewing_stand", "{Fuel:7b,BrewTime:30s}".to_owned()),
        (2975, "campfire", "{CookingTimes:[I;0,7,0,0],CookingTotalTimes:[I;0,600,0,0]}".to_owned()),
    ];
    for (version, block, tags) in forms {
        let full = read(&holding(version, block, snbt(&tags)));
        let counters = full.world.block_entity(at(0, 0, 0)).unwrap().cooking();
        let mut bare = read(&holding(version, block, snbt("{}")));
        bare.world.block_entity_or_new(at(0, 0, 0)).set_cooking(counters);
        let saved = tag(&written(&bare, Format::Structure), "blocks/0/nbt");
        assert_eq!(saved, with(snbt(&tags), snbt(&format!("{{id:{block}}}"))).into());
    }
}

#[test]
fn a_case_refuses_counters_that_the_block_does_not_have() {
    let faults = [
        ("chest", r#"{"fuel":1}"#, "has no `cooking.fuel`"),
        ("furnace", r#"{"brew_ticks":1}"#, "has no `cooking.brew_ticks`"),
        ("furnace", r#"{"progress":[1,2]}"#, "is 2 long"),
    ];
    for (block, cooking, message) in faults {
        let blocks = format!(r#"[{{"pos":[0,0,0],"state":"{block}","cooking":{cooking}}}]"#);
        let text = format!(r#"{{"name":"fault","ticks":1,"blocks":{blocks}}}"#);
        let error = Case::from_json(&text).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}
