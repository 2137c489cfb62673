// The panel that works the build without the view: ports, containers and switches.

import { create, find, setText } from "common/dom.js";
import { button, parseNumber } from "live/widgets.js";
/** @import { Pins } from "live/pins.js" */
/** @import { Description, Port } from "live/protocol.js" */
/** @import { Run } from "live/run.js" */
/** @import { View } from "live/view.js" */
/** @import { Why } from "live/why.js" */

export class Controls {
  /** @type {((value: string) => void)[]} What shows the value of each port. */
  #showValues = [];
  /** @type {HTMLElement[]} */
  #contents = [];

  /**
   * @param {Run} run
   * @param {View} view
   * @param {Pins} pins
   * @param {Why} why
   */
  constructor(run, view, pins, why) {
    this.run = run;
    this.view = view;
    this.pins = pins;
    this.why = why;
    run.on("opened", (description) => this.#list(description));
    run.on("ports", (values) => values.forEach((it, port) => this.#showValues[port]?.(it ?? "")));
    run.on("contents", (contents) => {
      this.#contents.forEach(
        (element, index) => (element.textContent = contents[index] || "empty"),
      );
    });
  }

  /**
   * @param {Description} description
   * @returns {void}
   */
  #list({ ports, containers, switches, bench }) {
    const { run, view } = this;
    [this.#showValues, this.#contents] = [[], containers.map(() => create("output", ""))];
    const containerRows = containers.map(({ name, pos }, index) => {
      const link = button(name, () => pos && view.reveal(pos), "link");
      return create("li", "", link, this.#contents[index]);
    });
    const listed = ports.some(({ input }) => input) ? [] : switches.listed;
    const switchRows = listed.map(({ pos, block }) => {
      const work = async () => {
        const [use] = (await run.call("inspect", { pos })).uses;
        if (!use) throw new Error(`the ${block} is no longer at ${pos}`);
        await run.act(use.method, use.params);
      };
      const link = button(`${block} ${pos}`, () => view.reveal(pos), "link input");
      return create(
        "li",
        "",
        link,
        create("span", ""),
        button("Use", () => run.attempt(work)),
      );
    });
    const portRows = ports.map((port) => this.#portRow(port));
    find("controls", HTMLElement).replaceChildren(...portRows, ...containerRows, ...switchRows);
    const more = listed.length > 0 ? switches.count - listed.length : 0;
    setText("more-switches", more > 0 ? `There are ${more} more: click them in the view.` : "");
    find("no-ports", HTMLElement).hidden = bench !== null || ports.length + containers.length > 0;
  }

  /**
   * @param {Port} port
   * @returns {HTMLElement}
   */
  #portRow({ name, input, pressed, bits, positions }) {
    const { run } = this;
    const link = button(name, () => this.view.reveal(positions[0]), input ? "link input" : "link");
    const value = input && !pressed ? this.#field(name, bits) : create("output", "");
    if (!(value instanceof HTMLInputElement))
      this.#showValues.push((text) => (value.textContent = text));
    const press = () => run.attempt(() => run.act("press", { port: name }));
    const buttons = [
      input && (pressed || bits === 1) && button(pressed ? "Press" : "Flip", press),
      !input && button("Why?", () => this.why.ask(name)),
      button("Pin", () => run.attempt(() => this.pins.add(name, name))),
    ];
    const element = create("li", "", link, value, ...buttons.filter((it) => it !== false));
    element.dataset.port = name;
    return element;
  }

  /**
   * @param {string} name
   * @param {number} bits
   * @returns {HTMLElement}
   */
  #field(name, bits) {
    const field = Object.assign(document.createElement("input"), {
      ariaLabel: `Value of ${name}`,
      title: `0 to ${2n ** BigInt(bits) - 1n}`,
      inputMode: "numeric",
      autocomplete: "off",
    });
    let shown = "";
    this.#showValues.push((value) => {
      if (field.value === shown || document.activeElement !== field) field.value = value;
      shown = value;
    });
    const set = async () => {
      const typed = field.value;
      field.value = shown;
      // A number of 64 bits would not survive JSON.stringify.
      await this.run.act("set", `{"port":${JSON.stringify(name)},"value":${parseNumber(typed)}}`);
    };
    field.addEventListener("change", () => this.run.attempt(set));
    return field;
  }
}
