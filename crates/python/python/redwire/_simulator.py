# mypy: no-implicit-reexport
"""A running build."""

from __future__ import annotations

import base64
import json
import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from copy import deepcopy
from typing import TYPE_CHECKING, Any, TypeAlias

from ._native import Session
from ._pictures import Page, Picture
from ._records import Entity, Event, Finding, Report, Stack
from ._values import (
    Array,
    Box,
    FilePath,
    Options,
    Position,
    Signal,
    array,
    as_json,
    options_json,
    position,
    signal,
    whole,
)
from .errors import InputError, TimeLimitError

if TYPE_CHECKING:
    from typing_extensions import Self, Unpack


class Simulator:
    """A running build, as `redwire.open` gives it.

    Positions count from the build's minimum corner, and times are in game ticks. Actions come
    between two game ticks. It can be copied and pickled, and serves one thread at a time.
    """

    _session: Session

    def __init__(self, build: Build, **options: Unpack[Options]) -> None:
        self._open(build, None, "", options)

    def _open(
        self, build: Build | None, testbench: FilePath | None, tables: str, options: Options
    ) -> None:
        given: Any
        if isinstance(build, Simulator):
            given = build._session
            options.setdefault("engine", build._status("engine"))
        elif isinstance(build, Mapping):
            given = [(position(pos), state) for pos, state in build.items()]
        elif isinstance(build, bytes | bytearray | memoryview):
            given = bytes(build)
        elif isinstance(build, str | os.PathLike) or (build is None and testbench is not None):
            given = build
        else:
            kind = type(build).__name__
            raise TypeError(f"a build is a path, bytes, a dict or a simulator, not a {kind}")
        self._session = Session.open(given, testbench, tables, options_json(options))

    def _call(self, method: str, /, **params: Any) -> Any:
        return json.loads(self._session.call(method, as_json(params)))

    def _status(self, key: str) -> Any:
        return self._call("status")[key]

    def __repr__(self) -> str:
        return f"<redwire.{type(self).__name__} of {self.game} at tick {self.tick}>"

    @property
    def tick(self) -> int:
        """The game tick that has just finished. It is 0 at first."""
        return int(self._status("tick"))

    @property
    def fired(self) -> int:
        """How many scheduled block ticks have fired."""
        return int(self._status("fired"))

    @property
    def at_rest(self) -> bool:
        """Whether nothing is under way."""
        return bool(self._status("at_rest"))

    @property
    def game(self) -> str:
        """The release whose rules it runs by."""
        return str(self._status("game"))

    @property
    def engine(self) -> str:
        """The engine that it runs on."""
        return str(self._status("engine"))

    @property
    def origin(self) -> tuple[int, int, int]:
        """Where the build's minimum corner is in the world."""
        return position(self._status("origin"))

    @property
    def warnings(self) -> list[str]:
        """Each `RedwireWarning` of its loading and its run."""
        return list(self._call("warnings"))

    def click(self, pos: Position) -> None:
        """Right-click a lever, a button or the like."""
        self._session.click(position(pos))

    def set_block(self, pos: Position, state: str) -> None:
        """Run `/setblock`, with a state such as "repeater[facing=west,delay=2]"."""
        self._call("set_block", pos=position(pos), state=state)

    def place(self, pos: Position, state: str) -> None:
        """Put a block down as a player would."""
        self._call("place", pos=position(pos), state=state)

    def break_block(self, pos: Position) -> None:
        """Break a block as a player would, so that it drops."""
        self._call("break", pos=position(pos))

    def fill(self, pos: Position, stacks: Iterable[tuple[str, int] | Stack]) -> None:
        """Replace a container's contents. A pair of an item and a count takes the next slot."""
        items = [
            _stack_entry(stack if isinstance(stack, Stack) else Stack(slot, *stack))
            for slot, stack in enumerate(stacks)
        ]
        self.act(fill=position(pos), items=items)

    def spawn(self, type: str, pos: Iterable[float], **keys: Any) -> int:
        """Add an entity, and give its number. The keys are those of a case file.

        An example is `spawn("item", (0.5, 4, 0.5), item={"id": "stone", "count": 3})`.
        """
        return int(self._call("act", action={"spawn": {"type": type, "pos": pos, **keys}}))

    def act(self, **action: Any) -> None:
        """Carry out any action of a case file, as in `act(occupy=(4, 1, 0), entities=1)`."""
        self._call("act", action=action)

    def run(self, ticks: int) -> None:
        """Run that many game ticks. After Ctrl-C it is between two of them, and can go on."""
        self._session.run(ticks)

    def settle(self, within: int = 10_000) -> int:
        """Run until nothing is under way, and give the time that took.

        It raises `TimeLimitError` if that is more than `within`.
        """
        return self._session.settle(whole(within, "`within`"))

    def run_until(self, condition: str | Callable[[], object], within: int = 10_000) -> int:
        """Run until a condition holds, and give the time that took.

        An expression of a testbench, such as "count == 3" or "level(4,1,0) > 0", runs without
        Python. A function is called now and after each game tick. It raises `TimeLimitError` if
        the condition does not hold `within` that time.
        """
        within = whole(within, "`within`")
        if isinstance(condition, str):
            return int(self._call("until", condition=condition, within=within))
        took = 0
        while not condition():
            if took == within:
                raise TimeLimitError(f"the condition did not hold within {within}gt")
            self._session.run(1)
            took += 1
        return took

    def next_change(self, *signals: Signal, within: int = 10_000) -> bool:
        """Run to the end of the first game tick in which one of the signals changes.

        A signal is a port, a bit such as "sum[3]", or a position. If none changes `within` that
        time, the answer is False.
        """
        return bool(self._call("next_change", signals=map(signal, signals), within=within))

    def level(self, pos: Position) -> int:
        """The signal at a position, from 0 to 15. A lit lamp or an open door reads 15."""
        return self._session.level(position(pos))

    def block(self, pos: Position) -> str:
        """The state at a position, such as "minecraft:redstone_lamp[lit=true]"."""
        return str(self._call("block", pos=position(pos)))

    def blocks(self, box: Box | None = None) -> dict[tuple[int, int, int], str]:
        """The state of every block but air, or of those between two corners."""
        return {(x, y, z): state for (x, y, z), state in self._call("blocks", box=box)}

    def items(self, pos: Position) -> list[Stack]:
        """The stacks in the container at a position."""
        return Stack._all(self._call("items", pos=position(pos)))

    def entities(self) -> list[Entity]:
        """Every entity, in the order of their numbers."""
        return [Entity._of(entry) for entry in self._call("entities")]

    @contextmanager
    def watch(self, *kinds: str, box: Box | None = None) -> Iterator[list[Event]]:
        """Collect the events of a `with` block. The list is filled, in order, as the block ends.

        The kinds are "ticks", "writes", "items", "block_events", "sounds", "drops", "warnings",
        "living" and "entities"; with none, all are watched. Writes cost the reference engine's
        time.
        """
        events: list[Event] = []
        self._call("watch", kinds=kinds or None, box=box)
        try:
            yield events
            reply: Any = {"more": True}
            while reply["more"]:
                reply = self._call("events")
                events += map(Event._of, reply["events"])
        finally:
            self._call("unwatch")

    def waves(
        self, *signals: Signal, ticks: tuple[int, int] | None = None, every: int = 1
    ) -> dict[Any, Array]:
        """The values that signals have had: an array for each, and the times under "ticks".

        The run so far is played again, from the first of `ticks` to the last. A sample is taken
        `every` so many game ticks, after the actions of its tick. A port that is itself named
        `ticks` takes that key.
        """
        keys = [signal(given) for given in signals] or self._all_signals()
        reply = self._call("waves", signals=keys, ticks=ticks, every=every)
        columns = zip(["ticks", *keys], [reply["ticks"], *reply["values"]], strict=True)
        return {key: array(values) for key, values in columns}

    def _all_signals(self) -> list[Any]:
        return []

    def lint(self) -> list[Finding]:
        """The faults of the circuit as it stands, errors first. Nothing is run."""
        return [Finding._of(entry) for entry in self._call("lint")["findings"]]

    def why(
        self,
        subject: Signal,
        *,
        tick: int | None = None,
        expect: int | None = None,
        window: int | None = None,
        test: str | None = None,
        vector: int | None = None,
    ) -> Report:
        """The chains of causes of a signal's last changes, in the run so far or in a `test`.

        With `tick` it explains the last change up to then, and the next. With `expect` it also
        says why the signal does not have that value. Causes are followed back for `window`.
        """
        asked = {"tick": tick, "expect": expect, "window": window, "test": test, "vector": vector}
        return Report(self._call("why", signal=signal(subject), **asked))

    def picture(
        self,
        *,
        box: Box | None = None,
        corner: str | None = None,
        layer: int | None = None,
        lamps: str | None = None,
        hide_inert: bool = False,
        scale: int | None = None,
        ticks: tuple[int, int] | None = None,
        every: int | None = None,
    ) -> Picture:
        """The build as it stands, or an animation of some `ticks` of the run so far.

        It is seen from a `corner` such as "north-west", as one `layer` from above, or as its
        `lamps` from a side such as "south" or "auto". `scale` is a block's size in pixels.
        """
        view = {"corner": corner, "layer": layer, "lamps": lamps, "hide_inert": hide_inert}
        png = self._call("picture", box=box, scale=scale, ticks=ticks, every=every, **view)
        return Picture(base64.b64decode(png))

    def page(
        self,
        title: str = "redwire",
        *,
        box: Box | None = None,
        ticks: tuple[int, int] | None = None,
        test: str | None = None,
        vector: int | None = None,
        seed: int = 0,
    ) -> Page:
        """The viewer's page of the run so far, or of one `vector` of a `test`."""
        shown = {"test": test, "vector": vector, "seed": seed}
        return Page(self._call("page", title=title, box=box, ticks=ticks, **shown))

    def _repr_png_(self) -> bytes | None:
        try:
            return self.picture().png
        except InputError:
            # It is empty or too large, so a notebook shows its text.
            return None

    def save(self, path: FilePath) -> None:
        """Write it as it stands, in the format of the extension. It opens where it left off."""
        self._session.save(path)

    def to_bytes(self, format: str = "schem") -> bytes:
        """The same as bytes. The format is "schem", "litematic", "nbt" or "schematic"."""
        return base64.b64decode(self._call("export", format=format))

    def copy(self) -> Self:
        """A simulator that goes its own way from here."""
        twin = object.__new__(type(self))
        vars(twin).update(vars(self), _session=self._session.copy())
        return twin

    def __copy__(self) -> Self:
        return self.copy()

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_session": self._session.state()}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _session=Session.restore(state["_session"]))

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        twin = memo[id(self)] = self.copy()
        others = {name: value for name, value in vars(self).items() if name != "_session"}
        vars(twin).update(deepcopy(others, memo))
        return twin


Build: TypeAlias = FilePath | bytes | Mapping[tuple[int, int, int], str] | Simulator


def _stack_entry(stack: Stack) -> dict[str, Any]:
    inside = [_stack_entry(inner) for inner in stack.items]
    return {"slot": stack.slot, "id": stack.id, "count": stack.count, "items": inside}
