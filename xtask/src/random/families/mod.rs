//! The shapes of circuit that the generator draws: one file for each, and one line in [`FAMILIES`].

mod blasts;
mod bulbs;
mod bus;
mod carts;
mod chain;
mod comparators;
mod containers;
pub mod crafters;
mod crowd;
mod dense;
mod doors;
mod falling;
mod fan;
mod garden;
mod grown;
mod hoppers;
mod items;
mod lamps;
mod listeners;
mod locks;
mod observers;
mod onlookers;
mod pistons;
mod rails;
mod rivals;
mod sensors;
mod shutters;
mod slime;
mod slopes;
mod torches;
mod twins;
mod water;

use super::parts::Part;

/// How often a family is drawn, its name, and how to draw it.
pub type Family = (u32, (&'static str, Part));

pub const FAMILIES: &[Family] = &[
    (3, ("bus", bus::draw)),
    (2, ("chain", chain::draw)),
    (3, ("comparators", comparators::draw)),
    (2, ("containers", containers::draw)),
    (2, ("crowd", crowd::draw)),
    (3, ("dense", dense::draw)),
    (2, ("fan", fan::draw)),
    (4, ("grown", grown::draw)),
    (1, ("lamps", lamps::draw)),
    (2, ("locks", locks::draw)),
    (3, ("rivals", rivals::draw)),
    (2, ("slopes", slopes::draw)),
    (2, ("torches", torches::draw)),
    (2, ("twins", twins::draw)),
    (3, ("bulbs", bulbs::draw)),
    (2, ("doors", doors::draw)),
    (1, ("hoppers", hoppers::draw)),
    (2, ("observers", observers::draw)),
    (2, ("pistons", pistons::draw)),
    (1, ("rails", rails::draw)),
    (1, ("sensors", sensors::draw)),
    (1, ("slime", slime::draw)),
    (2, ("water", water::draw)),
    (2, ("falling", falling::draw)),
    (1, ("garden", garden::draw)),
    (2, ("crafters", crafters::draw)),
    (2, ("items", items::draw)),
    (2, ("carts", carts::draw)),
    (1, ("blasts", blasts::draw)),
    (4, ("listeners", listeners::draw)),
    (4, ("shutters", shutters::draw)),
    (2, ("onlookers", onlookers::draw)),
];
