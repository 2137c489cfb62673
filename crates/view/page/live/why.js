// The panel that tells why a signal has changed, or why it has not.

import { create, find, setText } from "common/dom.js";
import { onSubmit, parseNumber, row, showPanel } from "live/widgets.js";
/** @import { Vector } from "common/scene.js" */
/** @import { Pins } from "live/pins.js" */
/** @import { Run } from "live/run.js" */
/** @import { View } from "live/view.js" */

/** @typedef {{tick: number, pos: Vector, block: string, change: string, port: string | null}} Step */

/**
 * @typedef {object} Answer As from `redwire why --json`.
 * @property {string} subject
 * @property {number} since The game tick from which the run was looked at.
 * @property {{tick: number, chains: Step[][]}[]} changes
 * @property {{stops: {pos: Vector, message: string}[], idle_inputs: {pos: Vector, block: string, port: string | null}[], chain: Step[] | null} | null} missing
 */

/** The most stops and idle inputs that are listed, and the most causes. */
const [MOST_PLACES, MOST_CAUSES] = [12, 300];

export class Why {
  /** @type {string | Vector} */
  #signal = "";
  /** @type {Vector[]} */
  #path = [];
  /** The run that the answer is about: its last game tick, and the deeds up to then. */
  #past = { tick: 0, done: 0, deeds: "[]" };

  /**
   * @param {Run} run
   * @param {View} view
   * @param {Pins} pins
   */
  constructor(run, view, pins) {
    this.run = run;
    this.view = view;
    this.pins = pins;
    const panel = find("why-panel", HTMLDetailsElement);
    onSubmit("expectation", (field) => this.ask(this.#signal, field("expect")));
    run.on("opened", () => (panel.hidden = true));
    panel.addEventListener("toggle", run.redraw);
    view.marks.push((overlay) => panel.open && !panel.hidden && overlay.drawCauses(this.#path));
  }

  /**
   * Takes the answer away once the user has gone back and changed what it is about.
   * @returns {void}
   */
  draw() {
    const [{ status, deeds }, { tick, done }] = [this.run, this.#past];
    const isKept = JSON.stringify(deeds.slice(0, done)) === this.#past.deeds;
    if (!isKept || status.end < tick || deeds[done]?.tick < tick)
      find("why-panel", HTMLElement).hidden = true;
  }

  /**
   * @param {string | Vector} signal A port or a position.
   * @param {string} expected The value that it should have, if it has another.
   * @returns {void}
   */
  ask(signal, expected = "") {
    this.run.attempt(async () => {
      const expect = expected === "" ? "null" : parseNumber(expected);
      const { tick, done } = this.run.status;
      this.#past = { tick, done, deeds: JSON.stringify(this.run.deeds.slice(0, done)) };
      [this.#signal, this.#path] = [signal, []];
      find("expect", HTMLInputElement).value = expected;
      find("causes", HTMLElement).replaceChildren();
      setText("why-summary", "Looking back over the run…");
      showPanel("why-panel");
      try {
        const params = `{"signal":${JSON.stringify(signal)},"expect":${expect}}`;
        this.#show(await this.run.call("why", params), expected);
      } catch (error) {
        setText("why-summary", "There is no answer.");
        throw error;
      }
    });
  }

  /**
   * @param {Answer} answer
   * @param {string} expected
   * @returns {void}
   */
  #show({ subject, since, changes, missing }, expected) {
    const last = changes.at(-1);
    const history = last
      ? `last changed in tick ${last.tick}`
      : `has not changed since tick ${since}`;
    const wish = missing && expected !== "" ? `, and is not ${expected}` : "";
    setText("why-summary", `${subject.replace(/^the /, "The ")} ${history}${wish}.`);
    const chain = ((missing ? missing.chain : last?.chains[0]) ?? []).slice(-MOST_CAUSES);
    this.#path = chain.map(({ pos }) => pos);

    const place = (/** @type {Vector} */ pos, /** @type {string} */ text, mark = "") =>
      row([mark, pos.join(), text], () => this.view.reveal(pos));
    const named = (/** @type {{block: string, port: string | null}} */ { block, port }) =>
      block.replace("minecraft:", "") + (port ? ` (${port})` : "");
    const causes = chain.map((step) => {
      const text = `${named(step)} ${step.change.replace("->", "→")}`;
      return row([String(step.tick), step.pos.join(), text], () => {
        this.pins.goToTick(step.tick);
        this.view.reveal(step.pos);
      });
    });
    const { stops = [], idle_inputs = [] } = missing ?? {};
    const sections = {
      "Where a signal stops": stops
        .slice(0, MOST_PLACES)
        .map((it) => place(it.pos, it.message, "✕")),
      "Inputs that have not changed": idle_inputs
        .slice(0, MOST_PLACES)
        .map((it) => place(it.pos, named(it))),
      [missing ? "How far the signal got" : "Its causes"]: causes,
    };
    const rows = Object.entries(sections).flatMap(([heading, rows]) =>
      rows.length > 0 ? [create("li", "", heading), ...rows] : [],
    );
    find("causes", HTMLElement).replaceChildren(...rows);
    showPanel("why-panel");
  }
}
