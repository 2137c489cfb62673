// The cells that the engine has sent: all of a small build, and of a large one those that show.

import { entityAt } from "common/scene.js";
/** @import { Box, Entity, Model, Scene, Vector } from "common/scene.js" */
/** @import { SceneUpdate } from "live/protocol.js" */
/** @import { Run } from "live/run.js" */

/** @implements {Scene} */
export class LiveScene {
  /** @type {Box} */
  bounds = { min: [0, 0, 0], max: [0, 0, 0] };
  /** @type {Model[]} */
  models = [];
  /** @type {Vector[]} */
  positions = [];
  version = 0;
  isWhole = true;
  /** @type {Vector[]} The cells of a large build that showed when all of it was in view. */
  silhouette = [];
  /** @type {number[]} The model of each cell. */
  #looks = [];
  /** @type {Set<number>} The cells that have changed since they came. */
  #changed = new Set();
  /** @type {Entity[]} */
  #entities = [];

  /** @param {Run} run */
  constructor(run) {
    run.on("first", () => {
      [this.models, this.#entities] = [[], []];
      this.#forgetCells();
    });
    run.on("scene", (update) => this.#apply(update));
    run.on("entities", ({ drawn }) => {
      if (drawn.length + this.#entities.length > 0) this.version++;
      this.#entities = drawn.map((entity) => entityAt(entity.position, entity, entity.text));
    });
  }

  /**
   * @param {number} cell
   * @returns {number}
   */
  modelOf(cell) {
    return this.#looks[cell];
  }

  /**
   * One that a piston has filled or emptied is not.
   * @param {number} cell
   * @returns {boolean}
   */
  isInert(cell) {
    return this.models[this.#looks[cell]].inert && !this.#changed.has(cell);
  }

  /** @returns {Entity[]} */
  entities() {
    return [...this.#entities];
  }

  /** @returns {Vector[]} */
  extent() {
    if (this.isWhole && this.positions.length > 0) return this.positions;
    if (this.silhouette.length > 0) return this.silhouette;
    const ends = [this.bounds.min, this.bounds.max];
    return Array.from({ length: 8 }, (_, bits) => [
      ends[bits & 1][0],
      ends[(bits >> 1) & 1][1],
      ends[bits >> 2][2],
    ]);
  }

  /** @returns {void} */
  #forgetCells() {
    [this.positions, this.#looks, this.#changed] = [[], [], new Set()];
    this.version++;
  }

  /**
   * @param {SceneUpdate} update
   * @returns {void}
   */
  #apply({ fresh, whole, bounds, models, added, changed }) {
    if (fresh) this.#forgetCells();
    [this.isWhole, this.bounds] = [whole, bounds];
    for (const model of models) this.models.push(model);
    for (let at = 0; at < added.length; at += 4) {
      if (whole && !fresh) this.#changed.add(this.positions.length);
      this.positions.push([added[at], added[at + 1], added[at + 2]]);
      this.#looks.push(added[at + 3]);
    }
    for (let at = 0; at < changed.length; at += 2) {
      const [cell, model] = [changed[at], changed[at + 1]];
      if (this.models[model].inert) this.#changed.add(cell);
      this.#looks[cell] = model;
    }
    if (added.length + changed.length > 0) this.version++;
  }
}
