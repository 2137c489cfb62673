// Makes pages with the real command, and drives them in headless Chromium.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

export const folder = mkdtempSync(join(tmpdir(), "redwire-viewer-"));
const browser = await chromium.launch({
  executablePath:
    process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
  // WebGL in software, for machines with no graphics card.
  args: ["--enable-unsafe-swiftshader"],
});
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

/** Runs `redwire view` and opens its page. The test fails on any error or request to a network. */
export function view(test, ...args) {
  return viewOn({ viewport: { width: 1100, height: 700 } }, test, ...args);
}

/** The same on a device, which is given as Playwright's options for a page. */
export async function viewOn(device, test, ...args) {
  const file = join(folder, "page.html");
  execFileSync(process.env.REDWIRE ?? "redwire", ["view", ...args, "-o", file], {
    cwd: folder,
    stdio: "pipe",
  });
  const page = await browser.newPage({ ...device, offline: true });
  const faults = [];
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on(
    "console",
    (message) => /INVALID_|GL_ERROR/.test(message.text()) && faults.push(message.text()),
  );
  page.on("pageerror", (error) => faults.push(String(error)));
  page.on(
    "request",
    (request) => /^(file|data):/.test(request.url()) || faults.push(request.url()),
  );
  test.after(async () => {
    await page.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(pathToFileURL(file).href);
  const viewer = new Viewer(page);
  await viewer.drawn();
  return viewer;
}

class Viewer {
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
    return Number((await this.text("#clock")).match(/\d+/)[0]);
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
