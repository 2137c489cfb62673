// The two places where the engine can be: a worker in this page, or `redwire play`.

import { unpack } from "common/packed.js";

/**
 * @typedef {object} Backend It takes one thing at a time, but for `stop`.
 * @property {(message: string) => Promise<string>} send A message of JSON-RPC, for its reply.
 * @property {(name: string, bytes: Uint8Array<ArrayBuffer>) => Promise<unknown>} keep Hands over a file.
 * @property {() => boolean} stop Ends a long call, and says whether the run is lost with it.
 * @property {(() => void) | undefined} restart Replaces an engine that is lost with an empty one.
 */

/** The engine cannot be reached, and may have taken the run with it. */
export class Lost extends Error {}

/** @implements {Backend} */
export class InWorker {
  #module = unpack("engine").arrayBuffer();
  #address;
  /** @type {Worker | undefined} */
  #worker;
  /** @type {Promise<unknown>} */
  #ready = Promise.resolve();
  /** @type {{resolve: (reply: string) => void, reject: (error: Error) => void} | undefined} */
  #waiting;
  /** @type {Lost | undefined} */
  #loss;

  /** @param {string} script */
  constructor(script) {
    this.#address = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
    this.restart();
  }

  /** @returns {void} */
  restart() {
    this.#lose("The engine was stopped.");
    [this.#worker, this.#loss] = [new Worker(this.#address), undefined];
    this.#worker.onmessage = ({ data }) =>
      data.lost ? this.#lose(data.lost) : this.#waiting?.resolve(data.reply);
    this.#worker.onerror = ({ message }) => this.#lose(`The engine has stopped: ${message}`);
    this.#ready = this.#module.then((module) => this.#post({ module }));
  }

  /**
   * @param {string} message
   * @returns {Promise<string>}
   */
  send(message) {
    return this.#ready.then(() => this.#post({ message }));
  }

  /**
   * @param {string} name
   * @param {Uint8Array} bytes
   * @returns {Promise<unknown>}
   */
  keep(name, bytes) {
    return this.#ready.then(() => this.#post({ name, bytes }));
  }

  /**
   * A busy worker hears nothing, so it has to be ended.
   * @returns {boolean}
   */
  stop() {
    this.restart();
    return true;
  }

  /**
   * @param {object} data
   * @returns {Promise<string>}
   */
  #post(data) {
    return new Promise((resolve, reject) => {
      if (this.#loss) throw this.#loss;
      this.#waiting = { resolve, reject };
      this.#worker?.postMessage(data);
    });
  }

  /**
   * @param {string} reason
   * @returns {void}
   */
  #lose(reason) {
    this.#worker?.terminate();
    this.#loss = new Lost(reason);
    this.#waiting?.reject(this.#loss);
  }
}

/** @implements {Backend} */
export class OnServer {
  restart = undefined;
  /** The server has one run, for the tab that has claimed it last. */
  #query = post("claim", "").then((tab) => `?tab=${tab}`);

  /**
   * @param {string} message
   * @returns {Promise<string>}
   */
  async send(message) {
    return post(`rpc${await this.#query}`, message);
  }

  /**
   * @param {string} name
   * @param {Uint8Array<ArrayBuffer>} bytes
   * @returns {Promise<unknown>}
   */
  async keep(name, bytes) {
    return post(`files/${encodeURIComponent(name)}${await this.#query}`, new Blob([bytes]));
  }

  /** @returns {boolean} */
  stop() {
    // If this fails, so does the call that it was meant to end.
    post("stop", "").catch(() => {});
    return false;
  }
}

/**
 * @param {string} path It counts from the page's address, which has the secret.
 * @param {string | Blob} body
 * @returns {Promise<string>}
 */
async function post(path, body) {
  const lost = () => {
    throw new Lost("The connection to `redwire play` is lost. Is the command still running?");
  };
  const response = await fetch(path, { method: "POST", body }).catch(lost);
  const text = await response.text().catch(lost);
  if (response.status === 403 || response.status >= 500) lost();
  if (response.status === 409) throw new Lost(text);
  if (!response.ok) throw new Error(text);
  return text;
}
