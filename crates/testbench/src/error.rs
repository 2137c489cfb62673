//! What can go wrong, other than a test failing.

use std::path::PathBuf;

use redwire::{OpenError, SimError};

use crate::{Failure, FailureKind, Mistake, Restless};

/// Why a testbench could not be read, loaded or driven.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// Something is wrong with the testbench's text.
    #[error(transparent)]
    Mistake(#[from] Mistake),
    /// The testbench is not there, or is not text in UTF-8 or UTF-16.
    #[error("cannot read the testbench {}", path.display())]
    Read {
        /// The testbench.
        path: PathBuf,
        /// The reason.
        source: std::io::Error,
    },
    /// The caller named a port, test, vector or value that the testbench does not have.
    #[error("{0}")]
    Request(String),
    /// The circuit did not come to rest.
    #[error(transparent)]
    Restless(#[from] Restless),
    /// The simulation could not start.
    #[error(transparent)]
    Open(#[from] OpenError),
    /// The simulation could not go on.
    #[error(transparent)]
    Sim(#[from] SimError),
    /// A waveform could not be written.
    #[error("cannot write the waveform")]
    Write(#[from] std::io::Error),
    /// A line of a setup, or of a script that a [`Driver`](crate::Driver) was given, failed.
    #[error("{0}")]
    Failed(Box<Failure>),
}

impl From<Box<Failure>> for Error {
    fn from(failure: Box<Failure>) -> Self {
        match failure.kind {
            FailureKind::Mistake => Self::Mistake(failure.cause),
            _ => Self::Failed(failure),
        }
    }
}

impl Error {
    /// Whether the circuit is at fault, as against the input.
    pub fn is_limit(&self) -> bool {
        match self {
            Self::Restless(_) | Self::Failed(_) => true,
            Self::Open(error) => error.is_limit(),
            Self::Sim(error) => error.is_limit(),
            _ => false,
        }
    }

    /// A request for a `what` that is not among the `known` ones.
    pub(crate) fn unknown<'a>(
        what: &str,
        name: &str,
        known: impl IntoIterator<Item = &'a str>,
    ) -> Self {
        let hint = crate::source::suggest(name, known);
        Self::Request(format!("there is no {what} `{name}`\nhelp: {hint}"))
    }
}
