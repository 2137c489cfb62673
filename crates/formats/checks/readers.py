"""Reads the four schematic formats with nbtlib and litemapy, and nothing of redwire's."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import litemapy
import nbtlib
import numpy as np
from numpy.typing import NDArray

Position = tuple[int, ...]
State = tuple[str, dict[str, str]]
Tags = dict[str, Any]
AIR: State = ("minecraft:air", {})
POSITIONS = ("Pos", "TileX", "TileY", "TileZ", "block_pos")


@dataclass
class Contents:
    """What a file holds. Positions count from the minimum corner, and `cells` goes by y, z, x."""

    palette: list[State]
    cells: NDArray[np.int64]
    block_entities: dict[Position, Tags] = field(default_factory=dict)
    entities: list[Tags] = field(default_factory=list)
    ticks: list[Tags] = field(default_factory=list)


def load(path: Path) -> Tags:
    root: Tags = nbtlib.load(path).unpack(json=True)
    inner: Tags = root.get("Schematic", root)
    return inner


def parse_state(text: str) -> State:
    name, _, rest = text.rstrip("]").partition("[")
    return name, dict(pair.split("=") for pair in rest.split(",") if pair)


def named_state(tags: Tags) -> State:
    return tags["Name"], tags.get("Properties", {})


def shape(root: Tags) -> Position:
    return root["Height"], root["Length"], root["Width"]


def varints(data: list[int]) -> NDArray[np.int64]:
    raw = np.array(data, dtype=np.int64) & 0xFF
    ends = np.flatnonzero(raw < 0x80)
    starts = np.concatenate(([0], ends[:-1] + 1))
    assert (ends - starts).max() < 2, "no palette here needs three bytes"
    return np.where(ends > starts, raw[starts] & 0x7F | raw[ends] << 7, raw[ends])


def sponge(path: Path) -> Contents:
    root = load(path)
    holder = root.get("Blocks", root)
    palette = [AIR] * (max(holder["Palette"].values()) + 1)
    for text, index in holder["Palette"].items():
        palette[index] = parse_state(text)
    cells = varints(holder["Data" if "Blocks" in root else "BlockData"]).reshape(shape(root))
    contents = Contents(palette, cells)

    def flat(entry: Tags) -> Tags:
        tags = {**entry, **entry.get("Data", {}), "id": entry["Id"]}
        return {name: tag for name, tag in tags.items() if name not in ("Id", "Data", "Pos")}

    for entry in holder.get("BlockEntities", holder.get("TileEntities", [])):
        contents.block_entities[tuple(entry["Pos"])] = flat(entry)
    contents.entities = [unplaced(flat(entry)) for entry in root.get("Entities", [])]
    return contents


def litematic(path: Path) -> Contents:
    regions = litemapy.Schematic.load(str(path)).regions
    corners = {
        name: np.array([r.min_schem_x(), r.min_schem_y(), r.min_schem_z()])
        for name, r in regions.items()
    }
    low = np.min(list(corners.values()), axis=0)
    high = np.max(
        [[r.max_schem_x(), r.max_schem_y(), r.max_schem_z()] for r in regions.values()], axis=0
    )
    contents = Contents([AIR], np.zeros((high - low + 1)[[1, 2, 0]], dtype=np.int64))
    numbers: dict[str, int] = {}
    for name, tags in load(path)["Regions"].items():
        region, corner = regions[name], corners[name] - low
        first = np.array([region.min_x(), region.min_y(), region.min_z()])
        dx, dy, dz = (corner - first).tolist()
        for x, y, z in region.block_positions():
            text = region[x, y, z].to_block_state_identifier()
            if text not in numbers:
                numbers[text] = len(contents.palette)
                contents.palette.append(parse_state(text))
            contents.cells[y + dy, z + dz, x + dx] = numbers[text]
        for entry in tags["TileEntities"]:
            position = corner + [entry.pop(axis) for axis in "xyz"]
            contents.block_entities[tuple(position.tolist())] = entry
        contents.entities += [unplaced(entry) for entry in tags["Entities"]]
        ticks = sorted(tags.get("PendingBlockTicks", []), key=lambda tick: tick.get("SubTick", 0))
        contents.ticks += [without(tick, "SubTick") for tick in ticks]
    return contents


def structure(path: Path) -> Contents:
    root = load(path)
    listed = np.array([entry["pos"] for entry in root["blocks"]])
    size = np.maximum(root["size"], listed.max(axis=0) + 1)
    palette = [*map(named_state, root["palette"]), AIR]
    contents = Contents(palette, np.full(size[[1, 2, 0]], len(palette) - 1, dtype=np.int64))
    for entry in root["blocks"]:
        x, y, z = entry["pos"]
        contents.cells[y, z, x] = entry["state"]
        if "nbt" in entry:
            contents.block_entities[x, y, z] = entry["nbt"]
    contents.entities = [unplaced(entry["nbt"]) for entry in root.get("entities", [])]
    return contents


def mcedit(path: Path) -> Contents:
    root = load(path)
    ids, metadata = (np.array(root[name], dtype=np.int64) & 0xFF for name in ("Blocks", "Data"))
    palette: list[State] = [(f"{pair >> 4}:{pair & 15}", {}) for pair in range(4096)]
    pairs = np.where(ids == 0, 0, ids << 4 | metadata & 15)
    contents = Contents(palette, pairs.reshape(shape(root)))
    for entry in root["TileEntities"]:
        contents.block_entities[tuple(entry.pop(axis) for axis in "xyz")] = entry
    contents.entities = [unplaced(entry) for entry in root["Entities"]]
    return contents


def without(tags: Tags, unwanted: str) -> Tags:
    return {name: tag for name, tag in tags.items() if name != unwanted}


def unplaced(entity: Tags) -> Tags:
    """An entity less its positions, which each format counts from another corner."""
    tags = {name: tag for name, tag in entity.items() if name not in POSITIONS}
    if "Passengers" in tags:
        tags["Passengers"] = [unplaced(rider) for rider in tags["Passengers"]]
    return tags


READERS = {"sponge": sponge, "litematic": litematic, "structure": structure, "mcedit": mcedit}
