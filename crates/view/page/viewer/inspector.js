// The panel of the selected block: its state, the causes of its last change and its history.

import { find, setText } from "common/dom.js";
import { parsePosition } from "common/scene.js";
import { isInBox } from "viewer/recording.js";
import { Rows } from "viewer/rows.js";
import { describe } from "viewer/words.js";
/** @import { EventRows } from "viewer/events.js" */
/** @import { Viewport } from "viewer/viewport.js" */

const INVITATION = "Click a block to see its state, its history and what caused its last change.";

export class Inspector {
  position = find("position", HTMLInputElement);
  causes = new Rows("causes");
  history = new Rows("history");

  /**
   * @param {Viewport} viewport
   * @param {EventRows} rows
   */
  constructor(viewport, rows) {
    this.viewport = viewport;
    this.timeline = viewport.timeline;
    this.selection = viewport.selection;
    this.rows = rows;
    this.position.addEventListener("keydown", ({ key }) => {
      if (key === "Enter") this.#search();
      if (key === "Escape") this.position.blur();
    });
  }

  /** @returns {void} */
  draw() {
    const { selection, timeline } = this;
    const { cell, sought } = selection;
    const { positions, looks, signs, start, end } = timeline.recording;
    const sign = signs.find((sign) => sign.cell === cell && timeline.hasFirstBlock(cell));
    Object.assign(find("sign", HTMLElement), { hidden: !sign, textContent: sign?.text ?? "" });
    find("block-details", HTMLElement).hidden = cell < 0;
    if (document.activeElement !== this.position)
      this.position.value = positions[cell]?.join() ?? sought;
    if (cell < 0) return setText("block-state", sought ? this.#whyNotFound(sought) : INVITATION);

    const isRecorded = isInBox(timeline.recording, positions[cell]);
    setText(
      "block-state",
      isRecorded ? describe(looks[timeline.looks[cell]]) : outsideBox(positions[cell]),
    );
    const notRecorded = "Not recorded outside the box.";
    this.#drawCauses(isRecorded ? `It has not changed since tick ${start}.` : notRecorded);
    const quiet = `Nothing happens to it in ticks ${start} to ${end}.`;
    this.history.show(this.rows.list(cell, selection.history, isRecorded ? quiet : notRecorded));
  }

  /** @returns {void} */
  #search() {
    const typed = this.position.value.trim();
    const wanted = parsePosition(typed);
    const cell = wanted ? this.viewport.cellOf(wanted) : -1;
    if (cell < 0) return this.selection.choose(-1, typed);
    this.viewport.centre(cell);
    this.position.blur();
  }

  /**
   * @param {string} typed
   * @returns {string}
   */
  #whyNotFound(typed) {
    const { recording } = this.timeline;
    const position = parsePosition(typed);
    if (!position) return "A position is three whole numbers, as in 12,4,-7.";
    if (!isInBox(recording, position)) return outsideBox(position);
    return `No block is at ${position.join()} in ticks ${recording.start} to ${recording.end}.`;
  }

  /**
   * @param {string} whenEmpty
   * @returns {void}
   */
  #drawCauses(whenEmpty) {
    const { timeline, selection } = this;
    const { events, positions, texts } = timeline.recording;
    const [steps, change] = [selection.causes(), selection.explained()];
    const last = steps.at(-1);
    const isOwnStep = last?.done === change + 1 && last.cell === events.cell[change];
    const count = steps.length + Number(change >= 0 && !isOwnStep);
    const followed = selection.followedCause();
    setText(
      "causes-title",
      followed < 0
        ? "Causes of its last change"
        : `Causes of the change at ${positions[events.cell[change]]} in tick ${events.tick[change]}`,
    );
    const row = (/** @type {number} */ index) => {
      if (index === steps.length) return this.rows.event(change);
      const { tick, cell, text, done } = steps[index];
      return this.rows.row(tick, cell, texts[text], index === followed ? "current" : "", () => {
        timeline.goToEvent(done, tick);
        this.viewport.reveal(cell);
        selection.follow(change, index);
      });
    };
    const current = followed < 0 ? count - 1 : followed;
    this.causes.show({ subject: change, count, current, row, whenEmpty });
  }
}

/**
 * @param {number[]} position
 * @returns {string}
 */
function outsideBox(position) {
  return `${position.join()} is outside the box, so its state was not recorded.`;
}
