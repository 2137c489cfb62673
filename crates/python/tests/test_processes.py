"""Copies, pickles, threads and signals."""

import copy
import multiprocessing
import pickle
import signal
import threading
import time
from concurrent.futures import ProcessPoolExecutor

import pytest
from distributed import Client, LocalCluster

import redwire


def sent(simulator):
    return pickle.loads(pickle.dumps(simulator))


@pytest.mark.parametrize("twin_of", [copy.copy, copy.deepcopy, sent, lambda it: sent(sent(it))])
def test_a_twin_made_in_mid_run_goes_on_alike_and_alone(counter, twin_of):
    counter.script("repeat 7\npress clock\nsettle 80gt\nend\npress clock\nwait 5gt")
    counter.note = ["mine"]
    twin = twin_of(counter)
    start, events = twin.tick, []
    for bench in counter, twin:
        assert bench.tick == start > 100
        with bench.watch() as seen:
            bench.settle(80)
        events.append(seen)
    assert events[0] == events[1] != []
    assert (twin["count"], twin.fired, twin.value("now()")) == (8, counter.fired, counter.tick)
    ticks = (start, twin.tick)
    assert list(twin.waves(ticks=ticks)["count"]) == list(counter.waves(ticks=ticks)["count"])
    assert twin.why("count")["changes"][-1]["tick"] == counter.why("count")["changes"][-1]["tick"]
    assert twin.page(ticks=ticks).html
    assert twin.test("counts and wraps")
    assert twin.note == ["mine"]


def test_a_pickle_keeps_feeds_and_the_account_of_items(examples):
    shop = redwire.Bench(examples / "shop.toml")
    shop.script("feed pay diamond 20, dirt 9 shuffled every 1gt to 30gt\ndrain tray")
    shop.run(150)
    twin = sent(shop)
    assert twin.settle() == shop.settle() > 0
    assert (twin.value("drained(tray, bread)"), twin.value("lost()")) == (20, 0)
    for _ in range(20_000):
        shop.run(1)
    with pytest.raises(redwire.InputError, match="at most 20000 commands"):
        pickle.dumps(shop)


def test_a_pickle_keeps_positions_plates_strengths_and_rules_and_needs_no_file(tmp_path):
    row = ["stone_pressure_plate", "air", "air", "comparator[facing=west]", "air", "crafter"]
    blocks = {(x, y, 0): it for x, top in enumerate(row) for y, it in enumerate(["stone", top])}
    redwire.open({(0, 0, 0): "glass"}).save(tmp_path / "glass.schem")
    bench = redwire.Bench(
        blocks,
        inputs={"plate": (0, 1, 0), "given": redwire.strength((2, 1, 0))},
        outputs={"passed": redwire.strength((3, 1, 0))},
        paste=[(tmp_path / "glass.schem", (4, 1, 0))],
        origin=(30, 40, 50),
    )
    (tmp_path / "glass.schem").unlink()
    bench["plate"], bench["given"] = 1, 6
    bench.set_block((-4, -4, -4), "dirt")
    twin = sent(bench)
    assert (twin.blocks(), twin.game, twin.origin) == (bench.blocks(), bench.game, (30, 40, 50))
    assert twin.settle() == bench.settle()
    assert (twin["plate"], twin["given"], twin["passed"]) == (1, 6, 6)


def test_a_damaged_pickle_is_refused(adder):
    with pytest.raises(redwire.InputError, match="damaged"):
        pickle.loads(pickle.dumps(adder).replace(b"H4sI", b"AAAA"))


def add(bench, a):
    bench = bench.copy()
    bench["a"] = a
    bench.settle()
    return bench["sum"], bool(bench.test("carries through every bit"))


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
@pytest.mark.parametrize("method", multiprocessing.get_all_start_methods()[:2])
def test_a_search_spreads_over_processes(adder, method):
    adder["b"] = 3
    assert adder.test("adds")  # Its threads must not be missed in a forked child.
    with ProcessPoolExecutor(1, multiprocessing.get_context(method)) as pool:
        sums = pool.map(add, [adder] * 3, range(3), timeout=120)
        assert list(sums) == [(3, True), (4, True), (5, True)]


def test_a_search_spreads_over_a_dask_cluster(adder):
    def step(bench, a):
        bench = bench.copy()
        bench["a"] = a
        bench.run(3)
        return bench

    adder["b"] = 3
    settings = {"n_workers": 2, "threads_per_worker": 1, "dashboard_address": None}
    with LocalCluster(host="127.0.0.1", **settings) as cluster, Client(cluster) as client:
        shared = client.scatter([adder], broadcast=True)[0]
        benches = client.gather([client.submit(step, shared, a) for a in range(8)])
    assert [(it.tick, it.settle() >= 0, it["sum"]) for it in benches] == [
        (3, True, a + 3) for a in range(8)
    ]


@pytest.fixture
def ctrl_c():
    """A process that a script starts in the background ignores SIGINT, and Python keeps to that."""
    inherited = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, inherited)


FOR_EVER = 10**14
ENDLESS = [
    lambda it: it.run(FOR_EVER),
    lambda it: it.settle(FOR_EVER),
    lambda it: it.run_until("level(5,5,5) > 0", FOR_EVER),
    lambda it: it.next_change((5, 5, 5), within=FOR_EVER),
    lambda it: it.script(f"wait {FOR_EVER}gt"),
    lambda it: it.test("endless"),
]


@pytest.mark.parametrize("work", ENDLESS)
@pytest.mark.filterwarnings("ignore:it is not at rest")
@pytest.mark.usefixtures("ctrl_c")
def test_other_threads_run_meanwhile_and_ctrl_c_ends_a_run(clock, work):
    test = {"name": "endless", "script": f"wait {FOR_EVER}gt"}
    bench = redwire.Bench(clock, tests=[test])
    # The timer's thread can raise the signal only if the run has let go of the GIL.
    timer = threading.Timer(0.3, signal.raise_signal, [signal.SIGINT])
    with pytest.raises(KeyboardInterrupt):
        timer.start()
        work(bench)
    tick, fired = bench.tick, bench.fired
    bench.run(12)
    assert bench.tick == tick + 12
    assert bench.fired > fired


@pytest.mark.usefixtures("ctrl_c")
def test_a_busy_simulator_says_so_to_another_thread(clock):
    refusals = []

    def intrude():
        while not refusals:
            time.sleep(0.05)
            try:
                clock.level((0, 0, 0))
            except redwire.RedwireError as error:
                refusals.append(str(error))
        signal.raise_signal(signal.SIGINT)

    with pytest.raises(KeyboardInterrupt):
        threading.Thread(target=intrude).start()
        clock.run(FOR_EVER)
    assert "give each thread a copy" in refusals[0]
