import assert from "node:assert/strict";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { view } from "./browser.js";
import { ITEM, LINE } from "./circuits.js";

const ADDER = fileURLToPath(new URL("../../../../examples/adder.toml", import.meta.url));

test("a cause outside the box has its tick, no state, and stays in its chain", async (t) => {
  const viewer = await view(t, ADDER, "--from", "a=7", "b=1", "--box", "12,0,24:14,1,30");
  await viewer.press("End");
  await viewer.search("14,1,28");
  const chain = await viewer.rows("#causes");
  const index = chain.findIndex((row) => row.includes("| 5,1,5 |"));
  await viewer.click(`#causes li:nth-child(${index + 1}) button`);
  assert.equal(await viewer.tick(), parseInt(chain[index]));
  assert.ok((await viewer.tick()) > 0);
  assert.match(await viewer.text("#block-state"), /^5,1,5 is outside the box/);
  assert.equal(await viewer.text("#history"), "Not recorded outside the box.");
  await viewer.press("ArrowRight");
  assert.deepEqual(await viewer.rows("#causes"), chain);
  assert.equal(await viewer.text("#causes-title"), "Causes of the change at 14,1,28 in tick 36");

  await viewer.search("0,0,0");
  assert.match(await viewer.text("#block-state"), /^0,0,0 is outside the box/);
});

test("a search that finds nothing empties the panel", async (t) => {
  const viewer = await view(t, ...LINE);
  for (const [typed, answer] of [
    ["4,5,0", "No block is at 4,5,0 in ticks 0 to 10."],
    ["4,1", "A position is three whole numbers, as in 12,4,-7."],
  ]) {
    await viewer.search("5,1,0");
    await viewer.search(typed);
    assert.equal(await viewer.text("#block-state"), answer);
    for (const part of ["#block-details", "#sign"]) assert.ok(await viewer.page.isHidden(part));
  }
});

test("an item is drawn, named and listed until a hopper takes it", async (t) => {
  const viewer = await view(t, "item.schem");
  assert.deepEqual(await viewer.rows("#entities"), ["0.50,3.50,0.50 | item 1: 3 stone"]);
  await viewer.press("n", "ArrowRight");
  assert.deepEqual(await viewer.rows("#entities"), ["0.50,3.46,0.50 | item 1: 3 stone"]);
  const { x, y } = await viewer.find("#viewport", ITEM);
  await viewer.page.mouse.move(x, y);
  assert.match(await viewer.text("#pointed"), /item 1: 3 stone$/);

  await viewer.press("End");
  assert.equal(await viewer.text("#entities"), "None.");
  assert.equal((await viewer.find("#viewport", ITEM)).count, 0);
  await viewer.search("0,0,0");
  assert.match((await viewer.rows("#history")).join(), /takes 3 from item 1 \(stone\)/);
});

test("a sign's text goes with the sign", async (t) => {
  const viewer = await view(t, "sign.schem", "--use", "0,0,0", "--use", "0,0,0@6");
  await viewer.search("2,1,0");
  assert.equal(await viewer.text("#sign"), "words");
  await viewer.press("End");
  assert.ok(await viewer.page.isHidden("#sign"));
});

test("warnings from loading are listed", async (t) => {
  const viewer = await view(t, "stale.schem");
  assert.match(await viewer.page.innerText("#general-warnings"), /not at rest/);
});

test("a failure outside the ticks is told, and not marked", async (t) => {
  const viewer = await view(t, "ports.toml", "--ticks", "3");
  assert.match(await viewer.page.innerText("#failure"), /fails at tick 8.* ticks 0 to 3/);
  assert.equal(await viewer.page.locator("#ports .failed").count(), 0);
});

test("a pending tick leads to the moment at which it fires", async (t) => {
  const viewer = await view(t, ...LINE);
  await viewer.press("ArrowRight");
  await viewer.click("#pending button");
  assert.match(await viewer.text("#clock"), /^tick 2, event 1 of/);
  assert.equal(await viewer.page.inputValue("#position"), "1,1,0");
});

test("a long chain of causes can be listed whole, and clicked while it plays", async (t) => {
  const viewer = await view(t, "chain.schem", "--use", "0,1,0", "--ticks", "100000");
  await viewer.page.fill("#scrubber", "300");
  await viewer.search("131,1,0");
  assert.equal(await viewer.text("#causes .offer"), "32 earlier…");
  await viewer.click("#causes .offer");
  const chain = await viewer.rows("#causes");
  assert.equal(chain.length, 132);
  assert.match(chain[0], /lever/);

  const { mouse } = viewer.page;
  const row = await viewer.box("#history");
  await viewer.page.selectOption("#speed", "100");
  await viewer.page.click("#play");
  await mouse.move(row.x + 50, row.y + 5);
  await mouse.down();
  await viewer.page.evaluate(() => new Promise((resolve) => setTimeout(resolve, 100)));
  await mouse.up();
  await viewer.drawn();
  assert.equal(await viewer.tick(), 260);
  assert.equal(await viewer.page.getAttribute("#play", "aria-pressed"), "false");
});

test("an event that is clicked stays under the pointer", async (t) => {
  const viewer = await view(t, "busy.schem", "--use", "0,1,0", "--use", "0,1,0@1");
  await viewer.press("End");
  const list = await viewer.box("#events");
  for (const y of [list.y + 10, list.y + list.height - 20]) {
    const point = { x: list.x + 100, y };
    const under = () =>
      viewer.page.evaluate(({ x, y }) => {
        const row = document.elementFromPoint(x, y).closest("button");
        return [row.textContent, row.getBoundingClientRect().top, row.matches(".current")];
      }, point);
    const [text, top] = await under();
    await viewer.clickAt(point);
    assert.deepEqual(await under(), [text, top, true]);
  }
});
