// A screen of lamps, face on, in place of the view.

import { blankPen, find } from "common/dom.js";
/** @import { Vector } from "common/scene.js" */
/** @import { Run } from "live/run.js" */
/** @import { View } from "live/view.js" */

const COLOURS = { "#": "#ffe27a", ".": "#3a2c20" };
/** The largest lamp, and the smallest that has a gap around it, in pixels. */
const [LARGEST, SPACED] = [48, 6];

export class Screen {
  shows = find("screen-mode", HTMLInputElement);
  choice = find("screen-choice", HTMLSelectElement);
  side = find("screen-side", HTMLSelectElement);
  canvas = find("lamps", HTMLCanvasElement);
  /** @type {Vector[][] | undefined} */
  #boxes;
  /** @type {string[]} */
  #rows = [];
  #drawn = "";

  /**
   * @param {Run} run
   * @param {View} view
   */
  constructor(run, view) {
    this.run = run;
    this.view = view;
    run.wishes.push(() => ({ lamps: this.shows.checked }));
    run.on("lamps", (rows) => (this.#rows = rows ?? []));
    run.on("opened", () => {
      this.#boxes = undefined;
      run.attempt(() => this.#choose());
    });
    for (const control of [this.shows, this.choice, this.side])
      control.addEventListener("input", () => run.attempt(() => this.#choose()));
  }

  /** @returns {void} */
  draw() {
    const { clientWidth, clientHeight } = this.canvas;
    const picture = JSON.stringify([this.#rows, clientWidth, clientHeight]);
    if (!this.shows.checked || picture === this.#drawn) return;
    this.#drawn = picture;
    const [pen, rows] = [blankPen(this.canvas), this.#rows];
    const [width, height] = [rows[0]?.length ?? 0, rows.length];
    const fitting = Math.min(clientWidth / (width + 2), clientHeight / (height + 2), LARGEST);
    const size = fitting < 1 ? fitting : Math.floor(fitting);
    const [left, top] = [clientWidth - width * size, clientHeight - height * size];
    const lamp = size - Number(size >= SPACED);
    pen.translate(Math.round(left / 2), Math.round(top / 2));
    for (const [mark, colour] of Object.entries(COLOURS)) {
      pen.fillStyle = colour;
      rows.forEach((row, y) => {
        for (let x = row.indexOf(mark); x >= 0; x = row.indexOf(mark, x + 1))
          pen.fillRect(x * size, y * size, lamp, lamp);
      });
    }
    const lit = rows.join("").split("#").length - 1;
    this.canvas.ariaLabel = `A screen of ${width} by ${height} lamps, ${lit} of them lit`;
  }

  /** @returns {Promise<void>} */
  async #choose() {
    try {
      if (!this.shows.checked) return;
      this.#boxes ??= await this.#listScreens();
      await this.run.call("lamps", {
        box: this.#boxes[this.choice.selectedIndex],
        side: this.side.value,
      });
    } catch (error) {
      this.shows.checked = false;
      throw error;
    } finally {
      this.view.isCovered = this.shows.checked;
      find("screen", HTMLElement).hidden = !this.shows.checked;
    }
  }

  /** @returns {Promise<Vector[][]>} */
  async #listScreens() {
    /** @type {Vector[][]} */
    const boxes = await this.run.call("screens");
    const names = boxes.map(([min, max]) => `Lamps from ${min} to ${max}`);
    this.choice.replaceChildren(...[...names, "All lamps"].map((name) => new Option(name)));
    return boxes;
  }
}
