// Entities: which are there at a moment, and their list.

import { create, find, setText } from "viewer/dom.js";
import { countWhile } from "viewer/recording.js";
import { Rows } from "viewer/rows.js";
/** @import { Vector } from "viewer/recording.js" */
/** @import { Timeline } from "viewer/timeline.js" */
/** @import { Viewport } from "viewer/viewport.js" */

/**
 * @typedef {object} Entity
 * @property {Vector} position The middle of its underside.
 * @property {Vector} min
 * @property {Vector} max
 * @property {string} colour
 * @property {string} text
 */

/**
 * Entities are recorded once a tick, so in a tick that is under way they are as it found them.
 * @param {Timeline} timeline
 * @returns {Entity[]}
 */
export function entitiesAt({ recording, done, tick }) {
  return recording.tracks.flatMap(({ size: [width, height], colour, sightings }) => {
    const taken = (/** @type {number} */ index) =>
      sightings[index].events <= done && sightings[index].tick <= tick;
    const seen = sightings[countWhile(sightings.length, taken) - 1]?.seen;
    if (!seen) return [];
    const [position, text] = seen;
    const [x, y, z] = position;
    /** @type {Entity} */
    const entity = {
      position,
      min: [x - width / 2, y, z - width / 2],
      max: [x + width / 2, y + height, z + width / 2],
      colour: `rgb(${colour.slice(0, 3).join()})`,
      text: recording.texts[text],
    };
    return [entity];
  });
}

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
    const entities = entitiesAt(timeline);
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
