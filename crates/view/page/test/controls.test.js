import assert from "node:assert/strict";
import { test } from "node:test";
import { view, viewOn } from "./browser.js";
import { LINE, STONE_TOP, UNLIT_LAMP_TOP } from "./circuits.js";

const PHONE = { viewport: { width: 390, height: 720 }, hasTouch: true, isMobile: true };

test("a control keeps the keys that it needs, and no others", async (t) => {
  const viewer = await view(t, ...LINE);
  const { page } = viewer;
  await page.focus("#speed");
  await viewer.press("ArrowDown", "ArrowDown", "ArrowRight", "ArrowRight");
  assert.deepEqual([await page.inputValue("#speed"), await viewer.tick()], ["100", 1]);
  await viewer.press("Space");
  assert.equal(await viewer.tick(), 10);

  await page.focus("#hide-inert");
  await viewer.press("Space");
  assert.ok(await page.isChecked("#hide-inert"));
  await page.focus("#previous-tick");
  await viewer.press("Space");
  assert.equal(await viewer.tick(), 9);
});

test("an event on and an event back return to a tick that has none", async (t) => {
  const viewer = await view(t, ...LINE);
  await viewer.page.fill("#scrubber", "4");
  await viewer.press("Shift+ArrowRight");
  assert.equal(await viewer.tick(), 6);
  await viewer.press("Shift+ArrowLeft");
  assert.equal(await viewer.tick(), 4);
  await viewer.press("Shift+ArrowLeft", "Shift+ArrowRight");
  assert.equal(await viewer.tick(), 4);
});

test("the first screen invites you to play", async (t) => {
  const viewer = await view(t, "line.toml", "a=1");
  await viewer.page.selectOption("#speed", "100");
  await viewer.click("#invitation");
  assert.deepEqual(await viewer.page.locator("#ports dd").allTextContents(), ["1", "1"]);
  assert.ok(await viewer.page.isHidden("#invitation"));
});

test("a press at the edge of the waveforms does not run away", async (t) => {
  const viewer = await view(t, "line.toml", "a=1", "--ticks", "5000");
  const [{ mouse }, { x, y, width }] = [viewer.page, await viewer.box("#traces")];
  await mouse.move(x + width - 20, y + 10);
  await mouse.down();
  await viewer.drawn();
  const pressed = await viewer.tick();
  await mouse.move(x + width - 19, y + 10);
  await viewer.drawn();
  assert.ok(pressed > 600 && Math.abs((await viewer.tick()) - pressed) <= 2);
});

test("among many ports the failing one and the ruler show, and values are whole", async (t) => {
  const viewer = await view(t, "ports.toml");
  const [waves, ruler, failed] = await Promise.all(
    ["#waves", "#ruler", "#ports .failed"].map((part) => viewer.box(part)),
  );
  assert.ok(Math.abs(ruler.y - waves.y) < 1);
  assert.ok(failed.y > ruler.y && failed.y + failed.height <= waves.y + waves.height + 1);
  const wide = viewer.page.locator("#ports dd").first();
  assert.equal(await wide.textContent(), "18446744073709551615");
  assert.ok(await wide.evaluate((value) => value.scrollWidth <= value.clientWidth));
});

test("a buried block that is searched for is centred and uncovered", async (t) => {
  const viewer = await view(t, "buried.schem", "--ticks", "0");
  const middle = await viewer.middle("#viewport");
  await viewer.search("1,2,1");
  const lamp = await viewer.find("#viewport", UNLIT_LAMP_TOP);
  assert.ok(lamp.count > 200 && Math.hypot(lamp.x - middle.x, lamp.y - middle.y) < 60);

  await viewer.search("2,2,4");
  await viewer.page.mouse.move(middle.x, middle.y + 8);
  assert.equal(await viewer.text("#pointed"), "2,2,4 redstone_wire");
});

test("hiding inert blocks keeps one that a piston moves", async (t) => {
  const viewer = await view(t, "door.schem", "--use", "0,1,0");
  const stone = async () => (await viewer.find("#viewport", STONE_TOP)).count;
  const all = await stone();
  await viewer.press("i");
  for (const key of ["Home", "End"]) {
    await viewer.press(key);
    const left = await stone();
    assert.ok(left > 1000 && left < all, `${left} of ${all} pixels at ${key}`);
  }
});

test("the compass turns with the view, and a legend opens", async (t) => {
  const viewer = await view(t, ...LINE);
  const north = async () => (await viewer.middle("#north")).y - (await viewer.middle("#south")).y;
  assert.ok((await north()) < -20);
  await viewer.press(...Array(16).fill("a"));
  assert.ok((await north()) > 20);
  await viewer.press("l");
  assert.ok((await viewer.middle("#east")).x - (await viewer.middle("#west")).x > 39);
  await viewer.click("#show-legend");
  assert.ok(await viewer.page.isVisible("#legend"));
});

test("on a phone the panels stack, a pinch zooms and two fingers pan", async (t) => {
  const viewer = await viewOn(PHONE, t, ...LINE);
  const [scene, panels] = [await viewer.box("#viewport"), await viewer.box("aside")];
  assert.deepEqual([scene.width, panels.width], [390, 390]);
  assert.ok(panels.y >= scene.y + scene.height);

  const session = await viewer.page.context().newCDPSession(viewer.page);
  const { y } = await viewer.middle("#viewport");
  const slide = async (from, to) => {
    for (const [type, fingers] of Object.entries({
      touchStart: from,
      touchMove: to,
      touchEnd: [],
    })) {
      const touchPoints = fingers.map((x, id) => ({ x, y, id }));
      await session.send("Input.dispatchTouchEvent", { type, touchPoints });
    }
    await viewer.drawn();
    return viewer.find("#viewport", UNLIT_LAMP_TOP);
  };
  const first = await viewer.find("#viewport", UNLIT_LAMP_TOP);
  const pinched = await slide([115, 275], [75, 315]);
  assert.ok(pinched.count > first.count * 2, `${first.count} pixels became ${pinched.count}`);
  const panned = await slide([150, 250], [90, 190]);
  assert.ok(Math.abs(panned.x - (pinched.x - 60)) < 15 && Math.abs(panned.y - pinched.y) < 3);
});
