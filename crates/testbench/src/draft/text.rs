//! A draft as a testbench file.

use std::fmt::Write;

use redwire::{BlockBox, BlockPos, Direction};

use super::{Draft, Form, Place};

impl Draft {
    /// The text of a testbench that names `build_path` as its build. Its `game` is the one that was
    /// chosen for the build, or else `saved`.
    pub fn to_toml(&self, build_path: &str) -> String {
        let mut text =
            String::from("# A draft: check the names, and which end of each bus is bit 0.\n");
        self.remarks.iter().for_each(|remark| _ = writeln!(text, "# {remark}"));
        _ = writeln!(text, "build = {}", toml::Value::from(build_path));
        _ = writeln!(text, "game = \"{}\"", self.game);
        if self.needs_settling {
            text += "settle = true  # it was not saved at rest\n";
        }
        for (heading, is_input) in [("inputs", true), ("outputs", false)] {
            _ = writeln!(text, "\n[{heading}]");
            for (port, note) in self.ports.iter().zip(&self.notes) {
                if port.is_input == is_input {
                    text += &line(&port.name, &bus(&port.positions), note);
                }
            }
        }
        for heading in ["containers", "areas", "screens"] {
            let places = self.places.iter().filter(|place| place.table() == heading);
            let lines: String = places.map(|it| line(&it.name, &it.keys(), &it.note)).collect();
            if !lines.is_empty() {
                _ = write!(text, "\n[{heading}]\n{lines}");
            }
        }
        if let Some(test) = self.sample_test() {
            text.push('\n');
            test.lines().for_each(|line| _ = writeln!(text, "# {line}"));
        }
        text
    }

    fn sample_test(&self) -> Option<String> {
        let (vary, script) = match &self.sample {
            Some(script) => (String::new(), script.clone()),
            None => {
                let input = self.settable.as_ref()?;
                let output = &self.ports.iter().find(|port| !port.is_input)?.name;
                (
                    format!("vary = [\"{input}\"]\n"),
                    format!("settle 200gt\nexpect {output} == {input}"),
                )
            }
        };
        Some(format!("[[test]]\nname = \"works\"\n{vary}script = \"\"\"\n{script}\n\"\"\""))
    }
}

impl Place {
    fn table(&self) -> &'static str {
        match self.form {
            Form::Container => "containers",
            Form::Area => "areas",
            Form::Screen { .. } => "screens",
        }
    }

    fn keys(&self) -> String {
        let BlockBox { min, max, .. } = self.area;
        match self.form {
            Form::Container => bus(&[min]),
            Form::Area => format!("from = {}, to = {}", list(min), list(max)),
            Form::Screen { front } => screen(self.area, front),
        }
    }
}

/// As it is seen from its front. A floor or a ceiling has north at the top.
fn screen(area: BlockBox, front: Direction) -> String {
    let (right, down) = match front {
        Direction::Up => (Direction::East, Direction::South),
        Direction::Down => (Direction::West, Direction::South),
        side => (side.counter_clockwise(), Direction::Down),
    };
    let [right, down] = [right, down].map(Direction::step);
    let [min, max] = [area.min, area.max].map(<[i32; 3]>::from);
    let at = [0, 1, 2].map(|axis| if right[axis] + down[axis] < 0 { max[axis] } else { min[axis] });
    let [width, height] = [right, down]
        .map(|step| (0..3).map(|axis| area.size()[axis] * step[axis].unsigned_abs()).sum::<u32>());
    format!("at = {at:?}, right = {right:?}, down = {down:?}, width = {width}, height = {height}")
}

fn line(name: &str, keys: &str, note: &str) -> String {
    let quote = if name.is_ascii() { "" } else { "\"" };
    format!("{quote}{name}{quote} = {{ {keys} }}  # {note}\n")
}

fn bus(positions: &[BlockPos]) -> String {
    match *positions {
        [first, second, ..] => {
            let (at, step, bits) = (list(first), list(second - first), positions.len());
            format!("at = {at}, step = {step}, bits = {bits}")
        }
        _ => format!("at = {}", list(positions[0])),
    }
}

fn list(pos: BlockPos) -> String {
    format!("{:?}", <[i32; 3]>::from(pos))
}
