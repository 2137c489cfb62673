//! From a seed to a circuit and a claim about it, which may be true or false.

use std::fmt::Write;

use anyhow::Result;
use redwire::blocks::Kind;
use redwire::{BlockView, Build, Engine, Game, GameTicks, OpenOptions, Simulator, World};
use redwire_testbench::{Fixture, Testbench};

use super::lanes::{self, Drawing};
use super::traps::Trap;
use crate::random::dice::Dice;

/// What the test allows for settling: enough for a few torches to burn out one after another.
pub const ALLOWED: GameTicks = GameTicks(700);
pub const TEST: &str = "claim";

pub struct Sample {
    pub build: Build,
    /// The testbench, with `LIMIT` for the time that `settle` allows.
    text: String,
    engine: Engine,
}

impl Sample {
    pub fn new(seed: u64) -> Result<Self> {
        let mut dice = Dice::named(&format!("proof-{seed}")).fork();
        let mut drawing = lanes::draw(dice.fork());
        let any = dice.one_of(&Game::all().collect::<Vec<_>>());
        let game = dice.one_of(&[Game::default(), Game::LATEST, any]);
        let needed = drawing.traps.iter().map(|trap| match trap {
            Trap::Block(_, state) => state.since(),
            _ => game,
        });
        drawing.canvas.world.set_game(needed.fold(game, Game::max));

        let clean = rested(std::mem::take(&mut drawing.canvas.world))?;
        let build = sprung(clean.clone(), &drawing, &mut dice)?;
        let engine = dice.one_of(&[Engine::Compiled, Engine::Reference]);
        let believed = if dice.percent(65) { clean } else { build.clone() };
        // A trap may have taken an output's block away.
        let is_input = |pos| drawing.inputs.iter().any(|input| input.pos == pos);
        let stands = |pos| [&believed, &build].iter().all(|it| !it.world.get(pos).is_air());
        drawing.outputs.retain(|output| is_input(output.pos) || stands(output.pos));
        let ports = ports(&drawing, &build);
        let mut sample = Self { build: believed, text: ports.clone(), engine: Engine::Reference };
        let mut table = truth_table(&sample.fixture(ALLOWED)?)?;
        if dice.percent(25) {
            let (column, bits) =
                (dice.index(table.len()), drawing.inputs.iter().map(|it| it.bits()));
            table[column].1 ^= 1 << dice.index(1 << bits.sum::<u32>());
        }
        sample = Self { build, text: ports + &test(&drawing, &table, &mut dice), engine };
        Ok(sample)
    }

    pub fn text(&self, limit: GameTicks) -> String {
        self.text.replace("LIMIT", &limit.to_string())
    }

    pub fn fixture(&self, limit: GameTicks) -> Result<Fixture> {
        let mut options = OpenOptions::default();
        options.engine = self.engine;
        Ok(Testbench::parse("random.toml", &self.text(limit))?
            .attach(self.build.clone(), &options)?)
    }
}

/// What has not come to rest stays pending.
fn rested(world: World) -> Result<Build> {
    let game = world.game();
    let mut build = Build::new(world);
    build.choose_game(game);
    let mut simulator = Simulator::with_every_block_updated(build, Engine::Reference)?;
    simulator.run_to_rest(GameTicks(200))?;
    Ok(simulator.to_build())
}

/// The build with its traps in place.
fn sprung(mut build: Build, drawing: &Drawing, dice: &mut Dice) -> Result<Build> {
    for &trap in &drawing.traps {
        match trap {
            Trap::Block(pos, state) => {
                let items = build.world.items(pos).to_vec();
                build.world.set(pos, state);
                if let Some(slots) = state.block().slots() {
                    let kept = items.into_iter().filter(|stack| stack.slot < slots);
                    build.world.block_entity_or_new(pos).items = kept.collect();
                }
                let origin = build.origin;
                build = rested(build.world)?;
                build.origin = origin;
            }
            Trap::Pressed(pos) => {
                let mut simulator = Simulator::with_engine(build, Engine::Reference)?;
                simulator.click(pos)?;
                simulator.run(GameTicks(dice.ticks(10..=29)))?;
                build = simulator.to_build();
            }
            Trap::Raw(pos, state) => _ = build.world.set(pos, state),
            Trap::Stale => {
                let is_component = |kind: Kind| {
                    kind.is_gate() || [Kind::Wire, Kind::Torch, Kind::Lamp].contains(&kind)
                };
                let components: Vec<_> =
                    build.world.blocks().filter(|it| is_component(it.1.kind())).collect();
                let (pos, state) = dice.one_of(&components);
                build.world.set(pos, dice.vary(state));
            }
        }
    }
    Ok(build)
}

