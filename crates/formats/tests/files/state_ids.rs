//! The block states of Minecraft 26.3: `{id, properties}`, a bare name or `{"": name}`.

use redwire_formats::{Build, Format};
use valence_nbt::{Value, compound};

use crate::samples::*;

#[test]
fn a_world_whose_palette_lists_names_has_its_blocks() {
    assert_eq!(fault("w263-strings").unwrap().world.blocks().count(), 3);
}

#[test]
fn a_palette_may_mix_names_and_compounds() {
    let palette =
        list([compound! { "" => "minecraft:stone" }, snbt("{id:oak_log,properties:{axis:x}}")]);
    let cells = snbt("{size:[2,1,1],blocks:[{pos:[0,0,0],state:0},{pos:[1,0,0],state:1}]}");
    let build = read(&with(cells, compound! { "DataVersion" => 5023, "palette" => palette }));
    assert_eq!(
        [0, 1].map(|x| build.world.get(at(x, 0, 0))),
        ["stone", "oak_log[axis=x]"].map(state)
    );
}

#[test]
fn a_palette_of_another_type_is_refused_and_not_read_as_air() {
    let chunk =
        snbt("{DataVersion:5023,xPos:0,zPos:0,sections:[{Y:0b,block_states:{palette:[1]}}]}");
    let error = Build::from_bytes(&region(&[(3, encode(&chunk))])).unwrap_err();
    assert!(error.to_string().contains("neither a name nor a compound"));
}

#[test]
fn palettes_are_written_in_the_form_of_their_version() {
    let lever = "{id:'minecraft:lever',properties:{face:floor,facing:north,powered:'false'}}";
    for (name, region) in [("p263.schem", "Main"), ("l263.litematic", "r")] {
        let build = fault(name).unwrap();
        let in_region = format!("Regions/{region}/BlockStatePalette");
        for (format, path) in [(Format::Structure, "palette"), (Format::Litematic, &in_region)] {
            let entry = tag(&written(&build, format), &format!("{path}/3"));
            assert_eq!(entry, Value::Compound(snbt(lever)));
            assert_eq!(reread(&build, format).world.differences(&build.world), []);
        }
    }
}

#[test]
fn a_moving_block_is_read_and_written() {
    let build = fault("moving263.schem").unwrap();
    let moving = |build: &Build| build.world.block_entity(at(0, 0, 0)).unwrap().moving.unwrap();
    assert_eq!(moving(&build).state, state("oak_log[axis=x]"));
    let again = tag(&written(&build, Format::Structure), "blocks/0/nbt/blockState");
    assert_eq!(again, snbt("{id:'minecraft:oak_log',properties:{axis:x}}").into());
    let bare = read(&holding(5023, "moving_piston", snbt("{blockState:'minecraft:sand'}")));
    assert_eq!(moving(&bare).state, state("sand"));
}

#[test]
fn the_states_of_entities_follow_the_version() {
    for (from, to, before, after) in [
        (2975, 5023, "{Name:'minecraft:chain'}", "{id:'minecraft:iron_chain'}"),
        (5023, 2975, "'minecraft:sand'", "{Name:'minecraft:sand'}"),
    ] {
        let falling = with_entity(from, "falling_block", snbt(&format!("{{BlockState:{before}}}")));
        let mut host = read(&row(to, &["stone"]));
        host.paste(&read(&falling), at(0, 0, 0)).unwrap();
        assert_eq!(
            tag(&written(&host, Format::Sponge), "Entities/0/BlockState"),
            snbt(after).into()
        );
    }
}
