import itertools
import json
import subprocess
import sys

import numpy
import pytest

import redwire


def test_ports_are_numbers_by_name(adder):
    adder["a"], adder["b"], adder["cin"] = 9, numpy.uint8(7), True
    assert adder.settle(80) > 0
    assert (adder["sum"], adder["cout"], adder["a"]) == (1, 1, 9)
    assert list(adder) == ["a", "b", "cin", "sum", "cout"]
    assert (adder.ports["sum"].bits, adder.ports["sum"].is_input) == (4, False)


def test_many_vectors_in_one_call(adder):
    a, b = numpy.array(list(itertools.product(range(16), repeat=2))).T
    got = adder.vectors({"a": a, "b": b}, within=80)
    assert list(got) == ["sum", "cout"]
    assert numpy.array_equal(got["sum"] + 16 * got["cout"], a + b)


def test_vectors_can_press_a_clock(line):
    bench = redwire.Bench(line, inputs={"clock": (0, 1, 0), "other": (2, 2, 0)})
    got = bench.vectors({"other": [0, 0, 0]}, press="clock", ticks=5, outputs="clock")
    assert (got["clock"].tolist(), bench.tick) == ([1, 0, 1], 15)


def test_without_numpy_arrays_are_lists(adder, monkeypatch):
    monkeypatch.setitem(sys.modules, "numpy", None)
    assert adder.vectors({"a": [1, 2], "b": range(2)}) == {"sum": [1, 3], "cout": [0, 0]}


def test_ports_and_screens_in_code(line):
    line[(5, 1, 0)], line[(5, 0, 0)] = "comparator[facing=west]", "stone"
    screen = {"at": (2, 1, 0), "right": (0, 0, 2), "down": (0, -1, 0), "width": 2, "height": 1}
    bench = redwire.Bench(
        {**line, (2, 1, 2): "redstone_lamp"},
        inputs={"lever": [(0, 1, 0)], "given": redwire.strength((4, 1, 0))},
        outputs={"lamp": (2, 1, 0), "passed": redwire.strength((5, 1, 0))},
        screens={"display": screen},
    )
    bench["lever"], bench["given"] = 1, 11
    assert bench.run_until("lamp") == 4
    assert bench["passed"] == 11
    assert bench.screen("display").tolist() == [[True, False]]


def test_waves_are_what_was_read_at_each_tick(adder):
    seen = []
    for tick in range(60):
        if tick in (3, 20):
            adder["a" if tick == 3 else "b"] = 7
        seen.append(adder["sum"])
        adder.run(1)
    waves = adder.waves(ticks=(0, 59))
    assert waves["sum"].tolist() == seen
    assert len(set(seen)) > 2
    some = adder.waves("sum[1]", (14, 1, 12), ticks=(10, 59), every=7)
    assert some["ticks"].tolist() == list(range(10, 60, 7))
    assert some["sum[1]"].tolist() == [value >> 1 & 1 for value in seen[10::7]]
    assert numpy.array_equal(some[14, 1, 12], 15 * some["sum[1]"])


def test_a_long_run_remembers_its_end(line):
    bench = redwire.Bench(line, inputs={"lever": (0, 1, 0)}, outputs={"gate": (1, 1, 0)})
    for _ in range(3):
        bench.vectors({"lever": [1, 0] * 25_000}, ticks=5, outputs=[])
    assert bench.waves("gate", ticks=(749_990, 749_999))["gate"].tolist() == [0] * 4 + [1] * 5 + [0]
    with pytest.raises(redwire.InputError, match="remembered, which are 500000 to 750000"):
        bench.waves(ticks=(0, 10))


def test_scripts_work_a_machine(examples, capsys):
    shop = redwire.Bench(examples / "shop.toml")
    assert shop.script('feed pay diamond 3\nprint "fed"\nreturn 6 * 7') == 42
    assert shop.next_change((9, 9, 9), within=500) is False
    assert shop.value("count(tray, bread)") == shop.contents("tray")[0].count == 3
    assert capsys.readouterr().out == "fed\n"
    with pytest.raises(redwire.CheckError, match="actual: 3"):
        shop.script("expect count(tray, bread) == 4")


def command_json(*arguments):
    command = [sys.executable, "-m", "redwire", *map(str, arguments), "--json"]
    return json.loads(subprocess.run(command, capture_output=True, check=False).stdout)


def test_timing_and_why_are_the_commands(examples):
    path = examples / "full-adder.toml"
    bench = redwire.Bench(path)
    assert bench.timing() == command_json("timing", path)
    bench["a"] = 1
    bench.settle()
    why = bench.why("sum")
    assert why["changes"][0]["chains"]
    assert why == {**command_json("why", path, "sum", "a=1"), "text": str(why)}


def test_a_broken_adder_fails_its_test_its_proof_and_lint(adder, examples):
    assert (adder.test("adds").vectors, adder.prove("adds").result) == (512, "proved")
    assert [it for it in adder.lint() if it.severity == "error"] == []
    wire = next(pos for pos, state in adder.blocks(((1, 1, 3), (9, 1, 3))).items())
    adder.set_block(wire, "air")
    assert adder.lint()
    with pytest.raises(redwire.InputError, match="edited since"):
        adder.prove("adds")

    broken = redwire.Bench(examples / "adder.toml", build=adder)
    outcome, proof = broken.test("adds"), broken.prove("adds")
    assert not outcome
    assert not proof
    assert "expect sum" in outcome.failure
    assert (proof.result, proof.vector["a"] % 2) == ("fails", 1)
    assert broken.why("sum", test="adds", vector=outcome.vector)["missing"]


def test_the_shortest_period(line):
    script = "set lever = 1\nwait period\nexpect lamp"
    test = {"name": "lights", "period": "20gt", "script": script}
    ports = {"inputs": {"lever": (0, 1, 0)}, "outputs": {"lamp": (2, 1, 0)}}
    assert redwire.Bench(line, **ports, tests=[test]).shortest_period("lights") == 4
