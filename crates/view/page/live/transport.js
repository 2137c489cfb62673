// Playing, stepping and going back, and the clock.

import { find, setText } from "common/dom.js";
import { dismiss, notify } from "live/notices.js";
import { onClick, parseNumber } from "live/widgets.js";
/** @import { Pins } from "live/pins.js" */
/** @import { Status } from "live/protocol.js" */
/** @import { Run } from "live/run.js" */

/** The rate is that of this many milliseconds. */
const RATE_WINDOW = 2000;

export class Transport {
  scrubber = find("scrubber", HTMLInputElement);
  speed = find("speed", HTMLSelectElement);
  stopSignal = find("stop-signal", HTMLSelectElement);
  stopValue = find("stop-value", HTMLInputElement);
  /** @type {{time: number, tick: number}[]} */
  #readings = [];
  #event = "";

  /**
   * @param {Run} run
   * @param {Pins} pins
   */
  constructor(run, pins) {
    this.run = run;
    this.pins = pins;
    for (const by of ["tick", "event"]) {
      onClick(`previous-${by}`, () => run.order("step", { by, back: true }));
      onClick(`next-${by}`, () => run.order("step", { by, back: false }));
    }
    onClick("to-start", () => run.order("go"));
    onClick("to-end", () => pins.goToTick(run.status.end));
    onClick("play", () => (this.#isMoving ? run.order("pause") : run.attempt(() => this.play())));
    this.scrubber.addEventListener("input", () => pins.goToTick(this.scrubber.valueAsNumber));
    for (const control of [this.speed, this.stopSignal, this.stopValue])
      control.addEventListener("change", () => this.#replay());
    pins.listeners.push(() => this.#listSignals());
    run.on("status", (status) => this.#note(status));
    run.on("events", (it) => (this.#event = it ? `, event ${it.done} of ${it.count}` : ""));
  }

  /** @returns {boolean} */
  get #isMoving() {
    return this.run.status.playing || this.run.status.going_to !== null;
  }

  /** @returns {Promise<void>} */
  play() {
    const [pin, typed] = [this.stopSignal.selectedIndex - 1, this.stopValue.value];
    const until = pin >= 0 && typed !== "" ? { pin, value: String(parseNumber(typed)) } : null;
    this.#readings = [];
    return this.run.call("play", { rate: Number(this.speed.value) || null, until });
  }

  /** @returns {void} */
  draw() {
    const { tick, end, going_to, playing } = this.run.status;
    const shown = (/** @type {number} */ number) => number.toLocaleString("en");
    this.scrubber.max = String(end);
    if (!this.scrubber.matches(":active")) this.scrubber.valueAsNumber = going_to ?? tick;
    const remark = going_to === null ? this.#event : `, going to ${shown(going_to)}`;
    setText("clock", `tick ${shown(tick)}${remark}`);
    const [first, last] = [this.#readings[0], this.#readings.at(-1)];
    const seconds = last ? (last.time - first.time) / 1000 : 0;
    const rate =
      last && seconds > 0.4 && Number(((last.tick - first.tick) / seconds).toPrecision(2));
    const pace = playing ? rate && `${shown(rate)} ticks/s` : "paused";
    setText("rate", [pace, this.run.status.at_rest && "at rest"].filter(Boolean).join(", "));
    const play = find("play", HTMLElement);
    const label = this.#isMoving ? "Pause" : "Play";
    if (play.textContent !== label) play.textContent = label;
    this.stopValue.disabled = this.stopSignal.selectedIndex <= 0;
  }

  /**
   * Has a run that is playing take the new speed or the new value to stop at.
   * @returns {void}
   */
  #replay() {
    if (this.run.status.playing) this.run.attempt(() => this.play());
  }

  /**
   * @param {Status} status
   * @returns {void}
   */
  #note({ tick, playing, going_to, reached, fault }) {
    const time = performance.now();
    const isSteady = playing && going_to === null && tick >= (this.#readings.at(-1)?.tick ?? 0);
    const recent = this.#readings.filter(
      (it, index, all) => time - it.time < RATE_WINDOW || index === all.length - 1,
    );
    this.#readings = isSteady ? [...recent, { time, tick }] : [];
    const signal = this.stopSignal.value;
    if (fault) notify("run", `The run cannot go on: ${fault}. You can go back.`, {}, "bad");
    else if (reached) notify("run", `${signal} has reached ${this.stopValue.value}.`);
    else dismiss("run");
  }

  /** @returns {void} */
  #listSignals() {
    const chosen = this.stopSignal.value;
    const options = this.pins.all.map(({ name }) => new Option(name, name, false, name === chosen));
    this.stopSignal.replaceChildren(new Option("never", ""), ...options);
    if (chosen) this.#replay();
  }
}
