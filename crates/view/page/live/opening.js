// Opening a build: the steps with their progress, and the ways past what stops it.

import { find, setText } from "common/dom.js";
import { parsePosition } from "common/scene.js";
import { parseDeeds } from "live/downloads.js";
import { haveSameBuild, joined, readFiles } from "live/files.js";
import { dismiss, notify } from "live/notices.js";
import { button, counted, onSubmit } from "live/widgets.js";
/** @import { Lost } from "live/backend.js" */
/** @import { Downloads } from "live/downloads.js" */
/** @import { Dropped, Source } from "live/files.js" */
/** @import { Deed, Description, Settings } from "live/protocol.js" */
/** @import { Run } from "live/run.js" */

/**
 * @typedef {object} Plan
 * @property {Source} source
 * @property {Settings} settings
 * @property {Deed[]} deeds What is done again, once it has started.
 * @property {boolean} isSameBuild Whether the camera and the pins stay.
 */

/** What the page shows as it goes. */
const STEPS = ["Handing over the files", "Reading", "Checking and compiling", "Drawing"];

export class Opening {
  dialog = find("opening", HTMLDialogElement);
  /** @type {Plan | undefined} That of the build which is open. */
  #open;
  /** @type {Plan | undefined} The one whose failure is showing. */
  #failed;
  /** @type {Lost | undefined} How the worker went, until a build has been started again. */
  #loss;

