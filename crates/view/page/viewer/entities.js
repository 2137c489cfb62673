// The list of entities.

import { create, find, setText } from "common/dom.js";
import { Rows } from "viewer/rows.js";
/** @import { Viewport } from "viewer/viewport.js" */

export class EntityList {
  rows = new Rows("entities");

  /** @param {Viewport} viewport */
  constructor(viewport) {
    this.viewport = viewport;
    find("entity-panel", HTMLElement).hidden = viewport.timeline.recording.tracks.length === 0;
  }

  /**
   * @param {string} place
   * @returns {void}
   */
  draw(place) {
    const { timeline } = this.viewport;
    const entities = timeline.entities();
    const when = timeline.done < timeline.doneBy(timeline.tick) ? ", before these events" : "";
    setText("entity-count", `${entities.length}${place}${when}`);
    const row = (/** @type {number} */ index) => {
      const { position, text } = entities[index];
      const columns = [position.map((at) => at.toFixed(2)).join(), text];
      const button = create("button", "", ...columns.map((part) => create("span", "", part)));
      button.title = text;
      button.addEventListener("click", () => this.viewport.lookAt(position));
      return button;
    };
    const whenEmpty = `None${place}.`;
    const count = entities.length;
    this.rows.show({ subject: count, count, current: 0, row, whenEmpty });
  }
}
