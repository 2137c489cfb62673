// The keyboard, and the list that explains it.

import { create, find } from "viewer/dom.js";
/** @import { Viewport } from "viewer/viewport.js" */
/** @import { Waves } from "viewer/waves.js" */

/** @typedef {[keys: string, meaning: string, actions: Record<string, () => void>]} Binding */

/** The pixels that a key drags the view by. */
const NUDGE = 30;

/**
 * @param {string} id
 * @returns {() => void}
 */
function click(id) {
  return () => find(id, HTMLElement).click();
}

/**
 * @param {Viewport} viewport
 * @param {Waves} waves
 * @returns {Binding[]}
 */
function bindings(viewport, waves) {
  const { timeline, selection } = viewport;
  const drags = (/** @type {string} */ prefix) =>
    Object.fromEntries(
      Object.entries({ w: [0, 1], a: [1, 0], s: [0, -1], d: [-1, 0] }).map(([key, [x, y]]) => [
        prefix + key,
        () => viewport.drag(x * NUDGE, y * NUDGE, prefix !== ""),
      ]),
    );
  const zoom = (/** @type {number} */ factor) => () => viewport.camera.zoomBy(factor);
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
    ["W A S D", "Orbit, as dragging does", drags("")],
    ["Shift+W A S D", "Pan, as dragging with Shift or the right button does", drags("Shift+")],
    ["+ −", "Zoom, as the wheel does", { "+": zoom(1.25), "=": zoom(1.25), "-": zoom(0.8) }],
    ["F", "Fit the build into the view", { f: click("fit") }],
    [
      "↑ ↓",
      "Move the height cut or the layer",
      { arrowup: () => viewport.height.stepUp(), arrowdown: () => viewport.height.stepDown() },
    ],
    ["L", "One layer from above", { l: click("layer-mode") }],
    ["I", "Hide inert blocks", { i: click("hide-inert") }],
    ["N", "Labels", { n: click("labels") }],
    [
      "[ ]",
      "Zoom the waveforms, as the wheel does",
      { "[": () => waves.zoomBy(0.5), "]": () => waves.zoomBy(2) },
    ],
    ["?", "This list", { "?": click("show-keys") }],
  ];
}

/**
 * Whether the control that has the focus needs this key.
 * @param {KeyboardEvent} event
 * @returns {boolean}
 */
function belongsToControl({ target, key, shiftKey }) {
  if (!(target instanceof Element)) return false;
  if (target.matches("select")) return key === "ArrowUp" || key === "ArrowDown";
  if (target.matches("button, summary, [type=checkbox]")) return key === " " && !shiftKey;
  if (target.matches("#depth")) return /^(\d|Arrow.*|Backspace|Delete)$/.test(key);
  return target.matches("#position");
}

/**
 * @param {Viewport} viewport
 * @param {Waves} waves
 * @returns {void}
 */
export function bindKeys(viewport, waves) {
  /** @type {Map<string, () => void>} */
  const actions = new Map();
  for (const [keys, meaning, bound] of bindings(viewport, waves)) {
    find("key-list", HTMLElement).append(create("dt", "", keys), create("dd", "", meaning));
    for (const [key, action] of Object.entries(bound)) actions.set(key, action);
  }
  document.addEventListener("keydown", (event) => {
    if (belongsToControl(event) || event.ctrlKey || event.metaKey || event.altKey) return;
    const key = event.key.toLowerCase();
    const action = (event.shiftKey && actions.get(`Shift+${key}`)) || actions.get(key);
    if (!action) return;
    // Escape also closes the list of keys, which is the browser's doing.
    if (key !== "escape") event.preventDefault();
    action();
  });
}
