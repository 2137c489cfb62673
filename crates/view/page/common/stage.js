// The view of a scene: its two cameras, its switches and its compass.

import { Camera, along, dot } from "common/camera.js";
import { find, setText } from "common/dom.js";
import { Overlay } from "common/overlay.js";
import { pick, pickEntity } from "common/pick.js";
import { followPointer } from "common/pointer.js";
import { Renderer } from "common/renderer.js";
import { heightOf } from "common/scene.js";
import { Visible } from "common/visible.js";
/** @import { Entity, Model, Scene, Vector } from "common/scene.js" */
/** @import { Filter } from "common/visible.js" */

/** The pixels to a block at which one that was searched for is shown, at least. */
const CLOSE_ZOOM = 28;
/** The pitches that are tried in turn to see into a pit. */
const STEEPER = [0.9, 1.2, Math.PI / 2];
/** @type {Record<string, Vector>} */
const COMPASS = { north: [0, 0, -1], east: [1, 0, 0], south: [0, 0, 1], west: [-1, 0, 0] };

/** Each page extends it with what is selected. */
export class Stage {
  canvas = find("overlay", HTMLCanvasElement);
  layerMode = find("layer-mode", HTMLInputElement);
  hideInert = find("hide-inert", HTMLInputElement);
  labels = find("labels", HTMLInputElement);
  height = find("height", HTMLInputElement);
  orbiting = new Camera(this.canvas, 0, 0);
  overhead = new Camera(this.canvas, 0, Math.PI / 2);
  /** @type {Entity[]} Those that are drawn. */
  entities = [];
  /** @type {[number, number] | undefined} */
  pointer;
  /** @type {Renderer | undefined} */
  #renderer;
  /** All that the picture of the blocks depends on. */
  #drawn = "";
  #index = { positions: /** @type {Vector[]} */ ([]), cells: new Map() };

