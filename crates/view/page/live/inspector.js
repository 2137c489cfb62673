// The panel of the selected block: what it is, and all that can be done with it.

import { along } from "common/camera.js";
import { create, find, setText } from "common/dom.js";
import { parsePosition } from "common/scene.js";
import { button, counted, onClick, onSubmit, parseNumber, showPanel } from "live/widgets.js";
/** @import { Vector } from "common/scene.js" */
/** @import { Pins } from "live/pins.js" */
/** @import { Inspection } from "live/protocol.js" */
/** @import { Run } from "live/run.js" */
/** @import { Tools } from "live/tools.js" */
/** @import { View } from "live/view.js" */
/** @import { Why } from "live/why.js" */

export class Inspector {
  position = find("position", HTMLInputElement);
  /** @type {Inspection | undefined} */
  #block;
  #showsNet = false;
  /** @type {Vector[]} */
  #net = [];
  /** The edits that the net was traced after. */
  #edits = "";
  #uses = "";

  /**
   * @param {Run} run
   * @param {View} view
   * @param {{tools: Tools, pins: Pins, why: Why}} others
   */
  constructor(run, view, { tools, pins, why }) {
    this.run = run;
    this.view = view;
    /** @type {(task: (block: Inspection) => unknown) => () => void} */
    const withBlock = (task) => () => run.attempt(() => this.#block && task(this.#block));
    onClick("turn", () => tools.apply("turn"));
    onClick("break", () => tools.apply("break"));
    onClick(
      "pin",
      withBlock(({ block, pos }) => pins.add(`${block} ${pos}`, pos)),
    );
    onClick(
      "why",
      withBlock(({ pos }) => why.ask(pos)),
    );
    onClick(
      "why-not",
      withBlock(({ pos, level }) => why.ask(pos, level > 0 ? "0" : "15")),
    );
    onClick(
      "empty",
      withBlock(({ pos }) => run.act("act", { action: { fill: pos, items: [] } })),
    );
    onClick("net", () => {
      this.#showsNet = !this.#showsNet;
      this.#traceNet();
    });
    onSubmit("give", (field) => withBlock(({ pos }) => this.#give(pos, field))());
    onSubmit("bus", (field) => withBlock(({ pos }) => pins.add(`bus ${pos}`, bus(pos, field)))());
    onSubmit("search", (field) => run.attempt(() => this.#search(field("position"))));
    this.position.addEventListener(
      "keydown",
      ({ key }) => key === "Escape" && this.position.blur(),
    );
    find("give", HTMLElement).addEventListener("focusin", () => run.attempt(() => listItems(run)));
    run.on("opened", () => find("item-names", HTMLElement).replaceChildren());
    run.on("selected", (block) => this.#show(block ?? undefined));
    view.marks.push((overlay) => overlay.drawConnected(this.#net));
  }

  /** @returns {void} */
  draw() {
    const edits = JSON.stringify(this.run.edits);
    if (edits === this.#edits || this.run.status.going_to !== null) return;
    this.#edits = edits;
    this.#traceNet();
  }

  /**
   * @param {Inspection | undefined} inspection
   * @returns {void}
   */
  #show(inspection) {
    const block = inspection?.problem ? undefined : inspection;
    const hasMoved = String(block?.pos) !== String(this.#block?.pos);
    this.#block = block;
    if (hasMoved && document.activeElement !== this.position)
      this.position.value = block?.pos.join() ?? "";
    if (hasMoved) this.#traceNet();
    find("block-details", HTMLElement).hidden = !block;
    setText("block-state", inspection?.problem ?? block?.state ?? "Click a block to look at it.");
    if (!block) return;

    const sign = this.run.description?.signs.find(({ pos }) => String(pos) === String(block.pos));
    const when = block.mid_tick ? " after this tick" : "";
    const facts = [["strength", String(block.level)], ...block.contents].map(([name, text]) => [
      name + when,
      text,
    ]);
    if (sign && block.block.endsWith("sign")) facts.push(["text", sign.text]);
    const terms = facts.flatMap(([name, text]) => [create("dt", "", name), create("dd", "", text)]);
    find("block-facts", HTMLElement).replaceChildren(...terms);
    find("give", HTMLElement).hidden = block.slots === null;
    find("turn", HTMLElement).hidden = !block.turns;
    find("break", HTMLElement).hidden = block.block === "air";
    setText("why-not", block.level > 0 ? "Why not off?" : "Why not on?");
    this.#listUses(block.uses);
    if (hasMoved) showPanel("block-panel");
  }

  /**
   * Buttons that stay the same are left alone, so that they keep the keyboard's focus.
   * @param {Inspection["uses"]} uses
   * @returns {void}
   */
  #listUses(uses) {
    if (JSON.stringify(uses) === this.#uses) return;
    this.#uses = JSON.stringify(uses);
    const buttons = uses.map(({ label, method, params }) =>
      button(label, () => this.run.attempt(() => this.run.act(method, params)), "main"),
    );
    find("uses", HTMLElement).replaceChildren(...buttons);
  }

  /** @returns {void} */
  #traceNet() {
    const pos = this.#showsNet && this.#block?.pos;
    find("net", HTMLElement).ariaPressed = String(this.#showsNet);
    this.#net = [];
    setText("lit-count", "");
    if (!pos) return;
    this.run.attempt(async () => {
      const { wires, others } = await this.run.call("net", { pos });
      if (!this.#showsNet) return;
      this.#net = [...wires, ...others];
      const counts = `${counted(wires.length, "wire")}, ${counted(others.length, "other block")}`;
      setText("lit-count", this.#net.length > 0 ? counts : "It is on no net.");
    });
  }

  /**
   * @param {string} typed
   * @returns {void}
   */
  #search(typed) {
    const position = parsePosition(typed);
    if (!position) throw new Error("A position is three whole numbers, as in 12,4,-7.");
    this.view.lookAt(along(position, [0.5, 0.5, 0.5], 1));
    this.view.reveal(position);
    this.position.blur();
  }

  /**
   * @param {Vector} pos
   * @param {(name: string) => string} field
   * @returns {Promise<void>}
   */
  #give(pos, field) {
    const item = field("item").toLowerCase().replaceAll(" ", "_");
    const slot = field("slot") === "" ? null : Number(parseNumber(field("slot")));
    return this.run.act("give", { pos, item, count: Number(parseNumber(field("count"))), slot });
  }
}

/**
 * @param {Vector} first
 * @param {(name: string) => string} field
 * @returns {Vector[]}
 */
function bus(first, field) {
  const step = parsePosition(field("step"));
  if (!step) throw new Error("The step is three whole numbers, as in 0,2,0.");
  return Array.from({ length: Number(field("bits")) }, (_, bit) => along(first, step, bit));
}

/**
 * @param {Run} run
 * @returns {Promise<void>}
 */
async function listItems(run) {
  const list = find("item-names", HTMLElement);
  if (list.childElementCount > 0) return;
  /** @type {string[]} */
  const names = await run.call("item_names");
  list.replaceChildren(...names.map((name) => new Option(name)));
}
