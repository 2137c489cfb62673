//! A session as a Python object. The commands of a tight loop have methods of their own, and the
//! rest go as JSON.

use std::path::PathBuf;
use std::sync::{Mutex, TryLockError};

use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::{PyBytes, PyList};
use redwire::Build;
use redwire_control::{self as control, Command, Error, Options, Position, Source, Tables};
use serde_json::Value;

use crate::raising::{exception, guarded, raise, warn};
use crate::waiting;

/// A run of up to this many game ticks ends too soon to look out for Ctrl-C.
const SHORT_RUN: u64 = 256;

#[pyclass(frozen, module = "redwire._native")]
pub struct Session(Mutex<control::Session>);

enum Given {
    Path(PathBuf),
    Bytes(Vec<u8>),
    Blocks(Vec<(Position, String)>),
    Build(Box<Build>),
}

#[pymethods]
impl Session {
    #[staticmethod]
    fn open(
        py: Python<'_>,
        build: Option<&Bound<'_, PyAny>>,
        testbench: Option<PathBuf>,
        tables: String,
        options: &str,
    ) -> PyResult<Self> {
        let given = build.map(Given::of).transpose()?;
        let options = parse(options).and_then(Options::parse).map_err(|error| raise(py, &error))?;
        Self::opening(py, move || {
            let mut source = Source::default();
            source.build = given.map(|given| given.read(&options)).transpose()?;
            (source.tables, source.options) =
                (testbench.map_or(Tables::Text(tables), Tables::File), options);
            control::Session::open(source)
        })
    }

    #[staticmethod]
    fn restore(py: Python<'_>, state: &[u8]) -> PyResult<Self> {
        let state = state.to_vec();
        Self::opening(py, move || control::Session::restore(&state))
    }

    fn state<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyBytes>> {
        let state = self.with(py, |session| Ok(py.detach(|| session.state())))?;
        Ok(PyBytes::new(py, &state))
    }

    fn copy(&self, py: Python<'_>) -> PyResult<Self> {
        self.with(py, |session| Ok(Ok(Self(Mutex::new(py.detach(|| session.clone()))))))
    }

    fn save(&self, py: Python<'_>, path: PathBuf) -> PyResult<()> {
        let name = path.display().to_string();
        let losses = self.with(py, |session| {
            let saved = py.detach(|| session.to_build().save(&path));
            Ok(saved.map_err(|error| Error::Format(format!("write {name}"), error)))
        })?;
        warn(py, &Vec::from_iter(losses.iter().map(|loss| format!("in {name}, {loss}"))))
    }

    fn call(&self, py: Python<'_>, method: &str, params: &str) -> PyResult<String> {
        let command = parse(params).and_then(|params| Command::parse(method, params));
        let command = command.map_err(|error| raise(py, &error))?;
        let result =
            if command.is_study() { self.study(py, command) } else { self.long(py, command) };
        Ok(result?.to_string())
    }

    fn get(&self, py: Python<'_>, port: String) -> PyResult<Option<u64>> {
        Ok(self.short(py, Command::Get { port })?.as_u64())
    }

    fn set(&self, py: Python<'_>, port: String, value: &Bound<'_, PyAny>) -> PyResult<()> {
        let value = whole(value, "the value of a port")?;
        self.short(py, Command::Set { port, value }).map(drop)
    }

    fn press(&self, py: Python<'_>, port: String) -> PyResult<()> {
        self.short(py, Command::Press { port }).map(drop)
    }

    fn click(&self, py: Python<'_>, pos: Position) -> PyResult<()> {
        self.short(py, Command::Click { pos }).map(drop)
    }

    fn level(&self, py: Python<'_>, pos: Position) -> PyResult<Option<u64>> {
        Ok(self.short(py, Command::Level { pos })?.as_u64())
    }

    fn run(&self, py: Python<'_>, ticks: &Bound<'_, PyAny>) -> PyResult<()> {
        match whole(ticks, "a number of game ticks")? {
            ticks @ ..=SHORT_RUN => {
                self.with(py, |session| Ok(py.detach(|| session.execute(Command::Run { ticks }))))
            }
            ticks => self.long(py, Command::Run { ticks }),
        }
        .map(drop)
    }

