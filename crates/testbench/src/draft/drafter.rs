//! Turns what was found into ports with names and notes.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

use redwire::{BlockBox, BlockPos, Build, GameChoice};

use super::containers::{Container, End};
use super::doorways::Doorway;
use super::families::{BUTTON, Family};
use super::labels::{self, Label};
use super::logic::Logic;
use super::names::Names;
use super::screens::Screen;
use super::{Draft, Form, Place, buses, operands};
use crate::Port;

/// How many inputs, and how many outputs, are drafted of the containers that have no sign.
const MOST_CONTAINERS: usize = 8;
/// Hoppers and other working parts are only drafted to make up this number.
const MOST_WITH_PARTS: usize = 4;

/// A draft on its way. The positions that it is given are absolute.
pub(super) struct Drafter {
    pub draft: Draft,
    labels: BTreeMap<BlockPos, Label>,
    names: Names,
    origin: BlockPos,
}

impl Drafter {
    pub fn new(build: &Build, signable: &BTreeSet<BlockPos>) -> Self {
        let draft = Draft {
            ports: Vec::new(),
            notes: Vec::new(),
            places: Vec::new(),
            remarks: Vec::new(),
            settable: None,
            sample: None,
            game: if build.is_game_chosen() { build.game().into() } else { GameChoice::Saved },
            needs_settling: false,
        };
        let labels = labels::assign(build, signable);
        Self { draft, labels, names: Names::default(), origin: build.origin }
    }

    pub fn add_family(&mut self, family: &Family, logic: Option<&Logic>) {
        let rows = buses::rows(family.blocks.clone()).into_iter();
        let mut rows: Vec<_> = rows.flat_map(|row| labels::split(row, &self.labels)).collect();
        if let Some(logic) = logic.filter(|_| family.is_input()) {
            rows = rows.into_iter().flat_map(|row| operands::split(&logic.netlist, row)).collect();
        }
        rows.sort_by_key(|row| (row.len() == 1, row[0]));
        rows.into_iter().for_each(|row| self.add_bus(family, row));
    }

    fn add_bus(&mut self, family: &Family, mut row: Vec<BlockPos>) {
        let signs: Vec<_> = row.iter().filter_map(|pos| self.labels.get(pos)).collect();
        let numbers: Vec<_> = signs.iter().filter_map(|label| label.number).collect();
        if numbers.first() > numbers.last() {
            row.reverse();
        }
        let name = if row.len() == 1 { Label::full_name } else { Label::bus_name };
        let named = signs.iter().find_map(|&label| Some((name(label)?, label.text.clone())));
        let note = format!("{}{}", family.noun, if row.len() == 1 { "" } else { "s" });
        let is_input = family.is_input();
        let (name, note) = self.name(named, if is_input { "in" } else { "out" }, note);
        if is_input && family.noun != BUTTON {
            self.draft.settable.get_or_insert_with(|| name.clone());
        }
        let positions = row.into_iter().map(|pos| pos - self.origin).collect();
        self.draft.ports.push(Port { name, positions, is_level: false, is_input });
        self.draft.notes.push(note);
    }

    /// A port's name and note, from the name and text of its sign if it has one.
    fn name(
        &mut self,
        sign: Option<(String, String)>,
        stem: &str,
        mut note: String,
    ) -> (String, String) {
        let Some((name, text)) = sign else { return (self.names.numbered(stem), note) };
        // Escaped, so that no sign can end the comment.
        _ = write!(note, ", by the sign {text:?}");
        (self.names.of_sign(&name), note)
    }

    fn add_place(&mut self, form: Form, area: BlockBox, (name, note): (String, String)) -> String {
        let area = BlockBox::new(area.min - self.origin, area.max - self.origin);
        self.draft.places.push(Place { form, name: name.clone(), area, note });
        name
    }

    pub fn add_screen(&mut self, &Screen { area, front }: &Screen) {
        let named = (
            self.names.of_sign("screen"),
            "lamps; if a pixel is several, take longer steps".into(),
        );
        self.add_place(Form::Screen { front }, area, named);
    }

    pub fn add_doorway(&mut self, &Doorway { area, input, lock, is_saved_open, air }: &Doorway) {
        let Some((switch, mut script)) = self.working(input) else { return };
        let name = self.names.of_sign("doorway");
        let (verb, sign) = if is_saved_open { ("shuts", "<") } else { ("opens", "==") };
        let mut note = format!("{switch} {verb} it");
        if let Some((lock, unlocking)) = lock.and_then(|lock| self.working(lock)) {
            _ = write!(note, " once {lock} has been turned");
            script = format!("{unlocking}\nwait 80gt\n{script}");
        }
        _ = write!(script, "\nuntil count({name}, air) {sign} {air} within 1200gt");
        self.draft.sample.get_or_insert(script);
        self.add_place(Form::Area, area, (name, note));
    }

    /// The name of an input's block, and a statement that works it.
    fn working(&self, input: BlockPos) -> Option<(String, String)> {
        self.draft.ports.iter().zip(&self.draft.notes).find_map(|(port, note)| {
            let bit = port.positions.iter().position(|&pos| pos == input - self.origin)?;
            let statement = match note.starts_with(BUTTON) {
                true => format!("press {}", port.name),
                false => format!("set {0} = {0} ^ {1}", port.name, 1_u64 << bit),
            };
            Some((port.block_name(bit), statement))
        })
    }

    pub fn add_containers(&mut self, containers: &[Container]) {
        let mut firsts = Vec::new();
        for (end, stem, what) in [
            (End::Input, "input", "that no other container fills"),
            (End::Output, "output", "that no other container empties"),
            (End::Neither, "store", "that items pass through"),
        ] {
            let all: Vec<_> = containers.iter().filter(|it| it.end == end).collect();
            let (mut names, mut stores_left_out) = (Vec::new(), 0);
            for container in &all {
                let halves = [Some(container.pos), container.other_half].into_iter().flatten();
                let mut labels = halves.filter_map(|pos| self.labels.get(&pos));
                let sign = labels.find_map(|label| Some((label.full_name()?, label.text.clone())));
                let most = if container.is_store { MOST_CONTAINERS } else { MOST_WITH_PARTS };
                if sign.is_some() || (end != End::Neither && names.len() < most) {
                    let named = self.name(sign, stem, format!("{} {what}", container.noun));
                    let area = BlockBox::new(container.pos, container.pos);
                    names.push(self.add_place(Form::Container, area, named));
                } else if end != End::Neither {
                    stores_left_out += usize::from(container.is_store);
                }
            }
            firsts.push(names.into_iter().next());
            let stores = all.iter().filter(|it| it.is_store);
            let blocks = stores.clone().flat_map(|it| [Some(it.pos), it.other_half]).flatten();
            if let Some(area) = BlockBox::around(blocks).filter(|_| stores_left_out > 0) {
                let note =
                    format!("around all {} chests, barrels and boxes {what}", stores.count());
                let name = self.names.of_sign(&format!("{stem}s"));
                self.add_place(Form::Area, area, (name, note));
            }
        }
        if let [Some(input), Some(output), _] = &firsts[..] {
            let check = format!("until count({output}, stone) == 64 within 2000gt");
            self.draft.sample.get_or_insert(format!("feed {input} stone 64\n{check}"));
        }
    }
}
