import assert from "node:assert/strict";
import { test } from "node:test";
import { view } from "./browser.js";
import { CYAN, FAILED, LINE, LIT_LAMP, MARKUP, STONE_TOP, UNLIT_LAMP_TOP } from "./circuits.js";

test("a lamp lights as the ticks are stepped, and a click on it shows why", async (t) => {
  const viewer = await view(t, ...LINE);
  assert.equal((await viewer.find("#viewport", LIT_LAMP)).count, 0);
  await viewer.clickAt(await viewer.find("#viewport", UNLIT_LAMP_TOP));
  assert.equal(await viewer.page.inputValue("#position"), "4,1,0");
  assert.equal(await viewer.text("#block-state"), "redstone_lamp [lit=false]");
  assert.equal((await viewer.find("#viewport", CYAN)).count, 0);

  await viewer.press(...Array(7).fill("ArrowRight"));
  assert.equal(await viewer.text("#clock"), "tick 6 of 10");
  assert.equal(await viewer.text("#block-state"), "redstone_lamp [lit=true]");
  assert.deepEqual(await viewer.rows("#history"), ["6 | 4,1,0 | redstone_lamp lit false → true"]);
  assert.deepEqual(await viewer.rows("#causes"), [
    "0 | 0,1,0 | lever powered false → true (input)",
    "2 | 1,1,0 | repeater powered false → true (priority -1)",
    "6 | 3,1,0 | repeater powered false → true (priority -1)",
    "6 | 4,1,0 | redstone_lamp lit false → true",
  ]);
  assert.ok((await viewer.find("#viewport", LIT_LAMP)).count > 2000);
  assert.ok((await viewer.find("#viewport", CYAN)).count > 100, "the chain of causes is lit");

  await viewer.click("#causes li:nth-child(2) button");
  assert.equal(await viewer.page.inputValue("#position"), "1,1,0");
  assert.match(await viewer.text("#clock"), /^tick 2, event 2 of/);
  await viewer.press("Home");
  assert.equal((await viewer.find("#viewport", LIT_LAMP)).count, 0);
});

test("single events step both ways, with pending ticks in firing order", async (t) => {
  const viewer = await view(t, "fork.schem", "--use", "2,1,0", "--ticks", "4");
  const [repeater, comparator] = [
    "2 | 3,1,0 | repeater, priority -1",
    "2 | 1,1,0 | comparator, priority 0",
  ];
  assert.deepEqual(await viewer.rows("#pending"), []);
  await viewer.press(...Array(3).fill("Shift+ArrowRight"));
  assert.deepEqual(await viewer.rows("#pending"), [comparator]);
  await viewer.click("#next-event");
  assert.deepEqual(await viewer.rows("#pending"), [repeater, comparator]);
  await viewer.click("#next-event");
  assert.match(await viewer.text("#clock"), /^tick 2, event 1 of/);
  assert.deepEqual(await viewer.rows("#pending"), [comparator]);
  await viewer.press("Shift+ArrowLeft");
  assert.deepEqual(await viewer.rows("#pending"), [repeater, comparator]);

  await viewer.press("PageDown");
  assert.ok((await viewer.rows("#events")).includes("2 | 4,1,0 | plays note 0 on harp"));
  assert.deepEqual(await viewer.rows("#notices"), [
    "2 | 0,1,0 | command_block is powered; what it would do is not simulated",
  ]);
});

test("the timeline plays both ways and follows the scrubber", async (t) => {
  const viewer = await view(t, ...LINE);
  await viewer.page.selectOption("#speed", "100");
  await viewer.click("#play");
  assert.equal(await viewer.text("#clock"), "tick 10 of 10");
  await viewer.press("Shift+Space");
  assert.match(await viewer.text("#clock"), /^tick 0\b/);
  await viewer.page.fill("#scrubber", "3");
  await viewer.press("g", ..."2,1,0", "Enter");
  assert.match(await viewer.text("#block-state"), /^redstone_wire .*power=15/);
  await viewer.press("ArrowLeft", "ArrowLeft");
  assert.match(await viewer.text("#block-state"), /power=0/);
});

