//! A testbench joined to its build.

use redwire::{BlockBox, Build, Engine, OpenError, OpenOptions, Simulator};

use crate::drive::Drive;
use crate::{Driver, Error, Port, Testbench, fit};

/// A testbench joined to its build, which is loaded and ready. Every run starts from a copy.
#[derive(Clone, Debug)]
pub struct Fixture {
    pub(crate) bench: Testbench,
    pub(crate) start: Simulator,
    /// How each block of each input is driven.
    pub(crate) drives: Vec<Vec<Drive>>,
    warnings: Vec<String>,
}

impl Testbench {
    /// Reads the build that it names and joins it. The options win over the file's settings.
    pub fn load(&self, options: &OpenOptions) -> Result<Fixture, Error> {
        self.attach(self.read_build_within(options.world_box)?, options)
    }

    /// Reads the build that it names, as it is saved.
    pub fn read_build(&self) -> Result<Build, Error> {
        self.read_build_within(None)
    }

    /// The same, but of a world or region file only a box, if one is given.
    pub fn read_build_within(&self, world_box: Option<BlockBox>) -> Result<Build, Error> {
        let Some((path, span)) = &self.build else {
            let help = "add a first line like `build = \"adder.schem\"`";
            return Err(self.source.mistake(0..0, "the testbench names no build", help).into());
        };
        let mut reading = OpenOptions::default();
        reading.world_box = world_box;
        Ok(reading.load(path).map_err(|error| {
            let help = "the path counts from the testbench's folder";
            self.source.mistake(span.clone(), error.to_string(), help)
        })?)
    }

    /// Joins a build that the caller has made, whatever the testbench names.
    pub fn attach(&self, mut build: Build, options: &OpenOptions) -> Result<Fixture, Error> {
        self.prepare(&mut build, options)?;
        let mut warnings = self.with_settling(options).warnings(&build);
        let fixture = self.attach_prepared(build, options)?;
        warnings.extend_from_slice(fixture.start.settling());
        warnings.extend(fit::ports_lost(&fixture));
        Ok(Fixture { warnings, ..fixture })
    }

    fn with_settling(&self, options: &OpenOptions) -> OpenOptions {
        let mut options = options.clone();
        options.settle |= self.settle;
        options
    }

    /// Puts a build in its place, and makes the changes that the options ask for.
    pub(crate) fn prepare(
        &self,
        build: &mut Build,
        options: &OpenOptions,
    ) -> Result<(), OpenError> {
        let mut options = options.clone();
        options.game = options.game.or(self.game);
        options.origin = options.origin.or(self.origin);
        options.random_seed = options.random_seed.or(self.seed);
        options.random_tick_speed = options.random_tick_speed.or(self.random_tick_speed);
        options.fire_spreads = options.fire_spreads.or(self.fire_spreads);
        options.prepare(build)
    }

    /// It gathers no warnings, which a sweep would pay for at every placement.
    pub(crate) fn attach_prepared(
        &self,
        mut build: Build,
        options: &OpenOptions,
    ) -> Result<Fixture, Error> {
        let mut drives = fit::check(self, &build)?;
        if drives.iter().flatten().any(|drive| drive.replaces_block()) {
            build = self.install_sources(build, &mut drives)?;
        }
        let start = self.with_settling(options).start(build)?;
        Ok(Fixture { bench: self.clone(), start, drives, warnings: Vec::new() })
    }

    /// Done before compiling, so that the sources are part of the circuit.
    fn install_sources(&self, build: Build, drives: &mut [Vec<Drive>]) -> Result<Build, Error> {
        let mut simulator = Simulator::with_engine(build, Engine::Reference)?;
        for (port, drives) in self.ports.iter().zip(drives) {
            for (&offset, drive) in port.positions.iter().zip(drives) {
                if drive.replaces_block() {
                    let (actions, installed) =
                        drive.install(&simulator, simulator.origin() + offset);
                    actions.iter().try_for_each(|action| simulator.apply(action))?;
                    *drive = installed;
                }
            }
        }
        Ok(simulator.to_build())
    }
}

impl Fixture {
    /// The testbench.
    pub fn testbench(&self) -> &Testbench {
        &self.bench
    }

    /// The inputs and then the outputs.
    pub fn ports(&self) -> &[Port] {
        &self.bench.ports
    }

    /// The build as loaded, with sources in place for the inputs that need them.
    pub fn simulator(&self) -> &Simulator {
        &self.start
    }

    /// What is doubtful in the build's file and its circuit, and what settling did to it.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// A copy of the circuit to drive from Rust.
    pub fn driver(&self) -> Driver<'_> {
        Driver::new(self)
    }
}
