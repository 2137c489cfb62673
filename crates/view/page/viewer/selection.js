// The block that is being inspected.

import { isInBox } from "viewer/recording.js";
/** @import { Step } from "viewer/recording.js" */
/** @import { Timeline } from "viewer/timeline.js" */

export class Selection {
  /** The cell, or -1. */
  cell = -1;
  /** @type {number[]} */
  history = [];
  /** What was typed, if no cell is there. */
  sought = "";
  /** How often it has been chosen. */
  choices = 0;
  /** @type {{change: number, index: number, done: number, tick: number} | undefined} */
  #followed;

  /** @param {Timeline} timeline */
  constructor(timeline) {
    this.timeline = timeline;
  }

  /**
   * @param {number} cell
   * @param {string} sought
   * @returns {void}
   */
  choose(cell, sought = "") {
    [this.cell, this.sought, this.#followed] = [cell, sought, undefined];
    this.history = this.timeline.history(cell);
    this.choices++;
  }

  /**
   * Notes that the block was reached as a cause of a change, whose chain then stays in view.
   * @param {number} change
   * @param {number} index Its place in the chain.
   * @returns {void}
   */
  follow(change, index) {
    this.#followed = { change, index, done: this.timeline.done, tick: this.timeline.tick };
  }

  /**
   * At another moment a block's own causes take over, but outside the box it has none.
   * @returns {number} The place in its chain of the cause that was followed here, or -1.
   */
  followedCause() {
    if (!this.#followed) return -1;
    const { done, tick, recording } = this.timeline;
    const hasMoved = done !== this.#followed.done || tick !== this.#followed.tick;
    return hasMoved && isInBox(recording, recording.positions[this.cell])
      ? -1
      : this.#followed.index;
  }

  /** @returns {number} The change whose causes show: the followed one, its last one, or -1. */
  explained() {
    if (this.#followed && this.followedCause() >= 0) return this.#followed.change;
    const { done, recording } = this.timeline;
    return (
      this.history.findLast((event) => event < done && recording.events.look[event] >= 0) ?? -1
    );
  }

  /** @returns {Step[]} What led to that change, from the first cause on. */
  causes() {
    const { events, steps } = this.timeline.recording;
    const chain = [];
    for (let step = events.step[this.explained()] ?? -1; step >= 0; step = steps[step].parent) {
      chain.push(steps[step]);
    }
    return chain.reverse();
  }

  /**
   * Goes to the block's next or previous change.
   * @param {1 | -1} direction
   * @returns {void}
   */
  goToChange(direction) {
    const { timeline } = this;
    const changes = this.history.filter((event) => timeline.recording.events.look[event] >= 0);
    const change =
      direction > 0
        ? changes.find((event) => event >= timeline.done)
        : changes.findLast((event) => event < timeline.done - 1);
    if (change !== undefined) timeline.goToEvent(change + 1);
  }
}
