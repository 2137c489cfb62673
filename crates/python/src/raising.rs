//! Errors and warnings, as the classes of `redwire.errors`.

use std::panic::{AssertUnwindSafe, catch_unwind};

use pyo3::prelude::*;
use redwire_control::Error;

const ERRORS: &str = "redwire.errors";

pub fn raise(py: Python<'_>, error: &Error) -> PyErr {
    exception(py, error.kind().name(), &error.to_string())
}

pub fn exception(py: Python<'_>, kind: &str, message: &str) -> PyErr {
    let made = py.import(ERRORS).and_then(|errors| errors.call_method1("_error", (kind, message)));
    made.map_or_else(|error| error, PyErr::from_value)
}

pub fn warn(py: Python<'_>, warnings: &[String]) -> PyResult<()> {
    for warning in warnings {
        py.import(ERRORS)?.call_method1("_warn", (warning,))?;
    }
    Ok(())
}

/// Makes an ordinary exception of a panic. PyO3's own would pass through `except Exception`.
pub fn guarded<T>(py: Python<'_>, work: impl FnOnce() -> T) -> PyResult<T> {
    catch_unwind(AssertUnwindSafe(work)).map_err(|panic| {
        let text = panic.downcast_ref::<String>().map(String::as_str);
        let text = text.or(panic.downcast_ref::<&str>().copied()).unwrap_or("it panicked");
        exception(py, "internal", &format!("redwire has a fault, please report it: {text}"))
    })
}
