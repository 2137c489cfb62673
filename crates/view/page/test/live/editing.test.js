// Trying a fix: edits, undo, tests and downloads.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { folder, redwire } from "../browser.js";
import "./builds.js";
import { onBoth, rpc } from "./playing.js";

const GAP = [2, 1, 0];

/** Closes the gap with a repeater, by keyboard. */
async function mend(page) {
  await page.search(GAP.join());
  await page.press("3");
  await page.click("#palette [title=repeater]");
  await page.press("e", "r", "1");
}

onBoth("blocks are placed, turned and broken with the mouse, and that is undone", async (page) => {
  await page.open("gap.schem");
  await page.search("2,0,0");
  const { x, y } = await page.middle("#viewport");
  const [floor, states] = [{ x, y: y - 42 }, []];
  await page.click("#place-tool");
  await page.click("#palette [title=repeater]");
  for (const tool of ["place", "turn", "break"]) {
    await page.click(`#${tool}-tool`);
    await page.clickAt(floor);
    assert.equal(await page.page.inputValue("#position"), GAP.join());
    states.push(await page.text("#block-state"));
    await page.step(2);
  }
  const repeater = (facing) => `repeater[delay=1,facing=${facing},locked=false,powered=false]`;
  assert.deepEqual(states, [repeater("south"), repeater("west"), "air"]);
  for (const [keys, state] of [
    ["z", 1],
    ["z", 0],
    ["z", 2],
    ["Shift+z", 0],
    ["Shift+z", 1],
  ]) {
    await page.press(`Control+${keys}`);
    assert.equal(await page.text("#block-state"), states[state]);
  }
  await page.press("3", "e");
  assert.match(await page.text("#error-notice"), /cannot place .* another block is in the way/);
});

onBoth("a download is the run as the command has it, and goes on alike", async (page) => {
  await page.open("gap.schem");
  await mend(page);
  await page.click("#controls >> text=Use");
  await page.step(1);
  const done = [
    ["place", { pos: GAP, state: "repeater[facing=south]" }],
    ["turn", { pos: GAP }],
    ["click", { pos: [0, 1, 0] }],
    ["run", { ticks: 1 }],
  ];
  const then = [
    ["blocks", {}],
    ["run", { ticks: 1 }],
    ["blocks", {}],
    ["level", { pos: [4, 1, 0] }],
  ];
  const [now, , later, level] = rpc(["gap.schem"], ...done, ...then).slice(done.length);
  assert.equal(level, 15);
  for (const format of ["schem", "litematic"]) {
    const name = await page.download(`#download-${format}`);
    assert.equal(name, `gap-played.${format}`);
    assert.deepEqual(rpc([name], ...then), [now, 1, later, level]);
  }

  const deeds = await page.download("#download-actions");
  const question = JSON.stringify({ jsonrpc: "2.0", id: 0, method: "blocks" });
  const replayed = redwire(["rpc", "gap.schem"], readFileSync(join(folder, deeds)) + question);
  assert.deepEqual(JSON.parse(replayed).result, now);
  await page.open("line.schem");
  await page.open("gap.schem", deeds);
  assert.equal(await page.text("#title"), "gap.schem");
  await page.click("#to-end");
  assert.match(await page.stateAt(GAP.join()), /^repeater.*facing=west/);
  assert.deepEqual(page.questions, []);
});

onBoth(
  "a dropped testbench fails as it does in the command, and passes with the fix",
  async (page) => {
    await page.open("gap.schem");
    await page.open("gap.toml");
    await page.click("#run-tests");
    const test = await page.text("#tests span");
    assert.equal(await page.text("#tests pre"), rpc(["gap.toml"], ["test", { test }])[0].failure);
    await page.click("text=Watch it");
    await page.page
      .frameLocator("#replay-page")
      .locator("#failure", { hasText: "y == 1" })
      .waitFor();
    await page.click("#replay >> text=Close");

    await mend(page);
    await page.click("[data-port=a] >> text=Flip");
    assert.equal(await page.text("#tests .outcome"), "");
    await page.click("#run-tests");
    assert.match(await page.text("#tests .outcome"), /^✓ passed/);
    assert.equal(await page.text("#test-subject"), "On the build with your 2 edits.");
  },
);

onBoth("edits are not lost without a warning", async (page) => {
  await page.open("gap.schem");
  await page.step(2);
  await mend(page);
  await page.page.selectOption("#game", "1.20.4");
  await page.drawn();
  assert.match(await page.stateAt(GAP.join()), /^repeater.*facing=west/);

  page.agrees = false;
  await page.open("line.schem");
  await page.click("#controls >> text=Use");
  assert.match(page.questions[0], /not downloaded your 2 edits/);
  assert.match(page.questions[1], /gone back to before 2 of your edits/);
  await page.click("#to-end");
  assert.equal(await page.text("#title"), "gap.schem");
  assert.match(await page.text("#block-state"), /^repeater/);
  const stays = () => !window.dispatchEvent(new Event("beforeunload", { cancelable: true }));
  assert.equal(await page.page.evaluate(stays), true);
  await page.download("#download-schem");
  assert.equal(await page.page.evaluate(stays), false);
});

onBoth("a test that does not end is stopped, and the edits stay", async (page) => {
  await page.open("endless.toml", "clock.schem");
  await page.search("3,1,0");
  await page.press("Delete");
  await page.step(3);
  await page.page.click("#run-tests");
  await page.shows("#tests", "Running…");
  await page.page.waitForTimeout(300);
  await page.click("#stop-tests");
  assert.doesNotMatch(await page.text("#tests"), /Running|passed|failed/);
  assert.deepEqual([await page.tick(), await page.text("#block-state")], [3, "air"]);
});

onBoth(
  "edits outlast a testbench with a mistake, and undo asks before it drops any",
  async (page) => {
    await page.open("gap.schem");
    await mend(page);
    await page.open("broken.toml");
    await page.open("gap.toml");
    await page.click("#to-end");
    assert.match(await page.stateAt(GAP.join()), /^repeater/);
    assert.deepEqual(page.questions, []);

    await page.press("c");
    const net = await page.text("#lit-count");
    await page.step(1);
    await page.press("Delete");
    assert.notEqual(await page.text("#lit-count"), net);
    await page.click("#previous-tick");
    assert.equal(await page.text("#lit-count"), net);
    page.agrees = false;
    await page.click("#undo");
    assert.match(page.questions[0], /gone back to before 1 of your edits/);
    await page.click("#open");
    await page.press("Delete");
    await page.click("#back");
    assert.match(await page.text("#block-state"), /^repeater.*facing=west/);
  },
);
