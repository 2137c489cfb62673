import assert from "node:assert/strict";
import { test } from "node:test";
import { view } from "./browser.js";
import { CONNECTED } from "./circuits.js";

test("a fan goes as deep as asked and as far as the signal, and a net is whole", async (t) => {
  const viewer = await view(t, "long.schem");
  const pixels = async () => (await viewer.find("#overlay", CONNECTED)).count;
  await viewer.search("0,1,0");
  await viewer.press("f");
  assert.equal(await pixels(), 0);

  await viewer.click("#fan-out");
  assert.equal(await viewer.text("#lit-count"), "1 wire, 1 other block");
  const near = await pixels();
  assert.ok(near > 0);
  await viewer.page.fill("#depth", "2");
  await viewer.drawn();
  assert.equal(await viewer.text("#lit-count"), "16 wires, 1 other block");
  assert.ok((await pixels()) > 3 * near);

  await viewer.search("20,1,0");
  assert.equal(await viewer.text("#lit-count"), "Nothing");
  await viewer.press("b");
  assert.equal(await viewer.text("#lit-count"), "15 wires, 0 other blocks");
  await viewer.search("5,1,0");
  await viewer.press("c");
  assert.equal(await viewer.text("#lit-count"), "16 wires, 2 other blocks");
  await viewer.press("c");
  assert.equal(await pixels(), 0);
});

test("connections stay inside the box", async (t) => {
  const viewer = await view(t, "long.schem", "--box", "0,0,0:6,1,0");
  await viewer.search("2,1,0");
  await viewer.press("o");
  assert.equal(await viewer.text("#lit-count"), "4 wires, 0 other blocks in the box");
});
