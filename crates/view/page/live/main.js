// Puts the page together. Any input or frame changes some state and asks for a drawing.

import { bindKeys } from "common/keys.js";
import { unpack } from "common/packed.js";
import { InWorker, OnServer } from "live/backend.js";
import { Controls } from "live/controls.js";
import { Downloads } from "live/downloads.js";
import { listEvents } from "live/events.js";
import { Heading } from "live/heading.js";
import { Inspector } from "live/inspector.js";
import { bindings } from "live/keys.js";
import { Lint } from "live/lint.js";
import { dismiss } from "live/notices.js";
import { Opening } from "live/opening.js";
import { Pins } from "live/pins.js";
import { Run } from "live/run.js";
import { Screen } from "live/screen.js";
import { Tests } from "live/tests.js";
import { Tools } from "live/tools.js";
import { Transport } from "live/transport.js";
import { View } from "live/view.js";
import { Warnings } from "live/warnings.js";
import { Why } from "live/why.js";
/** @import { Packed } from "live/protocol.js" */

/** @type {Packed} */
const packed = await unpack("settings").json();
let isDue = false;

const run = new Run(packed.worker ? new InWorker(packed.worker) : new OnServer(), redraw);
const view = new View(run, (x, y) => tools.clickAt(x, y));
const tools = new Tools(run, view, packed.palette);
const pins = new Pins(run);
const transport = new Transport(run, pins);
const downloads = new Downloads(run);
const opening = new Opening(run, downloads, prepare);
const heading = new Heading(run, opening, packed.examples);
const why = new Why(run, view, pins);
new Controls(run, view, pins, why);
const inspector = new Inspector(run, view, { tools, pins, why });
listEvents(run, view);
new Warnings(run, view, opening);
const panels = [new Screen(run, view), new Lint(run, view), new Tests(run, opening)];
bindKeys(bindings(run, view, tools, pins.waves));

for (const type of ["click", "input", "keydown", "resize"]) window.addEventListener(type, redraw);
// A complaint has been seen by the time that the user does something else.
run.on("deeds", () => dismiss("error"));

run.attempt(async () => {
  const hello = await run.call("hello");
  heading.greet(hello);
  await opening.resume(hello);
});

/**
 * Sets the page up for a build that has just been opened.
 * @param {boolean} isSameBuild
 * @param {boolean} plays
 * @returns {Promise<void>}
 */
async function prepare(isSameBuild, plays) {
  // The first frame must already have the new camera.
  if (!isSameBuild && run.description) view.reset(run.description.size);
  await pins.reset(isSameBuild);
  if (plays) run.attempt(() => transport.play());
}

/**
 * Asks for a drawing. The page says that it is busy until it shows all that has been asked for.
 * @returns {void}
 */
function redraw() {
  if (isDue) return;
  isDue = true;
  requestAnimationFrame(() => {
    isDue = false;
    for (const part of [transport, tools, pins.waves, inspector, why, view, ...panels]) part.draw();
    document.body.ariaBusy = String(run.isBusy || view.isBusy);
  });
}
