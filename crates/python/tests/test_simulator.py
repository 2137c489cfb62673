import mcschematic
import numpy
import pytest

import redwire

LEVER, REPEATER, LAMP = (0, 1, 0), (1, 1, 0), (2, 1, 0)


@pytest.mark.parametrize("engine", ["compiled", "reference"])
def test_a_click_lights_the_lamp_after_the_delay(line, engine):
    sim = redwire.open(line, engine=engine)
    sim.click(LEVER)
    sim.run(3)
    assert (sim.level(LAMP), sim.fired, sim.at_rest) == (0, 0, False)
    sim.run(1)
    assert (sim.level(LAMP), sim.fired, sim.tick, sim.engine) == (15, 1, 4, engine)
    assert sim.block(LAMP) == "minecraft:redstone_lamp[lit=true]"


def test_a_path_bytes_and_a_dict_give_the_same_build(examples):
    path = examples / "adder.schem"
    blocks = redwire.open(path).blocks()
    assert len(blocks) > 100
    assert redwire.open(path.read_bytes()).blocks() == blocks
    assert redwire.open(blocks, settle=True).blocks() == blocks


def test_the_blocks_of_a_dict_keep_their_positions():
    sim = redwire.open({(5, 2, 7): "stone", (-3, 0, 0): "glass"}, origin=(100, 10, 100))
    assert sim.blocks() == {(-3, 0, 0): "minecraft:glass", (5, 2, 7): "minecraft:stone"}
    assert list(sim.blocks(((0, 0, 0), (9, 9, 9)))) == [(5, 2, 7)]
    assert sim.origin == (100, 10, 100)


def test_a_bare_build_runs_by_its_own_version_and_a_testbench_by_the_oldest(tmp_path):
    path = tmp_path / "line.schem"
    schematic = mcschematic.MCSchematic()
    schematic.setBlock((0, 0, 0), "minecraft:stone")
    schematic.save(str(tmp_path), "line", mcschematic.Version.JE_1_20_1)
    (tmp_path / "line.toml").write_text('build = "line.schem"')
    assert redwire.open(path).game.startswith("1.20")
    assert redwire.open(path, game="1.19").game == "1.19"
    assert redwire.open(tmp_path / "line.toml").game == "1.18.2"


def test_a_saved_run_goes_on(line, tmp_path):
    sim = redwire.open(line, game="1.21.4")
    sim.click(LEVER)
    sim.run(1)
    sim.save(tmp_path / "run.litematic")
    for saved in tmp_path / "run.litematic", sim.to_bytes("litematic"):
        with pytest.warns(redwire.RedwireWarning, match="not at rest"):
            later = redwire.open(saved)
        assert (later.run_until("level(2,1,0) == 15"), later.game) == (3, "1.21.4")


def test_the_ways_to_wait_agree(line):
    sim = redwire.open(line)
    sim.click(LEVER)
    twin, triplet = sim.copy(), sim.copy()
    assert sim.run_until(lambda: sim.level(LAMP)) == twin.settle() == 4
    assert not triplet.next_change(LAMP, within=3)
    assert triplet.next_change(LAMP)
    assert triplet.tick == 4


def test_waits_run_out(clock):
    with pytest.raises(redwire.TimeLimitError, match="still ticking: observer"):
        clock.settle(5000)
    for condition in "level(9,9,9) > 0", lambda: False:
        with pytest.raises(TimeoutError, match="within 7gt"):
            clock.run_until(condition, 7)
    assert clock.tick == 5014


def test_idle_time_costs_nothing(line):
    sim = redwire.open(line)
    sim.click(LEVER)
    sim.run(10**17)
    assert (sim.tick, sim.level(LAMP)) == (10**17, 15)


def test_items_and_entities():
    sim = redwire.open({(0, 0, 0): "hopper", (1, 0, 0): "barrel"}, origin=(50, 3, -20))
    sim.fill((1, 0, 0), [("stone", 64), redwire.Stack(5, "dirt", 2)])
    assert [(it.slot, it.count) for it in sim.items((1, 0, 0))] == [(0, 64), (5, 2)]
    number = sim.spawn("item", (0.5, 3, 0.5), item={"id": "diamond", "count": 3})
    (entity,) = sim.entities()
    assert (entity.n, entity.type, entity.pos) == (number, "minecraft:item", (0.5, 3, 0.5))
    sim.run(60)
    assert sim.items((0, 0, 0)) == [redwire.Stack(0, "minecraft:diamond", 3)]
    sim.act(remove=sim.spawn("minecart", (1.5, 1, 0.5)))
    assert sim.entities() == []


def test_edits(line):
    sim = redwire.open(line)
    sim.place((2, 2, 0), "redstone_block")
    assert sim.level(LAMP) == 15
    sim.break_block((2, 2, 0))
    assert sim.block((2, 2, 0)) == "minecraft:air"
    assert sim.entities()[0].items[0].id == "minecraft:redstone_block"


def test_events_come_in_order_with_those_of_actions(line):
    sim = redwire.open(line, origin=(7, 7, 7))
    sim.run(10)
    with sim.watch("writes", "ticks") as events:
        sim.click(LEVER)
        with pytest.raises(redwire.InputError):
            sim.click(LAMP)
        sim.run(9)
    assert [(it.tick, it.kind, it.pos) for it in events] == [
        (10, "changed", LEVER),
        (10, "scheduled", REPEATER),
        (14, "fired", REPEATER),
        (14, "changed", REPEATER),
        (14, "changed", LAMP),
    ]
    assert events[-1].details["new"] == "minecraft:redstone_lamp[lit=true]"


def test_a_long_watch_misses_nothing(clock):
    with clock.watch("ticks") as events:
        clock.run(6000)
    assert sum(event.kind == "fired" for event in events) == clock.fired > 3000
    with clock.watch(box=((1, 0, 0), (1, 0, 0))) as events:
        clock.run(20)
    assert {event.pos for event in events} == {(1, 0, 0)}


def test_a_burnt_out_torch_is_a_warning_at_the_callers_line():
    sim = redwire.open({(0, 0, 0): "stone", (0, 1, 0): "redstone_torch"})
    with pytest.warns(redwire.RedwireWarning, match="at 0,1,0 burnt out") as caught:
        sim.set_block((1, 0, 0), "lever[face=wall,facing=east]")
        for _ in range(40):
            sim.click((1, 0, 0))
            sim.run(2)
    assert [warning.filename for warning in caught] == [__file__]
    assert sim.warnings == [str(caught[0].message)]


def test_notebooks_get_pictures_and_pages(line):
    sim = redwire.open(line)
    dark = sim._repr_png_()
    sim.click(LEVER)
    sim.run(6)
    assert dark.startswith(b"\x89PNG")
    assert sim.picture().png != dark
    assert b"acTL" in sim.picture(ticks=(0, 6), layer=1).png
    inline = sim.page('"><b>title')._repr_html_()
    assert inline.count("<") == 4
    assert redwire.open({})._repr_png_() is None


def test_numpy_values_serve_as_arguments(line):
    sim = redwire.open(line)
    sim.click(numpy.array(LEVER))
    sim.run(numpy.int32(4))
    assert list(sim.blocks(numpy.array([LAMP, LAMP]))) == [LAMP]
    assert sim.level([numpy.int64(2), 1, 0]) == 15
