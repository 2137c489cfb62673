// The heading and the welcome: what is open, by which rules, and the ways to open something else.

import { create, find, setText } from "common/dom.js";
import { bytesOf } from "common/packed.js";
import { button, onClick } from "live/widgets.js";
/** @import { Opening } from "live/opening.js" */
/** @import { Description, Packed } from "live/protocol.js" */
/** @import { Run } from "live/run.js" */

export class Heading {
  game = find("game", HTMLSelectElement);
  /** @type {string[]} */
  #games = [];

  /**
   * @param {Run} run
   * @param {Opening} opening
   * @param {Packed["examples"]} examples
   */
  constructor(run, opening, examples) {
    this.run = run;
    this.opening = opening;
    run.on("opened", (description) => this.#describe(description));
    onClick("open", () => this.#welcome(true));
    onClick("back", () => this.#welcome(false));
    onClick("guess-ports", () => opening.change({ guess_ports: true }));
    this.game.addEventListener("change", () => {
      opening.change({ game: this.game.value });
      // It shows the new one only once that has started.
      this.game.value = run.description?.game ?? "";
    });
    this.#takeFiles();
    const cards = examples.map(({ name, about, picture, files }) => {
      const dropped = () => files.map(({ name, bytes }) => ({ name, bytes: bytesOf(bytes) }));
      const card = button("", () => run.attempt(() => opening.open(dropped())));
      const image = Object.assign(create("img", ""), { src: picture, alt: "" });
      card.append(image, create("b", "", name), create("span", "", about));
      return Object.assign(card, { id: `example-${name}` });
    });
    find("examples", HTMLElement).append(...cards);
  }

  /**
   * @param {{named: string | null, games: string[]}} hello
   * @returns {void}
   */
  greet({ named, games }) {
    this.#games = games;
    const open = () => this.run.attempt(() => this.opening.openNamed());
    if (named !== null) find("back", HTMLElement).before(button(named, open), " ");
  }

  /** @returns {void} */
  #takeFiles() {
    const picker = find("picker", HTMLInputElement);
    const take = (/** @type {FileList | null | undefined} */ list) => {
      const files = [...(list ?? [])];
      if (files.length > 0) this.run.attempt(() => this.opening.drop(files));
    };
    onClick("pick", () => picker.click());
    picker.addEventListener("change", () => {
      take(picker.files);
      picker.value = "";
    });
    for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
      window.addEventListener(type, (event) => {
        if (!event.dataTransfer?.types.includes("Files")) return;
        event.preventDefault();
        document.body.classList.toggle("dropping", type === "dragover");
        if (type === "drop") take(event.dataTransfer.files);
      });
    }
  }

  /**
   * @param {boolean} shows
   * @returns {void}
   */
  #welcome(shows) {
    find("welcome", HTMLElement).hidden = !shows;
    find("back", HTMLElement).hidden = !this.run.description;
    for (const part of document.querySelectorAll("header, main, footer"))
      part.toggleAttribute("inert", shows);
    if (shows) find("pick", HTMLElement).focus();
  }

  /**
   * @param {Description} description
   * @returns {void}
   */
  #describe({ bench, build, size, game, saved_game, settled }) {
    this.#welcome(false);
    document.title = `${build} · redwire`;
    setText("title", build);
    setText(
      "subtitle",
      [size.join(" × "), bench, settled && "settled"].filter(Boolean).join(" · "),
    );
    const option = (/** @type {string} */ name) =>
      new Option(
        `Java ${name}${name === saved_game ? " (as saved)" : ""}`,
        name,
        false,
        name === game,
      );
    this.game.replaceChildren(...this.#games.map(option));
  }
}
