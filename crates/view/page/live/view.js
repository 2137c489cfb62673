// The view of the running build, with its selection, and what the engine is told of the camera.

import { along } from "common/camera.js";
import { INPUT, OUTPUT } from "common/overlay.js";
import { Stage } from "common/stage.js";
import { LiveScene } from "live/scene.js";
/** @import { Overlay } from "common/overlay.js" */
/** @import { Vector } from "common/scene.js" */
/** @import { Run } from "live/run.js" */

/** The milliseconds that the camera rests before the engine is asked what it now sees. */
const REST = 120;
/** Beyond the highest layer that a build can have. */
const SKY = 1000;
/** With more ports than this, their labels would hide the build until the camera is close. */
const [MOST_LABELS, LABEL_ZOOM] = [16, 14];

export class View extends Stage {
  /** @type {((overlay: Overlay) => void)[]} What the panels draw over the build. */
  marks = [];
  /** Whether something else has taken its place on the page. */
  isCovered = false;
  /** @type {Vector | undefined} */
  #selected;
  /** @type {(string | null)[]} */
  #values = [];
  /** @type {Vector | undefined} */
  #event;
  /** The camera as the engine was last told of it, and as it was last drawn. */
  #told = "";
  #shown = "";
  #timer = 0;
  /** @type {(() => void) | undefined} What has to wait for the next cells. */
  #afterCells;

  /**
   * @param {Run} run
   * @param {(x: number, y: number) => void} clickAt
   */
  constructor(run, clickAt) {
    const scene = new LiveScene(run);
    super(scene, run.redraw, clickAt);
    this.scene = scene;
    this.run = run;
    run.wishes.push(() => ({
      sight: this.isCovered ? undefined : JSON.parse(this.#told || this.#sight()),
      selected: this.#selected,
    }));
    run.on("ports", (values) => (this.#values = values));
    run.on("events", (events) => (this.#event = events?.rows[events.done - events.first - 1]?.pos));
    run.on("scene", ({ bounds: { min, max }, fresh }) => {
      const isUncut = this.height.value === this.height.max && !this.layerMode.checked;
      Object.assign(this.height, { min: min[1], max: max[1] }, isUncut && { value: max[1] });
      const waiting = this.#afterCells;
      if (fresh) this.#afterCells = undefined;
      if (fresh) waiting?.();
    });
  }

  /** @returns {Vector | undefined} */
  get selected() {
    return this.#selected;
  }

  /** @returns {boolean} Whether the camera has moved and the engine has yet to be told. */
  get isBusy() {
    return this.#timer !== 0;
  }

  /**
   * Points the camera at a build that has just been opened.
   * @param {Vector} size
   * @returns {void}
   */
  reset(size) {
    [this.#selected, this.layerMode.checked, this.scene.isWhole] = [undefined, false, false];
    this.scene.silhouette = [];
    this.scene.bounds = { min: [0, 0, 0], max: along(size, [1, 1, 1], -1) };
    this.faceBuild();
    this.fit();
    clearTimeout(this.#timer);
    [this.#told, this.#shown, this.#timer] = [this.#sight(), "", 0];
    // The blocks may fill only a part of the file's box.
    this.#afterCells = () => {
      this.scene.silhouette = this.scene.positions;
      this.faceBuild();
      this.fit();
    };
  }

  /**
   * @param {Vector | undefined} position
   * @returns {void}
   */
  select(position) {
    this.#selected = position;
    this.run.refresh();
  }

  /**
   * Selects a position and makes sure that it shows, from close by.
   * @param {Vector} position
   * @returns {void}
   */
  reveal(position) {
    this.select(position);
    if (this.camera.zoom < LABEL_ZOOM) this.lookAt(along(position, [0.5, 0.5, 0.5], 1));
    this.bringIntoView(position);
    this.uncover(position);
    if (!this.scene.isWhole && this.#sight() !== this.#told)
      this.#afterCells = () => this.uncover(position);
  }

  /** @returns {void} */
  draw() {
    if (this.isCovered || !this.run.description) return;
    const overlay = this.drawScene();
    for (const mark of this.marks) mark(overlay);
    overlay.drawFocus(this.#event, this.#selected);
    if (this.labels.checked) this.#drawLabels(overlay);
    this.#followCamera();
  }

  /**
   * @param {Overlay} overlay
   * @returns {void}
   */
  #drawLabels(overlay) {
    const { ports = [], containers = [], signs = [] } = this.run.description ?? {};
    if (ports.length + containers.length <= MOST_LABELS || this.camera.zoom >= LABEL_ZOOM) {
      ports.forEach(({ name, input, positions }, index) => {
        const last = positions.findLast((position) => this.isUncut(position));
        if (last) overlay.label(last, `${name} = ${this.#values[index]}`, input ? INPUT : OUTPUT);
      });
      for (const { name, pos } of containers)
        if (pos && this.isUncut(pos)) overlay.label(pos, name, OUTPUT);
    }
    const stands = (/** @type {Vector} */ position) => {
      const cell = this.cellOf(position);
      return cell >= 0 && this.modelAt(cell).block.endsWith("sign") && this.isUncut(position);
    };
    const standing = () =>
      signs.filter(({ pos }) => stands(pos)).map(({ pos, text }) => ({ position: pos, text }));
    overlay.drawCloseLabels(standing, this.entities);
  }

  /** @returns {void} */
  #followCamera() {
    const sight = this.#sight();
    if (sight === this.#shown) return;
    this.#shown = sight;
    clearTimeout(this.#timer);
    const tell = () => {
      [this.#told, this.#timer] = [sight, 0];
      if (!this.scene.isWhole) this.run.refresh();
    };
    if (this.scene.isWhole) tell();
    else this.#timer = setTimeout(tell, REST);
  }

  /** @returns {string} The camera as the engine takes it, in JSON. */
  #sight() {
    const { camera, canvas, filter } = this;
    const isUncut = !this.layerMode.checked && filter.top === this.scene.bounds.max[1];
    return JSON.stringify({
      ...camera.axes(),
      target: camera.target,
      zoom: camera.zoom,
      size: [canvas.clientWidth, canvas.clientHeight],
      layers: [this.layerMode.checked ? filter.bottom : -SKY, isUncut ? SKY : filter.top],
      hide_inert: filter.hideInert,
    });
  }
}
