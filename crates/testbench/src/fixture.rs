//! A testbench joined to its build.

use std::borrow::Cow;
use std::sync::{Arc, Mutex};

use redwire::{BlockBox, Build, Engine, OpenError, OpenOptions, Simulator};

use crate::drive::Drive;
use crate::driver::Held;
use crate::machine::{self, Opening};
use crate::wiring::install_sources;
use crate::{Driver, Error, Port, Question, Stop, Test, Testbench, fit};

/// A testbench joined to its build, which is loaded and ready. Every run starts from a copy.
#[derive(Clone, Debug)]
pub struct Fixture {
    pub(crate) bench: Testbench,
    pub(crate) start: Simulator,
    /// How each block of each input is driven.
    pub(crate) drives: Vec<Vec<Drive>>,
    pub(crate) opening: Arc<Opening>,
    /// What the setup printed.
    pub(crate) printed: Vec<String>,
    pub(crate) stop: Option<Stop>,
    warnings: Vec<String>,
    variants: Option<Arc<Variants>>,
    /// The test whose own pastes and setup it has.
    variant: Option<usize>,
    pub(crate) followed: Option<Question>,
}

/// What is needed to load the build again for the tests that change it.
#[derive(Debug)]
struct Variants {
    bench: Testbench,
    build: Build,
    options: OpenOptions,
    /// A test is often asked for several times in a row.
    last: Mutex<Option<Fixture>>,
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

    /// The same, but of a world or region file only a box, if one is given here or in the file.
    pub fn read_build_within(&self, world_box: Option<BlockBox>) -> Result<Build, Error> {
        let Some((path, span)) = &self.build else {
            let help = "add a first line like `build = \"adder.schem\"`";
            return Err(self.source.mistake(0..0, "the testbench names no build", help).into());
        };
        // If no test wants the whole world, the first one's box stands in for it.
        let of_tests: Option<Vec<_>> =
            self.tests.iter().map(|test| test.loading.world_box).collect();
        let world_box = world_box
            .or(self.loading.world_box)
            .or(of_tests.and_then(|boxes| boxes.first().copied()));
        Ok(self.names.files.build(path, world_box).map_err(|error| {
            self.source.mistake(span.clone(), error.to_string(), self.names.files.help(path))
        })?)
    }

    /// Joins a build that the caller has made, whatever the testbench names.
    pub fn attach(&self, build: Build, options: &OpenOptions) -> Result<Fixture, Error> {
        if self.tests.iter().all(|test| test.loading.is_empty()) {
            return self.attach_alone(build, options);
        }
        let (bench, last) = (self.clone(), Mutex::default());
        let variants = Arc::new(Variants { bench, build, options: options.clone(), last });
        let mut fixture = match self.attach_alone(variants.build.clone(), options) {
            // It may be whole only with what each test adds.
            Err(_) if self.tests.iter().all(|test| !test.loading.is_empty()) => {
                variants.fixture(Some(0))?
            }
            fixture => fixture?,
        };
        fixture.variants = Some(variants);
        Ok(fixture)
    }

    fn attach_alone(&self, mut build: Build, options: &OpenOptions) -> Result<Fixture, Error> {
        self.prepare(&mut build, options)?;
        let mut warnings = self.with_settling(options).warnings(&build);
        let mut fixture = self.attach_prepared(build, options)?;
        warnings.append(&mut fixture.warnings);
        Ok(Fixture { warnings, ..fixture })
    }

    /// The testbench with a test's own keys added to the file's, and the build that it starts from.
    pub(crate) fn variant(
        &self,
        test: &Test,
        build: &Build,
        options: &OpenOptions,
    ) -> Result<(Self, Build), Error> {
        let mut bench = self.clone();
        bench.loading.extend(test.loading.clone());
        let has_own_box = test.loading.world_box.is_some() && options.world_box.is_none();
        let build = if has_own_box { bench.read_build()? } else { build.clone() };
        Ok((bench, build))
    }

    fn with_settling(&self, options: &OpenOptions) -> OpenOptions {
        let mut options = options.clone();
        options.settle |= self.settle;
        options
    }

    /// Puts a build in its place, and makes the changes that the file and then the options ask for.
    pub(crate) fn prepare(&self, build: &mut Build, options: &OpenOptions) -> Result<(), Error> {
        for (paste, span) in &self.loading.pastes {
            let read = self.names.files.build(&paste.path, None);
            read.and_then(|other| paste.paste(&other, build)).map_err(|error: OpenError| {
                self.source.mistake(
                    span.clone(),
                    error.to_string(),
                    self.names.files.help(&paste.path),
                )
            })?;
        }
        let mut options = options.clone();
        options.assumptions.splice(..0, self.loading.assumptions.iter().cloned());
        options.game = options.game.or(self.game);
        options.origin = options.origin.or(self.origin);
        options.random_seed = options.random_seed.or(self.seed);
        options.random_tick_speed = options.random_tick_speed.or(self.random_tick_speed);
        options.fire_spreads = options.fire_spreads.or(self.fire_spreads);
        Ok(options.prepare(build)?)
    }

