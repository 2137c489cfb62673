// Finds the block or entity under the pointer.

import { along } from "viewer/camera.js";
/** @import { Camera } from "viewer/camera.js" */
/** @import { Entity } from "viewer/entities.js" */
/** @import { Vector } from "viewer/recording.js" */
/** @import { Visible } from "viewer/visible.js" */

/** In sixteenths: small parts are easier to hit than they look. */
const SLACK = 0.75;

/**
 * How far along a line it leaves a box, or -Infinity if it misses.
 * @param {Vector} start
 * @param {Vector} direction
 * @param {Vector} min
 * @param {Vector} max
 * @param {number} slack
 * @returns {number}
 */
function exit(start, direction, min, max, slack) {
  let [entry, last] = [-Infinity, Infinity];
  for (let axis = 0; axis < 3; axis++) {
    const a = (min[axis] - slack - start[axis]) / direction[axis];
    const b = (max[axis] + slack - start[axis]) / direction[axis];
    entry = Math.max(entry, Math.min(a, b));
    last = Math.min(last, Math.max(a, b));
  }
  return entry < last ? last : -Infinity;
}

/**
 * @param {Entity[]} entities From the back to the front.
 * @param {Camera} camera
 * @param {number} x
 * @param {number} y
 * @returns {Entity | undefined} The nearest at a point of the screen.
 */
export function pickEntity(entities, camera, x, y) {
  const [point, { near }] = [camera.unproject(x, y), camera.axes()];
  return entities.findLast(({ min, max }) => exit(point, near, min, max, SLACK / 16) > -Infinity);
}

/**
 * @param {Visible} visible
 * @param {Camera} camera
 * @param {number} x
 * @param {number} y
 * @returns {number} The nearest cell that shows at a point of the screen, or -1.
 */
export function pick({ timeline, cells, count, places }, camera, x, y) {
  const [point, { near }] = [camera.unproject(x, y), camera.axes()];
  let [nearest, distance] = [-1, -Infinity];
  const across = (x - camera.screen.clientWidth / 2) / camera.zoom;
  const up = (camera.screen.clientHeight / 2 - y) / camera.zoom;
  for (let index = 0; index < count; index++) {
    // No part is as far as a block from its cell's centre.
    if (Math.abs(places[index * 4] - across) > 1 || Math.abs(places[index * 4 + 1] - up) > 1)
      continue;
    const cell = cells[index];
    const start = along([0, 0, 0], along(point, timeline.recording.positions[cell], -1), 16);
    if (exit(start, near, [0, 0, 0], [16, 16, 16], SLACK) <= distance) continue;
    const { inert, parts } = timeline.modelAt(cell);
    for (const { min, max } of parts) {
      const reached = exit(start, near, min, max, inert ? 0 : SLACK);
      if (reached > distance) [nearest, distance] = [cell, reached];
    }
  }
  return nearest;
}
