// The net, the fan-in or the fan-out of the selected block.

import { find, setText } from "common/dom.js";
/** @import { Recording } from "viewer/recording.js" */

/** The most wires that a signal can pass. */
const REACH = 15;

/** @typedef {"net" | "fan-in" | "fan-out"} Mode */
/** @type {Mode[]} */
const MODES = ["net", "fan-in", "fan-out"];

export class Connections {
  /** @type {Mode | undefined} */
  mode;
  depth = find("depth", HTMLInputElement);
  /** @type {Map<number, number[]>} */
  #drivers = new Map();
  /** @type {Map<number, number[]>} */
  #driven = new Map();
  #known = { question: "", cells: /** @type {number[]} */ ([]) };

  /** @param {Recording} recording */
  constructor(recording) {
    this.recording = recording;
    const { from, to } = recording.links;
    from.forEach((driver, index) => {
      append(this.#driven, driver, to[index]);
      append(this.#drivers, to[index], driver);
    });
    for (const mode of MODES) {
      find(mode, HTMLElement).addEventListener("click", () => {
        this.mode = this.mode === mode ? undefined : mode;
      });
    }
  }

  /**
   * @param {number} cell The selected one, or -1.
   * @returns {number[]} The other cells that light up.
   */
  lit(cell) {
    const depth = Math.max(this.depth.valueAsNumber || 1, 1);
    const question = [cell, this.mode, depth].join();
    if (question !== this.#known.question) {
      const cells = cell < 0 || !this.mode ? [] : [...this.#find(cell, depth)];
      this.#known = { question, cells: cells.filter((other) => other !== cell) };
    }
    return this.#known.cells;
  }

  /**
   * @param {number} cell The selected one, or -1.
   * @returns {void}
   */
  draw(cell) {
    for (const mode of MODES) find(mode, HTMLElement).ariaPressed = String(mode === this.mode);
    this.depth.disabled = this.mode === "net";
    const cells = this.lit(cell);
    const wires = cells.filter((other) => this.#isWire(other)).length;
    const counts = `${counted(wires, "wire")}, ${counted(cells.length - wires, "other block")}`;
    const place = this.recording.within ? " in the box" : "";
    setText("lit-count", this.mode ? (cells.length > 0 ? counts : "Nothing") + place : "");
  }

  /**
   * @param {number} cell
   * @param {number} depth
   * @returns {Set<number>}
   */
  #find(cell, depth) {
    if (this.mode === "net") return this.#net(cell);
    return this.#fan(cell, depth, this.mode === "fan-in" ? this.#drivers : this.#driven);
  }

  /**
   * The wire that is joined to a wire, or that a block gives power to, with all that is on it.
   * @param {number} start
   * @returns {Set<number>}
   */
  #net(start) {
    // A set is walked in order of insertion, so it is its own queue.
    const net = new Set(this.#isWire(start) ? [start] : this.#driven.get(start));
    for (const cell of net) {
      if (!this.#isWire(cell)) continue;
      for (const links of [this.#drivers, this.#driven])
        for (const other of links.get(cell) ?? []) net.add(other);
    }
    return net;
  }

  /**
   * Follows links through that many components, and along wire as far as a signal goes.
   * @param {number} start
   * @param {number} depth
   * @param {Map<number, number[]>} links
   * @returns {Set<number>}
   */
  #fan(start, depth, links) {
    const found = new Set([start]);
    /** @type {Map<number, number>} The fewest wires on a way to each wire, itself included. */
    const lengths = new Map(this.#isWire(start) ? [[start, 1]] : []);
    for (let [components, step] = [[start], 0]; step < depth && components.length > 0; step++) {
      const queue = components;
      components = [];
      for (const cell of queue) {
        const length = (lengths.get(cell) ?? 0) + 1;
        for (const next of links.get(cell) ?? []) {
          if (!this.#isWire(next)) {
            if (!found.has(next)) components.push(next);
          } else if (length < (lengths.get(next) ?? REACH + 1)) {
            lengths.set(next, length);
            queue.push(next);
          } else {
            continue;
          }
          found.add(next);
        }
      }
    }
    return found;
  }

  /**
   * @param {number} cell
   * @returns {boolean}
   */
  #isWire(cell) {
    const { looks, firstLooks } = this.recording;
    return looks[firstLooks[cell]].block === "redstone_wire";
  }
}

/**
 * @param {Map<number, number[]>} lists
 * @param {number} key
 * @param {number} value
 * @returns {void}
 */
function append(lists, key, value) {
  if (!lists.get(key)?.push(value)) lists.set(key, [value]);
}

/**
 * @param {number} count
 * @param {string} noun
 * @returns {string}
 */
function counted(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}
