// Waveforms of the ports, on the same clock as the rest.

import { blankPen, clamp, countWhile, create, find } from "common/dom.js";

/**
 * @typedef {object} Signal
 * @property {string} name
 * @property {boolean} input
 * @property {boolean} single Whether it is only ever 0 or 1.
 * @property {{tick: number, events: number, value: string}[]} samples An empty value is not known.
 * @property {string} [value] What it is now, where the samples may not tell.
 */

/**
 * @typedef {object} Timeline A run, and a moment of it.
 * @property {number} tick
 * @property {number} done How many events have happened.
 * @property {(tick: number) => void} goToTick
 * @property {{ports: Signal[], start: number, end: number, failure: {tick: number, ports: string[]} | null}} recording
 */

/** The height of the ruler and of each trace, as in the style sheet. */
const ROW = 22;
/** The most pixels left and right of the ticks, in which the first and last values are written. */
const MARGIN = 64;
/** The ticks that show at first: few enough for a value to be read. */
const FIRST_SPAN = 600;
const [FAILED, NOW, GRID] = ["#ff6b6b", "#4fd6ff", "#2a303c"];

/**
 * @param {Signal} port
 * @param {Timeline} timeline
 * @returns {string}
 */
export function valueAt({ samples, value }, { done, tick }) {
  const taken = (/** @type {number} */ index) =>
    samples[index].events <= done && samples[index].tick <= tick;
  return value ?? samples[Math.max(countWhile(samples.length, taken) - 1, 0)].value;
}

export class Waves {
  canvas = find("traces", HTMLCanvasElement);
  ruler = find("ruler", HTMLCanvasElement);
  /** The tick that the pointer last chose. Following it would move the ticks under the pointer. */
  #scrubbed = NaN;
  /** @type {HTMLElement[]} */
  #values = [];

  /**
   * @param {Timeline} timeline
   * @param {() => void} redraw
   * @param {number} room The game ticks that there is room for, if the run is shorter.
   */
  constructor(timeline, redraw, room = 1) {
    this.timeline = timeline;
    this.room = room;
    const { start, end } = timeline.recording;
    /** The first tick that shows, and how many do. */
    this.first = start;
    this.span = clamp(end - start, room, FIRST_SPAN);
    for (const canvas of [this.ruler, this.canvas]) this.#followPointer(canvas, redraw);
  }

