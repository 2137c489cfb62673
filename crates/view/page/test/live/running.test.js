// Working a build, moving through its run, and asking about it.

import assert from "node:assert/strict";
import { CONNECTED, CYAN, FAILED, LIT_LAMP, UNLIT_LAMP_TOP } from "../circuits.js";
import { IS_FIREFOX } from "../launch.js";
import { example } from "./builds.js";
import { onBoth, rpc } from "./playing.js";

const whyAfterClick = (build, signal) =>
  rpc([build], ["click", { pos: [0, 1, 0] }], ["run", { ticks: 4 }], ["why", { signal }])[2];

const PHONE = { viewport: { width: 390, height: 780 }, hasTouch: !IS_FIREFOX };

onBoth("a click on a lever lights the lamp, and going back puts it out", async (page) => {
  await page.open("line.schem");
  await page.step(3);
  await page.search("0,1,0");
  const { x, y } = await page.middle("#viewport");
  await page.press("Escape");
  await page.clickAt({ x, y: y + 30 });
  assert.match(await page.text("#block-state"), /^lever.*powered=true/);
  await page.press("f");
  const isLit = async () => (await page.find("#viewport", UNLIT_LAMP_TOP)).count === 0;
  await page.step(1);
  assert.equal(await isLit(), false);
  await page.step(1);
  assert.equal(await isLit(), true);
  await page.click("#previous-tick");
  assert.deepEqual([await page.tick(), await isLit()], [4, false]);
  await page.click("#to-start");
  assert.match(await page.text("#block-state"), /powered=false/);
  await page.click("#to-end");
  assert.deepEqual([await page.tick(), await isLit()], [5, true]);
});

onBoth("ports read as the command's do, forwards and back", async (page) => {
  const [bench] = example("adder");
  await page.open(...example("adder"));
  await page.type("[data-port=a] input", "0b111");
  await page.step(40);
  await page.type("[data-port=b] input", "1");
  await page.step(40);
  const run = [
    ["set", { port: "a", value: 7 }],
    ["run", { ticks: 40 }],
    ["set", { port: "b", value: 1 }],
    ["run", { ticks: 40 }],
  ];
  const [sums] = rpc([bench], ...run, ["waves", { signals: ["sum"] }]).at(-1).values;
  assert.equal(sums[80], 8);
  for (const tick of [80, 61, 12, 70, 25, 57]) {
    await page.page.fill("#scrubber", String(tick));
    await page.drawn();
    assert.deepEqual([await page.tick(), await page.port("sum")], [tick, String(sums[tick])]);
    assert.equal(await page.text("#ports dd >> nth=3"), String(sums[tick]));
  }
  await page.type("[data-port=a] input", "16");
  assert.match(await page.text("#error-notice"), /16 does not fit in `a`/);
  await page.type("[data-port=a] input", "seven");
  assert.match(await page.text("#error-notice"), /“seven” is not a whole number/);
  assert.equal(await page.port("a"), "7");
});

onBoth("it stops in the tick in which a signal reaches its value", async (page) => {
  await page.open(...example("adder"));
  await page.type("[data-port=a] input", "15");
  await page.page.selectOption("#speed", "0");
  await page.page.selectOption("#stop-signal", "sum");
  await page.type("#stop-value", "15");
  await page.click("#play");
  await page.shows("#run-notice", "sum has reached 15");
  const calls = [
    ["set", { port: "a", value: 15 }],
    ["until", { condition: "sum == 15" }],
  ];
  assert.equal(await page.tick(), rpc([example("adder")[0]], ...calls)[1]);
});

onBoth("a tick is stepped through event by event", async (page) => {
  await page.open("line.schem");
  await page.click("#controls >> text=Use");
  await page.click("#next-event");
  assert.match(await page.text("#clock"), /^tick 2, event 1 of/);
  const calls = [
    ["click", { pos: [0, 1, 0] }],
    ["run", { ticks: 1 }],
    ["watch", {}],
    ["run", { ticks: 1 }],
    ["events", {}],
  ];
  const { events } = rpc(["line.schem"], ...calls).at(-1);
  const rows = await page.rows("#events");
  assert.deepEqual(
    rows.map((row) => row.split(" | ")[1]),
    events.map(({ pos }) => pos.join()),
  );
  const lighting = rows.findIndex((row) => row.endsWith("redstone_lamp lit false → true"));
  for (let event = 1; event < lighting; event++) await page.click("#next-event");
  assert.equal(await page.stateAt("4,1,0"), "redstone_lamp[lit=false]");
  assert.ok((await page.find("#viewport", UNLIT_LAMP_TOP)).count > 0);
  await page.click("#next-event");
  assert.equal(await page.text("#block-state"), "redstone_lamp[lit=true]");
  assert.equal((await page.find("#viewport", UNLIT_LAMP_TOP)).count, 0);
  for (let event = 0; event <= lighting; event++) await page.click("#previous-event");
  assert.match(await page.text("#clock"), /^tick 0, event (\d+) of \1$/);
});