    fn settle(&self, py: Python<'_>, within: u64) -> PyResult<Option<u64>> {
        Ok(self.long(py, Command::Settle { within: Some(within) })?.as_u64())
    }
}

impl Session {
    fn opening(
        py: Python<'_>,
        open: impl FnOnce() -> Result<control::Session, Error> + Send + 'static,
    ) -> PyResult<Self> {
        let opened = guarded(py, || waiting::elsewhere(py, |_| open()))??;
        let mut session = opened.map_err(|error| raise(py, &error))?;
        warn(py, session.take_warnings())?;
        Ok(Self(Mutex::new(session)))
    }

    /// Lends the session, and then gives its new warnings, whose handlers may use it again.
    fn with<T>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&mut control::Session) -> PyResult<Result<T, Error>>,
    ) -> PyResult<T> {
        let (result, warnings) = guarded(py, || {
            let mut session = self.0.try_lock().map_err(|error| {
                let problem = match error {
                    TryLockError::WouldBlock => "the simulator is busy: give each thread a copy()",
                    TryLockError::Poisoned(_) => {
                        "the simulator cannot go on after an earlier fault"
                    }
                };
                exception(py, "state", problem)
            })?;
            let result = work(&mut session);
            PyResult::Ok((result, session.take_warnings().to_vec()))
        })??;
        warn(py, &warnings)?;
        result?.map_err(|error| raise(py, &error))
    }

    fn short(&self, py: Python<'_>, command: Command) -> PyResult<Value> {
        self.with(py, |session| Ok(session.execute(command)))
    }

    fn long(&self, py: Python<'_>, command: Command) -> PyResult<Value> {
        self.with(py, |session| {
            waiting::here(py, |stop| session.execute_or_stop(command, Some(stop)))
        })
    }

    fn study(&self, py: Python<'_>, command: Command) -> PyResult<Value> {
        let mut copy = self.with(py, |session| Ok(Ok(py.detach(|| session.clone()))))?;
        let work = move |stop: &control::Stop| {
            (copy.execute_or_stop(command, Some(stop)), copy.take_warnings().to_vec())
        };
        let (result, warnings) = guarded(py, || waiting::elsewhere(py, work))??;
        warn(py, &warnings)?;
        result.map_err(|error| raise(py, &error))
    }
}

impl Given {
    fn of(build: &Bound<'_, PyAny>) -> PyResult<Self> {
        Ok(if let Ok(session) = build.cast::<Session>() {
            Self::Build(
                session.get().with(build.py(), |session| Ok(Ok(session.to_build().into())))?,
            )
        } else if build.is_instance_of::<PyBytes>() {
            Self::Bytes(build.extract::<PyBackedBytes>()?.to_vec())
        } else if build.is_instance_of::<PyList>() {
            Self::Blocks(build.extract()?)
        } else {
            Self::Path(build.extract()?)
        })
    }

    fn read(self, options: &Options) -> Result<Build, Error> {
        match (self, options.world_box()) {
            (Self::Path(path), area) => Ok(control::read_build(&path, area)?),
            (Self::Bytes(bytes), area) => area
                .map_or_else(
                    || Build::from_bytes(&bytes),
                    |it| Build::from_region_bytes(&bytes, it),
                )
                .map_err(|error| Error::Format("read the bytes".into(), error)),
            (_, Some(_)) => {
                Err(Error::Request("`world_box` needs a world or a region file".into()))
            }
            (Self::Blocks(blocks), _) => control::build_of(blocks.iter().map(|it| (it.0, &*it.1))),
            (Self::Build(build), _) => Ok(*build),
        }
    }
}

/// Python's own check converts or explains the rest, and costs too much to come first.
fn whole(value: &Bound<'_, PyAny>, what: &str) -> PyResult<u64> {
    value.extract().or_else(|_| {
        value.py().import("redwire._values")?.call_method1("whole", (value, what))?.extract()
    })
}

fn parse(json: &str) -> Result<Value, Error> {
    serde_json::from_str(json)
        .map_err(|error| Error::Request(format!("a value cannot be used: {error}")))
}
