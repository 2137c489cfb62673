//! A first testbench, guessed from a build.

mod buses;
mod containers;
mod doorways;
mod drafter;
mod families;
mod labels;
mod logic;
mod names;
mod operands;
mod screens;
mod text;

use std::collections::BTreeSet;

use redwire::{BlockBox, BlockPos, Build, Direction, GameChoice, Info};

use self::containers::End;
use self::drafter::Drafter;
use self::families::{Family, Role};
use self::logic::Logic;
use self::screens::Screen;
use crate::Port;

/// A clock or two of hoppers has no more than this many, so they do not make a build a machine.
const FEW_CONTAINERS: usize = 4;

/// The ports that a build seems to have.
#[derive(Clone, Debug)]
pub struct Draft {
    ports: Vec<Port>,
    /// For each port, what it is made of and what its sign says.
    notes: Vec<String>,
    places: Vec<Place>,
    /// What the search left out, in sentences.
    remarks: Vec<String>,
    /// The first input that is not on a button, for the sample test.
    settable: Option<String>,
    /// The script of a sample test for a door or a machine.
    sample: Option<String>,
    game: GameChoice,
    needs_settling: bool,
}

/// A port that is not a number. Its box counts from the build's minimum corner.
#[derive(Clone, Debug)]
struct Place {
    form: Form,
    name: String,
    area: BlockBox,
    note: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Form {
    Container,
    Area,
    Screen { front: Direction },
}

impl Draft {
    /// Finds a build's switches, lamps, screens, containers and doorways, or else the dead ends of
    /// its wire, and names them from signs. To find doorways it runs a copy of the build.
    pub fn new(build: &Build) -> Self {
        let mut families = families::find(build);
        let mut screens = Vec::new();
        for family in families.iter_mut().filter(|family| family.role == Role::Lamp) {
            screens.extend(screens::find(&build.world, &family.blocks));
            family.blocks.retain(|&pos| !screens.iter().any(|it: &Screen| it.area.contains(pos)));
        }
        let has_outputs = families.iter().any(|it| !it.is_input() && !it.blocks.is_empty());
        let logic = (!has_outputs && screens.is_empty()).then(|| Logic::of(&build.world)).flatten();
        let outputs = logic.iter().flat_map(Logic::outputs);
        families.extend(outputs.map(|(noun, blocks)| Family {
            noun,
            role: Role::OtherOutput,
            blocks,
        }));
        let mut containers = containers::find(&build.world);
        let has_stores = containers.iter().any(|it| it.is_store);
        let has_bus = |role| families.iter().any(|it| it.role == role && it.has_bus());
        if !has_stores && has_bus(Role::Switch) && (has_bus(Role::Lamp) || !screens.is_empty()) {
            // A computer's hoppers and droppers are its clocks and its dice.
            containers.clear();
        }
        if has_stores || containers.len() > FEW_CONTAINERS {
            // A machine's note blocks and trapdoors pass on updates or hold water back.
            families.retain(|family| family.role != Role::OtherOutput);
        }

        let bits = families.iter().flat_map(|family| &family.blocks).copied();
        let ends = containers.iter().filter(|it| it.is_store || it.end != End::Neither);
        let ends = ends.flat_map(|it| [Some(it.pos), it.other_half]).flatten();
        let mut drafter = Drafter::new(build, &bits.chain(ends).collect());
        drafter.draft.needs_settling = logic.is_some()
            && families.iter().any(|it| !it.is_input() && !it.blocks.is_empty())
            && !Info::circuit_warnings(build).is_empty();
        families.iter().for_each(|family| drafter.add_family(family, logic.as_ref()));
        screens.iter().for_each(|screen| drafter.add_screen(screen));
        let inputs = families.iter().filter(|it| it.is_input()).flat_map(|it| &it.blocks);
        let (doorways, remark) = doorways::find(build, inputs.copied().collect());
        drafter.draft.remarks.extend(remark);
        doorways.iter().for_each(|doorway| drafter.add_doorway(doorway));
        drafter.add_containers(&containers);
        drafter.draft
    }

    /// The inputs and then the outputs.
    pub fn ports(&self) -> &[Port] {
        &self.ports
    }

    /// The containers by name. Positions count from the build's minimum corner.
    pub fn containers(&self) -> impl Iterator<Item = (&str, BlockPos)> {
        self.places(|form| form == Form::Container).map(|(name, area)| (name, area.min))
    }

    /// The doorways, and the box around a hall of chests.
    pub fn areas(&self) -> impl Iterator<Item = (&str, BlockBox)> {
        self.places(|form| form == Form::Area)
    }

    /// The screens of lamps.
    pub fn screens(&self) -> impl Iterator<Item = (&str, BlockBox)> {
        self.places(|form| matches!(form, Form::Screen { .. }))
    }

    /// Whether nothing at all was found.
    pub fn is_empty(&self) -> bool {
        self.ports.is_empty() && self.places.is_empty()
    }

    fn places(&self, is_wanted: fn(Form) -> bool) -> impl Iterator<Item = (&str, BlockBox)> {
        let wanted = self.places.iter().filter(move |place| is_wanted(place.form));
        wanted.map(|place| (place.name.as_str(), place.area))
    }
}

/// Splits blocks into the groups that these steps join.
fn groups(mut left: BTreeSet<BlockPos>, steps: &[BlockPos]) -> Vec<Vec<BlockPos>> {
    let mut groups = Vec::new();
    while let Some(first) = left.pop_first() {
        let (mut group, mut done) = (vec![first], 0);
        while let Some(&pos) = group.get(done) {
            group.extend(steps.iter().filter_map(|&step| left.take(&(pos + step))));
            done += 1;
        }
        groups.push(group);
    }
    groups
}