  /**
   * Names the signals beside their traces.
   * @param {(row: number) => Node[]} extras What else each name gets.
   * @returns {void}
   */
  listSignals(extras = () => []) {
    const { ports, failure } = this.timeline.recording;
    const list = find("ports", HTMLElement);
    list.replaceChildren();
    this.#values = ports.map(({ name, input, samples }, row) => {
      const style = failure?.ports.includes(name) ? "failed" : input ? "input" : "";
      const value = create("dd", "");
      const digits = samples.reduce((most, sample) => Math.max(most, sample.value.length), 1);
      value.style.minWidth = `${digits}ch`;
      list.append(Object.assign(create("dt", style, ...extras(row), name), { title: name }), value);
      return value;
    });
  }

  /** @returns {void} */
  showFailed() {
    const { ports, failure } = this.timeline.recording;
    const row = ports.findIndex(({ name }) => failure?.ports.includes(name));
    const waves = find("waves", HTMLElement);
    if (row >= 0) waves.scrollTop = ROW * (row + 1) - waves.clientHeight / 2;
  }

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {() => void} redraw
   * @returns {void}
   */
  #followPointer(canvas, redraw) {
    const { timeline } = this;
    const scrub = (/** @type {PointerEvent} */ event) => {
      if (event.type === "pointerdown") canvas.setPointerCapture(event.pointerId);
      if (!canvas.hasPointerCapture(event.pointerId)) return;
      const tick = Math.round(this.#tickAt(clamp(event.offsetX, 0, canvas.clientWidth)));
      timeline.goToTick(Math.max(tick, timeline.recording.start));
      this.#scrubbed = timeline.tick;
      redraw();
    };
    canvas.addEventListener("pointerdown", scrub);
    canvas.addEventListener("pointermove", scrub);
    canvas.addEventListener(
      "wheel",
      (event) => {
        event.preventDefault();
        this.zoomBy(Math.exp(-event.deltaY / 400));
        redraw();
      },
      { passive: false },
    );
  }

  /**
   * Zooms around the current tick.
   * @param {number} factor
   * @returns {void}
   */
  zoomBy(factor) {
    const {
      tick,
      recording: { start, end },
    } = this.timeline;
    const whole = Math.max(end - start, this.room);
    const span = clamp(this.span / factor, Math.min(8, whole), whole);
    this.first = tick - ((tick - this.first) * span) / this.span;
    this.span = span;
  }

  /** @returns {void} */
  draw() {
    const {
      tick,
      recording: { ports, failure, start, end },
    } = this.timeline;
    if (tick !== this.#scrubbed) {
      this.#scrubbed = NaN;
      if (tick < this.first || tick > this.first + this.span) this.first = tick - this.span / 2;
    }
    this.first = clamp(this.first, start, Math.max(end - this.span, start));
    const [ruler, pen] = [this.ruler, this.canvas].map(blankPen);
    for (const tick of this.#roundTicks()) {
      this.#drawMark([ruler, pen], tick, GRID, 1);
      ruler.fillStyle = "#98a2b3";
      ruler.fillText(String(tick), this.#xOf(tick) + 4, ROW / 2);
    }
    ports.forEach((port, row) => {
      this.#values[row].textContent = valueAt(port, this.timeline);
      this.#drawTrace(pen, port, ROW * row);
    });
    // The first and last values are written beyond the recorded ticks, so they are faded there.
    const { clientWidth, clientHeight } = this.canvas;
    pen.fillStyle = "#14171d90";
    pen.fillRect(this.#xOf(start), 0, -clientWidth, clientHeight);
    pen.fillRect(this.#xOf(end) + 1, 0, clientWidth, clientHeight);
    this.#drawMark([ruler, pen], tick, NOW, 2);
    if (!failure) return;
    this.#drawMark([ruler, pen], failure.tick, FAILED, 2);
    const x = this.#xOf(failure.tick);
    const left = x > 80 ? x - 60 : x;
    ruler.fillRect(left, 2, 60, ROW - 6);
    ruler.fillStyle = "#000";
    ruler.fillText("✗ failed", left + 6, ROW / 2);
  }

  /** @returns {number} */
  get #margin() {
    return Math.min(MARGIN, this.canvas.clientWidth / 8);
  }

  /**
   * @param {number} tick
   * @returns {number}
   */
  #xOf(tick) {
    const margin = this.#margin;
    return margin + ((tick - this.first) / this.span) * (this.canvas.clientWidth - 2 * margin);
  }

  /**
   * @param {number} x
   * @returns {number}
   */
  #tickAt(x) {
    const margin = this.#margin;
    return this.first + ((x - margin) / (this.canvas.clientWidth - 2 * margin)) * this.span;
  }

  /**
   * @param {CanvasRenderingContext2D[]} pens
   * @param {number} tick
   * @param {string} colour
   * @param {number} width
   * @returns {void}
   */
  #drawMark(pens, tick, colour, width) {
    for (const pen of pens) {
      pen.fillStyle = colour;
      pen.fillRect(Math.round(this.#xOf(tick) - width / 2), 0, width, pen.canvas.clientHeight);
    }
  }

  /** @returns {number[]} The ticks that the ruler names. */
  #roundTicks() {
    const least = Math.max((this.span * 80) / Math.max(this.canvas.clientWidth, 80), 1);
    const decade = 10 ** Math.floor(Math.log10(least));
    const step = decade * ([1, 2, 5].find((factor) => decade * factor >= least) ?? 10);
    const first = Math.ceil(this.first / step);
    const count = Math.floor((this.first + this.span) / step) - first + 1;
    return Array.from({ length: count }, (_, index) => (first + index) * step);
  }

  /**
   * @param {CanvasRenderingContext2D} pen
   * @param {Signal} port
   * @param {number} y
   * @returns {void}
   */
  #drawTrace(pen, { name, input, single, samples }, y) {
    const failed = this.timeline.recording.failure?.ports.includes(name);
    const colour = failed ? FAILED : input ? "#7ee0a0" : "#ffd166";
    const [top, height, width] = [y + 3, ROW - 6, this.canvas.clientWidth];
    let index = Math.max(
      countWhile(samples.length, (at) => this.#xOf(samples[at].tick) < 0) - 1,
      0,
    );
    for (; index < samples.length && this.#xOf(samples[index].tick) < width; index++) {
      const { tick, value } = samples[index];
      if (value === "") continue;
      const left = index === 0 ? -1 : Math.max(Math.round(this.#xOf(tick)), -1);
      const right = Math.min(Math.round(this.#xOf(samples[index + 1]?.tick ?? Infinity)), width);
      const [high, low] = single ? [value !== "0", value === "0"] : [true, true];
      pen.fillStyle = `${colour}28`;
      if (value !== "0") pen.fillRect(left, top, right - left, height);
      pen.fillStyle = colour;
      pen.fillRect(left, top, 1, height);
      if (high) pen.fillRect(left, top, right - left, 1);
      if (low) pen.fillRect(left, top + height - 1, right - left, 1);
      const fits = !single && right - left > 12 && pen.measureText(value).width + 8 < right - left;
      if (fits) pen.fillText(value, left + 5, top + height / 2 + 1);
    }
  }
}
