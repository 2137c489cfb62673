// Messages over the view. There is at most one on each topic.

import { create, find } from "common/dom.js";
import { button } from "live/widgets.js";

/**
 * @param {string} topic
 * @param {string} text
 * @param {Record<string, () => void>} remedies A button for each.
 * @param {"bad" | "plain"} tone
 * @returns {void}
 */
export function notify(topic, text, remedies = {}, tone = "plain") {
  dismiss(topic);
  const buttons = Object.entries(remedies).map(([label, remedy]) => button(label, remedy));
  const close = Object.assign(
    button("✕", () => dismiss(topic), "bare"),
    { ariaLabel: "Dismiss" },
  );
  const notice = create("div", `notice ${tone}`, create("span", "", text), ...buttons, close);
  const role = tone === "bad" ? "alert" : "status";
  find("banners", HTMLElement).append(Object.assign(notice, { id: `${topic}-notice`, role }));
}

/**
 * @param {string} topic
 * @returns {void}
 */
export function dismiss(topic) {
  document.getElementById(`${topic}-notice`)?.remove();
}

/**
 * @param {unknown} error
 * @returns {void}
 */
export function complain(error) {
  notify("error", error instanceof Error ? error.message : String(error), {}, "bad");
}
