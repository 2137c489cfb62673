// The mouse and fingers on the view of the build.

/** @import { Stage } from "common/stage.js" */

/** A press that moves fewer pixels than this is a click. */
const CLICK_TRAVEL = 5;

/**
 * @param {Stage} stage
 * @param {() => void} redraw
 * @returns {void}
 */
export function followPointer(stage, redraw) {
  const { canvas } = stage;
  /** @type {Map<number, [number, number]>} Where each pointer that is pressed was last seen. */
  const pressed = new Map();
  let travel = 0;
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  canvas.addEventListener("pointerdown", ({ pointerId, offsetX, offsetY }) => {
    canvas.setPointerCapture(pointerId);
    travel = pressed.size === 0 ? 0 : Infinity;
    pressed.set(pointerId, [offsetX, offsetY]);
  });
  canvas.addEventListener("pointerup", ({ pointerId }) => pressed.delete(pointerId));
  canvas.addEventListener("pointercancel", ({ pointerId }) => pressed.delete(pointerId));
  canvas.addEventListener("pointerleave", () => stage.pointAt(undefined));
  canvas.addEventListener("pointermove", (event) => {
    const { pointerId, offsetX: x, offsetY: y } = event;
    const last = pressed.get(pointerId);
    if (!last) return stage.pointAt([x, y]);
    const other = [...pressed].find(([id]) => id !== pointerId)?.[1];
    pressed.set(pointerId, [x, y]);
    const [across, down] = [x - last[0], y - last[1]];
    travel += Math.hypot(across, down);
    if (other) {
      // What is midway between two fingers stays there.
      const gap = (/** @type {number[]} */ at) =>
        Math.max(Math.hypot(at[0] - other[0], at[1] - other[1]), 1);
      stage.camera.pan(across / 2, down / 2);
      stage.camera.zoomBy(gap([x, y]) / gap(last), (x + other[0]) / 2, (y + other[1]) / 2);
    } else {
      stage.drag(across, down, event.shiftKey || event.buttons !== 1);
    }
    stage.pointAt(undefined);
    redraw();
  });
  canvas.addEventListener("click", ({ offsetX, offsetY }) => {
    if (travel < CLICK_TRAVEL) stage.clickAt(offsetX, offsetY);
  });
  canvas.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      stage.camera.zoomBy(Math.exp(-event.deltaY / 600), event.offsetX, event.offsetY);
      redraw();
    },
    { passive: false },
  );
}