onBoth("a block is pinned, and tells why it changed and its net", async (page) => {
  await page.open("line.schem");
  await page.click("#controls >> text=Use");
  await page.step(4);
  await page.search("4,1,0");
  await page.press("f", "p", "q");
  assert.equal(await page.text("#ports"), "✕redstone_lamp 4,1,015");
  const told = whyAfterClick("line.schem", [4, 1, 0]);
  const steps = told.changes[0].chains[0].map(({ tick, pos }) => [String(tick), pos.join()]);
  assert.deepEqual(
    (await page.rows("#causes")).map((row) => row.split(" | ").slice(0, 2)),
    steps,
  );
  assert.ok((await page.find("#viewport", CYAN)).count > 0);
  await page.press("c");
  assert.equal(await page.text("#lit-count"), "1 wire, 2 other blocks");
  assert.ok((await page.find("#viewport", CONNECTED)).count > 0);

  await page.page.fill("#bus [name=bits]", "3");
  await page.type("#bus [name=step]", "-1,0,0");
  assert.equal(await page.text("#ports dd >> nth=1"), "7");
  await page.click("#to-start");
  assert.equal(await page.text("#ports dd >> nth=1"), "0");
  assert.equal(await page.page.isVisible("#why-panel"), true);
  await page.press("Delete");
  assert.equal(await page.page.isVisible("#why-panel"), false);
});

onBoth("a signal that dies is explained, and marked as a fault", async (page) => {
  await page.open("long.schem");
  await page.click("#controls >> text=Use");
  await page.step(4);
  await page.search("20,1,0");
  await page.click("#why-not");
  const why = whyAfterClick("long.schem", [20, 1, 0]);
  assert.ok((await page.rows("#causes"))[0].endsWith(why.missing.stops[0].message));
  await page.press("f");
  await page.click("#lint");
  const { findings } = rpc(["long.schem"], ["lint", {}])[0];
  assert.deepEqual(
    (await page.rows("#findings")).map((row) => row.split(" | ")[2]),
    findings.map((it) => it.message),
  );
  assert.ok((await page.find("#viewport", FAILED)).count > 0);
});

onBoth("a container is filled", async (page) => {
  await page.open(...example("shop"));
  await page.click("#controls >> text=pay");
  await page.page.fill("#give [name=count]", "2");
  await page.type("#give [name=item]", "Diamond");
  assert.match(await page.text("#block-facts"), /2 diamond/);
  await page.page.selectOption("#speed", "0");
  await page.click("#play");
  await page.shows("#controls li:has-text('tray')", "2 bread");
  await page.type("#give [name=item]", "dimond");
  assert.match(await page.text("#error-notice"), /has no item `dimond`/);
});

onBoth("a screen shows its lamps face on", async (page) => {
  await page.open("screen.schem");
  await page.press("v");
  const label = () => page.page.getAttribute("#lamps", "aria-label");
  assert.equal(await label(), "A screen of 4 by 4 lamps, 0 of them lit");
  await page.click("#controls >> text=Use");
  assert.equal(await label(), "A screen of 4 by 4 lamps, 3 of them lit");
  const [lit, middle] = [await page.find("#lamps", LIT_LAMP), await page.middle("#lamps")];
  assert.ok(lit.x < middle.x && lit.y < middle.y);
});

onBoth(
  "it fits a phone, and a tap works a lever",
  async (page) => {
    await page.open("line.schem");
    assert.equal(await page.page.evaluate(() => document.documentElement.scrollWidth), 390);
    await page.search("0,1,0");
    await page.page.evaluate(() => window.scrollTo(0, 0));
    const { x, y } = await page.middle("#viewport");
    if (PHONE.hasTouch) await page.page.touchscreen.tap(x, y + 10);
    else await page.clickAt({ x, y: y + 10 });
    await page.shows("#block-state", "powered=true");
  },
  PHONE,
);
