// The page's end of the run: calls to the engine, and the frames that tell what has changed.

import { Lost } from "live/backend.js";
import { complain } from "live/notices.js";
/** @import { Backend } from "live/backend.js" */
/** @import { Deed, Description, Frame, Parts, Status } from "live/protocol.js" */

/** @typedef {Parts & {opened: Description, lost: Lost | undefined}} News */

/** The fewest milliseconds between two frames: while it plays, races, and is paused. */
const [BUSY_GAP, RACING_GAP, IDLE_GAP] = [30, 250, 400];
/** With more game ticks between two frames there is no motion to follow. */
const RACING = 500;
/** It waits this many times as long as a frame has cost, which leaves the engine its speed. */
const PATIENCE = 6;

/** @type {Status} */
const UNSTARTED = {
  tick: 0,
  done: 0,
  end: 0,
  playing: false,
  going_to: null,
  at_rest: true,
  can_redo: false,
  reached: false,
  fault: null,
};

export class Run {
  /** @type {Description | undefined} */
  description;
  status = UNSTARTED;
  /** @type {Deed[]} */
  deeds = [];
  /** @type {(() => object)[]} Each gives some parameters of the request for a frame. */
  wishes = [];
  /** @type {Lost | undefined} */
  #loss;
  /** @type {Map<string, ((news: any) => void)[]>} */
  #listeners = new Map();
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  /** How many things are under way that the user has asked for. */
  #tasks = 0;
  /** How often a frame has been asked for, and how often by the time that the last one was. */
  #asked = 0;
  #answered = 0;
  /** @type {number | undefined} */
  #lastFrame;
  #wake = () => {};

  /**
   * @param {Backend} backend
   * @param {() => void} redraw
   */
  constructor(backend, redraw) {
    this.backend = backend;
    this.redraw = redraw;
    this.on("status", (status) => (this.status = status));
    this.on("deeds", (deeds) => (this.deeds = deeds));
    this.#follow();
  }

  /** @returns {boolean} Whether the page has yet to show all that the user has asked for. */
  get isBusy() {
    const isBehind = this.#answered < this.#asked || this.status.going_to !== null;
    return this.#tasks > 0 || (isBehind && !!this.description && !this.#loss);
  }

  /** @returns {Deed[]} Those that have been made, as against those that lie ahead. */
  get edits() {
    return this.deeds.slice(0, this.status.done).filter(({ edit }) => edit);
  }

  /**
   * @template {keyof News} Name
   * @param {Name} name
   * @param {(news: News[Name]) => void} listener
   * @returns {void}
   */
  on(name, listener) {
    this.#listeners.set(name, [...(this.#listeners.get(name) ?? []), listener]);
  }

  /**
   * @param {Description} description That of a build which has just been started.
   * @returns {void}
   */
  begin(description) {
    [this.description, this.status, this.#lastFrame] = [description, UNSTARTED, undefined];
    this.#tell("opened", description);
  }

  /**
   * Does something for the user, who is told if it fails.
   * @param {() => unknown} task
   * @returns {Promise<void>}
   */
  async attempt(task) {
    this.#tasks++;
    document.body.ariaBusy = "true";
    try {
      await task();
    } catch (error) {
      if (error instanceof Lost) this.#tell("lost", error);
      else complain(error);
    }
    this.#tasks--;
    this.refresh();
  }

  /**
   * @param {string} method
   * @param {object | string} params An object, or its JSON.
   * @returns {Promise<any>}
   */
  async call(method, params = {}) {
    const json = typeof params === "string" ? params : JSON.stringify(params);
    const message = `{"jsonrpc":"2.0","id":0,"method":${JSON.stringify(method)},"params":${json}}`;
    const { result, error } = JSON.parse(await this.inTurn(() => this.backend.send(message)));
    if (error) throw new Error(error.message);
    return result;
  }

  /**
   * Calls a method whose result is not wanted.
   * @param {string} method
   * @param {object} params
   * @returns {void}
   */
  order(method, params = {}) {
    this.attempt(() => this.call(method, params));
  }

  /**
   * Calls a method that changes the circuit or undoes an edit, and so takes the place of all that lay ahead.
   * @param {string} method
   * @param {object | string} params
   * @returns {Promise<void>}
   */
  async act(method, params) {
    const { done, going_to } = this.status;
    const isAhead = (/** @type {Deed} */ { tick }, /** @type {number} */ index) =>
      going_to === null ? index >= done : tick > going_to;
    const ahead = this.deeds.filter(isAhead).filter(({ edit }) => edit).length;
    const question = `You have gone back to before ${ahead} of your edits. Doing this drops them.`;
    if (ahead === 0 || confirm(question)) await this.call(method, params);
  }

  /**
   * Uses the back end once all that came before is answered.
   * @template T
   * @param {() => Promise<T>} use
   * @returns {Promise<T>}
   */
  inTurn(use) {
    const result = this.#queue.then(use);
    this.#queue = result.then(
      () => this.#setLoss(undefined),
      (error) => error instanceof Lost && this.#setLoss(error),
    );
    return result;
  }

  /**
   * Asks for a frame now.
   * @returns {void}
   */
  refresh() {
    this.#asked++;
    document.body.ariaBusy = "true";
    this.#wake();
    this.redraw();
  }

  /** @returns {Promise<never>} */
  async #follow() {
    for (;;) {
      const asked = this.#asked;
      const gap = await this.#takeFrame().catch((error) => {
        if (!(error instanceof Lost)) complain(error);
        return IDLE_GAP;
      });
      this.#answered = asked;
      this.redraw();
      if (this.#asked > asked) continue;
      await new Promise((resolve) => setTimeout((this.#wake = () => resolve(undefined)), gap));
    }
  }

  /** @returns {Promise<number>} The milliseconds until the next. */
  async #takeFrame() {
    const { description } = this;
    if (!description) return IDLE_GAP;
    const wishes = this.wishes.map((wish) => wish());
    /** @type {Frame} */
    const frame = await this.call("frame", Object.assign({ after: this.#lastFrame }, ...wishes));
    if (description !== this.description) return 0;
    const [began, before] = [performance.now(), this.status.tick];
    this.#lastFrame = frame.number;
    if (frame.first) this.#tell("first", true);
    for (const [name, part] of Object.entries(frame)) if (name !== "first") this.#tell(name, part);
    if (!this.status.playing && this.status.going_to === null) return IDLE_GAP;
    this.redraw();
    // A browser draws nothing for a page that is hidden.
    if (!document.hidden) await new Promise(requestAnimationFrame);
    const least = this.status.tick - before > RACING ? RACING_GAP : BUSY_GAP;
    return Math.max(least, PATIENCE * frame.cost, 2 * (performance.now() - began));
  }

  /**
   * @param {Lost | undefined} loss
   * @returns {void}
   */
  #setLoss(loss) {
    const isNews = loss?.message !== this.#loss?.message;
    this.#loss = loss;
    if (isNews) this.#tell("lost", loss);
  }

  /**
   * @param {string} name
   * @param {unknown} news
   * @returns {void}
   */
  #tell(name, news) {
    for (const listener of this.#listeners.get(name) ?? []) listener(news);
  }
}