test("the view can be moved, cut, stripped and flattened", async (t) => {
  const viewer = await view(t, ...LINE);
  const lamp = () => viewer.find("#viewport", UNLIT_LAMP_TOP);
  const first = await lamp();
  await viewer.press("-", "-");
  const small = await lamp();
  assert.ok(small.count < first.count * 0.6 && small.count > 0);
  await viewer.press("Shift+D");
  assert.ok(Math.abs((await lamp()).x - (small.x - 30)) < 3);
  await viewer.page.mouse.move(300, 300);
  await viewer.page.mouse.down();
  await viewer.page.mouse.move(300 + 150 * Math.PI, 300);
  await viewer.page.mouse.up();
  await viewer.press("f");
  assert.ok(first.x > 340 && (await lamp()).x < 340, "half an orbit puts the lamp on the left");

  await viewer.press("ArrowDown");
  assert.equal(await viewer.text("#height-value"), "y ≤ 0");
  assert.equal((await lamp()).count, 0);
  assert.ok((await viewer.find("#viewport", STONE_TOP)).count > 1000);
  await viewer.press("i");
  assert.equal((await viewer.find("#viewport", STONE_TOP)).count, 0);

  await viewer.press("l", "ArrowUp");
  assert.equal(await viewer.text("#height-value"), "y = 1");
  await viewer.clickAt(await lamp());
  assert.equal(await viewer.page.inputValue("#position"), "4,1,0");
});

test("from afar a block is stamped where it stands, and still follows the timeline", async (t) => {
  const viewer = await view(t, ...LINE);
  await viewer.press(...Array(6).fill("-"));
  assert.equal((await viewer.find("#viewport", LIT_LAMP)).count, 0);
  await viewer.press("End");
  const lamp = await viewer.find("#viewport", LIT_LAMP);
  assert.ok(lamp.count > 100 && lamp.count < 1500, `${lamp.count} pixels are lit`);
  await viewer.clickAt(lamp);
  assert.equal(await viewer.page.inputValue("#position"), "4,1,0");
});

test("after a change of inputs, ticks count from that change", async (t) => {
  const viewer = await view(t, "line.toml", "--from", "a=1", "a=0", "--ticks", "2..20");
  assert.equal(await viewer.text("#clock"), "tick 2 of 20");
  assert.deepEqual(await viewer.rows("#pending"), ["6 | 3,1,0 | repeater, priority -2"]);
  await viewer.press("End", "g", ..."4,1,0", "Enter");
  assert.equal((await viewer.rows("#causes")).at(-1).slice(0, 10), "10 | 4,1,0");
});

test("a machine's failure opens on the container concerned", async (t) => {
  const viewer = await view(t, "hoppers.toml");
  assert.equal(await viewer.page.inputValue("#position"), "1,1,0");
  assert.match(await viewer.text("#block-state"), /barrel.*stone/s);
  await viewer.press("Escape", "x");
  assert.equal(await viewer.page.inputValue("#position"), "1,1,0");
});

test("a testbench opens at its failure, with waveforms tied to the timeline", async (t) => {
  const viewer = await view(t, "line.toml");
  const ports = () => viewer.page.locator("#ports > *").allTextContents();
  assert.match(await viewer.text("#failure"), /expect y == 0.*vector: .*a ?= ?1/s);
  assert.equal(await viewer.text("#ports .failed"), "y");
  assert.deepEqual(await ports(), ["a", "1", "y", "1"]);
  assert.ok((await viewer.find("#traces", FAILED)).count > 400, "the failure is marked");
  const failedAt = await viewer.text("#clock");

  const traces = await viewer.page.locator("#traces").boundingBox();
  await viewer.clickAt({ x: traces.x + traces.width / 2, y: traces.y + 30 });
  assert.deepEqual(await ports(), ["a", "1", "y", "0"]);
  await viewer.press("x");
  assert.equal(await viewer.text("#clock"), failedAt);

  assert.equal(await viewer.text("#game"), "Java 1.18.2");

  await t.test("text from signs and names stays text", async () => {
    await viewer.press("g", ..."5,1,0", "Enter");
    assert.equal(await viewer.text("#sign"), MARKUP);
    assert.ok((await viewer.text("#subtitle")).includes(MARKUP));
    assert.equal(await viewer.page.locator("img").count(), 0);
  });
});
