//! All that a file holds is in the form of its one data version.

use redwire_formats::{Build, Format};
use valence_nbt::{Compound, Value, compound};

use crate::samples::*;

fn pasted(file: &Compound, host_version: i32) -> Build {
    let mut host = read(&row(host_version, &["stone"]));
    host.paste(&read(file), at(0, 0, 0)).unwrap();
    host
}

/// Pastes a block into each version from each other one, and compares the tags that are written.
fn assert_forms(block: &str, forms: &[(i32, &str)]) {
    for ((from, before), (to, after)) in
        forms.iter().flat_map(|a| forms.iter().map(move |b| (a, b)))
    {
        let host = pasted(&holding(*from, block, snbt(before)), *to);
        let expected = with(snbt(after), compound! { "id" => block });
        let found = tag(&written(&host, Format::Structure), "blocks/0/nbt");
        assert_eq!(found, expected.into(), "from {from} to {to}");
        assert_eq!(host.warnings(), [""; 0], "from {from} to {to}");
    }
}

fn assert_stack_forms(forms: &[(i32, &str)]) {
    let in_barrel: Vec<_> =
        forms.iter().map(|(_, it)| format!("{{Items:[{{Slot:0b,{it}}}]}}")).collect();
    let forms: Vec<_> = forms.iter().zip(&in_barrel).map(|(form, it)| (form.0, &it[..])).collect();
    assert_forms("barrel", &forms);
}

#[test]
fn a_rom_pasted_into_1_21_keeps_its_counts_and_its_signs() {
    let mut host = fault("host-1.21-empty.schem").unwrap();
    host.paste(&fault("rom-1.18.schem").unwrap(), at(1, 0, 0)).unwrap();
    let tags = written(&host, Format::Sponge);
    let stack =
        r#"{Slot:0b,id:'minecraft:redstone',count:64,components:{'minecraft:custom_name':'"x"'}}"#;
    let data = |path| tag(&tags, &format!("Schematic/Blocks/BlockEntities/{path}"));
    assert_eq!(tag(&tags, "Schematic/DataVersion"), Value::Int(3955));
    assert_eq!(data("0/Data/Items/0"), snbt(stack).into());
    assert_eq!(data("1/Data/front_text/messages/0"), r#"{"text":"hi"}"#.into());
    assert_eq!(host.warnings(), [""; 0]);
}

#[test]
fn names_wear_and_enchantments_go_both_ways() {
    assert_stack_forms(&[
        (
            2975,
            r#"id:'minecraft:bow',Count:1b,tag:{Damage:3,display:{Name:'"a"',Lore:['{"bold":true,"text":"b"}']},
            Enchantments:[{id:'minecraft:sweeping',lvl:2s}]}"#,
        ),
        (
            3955,
            r#"id:'minecraft:bow',count:1,components:{'minecraft:damage':3,'minecraft:custom_name':'"a"',
            'minecraft:lore':['{"bold":true,"text":"b"}'],'minecraft:enchantments':{levels:{'minecraft:sweeping_edge':2}}}"#,
        ),
        (
            4671,
            "id:'minecraft:bow',count:1,components:{'minecraft:damage':3,'minecraft:custom_name':a,
            'minecraft:lore':[{bold:1b,text:b}],'minecraft:enchantments':{'minecraft:sweeping_edge':2}}",
        ),
    ]);
}

#[test]
fn the_items_in_a_shulker_box_go_both_ways() {
    assert_stack_forms(&[
        (
            2975,
            "id:'minecraft:shulker_box',Count:1b,tag:{BlockEntityTag:{Items:[{Slot:4b,id:'minecraft:chain',Count:9b}]}}",
        ),
        (
            3955,
            "id:'minecraft:shulker_box',count:1,components:{'minecraft:container':[{slot:4,item:{id:'minecraft:chain',count:9}}]}",
        ),
        (
            4671,
            "id:'minecraft:shulker_box',count:1,components:{'minecraft:container':[{slot:4,item:{id:'minecraft:iron_chain',count:9}}]}",
        ),
    ]);
}

