# mypy: no-implicit-reexport
"""What a simulator answers with."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any, Literal

from ._values import position


@dataclass(frozen=True)
class Stack:
    """The items in one slot. `items` are those inside a shulker box."""

    slot: int
    id: str
    count: int
    items: tuple[Stack, ...] = ()

    @classmethod
    def _all(cls, entries: list[Any]) -> list[Stack]:
        return [
            cls(it["slot"], it["id"], it["count"], tuple(cls._all(it.get("items", []))))
            for it in entries
        ]


@dataclass(frozen=True)
class Entity:
    """A loose stack, a minecart or the like. `pos` is the middle of its underside."""

    n: int
    type: str
    pos: tuple[float, float, float]
    velocity: tuple[float, float, float]
    items: tuple[Stack, ...]

    @classmethod
    def _of(cls, it: Any) -> Entity:
        items = tuple(Stack._all(it["items"]))
        return cls(it["n"], it["type"], tuple(it["pos"]), tuple(it["velocity"]), items)


@dataclass(frozen=True)
class Event:
    """Something that happened. `details` depend on its `kind`, as `old` and `new` of "changed"."""

    tick: int
    kind: str
    pos: tuple[int, int, int]
    details: dict[str, Any]

    @classmethod
    def _of(cls, it: Any) -> Event:
        return cls(it.pop("tick"), it.pop("kind"), position(it.pop("pos")), it)


@dataclass(frozen=True)
class Port:
    """A group of blocks that is read as one number: a bit each, lowest first, or one strength."""

    name: str
    is_input: bool
    is_level: bool
    bits: int
    positions: tuple[tuple[int, int, int], ...]

    @classmethod
    def _of(cls, it: Any) -> Port:
        positions = tuple(map(position, it["positions"]))
        return cls(it["name"], it["input"], it["level"], it["bits"], positions)


@dataclass(frozen=True)
class Finding:
    """A fault that lint found. `repeats` are the other places that have it."""

    rule: str
    severity: Literal["error", "warning"]
    pos: tuple[int, int, int]
    message: str
    related: tuple[tuple[int, int, int], ...]
    repeats: tuple[tuple[int, int, int], ...]

    @classmethod
    def _of(cls, it: Any) -> Finding:
        related, repeats = (tuple(map(position, it[key])) for key in ("related", "repeats"))
        return cls(it["rule"], it["severity"], position(it["pos"]), it["message"], related, repeats)


@dataclass(frozen=True)
class Outcome:
    """How a test went. It is true if it passed. `vector` is the number of the one that failed."""

    name: str
    passed: bool
    failure: str | None
    vector: int | None
    vectors: int
    skipped: int
    printed: list[str]

    def __bool__(self) -> bool:
        return self.passed


@dataclass(frozen=True)
class Proof:
    """The decision on a test. It is true only if the test is proved.

    If it fails, `vector` has the inputs by name. `details` is all of `redwire prove --json`.
    """

    name: str
    result: Literal["proved", "fails", "unknown"]
    vector: dict[str, int] | None
    text: str
    details: dict[str, Any] = field(repr=False)

    def __bool__(self) -> bool:
        return self.result == "proved"


class Report(dict[str, Any]):
    """The keys of a command's `--json`. It prints as the command's text."""

    def __str__(self) -> str:
        return str(self["text"])
