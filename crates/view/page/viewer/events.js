// Events as rows of a list. A click on one goes to its moment and its block.

import { countWhile, create } from "common/dom.js";
import { describeChange } from "viewer/words.js";
/** @import { Contents } from "viewer/rows.js" */
/** @import { Viewport } from "viewer/viewport.js" */

export class EventRows {
  /** @param {Viewport} viewport */
  constructor(viewport) {
    this.viewport = viewport;
    this.timeline = viewport.timeline;
    this.warnings = new Set(this.timeline.recording.warnings);
  }

  /**
   * @param {number} subject
   * @param {number[]} events
   * @param {string} whenEmpty
   * @returns {Contents}
   */
  list(subject, events, whenEmpty) {
    const current = countWhile(events.length, (index) => events[index] < this.timeline.done) - 1;
    const row = (/** @type {number} */ index) => this.event(events[index]);
    return { subject, count: events.length, current, row, whenEmpty };
  }

  /**
   * @param {number} event
   * @returns {HTMLElement}
   */
  event(event) {
    const { timeline } = this;
    const { events, looks, texts } = timeline.recording;
    const [before, after] = [timeline.before[event], events.look[event]];
    const what =
      after >= 0 && after !== before
        ? describeChange(looks[before], looks[after])
        : texts[events.text[event]];
    const when = event === timeline.done - 1 ? "current" : event >= timeline.done ? "future" : "";
    const style = this.warnings.has(event) ? `${when} warning` : when;
    return this.row(events.tick[event], events.cell[event], what, style, () => {
      timeline.goToEvent(event + 1);
      this.viewport.reveal(events.cell[event]);
    });
  }

  /**
   * @param {number} tick
   * @param {number} cell
   * @param {string} text
   * @param {string} className
   * @param {() => void} onClick
   * @returns {HTMLElement}
   */
  row(tick, cell, text, className, onClick) {
    const columns = [String(tick), this.timeline.recording.positions[cell].join(), text];
    const button = create("button", className, ...columns.map((part) => create("span", "", part)));
    button.addEventListener("click", onClick);
    return button;
  }
}
