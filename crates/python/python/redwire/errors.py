"""What redwire raises, and what it warns of."""

import inspect
import warnings


class RedwireError(Exception):
    """The base of every exception of redwire's own."""


class InputError(RedwireError, ValueError):
    """An argument makes no sense, or a build has blocks that are not modelled."""


class PortError(InputError, KeyError):
    """There is no port of that name."""

    def __str__(self) -> str:
        # KeyError would put the message in quotes.
        return Exception.__str__(self)


class BenchError(InputError):
    """A testbench or a script has a mistake. The message shows the line."""


class FileError(RedwireError, OSError):
    """A file cannot be read or written."""


class MissingFileError(FileError, FileNotFoundError):
    """A file or its folder is not there."""


class CheckError(RedwireError, AssertionError):
    """A check in a script does not hold."""


class TimeLimitError(RedwireError, TimeoutError):
    """The circuit did not come to rest, or a condition to hold, in the game ticks allowed."""


class SimulationError(RedwireError, RuntimeError):
    """A limit has stopped the simulation, as when a game tick never ends."""


class RedwireWarning(UserWarning):
    """A file is doubtful, a torch burnt out, or the game would do what is not simulated."""


_BY_KIND: dict[str, type[RedwireError]] = {
    "input": InputError,
    "port": PortError,
    "bench": BenchError,
    "file": FileError,
    "missing_file": MissingFileError,
    "check": CheckError,
    "time_limit": TimeLimitError,
    "simulation": SimulationError,
}


def _error(kind: str, message: str) -> RedwireError:
    return _BY_KIND.get(kind, RedwireError)(message)


def _warn(message: str) -> None:
    """Warn at the first line outside this package."""
    frame, level = inspect.currentframe(), 1
    while frame and frame.f_globals.get("__package__") == __package__:
        frame, level = frame.f_back, level + 1
    warnings.warn(message, RedwireWarning, stacklevel=level)
