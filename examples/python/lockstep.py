"""Checks the example counter against a model in Python, step by step."""

import random
from pathlib import Path

import redwire

bench = redwire.Bench(Path(__file__).parent.parent / "counter.toml")
chance = random.Random(1)
model = 0

for step in range(200):
    if chance.random() < 0.8:
        bench.press("clock")
        model = (model + 1) % 16
    bench.settle(80)
    bench.run(chance.randrange(40))
    if bench["count"] != model:
        raise SystemExit(f"step {step}: not {model}\n{bench.why('count', expect=model)}")

print(f"the counter followed its model for 200 steps and {bench.tick} game ticks")