fn ports(drawing: &Drawing, build: &Build) -> String {
    let mut text = String::new();
    for (table, terminals) in [("inputs", &drawing.inputs), ("outputs", &drawing.outputs)] {
        _ = writeln!(text, "[{table}]");
        for (index, terminal) in terminals.iter().enumerate() {
            let (at, level) = (terminal.pos - build.origin, terminal.is_level);
            _ = writeln!(text, "{}{index} = {{ at = [{at}], level = {level} }}", &table[..1]);
        }
    }
    text
}

/// Every combination of the inputs' values. The first input counts fastest.
pub fn vectors(fixture: &Fixture) -> Vec<Vec<i128>> {
    let inputs = fixture.ports().iter().filter(|port| port.is_input());
    inputs.fold(vec![Vec::new()], |vectors, port| {
        let with = |value| vectors.iter().map(move |vector| [vector, &[value][..]].concat());
        (0..=i128::from(port.max())).flat_map(with).collect()
    })
}

/// Each bit of each output, with a bit for each vector: what it rests at, from the build as loaded.
fn truth_table(fixture: &Fixture) -> Result<Vec<(String, u64)>> {
    let outputs = || fixture.ports().iter().filter(|port| !port.is_input());
    let bits = || outputs().flat_map(|port| (0..port.bits()).map(move |bit| (port.name(), bit)));
    let mut table: Vec<_> = bits().map(|(name, bit)| (format!("{name}[{bit}]"), 0)).collect();
    for (row, vector) in vectors(fixture).into_iter().enumerate() {
        let mut driver = fixture.driver();
        for (port, value) in fixture.ports().iter().zip(vector) {
            driver.set(port.name(), value as u64)?;
        }
        // A clock is read wherever it has got to.
        _ = driver.settle(GameTicks(200));
        for ((name, bit), (_, column)) in bits().zip(&mut table) {
            *column |= (driver.get(name)? >> bit & 1) << row;
        }
    }
    Ok(table)
}

fn test(drawing: &Drawing, table: &[(String, u64)], dice: &mut Dice) -> String {
    let names: Vec<_> = (0..drawing.inputs.len()).map(|index| format!("i{index}")).collect();
    let row = (names.iter().zip(&drawing.inputs).rev())
        .fold("0".to_owned(), |row, (name, input)| format!("({row} << {} | {name})", input.bits()));
    let columns: Vec<_> =
        table.iter().map(|(bit, column)| format!("{bit} == {column:#x}[row]")).collect();
    let check = format!("let row = {row}\nexpect {}\n", columns.join(" && "));
    let (one, other) = (&names[dice.index(names.len())], &names[dice.index(names.len())]);
    let flip = format!("set {one} = {one} ^ 1\n");
    let script = match dice.int(0..=15) {
        0 => format!("assume {one}[0] || !{other}[0]\nsettle LIMIT\n{check}"),
        1 => format!("settle LIMIT\nrepeat {}\n{flip}settle LIMIT\n{check}end\n", dice.int(1..=9)),
        2 => format!("settle LIMIT\n{check}{flip}"),
        3 => format!("{flip}{flip}settle LIMIT\n{check}"),
        4 => format!("repeat 9\nwait {}gt\n{flip}end\nsettle LIMIT\n{check}", dice.int(1..=4)),
        5 => format!("wait {}gt\n{check}", dice.int(4..=60)),
        6 => format!(
            "repeat 17\nexpect 1 for {}gt\n{flip}end\nsettle LIMIT\n{check}",
            dice.int(1..=3)
        ),
        7 => format!("if {other}\nwait {}gt\n{flip}end\nsettle LIMIT\n{check}", dice.int(1..=20)),
        8 => format!(
            "wait {}gt\n{flip}wait 9gt\nwait {}gt\n{check}",
            dice.int(1..=40),
            dice.int(1..=60)
        ),
        _ => format!("settle LIMIT\n{check}"),
    };
    let rest = dice.weighted(&[(12, 62), (1, 0), (1, 3), (1, 20)]);
    format!(
        "[[test]]\nname = {TEST:?}\nvary = {names:?}\nrest = \"{rest}gt\"\nscript = \"\"\"\n{script}\"\"\"\n"
    )
}
