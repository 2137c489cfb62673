// A moment of the run, and the world at that moment.

import { clamp, countWhile } from "common/dom.js";
import { entityAt } from "common/scene.js";
import { isInBox } from "viewer/recording.js";
/** @import { Entity, Scene, Vector } from "common/scene.js" */
/** @import { PendingTick, Recording } from "viewer/recording.js" */

/** @implements {Scene} */
export class Timeline {
  /** How many events have happened. */
  done = 0;
  /** The moment of the last jump. Events do not tell its tick, which may have none. */
  #landing;

  /** @param {Recording} recording */
  constructor(recording) {
    this.recording = recording;
    this.bounds = recording.bounds;
    this.models = recording.models;
    this.positions = recording.positions;
    this.tick = recording.start;
    this.#landing = { done: 0, tick: this.tick };
    /** The look of each cell now. */
    this.looks = Int32Array.from(recording.firstLooks);

    const { cell, look } = recording.events;
    const looks = this.looks.slice();
    /** For each cell, 1 if it changes at any time. */
    this.changes = new Uint8Array(looks.length);
    /** For each event, the look that its cell had before it. */
    this.before = Int32Array.from(cell, (at, event) => {
      const before = looks[at];
      if (look[event] >= 0) looks[at] = look[event];
      if (looks[at] !== before) this.changes[at] = 1;
      return before;
    });
  }

  /** @returns {number} */
  get length() {
    return this.recording.events.tick.length;
  }

  /**
   * How many events have happened by the end of a tick.
   * @param {number} tick
   * @returns {number}
   */
  doneBy(tick) {
    return countWhile(this.length, (event) => this.recording.events.tick[event] <= tick);
  }

  /**
   * Goes to the end of a tick, or before the first one to the very start.
   * @param {number} tick
   * @returns {void}
   */
  goToTick(tick) {
    this.goToEvent(this.doneBy(tick), clamp(tick, this.recording.start, this.recording.end));
  }

  /**
   * Goes to the moment at which that many events have happened.
   * @param {number} done
   * @param {number} tick By default that of the last of them.
   * @returns {void}
   */
  goToEvent(done, tick = this.#tickAfter(done)) {
    this.#replayTo(done);
    this.tick = tick;
    this.#landing = { done, tick };
  }

  /**
   * One event on or back. Stepping back again returns to the same tick.
   * @param {1 | -1} direction
   * @returns {void}
   */
  stepEvent(direction) {
    const done = this.done + direction;
    if (done < 0 || done > this.length) return;
    this.#replayTo(done);
    this.tick = done === this.#landing.done ? this.#landing.tick : this.#tickAfter(done);
  }

  /**
   * One tick on. A tick that is under way is finished first.
   * @returns {void}
   */
  nextTick() {
    this.goToTick(this.done < this.doneBy(this.tick) ? this.tick : this.tick + 1);
  }

  /**
   * Goes to the end of the next or the previous tick in which anything happens.
   * @param {1 | -1} direction
   * @returns {void}
   */
  skipIdle(direction) {
    const { events, start, end } = this.recording;
    if (direction > 0) this.goToTick(events.tick[this.done] ?? end);
    else this.goToTick(events.tick[this.doneBy(this.tick - 1) - 1] ?? start - 1);
  }

  /** @returns {PendingTick[]} In the order in which they will fire. */
  pending() {
    const waits = (/** @type {PendingTick} */ { scheduled, fired }) =>
      scheduled < this.done && (fired < 0 || fired >= this.done);
    return this.recording.pending.filter(waits);
  }

  /**
   * @param {number} cell
   * @returns {number[]} Every event at a cell, past and future.
   */
  history(cell) {
    const cells = this.recording.events.cell;
    const events = [];
    for (let at = cells.indexOf(cell); at >= 0; at = cells.indexOf(cell, at + 1)) events.push(at);
    return events;
  }

  /**
   * @param {number} cell
   * @returns {number}
   */
  modelOf(cell) {
    return this.recording.looks[this.looks[cell]].model;
  }

  /** @returns {number} Both only grow with time, so their sum tells any two moments apart. */
  get version() {
    return this.done + this.tick;
  }

  /** @returns {Vector[]} */
  extent() {
    return this.positions.filter((position) => isInBox(this.recording, position));
  }

  /**
   * Entities are recorded once a tick, so in a tick that is under way they are as it found them.
   * @returns {Entity[]}
   */
  entities() {
    return this.recording.tracks.flatMap((track) => {
      const { sightings } = track;
      const taken = (/** @type {number} */ index) =>
        sightings[index].events <= this.done && sightings[index].tick <= this.tick;
      const seen = sightings[countWhile(sightings.length, taken) - 1]?.seen;
      return seen ? [entityAt(seen[0], track, this.recording.texts[seen[1]])] : [];
    });
  }

  /**
   * Whether a cell only holds the circuit up. One that a piston fills or empties never does.
   * @param {number} cell
   * @returns {boolean}
   */
  isInert(cell) {
    return !this.changes[cell] && this.models[this.modelOf(cell)].inert;
  }

  /**
   * @param {number} cell
   * @returns {boolean} Whether the block that it started with has been there ever since.
   */
  hasFirstBlock(cell) {
    const { events, looks, firstLooks } = this.recording;
    const { block } = looks[firstLooks[cell]];
    const keeps = (/** @type {number} */ event) =>
      event >= this.done || events.look[event] < 0 || looks[events.look[event]].block === block;
    return !this.changes[cell] || this.history(cell).every(keeps);
  }

  /**
   * @param {number} done
   * @returns {number}
   */
  #tickAfter(done) {
    return this.recording.events.tick[done - 1] ?? this.recording.start;
  }

  /**
   * @param {number} done
   * @returns {void}
   */
  #replayTo(done) {
    const { cell, look } = this.recording.events;
    while (this.done !== done) {
      const forwards = this.done < done;
      const event = forwards ? this.done++ : --this.done;
      if (look[event] >= 0) this.looks[cell[event]] = forwards ? look[event] : this.before[event];
    }
  }
}
