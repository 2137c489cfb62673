// The worker that runs the engine. It is a classic script, since a page on the disk may start no
// other kind, and it comes after the script that defines `wasm_bindgen`.

/* global wasm_bindgen */

/** @type {{keep(name: string, bytes: Uint8Array): void, answer(message: string): string | undefined, work(): number | undefined}} */
let engine;
let panic = "";
Object.assign(self, { notePanic: (/** @type {string} */ message) => (panic = message) });

// A timer of no length would still wait 4 ms, which is a fifth of the engine's time.
const soon = new MessageChannel();
let timer = 0;
let isDue = false;
soon.port1.onmessage = () => {
  isDue = false;
  guarded(() => plan(engine.work()));
};

self.onmessage = async ({ data }) => {
  if (data.module) {
    try {
      // @ts-expect-error The script in front of this one defines it.
      const bindings = wasm_bindgen;
      await bindings({ module_or_path: data.module });
      engine = bindings.Engine.start();
      self.postMessage({});
    } catch (error) {
      self.postMessage({ lost: `This browser cannot start the engine: ${error}` });
    }
    return;
  }
  guarded(() => {
    const reply = data.bytes ? engine.keep(data.name, data.bytes) : engine.answer(data.message);
    self.postMessage({ reply });
    plan(0);
  });
};

/**
 * @param {number | undefined} wait The milliseconds until the engine has work, if it will have any.
 * @returns {void}
 */
function plan(wait) {
  clearTimeout(timer);
  if (wait === undefined || isDue) return;
  if (wait > 0) {
    timer = setTimeout(() => plan(0), wait);
  } else {
    isDue = true;
    soon.port2.postMessage(null);
  }
}

/**
 * After a trap the engine's memory is in no state to go on.
 * @param {() => void} work
 * @returns {void}
 */
function guarded(work) {
  try {
    work();
  } catch (error) {
    self.postMessage({ lost: causeOf(String(error)) });
    self.close();
  }
}

/**
 * @param {string} trap
 * @returns {string}
 */
function causeOf(trap) {
  const advice = "The command `redwire play` has no such limit.";
  if (/call stack|recursion/i.test(trap))
    return `The build's updates nest deeper than this browser allows. ${advice}`;
  // Rust traps with no panic only where it cannot get memory.
  if (!panic || panic.includes("capacity overflow"))
    return `The engine has run out of the memory that this browser gives it. ${advice}`;
  return `The engine has stopped on a fault of its own: ${panic}`;
}
