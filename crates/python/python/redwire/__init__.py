"""An exact and fast simulator of Minecraft Java redstone.

`open` gives a `Simulator` of a build. A `Bench` is one that also has ports with names.
Positions count from the build's minimum corner, and times are in game ticks.
"""

from . import _native
from ._bench import Bench
from ._opening import open
from ._pictures import Page, Picture
from ._records import Entity, Event, Finding, Outcome, Port, Proof, Report, Stack
from ._simulator import Simulator
from ._tables import bus, strength
from ._values import Options
from .errors import (
    BenchError,
    CheckError,
    FileError,
    InputError,
    MissingFileError,
    PortError,
    RedwireError,
    RedwireWarning,
    SimulationError,
    TimeLimitError,
)

__version__: str = _native.VERSION

__all__ = [
    "Bench",
    "BenchError",
    "CheckError",
    "Entity",
    "Event",
    "FileError",
    "Finding",
    "InputError",
    "MissingFileError",
    "Options",
    "Outcome",
    "Page",
    "Picture",
    "Port",
    "PortError",
    "Proof",
    "RedwireError",
    "RedwireWarning",
    "Report",
    "SimulationError",
    "Simulator",
    "Stack",
    "TimeLimitError",
    "bus",
    "open",
    "strength",
]
