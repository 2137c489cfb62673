// The signals of the waveforms: the testbench's ports, and the blocks and buses that are pinned.

import { Waves } from "common/waves.js";
import { button } from "live/widgets.js";
/** @import { Vector } from "common/scene.js" */
/** @import { Signal, Timeline } from "common/waves.js" */
/** @import { Run } from "live/run.js" */

/**
 * @typedef {Signal & {reads: string | Vector | Vector[]}} Pin
 * It reads a port, the strength at a position, or a bit at each of some positions.
 */

/** The game ticks that the waveforms show at first, and how many ports are pinned from the start. */
const [FIRST_SPAN, MOST_PORTS] = [200, 64];

/** @implements {Timeline} */
export class Pins {
  tick = 0;
  done = 0;
  recording = { ports: /** @type {Pin[]} */ ([]), start: 0, end: 0, failure: null };
  /** @type {(() => void)[]} */
  listeners = [];
  /** @type {number | undefined} Where the pointer has got to while the engine was asked to go. */
  #wanted;

  /** @param {Run} run */
  constructor(run) {
    this.run = run;
    this.waves = new Waves(this, run.redraw, FIRST_SPAN);
    const wish = () => [
      Math.floor(this.waves.first),
      Math.min(Math.ceil(this.waves.span), 2 ** 31),
    ];
    run.wishes.push(() => ({ waves: wish() }));
    for (const canvas of [this.waves.canvas, this.waves.ruler])
      canvas.addEventListener("wheel", () => run.refresh(), { passive: true });
    run.on("status", ({ tick, end }) => ([this.tick, this.recording.end] = [tick, end]));
    run.on("waves", (waves) => {
      this.all.forEach((pin, index) => {
        const { value = "", samples = [] } = waves[index] ?? {};
        pin.samples = samples.map(([tick, value]) => ({ tick, events: 0, value }));
        pin.value = value;
      });
    });
  }

  /** @returns {Pin[]} */
  get all() {
    return this.recording.ports;
  }

  /**
   * Pins the ports of a build that has just been opened.
   * @param {boolean} isSameBuild Whether the blocks and buses that were pinned stay so.
   * @returns {Promise<void>}
   */
  reset(isSameBuild) {
    const ports = (this.run.description?.ports ?? []).slice(0, MOST_PORTS);
    const kept = this.all.filter(({ reads }) => isSameBuild && typeof reads !== "string");
    const pins = ports.map(({ name, input, bits }) => pinOf(name, name, bits === 1, input));
    return this.#replace([...pins, ...kept]);
  }

  /**
   * @param {string} name
   * @param {Pin["reads"]} reads
   * @returns {Promise<void>}
   */
  add(name, reads) {
    const port = this.run.description?.ports.find((port) => port.name === reads);
    const others = this.all.filter((pin) => String(pin.reads) !== String(reads));
    return this.#replace([...others, pinOf(name, reads, port?.bits === 1, port?.input)]);
  }

  /**
   * @param {number} tick
   * @returns {void}
   */
  goToTick(tick) {
    const isGoing = this.#wanted !== undefined;
    this.#wanted = Math.min(tick, this.recording.end);
    if (isGoing) return;
    this.run.attempt(async () => {
      try {
        for (let asked; asked !== this.#wanted; this.run.refresh())
          await this.run.call("go", { tick: (asked = this.#wanted) });
      } finally {
        this.#wanted = undefined;
      }
    });
  }

  /**
   * @param {Pin[]} pins
   * @returns {Promise<void>}
   */
  async #replace(pins) {
    await this.run.call("pin", { signals: pins.map(({ reads }) => reads) });
    this.recording.ports = pins;
    this.waves.listSignals((row) => {
      const unpin = () => this.run.attempt(() => this.#replace(this.all.toSpliced(row, 1)));
      return [Object.assign(button("✕", unpin, "bare"), { ariaLabel: `Unpin ${pins[row].name}` })];
    });
    for (const listener of this.listeners) listener();
  }
}

/**
 * @param {string} name
 * @param {Pin["reads"]} reads
 * @param {boolean} single
 * @param {boolean} input
 * @returns {Pin}
 */
function pinOf(name, reads, single, input = false) {
  return { name, reads, single, input, samples: [], value: "" };
}