#[test]
fn a_lecterns_book_goes_both_ways() {
    let content = |page| {
        format!("{{Page:1,Book:{{id:'minecraft:written_book',count:1,components:{{'minecraft:written_book_content':
        {{author:me,title:{{raw:t}},pages:[{{raw:{page}}},{{raw:{page}}}]}}}}}}}}")
    };
    let old = r#"{Page:1,Book:{id:'minecraft:written_book',Count:1b,tag:{author:me,title:t,pages:['"p"','"p"']}}}"#;
    assert_forms("lectern", &[(2975, old), (3955, &content(r#"'"p"'"#)), (4671, &content("p"))]);
}

#[test]
fn signs_go_both_ways() {
    let sides = |first, blank| {
        format!("{{is_waxed:0b,front_text:{{color:red,has_glowing_text:1b,messages:[{first},{blank},{blank},{blank}]}},
        back_text:{{color:black,has_glowing_text:0b,messages:[{blank},{blank},{blank},{blank}]}}}}")
    };
    let old = r#"{Color:red,GlowingText:1b,Text1:'"7"',Text2:'""',Text3:'""',Text4:'""'}"#;
    assert_forms(
        "oak_sign",
        &[(2975, old), (3700, &sides(r#"'"7"'"#, r#"'""'"#)), (4671, &sides("'7'", "''"))],
    );
}

#[test]
fn a_furnace_keeps_its_fire() {
    assert_forms("furnace", &[(2975, "{BurnTime:9s}"), (4671, "{lit_time_remaining:9s}")]);
}

#[test]
fn entities_and_their_items_go_both_ways() {
    let old = "{Id:'minecraft:boat',Type:birch,Passengers:[{id:zombie,HandItems:[{id:'minecraft:egg',Count:2b},{}]}]}";
    let new = "{Id:'minecraft:birch_boat',Passengers:[{id:zombie,equipment:{mainhand:{id:'minecraft:egg',count:2}}}]}";
    let placed = |version, text| with_entity(version, "", snbt(text));
    for ((from, before), (to, after)) in [((2975, old), (4671, new)), ((4671, new), (2975, old))] {
        let entities = |build| tag(&written(&build, Format::Sponge), "Entities");
        assert_eq!(entities(pasted(&placed(from, before), to)), entities(read(&placed(to, after))));
    }
}

#[test]
fn numbered_items_reach_the_newest_form_and_come_back() {
    let inner = "{Slot:0b,id:'minecraft:dye',Damage:4s,Count:5b,tag:{display:{Name:plain}}}";
    let chest = snbt(&format!(
        "{{x:0,y:0,z:0,Items:[{{Slot:0b,id:'minecraft:red_shulker_box',Damage:0s,Count:1b,
        tag:{{BlockEntityTag:{{Items:[{inner}]}}}}}}]}}"
    ));
    let host = pasted(
        &with(numeric([1; 3], &[(54, 2)]), compound! { "TileEntities" => list([chest]) }),
        4671,
    );
    let path = "BlockEntities/0/Items/0/components/minecraft:container/0/item";
    let lapis = "{id:'minecraft:lapis_lazuli',count:5,components:{'minecraft:custom_name':plain}}";
    assert_eq!(tag(&written(&host, Format::Sponge), path), snbt(lapis).into());
    let path = "TileEntities/0/Items/0/tag/BlockEntityTag/Items/0";
    assert_eq!(tag(&written(&host, Format::McEdit), path), snbt(inner).into());
}

#[test]
fn pasted_blocks_take_the_hosts_names() {
    for (from, theirs, to, ours) in [
        (2975, "dirt_path", 2586, "grass_path"),
        (2975, "water_cauldron[level=2]", 2230, "cauldron[level=2]"),
        (2586, "grass_path", 2975, "dirt_path"),
        (4671, "short_grass", 3465, "grass"),
        (2975, "grass", 4671, "short_grass"),
        (4671, "oak_leaves[waterlogged=true]", 2975, "oak_leaves[distance=7,persistent=false]"),
    ] {
        assert_eq!(palette_of(&pasted(&row(from, &[theirs]), to)), [format!("minecraft:{ours}")]);
    }
}

