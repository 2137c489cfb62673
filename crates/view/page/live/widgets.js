// Buttons, rows and numbers, as the panels use them.

import { create, find } from "common/dom.js";

/**
 * @param {string} label
 * @param {() => void} onClick
 * @param {string} className
 * @returns {HTMLElement}
 */
export function button(label, onClick, className = "") {
  const element = Object.assign(create("button", className, label), { type: "button" });
  element.addEventListener("click", onClick);
  return element;
}

/**
 * A row of a list, with a short mark such as a tick, a position and a text.
 * @param {[string, string, string]} columns
 * @param {() => void} onClick
 * @param {string} className
 * @returns {HTMLElement}
 */
export function row(columns, onClick, className = "") {
  const element = button("", onClick, className);
  element.append(...columns.map((column) => create("span", "", column)));
  return create("li", "", element);
}

/**
 * @param {string} id
 * @param {() => void} listener
 * @returns {void}
 */
export function onClick(id, listener) {
  find(id, HTMLElement).addEventListener("click", listener);
}

/**
 * @param {string} id That of a form.
 * @param {(field: (name: string) => string) => void} listener It can read each field, trimmed.
 * @returns {void}
 */
export function onSubmit(id, listener) {
  const form = find(id, HTMLFormElement);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    listener((name) => String(new FormData(form).get(name) ?? "").trim());
  });
}

/**
 * Unfolds a panel and scrolls to it.
 * @param {string} id
 * @returns {void}
 */
export function showPanel(id) {
  const panel = Object.assign(find(id, HTMLDetailsElement), { hidden: false, open: true });
  const side = find("panels", HTMLElement);
  // On a phone the panels are below the view, which must stay where it is.
  if (side.scrollHeight > side.clientHeight) panel.scrollIntoView({ block: "nearest" });
}

/**
 * @param {string} typed Decimal, `0x…` or `0b…`, perhaps with `_` between digits.
 * @returns {bigint}
 */
export function parseNumber(typed) {
  const digits = typed.trim().replace(/(?<=\w)_(?=\w)/g, "");
  if (/^(\d+|0x[\da-f]+|0b[01]+)$/i.test(digits)) return BigInt(digits);
  throw new Error(`“${typed}” is not a whole number such as 12, 0x0c or 0b1100`);
}

/**
 * @param {number} count
 * @param {string} noun
 * @returns {string}
 */
export function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}
