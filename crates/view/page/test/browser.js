// Drives pages in headless Chromium, or in the Firefox that FIREFOX names.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { pathToFileURL } from "node:url";
import { launch } from "./launch.js";

export const REDWIRE = process.env.REDWIRE ?? "redwire";
export const LAPTOP = { viewport: { width: 1100, height: 700 } };
export const folder = mkdtempSync(join(tmpdir(), "redwire-pages-"));
export const downloadsPath = mkdtempSync(join(folder, "downloads-"));
const browser = await launch({ downloadsPath });
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

/** Runs the real command in the tests' folder, and gives what it prints. */
export function redwire(args, input = "") {
  return execFileSync(REDWIRE, args, { cwd: folder, input, encoding: "utf8", stdio: "pipe" });
}

/** Runs `redwire view` and opens its page. */
export function view(test, ...args) {
  return viewOn(LAPTOP, test, ...args);
}

/** The same on a device, which is given as Playwright's options for a page. */
export async function viewOn(device, test, ...args) {
  const file = join(folder, "page.html");
  redwire(["view", ...args, "-o", file]);
  const viewer = new Driven(await visit(test, pathToFileURL(file).href, device));
  await viewer.drawn();
  return viewer;
}

/** The test fails on any error that it does not expect, and on any request to another address. */
export async function visit(test, address, { on = browser, expected = /^$/, ...device }) {
  const page = await on.newPage(device);
  page.setDefaultTimeout(Number(process.env.PATIENCE_MS ?? 30_000));
  const faults = [];
  page.on("console", (message) => {
    const isFault = message.type() === "error" || /INVALID_|GL_ERROR/.test(message.text());
    if (isFault && !expected.test(message.text())) faults.push(message.text());
  });
  page.on("pageerror", (error) => faults.push(String(error)));
  page.on("request", (request) => {
    const isOwn = /^(data|blob):/.test(request.url()) || request.url().startsWith(address);
    if (!isOwn) faults.push(request.url());
  });
  test.after(async () => {
    await page.context().close();
    assert.deepEqual(faults, []);
  });
  await page.goto(address);
  return page;
}

export class Driven {
  constructor(page) {
    this.page = page;
  }

  drawn() {
    return this.page.waitForSelector("body[aria-busy=false]");
  }

  async press(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
    await this.drawn();
  }

  async click(selector) {
    await this.page.click(selector);
    await this.drawn();
  }

  async clickAt({ x, y }) {
    await this.page.mouse.click(x, y);
    await this.drawn();
  }

  async search(position) {
    await this.page.fill("#position", position);
    await this.press("Enter");
  }

  box(selector) {
    return this.page.locator(selector).boundingBox();
  }

  async middle(selector) {
    const { x, y, width, height } = await this.box(selector);
    return { x: x + width / 2, y: y + height / 2 };
  }

  async tick() {
    return Number((await this.text("#clock")).match(/[\d,]+/)[0].replaceAll(",", ""));
  }

  text(selector) {
    return this.page.textContent(selector);
  }

  rows(list) {
    const columns = (buttons) =>
      buttons.map(({ children }) => [...children].map((c) => c.textContent).join(" | "));
    return this.page.$$eval(`${list} button:not(.offer)`, columns);
  }

  /** How many pixels of an element have a colour on the screen, and the middle one of them. */
  async find(selector, colour) {
    const element = this.page.locator(selector);
    const [box, shot] = [await element.boundingBox(), await element.screenshot()];
    const search = async ([base64, colour]) => {
      const bytes = Uint8Array.from(atob(base64), (char) => char.charCodeAt(0));
      const image = await createImageBitmap(new Blob([bytes]));
      const pen = new OffscreenCanvas(image.width, image.height).getContext("2d");
      pen.drawImage(image, 0, 0);
      const { data } = pen.getImageData(0, 0, image.width, image.height);
      const found = [];
      for (let at = 0; at < data.length; at += 4) {
        if (colour.every((value, channel) => Math.abs(data[at + channel] - value) < 3))
          found.push(at / 4);
      }
      const middle = found[found.length >> 1];
      return { count: found.length, x: middle % image.width, y: Math.floor(middle / image.width) };
    };
    const { count, x, y } = await this.page.evaluate(search, [shot.toString("base64"), colour]);
    return { count, x: box.x + x, y: box.y + y };
  }
}
