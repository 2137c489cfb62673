// Puts the page together. Any input changes some state and asks for a frame, which draws it all.

import { find, setText } from "common/dom.js";
import { bindKeys } from "common/keys.js";
import { unpack } from "common/packed.js";
import { Waves } from "common/waves.js";
import { bindings } from "viewer/keys.js";
import { Panels } from "viewer/panels.js";
import { Selection } from "viewer/selection.js";
import { Timeline } from "viewer/timeline.js";
import { Transport } from "viewer/transport.js";
import { Viewport } from "viewer/viewport.js";
/** @import { Recording } from "viewer/recording.js" */

/** @type {Recording} */
const recording = await unpack("recording").json();
document.title = `${recording.title} · redwire`;
setText("title", recording.title);
setText("subtitle", recording.subtitle);
setText("game", `Java ${recording.game}`);
const { failure, unseenFailure, start, end } = recording;
const unseen =
  unseenFailure &&
  `The test fails at tick ${unseenFailure.tick}, and this page has only the ticks ${start} to ${end}.\n${unseenFailure.text}`;
setText("failure", failure?.text ?? unseen ?? "");
Object.assign(find("failure", HTMLElement), { hidden: !failure && !unseen, disabled: !failure });

const timeline = new Timeline(recording);
if (failure) timeline.goToTick(failure.tick);
const transport = new Transport(timeline);
const waves = new Waves(timeline, redraw);
waves.listSignals();
waves.showFailed();
find("failure", HTMLElement).addEventListener("click", () => waves.showFailed());
const viewport = new Viewport(timeline, new Selection(timeline), redraw);
const panels = new Panels(viewport);
bindKeys(bindings(viewport, waves));
// The clock can make the footer wrap, which decides the room that the build has.
transport.draw();
viewport.fit();
const blamed = failure?.cell ?? -1;
if (blamed >= 0) {
  viewport.reveal(blamed);
  find("failure", HTMLElement).addEventListener("click", () => viewport.reveal(blamed));
}

for (const type of ["click", "input", "keydown", "resize"]) window.addEventListener(type, redraw);

/**
 * Asks for a frame. Until it is drawn the page says that it is busy.
 * @returns {void}
 */
function redraw() {
  if (document.body.ariaBusy === "true") return;
  document.body.ariaBusy = "true";
  requestAnimationFrame(() => {
    document.body.ariaBusy = "false";
    transport.advance();
    for (const part of [transport, waves, viewport, panels]) part.draw();
    if (transport.direction !== 0) redraw();
  });
}