    /// It leaves out the warnings about the build, which a sweep would pay for at every placement.
    pub(crate) fn attach_prepared(
        &self,
        mut build: Build,
        options: &OpenOptions,
    ) -> Result<Fixture, Error> {
        let mut drives = fit::check(self, &build)?;
        if drives.iter().flatten().any(|drive| drive.replaces_block()) {
            // Done before compiling, so that the sources are part of the circuit.
            let mut simulator = Simulator::with_engine(build, Engine::Reference)?;
            install_sources(&mut simulator, &self.ports, &mut drives)?;
            build = simulator.to_build();
        }
        let start = self.with_settling(options).start(build)?;
        let (warnings, opening) = (start.settling().to_vec(), Arc::default());
        let mut fixture = Fixture {
            bench: self.clone(),
            start,
            drives,
            opening,
            printed: Vec::new(),
            stop: None,
            warnings,
            variants: None,
            variant: None,
            followed: None,
        };
        fixture.warnings.extend(Vec::from_iter(fit::ports_lost(&fixture)));
        if self.loading.setups.is_empty() {
            return machine::check(self, &[&fixture.start]).map(|()| Ok(fixture))?;
        }
        let mut driver = fixture.driver();
        let result = self.loading.setups.iter().try_for_each(|it| driver.run_script(it).map(drop));
        machine::check(self, &[&fixture.start, &driver.simulator])?;
        result?;
        let (warnings, printed) = (driver.take_warnings(), driver.take_printed());
        let start = Simulator::with_engine(driver.simulator.to_build(), options.engine)?;
        fixture
            .warnings
            .extend(warnings.iter().map(|warning| format!("in the setup, at {warning}")));
        Ok(Fixture { start, printed, opening: Arc::default(), ..fixture })
    }
}

impl Variants {
    fn fixture(&self, test: Option<usize>) -> Result<Fixture, Error> {
        let mut last = self.last.lock().expect("no thread panics");
        if let Some(fixture) = last.as_ref().filter(|fixture| fixture.variant == test) {
            return Ok(fixture.clone());
        }
        let (bench, build) = match test {
            Some(test) => {
                self.bench.variant(&self.bench.tests[test], &self.build, &self.options)?
            }
            None => (self.bench.clone(), self.build.clone()),
        };
        let fixture = Fixture { variant: test, ..bench.attach_alone(build, &self.options)? };
        Ok(last.insert(fixture).clone())
    }
}

impl Fixture {
    /// The fixture on which a test runs: this one, unless the test has its own `paste`, `assume`,
    /// `world_box` or `setup`. [`run`](Self::run) and [`record`](Self::record) find it themselves.
    pub fn for_test(&self, name: &str) -> Result<Cow<'_, Self>, Error> {
        let index = self.bench.test_index(name)?;
        let wanted = (!self.bench.tests[index].loading.is_empty()).then_some(index);
        match self.variants.as_ref().filter(|_| wanted != self.variant) {
            Some(variants) => Ok(Cow::Owned(Self {
                variants: self.variants.clone(),
                followed: self.followed.clone(),
                stop: self.stop.clone(),
                ..variants.fixture(wanted)?
            })),
            None => Ok(Cow::Borrowed(self)),
        }
    }

    /// Has [`record`](Self::record) and [`evaluate`](Self::evaluate) follow a question's subject as
    /// they run, so that [`explain`](crate::Recording::explain) need not run it all again.
    pub fn follow(&mut self, question: &Question) {
        // A tick before 0 may lie before the moment at which following begins.
        self.followed = question.tick.is_none_or(|tick| tick.0 >= 0).then(|| question.clone());
    }

    /// The same with other chances in the game.
    pub(crate) fn reseeded(&self, seed: u64) -> Result<Self, Error> {
        let mut fixture = self.clone();
        let mut build = fixture.start.to_build();
        (build.run.seed, build.run.entity_seed) =
            (seed.wrapping_add(self.bench.seed.unwrap_or(0)), None);
        Ok(Self { start: Simulator::with_engine(build, self.start.engine())?, ..fixture })
    }

    /// The same, but its tests start from this build, which is its own with some edits.
    #[doc(hidden)]
    pub fn starting_from(self, build: Build) -> Result<Self, Error> {
        let start = Simulator::with_engine(build, self.start.engine())?;
        Ok(Self { start, opening: Arc::default(), ..self })
    }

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

    /// A driver that keeps the fixture, and shares it with its clones.
    pub fn into_driver(self) -> Driver<'static> {
        Driver::holding(Held::Shared(self.into()))
    }
}
