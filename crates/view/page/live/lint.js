// The panel of the faults that `redwire lint` finds, which are also marked in the view.

import { find, setText } from "common/dom.js";
import { counted, onClick, row, showPanel } from "live/widgets.js";
/** @import { Vector } from "common/scene.js" */
/** @import { Run } from "live/run.js" */
/** @import { View } from "live/view.js" */

/** @typedef {{severity: "error" | "warning", pos: Vector, message: string, repeats: Vector[]}} Finding */

const COLOURS = { error: "#ff6b6b", warning: "#ffc14d" };
const [MOST_LISTED, MOST_MARKED] = [200, 1000];

export class Lint {
  /** @type {Finding[] | undefined} */
  #findings;
  /** The edits that the findings are of. */
  #edits = "";

  /**
   * @param {Run} run
   * @param {View} view
   */
  constructor(run, view) {
    this.run = run;
    this.view = view;
    const panel = find("lint-panel", HTMLDetailsElement);
    onClick("lint", () => run.attempt(() => this.#check()));
    panel.addEventListener("toggle", run.redraw);
    run.on("opened", () => this.#show(undefined, ""));
    view.marks.push((overlay) => {
      const marks = (panel.open ? (this.#findings ?? []) : []).flatMap(
        ({ severity, pos, repeats }) =>
          [pos, ...repeats].map((place) => ({ place, colour: COLOURS[severity] })),
      );
      for (const { place, colour } of marks.slice(0, MOST_MARKED))
        overlay.outline(place, colour, 2.5);
    });
  }

  /** @returns {void} */
  draw() {
    if (this.#findings && JSON.stringify(this.run.edits) !== this.#edits)
      this.#show(undefined, "The build has been edited since.");
  }

  /** @returns {Promise<void>} */
  async #check() {
    this.#show(undefined, "Looking…");
    /** @type {{findings: Finding[]}} */
    const { findings } = await this.run.call("lint").finally(() => this.#show(undefined, ""));
    const errors = findings.filter(({ severity }) => severity === "error").length;
    const counts = `${counted(errors, "error")}, ${counted(findings.length - errors, "warning")}`;
    const cut = findings.length > MOST_LISTED ? `; the first ${MOST_LISTED} are listed` : "";
    this.#edits = JSON.stringify(this.run.edits);
    this.#show(findings, findings.length > 0 ? counts + cut : "None found.");
    showPanel("lint-panel");
  }

  /**
   * @param {Finding[] | undefined} findings
   * @param {string} summary
   * @returns {void}
   */
  #show(findings, summary) {
    this.#findings = findings;
    setText("lint-summary", summary);
    const rows = (findings ?? [])
      .slice(0, MOST_LISTED)
      .map(({ severity, pos, message, repeats }) => {
        const text = repeats.length > 0 ? `${message} (and at ${repeats.length} more)` : message;
        const mark = severity === "error" ? "✕" : "!";
        return row([mark, pos.join(), text], () => this.view.reveal(pos), severity);
      });
    find("findings", HTMLElement).replaceChildren(...rows);
  }
}
