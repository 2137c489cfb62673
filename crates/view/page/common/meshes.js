// Draws models as triangles. The light matches that of the PNG pictures.

import { Program } from "common/gl.js";
/** @import { Axes } from "common/camera.js" */
/** @import { Model, Part, Vector } from "common/scene.js" */

/** @typedef {"solid" | "lettering" | "clear"} Pass */

/** @type {Vector} */
export const BACKGROUND = [0x1b / 255, 0x1f / 255, 0x27 / 255];
const FINISHES = { matte: 0, outlined: 1, glowing: 2, lettering: 2 };
/** How many numbers a vertex has for each attribute, and in all. */
const LENGTHS = { low: 3, high: 3, colour: 4, corner: 4 };
const STRIDE = Object.values(LENGTHS).reduce((sum, length) => sum + length);
const FACE_CORNERS = [
  [0, 0],
  [1, 0],
  [1, 1],
  [0, 0],
  [1, 1],
  [0, 1],
];

const VERTEX = `
in vec3 low, high;
in vec4 colour;
// The axis that the face looks along, the corner's place on it, and the finish.
in vec4 corner;
// The block's centre along the camera's axes, and how far it fades.
in vec4 block;
uniform vec3 right, up, near, stretch;
flat out vec4 paint;
flat out vec2 size;
flat out float outlined, fade;
out vec2 onFace;

void main() {
  // Only three faces of a box can show, and the view decides which.
  vec3 normal = vec3(equal(corner.xxx, vec3(0, 1, 2))), first = normal.zxy, second = normal.yzx;
  vec3 share = normal * step(0.0, near) + first * corner.y + second * corner.z;
  vec3 offset = mix(low, high, share) / 16.0 - 0.5;
  gl_Position = vec4((block.xyz + offset * mat3(right, up, near)) * stretch, 1.0);

  float shade = corner.w > 1.5 ? 1.0 : dot(normal, vec3(0.66, near.y > 0.0 ? 1.0 : 0.55, 0.82));
  paint = vec4(colour.rgb * shade, colour.a) / 255.0;
  size = vec2(dot(high - low, first), dot(high - low, second));
  onFace = size * corner.yz;
  outlined = corner.w == 1.0 ? 1.0 : 0.0;
  fade = block.w;
}`;

const FRAGMENT = `
flat in vec4 paint;
flat in vec2 size;
flat in float outlined, fade;
in vec2 onFace;
uniform vec3 background;
out vec4 pixel;

void main() {
  vec2 inside = min(onFace, size - onFace);
  vec2 rim = clamp((0.5 - inside) / (fwidth(onFace) + 0.001) + 0.5, 0.0, 1.0);
  float edge = outlined * max(rim.x, rim.y);
  vec3 lit = mix(paint.rgb * (1.0 - 0.3 * edge), background, fade);
  pixel = vec4(lit, 1.0) * min(paint.a * (1.0 + 1.5 * edge), 1.0);
}`;

/**
 * @param {Part} part
 * @returns {Pass}
 */
function passOf({ colour, finish }) {
  if (finish === "lettering") return "lettering";
  return colour[3] < 255 ? "clear" : "solid";
}

/**
 * @param {Part} part
 * @returns {number[][]}
 */
function vertices({ min, max, colour, finish }) {
  // Lettering is flat, so only its top matters.
  return (finish === "lettering" ? [1] : [0, 1, 2]).flatMap((axis) =>
    FACE_CORNERS.map((corner) => [...min, ...max, ...colour, axis, ...corner, FINISHES[finish]]),
  );
}

export class Meshes {
  /** @type {Record<Pass, {first: number, count: number}>[]} The vertices of each model. */
  ranges = [];
  /** It grows whenever the models change. */
  version = 0;
  /** @type {Model[]} */
  #models = [];
  #numbers = new Float32Array();

  /** @param {WebGL2RenderingContext} gl */
  constructor(gl) {
    this.gl = gl;
    this.program = new Program(gl, VERTEX, FRAGMENT);
    this.setVertices = this.program.attributes(LENGTHS, "vertex");
    this.setBlocks = this.program.attributes({ block: 4 }, "instance");
  }

  /**
   * Takes in those that it does not have yet.
   * @param {Model[]} models
   * @returns {void}
   */
  update(models) {
    if (models !== this.#models)
      [this.#models, this.ranges, this.#numbers] = [models, [], new Float32Array()];
    if (models.length === this.ranges.length) return;
    const old = this.#numbers;
    /** @type {number[][]} */
    const added = [];
    for (const { parts } of models.slice(this.ranges.length)) {
      const append = (/** @type {Pass} */ pass) => {
        const own = parts.filter((part) => passOf(part) === pass).flatMap(vertices);
        return { first: old.length / STRIDE + added.push(...own) - own.length, count: own.length };
      };
      const [solid, lettering, clear] = [append("solid"), append("lettering"), append("clear")];
      this.ranges.push({ solid, lettering, clear });
    }
    this.#numbers = new Float32Array(old.length + added.length * STRIDE);
    this.#numbers.set(old);
    added.forEach((vertex, index) => this.#numbers.set(vertex, old.length + index * STRIDE));
    this.setVertices(this.#numbers);
    this.version++;
  }

  /**
   * @param {Map<number, number[]>} blocks For each model, four numbers a block: see the shader.
   * @param {Axes} axes
   * @param {Vector} stretch What takes the camera's axes to WebGL's range of -1 to 1.
   * @param {boolean} legible Whether numbers are large enough to be read.
   * @returns {void}
   */
  draw(blocks, axes, stretch, legible) {
    const { gl } = this;
    this.program.use({ ...axes, stretch, background: BACKGROUND });
    gl.enable(gl.DEPTH_TEST);
    /** @type {Pass[]} */
    const passes = legible ? ["solid", "lettering", "clear"] : ["solid", "clear"];
    for (const pass of passes) {
      gl.depthMask(pass !== "clear");
      for (const [model, numbers] of blocks) {
        const { first, count } = this.ranges[model][pass];
        if (count === 0) continue;
        this.setBlocks(new Float32Array(numbers));
        gl.drawArraysInstanced(gl.TRIANGLES, first, count, numbers.length / 4);
      }
    }
    gl.depthMask(true);
    gl.disable(gl.DEPTH_TEST);
  }
}
