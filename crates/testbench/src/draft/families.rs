//! The switches, lamps and other blocks that can be the bits of a port.

use std::collections::{BTreeMap, BTreeSet};

use redwire::blocks::{Kind, Property, Value, support};
use redwire::{Block, BlockPos, BlockState, Build, Direction};

use super::buses;

pub(super) const BUTTON: &str = "button";

/// Blocks of one sort, which can share a bus.
pub(super) struct Family {
    pub noun: &'static str,
    pub role: Role,
    pub blocks: BTreeSet<BlockPos>,
}

impl Family {
    pub fn is_input(&self) -> bool {
        self.role <= Role::Sensor
    }

    pub fn has_bus(&self) -> bool {
        buses::rows(self.blocks.clone()).iter().any(|row| row.len() > 1)
    }
}

pub(super) fn find(build: &Build) -> Vec<Family> {
    let mut found = BTreeMap::<_, BTreeSet<_>>::new();
    for (pos, state) in build.world.blocks() {
        if let Some(sort) = sort(build, pos, state) {
            found.entry(sort).or_default().insert(pos);
        }
    }
    let switches = found.iter().filter(|&(&(role, _), _)| role == Role::Switch);
    let echoes: BTreeSet<_> =
        switches.flat_map(|(_, blocks)| blocks).flat_map(|&pos| reach(build, pos)).collect();
    for (&(role, _), blocks) in &mut found {
        blocks.retain(|pos| role <= Role::Sensor || !echoes.contains(pos));
    }
    // Doors and note blocks beside lamps are mostly decoration.
    let has_lamps =
        found.iter().any(|(&(role, _), blocks)| role == Role::Lamp && !blocks.is_empty());
    (found.into_iter())
        .filter(|&((role, _), _)| role != Role::OtherOutput || !has_lamps)
        .map(|((role, noun), blocks)| Family { noun, role, blocks })
        .collect()
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Role {
    Switch,
    /// An input that usually stands right by the thing that it works.
    Sensor,
    Lamp,
    OtherOutput,
}

fn sort(build: &Build, pos: BlockPos, state: BlockState) -> Option<(Role, &'static str)> {
    // One piece of string stands for its line: the one at the western or northern hook.
    let is_hooked = |side: Direction| {
        let beside = build.world.get(pos.offset(side));
        beside.kind() == Kind::TripwireHook && beside.facing() == Some(side.opposite())
    };
    Some(match state.kind() {
        Kind::Lever => (Role::Switch, "lever"),
        Kind::Button => (Role::Switch, BUTTON),
        Kind::PressurePlate => (Role::Sensor, "pressure plate"),
        Kind::Rail if state.block() == Block::DETECTOR_RAIL => (Role::Sensor, "detector rail"),
        Kind::Tripwire if is_hooked(Direction::West) || is_hooked(Direction::North) => {
            (Role::Sensor, "tripwire")
        }
        Kind::Lamp => (Role::Lamp, "lamp"),
        Kind::CopperBulb => (Role::Lamp, "copper bulb"),
        Kind::Door if state.get(Property::Half) == Some(Value::Lower) => {
            (Role::OtherOutput, "door")
        }
        Kind::Trapdoor => (Role::OtherOutput, "trapdoor"),
        Kind::FenceGate => (Role::OtherOutput, "fence gate"),
        Kind::NoteBlock => (Role::OtherOutput, "note block"),
        _ => return None,
    })
}

/// The positions that a switch powers with nothing in between but its mount. A lamp there only
/// shows the switch.
fn reach(build: &Build, switch: BlockPos) -> impl Iterator<Item = BlockPos> {
    let mount = support::direction(build.world.get(switch)).map(|side| switch.offset(side));
    let powered = [Some(switch), mount.filter(|&mount| build.world.get(mount).conducts())];
    powered
        .into_iter()
        .flatten()
        .flat_map(|pos| Direction::QUERY_ORDER.map(|side| pos.offset(side)))
}
