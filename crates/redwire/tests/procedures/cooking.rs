//! Furnaces, brewing stands and campfires go on exactly from a saved file.

use redwire::blocks::Item;
use redwire::formats::{Case, Format};
use redwire::{Build, Engine, GameTicks, Simulator};

const KITCHEN: &str = r#"{"game": "GAME", "ticks": 1, "blocks": [
    {"pos": [0,1,0], "state": "blast_furnace", "items": [{"slot": 1, "id": "red_carpet", "count": 13}]},
    {"pos": [0,2,0], "state": "hopper", "items": [{"slot": 0, "id": "raw_iron", "count": 6}]},
    {"pos": [0,0,0], "state": "hopper"},
    {"pos": [1,0,0], "state": "stone"},
    {"pos": [1,1,0], "state": "comparator[facing=west]"},
    {"pos": [0,1,1], "state": "observer[facing=north]"},
    {"pos": [4,0,0], "state": "brewing_stand", "items": [{"slot": 1, "id": "potion", "count": 1},
        {"slot": 3, "id": "gunpowder", "count": 1}, {"slot": 4, "id": "blaze_powder", "count": 2}]},
    {"pos": [8,0,0], "state": "campfire", "items": [{"slot": 2, "id": "cod", "count": 1}]}]}"#;

#[test]
fn a_run_that_is_saved_every_few_game_ticks_keeps_step() {
    let runs =
        [("1.18.2", Engine::Compiled), ("1.21.4", Engine::Reference), ("26.3", Engine::Compiled)];
    for (game, engine) in runs {
        let build = Case::from_json(&KITCHEN.replace("GAME", game)).unwrap().build;
        let mut steady = Simulator::with_engine(build.clone(), Engine::Reference).unwrap();
        let mut resumed = Simulator::with_engine(build, engine).unwrap();
        for step in 0..85 {
            let file = resumed.to_build().to_bytes(Format::Sponge).unwrap().0;
            resumed = Simulator::with_engine(Build::from_bytes(&file).unwrap(), engine).unwrap();
            let [expected, found] = [&mut steady, &mut resumed].map(|simulator| {
                simulator.run(GameTicks(7)).unwrap();
                let world = simulator.world();
                let data = world.block_entities().filter(|(_, data)| !data.items.is_empty());
                let work = data.map(|(pos, data)| {
                    let now = data.cooking();
                    (pos, data.items.clone(), now.fuel, now.progress, now.brew_ticks)
                });
                (world.blocks().collect::<Vec<_>>(), work.collect::<Vec<_>>())
            });
            assert_eq!(found, expected, "{game}, step {step}");
        }
        // Thirteen carpets burn for 429 game ticks.
        let ingots = &resumed.items([0, 0, 0].into())[0];
        assert_eq!((ingots.item, ingots.count), (Item::IRON_INGOT, 4), "{game}");
    }
}
