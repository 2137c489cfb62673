// What is drawn over the blocks and shows through them: entities, names, outlines and paths.

import { along } from "common/camera.js";
import { blankPen } from "common/dom.js";
/** @import { Camera } from "common/camera.js" */
/** @import { Entity, Vector } from "common/scene.js" */

export const [INPUT, OUTPUT] = ["#7ee0a0", "#ffd166"];
const [CAUSE, CONNECTED, EVENT] = ["#4fd6ff", "#a8ff3c", "#ff5cf0"];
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
   * @param {(position: Vector) => number} heightAt That of the block there.
   */
  constructor(canvas, camera, heightAt) {
    this.pen = blankPen(canvas);
    this.camera = camera;
    this.heightAt = heightAt;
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
   * Names signs and entities, if the camera is close enough.
   * @param {() => {position: Vector, text: string}[]} signs
   * @param {Entity[]} entities
   * @returns {void}
   */
  drawCloseLabels(signs, entities) {
    if (this.camera.zoom < SIGN_ZOOM) return;
    for (const { position, text } of signs())
      this.label(position, text.replaceAll("\n", " "), "#e4e8ee");
    for (const { position, text, colour } of entities)
      this.label(along(position, [0.5, 0.25, 0.5], -1), text, colour);
  }

  /**
   * @param {Vector[]} positions
   * @returns {void}
   */
  drawConnected(positions) {
    const { pen, camera } = this;
    const size = Math.max(camera.zoom / 3, 2);
    pen.fillStyle = CONNECTED;
    for (const position of positions) {
      if (positions.length <= MOST_OUTLINED) {
        this.outline(position, CONNECTED, 2);
      } else {
        const [x, y] = camera.project(along(position, [0.5, 0.1, 0.5], 1));
        pen.fillRect(x - size / 2, y - size / 2, size, size);
      }
    }
  }

  /**
   * @param {Vector[]} chain From the first cause on.
   * @returns {void}
   */
  drawCauses(chain) {
    const { pen } = this;
    const lit = chain.slice(-MOST_CAUSES);
    const path = lit.map((position) => this.camera.project(along(position, [0.5, 0.2, 0.5], 1)));
    for (const position of new Set(lit)) this.outline(position, CAUSE, 1);
    pen.lineJoin = "round";
    for (const [colour, width] of new Map([
      ["#06222c", 5],
      [CAUSE, 2.5],
    ])) {
      pen.beginPath();
      for (const [x, y] of path) pen.lineTo(x, y);
      Object.assign(pen, { strokeStyle: colour, lineWidth: width }).stroke();
    }
  }

  /**
   * @param {Vector | undefined} event The latest, in a tick that is under way.
   * @param {Vector | undefined} selected
   * @returns {void}
   */
  drawFocus(event, selected) {
    if (event) this.outline(event, EVENT, 2.5);
    if (selected) this.outline(selected, "#ffffff", 2.5);
  }

  /**
   * Outlines a block, or the whole of an empty position.
   * @param {Vector} position
   * @param {string} colour
   * @param {number} width
   * @returns {void}
   */
  outline(position, colour, width) {
    const { pen } = this;
    const height = this.heightAt(position);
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
  label(position, text, colour) {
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
