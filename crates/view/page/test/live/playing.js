// Opens the live page on either back end. REDWIRE_HTML names the one with the engine in it.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, renameSync } from "node:fs";
import { resolve } from "node:path";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { fileURLToPath, pathToFileURL } from "node:url";
import { Driven, LAPTOP, REDWIRE, downloadsPath, folder, redwire, visit } from "../browser.js";
import { IS_FIREFOX } from "../launch.js";

export const ROOT = fileURLToPath(new URL("../../../../..", import.meta.url));
const HTML = process.env.REDWIRE_HTML ?? resolve(ROOT, "target/web/redwire.html");

export async function inWorker(context, options = {}) {
  const page = await visit(context, pathToFileURL(HTML).href, { ...LAPTOP, ...options });
  return new Playing(page).ready();
}

export async function onServer(context, { args = [], ...options } = {}) {
  const stdio = ["ignore", "pipe", "ignore"];
  const server = spawn(REDWIRE, ["play", "--no-open", ...args], { cwd: folder, stdio });
  const address = String((await once(server.stdout, "data"))[0]).trim();
  const page = await visit(context, address, { ...LAPTOP, ...options }).finally(() =>
    context.after(() => server.kill()),
  );
  return Object.assign(await new Playing(page).ready(), { server });
}

/** A test for each back end. */
export function onBoth(name, body, { skip, ...options } = {}) {
  for (const open of [inWorker, onServer])
    test(`${name} (${open.name})`, { skip }, async (context) => body(await open(context, options)));
}

/** What `redwire rpc` gives for each call, which is a method and its parameters. */
export function rpc(args, ...calls) {
  const lines = calls.map(([method, params]) =>
    JSON.stringify({ jsonrpc: "2.0", id: 0, method, params }),
  );
  const replies = redwire(["rpc", ...args], lines.join("\n"))
    .trim()
    .split("\n")
    .map(JSON.parse);
  return replies.map(({ result, error }) => {
    if (error) throw new Error(error.message);
    return result;
  });
}

/** Playwright does not hear of a download in Firefox, so its folder is watched. */
async function arrivedFile() {
  for (let tries = 0; tries < 100; tries++) {
    await setTimeout(200);
    const [name, ...parts] = readdirSync(downloadsPath);
    if (!name || parts.length > 0 || name.endsWith(".part")) continue;
    renameSync(resolve(downloadsPath, name), resolve(folder, name));
    return name;
  }
  throw new Error("nothing was downloaded");
}

class Playing extends Driven {
  /** What the page has asked, and whether the answer is yes. */
  questions = [];
  agrees = true;

  async ready() {
    this.page.on("dialog", (dialog) => {
      this.questions.push(dialog.message());
      return this.agrees ? dialog.accept() : dialog.dismiss();
    });
    await this.drawn();
    return this;
  }

  /** Picks files. If they open, it pauses and goes to the very start. */
  async open(...names) {
    await this.page.evaluate(() => {
      document.querySelector("#picker").addEventListener("change", () => (window.picked = true));
      window.picked = false;
    });
    await this.page.setInputFiles(
      "#picker",
      names.map((name) => resolve(folder, name)),
    );
    await this.page.waitForFunction(() => window.picked);
    await this.drawn();
    if (!(await this.page.isVisible("#opening, #welcome >> visible=true")))
      await this.click("#to-start");
  }

  async type(selector, text) {
    await this.page.fill(selector, text);
    await this.press("Enter");
    await this.page.locator(selector).blur();
  }

  async step(ticks) {
    await this.page.$eval(
      "#next-tick",
      (button, ticks) => {
        for (let tick = 0; tick < ticks; tick++) button.click();
      },
      ticks,
    );
    await this.drawn();
  }

  async stateAt(position) {
    await this.search(position);
    return this.text("#block-state");
  }

  port(name) {
    return this.page.$eval(`[data-port=${name}] > :nth-child(2)`, ({ value }) => value);
  }

  /** Gives the name of the file, in the tests' folder. */
  async download(button) {
    if (button.startsWith("#download")) await this.click("#download");
    if (IS_FIREFOX) return this.click(button).then(arrivedFile);
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.click(button)]);
    await download.saveAs(resolve(folder, download.suggestedFilename()));
    return download.suggestedFilename();
  }

  shows(selector, text) {
    return this.page.locator(selector, { hasText: text }).waitFor();
  }
}
