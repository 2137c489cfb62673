// Opening files, good and bad.

import assert from "node:assert/strict";
import { truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { folder, redwire } from "../browser.js";
import { MARKUP, UNLIT_LAMP_TOP } from "../circuits.js";
import { files } from "./builds.js";
import { onBoth } from "./playing.js";

onBoth("an example opens, and runs at the game's speed", async (page) => {
  await page.click("#example-adder");
  assert.equal(await page.text("#title"), "adder.schem");
  assert.ok((await page.find("#viewport", UNLIT_LAMP_TOP)).count > 0);
  await page.type("[data-port=a] input", "9");
  await page.shows("[data-port=sum] output", /^9$/);
  await page.shows("#rate", "ticks/s");
});

onBoth("a file that is dropped opens, in every format", async (page) => {
  const bytes = [...files["line.schem"]];
  await page.page.evaluate((bytes) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([new Uint8Array(bytes)], "my <b>line & 100%.schem"));
    window.dispatchEvent(new DragEvent("drop", { dataTransfer }));
  }, bytes);
  await page.drawn();
  assert.equal(await page.text("#title"), "my <b>line & 100%.schem");
  for (const name of ["line.litematic", "line.nbt", "line.schematic"]) {
    redwire(["convert", "line.schem", name]);
    await page.open(name);
    assert.equal(await page.text("#title"), name);
    assert.match(await page.stateAt("2,1,0"), /^repeater\[delay=1,facing=west/);
  }
});

onBoth("a warning comes with its remedy, and the version can be changed", async (page) => {
  await page.open("stale.schem");
  const told = JSON.parse(redwire(["info", "stale.schem", "--json"])).warnings;
  assert.deepEqual(await page.page.locator("#warnings p").allTextContents(), told);
  assert.equal(await page.stateAt("1,1,0"), "redstone_lamp[lit=true]");
  await page.click("text=Settle it >> nth=0");
  assert.equal(await page.text("#block-state"), "redstone_lamp[lit=false]");
  assert.equal(await page.page.isVisible("text=Settle it"), false);
  await page.page.selectOption("#game", "1.21.4");
  await page.drawn();
  assert.equal(await page.page.inputValue("#game"), "1.21.4");
  assert.match(await page.text("#subtitle"), /settled/);
});

onBoth("a bad file gets its message, and the open build stays", async (page) => {
  writeFileSync(join(folder, "huge.schem"), "");
  truncateSync(join(folder, "huge.schem"), 400 << 20);
  await page.open("line.schem");
  await page.search("2,1,0");
  await page.press("Delete");
  const problems = {
    "junk.schem": /cannot read junk.schem: it is not a Sponge/,
    "empty.litematic": /cannot read empty.litematic: it is damaged: it is empty/,
    "short.schem": /cannot read short.schem: it is damaged/,
    "broken.toml": /broken.toml:1:9/,
    "sculk.schem": /not modelled: .*sculk_sensor.* 1,1,0/,
  };
  for (const [name, problem] of Object.entries(problems)) {
    await page.open(name);
    assert.match(await page.text("#opening-problem"), problem);
    await page.click("#opening >> text=Close");
  }
  await page.open("huge.schem");
  assert.match(await page.text("#error-notice"), /huge.schem is past the limit of 384 MiB/);
  await page.click("#to-end");
  assert.equal(await page.text("#title"), "line.schem");
  assert.equal(await page.stateAt("2,1,0"), "air");

  await page.open("sculk.schem");
  await page.click("text=Treat them as stone");
  assert.equal(await page.stateAt("1,1,0"), "stone");
});

onBoth("a testbench gets only the files that are dropped", async (page) => {
  // The server's own folder has the file.
  await page.open("gap.toml");
  assert.match(await page.text("#opening-problem"), /cannot read gap.schem: drop it on the page/);
  await page.open("gap.schem");
  assert.equal(await page.port("y"), "0");

  const secret = JSON.stringify(join(folder, "junk.schem"));
  writeFileSync(join(folder, "prying.toml"), `include = ${secret}`);
  await page.open("prying.toml");
  assert.match(await page.text("#opening-problem"), /junk.schem: drop it on the page/);
});

onBoth("text from files stays text", async (page) => {
  await page.open("markup.schem");
  await page.search("0,1,0");
  assert.ok((await page.text("#block-facts")).includes(MARKUP));
  await page.open("gap.toml", "gap.schem");
  assert.equal(await page.text("#tests span"), MARKUP);
});
