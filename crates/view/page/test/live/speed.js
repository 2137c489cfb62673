// A benchmark: how fast the page runs riscv-cpu in WebAssembly while it shows its screen, against
// the command. `npm run speed` runs it, with REDWIRE naming a release build.

import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { launch } from "../launch.js";

const ROOT = new URL("../../../../../", import.meta.url);
const cpu = fileURLToPath(new URL("../shared/builds/riscv-cpu", ROOT));
const [RUNS, SECONDS] = [3, 15];

function secondsOfCommand(ticks) {
  const args = ["run", `${cpu}.schem`, "--use", "183,4,103", "--ticks", String(ticks)];
  const began = performance.now();
  execFileSync(process.env.REDWIRE ?? "redwire", args, { stdio: "ignore" });
  return (performance.now() - began) / 1000;
}

const browser = await launch();
for (let run = 0; run < RUNS; run++) {
  const page = await browser.newPage({ viewport: { width: 1366, height: 768 } });
  const drawn = () => page.waitForSelector("body[aria-busy=false]", { timeout: 120_000 });
  await page.goto(new URL("target/web/redwire.html", ROOT).href);
  await drawn();
  const picked = performance.now();
  await page.setInputFiles("#picker", [`${cpu}.toml`, `${cpu}.schem`]);
  await page.waitForSelector("#welcome", { state: "hidden" });
  await drawn();
  const opening = (performance.now() - picked) / 1000;
  for (const control of ["#to-start", "#screen-mode", "[data-port=start] >> text=Flip"]) {
    await page.click(control);
    await drawn();
  }
  await page.selectOption("#speed", "0");
  const seconds = await page.evaluate(async (seconds) => {
    const [play, began] = [document.querySelector("#play"), performance.now()];
    play.click();
    await new Promise((resolve) => setTimeout(resolve, seconds * 1000));
    play.click();
    return (performance.now() - began) / 1000;
  }, SECONDS);
  await drawn();
  const ticks = Number((await page.textContent("#clock")).replace(/\D/g, ""));
  await page.close();
  const share = (secondsOfCommand(ticks) - secondsOfCommand(0)) / seconds;
  const rate = Math.round(ticks / seconds);
  console.log(
    `opens in ${opening.toFixed(1)} s; ${rate} game ticks a second, ${share.toFixed(2)} of the command's`,
  );
}
await browser.close();
