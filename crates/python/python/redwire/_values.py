# mypy: no-implicit-reexport
"""From what callers give to what the engine takes, and back."""

import json
import os
from collections.abc import Iterable, Mapping, Sequence
from operator import index
from pathlib import Path
from typing import Any, Literal, TypeAlias, TypedDict

from .errors import InputError

FilePath: TypeAlias = str | os.PathLike[str]
Position: TypeAlias = Sequence[int]
Box: TypeAlias = tuple[Position, Position]
# A port's name, one bit as in "sum[3]", or a position, whose level is read.
Signal: TypeAlias = str | Position
# A NumPy array if NumPy is installed, and otherwise a list.
Array: TypeAlias = Any


class Options(TypedDict, total=False):
    """How to load a build. They are the flags of the `redwire` command."""

    game: str
    """The rules: a release from "1.18.2" to "26.3", or "saved" for the file's own."""
    engine: Literal["compiled", "reference"]
    settle: bool
    """Update every block and run to rest first, as a generated circuit needs."""
    origin: Position
    """Where in the world the minimum corner goes."""
    world_box: Box
    """The part to read of a world, in the world's coordinates."""
    paste: Iterable[tuple[FilePath, Position]]
    """Files to lay over the build, each with the place of its minimum corner."""
    assume: Mapping[str, str]
    """Blocks to simulate as others, as in {"sculk_sensor": "stone"}."""
    seed: int
    time_of_day: int
    random_tick_speed: int
    fire_spreads: bool


def whole(value: Any, what: str) -> int:
    """A number that fits in 64 bits. NumPy's integers and booleans count."""
    if type(value) is not int:
        try:
            value = index(value.item() if hasattr(value, "item") else value)
        except TypeError:
            raise TypeError(f"{what} is a whole number, not {value!r}") from None
    if not 0 <= value < 1 << 64:
        raise InputError(f"{what} is from 0 to 2**64 - 1, not {value}")
    return int(value)


def position(pos: Any) -> tuple[int, int, int]:
    """Three whole numbers, from any sequence of them."""
    try:
        x, y, z = map(index, pos)
    except (TypeError, ValueError):
        raise TypeError(f"a position is three whole numbers, not {pos!r}") from None
    if max(abs(x), abs(y), abs(z)) >= 1 << 31:
        raise InputError(f"{x},{y},{z} is outside the world")
    return x, y, z


def signal(given: Signal) -> str | tuple[int, int, int]:
    """A signal in a form that can be a key."""
    return given if isinstance(given, str) else position(given)


def plain(value: Any) -> Any:
    """What JSON and TOML can hold of a value that they cannot hold as it is."""
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if hasattr(value, "tolist"):
        return value.tolist()
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, Iterable):
        return list(value)
    raise TypeError(f"redwire cannot use {value!r} here")


def as_json(values: Mapping[str, Any]) -> str:
    """An object of the values that are not None."""
    given = {key: value for key, value in values.items() if value is not None}
    return json.dumps(given, default=plain, allow_nan=False)


def options_json(options: Options) -> str:
    """Paths are made absolute, so that a pickle finds them from any folder."""
    pastes = [(Path(file).absolute(), position(at)) for file, at in options.get("paste") or ()]
    return as_json({**options, "paste": pastes})


def array(values: list[Any], dtype: str | None = None) -> Array:
    """Numbers are signed unless one needs 64 bits: NumPy makes floats of mixed sums."""
    try:
        import numpy
    except ImportError:
        return values
    return numpy.array(values, dtype or ("uint64" if max(values, default=0) >> 63 else "int64"))
