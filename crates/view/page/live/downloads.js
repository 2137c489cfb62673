// Downloads: the build as it stands, and the clicks and edits that led to it.

import { create, find } from "common/dom.js";
import { bytesOf } from "common/packed.js";
import { dismiss, notify } from "live/notices.js";
import { onClick } from "live/widgets.js";
/** @import { Deed } from "live/protocol.js" */
/** @import { Run } from "live/run.js" */

export class Downloads {
  /** The edits that the last download had, in JSON. */
  #saved = "";

  /** @param {Run} run */
  constructor(run) {
    this.run = run;
    for (const format of ["schem", "litematic", "nbt", "schematic"])
      onClick(`download-${format}`, () => run.attempt(() => this.#saveBuild(format)));
    onClick("download-actions", () => this.saveDeeds());
    window.addEventListener("beforeunload", (event) => this.unsaved > 0 && event.preventDefault());
  }

  /** @returns {number} How many edits there are, unless they have been downloaded. */
  get unsaved() {
    const edits = this.run.deeds.filter(({ edit }) => edit);
    return JSON.stringify(edits) === this.#saved ? 0 : edits.length;
  }

  /**
   * It needs no engine, so it works even when that is lost.
   * @returns {void}
   */
  saveDeeds() {
    const { deeds } = this.run;
    const lines = deeds.flatMap(({ tick, message }, index) => {
      const ticks = tick - (deeds[index - 1]?.tick ?? 0);
      const wait = JSON.stringify({ jsonrpc: "2.0", method: "run", params: { ticks } });
      return ticks > 0 ? [wait, message] : [message];
    });
    this.#offer("jsonl", lines.map((line) => `${line}\n`).join(""), deeds);
  }

  /**
   * @param {string} format
   * @returns {Promise<void>}
   */
  async #saveBuild(format) {
    /** @type {{file: string, losses: string[]}} */
    const { file, losses } = await this.run.call("export", { format });
    this.#offer(format, bytesOf(file), this.run.edits);
    const shifts = losses.some((loss) => /starts at what was (?!0,0,0)/.test(loss));
    const advice = shifts ? " A testbench's positions must shift with it." : "";
    if (losses.length > 0) notify("file", `In that file, ${losses.join("; ")}.${advice}`);
  }

  /**
   * @param {string} extension
   * @param {BlobPart} contents
   * @param {Deed[]} deeds Those that the file has.
   * @returns {void}
   */
  #offer(extension, contents, deeds) {
    const stem = this.run.description?.build.replace(/(-played)?\.\w+$/, "");
    const href = URL.createObjectURL(new Blob([contents], { type: "application/octet-stream" }));
    Object.assign(create("a", ""), { href, download: `${stem}-played.${extension}` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
    this.#saved = JSON.stringify(deeds.filter(({ edit }) => edit));
    find("downloads", HTMLElement).hidePopover();
    dismiss("error");
  }
}

/**
 * Reads what `saveDeeds` writes.
 * @param {string} name
 * @param {string} text
 * @returns {Deed[]}
 */
export function parseDeeds(name, text) {
  let tick = 0;
  return text.split("\n").flatMap((line, index) => {
    if (line.trim() === "") return [];
    try {
      const { method, params } = JSON.parse(line);
      if (typeof method !== "string") throw new Error("it has no method");
      if (method !== "run") return [{ tick, message: line }];
      tick += params.ticks;
      return [];
    } catch (error) {
      throw new Error(`Line ${index + 1} of ${name} is no click or edit: ${error}`, {
        cause: error,
      });
    }
  });
}
