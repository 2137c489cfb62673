// Finds the block or entity under the pointer.

import { along } from "common/camera.js";
/** @import { Camera } from "common/camera.js" */
/** @import { Entity, Vector } from "common/scene.js" */
/** @import { Visible } from "common/visible.js" */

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
export function pick({ scene, cells, models, count, places }, camera, x, y) {
  const [point, { near }] = [camera.unproject(x, y), camera.axes()];
  let [nearest, distance] = [-1, -Infinity];
  const across = (x - camera.screen.clientWidth / 2) / camera.zoom;
  const up = (camera.screen.clientHeight / 2 - y) / camera.zoom;
  for (let index = 0; index < count; index++) {
    // No part is as far as a block from its cell's centre.
    if (Math.abs(places[index * 4] - across) > 1 || Math.abs(places[index * 4 + 1] - up) > 1)
      continue;
    const cell = cells[index];
    const start = along([0, 0, 0], along(point, scene.positions[cell], -1), 16);
    if (exit(start, near, [0, 0, 0], [16, 16, 16], SLACK) <= distance) continue;
    const { inert, parts } = scene.models[models[index]];
    for (const { min, max } of parts) {
      const reached = exit(start, near, min, max, inert ? 0 : SLACK);
      if (reached > distance) [nearest, distance] = [cell, reached];
    }
  }
  return nearest;
}

/**
 * @param {Vector} position
 * @param {number} height That of the block there.
 * @param {Camera} camera
 * @param {number} x
 * @param {number} y
 * @returns {Vector} The way that the block's face at a point of the screen looks.
 */
export function pickFace(position, height, camera, x, y) {
  const [start, { near }] = [along(camera.unproject(x, y), position, -1), camera.axes()];
  const distances = [1, height, 1].map((size, axis) =>
    Math.abs(near[axis]) < 1e-6
      ? Infinity
      : ((near[axis] > 0 ? size : 0) - start[axis]) / near[axis],
  );
  const axis = distances.indexOf(Math.min(...distances));
  /** @type {Vector} */
  const face = [0, 0, 0];
  face[axis] = Math.sign(near[axis]);
  return face;
}
