// What a click in the view does: work a block, select it, place, turn or break it.

import { along } from "common/camera.js";
import { create, find } from "common/dom.js";
import { pickFace } from "common/pick.js";
import { button, onClick } from "live/widgets.js";
/** @import { Vector } from "common/scene.js" */
/** @import { Inspection, Packed } from "live/protocol.js" */
/** @import { Run } from "live/run.js" */
/** @import { View } from "live/view.js" */

/** @typedef {"use" | "select" | "place" | "turn" | "break"} Tool */
/** @type {Tool[]} */
export const TOOLS = ["use", "select", "place", "turn", "break"];

/** @type {Record<string, string>} */
const DIRECTIONS = {
  "0,0,-1": "north",
  "1,0,0": "east",
  "0,0,1": "south",
  "-1,0,0": "west",
  "0,1,0": "up",
  "0,-1,0": "down",
};
/** @type {Vector} */
const UP = [0, 1, 0];

/**
 * The state in which the game would place a block. A state that is typed in full stays as it is.
 * @param {string} block
 * @param {Vector} face The way that the clicked face looks.
 * @param {Vector} ahead The level direction in which the camera looks.
 * @returns {string}
 */
function placed(block, face, ahead) {
  const name = (/** @type {Vector} */ way, sign = 1) =>
    DIRECTIONS[along([0, 0, 0], way, sign).join()];
  const isWall = face[1] === 0;
  if (block === "redstone_torch" && isWall) return `redstone_wall_torch[facing=${name(face)}]`;
  if (block === "observer") return `observer[facing=${name(ahead)}]`;
  if (block === "hopper") return `hopper[facing=${isWall ? name(face, -1) : "down"}]`;
  if (block.endsWith("_slab")) return `${block}[type=top]`;
  if (/^(lever|\w+_button)$/.test(block)) {
    const on = isWall ? "wall" : face[1] > 0 ? "floor" : "ceiling";
    return `${block}[face=${on},facing=${name(isWall ? face : ahead)}]`;
  }
  const looksBack = /^(repeater|comparator|(sticky_)?piston|dropper|dispenser)$/.test(block);
  return looksBack ? `${block}[facing=${name(ahead, -1)}]` : block;
}

export class Tools {
  /** @type {Tool} */
  tool = "use";
  block = find("block-to-place", HTMLInputElement);

  /**
   * @param {Run} run
   * @param {View} view
   * @param {Packed["palette"]} palette
   */
  constructor(run, view, palette) {
    this.run = run;
    this.view = view;
    for (const tool of TOOLS) onClick(`${tool}-tool`, () => (this.tool = tool));
    onClick("undo", () => run.attempt(() => run.act("undo", {})));
    onClick("redo", () => run.order("redo"));
    this.choices = palette.map(({ block, picture }) => {
      const choice = button("", () => (this.block.value = block));
      choice.append(Object.assign(create("img", ""), { src: picture, alt: block }));
      return Object.assign(choice, { title: block });
    });
    find("palette-blocks", HTMLElement).append(...this.choices);
    view.canvas.addEventListener("pointermove", () => this.tool === "place" && run.redraw());
    view.marks.push((overlay) => {
      const spot = this.tool === "place" && view.pointer && this.#spotAt(...view.pointer);
      if (spot) overlay.outline(spot.position, "#7ee0a0", 1.5);
    });
  }

  /** @returns {void} */
  draw() {
    const { run, tool } = this;
    for (const it of TOOLS) find(`${it}-tool`, HTMLElement).ariaPressed = String(it === tool);
    for (const choice of this.choices)
      choice.ariaPressed = String(choice.title === this.block.value);
    find("palette", HTMLElement).hidden = tool !== "place";
    find("undo", HTMLButtonElement).disabled = run.edits.length === 0;
    find("redo", HTMLButtonElement).disabled = !run.status.can_redo;
  }

  /**
   * @param {number} x
   * @param {number} y
   * @returns {void}
   */
  clickAt(x, y) {
    const { view, tool } = this;
    const spot = tool === "place" ? this.#spotAt(x, y) : undefined;
    view.select(spot?.position ?? view.scene.positions[view.cellAt(x, y)]);
    this.apply(tool, spot?.face);
  }

  /**
   * Uses a tool on the selected position.
   * @param {Tool} tool
   * @param {Vector} face That against which a block is placed.
   * @returns {void}
   */
  apply(tool = this.tool, face = UP) {
    const { run } = this;
    const pos = this.view.selected;
    if (!pos) return;
    const work = {
      use: async () => {
        /** @type {Inspection} */
        const { input, uses } = await run.call("inspect", { pos });
        if (input) await run.act(uses[0].method, uses[0].params);
      },
      select: () => {},
      place: () => {
        const block = this.block.value
          .trim()
          .toLowerCase()
          .replace(/^minecraft:/, "");
        return run.act("place", { pos, state: placed(block, face, this.#ahead()) });
      },
      turn: () => run.act("turn", { pos }),
      // As in creative mode, nothing drops.
      break: () => run.act("set_block", { pos, state: "air" }),
    };
    run.attempt(work[tool]);
  }

  /**
   * @param {number} x
   * @param {number} y
   * @returns {{position: Vector, face: Vector} | undefined} Where a click would place a block.
   */
  #spotAt(x, y) {
    const { view } = this;
    const against = view.scene.positions[view.cellAt(x, y)];
    if (view.layerMode.checked) {
      const [across, , down] = view.camera.unproject(x, y).map(Math.floor);
      return { position: [across, view.filter.top, down], face: UP };
    }
    const face = against && pickFace(against, view.heightAt(against), view.camera, x, y);
    return face && { position: along(against, face, 1), face };
  }

  /** @returns {Vector} */
  #ahead() {
    const [x, z] = [-Math.sin(this.view.camera.yaw), -Math.cos(this.view.camera.yaw)];
    return Math.abs(x) > Math.abs(z) ? [Math.sign(x), 0, 0] : [0, 0, Math.sign(z)];
  }
}
