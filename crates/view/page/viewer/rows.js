// A list of any length, of which only the rows around the current one are in the document.

import { clamp, create, find } from "common/dom.js";

/** The rows that a list starts with, and how many more a click at either end adds. */
const [FIRST_ROWS, MORE_ROWS] = [100, 1000];

/**
 * @typedef {object} Contents
 * @property {number} subject What it lists. While that stays the same, the rows stay in place.
 * @property {number} count
 * @property {number} current The row to keep in sight, or -1.
 * @property {(index: number) => HTMLElement} row Makes a row's button.
 * @property {string} whenEmpty
 */

export class Rows {
  #subject = NaN;
  /** The rows in the document are from `#first` up to `#end`. */
  #first = 0;
  #end = 0;
  #wasClicked = false;

  /** @param {string} id */
  constructor(id) {
    this.list = find(id, HTMLElement);
    this.list.addEventListener("click", () => (this.#wasClicked = true));
  }

  /**
   * @param {Contents} contents
   * @returns {void}
   */
  show(contents) {
    const { list } = this;
    const { subject, count } = contents;
    const current = Math.max(contents.current, 0);
    const stays = subject === this.#subject && this.#first <= current && current < this.#end;
    if (!stays) {
      this.#first = clamp(current - FIRST_ROWS / 2, 0, Math.max(count - FIRST_ROWS, 0));
      this.#end = Math.min(this.#first + FIRST_ROWS, count);
    }
    const row = this.#fill(contents)[current - this.#first];
    const top = (row?.offsetTop ?? 0) - list.scrollTop;
    const isInSight = top >= 0 && top + row?.offsetHeight <= list.clientHeight;
    if (!stays || !(isInSight || this.#wasClicked)) list.scrollTop += top - list.clientHeight / 2;
    [this.#subject, this.#wasClicked] = [subject, false];
  }

  /**
   * Replaces the rows, and keeps the scroll and the keyboard's place.
   * @param {Contents} contents
   * @returns {HTMLElement[]}
   */
  #fill(contents) {
    const { list } = this;
    const { scrollTop } = list;
    const focused = [...list.children].findIndex((item) => item.querySelector(":focus-visible"));
    const rows = Array.from({ length: this.#end - this.#first }, (_, index) =>
      create("li", "", contents.row(this.#first + index)),
    );
    const earlier = () => {
      const { scrollHeight } = list;
      this.#first = Math.max(this.#first - MORE_ROWS, 0);
      this.#fill(contents);
      list.scrollTop += list.scrollHeight - scrollHeight;
    };
    const later = () => {
      this.#end = Math.min(this.#end + MORE_ROWS, contents.count);
      this.#fill(contents);
    };
    list.replaceChildren(
      ...offer(this.#first, "earlier", earlier),
      ...rows,
      ...offer(contents.count - this.#end, "more", later),
    );
    if (contents.count === 0) list.append(create("li", "", contents.whenEmpty));
    list.children[focused]?.querySelector("button")?.focus({ preventScroll: true });
    list.scrollTop = scrollTop;
    return rows;
  }
}

/**
 * A row that stands for those that are left out, if any are.
 * @param {number} count
 * @param {string} word
 * @param {() => void} onClick
 * @returns {HTMLElement[]}
 */
function offer(count, word, onClick) {
  if (count === 0) return [];
  const button = create("button", "offer", `${count} ${word}…`);
  button.addEventListener("click", onClick);
  return [create("li", "", button)];
}
