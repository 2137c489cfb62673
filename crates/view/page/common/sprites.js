// Draws small blocks as stamps.
//
// In a parallel projection a model looks the same wherever it stands. So each is drawn once into
// an atlas, and a block is then one point instead of dozens of triangles. That keeps large builds
// quick, even with no graphics card.

import { Program } from "common/gl.js";
import { BACKGROUND } from "common/meshes.js";
/** @import { Axes } from "common/camera.js" */
/** @import { Meshes } from "common/meshes.js" */
/** @import { Visible } from "common/visible.js" */

/** The largest stamp in pixels, which is about all that WebGL's points can be trusted with. */
const LARGEST = 64;
const LARGEST_ATLAS = 4096;
/** The atlas has this many texels along a pixel, which smooths the edges. */
const FINENESS = 2;

const VERTEX = `
// The block's centre along the camera's first two axes, its model, and how far it fades.
in vec4 block;
uniform vec3 stretch;
// The size of a stamp in pixels, and the columns of the atlas.
uniform vec3 grid;
flat out vec3 tile;
flat out float fade;

void main() {
  gl_Position = vec4(block.xy * stretch.xy, 0.0, 1.0);
  gl_PointSize = grid.x;
  float row = floor((block.z + 0.5) / grid.y);
  tile = vec3(block.z - row * grid.y, row + 1.0, 1.0) / grid.y;
  fade = block.w;
}`;

const FRAGMENT = `
flat in vec3 tile;
flat in float fade;
uniform sampler2D atlas;
uniform vec3 background;
out vec4 pixel;

void main() {
  vec4 texel = textureLod(atlas, tile.xy + vec2(gl_PointCoord.x, -gl_PointCoord.y) * tile.z, 0.0);
  pixel = vec4(mix(texel.rgb, background * texel.a, fade), texel.a);
}`;

export class Sprites {
  /** The view that the atlas was drawn for. */
  #view = "";

  /**
   * @param {WebGL2RenderingContext} gl
   * @param {Meshes} meshes
   */
  constructor(gl, meshes) {
    this.gl = gl;
    this.meshes = meshes;
    this.program = new Program(gl, VERTEX, FRAGMENT);
    this.setBlocks = this.program.attributes({ block: 4 }, "vertex");
    this.atlas = gl.createTexture();
    this.depth = gl.createRenderbuffer();
    this.frame = gl.createFramebuffer();
    this.largestPoint = Math.min(LARGEST, gl.getParameter(gl.ALIASED_POINT_SIZE_RANGE)[1]);
    this.largestAtlas = Math.min(LARGEST_ATLAS, gl.getParameter(gl.MAX_TEXTURE_SIZE));
  }

  /** @returns {number} Those of the atlas. */
  get columns() {
    return Math.max(Math.ceil(Math.sqrt(this.meshes.ranges.length)), 1);
  }

  /**
   * @param {Axes} axes
   * @param {number} scale Pixels to a block.
   * @returns {number | undefined} The size of a stamp, unless that would be too large.
   */
  size({ right, up }, scale) {
    const spans = [right, up].map((axis) => axis.reduce((sum, part) => sum + Math.abs(part), 0));
    // Parts stand out a little from their block, and stamps must not touch in the atlas.
    const size = Math.ceil(Math.max(...spans) * 1.06 * scale) + 2;
    const largest = Math.min(this.largestPoint, this.largestAtlas / FINENESS / this.columns);
    return size <= largest ? size : undefined;
  }

  /**
   * @param {Visible} visible
   * @param {Axes} axes
   * @param {number} scale
   * @param {number} size
   * @param {boolean} legible
   * @returns {void}
   */
  draw(visible, axes, scale, size, legible) {
    const { gl } = this;
    const view = JSON.stringify([axes, scale, this.meshes.version]);
    if (view !== this.#view) this.#drawAtlas(axes, scale, size, legible);
    this.#view = view;

    const blocks = new Float32Array(visible.count * 4);
    for (let index = 0; index < visible.count; index++) {
      for (let field = 0; field < 4; field++)
        blocks[index * 4 + field] = visible.places[index * 4 + field];
      blocks[index * 4 + 2] = visible.models[index];
    }
    this.setBlocks(blocks);
    // A point whose centre is off the viewport may be dropped whole, so that is made wider.
    const [width, height] = [gl.canvas.width + 2 * size, gl.canvas.height + 2 * size];
    gl.viewport(-size, -size, width, height);
    const stretch = [(2 * scale) / width, (2 * scale) / height, 0];
    this.program.use({ stretch, grid: [size, this.columns, 0], background: BACKGROUND });
    gl.drawArrays(gl.POINTS, 0, visible.count);
  }

  /**
   * @param {Axes} axes
   * @param {number} scale
   * @param {number} size
   * @param {boolean} legible
   * @returns {void}
   */
  #drawAtlas(axes, scale, size, legible) {
    const { gl, columns } = this;
    const texels = columns * size * FINENESS;
    gl.bindTexture(gl.TEXTURE_2D, this.atlas);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, texels, texels, 0, gl.RGBA, gl.UNSIGNED_BYTE, null);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR);
    gl.bindRenderbuffer(gl.RENDERBUFFER, this.depth);
    gl.renderbufferStorage(gl.RENDERBUFFER, gl.DEPTH_COMPONENT16, texels, texels);
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.frame);
    gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, this.atlas, 0);
    gl.framebufferRenderbuffer(gl.FRAMEBUFFER, gl.DEPTH_ATTACHMENT, gl.RENDERBUFFER, this.depth);
    gl.viewport(0, 0, texels, texels);
    gl.clearColor(0, 0, 0, 0);
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);

    const centre = (/** @type {number} */ line) => ((line + 0.5 - columns / 2) * size) / scale;
    const tiles = new Map(
      this.meshes.ranges.map((_, model) => [
        model,
        [centre(model % columns), centre(Math.floor(model / columns)), 0, 0],
      ]),
    );
    const stretch = (2 * scale) / (columns * size);
    this.meshes.draw(tiles, axes, [stretch, stretch, -0.5], legible);
    gl.bindFramebuffer(gl.FRAMEBUFFER, null);
  }
}
