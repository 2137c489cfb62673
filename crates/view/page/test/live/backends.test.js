// What only one of the back ends does.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { folder, visit } from "../browser.js";
import { IS_FIREFOX, launch } from "../launch.js";
import { rowSchematic, schematic } from "../schematic.js";
import { LEVER, files } from "./builds.js";
import { inWorker, onServer } from "./playing.js";

test("the server's file is opened again when it changes", async (context) => {
  const save = (contents) => writeFileSync(join(folder, "watched.schem"), contents);
  const row = (block) => rowSchematic([LEVER, block, "stone"]);
  save(row("glass"));
  const page = await onServer(context, { args: ["watched.schem"] });
  assert.equal(await page.stateAt("1,1,0"), "glass");
  save(row("dirt"));
  await page.shows("#block-state", "dirt");

  save(files["short.schem"]);
  await page.shows("#opening-problem", "it is damaged");
  save(row("obsidian"));
  await page.shows("#block-state", "obsidian");
  await page.drawn();

  await page.search("2,1,0");
  await page.press("Delete");
  save(row("bricks"));
  await page.click("text=Reload, and make them again");
  assert.deepEqual([await page.stateAt("1,1,0"), await page.stateAt("2,1,0")], ["bricks", "air"]);

  await page.download("#download-schem");
  await page.page.reload();
  await page.drawn();
  assert.equal(await page.stateAt("2,1,0"), "air");
});

test("a lost connection is told, and the edits can be saved", async (context) => {
  const page = await onServer(context, { args: ["line.schem"], expected: /ERR_|NetworkError/ });
  await page.search("2,1,0");
  await page.press("Delete");
  page.server.kill();
  await page.shows("#lost-notice", "The connection to `redwire play` is lost");
  const saved = readFileSync(join(folder, await page.download("text=Download my edits")), "utf8");
  assert.deepEqual(JSON.parse(saved.trim().split("\n").at(-1)).params, {
    pos: [2, 1, 0],
    state: "air",
  });
});

test("a second tab takes the server's run from the first", async (context) => {
  const first = await onServer(context, { args: ["line.schem"], expected: /409/ });
  const second = await visit(context, first.page.url(), {});
  await second.locator("#title", { hasText: "line.schem" }).waitFor();
  await first.shows("#lost-notice", "The run is now in another tab");
});

const skip = IS_FIREFOX && "only Chromium has a flag that limits the memory";

test(
  "a worker that runs out of memory says so, and gets the edits back",
  { skip },
  async (context) => {
    const side = 120;
    const layer = (block) => Array(side).fill(Array(side).fill(block));
    const layers = Array.from({ length: 60 }, (_, y) => layer(y % 2 ? "repeater" : "stone"));
    writeFileSync(join(folder, "heavy.schem"), schematic(layers));
    const small = await launch({ chromiumFlags: ["--js-flags=--wasm-max-mem-pages=384"] });
    const page = await inWorker(context, { on: small }).finally(() =>
      context.after(() => small.close()),
    );
    await page.open("line.schem");
    await page.search("2,1,0");
    await page.press("Delete");
    await page.open("heavy.schem");
    assert.match(await page.text("#opening-problem"), /run out of the memory/);
    await page.click("#opening >> text=Close");
    await page.click("text=Start again, with my edits");
    assert.deepEqual(
      [await page.text("#title"), await page.text("#block-state")],
      ["line.schem", "air"],
    );
    assert.equal(await page.page.isVisible("#lost-notice"), false);
  },
);
