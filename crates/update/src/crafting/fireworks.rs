//! Firework rockets and stars.

use redwire_blocks::Item;
use redwire_world::ItemStack;
use valence_nbt::{Compound, List, Value};

use super::Grid;
use super::data::Path;
use super::special::dye;
use crate::items::uses::is_one_of;

const FLIGHT: Path = ["Fireworks/Flight", "minecraft:fireworks/flight_duration"];
const EXPLOSIONS: Path = ["Fireworks/Explosions", "minecraft:fireworks/explosions"];
const EXPLOSION: Path = ["Explosion", "minecraft:firework_explosion"];
const SHAPE: Path = ["Explosion/Type", "minecraft:firework_explosion/shape"];
const COLOURS: Path = ["Explosion/Colors", "minecraft:firework_explosion/colors"];
const FADES: Path = ["Explosion/FadeColors", "minecraft:firework_explosion/fade_colors"];
const TRAIL: Path = ["Explosion/Trail", "minecraft:firework_explosion/has_trail"];
const TWINKLE: Path = ["Explosion/Flicker", "minecraft:firework_explosion/has_twinkle"];

/// What gives each shape but the small ball, with the shape's number and name.
const SHAPES: [(&str, i8, &str); 4] = [
    ("fire_charge", 1, "large_ball"),
    ("gold_nugget", 2, "star"),
    ("*_head *_skull", 3, "creeper"),
    ("feather", 4, "burst"),
];

/// The colour of each dye's sparks, in the order of the dyes' numbers.
const SPARKS: [i32; 16] = [
    0xf0f0f0, 0xeb8844, 0xc354cd, 0x6689d3, 0xdecf2a, 0x41cd34, 0xd88198, 0x434343, 0xababab,
    0x287697, 0x7b2fbe, 0x253192, 0x51301a, 0x3b511a, 0xb3312c, 0x1e1b1b,
];

pub(super) fn rocket(grid: &Grid) -> Option<Vec<ItemStack>> {
    let [paper, powder, stars] = grid.sorted(["paper", "gunpowder", "firework_star"])?;
    if paper.len() != 1 || !(1..=3).contains(&powder.len()) {
        return None;
    }
    let explosion = |star: &&ItemStack| match grid.data(star).get(EXPLOSION)? {
        Value::Compound(explosion) => Some(explosion.clone()),
        _ => None,
    };
    let explosions: Vec<Compound> = stars.iter().filter_map(explosion).collect();
    let mut data = grid.new_data();
    // Components that are the item's default are not saved.
    if powder.len() > 1 || !explosions.is_empty() || !grid.form.has_components() {
        data = data.with(FLIGHT, powder.len() as i8);
    }
    if !explosions.is_empty() {
        data = data.with(EXPLOSIONS, List::Compound(explosions));
    }
    Some(vec![data.on(Item::FIREWORK_ROCKET, 3)])
}

pub(super) fn star(grid: &Grid) -> Option<Vec<ItemStack>> {
    let shapers = SHAPES.map(|(items, ..)| items).join(" ");
    let [powder, dyes, shapes, trails, twinkles] =
        grid.sorted(["gunpowder", "*_dye", &shapers, "diamond", "glowstone_dust"])?;
    let is_repeated = [&shapes, &trails, &twinkles].iter().any(|sort| sort.len() > 1);
    if powder.len() != 1 || dyes.is_empty() || is_repeated {
        return None;
    }
    let is_given = |items| shapes.iter().any(|stack| is_one_of(stack.item, items));
    let (_, number, name) =
        SHAPES.into_iter().find(|shape| is_given(shape.0)).unwrap_or(("", 0, "small_ball"));
    let mut data = (grid.new_data().with(COLOURS, colours(grid, &dyes)))
        .with(SHAPE, grid.form.pick([Value::Byte(number), name.into()]));
    for (effect, sort) in [(TRAIL, trails), (TWINKLE, twinkles)] {
        if !sort.is_empty() {
            data = data.with(effect, true);
        }
    }
    Some(vec![data.on(Item::FIREWORK_STAR, 1)])
}

pub(super) fn fading_star(grid: &Grid) -> Option<Vec<ItemStack>> {
    let [stars, dyes] = grid.sorted(["firework_star", "*_dye"])?;
    let (&[star], [_, ..]) = (&stars[..], &dyes[..]) else { return None };
    let mut data = grid.data(star);
    if grid.form.has_components() && data.get(SHAPE).is_none() {
        data = data.with(SHAPE, "small_ball");
    }
    Some(vec![data.with(FADES, colours(grid, &dyes)).over(star.part(0, 1))])
}

fn colours(grid: &Grid, dyes: &[&ItemStack]) -> Value {
    let numbers = dyes.iter().filter_map(|stack| dye(stack.item, "_dye"));
    grid.form.numbers(numbers.map(|(number, _)| SPARKS[number]).collect())
}
