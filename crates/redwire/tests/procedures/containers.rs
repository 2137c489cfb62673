use redwire::blocks::Item;
use redwire::formats::{Case, Format};
use redwire::{Build, Engine, GameTicks, Simulator};

/// A crafter makes rockets twice. A song ends, and its disc goes to a hopper whose turn comes later.
const BUSY: &str = r#"{"game": "1.21.4", "ticks": 1, "blocks": [
    {"pos": [0,0,0], "state": "crafter[orientation=east_up]", "disabled_slots": [8], "items": [
        {"slot": 0, "id": "paper", "count": 2}, {"slot": 1, "id": "gunpowder", "count": 2}, POWDER]},
    {"pos": [1,0,0], "state": "barrel"},
    {"pos": [0,1,0], "state": "observer[facing=up]"},
    {"pos": [0,2,0], "state": "observer[facing=down]"},
    {"pos": [4,1,0], "state": "jukebox[has_record=true]", "record": "music_disc_11", "song_ticks": 1430},
    {"pos": [4,0,0], "state": "hopper[enabled=false]"}],
    "pending": [{"pos": [0,1,0], "block": "observer", "delay": 1}]}"#;

#[test]
fn crafts_and_songs_go_on_the_same_through_a_file_after_every_game_tick() {
    let more_powder = r#", {"slot": 2, "id": "gunpowder", "count": 2}"#;
    for format in [Format::Sponge, Format::Litematic, Format::Structure] {
        for (engine, powder) in [(Engine::Reference, ""), (Engine::Compiled, more_powder)] {
            let build = Case::from_json(&BUSY.replace(", POWDER", powder)).unwrap().build;
            let start = |build: Build| Simulator::with_engine(build, engine).unwrap();
            let (mut steady, mut resumed) = (start(build.clone()), start(build));
            // The first rockets are made before the first file is.
            steady.run(GameTicks(4)).unwrap();
            resumed.run(GameTicks(4)).unwrap();
            for tick in 5..=30 {
                steady.run(GameTicks(1)).unwrap();
                resumed.run(GameTicks(1)).unwrap();
                let (bytes, _) = resumed.to_build().to_bytes(format).unwrap();
                resumed = start(Build::from_bytes(&bytes).unwrap());
                let context = format!("{format:?}, {engine:?}, tick {tick}");
                assert_eq!(steady.world().differences(resumed.world()), [], "{context}");
                for pos in [[0, 0, 0], [1, 0, 0], [4, 0, 0]] {
                    assert_eq!(contents(&steady, pos), contents(&resumed, pos), "{context}");
                }
                assert_eq!(
                    contents(&resumed, [4, 0, 0]).len(),
                    usize::from(tick >= 11),
                    "{context}"
                );
            }
            assert_eq!(contents(&resumed, [1, 0, 0]), [(Item::FIREWORK_ROCKET, 6)]);
        }
    }
}

fn contents(simulator: &Simulator, pos: [i32; 3]) -> Vec<(Item, u8)> {
    simulator.items(pos.into()).iter().map(|stack| (stack.item, stack.count)).collect()
}
