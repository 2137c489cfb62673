# mypy: no-implicit-reexport
"""A running build with ports."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeGuard

from ._records import Outcome, Port, Proof, Stack
from ._simulator import Build, Simulator
from ._tables import Blocks, text_of
from ._values import Array, FilePath, Options, array, whole
from .errors import InputError

if TYPE_CHECKING:
    from typing_extensions import Unpack


def is_testbench(source: object) -> TypeGuard[FilePath]:
    """Whether it is the path of a `.toml` file."""
    return isinstance(source, str | os.PathLike) and Path(source).suffix.lower() == ".toml"


class Bench(Simulator):
    """A simulator whose ports are set and read by name, as in `bench["a"] = 9`.

    `source` is a testbench's `.toml` file, which runs on the build that it names or else on
    `build`. Or it is a build as `redwire.open` takes it, and the testbench's tables are keywords.
    A port is then a position, a list of them from the lowest bit, a `bus` or a `strength`. Each
    of the `tests` is a dict with a `name`, a `script` and any other key of a test.
    """

    def __init__(
        self,
        source: Build,
        *,
        build: Build | None = None,
        inputs: Mapping[str, Blocks] | None = None,
        outputs: Mapping[str, Blocks] | None = None,
        containers: Mapping[str, Blocks] | None = None,
        areas: Mapping[str, Blocks] | None = None,
        screens: Mapping[str, Blocks] | None = None,
        tests: Sequence[Mapping[str, Any]] = (),
        **options: Unpack[Options],
    ) -> None:
        sites = {"containers": containers, "areas": areas, "screens": screens}
        tables = text_of({"inputs": inputs, "outputs": outputs, **sites}, tests)
        if not is_testbench(source):
            if build is not None:
                raise InputError("`build` goes with a testbench, whose name ends in .toml")
            self._open(source, None, tables, options)
        elif tables:
            raise InputError("a testbench file has its own ports and tests: give a build instead")
        else:
            self._open(build, source, "", options)

    @property
    def ports(self) -> dict[str, Port]:
        """The inputs and then the outputs, by name."""
        return {entry["name"]: Port._of(entry) for entry in self._call("ports")}

    def __iter__(self) -> Iterator[str]:
        return iter(self.ports)

    def _all_signals(self) -> list[Any]:
        return list(self)

    def __getitem__(self, port: str) -> int:
        """The value of a port."""
        return self._session.get(port)

    def __setitem__(self, port: str, value: int) -> None:
        """Set an input: lowest bit first, with no game tick between bits."""
        self._session.set(port, value)

    def press(self, port: str) -> None:
        """Click each block of an input once. A plate is stepped on and left."""
        self._session.press(port)

    def vectors(
        self,
        inputs: Mapping[str, Iterable[int]],
        *,
        press: str | Iterable[str] = (),
        ticks: int | None = None,
        within: int | None = None,
        rest: int | None = None,
        outputs: str | Iterable[str] | None = None,
    ) -> dict[str, Array]:
        """Apply many vectors in one call, and give an array of the values of each output.

        Each vector sets the inputs in the order of the ports, presses those in `press`, and runs
        for `ticks`, or else settles `within` a time. Between two that settle it waits for `rest`,
        62 game ticks by default, so that torches do not burn out.
        """
        columns = {
            name: [whole(value, f"a value of `{name}`") for value in values]
            for name, values in inputs.items()
        }
        names = {"press": _listed(press), "outputs": _listed(outputs)}
        reply = self._call(
            "vectors", inputs=columns, ticks=ticks, within=within, rest=rest, **names
        )
        return {name: array(reply[name]) for name in self if name in reply}

    def screen(self, name: str) -> Array:
        """Which pixels of a screen are lit, in rows from the top."""
        return array(self._call("screen", name=name), "bool")

    def contents(self, container: str) -> list[Stack]:
        """The stacks in one of its containers."""
        return Stack._all(self._call("contents", container=container))

    def script(self, text: str) -> int | None:
        """Run lines of a test's script, such as "feed input stone 64", and give their `return`.

        What they print goes to standard output. A check that fails raises `CheckError`.
        """
        reply = self._call("script", text=text)
        for line in reply["printed"]:
            print(line)
        return None if reply["value"] is None else int(reply["value"])

    def value(self, expression: str) -> int:
        """The value of an expression of a script, such as "count(output, stone)"."""
        return int(self._call("value", expression=expression))

    def test(self, name: str, *, seed: int = 0) -> Outcome:
        """Run one of its tests, on a copy of the build as loaded and on all cores."""
        return Outcome(**self._call("test", test=name, seed=seed))

    def prove(self, test: str, *, seconds: float = 60) -> Proof:
        """Decide a test for every vector. After that many seconds the result is "unknown"."""
        reply = self._call("prove", test=test, seconds=seconds)
        return Proof(reply["name"], reply["result"], reply.get("vector"), reply.pop("text"), reply)

    def timing(
        self,
        *vary: str,
        samples: int | None = None,
        seed: int = 0,
        within: int | None = None,
    ) -> dict[str, Any]:
        """The worst delay and the glitches of each output, as `redwire timing --json` has them.

        It tries `samples` changes of the inputs that are named, or of all of them.
        """
        return dict(self._call("timing", vary=vary, samples=samples, seed=seed, within=within))

    def shortest_period(self, test: str) -> int | None:
        """The shortest `period` at which a clocked test passes, if it passes at any."""
        period: int | None = self._call("period", test=test)
        return period


def _listed(names: str | Iterable[str] | None) -> Iterable[str] | None:
    return [names] if isinstance(names, str) else names
