# mypy: no-implicit-reexport
"""The one way in for any file."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ._bench import Bench, is_testbench
from ._simulator import Build, Simulator
from ._values import Options

if TYPE_CHECKING:
    from typing_extensions import Unpack


def open(build: Build, **options: Unpack[Options]) -> Simulator:
    """Start to simulate a build, or give the `Bench` of a `.toml` file.

    The build is the path of a schematic or a world, a file's bytes, a dict from positions to
    block states, or another simulator as it stands. With no `game` it runs by the rules of the
    version that saved it. `Options` lists the keywords.
    """
    return Bench(build, **options) if is_testbench(build) else Simulator(build, **options)
