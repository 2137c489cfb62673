// What is drawn over the blocks and shows through them: entities, names, the selection and its causes.

import { along } from "viewer/camera.js";
import { blankPen } from "viewer/dom.js";
import { heightOf } from "viewer/recording.js";
import { valueAt } from "viewer/waves.js";
/** @import { Camera } from "viewer/camera.js" */
/** @import { Entity } from "viewer/entities.js" */
/** @import { Vector } from "viewer/recording.js" */
/** @import { Filter } from "viewer/visible.js" */
/** @import { Selection } from "viewer/selection.js" */
/** @import { Timeline } from "viewer/timeline.js" */

const [CAUSE, CONNECTED, INPUT, OUTPUT] = ["#4fd6ff", "#a8ff3c", "#7ee0a0", "#ffd166"];
/** The pixels to a block from which there is room for the text of signs and entities. */
const SIGN_ZOOM = 45;
/** A clock's chain goes round for ever, so only its end is lit. */
const MOST_CAUSES = 500;
/** More connected blocks than this are marked with dots, which are quicker to draw. */
const MOST_OUTLINED = 1000;
/** A label moves up past this many others, and is then left out. */
const MOST_STACKED = 3;

export class Overlay {
  /** @type {{x: number, y: number, width: number}[]} */
  #labels = [];

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Camera} camera
   * @param {Timeline} timeline
   */
  constructor(canvas, camera, timeline) {
    this.pen = blankPen(canvas);
    this.camera = camera;
    this.timeline = timeline;
  }

  /**
   * They show through blocks, since most spend their time inside a machine.
   * @param {Entity[]} entities
   * @returns {void}
   */
  drawEntities(entities) {
    const { pen } = this;
    const { near } = this.camera.axes();
    pen.lineJoin = "round";
    for (const { min, max, colour } of entities) {
      const corner = (/** @type {number} */ bits) =>
        this.camera.project([
          (bits & 1 ? max : min)[0],
          (bits & 2 ? max : min)[1],
          (bits & 4 ? max : min)[2],
        ]);
      Object.assign(pen, { fillStyle: colour, strokeStyle: "#0c0e12a0", lineWidth: 1 });
      for (const [axis, first, second] of [
        [0, 2, 4],
        [1, 1, 4],
        [2, 1, 2],
      ]) {
        const side = near[axis] < 0 ? 0 : 1 << axis;
        pen.beginPath();
        for (const bits of [0, first, first | second, second]) pen.lineTo(...corner(side | bits));
        pen.closePath();
        pen.fill();
        pen.stroke();
      }
    }
  }

  /**
   * @param {Filter} filter
   * @param {Entity[]} entities
   * @returns {void}
   */
  drawLabels(filter, entities) {
    const { ports, signs, positions } = this.timeline.recording;
    const shows = (/** @type {Vector} */ [, y]) => y >= filter.fadedBelow && y <= filter.top;
    for (const port of ports) {
      const last = port.positions.findLast(shows);
      const text = `${port.name} = ${valueAt(port, this.timeline)}`;
      if (last) this.#label(last, text, port.input ? INPUT : OUTPUT);
    }
    for (const { cell, text } of this.camera.zoom >= SIGN_ZOOM ? signs : []) {
      if (shows(positions[cell]) && this.timeline.hasFirstBlock(cell))
        this.#label(positions[cell], text.replaceAll("\n", " "), "#e4e8ee");
    }
    for (const { position, text, colour } of this.camera.zoom >= SIGN_ZOOM ? entities : [])
      this.#label(along(position, [0.5, 0.25, 0.5], -1), text, colour);
  }

  /**
   * @param {number[]} cells
   * @returns {void}
   */
  drawConnected(cells) {
    const { pen, camera } = this;
    const size = Math.max(camera.zoom / 3, 2);
    pen.fillStyle = CONNECTED;
    for (const cell of cells) {
      if (cells.length <= MOST_OUTLINED) {
        this.#outline(cell, CONNECTED, 2);
      } else {
        const position = this.timeline.recording.positions[cell];
        const [x, y] = camera.project(along(position, [0.5, 0.1, 0.5], 1));
        pen.fillRect(x - size / 2, y - size / 2, size, size);
      }
    }
  }

  /**
   * @param {Selection} selection
   * @returns {void}
   */
  drawSelection(selection) {
    const { pen, timeline } = this;
    const { positions, events } = timeline.recording;
    const chain = selection
      .causes()
      .slice(-MOST_CAUSES)
      .map(({ cell }) => cell);
    if (chain.length > 0) chain.push(events.cell[selection.explained()]);
    const path = chain.map((cell) =>
      this.camera.project(along(positions[cell], [0.5, 0.2, 0.5], 1)),
    );
    for (const cell of new Set(chain)) this.#outline(cell, CAUSE, 1);
    pen.lineJoin = "round";
    for (const [colour, width] of new Map([
      ["#06222c", 5],
      [CAUSE, 2.5],
    ])) {
      pen.beginPath();
      for (const [x, y] of path) pen.lineTo(x, y);
      Object.assign(pen, { strokeStyle: colour, lineWidth: width }).stroke();
    }
    if (
      timeline.done < timeline.doneBy(timeline.tick) &&
      timeline.done > timeline.doneBy(timeline.tick - 1)
    ) {
      this.#outline(events.cell[timeline.done - 1], "#ff5cf0", 2.5);
    }
    if (selection.cell >= 0) this.#outline(selection.cell, "#ffffff", 2.5);
  }

  /**
   * Outlines the parts of a cell, or the whole of an empty one.
   * @param {number} cell
   * @param {string} colour
   * @param {number} width
   * @returns {void}
   */
  #outline(cell, colour, width) {
    const { pen, timeline } = this;
    const position = timeline.recording.positions[cell];
    const height = heightOf(timeline.modelAt(cell));
    const corner = (/** @type {number} */ bits) =>
      this.camera.project(along(position, [bits & 1, ((bits >> 1) & 1) * height, bits >> 2], 1));
    pen.beginPath();
    for (let bits = 0; bits < 8; bits++) {
      for (const axis of [1, 2, 4].filter((axis) => !(bits & axis))) {
        pen.moveTo(...corner(bits));
        pen.lineTo(...corner(bits | axis));
      }
    }
    Object.assign(pen, { strokeStyle: colour, lineWidth: width }).stroke();
  }

  /**
   * @param {Vector} position
   * @param {string} text
   * @param {string} colour
   * @returns {void}
   */
  #label(position, text, colour) {
    const { pen } = this;
    const [x, centre] = this.camera.project(along(position, [0.5, 0.5, 0.5], 1));
    const width = Math.min(pen.measureText(text).width, 300);
    let y = centre - this.camera.zoom * 0.7 - 10;
    if (
      x < -width ||
      x > pen.canvas.clientWidth + width ||
      centre < 0 ||
      y > pen.canvas.clientHeight
    )
      return;
    const collides = (/** @type {{x: number, y: number, width: number}} */ other) =>
      Math.abs(other.y - y) < 19 && Math.abs(other.x - x) < (other.width + width) / 2 + 8;
    for (let tries = 0; this.#labels.some(collides); tries++) {
      if (tries === MOST_STACKED) return;
      y -= 19;
    }
    this.#labels.push({ x, y, width });
    pen.fillStyle = "#0c0e12d0";
    pen.fillRect(x - width / 2 - 4, y - 9, width + 8, 18);
    pen.fillStyle = colour;
    pen.fillRect(x - 0.5, y + 9, 1, centre - y - 9);
    pen.fillText(text, x - width / 2, y, width);
  }
}
