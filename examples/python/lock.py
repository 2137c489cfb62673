"""Generates a combination lock with mcschematic, and settles, lints and proves it."""

import tempfile
from pathlib import Path

import mcschematic

import redwire

BITS, SECRET = 6, 0b101101
END = 2 * BITS


def generate() -> mcschematic.MCSchematic:
    """A wrong lever powers a shared wire, which turns off the torch that lights the lamp."""
    schematic = mcschematic.MCSchematic()

    def put(x: int, z: int, state: str) -> None:
        schematic.setBlock((x, 0, z), "minecraft:stone")
        schematic.setBlock((x, 1, z), f"minecraft:{state}")

    repeater, inverter = "repeater[facing=west]", ["stone", "redstone_wall_torch[facing=east]"]
    for bit in range(BITS):
        middle = inverter if SECRET >> bit & 1 else ["redstone_wire"] * 2
        for x, state in enumerate(["lever[face=floor]", repeater, *middle, repeater]):
            put(x, 2 * bit, state)
    shared = ["redstone_wire"] * (END - 1) + ["repeater[facing=north]", "stone"]
    for z, state in enumerate([*shared, "redstone_wall_torch[facing=south]", "redstone_lamp"]):
        put(5, z, state)
    return schematic


with tempfile.TemporaryDirectory() as folder:
    generate().save(folder, "lock", mcschematic.Version.JE_1_18_2)
    bench = redwire.Bench(
        Path(folder, "lock.schem"),
        settle=True,  # A generator leaves wires unjoined and everything unpowered.
        inputs={"code": redwire.bus((0, 1, 0), step=(0, 0, 2), bits=BITS)},
        outputs={"open": (5, 1, END + 2)},
        tests=[
            {
                "name": "opens for one code",
                "vary": ["code"],
                "script": f"settle 40gt\nexpect open == (code == {SECRET})",
            }
        ],
    )

findings, proof = bench.lint(), bench.prove("opens for one code")
print(f"lint found {len(findings)} faults; the lock is {proof.result} {proof.text}")
assert not findings, findings
assert proof