  /**
   * @param {Scene} scene
   * @param {() => void} redraw
   * @param {(x: number, y: number) => void} clickAt
   */
  constructor(scene, redraw, clickAt) {
    this.scene = scene;
    this.clickAt = clickAt;
    this.visible = new Visible(scene);
    this.layerMode.addEventListener("input", () => this.#switchMode());
    find("fit", HTMLElement).addEventListener("click", () => this.fit());
    followPointer(this, redraw);

    const canvas = find("scene", HTMLCanvasElement);
    const gl = canvas.getContext("webgl2", { alpha: false, antialias: false });
    const start = () => {
      if (gl) [this.#renderer, this.#drawn] = [new Renderer(canvas, gl), ""];
      redraw();
    };
    canvas.addEventListener("webglcontextlost", (event) => event.preventDefault());
    canvas.addEventListener("webglcontextrestored", start);
    start();
    find("problem", HTMLElement).hidden = gl !== null;
    setText("problem", "This browser has no WebGL 2, so the blocks cannot be drawn.");
  }

  /** @returns {Camera} */
  get camera() {
    return this.layerMode.checked ? this.overhead : this.orbiting;
  }

  /** @returns {Filter} */
  get filter() {
    const [top, hideInert] = [this.height.valueAsNumber, this.hideInert.checked];
    const floor = this.scene.bounds.min[1];
    return this.layerMode.checked
      ? { bottom: top - 1, top, fadedBelow: top, hideInert }
      : { bottom: floor, top, fadedBelow: floor, hideInert };
  }

  /** @returns {Vector | undefined} */
  get selected() {
    return undefined;
  }

  /**
   * Turns the camera towards the build's broad side, and higher above a flat one.
   * @returns {void}
   */
  faceBuild() {
    const { min, max } = this.scene.bounds;
    const [width, height, length] = along(max, min, -1);
    this.orbiting.yaw = width >= length ? 0.5 : 1.07;
    this.orbiting.pitch = height * 3 < Math.min(width, length) ? 0.9 : 0.5;
    Object.assign(this.height, { min: min[1], max: max[1], value: max[1] });
  }

  /** @returns {void} */
  fit() {
    const extent = this.scene.extent();
    for (const camera of [this.orbiting, this.overhead]) camera.fit(extent);
  }

  /**
   * Orbits, or pans if asked to or if it looks at a layer.
   * @param {number} x
   * @param {number} y
   * @param {boolean} pan
   * @returns {void}
   */
  drag(x, y, pan) {
    if (pan || this.layerMode.checked) this.camera.pan(x, y);
    else this.camera.orbit(x, y);
  }

  /**
   * @param {number} x
   * @param {number} y
   * @returns {number} The cell that shows at a point of the screen, or -1.
   */
  cellAt(x, y) {
    return pick(this.visible, this.camera, x, y);
  }

  /**
   * @param {Vector} position
   * @returns {number} Its cell, or -1.
   */
  cellOf(position) {
    const { positions } = this.scene;
    if (this.#index.positions !== positions) this.#index = { positions, cells: new Map() };
    const { cells } = this.#index;
    for (let cell = cells.size; cell < positions.length; cell++)
      cells.set(positions[cell].join(), cell);
    return cells.get(position.join()) ?? -1;
  }

  /**
   * @param {number} cell
   * @returns {Model}
   */
  modelAt(cell) {
    return this.scene.models[this.scene.modelOf(cell)];
  }

  /**
   * @param {Vector} position
   * @returns {number} That of its block, or 1 if it has none.
   */
  heightAt(position) {
    const cell = this.cellOf(position);
    return cell < 0 ? 1 : heightOf(this.modelAt(cell));
  }

  /**
   * @param {Vector} position
   * @returns {boolean} Whether the height cut or the layer leaves it.
   */
  isUncut([, y]) {
    const { fadedBelow, top } = this.filter;
    return y >= fadedBelow && y <= top;
  }

  /**
   * Names the block and the entity under the pointer.
   * @param {[number, number] | undefined} pointer
   * @returns {void}
   */
  pointAt(pointer) {
    this.pointer = pointer;
    const cell = pointer ? this.cellAt(...pointer) : -1;
    const block = cell >= 0 && `${this.scene.positions[cell]} ${this.modelAt(cell).block}`;
    const entity = pointer && pickEntity(this.entities, this.camera, ...pointer);
    setText("pointed", [block, entity?.text].filter(Boolean).join(" · "));
  }

  /**
   * Shows a point from close by, in the middle of the view.
   * @param {Vector} point
   * @returns {void}
   */
  lookAt(point) {
    for (const camera of [this.orbiting, this.overhead]) {
      camera.target = point;
      camera.zoom = Math.max(camera.zoom, CLOSE_ZOOM);
    }
  }

  /**
   * Moves the camera to a position, unless that is on the screen.
   * @param {Vector} position
   * @returns {void}
   */
  bringIntoView(position) {
    const centre = along(position, [0.5, 0.5, 0.5], 1);
    const [x, y] = this.camera.project(centre);
    const { clientWidth, clientHeight } = this.canvas;
    if (x < 0 || y < 0 || x > clientWidth || y > clientHeight) this.camera.target = centre;
  }

  /**
   * Cuts and tilts the view until a position shows.
   * @param {Vector} position
   * @returns {void}
   */
  uncover(position) {
    const { camera, height } = this;
    const cell = this.cellOf(position);
    if (cell >= 0 && this.scene.isInert(cell)) this.hideInert.checked = false;
    if (this.layerMode.checked || position[1] > this.filter.top || this.#isCovered(position))
      height.valueAsNumber = position[1];
    for (const pitch of STEEPER.filter((pitch) => pitch > camera.pitch)) {
      if (!this.#isCovered(position)) break;
      [camera.pitch, camera.target] = [pitch, along(position, [0.5, 0.5, 0.5], 1)];
    }
  }

  /**
   * @param {Vector} position
   * @returns {boolean} Whether another block hides the middle or the near side of its top.
   */
  #isCovered(position) {
    const { camera } = this;
    const { near } = camera.axes();
    this.visible.update(camera, this.filter);
    this.#drawn = "";
    const top = along(position, [0.5, this.heightAt(position), 0.5], 1);
    return [top, along(top, [near[0], 0, near[2]], 0.25)].some((point) => {
      const seen = this.cellAt(...camera.project(point));
      return seen >= 0 && dot(this.scene.positions[seen], near) > dot(position, near);
    });
  }

  /** @returns {Overlay} For the page to add its own marks to. */
  drawScene() {
    const { camera, filter, canvas } = this;
    setText("height-value", `y ${this.layerMode.checked ? "=" : "≤"} ${filter.top}`);
    const size = [canvas.clientWidth, canvas.clientHeight, devicePixelRatio];
    const { target, zoom } = camera;
    const picture = JSON.stringify([camera.axes(), target, zoom, size, filter, this.scene.version]);
    if (picture !== this.#drawn) {
      this.visible.update(camera, filter);
      this.#renderer?.draw(camera, this.visible);
      this.entities = this.#entitiesShown();
      this.pointAt(this.pointer);
    }
    this.#drawn = picture;
    this.#drawCompass();
    const overlay = new Overlay(canvas, camera, (position) => this.heightAt(position));
    overlay.drawEntities(this.entities);
    return overlay;
  }

  /** @returns {Entity[]} Those that the height cut leaves, from the back to the front. */
  #entitiesShown() {
    const [{ top }, { near }] = [this.filter, this.camera.axes()];
    const isUncut = top === this.scene.bounds.max[1];
    const shows = (/** @type {Entity} */ { min, max }) =>
      this.layerMode.checked ? min[1] < top + 1 && max[1] > top : isUncut || min[1] < top + 1;
    return this.scene
      .entities()
      .filter(shows)
      .sort((a, b) => dot(a.position, near) - dot(b.position, near));
  }

  /** @returns {void} */
  #drawCompass() {
    const { right, up } = this.camera.axes();
    for (const [name, direction] of Object.entries(COMPASS)) {
      // It is not foreshortened, so that it can be read from a level view too.
      const angle = Math.atan2(
        dot(direction, right),
        dot(direction, up) / (Math.abs(Math.sin(this.camera.pitch)) || 1),
      );
      find(name, HTMLElement).style.setProperty("--angle", `${angle}rad`);
    }
  }

  /**
   * A layer opens on the selected block, or with no cut on the layer that has the most going on.
   * @returns {void}
   */
  #switchMode() {
    const { positions, bounds } = this.scene;
    if (!this.layerMode.checked) {
      this.height.valueAsNumber = bounds.max[1];
    } else if (this.selected) {
      this.bringIntoView(this.selected);
      this.uncover(this.selected);
    } else if (this.filter.top === bounds.max[1]) {
      /** @type {Map<number, number>} */
      const counts = new Map();
      positions.forEach(([, y], cell) => {
        if (!this.scene.isInert(cell)) counts.set(y, (counts.get(y) ?? 0) + 1);
      });
      this.height.valueAsNumber = [...counts].sort((a, b) => b[1] - a[1])[0]?.[0] ?? bounds.max[1];
    }
  }
}
