//! What the module holds.

use std::ffi::OsString;
use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use pyo3::prelude::*;
use redwire_control::Error;
use redwire_testbench::Testbench;

use crate::raising::{guarded, raise};

#[pymodule]
fn _native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("VERSION", env!("CARGO_PKG_VERSION"))?;
    module.add_class::<crate::session::Session>()?;
    module.add_function(wrap_pyfunction!(test_names, module)?)?;
    module.add_function(wrap_pyfunction!(run_command, module)?)
}

/// The names of a testbench's tests. Its build is not read.
#[pyfunction]
fn test_names(py: Python<'_>, path: PathBuf) -> PyResult<Vec<String>> {
    let bench = guarded(py, || Testbench::open(path))?.map_err(|it| raise(py, &Error::from(it)))?;
    Ok(bench.tests().iter().map(|test| test.name().to_owned()).collect())
}

/// Runs the `redwire` command, once in a process, and gives its exit status.
#[pyfunction]
fn run_command(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
    let status = py.detach(|| redwire_cli::main(arguments));
    // Only a program of Rust's own does this as it ends. If it fails, the reader has gone.
    let _ = std::io::stdout().flush();
    (0..=u8::MAX).find(|&number| ExitCode::from(number) == status).unwrap_or(1)
}
