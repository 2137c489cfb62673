// The view of the build: its two cameras, its switches and its compass.

import { Camera, along, dot } from "viewer/camera.js";
import { Connections } from "viewer/connections.js";
import { find, setText } from "viewer/dom.js";
import { entitiesAt } from "viewer/entities.js";
import { Overlay } from "viewer/overlay.js";
import { pick, pickEntity } from "viewer/pick.js";
import { followPointer } from "viewer/pointer.js";
import { heightOf, isInBox } from "viewer/recording.js";
import { Renderer } from "viewer/renderer.js";
import { Visible } from "viewer/visible.js";
/** @import { Entity } from "viewer/entities.js" */
/** @import { Filter } from "viewer/visible.js" */
/** @import { Vector } from "viewer/recording.js" */
/** @import { Selection } from "viewer/selection.js" */
/** @import { Timeline } from "viewer/timeline.js" */

/** The pixels to a block at which one that was searched for is shown, at least. */
const CLOSE_ZOOM = 28;
/** The pitches that are tried in turn to see into a pit. */
const STEEPER = [0.9, 1.2, Math.PI / 2];
/** @type {Record<string, Vector>} */
const COMPASS = { north: [0, 0, -1], east: [1, 0, 0], south: [0, 0, 1], west: [-1, 0, 0] };

export class Viewport {
  canvas = find("overlay", HTMLCanvasElement);
  layerMode = find("layer-mode", HTMLInputElement);
  hideInert = find("hide-inert", HTMLInputElement);
  labels = find("labels", HTMLInputElement);
  height = find("height", HTMLInputElement);
  /** @type {Renderer | undefined} */
  #renderer;
  /** @type {[number, number] | undefined} */
  #pointer;
  /** @type {Entity[]} Those that are drawn. */
  #entities = [];

  /**
   * @param {Timeline} timeline
   * @param {Selection} selection
   * @param {() => void} redraw
   */
  constructor(timeline, selection, redraw) {
    this.timeline = timeline;
    this.selection = selection;
    this.visible = new Visible(timeline);
    this.connections = new Connections(timeline.recording);
    const { bounds } = timeline.recording;
    const [width, height, length] = along(bounds.max, bounds.min, -1);
    // It starts turned towards the build's broad side, and higher above a flat one.
    const pitch = height * 3 < Math.min(width, length) ? 0.9 : 0.5;
    this.orbiting = new Camera(this.canvas, width >= length ? 0.5 : 1.07, pitch);
    this.overhead = new Camera(this.canvas, 0, Math.PI / 2);
    Object.assign(this.height, { min: bounds.min[1], max: bounds.max[1], value: bounds.max[1] });
    this.layerMode.addEventListener("input", () => this.#switchMode());
    find("fit", HTMLElement).addEventListener("click", () => this.fit());
    followPointer(this, redraw);

    const scene = find("scene", HTMLCanvasElement);
    const gl = scene.getContext("webgl2", { alpha: false, antialias: false });
    const start = () => {
      if (gl) this.#renderer = new Renderer(scene, gl, timeline.recording.models);
      redraw();
    };
    scene.addEventListener("webglcontextlost", (event) => event.preventDefault());
    scene.addEventListener("webglcontextrestored", start);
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
    const floor = this.timeline.recording.bounds.min[1];
    return this.layerMode.checked
      ? { bottom: top - 1, top, fadedBelow: top, hideInert }
      : { bottom: floor, top, fadedBelow: floor, hideInert };
  }

  /** @returns {void} */
  fit() {
    const { recording } = this.timeline;
    const inside = recording.positions.filter((position) => isInBox(recording, position));
    for (const camera of [this.orbiting, this.overhead]) camera.fit(inside);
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
   * Names the block and the entity under the pointer.
   * @param {[number, number] | undefined} pointer
   * @returns {void}
   */
  pointAt(pointer) {
    this.#pointer = pointer;
    const { recording, looks } = this.timeline;
    const cell = pointer ? this.cellAt(...pointer) : -1;
    const block = cell >= 0 && `${recording.positions[cell]} ${recording.looks[looks[cell]].block}`;
    const entity = pointer && pickEntity(this.#entities, this.camera, ...pointer);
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
    const { timeline, camera, height } = this;
    this.selection.choose(cell);
    const position = timeline.recording.positions[cell];
    const centre = along(position, [0.5, 0.5, 0.5], 1);
    const [x, y] = camera.project(centre);
    const { clientWidth, clientHeight } = this.canvas;
    if (x < 0 || y < 0 || x > clientWidth || y > clientHeight) camera.target = centre;
    if (!isInBox(timeline.recording, position)) return;

    if (timeline.isInert(cell)) this.hideInert.checked = false;
    if (this.layerMode.checked || position[1] > this.filter.top || this.#isCovered(cell))
      height.valueAsNumber = position[1];
    for (const pitch of STEEPER.filter((pitch) => pitch > camera.pitch)) {
      if (!this.#isCovered(cell)) break;
      [camera.pitch, camera.target] = [pitch, centre];
    }
  }

  /**
   * @param {number} cell
   * @returns {boolean} Whether another block hides the middle or the near side of its top.
   */
  #isCovered(cell) {
    const { timeline, camera } = this;
    const { positions } = timeline.recording;
    const { near } = camera.axes();
    this.visible.update(camera, this.filter);
    const top = along(positions[cell], [0.5, heightOf(timeline.modelAt(cell)), 0.5], 1);
    return [top, along(top, [near[0], 0, near[2]], 0.25)].some((point) => {
      const seen = this.cellAt(...camera.project(point));
      return seen >= 0 && dot(positions[seen], near) > dot(positions[cell], near);
    });
  }

  /** @returns {void} */
  draw() {
    const { camera, filter } = this;
    setText("height-value", `y ${this.layerMode.checked ? "=" : "≤"} ${filter.top}`);
    this.visible.update(camera, filter);
    this.#renderer?.draw(camera, this.visible);
    const overlay = new Overlay(this.canvas, camera, this.timeline);
    this.#entities = this.#entitiesShown();
    overlay.drawEntities(this.#entities);
    this.connections.draw(this.selection.cell);
    overlay.drawConnected(this.connections.lit(this.selection.cell));
    overlay.drawSelection(this.selection);
    if (this.labels.checked) overlay.drawLabels(filter, this.#entities);
    this.pointAt(this.#pointer);
    this.#drawCompass();
  }

  /** @returns {Entity[]} Those that the height cut leaves, from the back to the front. */
  #entitiesShown() {
    const [{ top }, { near }] = [this.filter, this.camera.axes()];
    const isUncut = top === this.timeline.recording.bounds.max[1];
    const shows = (/** @type {Entity} */ { min, max }) =>
      this.layerMode.checked ? min[1] < top + 1 && max[1] > top : isUncut || min[1] < top + 1;
    return entitiesAt(this.timeline)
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
    const { positions, bounds } = this.timeline.recording;
    if (!this.layerMode.checked) {
      this.height.valueAsNumber = bounds.max[1];
    } else if (this.selection.cell >= 0) {
      this.reveal(this.selection.cell);
    } else if (this.filter.top === bounds.max[1]) {
      /** @type {Map<number, number>} */
      const counts = new Map();
      positions.forEach(([, y], cell) => {
        if (!this.timeline.isInert(cell)) counts.set(y, (counts.get(y) ?? 0) + 1);
      });
      this.height.valueAsNumber = [...counts].sort((a, b) => b[1] - a[1])[0]?.[0] ?? bounds.max[1];
    }
  }
}
