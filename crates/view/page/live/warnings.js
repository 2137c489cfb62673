// The panel of warnings, each with what can be done about it.

import { create, find, setText } from "common/dom.js";
import { parsePosition } from "common/scene.js";
import { button, counted, onClick } from "live/widgets.js";
/** @import { Opening } from "live/opening.js" */
/** @import { Parts } from "live/protocol.js" */
/** @import { Run } from "live/run.js" */
/** @import { View } from "live/view.js" */

export class Warnings {
  /** @type {Parts["warnings"]} */
  #all = [];
  /** @type {Set<string>} */
  #accepted = new Set();

  /**
   * @param {Run} run
   * @param {View} view
   * @param {Opening} opening
   */
  constructor(run, view, opening) {
    this.run = run;
    this.view = view;
    this.opening = opening;
    const panel = find("warning-panel", HTMLDetailsElement);
    onClick("warning-badge", () => Object.assign(panel, { open: true }).scrollIntoView());
    run.on("opened", () => this.#accepted.clear());
    run.on("warnings", (warnings) => {
      this.#all = warnings;
      this.#list();
    });
  }

  /** @returns {void} */
  #list() {
    const rows = this.#all
      .filter(({ text }) => !this.#accepted.has(text))
      .map((it) => this.#row(it));
    find("warnings", HTMLElement).replaceChildren(...rows);
    for (const id of ["warning-panel", "warning-badge"])
      find(id, HTMLElement).hidden = rows.length === 0;
    setText("warning-count", String(rows.length));
    setText("warning-badge", counted(rows.length, "warning"));
  }

  /**
   * @param {Parts["warnings"][number]} warning
   * @returns {HTMLElement}
   */
  #row({ text, remedy }) {
    const { opening } = this;
    const position = parsePosition(text.match(/-?\d+,-?\d+,-?\d+/)?.[0] ?? "");
    const own = `Run it as ${this.run.description?.saved_game}`;
    const accept = () => {
      this.#accepted.add(text);
      this.#list();
    };
    const remedies = [
      remedy === "settle" && button("Settle it", () => opening.change({ settle: true })),
      remedy === "game" && button(own, () => opening.change({ game: "saved" })),
      !remedy &&
        /version|rules/.test(text) &&
        button("Choose a version", () => find("game", HTMLElement).focus()),
      position && button("Show where", () => this.view.reveal(position)),
      button("Go on as it is", accept),
    ];
    return create("li", "", create("p", "", text), ...remedies.filter((it) => !!it));
  }
}
