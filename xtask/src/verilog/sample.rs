//! From a seed to a circuit with ports, and what the reference engine does with it.

use std::fmt::Write;

use anyhow::Result;
use fastrand::Rng;
use redwire::blocks::{Kind, Property};
use redwire::{BlockView, Build, Engine, GameTicks, OpenOptions, Simulator};
use redwire_testbench::{Driver, Fixture, Port, Testbench};

use crate::random::generate;

/// Those that are mostly made of what the Verilog describes.
const FAMILIES: &str =
    "bulbs bus chain comparators dense doors fan grown lamps locks observers rivals slopes torches";
const GAME_TICKS: usize = 120;
const VECTORS: usize = 8;

pub struct Sample {
    pub fixture: Fixture,
    seed: u64,
}

/// The inputs that are given, and the outputs that are then read.
pub struct Step {
    pub inputs: Vec<u64>,
    pub outputs: Vec<u64>,
}

impl Sample {
    pub fn new(seed: u64) -> Result<Self> {
        let families: Vec<_> = FAMILIES.split(' ').map(str::to_owned).collect();
        let world = generate(seed, &families)?.build.world;
        let (game, mut build) = (world.game(), Build::new(world));
        build.choose_game(game);
        // What has not come to rest stays pending.
        let mut simulator = Simulator::with_every_block_updated(build, Engine::Reference)?;
        simulator.run(GameTicks(seed % 16))?;
        let (build, mut options) = (simulator.to_build(), OpenOptions::default());
        options.engine = Engine::Reference;
        let attach = |has_sources| {
            let ports = ports(&build, has_sources, &mut Rng::with_seed(seed));
            Testbench::parse("random.toml", &ports)?.attach(build.clone(), &options)
        };
        // A testbench refuses a source that would power nothing.
        Ok(Self { fixture: attach(seed.is_multiple_of(3)).or_else(|_| attach(false))?, seed })
    }

    /// A step for each game tick, with pulses as short as one.
    pub fn tick_by_tick(&self) -> Result<Vec<Step>> {
        let (mut driver, mut rng) = (self.fixture.driver(), Rng::with_seed(self.seed));
        let gap = rng.choice([3, 8, 20]).unwrap_or(1) * self.inputs().count().div_ceil(2);
        let step = |_| {
            let mut inputs = Vec::new();
            for port in self.inputs() {
                let changes = rng.usize(..gap) == 0;
                inputs.push(self.operate(&mut driver, port, changes, &mut rng)?);
            }
            let outputs = self.outputs(&driver);
            driver.wait(GameTicks(1))?;
            Ok(Step { inputs, outputs })
        };
        (0..GAME_TICKS).map(step).collect()
    }

    /// A step for each of some vectors.
    pub fn at_rest(&self, limit: GameTicks) -> Result<Vec<Step>> {
        let (mut driver, mut rng) = (self.fixture.driver(), Rng::with_seed(self.seed));
        let step = |_| {
            for port in self.inputs() {
                self.operate(&mut driver, port, rng.bool(), &mut rng)?;
            }
            driver.wait(limit)?;
            let inputs = self.inputs().map(|port| port.read(driver.simulator())).collect();
            Ok(Step { inputs, outputs: self.outputs(&driver) })
        };
        (0..VECTORS).map(step).collect()
    }

    /// Perhaps changes an input, and gives the value for its port in Verilog.
    fn operate(
        &self,
        driver: &mut Driver,
        port: &Port,
        changes: bool,
        rng: &mut Rng,
    ) -> Result<u64> {
        let simulator = self.fixture.simulator();
        if simulator.block(simulator.origin() + port.positions()[0]).kind() == Kind::Button {
            changes.then(|| driver.press(port.name())).transpose()?;
            return Ok(changes.into());
        }
        if changes {
            let other = driver.get(port.name())? ^ rng.u64(1..=port.max());
            driver.set(port.name(), other)?;
        }
        Ok(driver.get(port.name())?)
    }

    fn inputs(&self) -> impl Iterator<Item = &Port> {
        self.fixture.ports().iter().filter(|port| port.is_input())
    }

    fn outputs(&self, driver: &Driver) -> Vec<u64> {
        let outputs = self.fixture.ports().iter().filter(|port| !port.is_input());
        outputs.map(|port| port.read(driver.simulator())).collect()
    }
}

/// Every switch is an input, and every component and some other blocks are outputs. With
/// `has_sources`, a few wires give way to sources that the testbench puts in their place.
fn ports(build: &Build, has_sources: bool, rng: &mut Rng) -> String {
    use Kind::*;
    let (mut inputs, mut outputs) = (String::from("[inputs]\n"), String::from("[outputs]\n"));
    let mut blocks: Vec<_> = build.world.blocks().collect();
    blocks.sort_by_key(|&(pos, _)| pos);
    for (index, (pos, state)) in blocks.into_iter().enumerate() {
        let at = pos - build.origin;
        let is_source = has_sources && state.kind() == Wire && rng.u8(..12) == 0;
        if is_source || matches!(state.kind(), Lever | Button | PressurePlate) {
            let level = state.get(Property::Power).is_some() && rng.bool();
            _ = writeln!(inputs, "i{index} = {{ at = [{at}], level = {level} }}");
        }
        let is_read = match state.kind() {
            Repeater | Comparator | Torch | Lamp | Observer | CopperBulb | Door | Trapdoor => true,
            Wire | Inert | Target | FenceGate | NoteBlock | PressurePlate => rng.u8(..8) == 0,
            _ => false,
        };
        if is_read {
            let level = matches!(state.kind(), Comparator | Wire | Inert) && rng.u8(..4) > 0;
            _ = writeln!(outputs, "o{index} = {{ at = [{at}], level = {level} }}");
        }
    }
    inputs + &outputs
}
