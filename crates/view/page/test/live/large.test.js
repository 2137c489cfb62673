// A build that is too large to be sent whole.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { LIT_LAMP } from "../circuits.js";
import { ROOT, onBoth, rpc } from "./playing.js";

const BACKGROUND = [0x1b, 0x1f, 0x27];
const cpu = join(ROOT, "../shared/builds/riscv-cpu");
const skip = !existsSync(`${cpu}.schem`) && "there is no ../shared";

onBoth(
  "riscv-cpu opens whole, and runs as it does in the command",
  async (page) => {
    page.page.setDefaultTimeout(120_000);
    await page.click("#example-adder");
    await page.open(`${cpu}.toml`, `${cpu}.schem`);
    const { width, height } = await page.box("#viewport");
    const empty = (await page.find("#viewport", BACKGROUND)).count / (width * height);
    assert.ok(empty > 0.4 && empty < 0.9, `${empty} of the view is empty`);
    await page.press("v");
    assert.match(await page.page.getAttribute("#lamps", "aria-label"), /64 by 64/);
    await page.click("[data-port=start] >> text=Flip");
    await page.page.selectOption("#speed", "0");
    await page.click("#play");
    await page.shows("#clock", /[2-9]\d\d,\d\d\d/);
    await page.click("#play");
    // The picture takes a minute, and the registers change at once.
    await page.page.selectOption("#screen-choice", { index: 4 });
    await page.drawn();
    const corners = (await page.page.inputValue("#screen-choice")).match(/\d+,\d+,\d+/g);
    const [ticks, box] = [await page.tick(), corners.map((corner) => JSON.parse(`[${corner}]`))];
    const run = [
      ["press", { port: "start" }],
      ["run", { ticks }],
      ["blocks", { box }],
    ];
    const lit = rpc([`${cpu}.toml`], ...run)[2].filter(([, state]) =>
      state.endsWith("lamp[lit=true]"),
    );
    assert.match(
      await page.page.getAttribute("#lamps", "aria-label"),
      RegExp(` ${lit.length} of them`),
    );
    assert.ok((await page.find("#lamps", LIT_LAMP)).count > 0);
    await page.click("#previous-tick");
    assert.equal(await page.tick(), ticks - 1);
  },
  { skip },
);
