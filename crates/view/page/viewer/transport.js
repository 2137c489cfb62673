// Playing, stepping and scrubbing.

import { find, setText } from "common/dom.js";
/** @import { Timeline } from "viewer/timeline.js" */

export class Transport {
  scrubber = find("scrubber", HTMLInputElement);
  speed = find("speed", HTMLSelectElement);
  /** 1 while it plays, -1 while it plays backwards, and otherwise 0. */
  direction = 0;
  /** The time up to which ticks have been played, in milliseconds. */
  #played = 0;

  /** @param {Timeline} timeline */
  constructor(timeline) {
    this.timeline = timeline;
    const { start, end, failure } = timeline.recording;
    Object.assign(this.scrubber, { min: start, max: end });
    this.scrubber.addEventListener("input", () => {
      this.direction = 0;
      timeline.goToTick(this.scrubber.valueAsNumber);
    });
    const steps = {
      "to-start": () => timeline.goToEvent(0),
      "previous-tick": () => timeline.goToTick(timeline.tick - 1),
      "previous-event": () => timeline.stepEvent(-1),
      "next-event": () => timeline.stepEvent(1),
      "next-tick": () => timeline.nextTick(),
      "to-end": () => timeline.goToTick(end),
      failure: () => timeline.goToTick(failure?.tick ?? timeline.tick),
    };
    for (const [id, step] of Object.entries(steps)) {
      find(id, HTMLElement).addEventListener("click", () => {
        this.direction = 0;
        step();
      });
    }
    for (const id of ["play", "invitation"])
      find(id, HTMLElement).addEventListener("click", () => this.#toggle(1));
    // Playing replaces the rows, so it has to stop at the press for the release to be a click.
    for (const part of document.querySelectorAll(".rows, #waves canvas")) {
      for (const type of ["pointerdown", "click"])
        part.addEventListener(type, () => (this.direction = 0));
    }
    find("play-backwards", HTMLElement).addEventListener("click", () => this.#toggle(-1));
  }

  /**
   * Plays the ticks that have come due.
   * @returns {void}
   */
  advance() {
    if (this.direction === 0) return;
    const { timeline } = this;
    const period = 1000 / Number(this.speed.value);
    const ticks = Math.floor((performance.now() - this.#played) / period);
    if (ticks === 0) return;
    this.#played += ticks * period;
    timeline.goToTick(timeline.tick + ticks * this.direction);
    if (this.#hasArrived()) this.direction = 0;
  }

  /** @returns {void} */
  draw() {
    const { tick, done, recording } = this.timeline;
    const [first, last] = [this.timeline.doneBy(tick - 1), this.timeline.doneBy(tick)];
    this.scrubber.valueAsNumber = tick;
    const isUnplayed = done === 0 && tick === recording.start && this.direction === 0;
    find("invitation", HTMLElement).hidden = !isUnplayed || this.timeline.length === 0;
    setText(
      "clock",
      done < last
        ? `tick ${tick}, event ${done - first} of ${last - first}`
        : `tick ${tick} of ${recording.end}`,
    );
    find("play", HTMLElement).ariaPressed = String(this.direction > 0);
    find("play-backwards", HTMLElement).ariaPressed = String(this.direction < 0);
  }

  /** @returns {boolean} */
  #hasArrived() {
    const { tick, recording } = this.timeline;
    return tick === (this.direction > 0 ? recording.end : recording.start);
  }

  /**
   * @param {1 | -1} direction
   * @returns {void}
   */
  #toggle(direction) {
    this.direction = this.direction === 0 ? direction : 0;
    this.#played = performance.now();
    const { start, end } = this.timeline.recording;
    if (this.direction !== 0 && this.#hasArrived())
      this.timeline.goToTick(direction > 0 ? start - 1 : end);
  }
}