#[test]
fn what_cannot_be_translated_is_reported() {
    for (from, to, block, tags, report) in [
        (3700, 2975, "oak_sign", r#"{back_text:{messages:['"b"']}}"#, "signs whose back"),
        (3955, 2975, "barrel", "{Items:[{id:mace,count:1}]}", "minecraft:mace"),
        (3955, 2975, "barrel", "{Items:[{id:egg,count:1,components:{rarity:epic}}]}", "`rarity`"),
        (2975, 3955, "barrel", "{Items:[{id:egg,Count:1b,tag:{CanDestroy:[a]}}]}", "`CanDestroy`"),
        (2975, 3955, "command_block", "{Command:'give @p egg'}", "`Command`"),
    ] {
        let warnings = pasted(&holding(from, block, snbt(tags)), to).warnings().join("\n");
        assert!(warnings.contains(report), "{report} is not in {warnings:?}");
    }
    let dot = pasted(&row(2975, &["redstone_wire"]), 2230);
    assert!(dot.to_bytes(Format::Sponge).unwrap().1[0].starts_with("dots of wire"));
}

#[test]
fn a_world_takes_the_form_of_its_newest_chunk() {
    let chunk = |x: i32, version: i32, count: &str| {
        let tags = format!(
            "{{DataVersion:{version},xPos:{x},zPos:0,
            sections:[{{Y:0b,block_states:{{palette:[{{Name:barrel}}]}}}}],
            block_entities:[{{x:{},y:0,z:0,Items:[{{Slot:0b,id:grass,{count}}}]}}]}}",
            16 * x
        );
        (3, encode(&snbt(&tags)))
    };
    let old = "Count:7b,tag:{RepairCost:1}";
    let new = "count:7,components:{'minecraft:repair_cost':1}";
    let build = Build::from_bytes(&region(&[chunk(0, 2975, old), chunk(1, 3955, new)])).unwrap();
    assert_eq!((build.data_version(), build.warnings()), (Some(3955), &[][..]));
    let expected = snbt(&format!("{{Slot:0b,id:'minecraft:short_grass',{new}}}"));
    for index in 0..2 {
        let stack =
            tag(&written(&build, Format::Sponge), &format!("BlockEntities/{index}/Items/0"));
        assert_eq!(stack, expected.clone().into());
    }
}

#[test]
fn an_old_count_under_1_21_is_warned_of_and_mended() {
    let build = fault("count-1.21.schem").unwrap();
    assert!(build.warnings()[0].contains("the game will read as 1"));
    assert_eq!(build.world.items(at(0, 1, 0))[0].count, 64);
    assert_eq!(
        tag(&written(&build, Format::Sponge), "BlockEntities/0/Items/0/count"),
        Value::Int(64)
    );
    assert_eq!(reread(&build, Format::Sponge).warnings(), [""; 0]);
    let cart = with_entity(3955, "minecraft:chest_minecart", snbt("{Items:[{id:egg,Count:2b}]}"));
    assert!(read(&cart).warnings()[0].contains("the game will read as 1"));
}

#[test]
fn sponge_1_without_a_data_version_is_1_13_2() {
    let build = fault("v1-dot.schem").unwrap();
    let cross = state("redstone_wire[north=side,east=side,south=side,west=side]");
    assert_eq!(build.world.get(at(1, 1, 0)), cross);
    assert_eq!(build.world.get(at(2, 0, 0)), state("smooth_stone_slab[type=top]"));
    assert_eq!(tag(&written(&build, Format::Sponge), "DataVersion"), Value::Int(1631));
}

#[test]
fn a_structure_of_1_12_is_refused_but_not_modern_names_under_its_version() {
    assert!(fault("s112.nbt").unwrap_err().to_string().contains("Minecraft 1.12"));
    let structure = |version, name| {
        snbt(&format!("{{{version}size:[1,1,1],blocks:[],palette:[{{Name:{name}}}]}}"))
    };
    assert!(refusal(&structure("", "unpowered_repeater")).contains("Minecraft 1.12"));
    assert!(refusal(&structure("DataVersion:1343,", "snow")).contains("Minecraft 1.12"));
    assert_eq!(read(&structure("DataVersion:1343,", "red_wool")).size, [1; 3]);
}
