//! Why a command was not carried out.

use std::io;

use redwire::formats::FormatError;
use redwire::{BlockPos, OpenError, SimError};
use redwire_testbench::Error as BenchError;
use redwire_view::ViewError;

/// Why a session could not be opened, or a command carried out. It displays with its causes.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// There is no such command.
    #[error("{0}")]
    UnknownMethod(String),
    /// There is no such port.
    #[error("{0}")]
    UnknownPort(String),
    /// Something else is wrong with what was asked.
    #[error("{0}")]
    Request(String),
    /// A condition did not come to hold in time.
    #[error("{0}")]
    TimeLimit(String),
    /// The bytes of a build could not be read or written.
    #[error("cannot {0}: {1}")]
    Format(String, FormatError),
    /// The circuit refused an action or could not go on. Positions count from the build's corner.
    #[error("{0}")]
    Run(SimError),
    /// Anything else about the testbench or its build.
    #[error("{}", with_causes(.0))]
    Bench(#[from] BenchError),
    /// There is no such picture.
    #[error("{}", with_causes(.0))]
    View(#[from] ViewError),
    /// The [`Stop`](crate::Stop) fired. The circuit is between two game ticks, and can go on.
    #[error("the run was interrupted")]
    Interrupted,
}

/// Who or what is to blame for an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// There is no such command.
    Method,
    /// An argument makes no sense, or the build has blocks that are not modelled.
    Input,
    /// There is no such port.
    Port,
    /// A file cannot be read or written.
    File,
    /// It is not there.
    MissingFile,
    /// A testbench or a script has a mistake.
    Bench,
    /// A check in a script does not hold.
    Check,
    /// The circuit did not come to rest, or a condition to hold, in time.
    TimeLimit,
    /// A limit has stopped the simulation.
    Simulation,
    /// The caller has stopped it.
    Interrupted,
}

impl ErrorKind {
    /// Its name in an error reply.
    pub fn name(self) -> &'static str {
        match self {
            Self::Method => "method",
            Self::Input => "input",
            Self::Port => "port",
            Self::File => "file",
            Self::MissingFile => "missing_file",
            Self::Bench => "bench",
            Self::Check => "check",
            Self::TimeLimit => "time_limit",
            Self::Simulation => "simulation",
            Self::Interrupted => "interrupted",
        }
    }
}

impl Error {
    /// Who or what is to blame.
    pub fn kind(&self) -> ErrorKind {
        let of_file = |error: &io::Error| match error.kind() {
            io::ErrorKind::NotFound => ErrorKind::MissingFile,
            _ => ErrorKind::File,
        };
        match self {
            Self::UnknownMethod(_) => ErrorKind::Method,
            Self::UnknownPort(_) => ErrorKind::Port,
            Self::Interrupted => ErrorKind::Interrupted,
            Self::TimeLimit(_)
            | Self::Bench(
                BenchError::Restless(_) | BenchError::Open(OpenError::NotSettled { .. }),
            ) => ErrorKind::TimeLimit,
            Self::Format(_, error)
            | Self::Bench(BenchError::Open(OpenError::Read { error, .. })) => {
                if let FormatError::Io(error) = error {
                    of_file(error)
                } else {
                    ErrorKind::File
                }
            }
            Self::Bench(BenchError::Read { source, .. }) => of_file(source),
            Self::Bench(BenchError::Mistake(_)) => ErrorKind::Bench,
            Self::Bench(BenchError::Failed(_)) => ErrorKind::Check,
            Self::Bench(error) if error.is_limit() => ErrorKind::Simulation,
            Self::Run(error) if error.is_limit() => ErrorKind::Simulation,
            Self::View(ViewError::Simulation(_)) => ErrorKind::Simulation,
            _ => ErrorKind::Input,
        }
    }

    /// The same error with its position counted from `corner`, as the caller counts.
    pub(crate) fn counted_from(self, corner: BlockPos) -> Self {
        use SimError::*;
        let Self::Bench(BenchError::Sim(mut error)) = self else { return self };
        match &mut error {
            WrongBlock { pos, .. } | CannotPlace { pos, .. } | BadSlot { pos, .. } => {
                *pos = *pos - corner
            }
            TooDeep { pos, .. } | EndlessTick { pos, .. } => *pos = *pos - corner,
            Unsupported(blocks) => blocks.iter_mut().for_each(|it| it.first = it.first - corner),
            _ => {}
        }
        Self::Run(error)
    }
}

impl From<SimError> for Error {
    fn from(error: SimError) -> Self {
        Self::Bench(error.into())
    }
}

impl From<OpenError> for Error {
    fn from(error: OpenError) -> Self {
        Self::Bench(error.into())
    }
}

pub(crate) fn refusal(problem: impl ToString) -> Error {
    Error::Request(problem.to_string())
}

fn with_causes(error: &(dyn std::error::Error + 'static)) -> String {
    let chain = std::iter::successors(Some(error), |error| error.source());
    chain.map(ToString::to_string).collect::<Vec<_>>().join(": ")
}
