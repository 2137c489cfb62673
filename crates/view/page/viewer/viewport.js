// The view of the recorded build, with its selection.

import { along } from "common/camera.js";
import { Stage } from "common/stage.js";
import { annotate } from "viewer/annotations.js";
import { Connections } from "viewer/connections.js";
import { isInBox } from "viewer/recording.js";
/** @import { Vector } from "common/scene.js" */
/** @import { Selection } from "viewer/selection.js" */
/** @import { Timeline } from "viewer/timeline.js" */

export class Viewport extends Stage {
  /**
   * @param {Timeline} timeline
   * @param {Selection} selection
   * @param {() => void} redraw
   */
  constructor(timeline, selection, redraw) {
    super(timeline, redraw, (x, y) => selection.choose(this.cellAt(x, y)));
    this.timeline = timeline;
    this.selection = selection;
    this.connections = new Connections(timeline.recording);
    this.faceBuild();
  }

  /** @returns {Vector | undefined} */
  get selected() {
    return this.timeline.positions[this.selection.cell];
  }

  /**
   * Selects a cell and shows it from close by, in the middle of the view.
   * @param {number} cell
   * @returns {void}
   */
  centre(cell) {
    this.lookAt(along(this.timeline.recording.positions[cell], [0.5, 0.5, 0.5], 1));
    this.reveal(cell);
  }

  /**
   * Selects a cell and makes sure that it shows.
   * @param {number} cell
   * @returns {void}
   */
  reveal(cell) {
    const position = this.timeline.positions[cell];
    this.selection.choose(cell);
    this.bringIntoView(position);
    if (isInBox(this.timeline.recording, position)) this.uncover(position);
  }

  /** @returns {void} */
  draw() {
    this.connections.draw(this.selection.cell);
    annotate(this.drawScene(), this);
  }
}
