// The panel of warnings, each with what can be done about it.

import { create, find, setText } from "common/dom.js";
import { parsePosition } from "common/scene.js";
import { button } from "live/widgets.js";
/** @import { Opening } from "live/opening.js" */
/** @import { Run } from "live/run.js" */
/** @import { View } from "live/view.js" */

/**
 * @param {Run} run
 * @param {View} view
 * @param {Opening} opening
 * @returns {void}
 */
export function listWarnings(run, view, opening) {
  const settle = () => opening.change({ settle: true });
  const chooseGame = () => find("game", HTMLElement).focus();
  run.on("warnings", (warnings) => {
    const { game, saved_game } = run.description ?? {};
    const rows = warnings.map(({ text, remedy }) => {
      const position = parsePosition(text.match(/-?\d+,-?\d+,-?\d+/)?.[0] ?? "");
      const remedies = [
        remedy === "settle" && button("Settle it", settle),
        remedy === "game" &&
          button(`Run it as ${saved_game}`, () => opening.change({ game: "saved" })),
        position && button("Show where", () => view.reveal(position)),
        !remedy && !position && button(`Choose another version than ${game}`, chooseGame),
      ];
      return create("li", "", create("p", "", text), ...remedies.filter((it) => !!it));
    });
    find("warnings", HTMLElement).replaceChildren(...rows);
    find("warning-panel", HTMLElement).hidden = rows.length === 0;
    setText("warning-count", String(rows.length));
  });
}
