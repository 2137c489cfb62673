// Starts the browser: Chromium, or the Firefox that FIREFOX names.

import { execFileSync } from "node:child_process";
import { chromium, firefox } from "playwright-core";

export const IS_FIREFOX = process.env.FIREFOX !== undefined;

export function launch({ downloadsPath, chromiumFlags = [] } = {}) {
  if (IS_FIREFOX) {
    // With no display, Firefox has no WebGL.
    const [executablePath, headless] = [process.env.FIREFOX, !process.env.DISPLAY];
    const firefoxUserPrefs = { "webgl.force-enabled": true };
    return firefox.launch({
      channel: "moz-firefox",
      executablePath,
      headless,
      firefoxUserPrefs,
      downloadsPath,
    });
  }
  return chromium.launch({
    executablePath:
      process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
    // WebGL in software, for machines with no graphics card.
    args: ["--enable-unsafe-swiftshader", ...chromiumFlags],
  });
}
