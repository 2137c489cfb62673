# mypy: no-implicit-reexport
"""Ports and tests that are given in code. They become the text of a testbench."""

import json
from collections.abc import Mapping, Sequence
from typing import Any, TypeAlias

from ._values import Position, plain, position, whole
from .errors import InputError

# One position, a position for each bit from the lowest, or a table as in a testbench.
Blocks: TypeAlias = Position | Sequence[Position] | Mapping[str, Any]


def bus(at: Position, step: Position, bits: int) -> list[tuple[int, int, int]]:
    """The positions of a port whose lowest bit is `at`, with a `step` from each to the next."""
    if not 1 <= whole(bits, "`bits`") <= 64:
        raise InputError(f"a port has from 1 to 64 bits, not {bits}")
    (x, y, z), (dx, dy, dz) = position(at), position(step)
    return [(x + bit * dx, y + bit * dy, z + bit * dz) for bit in range(bits)]


def strength(at: Position) -> dict[str, Any]:
    """A port that is the signal at one position, from 0 to 15."""
    return {"at": position(at), "level": True}


def text_of(
    tables: Mapping[str, Mapping[str, Blocks] | None], tests: Sequence[Mapping[str, Any]]
) -> str:
    """The testbench that has these tables of blocks by name, and these tests."""
    lines = []
    for heading, table in tables.items():
        if table:
            lines.append(f"[{heading}]")
            lines += _pairs({name: _entry(blocks) for name, blocks in table.items()})
    for test in tests:
        lines += ["[[test]]", *_pairs(test)]
    return "\n".join(lines)


def _entry(blocks: Any) -> Mapping[str, Any]:
    if isinstance(blocks, Mapping):
        return blocks
    parts = list(blocks)
    if all(hasattr(part, "__len__") for part in parts):
        return {"each": [position(part) for part in parts]}
    return {"at": position(parts)}


def _pairs(table: Mapping[str, Any]) -> list[str]:
    return [f"{_toml(str(key))} = {_toml(value)}" for key, value in table.items()]


def _toml(value: Any) -> str:
    if isinstance(value, str) and "\n" in value and "'''" not in value:
        # Each line of a script stays a line, for a message to point at.
        return f"'''\n{value}'''"
    if isinstance(value, str | int | float):
        return json.dumps(value, ensure_ascii=False)
    if isinstance(value, Mapping):
        return f"{{ {', '.join(_pairs(value))} }}"
    if isinstance(value, list):
        return f"[{', '.join(map(_toml, value))}]"
    return _toml(plain(value))
