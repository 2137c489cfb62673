"""Attaches a memory in Python to two circuits, which replace its words by their running totals.

The counter gives the address. The adder adds the word there to the total, which is written back.
"""

from itertools import accumulate
from pathlib import Path

import redwire

EXAMPLES = Path(__file__).parent.parent
WORDS = [3, 1, 4, 1, 5, 9, 2, 6, 5, 3, 5, 8, 9, 7, 9, 3]

counter = redwire.Bench(EXAMPLES / "counter.toml")
adder = redwire.Bench(
    EXAMPLES / "adder.schem",
    inputs={
        "total": redwire.bus((0, 1, 3), step=(0, 0, 8), bits=4),
        "read_data": redwire.bus((0, 1, 6), step=(0, 0, 8), bits=4),
    },
    outputs={"write_data": redwire.bus((14, 1, 4), step=(0, 0, 8), bits=4)},
)
memory = bytearray(WORDS)

for _ in WORDS:
    address = counter["count"]
    adder["read_data"] = memory[address]
    adder.settle(80)
    memory[address] = adder["total"] = adder["write_data"]
    adder.settle(80)
    adder.run(60)  # Torches that flip too often burn out.
    counter.press("clock")
    counter.settle(80)

print("the memory now holds", *memory)
assert list(memory) == [total % 16 for total in accumulate(WORDS)]
