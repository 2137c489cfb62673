// The lists beside the view: warnings, the selected block, pending ticks and this tick's events.

import { create, find, setText } from "common/dom.js";
import { EntityList } from "viewer/entities.js";
import { EventRows } from "viewer/events.js";
import { Inspector } from "viewer/inspector.js";
import { Rows } from "viewer/rows.js";
/** @import { Viewport } from "viewer/viewport.js" */

export class Panels {
  pending = new Rows("pending");
  events = new Rows("events");
  notices = new Rows("notices");
  #drawn = "";

  /** @param {Viewport} viewport */
  constructor(viewport) {
    this.timeline = viewport.timeline;
    this.viewport = viewport;
    this.rows = new EventRows(viewport);
    this.inspector = new Inspector(viewport, this.rows);
    this.entities = new EntityList(viewport);
    const { warnings, generalWarnings } = this.timeline.recording;
    const count = warnings.length + generalWarnings.length;
    find("notice-panel", HTMLElement).hidden = count === 0;
    setText("notice-count", String(count));
    this.notices.list.hidden = warnings.length === 0;
    for (const warning of generalWarnings)
      find("general-warnings", HTMLElement).append(create("li", "", warning));
  }

  /** @returns {void} */
  draw() {
    const { timeline } = this;
    // Left alone while only the camera moves, the lists keep their scroll.
    const moment = [timeline.tick, timeline.done, this.viewport.selection.choices].join();
    if (moment === this.#drawn) return;
    this.#drawn = moment;

    this.inspector.draw();
    const place = timeline.recording.within ? " in the box" : "";
    this.#drawPending(place);
    this.entities.draw(place);
    const first = timeline.doneBy(timeline.tick - 1);
    const count = timeline.doneBy(timeline.tick) - first;
    setText("event-count", `${timeline.done - first} of ${count}${place}`);
    this.events.show({
      subject: timeline.tick,
      count,
      current: timeline.done - first - 1,
      row: (index) => this.rows.event(first + index),
      whenEmpty: `None${place}.`,
    });
    this.notices.show(this.rows.list(0, timeline.recording.warnings, ""));
  }

  /**
   * @param {string} place
   * @returns {void}
   */
  #drawPending(place) {
    const { timeline } = this;
    const { texts, end } = timeline.recording;
    const pending = timeline.pending();
    setText("pending-count", `${pending.length}${place}, in firing order`);
    const row = (/** @type {number} */ index) => {
      const { due, cell, text, fired } = pending[index];
      const remark = due > end ? " (after the last recorded tick)" : "";
      return this.rows.row(due, cell, texts[text] + remark, "", () => {
        if (fired >= 0) timeline.goToEvent(fired + 1);
        else timeline.goToTick(due);
        this.viewport.reveal(cell);
      });
    };
    const whenEmpty = `None${place}.`;
    this.pending.show({
      subject: timeline.done,
      count: pending.length,
      current: 0,
      row,
      whenEmpty,
    });
  }
}
