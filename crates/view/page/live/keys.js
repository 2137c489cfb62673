// The live page's keys.

import { along } from "common/camera.js";
import { find } from "common/dom.js";
import { click, viewBindings } from "common/keys.js";
import { TOOLS } from "live/tools.js";
/** @import { Binding } from "common/keys.js" */
/** @import { Vector } from "common/scene.js" */
/** @import { Waves } from "common/waves.js" */
/** @import { Run } from "live/run.js" */
/** @import { Tools } from "live/tools.js" */
/** @import { View } from "live/view.js" */

/** @type {Record<string, Vector>} */
const AXES = { x: [1, 0, 0], y: [0, 1, 0], z: [0, 0, 1] };

/**
 * @param {Run} run
 * @param {View} view
 * @param {Tools} tools
 * @param {Waves} waves
 * @returns {Binding[]}
 */
export function bindings(run, view, tools, waves) {
  const move = (/** @type {Vector} */ axis, /** @type {number} */ sign) => () => {
    const [x, y, z] = view.camera.target.map(Math.floor);
    const position = view.selected
      ? along(view.selected, axis, sign)
      : /** @type {Vector} */ ([x, y, z]);
    view.select(position);
    view.bringIntoView(position);
    if (view.layerMode.checked) view.height.valueAsNumber = position[1];
  };
  const moves = Object.entries(AXES).flatMap(([key, axis]) => [
    [key, move(axis, 1)],
    [`Shift+${key}`, move(axis, -1)],
  ]);
  const skip = (/** @type {boolean} */ back) => () => run.order("step", { by: "busy_tick", back });
  return [
    ["Space", "Play or pause", { " ": click("play") }],
    ["← →", "One game tick", { arrowleft: click("previous-tick"), arrowright: click("next-tick") }],
    [
      "Shift+← →",
      "One event",
      { "Shift+arrowleft": click("previous-event"), "Shift+arrowright": click("next-event") },
    ],
    [
      "PgUp PgDn",
      "The previous or next tick with events",
      { pageup: skip(true), pagedown: skip(false) },
    ],
    ["Home End", "The start or the latest tick", { home: click("to-start"), end: click("to-end") }],
    ["G", "Type a block's position", { g: () => find("position", HTMLInputElement).select() }],
    ["X Y Z", "Move the selection by a block; with Shift, back", Object.fromEntries(moves)],
    ["Esc", "Select nothing", { escape: () => view.select(undefined) }],
    [
      "1 to 5",
      "Choose a tool: use, select, place, turn, break",
      Object.fromEntries(TOOLS.map((tool, index) => [index + 1, click(`${tool}-tool`)])),
    ],
    [
      "E",
      "Apply the tool to the selection, as a click does",
      { e: () => tools.apply(), enter: () => tools.apply() },
    ],
    [
      "R Del",
      "Turn or break the selected block",
      { r: () => tools.apply("turn"), delete: () => tools.apply("break") },
    ],
    [
      "Ctrl+Z",
      "Undo; with Shift, redo",
      { "Ctrl+z": click("undo"), "Ctrl+Shift+z": click("redo"), "Ctrl+y": click("redo") },
    ],
    [
      "P C Q",
      "Pin the block, light up its net, ask why",
      { p: click("pin"), c: click("net"), q: click("why") },
    ],
    ["V", "A screen of lamps, face on", { v: click("screen-mode") }],
    ["O", "Open files", { o: click("picker") }],
    ...viewBindings(view, waves),
  ];
}
