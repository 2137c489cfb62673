// A parallel projection that orbits a point.

import { clamp } from "common/dom.js";
/** @import { Vector } from "common/scene.js" */

/** @typedef {{right: Vector, up: Vector, near: Vector}} Axes */

/**
 * @param {Vector} a
 * @param {Vector} b
 * @returns {number}
 */
export function dot(a, b) {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

/**
 * @param {Vector} point
 * @param {Vector} direction
 * @param {number} distance
 * @returns {Vector}
 */
export function along(point, direction, distance) {
  const [x, y, z] = direction;
  return [point[0] + x * distance, point[1] + y * distance, point[2] + z * distance];
}

export class Camera {
  /** @type {Vector} */
  target = [0, 0, 0];
  /** CSS pixels to a block. */
  zoom = 1;

  /**
   * @param {HTMLElement} screen
   * @param {number} yaw 0 looks north.
   * @param {number} pitch A right angle looks down.
   */
  constructor(screen, yaw, pitch) {
    this.screen = screen;
    this.yaw = yaw;
    this.pitch = pitch;
  }

  /** @returns {Axes} */
  axes() {
    const [sinYaw, cosYaw] = [Math.sin(this.yaw), Math.cos(this.yaw)];
    const [sinPitch, cosPitch] = [Math.sin(this.pitch), Math.cos(this.pitch)];
    return {
      right: [cosYaw, 0, -sinYaw],
      up: [-sinYaw * sinPitch, cosPitch, -cosYaw * sinPitch],
      near: [sinYaw * cosPitch, sinPitch, cosYaw * cosPitch],
    };
  }

  /**
   * @param {Vector} point
   * @returns {[number, number]} Where it is on the screen.
   */
  project(point) {
    const { right, up } = this.axes();
    const offset = along(point, this.target, -1);
    return [
      this.screen.clientWidth / 2 + dot(offset, right) * this.zoom,
      this.screen.clientHeight / 2 - dot(offset, up) * this.zoom,
    ];
  }

  /**
   * @param {number} x
   * @param {number} y
   * @returns {Vector} The point at the target's depth that lies under a point of the screen.
   */
  unproject(x, y) {
    const { right, up } = this.axes();
    const across = along(this.target, right, (x - this.screen.clientWidth / 2) / this.zoom);
    return along(across, up, (this.screen.clientHeight / 2 - y) / this.zoom);
  }

  /**
   * @param {number} x
   * @param {number} y
   * @returns {void}
   */
  orbit(x, y) {
    this.yaw -= x / 150;
    this.pitch = clamp(this.pitch + y / 150, -Math.PI / 2, Math.PI / 2);
  }

  /**
   * Drags the picture by that many pixels.
   * @param {number} x
   * @param {number} y
   * @returns {void}
   */
  pan(x, y) {
    this.target = this.unproject(this.screen.clientWidth / 2 - x, this.screen.clientHeight / 2 - y);
  }

  /**
   * Zooms, keeping what is under a point of the screen in place.
   * @param {number} factor
   * @param {number} x
   * @param {number} y
   * @returns {void}
   */
  zoomBy(factor, x = this.screen.clientWidth / 2, y = this.screen.clientHeight / 2) {
    const fixed = this.unproject(x, y);
    this.zoom = clamp(this.zoom * factor, 0.1, 400);
    const [movedX, movedY] = this.project(fixed);
    this.pan(x - movedX, y - movedY);
  }

  /**
   * Fills the screen with blocks, and leaves room for labels.
   * @param {Vector[]} positions
   * @returns {void}
   */
  fit(positions) {
    if (positions.length === 0) return;
    this.target = [0.5, 0.5, 0.5];
    const [width, height] = Object.values(this.axes()).map((axis) => {
      const places = positions.map((position) => dot(position, axis));
      const [low, high] = [Math.min, Math.max].map((pick) => places.reduce((a, b) => pick(a, b)));
      this.target = along(this.target, axis, (low + high) / 2);
      return high - low + 1.6;
    });
    const { clientWidth, clientHeight } = this.screen;
    this.zoom = clamp(Math.min((clientWidth - 60) / width, (clientHeight - 40) / height), 0.1, 120);
  }
}