  /**
   * @param {Run} run
   * @param {Downloads} downloads
   * @param {(isSameBuild: boolean, plays: boolean) => Promise<void>} prepare Sets the page up for it.
   */
  constructor(run, downloads, prepare) {
    this.run = run;
    this.downloads = downloads;
    this.prepare = prepare;
    this.dialog.addEventListener("cancel", (event) => this.#failed || event.preventDefault());
    this.dialog.addEventListener("close", () => this.dialog.open || (this.#failed = undefined));
    onSubmit("world-box", (field) => {
      const [plan, from, to] = [
        this.#failed,
        parsePosition(field("from")),
        parsePosition(field("to")),
      ];
      if (plan && from && to) this.#retry({ ...plan, source: { ...plan.source, box: [from, to] } });
    });
    run.on("file_changes", (changes) => changes > 0 && this.#reload());
    run.on("lost", (loss) => {
      if (run.backend.restart) this.#loss ??= loss;
      if (loss) this.#tellOfLoss(loss);
      else if (!this.#loss) dismiss("lost");
    });
  }

  /**
   * Takes up what the server has open, or else opens the file that it was given.
   * @param {{named: string | null, opened: Description | null}} hello
   * @returns {Promise<void>}
   */
  async resume({ named, opened }) {
    if (!opened) return named === null ? undefined : this.openNamed();
    const { files, world_box: box } = opened.source;
    const source = { files: files.map((name) => ({ name })), named: opened.source.named, box };
    const plan = { source, settings: opened.settings, deeds: [], isSameBuild: false };
    await this.#begin(plan, opened, false);
  }

  /**
   * @param {File[]} files
   * @returns {Promise<void>}
   */
  async drop(files) {
    const dropped = await readFiles(files).catch((error) => {
      this.dialog.close();
      throw error;
    });
    const deeds = dropped.find(({ name }) => name.endsWith(".jsonl"));
    if (!deeds) return this.open(dropped);
    const parsed = parseDeeds(deeds.name, new TextDecoder().decode(deeds.bytes));
    const others = dropped.filter((file) => file !== deeds);
    if (others.length > 0) return this.open(others, parsed);
    if (!this.#open) throw new Error(`Drop ${deeds.name} together with its build.`);
    if (this.#mayLoseEdits()) await this.#carryOut({ ...this.#again({}), deeds: parsed });
  }

  /**
   * @param {Dropped[]} dropped
   * @param {Deed[]} [deeds] In place of those that have been done.
   * @returns {Promise<void>}
   */
  async open(dropped, deeds) {
    const source = joined((this.#failed ?? this.#open)?.source, dropped);
    // A testbench for the build that is open is there to test the edits.
    if (!deeds && this.#open && haveSameBuild(source, this.#open.source))
      return this.#carryOut({ ...this.#again({}), source });
    if (this.#mayLoseEdits())
      await this.#carryOut({ source, settings: {}, deeds: deeds ?? [], isSameBuild: false });
  }

  /**
   * Opens the file of `redwire play`.
   * @returns {Promise<void>}
   */
  async openNamed() {
    const source = { files: [], named: true, box: null };
    if (this.#mayLoseEdits())
      await this.#carryOut({ source, settings: {}, deeds: [], isSameBuild: false });
  }

  /**
   * Starts the build again with other settings.
   * @param {Settings} settings
   * @returns {void}
   */
  change(settings) {
    this.#retry(this.#again(settings));
  }

  /**
   * Gives a new engine the build, and does all the deeds again.
   * @param {number} [tick] Where to go after that.
   * @returns {Promise<void>}
   */
  async recover(tick) {
    const { deeds } = this.run;
    this.run.description = undefined;
    if (this.#open) await this.#carryOut({ ...this.#open, deeds, isSameBuild: true }, false);
    if (tick !== undefined && this.run.description) await this.run.call("go", { tick });
  }

  /**
   * If there are edits, they are made again, with the clicks between them.
   * @param {Settings} settings
   * @returns {Plan}
   */
  #again(settings) {
    const { source, settings: old } = this.#open ?? { source: joined(undefined, []) };
    const deeds = this.run.deeds.some(({ edit }) => edit) ? this.run.deeds : [];
    return { source, settings: { ...old, ...settings }, deeds, isSameBuild: true };
  }

  /**
   * @param {Plan} plan
   * @returns {void}
   */
  #retry(plan) {
    this.run.attempt(() => this.#carryOut(plan));
  }

  /** @returns {boolean} */
  #mayLoseEdits() {
    const { unsaved } = this.downloads;
    const loss = `You have not downloaded your ${counted(unsaved, "edit")}, which this would drop.`;
    // The user who has agreed for a file that failed is not asked again for the next try.
    const hasAgreed = this.#failed?.isSameBuild === false;
    return unsaved === 0 || hasAgreed || confirm(loss);
  }

  /**
   * @param {Plan} plan
   * @param {boolean} plays
   * @returns {Promise<void>}
   */
  async #carryOut(plan, plays = true) {
    const { run } = this;
    const { source, settings, deeds } = plan;
    let remark = null;
    try {
      this.#showStep(0);
      if (this.#loss) {
        run.description = undefined;
        run.backend.restart?.();
      }
      for (const { name, bytes } of source.files)
        if (bytes) await run.inTurn(() => run.backend.keep(name, bytes));
      this.#showStep(1);
      const files = source.files.map(({ name }) => name);
      const read = await run.call("read", { files, named: source.named, world_box: source.box });
      remark = read.remark;
      this.#showStep(2, ` ${counted(read.blocks, "block")}`);
      const started = await run.call("start", { ...settings, deeds });
      if (started.problem) return this.#fail(plan, started.problem, started.unsupported);
      this.#showStep(3);
      await this.#begin(plan, started, plays);
      if (remark) notify("file", remark);
    } catch (error) {
      const message = error instanceof Error ? error.message : String(error);
      this.#fail(plan, remark ? `${remark}.\n\n${message}` : message);
    }
  }

  /**
   * @param {Plan} plan
   * @param {Description} description
   * @param {boolean} plays
   * @returns {Promise<void>}
   */
  async #begin(plan, description, plays) {
    [this.#open, this.#loss] = [plan, undefined];
    for (const topic of ["file", "error", "lost"]) dismiss(topic);
    this.run.begin(description);
    await this.prepare(plan.isSameBuild, plays);
    this.dialog.close();
  }

  /**
   * @param {number} step
   * @param {string} detail
   * @returns {void}
   */
  #showStep(step, detail = "") {
    this.#failed = undefined;
    setText("opening-title", `${STEPS[step]}${detail}…`);
    Object.assign(find("progress", HTMLProgressElement), { max: STEPS.length, value: step + 0.5 });
    this.dialog.className = "";
    if (!this.dialog.open) this.dialog.showModal();
  }

  /**
   * @param {Plan} plan
   * @param {string} problem
   * @param {string[]} unsupported The blocks that are not modelled.
   * @returns {void}
   */
  #fail(plan, problem, unsupported = []) {
    this.#failed = plan;
    const { settings, source } = plan;
    const retry = (/** @type {Settings} */ more) => () =>
      this.#retry({ ...plan, settings: { ...settings, ...more } });
    const assume = [...(settings.assume ?? []), ...unsupported.map((name) => `${name}=stone`)];
    const remedies = [
      unsupported.length > 0 && button("Treat them as stone", retry({ assume })),
      unsupported.length > 0 &&
        settings.game !== "saved" &&
        !!settings.game &&
        button("Run it by its own version", retry({ game: "saved" })),
      source.named && button("Try again", retry({})),
      button("Add or pick files…", () => find("picker", HTMLElement).click()),
      button("Close", () => this.dialog.close(), "main"),
    ];
    setText("opening-title", "That could not be opened");
    setText("opening-problem", problem);
    find("opening-remedies", HTMLElement).replaceChildren(...remedies.filter((it) => !!it));
    find("world-box", HTMLElement).hidden = !source.files.some(({ name }) =>
      /\.(zip|mca)$/i.test(name),
    );
    this.dialog.className = "failed";
    find("opening-remedies", HTMLElement).querySelector("button")?.focus();
  }

  /** @returns {void} */
  #reload() {
    const plan = this.#again({});
    const afresh = () => this.#retry({ ...plan, deeds: [] });
    if (plan.deeds.length === 0) return afresh();
    notify("file", "The file has changed, and you have edits here.", {
      "Reload, and make them again": () => this.change({}),
      "Reload without them": afresh,
    });
  }

  /**
   * @param {Lost} loss
   * @returns {void}
   */
  #tellOfLoss({ message }) {
    if (!this.#open && this.dialog.open) return;
    const restore = () => this.run.attempt(() => this.recover());
    const remedies = {
      ...(this.run.backend.restart && this.#open && { "Start again, with my edits": restore }),
      ...(this.run.deeds.length > 0 && { "Download my edits": () => this.downloads.saveDeeds() }),
    };
    notify("lost", message, remedies, "bad");
  }
}
