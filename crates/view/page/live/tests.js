// The panel of the testbench's tests. They run on the build as it was opened, with the edits.

import { create, find, setText } from "common/dom.js";
import { button, counted, onClick } from "live/widgets.js";
/** @import { Opening } from "live/opening.js" */
/** @import { Run } from "live/run.js" */

/** @typedef {{passed: boolean, vectors: number, printed: string[], failure: string | null, vector: number | null}} Outcome */

export class Tests {
  /** @type {Map<string, HTMLElement>} Where the outcome of each is shown. */
  #results = new Map();
  #isRunning = false;
  #isStopped = false;
  /** The edits that the outcomes are of. */
  #edits = "[]";

  /**
   * @param {Run} run
   * @param {Opening} opening
   */
  constructor(run, opening) {
    this.run = run;
    run.on("opened", ({ tests }) => this.#list(tests));
    onClick("run-tests", () => this.#runAll([...this.#results.keys()]));
    onClick("stop-tests", () => {
      this.#isStopped = true;
      if (run.backend.stop()) run.attempt(() => opening.recover(run.status.tick));
    });
    const dialog = find("replay", HTMLDialogElement);
    dialog.addEventListener("close", () => (find("replay-page", HTMLIFrameElement).srcdoc = ""));
  }

  /** @returns {void} */
  draw() {
    const { edits } = this.run;
    if (JSON.stringify(edits) !== this.#edits && !this.#isRunning)
      for (const result of this.#results.values()) result.replaceChildren();
    if (!this.#isRunning) this.#edits = JSON.stringify(edits);
    const subject = edits.length > 0 ? `with your ${counted(edits.length, "edit")}` : "as saved";
    setText("test-subject", `On the build ${subject}.`);
    find("run-tests", HTMLButtonElement).disabled = this.#isRunning;
    find("stop-tests", HTMLElement).hidden = !this.#isRunning;
  }

  /**
   * @param {string[]} names
   * @returns {void}
   */
  #list(names) {
    this.#results = new Map(names.map((name) => [name, create("div", "outcome")]));
    const rows = [...this.#results].map(([name, result]) => {
      const start = button("Run", () => this.#runAll([name]));
      return create("li", "", create("span", "", name), start, result);
    });
    find("tests", HTMLElement).replaceChildren(...rows);
    find("no-tests", HTMLElement).hidden = names.length > 0;
    find("test-bar", HTMLElement).hidden = names.length === 0;
  }

  /**
   * @param {string[]} names
   * @returns {void}
   */
  #runAll(names) {
    if (this.#isRunning) return;
    [this.#isRunning, this.#isStopped] = [true, false];
    this.run.attempt(async () => {
      for (const name of names) if (!this.#isStopped) await this.#runOne(name);
      this.#isRunning = false;
    });
  }

  /**
   * @param {string} test
   * @returns {Promise<void>}
   */
  async #runOne(test) {
    const show = (/** @type {(string | Node)[]} */ ...parts) =>
      this.#results.get(test)?.replaceChildren(...parts);
    show("Running…");
    try {
      /** @type {Outcome} */
      const { passed, vectors, printed, failure, vector } = await this.run.call("test", { test });
      const verdict = passed ? `✓ passed, ${counted(vectors, "vector")}` : "✕ failed";
      const watch = () => this.run.attempt(() => this.#watch(test, vector));
      const details = [...printed, failure].filter(Boolean).join("\n");
      show(
        create("b", passed ? "passed" : "failed", verdict),
        button("Watch it", watch),
        details && create("pre", "", details),
      );
    } catch (error) {
      const message = error instanceof Error ? error.message : String(error);
      show(this.#isStopped ? "Stopped." : create("pre", "failed", message));
    }
  }

  /**
   * Opens the viewer on a test's run.
   * @param {string} test
   * @param {number | null} vector
   * @returns {Promise<void>}
   */
  async #watch(test, vector) {
    const title = this.run.description?.bench ?? "";
    find("replay-page", HTMLIFrameElement).srcdoc = await this.run.call("page", {
      title,
      test,
      vector,
    });
    find("replay", HTMLDialogElement).showModal();
  }
}
