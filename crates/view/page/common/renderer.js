// Draws the world with WebGL: as stamps from afar, and as triangles from close by.

import { matchResolution } from "common/dom.js";
import { BACKGROUND, Meshes } from "common/meshes.js";
import { Sprites } from "common/sprites.js";
/** @import { Camera } from "common/camera.js" */
/** @import { Visible } from "common/visible.js" */

/** The pixels to a block below which numbers cannot be read. */
const LEGIBLE = 16;

export class Renderer {
  /**
   * @param {HTMLCanvasElement} canvas
   * @param {WebGL2RenderingContext} gl
   */
  constructor(canvas, gl) {
    this.canvas = canvas;
    this.gl = gl;
    this.meshes = new Meshes(gl);
    this.sprites = new Sprites(gl, this.meshes);
    gl.enable(gl.BLEND);
    gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
  }

  /**
   * @param {Camera} camera
   * @param {Visible} visible
   * @returns {void}
   */
  draw(camera, visible) {
    const { gl, canvas } = this;
    this.meshes.update(visible.scene.models);
    const [axes, scale] = [camera.axes(), camera.zoom * devicePixelRatio];
    // Numbers lie flat, so they shrink further as the camera sinks.
    const legible = scale * Math.sqrt(Math.abs(axes.near[1])) >= LEGIBLE;
    const stamp = this.sprites.size(axes, scale);
    // Triangles get their smooth edges from being drawn larger than they are shown.
    matchResolution(canvas, stamp ? devicePixelRatio : Math.max(devicePixelRatio, 2));
    gl.clearColor(...BACKGROUND, 1);
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
    if (stamp) {
      this.sprites.draw(visible, axes, scale, stamp, legible);
      return;
    }
    /** @type {Map<number, number[]>} */
    const blocks = new Map();
    visible.models.subarray(0, visible.count).forEach((model, index) => {
      const numbers = blocks.get(model) ?? [];
      numbers.push(...visible.places.subarray(index * 4, index * 4 + 4));
      blocks.set(model, numbers);
    });
    gl.viewport(0, 0, canvas.width, canvas.height);
    const [across, up] = [canvas.clientWidth, canvas.clientHeight].map(
      (side) => (2 * camera.zoom) / side,
    );
    this.meshes.draw(blocks, axes, [across, up, -1 / (visible.depth + 2)], legible);
  }
}
