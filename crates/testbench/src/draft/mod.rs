//! A first testbench, guessed from a build.

mod buses;
mod labels;
mod names;

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

use redwire::blocks::{Kind, Property, Value, support};
use redwire::{Block, BlockPos, BlockState, Build, Direction, GameChoice};

use self::labels::Label;
use self::names::Names;
use crate::Port;

const BUTTON: &str = "button";

/// The ports that a build seems to have.
#[derive(Clone, Debug)]
pub struct Draft {
    ports: Vec<Port>,
    /// For each port, what it is made of and what its sign says.
    notes: Vec<String>,
    /// The first input that is not on a button, for the sample test.
    settable: Option<String>,
    game: GameChoice,
}

/// Blocks of one sort, which can share a bus.
struct Family {
    noun: &'static str,
    is_input: bool,
    blocks: BTreeSet<BlockPos>,
}

impl Draft {
    /// Groups a build's levers, buttons, plates and lamps into buses, and names them from signs.
    pub fn new(build: &Build) -> Self {
        let families = families(build);
        let all = families.iter().flat_map(|family| &family.blocks).copied().collect();
        let labels = labels::assign(build, &all);
        let game = if build.is_game_chosen() { build.game().into() } else { GameChoice::Saved };
        let mut draft = Self { ports: Vec::new(), notes: Vec::new(), settable: None, game };
        let mut names = Names::default();
        for family in &families {
            let rows = buses::rows(family.blocks.clone());
            let mut rows: Vec<_> = rows.into_iter().flat_map(|row| split(row, &labels)).collect();
            rows.sort_by_key(|row| (row.len() == 1, row[0]));
            for row in rows {
                draft.add(family, row, &labels, &mut names, build.origin);
            }
        }
        draft
    }

    /// The inputs and then the outputs.
    pub fn ports(&self) -> &[Port] {
        &self.ports
    }

    /// The text of a testbench that names `build_path` as its build. Its `game` is the one that was
    /// chosen for the build, or else `saved`.
    pub fn to_toml(&self, build_path: &str) -> String {
        let mut text =
            String::from("# A draft: check the names, and which end of each bus is bit 0.\n");
        _ = writeln!(text, "build = {}", toml::Value::from(build_path));
        _ = writeln!(text, "game = \"{}\"", self.game);
        for (heading, is_input) in [("inputs", true), ("outputs", false)] {
            _ = writeln!(text, "\n[{heading}]");
            for (port, note) in self.ports.iter().zip(&self.notes) {
                if port.is_input == is_input {
                    let key = if port.name.is_ascii() {
                        port.name.clone()
                    } else {
                        format!("\"{}\"", port.name)
                    };
                    _ = writeln!(text, "{key} = {}  # {note}", place(&port.positions));
                }
            }
        }
        let output = self.ports.iter().find(|port| !port.is_input);
        if let (Some(input), Some(output)) = (&self.settable, output.map(Port::name)) {
            _ = write!(
                text,
                "\n# [[test]]\n# name = \"works\"\n# vary = [\"{input}\"]\n# script = \"\"\"\n\
                 # settle 200gt\n# expect {output} == {input}\n# \"\"\"\n"
            );
        }
        text
    }

    fn add(
        &mut self,
        family: &Family,
        mut row: Vec<BlockPos>,
        labels: &BTreeMap<BlockPos, Label>,
        names: &mut Names,
        origin: BlockPos,
    ) {
        let signs: Vec<_> = row.iter().filter_map(|pos| labels.get(pos)).collect();
        let numbers: Vec<_> = signs.iter().filter_map(|label| label.number).collect();
        if numbers.first() > numbers.last() {
            row.reverse();
        }
        let name = if row.len() == 1 { Label::full_name } else { Label::bus_name };
        let named = signs.iter().find_map(|&label| Some((name(label)?, &label.text)));
        let mut note = format!("{}{}", family.noun, if row.len() == 1 { "" } else { "s" });
        if let Some((_, text)) = &named {
            // Escaped, so that no sign can end the comment.
            _ = write!(note, ", by the sign {text:?}");
        }
        let name = match named {
            Some((name, _)) => names.of_sign(&name),
            None => names.numbered(if family.is_input { "in" } else { "out" }),
        };
        if family.is_input && family.noun != BUTTON {
            self.settable.get_or_insert_with(|| name.clone());
        }
        let positions = row.into_iter().map(|pos| pos - origin).collect();
        self.ports.push(Port { name, positions, is_level: false, is_input: family.is_input });
        self.notes.push(note);
    }
}

fn place(positions: &[BlockPos]) -> String {
    let list = |pos: BlockPos| format!("{:?}", <[i32; 3]>::from(pos));
    match *positions {
        [first, second, ..] => {
            let (at, step, bits) = (list(first), list(second - first), positions.len());
            format!("{{ at = {at}, step = {step}, bits = {bits} }}")
        }
        _ => format!("{{ at = {} }}", list(positions[0])),
    }
}

/// A row whose blocks each have a sign is several ports if the signs name several things.
fn split(row: Vec<BlockPos>, labels: &BTreeMap<BlockPos, Label>) -> Vec<Vec<BlockPos>> {
    if !row.iter().all(|pos| labels.contains_key(pos)) {
        return vec![row];
    }
    row.chunk_by(|one, next| labels[one].stem == labels[next].stem).map(<[_]>::to_vec).collect()
}

fn families(build: &Build) -> Vec<Family> {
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
        .map(|((role, noun), blocks)| Family { noun, is_input: role <= Role::Sensor, blocks })
        .collect()
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Role {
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
