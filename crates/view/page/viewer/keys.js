// The viewer's keys.

import { find } from "common/dom.js";
import { click, viewBindings } from "common/keys.js";
/** @import { Binding } from "common/keys.js" */
/** @import { Waves } from "common/waves.js" */
/** @import { Viewport } from "viewer/viewport.js" */

/**
 * @param {Viewport} viewport
 * @param {Waves} waves
 * @returns {Binding[]}
 */
export function bindings(viewport, waves) {
  const { timeline, selection } = viewport;
  return [
    [
      "Space",
      "Play or pause; with Shift, backwards",
      { " ": click("play"), "Shift+ ": click("play-backwards") },
    ],
    ["← →", "One game tick", { arrowleft: click("previous-tick"), arrowright: click("next-tick") }],
    [
      "Shift+← →",
      "One event",
      { "Shift+arrowleft": click("previous-event"), "Shift+arrowright": click("next-event") },
    ],
    [
      "PgUp PgDn",
      "The previous or next tick with events",
      { pageup: () => timeline.skipIdle(-1), pagedown: () => timeline.skipIdle(1) },
    ],
    ["Home End", "The start or the end", { home: click("to-start"), end: click("to-end") }],
    ["X", "The failure", { x: click("failure") }],
    [
      ", .",
      "The block's previous or next change",
      { ",": () => selection.goToChange(-1), ".": () => selection.goToChange(1) },
    ],
    ["G", "Type a block's position", { g: () => find("position", HTMLInputElement).select() }],
    ["Esc", "Select nothing", { escape: () => selection.choose(-1) }],
    [
      "C B O",
      "Light up the block's net, its fan-in or its fan-out",
      { c: click("net"), b: click("fan-in"), o: click("fan-out") },
    ],
    ...viewBindings(viewport, waves),
  ];
}
