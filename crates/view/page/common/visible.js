// The blocks that are on the screen, from the back to the front.

import { dot } from "common/camera.js";
/** @import { Camera } from "common/camera.js" */
/** @import { Scene, Vector } from "common/scene.js" */

/**
 * @typedef {object} Filter Which blocks show.
 * @property {number} bottom
 * @property {number} top
 * @property {number} fadedBelow
 * @property {boolean} hideInert
 */

/** How far the layer beneath the chosen one fades into the background. */
const FADE = 0.6;

export class Visible {
  count = 0;
  /** The farthest that any is from the camera's target, along the line of sight. */
  depth = 0;
  cells = new Int32Array();
  models = new Int32Array();
  /** For each, its centre along the camera's three axes, and how far it fades. */
  places = new Float32Array();
  /** @type {Map<string, Int32Array>} */
  #orders = new Map();
  /** @type {Vector[]} The positions that those orders are of. */
  #ordered = [];

  /** @param {Scene} scene */
  constructor(scene) {
    this.scene = scene;
  }

  /**
   * @param {Camera} camera
   * @param {Filter} filter
   * @returns {void}
   */
  update(camera, filter) {
    const { scene } = this;
    const { positions, models } = scene;
    if (positions !== this.#ordered || positions.length !== this.cells.length) {
      this.#orders.clear();
      this.#ordered = positions;
      [this.cells, this.models] = [0, 1].map(() => new Int32Array(positions.length));
      this.places = new Float32Array(positions.length * 4);
    }
    const { right, up, near } = camera.axes();
    const [x0, y0, z0] = [right, up, near].map(
      (axis) => dot(camera.target, axis) - dot([0.5, 0.5, 0.5], axis),
    );
    const halfWidth = camera.screen.clientWidth / 2 / camera.zoom + 1;
    const halfHeight = camera.screen.clientHeight / 2 / camera.zoom + 1;
    [this.count, this.depth] = [0, 0];
    for (const cell of this.#backToFront(near)) {
      const position = positions[cell];
      if (position[1] < filter.bottom || position[1] > filter.top) continue;
      const model = scene.modelOf(cell);
      if (models[model].parts.length === 0) continue;
      if (filter.hideInert && scene.isInert(cell)) continue;
      const x = dot(position, right) - x0;
      const y = dot(position, up) - y0;
      if (Math.abs(x) > halfWidth || Math.abs(y) > halfHeight) continue;
      const z = dot(position, near) - z0;
      this.depth = Math.max(this.depth, Math.abs(z));
      this.cells[this.count] = cell;
      this.models[this.count] = model;
      this.places.set([x, y, z, position[1] < filter.fadedBelow ? FADE : 0], this.count++ * 4);
    }
  }

  /**
   * Of two blocks, the one that is nearer along every axis is never behind the other. So the order
   * depends only on the octant that the camera is in.
   * @param {Vector} near
   * @returns {Int32Array}
   */
  #backToFront(near) {
    const { positions } = this.scene;
    const signs = near.map((part) => (part < 0 ? -1 : 1));
    const compare = (/** @type {Vector} */ a, /** @type {Vector} */ b) =>
      (a[1] - b[1]) * signs[1] || (a[0] - b[0]) * signs[0] || (a[2] - b[2]) * signs[2];
    const order =
      this.#orders.get(signs.join()) ??
      Int32Array.from(positions.keys()).sort((a, b) => compare(positions[a], positions[b]));
    this.#orders.set(signs.join(), order);
    return order;
  }
}
