//! Testbench files.

mod ports;
mod test_tables;
mod value;

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use redwire::{BlockPos, GameChoice, GameTicks};
use toml::de::DeTable;

pub(crate) use self::ports::Ports;
pub(crate) use self::test_tables::DEFAULT_REST;
use self::value::{Table, Value};
use crate::script::{Name, Script};
use crate::source::{Source, Span};
use crate::vectors::Vectors;
use crate::{Error, Mistake, Port};

/// The version of the format, which a file may state.
const VERSION: i128 = 1;

/// A testbench as it is written: ports and tests, but no circuit yet.
#[derive(Clone, Debug)]
pub struct Testbench {
    pub(crate) source: Arc<Source>,
    /// The build's path, and where that is written.
    pub(crate) build: Option<(PathBuf, Span)>,
    pub(crate) game: Option<GameChoice>,
    pub(crate) origin: Option<BlockPos>,
    pub(crate) settle: bool,
    pub(crate) seed: Option<u64>,
    pub(crate) random_tick_speed: Option<u16>,
    pub(crate) fire_spreads: Option<bool>,
    pub(crate) ports: Vec<Port>,
    pub(crate) port_spans: Vec<Span>,
    pub(crate) tests: Arc<[Test]>,
    /// The place of each port and of each test, by its name.
    port_indices: Arc<HashMap<String, usize>>,
    test_indices: Arc<HashMap<String, usize>>,
}

/// One test of a testbench.
#[derive(Clone, Debug)]
pub struct Test {
    pub(crate) name: String,
    pub(crate) name_span: Span,
    pub(crate) script: Script,
    /// What each value of a vector sets.
    pub(crate) targets: Vec<Name>,
    /// The names of the columns that are variables.
    pub(crate) variables: Vec<String>,
    pub(crate) vectors: Vectors,
    pub(crate) vectors_span: Span,
    pub(crate) rest: GameTicks,
}

impl Test {
    /// Its name.
    pub fn name(&self) -> &str {
        &self.name
    }
}

impl Testbench {
    /// Reads a file.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        let text = std::fs::read_to_string(path)
            .map_err(|source| Error::Read { path: path.to_owned(), source })?;
        Self::parse(path, &text)
    }

    /// Reads a testbench's text. Messages name `path`, and `build` counts from its folder.
    pub fn parse(path: impl AsRef<Path>, text: &str) -> Result<Self, Error> {
        let path = path.as_ref();
        let source = Arc::new(Source::new(path.display().to_string(), text));
        let document = DeTable::parse(&source.text).map_err(|error| not_toml(&source, &error))?;
        let keys = [
            "build",
            "origin",
            "settle",
            "inputs",
            "outputs",
            "test",
            "version",
            "seed",
            "random_tick_speed",
            "fire_spreads",
            "game",
        ];
        let [
            build,
            origin,
            settle,
            inputs,
            outputs,
            tests,
            version,
            seed,
            speed,
            fire_spreads,
            game,
        ] = Table::new(&source, document.get_ref()).fields("a testbench", keys)?;
        if let Some(version) = version
            && version.integer()? != VERSION
        {
            let help = format!("this redwire reads version {VERSION}");
            return Err(version.mistake("the format has another version", help).into());
        }
        let ports = ports::read(inputs, outputs)?;
        let (tests, test_indices) = test_tables::read(tests, &ports)?;
        let seed = seed.map(|seed| seed.integer_in("a seed", 0, i64::MAX)).transpose()?;
        let speed = speed.map(|speed| speed.integer_in("the speed", 0, u16::MAX.into()));
        Ok(Self {
            source: Arc::clone(&source),
            build: build.map(|build| build_path(path, build)).transpose()?,
            game: game.map(game_choice).transpose()?,
            origin: origin.map(Value::position).transpose()?,
            settle: settle.map_or(Ok(false), Value::flag)?,
            seed: seed.map(|seed| seed as u64),
            random_tick_speed: speed.transpose()?.map(|speed| speed as u16),
            fire_spreads: fire_spreads.map(Value::flag).transpose()?,
            ports: ports.list,
            port_spans: ports.spans,
            tests: tests.into(),
            port_indices: ports.indices.into(),
            test_indices: test_indices.into(),
        })
    }

    /// The file that it names as its build.
    pub fn build_path(&self) -> Option<&Path> {
        self.build.as_ref().map(|(path, _)| path.as_path())
    }

    /// Its inputs and then its outputs, each in the order of the file.
    pub fn ports(&self) -> &[Port] {
        &self.ports
    }

    /// Its tests, in the order of the file.
    pub fn tests(&self) -> &[Test] {
        &self.tests
    }

    /// The test with this name.
    pub fn test(&self, name: &str) -> Result<&Test, Error> {
        Ok(&self.tests[self.test_index(name)?])
    }

    pub(crate) fn test_index(&self, name: &str) -> Result<usize, Error> {
        let found = self.test_indices.get(name).copied();
        found.ok_or_else(|| Error::unknown("test", name, self.tests.iter().map(Test::name)))
    }

    pub(crate) fn port_index(&self, name: &str) -> Result<usize, Error> {
        let found = self.port_indices.get(name).copied();
        found.ok_or_else(|| Error::unknown("port", name, self.ports.iter().map(Port::name)))
    }

    pub(crate) fn input_index(&self, name: &str) -> Result<usize, Error> {
        let found = self.port_indices.get(name).copied().filter(|&port| self.ports[port].is_input);
        let inputs = self.ports.iter().filter(|port| port.is_input);
        found.ok_or_else(|| Error::unknown("input", name, inputs.map(Port::name)))
    }
}

fn build_path(testbench: &Path, written: Value) -> Result<(PathBuf, Span), Mistake> {
    // A path written on Windows works everywhere.
    let relative = written.text("\"adder.schem\"")?.replace('\\', "/");
    Ok((testbench.parent().unwrap_or(Path::new("")).join(relative), written.span()))
}

fn game_choice(written: Value) -> Result<GameChoice, Mistake> {
    let name = written.text_or_number("\"1.21.4\" or \"saved\"")?;
    name.parse().map_err(|error| {
        written.mistake(format!("{error}"), "\"saved\" is the version that saved the build")
    })
}

fn not_toml(source: &Source, error: &toml::de::Error) -> Mistake {
    let span = error.span().unwrap_or_default();
    let (before, after) = source.text.split_at_checked(span.start).unwrap_or_default();
    let start = before.rfind('\n').map_or(0, |at| at + 1);
    let line =
        source.text[start..before.len() + after.find('\n').unwrap_or(after.len())].trim_ascii();
    // These are hard to see, and the parser speaks only of what it expected in their place.
    let help = match line {
        _ if before.ends_with('\\') => "write a path with `/`, or in single quotes",
        _ if line.contains('\r') => "save the file with Unix or Windows line ends",
        _ if line.contains("```") => "remove the code fence: the lines that start with ```",
        _ if line.contains(|c: char| c.is_whitespace() && !c.is_ascii()) => {
            "this line has a no-break or other special space: type a plain one in its place"
        }
        _ if line.contains(['“', '”', '‘', '’']) => {
            "type straight quotes in place of the curly ones"
        }
        _ if line.split('=').next().is_some_and(|key| key.trim() == "game") => {
            "put the version in quotes, as in game = \"1.21.4\" or game = \"saved\""
        }
        _ => "a testbench is a TOML file",
    };
    source.mistake(span, error.message(), help)
}
