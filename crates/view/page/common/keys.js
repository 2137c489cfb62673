// The keyboard, and the list that explains it.

import { create, find } from "common/dom.js";
/** @import { Stage } from "common/stage.js" */
/** @import { Waves } from "common/waves.js" */

/** @typedef {[keys: string, meaning: string, actions: Record<string, () => void>]} Binding */

/** The pixels that a key drags the view by. */
const NUDGE = 30;

/**
 * @param {string} id
 * @returns {() => void}
 */
export function click(id) {
  return () => find(id, HTMLElement).click();
}

/**
 * The keys that both pages have for the view and the waveforms.
 * @param {Stage} stage
 * @param {Waves} waves
 * @returns {Binding[]}
 */
export function viewBindings(stage, waves) {
  const drags = (/** @type {string} */ prefix) =>
    Object.fromEntries(
      Object.entries({ w: [0, 1], a: [1, 0], s: [0, -1], d: [-1, 0] }).map(([key, [x, y]]) => [
        prefix + key,
        () => stage.drag(x * NUDGE, y * NUDGE, prefix !== ""),
      ]),
    );
  const zoom = (/** @type {number} */ factor) => () => stage.camera.zoomBy(factor);
  return [
    ["W A S D", "Orbit, as dragging does", drags("")],
    ["Shift+W A S D", "Pan, as dragging with Shift or the right button does", drags("Shift+")],
    ["+ −", "Zoom, as the wheel does", { "+": zoom(1.25), "=": zoom(1.25), "-": zoom(0.8) }],
    ["F", "Fit the build into the view", { f: click("fit") }],
    [
      "↑ ↓",
      "Move the height cut or the layer",
      { arrowup: () => stage.height.stepUp(), arrowdown: () => stage.height.stepDown() },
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
  if (target.closest("dialog")) return true;
  if (target.matches("select")) return ["ArrowUp", "ArrowDown", "Enter"].includes(key);
  if (target.matches("button, summary, [type=checkbox]"))
    return (key === " " || key === "Enter") && !shiftKey;
  if (target.matches("#depth")) return /^(\d|Arrow.*|Backspace|Delete)$/.test(key);
  return target.matches("input:not([type=range])");
}

/**
 * An action is named by its key in lower case, after `Ctrl+` and `Shift+` if it has those.
 * @param {Binding[]} bindings
 * @returns {void}
 */
export function bindKeys(bindings) {
  /** @type {Map<string, () => void>} */
  const actions = new Map();
  for (const [keys, meaning, bound] of bindings) {
    find("key-list", HTMLElement).append(create("dt", "", keys), create("dd", "", meaning));
    for (const [key, action] of Object.entries(bound)) actions.set(key, action);
  }
  document.addEventListener("keydown", (event) => {
    if (belongsToControl(event) || event.altKey || document.querySelector("main[inert]")) return;
    const [ctrl, key] = [event.ctrlKey || event.metaKey ? "Ctrl+" : "", event.key.toLowerCase()];
    const action =
      (event.shiftKey && actions.get(`${ctrl}Shift+${key}`)) || actions.get(ctrl + key);
    if (!action) return;
    // Escape also closes the list of keys, which is the browser's doing.
    if (key !== "escape") event.preventDefault();
    action();
  });
}
