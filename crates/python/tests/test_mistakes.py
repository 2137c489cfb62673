import inspect
import pickle
import warnings

import pytest

import redwire
from redwire import BenchError, FileError, InputError, PortError

MISTAKES = [
    (lambda it: it["summ"], PortError, "no port `summ`\nhelp: .*`sum`"),
    (lambda it: it.press("c"), KeyError, "no input `c`"),
    (lambda it: it.__setitem__("sum", 1), InputError, "no input `sum`"),
    (lambda it: it.__setitem__("a", 16), ValueError, "takes 0 to 15"),
    (lambda it: it.__setitem__("a", -1), InputError, "not -1"),
    (lambda it: it.run(1.5), TypeError, "whole number, not 1.5"),
    (lambda it: it.run(2**63), InputError, "past 10\\^18"),
    (lambda it: it.click((1, 2)), TypeError, "three whole numbers"),
    (lambda it: it.click((0, 9, 0)), InputError, "at 0,9,0 is minecraft:air"),
    (lambda it: it.level((0, 2**31 - 1, 0)), InputError, "outside the world"),
    (lambda it: it.set_block((0, 9, 0), "repeater[delay=9]"), InputError, "`delay`"),
    (lambda it: it.set_block((0, 9, 0), "sculk_sensor"), InputError, "sculk_sensor.*0,9,0"),
    (lambda it: it.fill((0, 9, 0), [("stnoe", 1)]), InputError, "stnoe"),
    (lambda it: it.vectors({"a": [1, 2], "b": [1]}), InputError, "`b` has 1 values"),
    (lambda it: it.vectors({"a": [1, 2], "b": [1, 99]}), InputError, "99 does not fit"),
    (lambda it: it.vectors({"a": [1]}, outputs="nil"), PortError, "`nil`"),
    (lambda it: it.vectors({"a": [1]}, press="sum"), InputError, "is an output"),
    (lambda it: it.script("set a = 1\nwiat 2gt"), BenchError, "wiat"),
    (lambda it: it.run_until("sum\nset a = 1"), InputError, "one line"),
    (lambda it: it.waves(ticks=(0, 5)), InputError, "0 to 0"),
    (lambda it: it.watch("noise").__enter__(), InputError, "no kind of event"),
    (lambda it: it.prove("subtracts"), InputError, "no test `subtracts`"),
    (lambda it: it.picture(layer=1, lamps="auto"), InputError, "only one of"),
    (lambda it: it.save("no/such/folder/a.schem"), FileNotFoundError, "a.schem"),
    (lambda it: it.save("adder.png"), FileError, "must end in"),
    (lambda _: redwire.open("missing.schem"), FileNotFoundError, "missing.schem"),
    (lambda _: redwire.Bench("missing.toml"), FileNotFoundError, "missing.toml"),
    (lambda _: redwire.open(b"not a schematic"), FileError, "cannot read the bytes"),
    (lambda _: redwire.open(7), TypeError, "not a int"),
    (lambda _: redwire.open({(0, 0, 0): "stoen"}), InputError, "at 0,0,0.*stoen"),
    (lambda _: redwire.open({}, gmae="1.20"), InputError, "`gmae`"),
    (lambda _: redwire.open({}, game="1.7"), InputError, "1.7"),
    (lambda it: redwire.Bench(it, outputs={"y": (0, 9, 0)}), BenchError, "is air"),
]


@pytest.mark.parametrize(("mistake", "kind", "message"), MISTAKES)
def test_a_mistake_names_its_cause_and_changes_nothing(examples, mistake, kind, message):
    adder = redwire.Bench(examples / "adder.toml", origin=(100, 20, -100))
    before = adder.to_bytes()
    with pytest.raises(kind, match=message) as caught:
        mistake(adder)
    assert (adder.tick, adder.to_bytes()) == (0, before)
    assert str(pickle.loads(pickle.dumps(caught.value))) == str(caught.value)


FAR = (2**31 - 1, -(2**31) + 1, 2**31 - 1)
ODD = [None, -1, 0, 2**64 - 1, 2**70, float("nan"), "", "é[\0", "\ud800", b"x", [], {}, FAR]
ODD += [(FAR, (0, 0, 0)), (0, 2**64 - 1), [FAR]]
GOOD = {"pos": (0, 1, 3), "state": "stone", "test": "adds", "name": "adds", "port": "a"}
GOOD |= {"subject": "sum", "inputs": {"a": [1]}, "condition": "a", "type": "tnt", "stacks": []}
METHODS = [name for name, _ in inspect.getmembers(redwire.Bench, inspect.isfunction)]


def assert_no_fault(call, *arguments, **keywords):
    """Only a panic, or a simulator that one has spoilt, gives the base class."""
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            call(*arguments, **keywords)
    except (redwire.RedwireError, TypeError, ValueError, AttributeError) as error:
        assert type(error) is not redwire.RedwireError, (arguments, keywords)


@pytest.mark.parametrize("method", [name for name in METHODS if name[0] != "_"])
def test_no_argument_panics(examples, method, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    bench = redwire.Bench(examples / "full-adder.toml")
    parameters = inspect.signature(getattr(bench, method)).parameters
    needed = {
        name: GOOD.get(name, "a") for name, it in parameters.items() if it.default is it.empty
    }
    spread = [
        name for name, it in parameters.items() if it.kind in (it.VAR_POSITIONAL, it.VAR_KEYWORD)
    ]
    needed = {name: value for name, value in needed.items() if name not in spread}
    for odd in ODD:
        for name in parameters:
            call = getattr(bench.copy(), method)
            if name in spread:
                assert_no_fault(call, *needed.values(), odd)
            else:
                assert_no_fault(call, **{**needed, name: odd})


@pytest.mark.parametrize("keyword", [*redwire.Options.__annotations__, "inputs", "screens"])
def test_no_option_panics(line, keyword):
    for odd in [*ODD, {"a": FAR}, {"a": [FAR, FAR]}]:
        assert_no_fault(redwire.Bench, line, **{keyword: odd})
