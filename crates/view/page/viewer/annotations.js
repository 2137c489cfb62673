// What the viewer marks on the build: ports, signs, and the selection with its causes.

import { INPUT, OUTPUT } from "common/overlay.js";
import { valueAt } from "common/waves.js";
/** @import { Overlay } from "common/overlay.js" */
/** @import { Viewport } from "viewer/viewport.js" */

/**
 * @param {Overlay} overlay
 * @param {Viewport} viewport
 * @returns {void}
 */
export function annotate(overlay, viewport) {
  const { timeline, selection, connections } = viewport;
  const { positions, events, ports, signs } = timeline.recording;
  const { done, tick } = timeline;
  overlay.drawConnected(connections.lit(selection.cell).map((cell) => positions[cell]));
  const chain = selection.causes().map(({ cell }) => cell);
  if (chain.length > 0) chain.push(events.cell[selection.explained()]);
  overlay.drawCauses(chain.map((cell) => positions[cell]));
  const isUnderWay = done < timeline.doneBy(tick) && done > timeline.doneBy(tick - 1);
  const latest = isUnderWay ? positions[events.cell[done - 1]] : undefined;
  overlay.drawFocus(latest, positions[selection.cell]);
  if (!viewport.labels.checked) return;

  for (const port of ports) {
    const last = port.positions.findLast((position) => viewport.isUncut(position));
    const text = `${port.name} = ${valueAt(port, timeline)}`;
    if (last) overlay.label(last, text, port.input ? INPUT : OUTPUT);
  }
  const standing = () =>
    signs
      .filter(({ cell }) => viewport.isUncut(positions[cell]) && timeline.hasFirstBlock(cell))
      .map(({ cell, text }) => ({ position: positions[cell], text }));
  overlay.drawCloseLabels(standing, viewport.entities);
}
