from pathlib import Path

import pytest

import redwire


@pytest.fixture
def examples():
    return Path(__file__).parents[3] / "examples"


@pytest.fixture
def adder(examples):
    return redwire.Bench(examples / "adder.toml")


@pytest.fixture
def counter(examples):
    return redwire.Bench(examples / "counter.toml")


@pytest.fixture
def line():
    """A lever at 0,1,0 lights a lamp at 2,1,0 through a repeater of 4 game ticks."""
    row = ["lever[face=floor]", "repeater[facing=west,delay=2]", "redstone_lamp"]
    return {(x, y, 0): state for x, top in enumerate(row) for y, state in enumerate(["stone", top])}


@pytest.fixture
def clock():
    """Two observers that set each other off for ever."""
    simulator = redwire.open({(0, 0, 0): "observer[facing=east]"})
    simulator.set_block((1, 0, 0), "observer[facing=west]")
    return simulator
