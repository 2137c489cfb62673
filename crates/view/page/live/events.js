// The panel of a game tick's events, which shows while they are stepped through.

import { find, setText } from "common/dom.js";
import { row, showPanel } from "live/widgets.js";
/** @import { Run } from "live/run.js" */
/** @import { View } from "live/view.js" */

/**
 * @param {Run} run
 * @param {View} view
 * @returns {void}
 */
export function listEvents(run, view) {
  const [panel, list] = [find("event-panel", HTMLElement), find("events", HTMLElement)];
  run.on("events", (events) => {
    const wasHidden = panel.hidden;
    panel.hidden = !events;
    if (!events) return;
    const { done, count, first } = events;
    const hadFocus = list.matches(":focus-within");
    setText("event-count", `${done} of ${count}`);
    const rows = events.rows.map(({ pos, text }, index) => {
      const number = first + index + 1;
      const go = () => {
        run.order("go_to_event", { done: number });
        view.reveal(pos);
      };
      const style = number === done ? "current" : number > done ? "future" : "";
      return row([String(number), pos.join(), text], go, style);
    });
    list.replaceChildren(...rows);
    const current = rows[done - first - 1];
    list.scrollTop = (current?.offsetTop ?? 0) - list.clientHeight / 2;
    if (hadFocus) current?.querySelector("button")?.focus({ preventScroll: true });
    if (wasHidden) showPanel("event-panel");
  });
}
