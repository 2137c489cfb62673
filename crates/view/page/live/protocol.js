// What the engine sends. `crates/control/src/live` is the other end. Values of signals are text,
// since 64 bits do not fit a number.

/** @import { Box, Model, Vector } from "common/scene.js" */

/** @typedef {{game?: string | null, settle?: boolean, assume?: string[], guess_ports?: boolean}} Settings */

/**
 * @typedef {object} Description A build that has been started.
 * @property {{files: string[], named: boolean, world_box: Vector[] | null}} source
 * @property {Settings} settings
 * @property {string | null} bench The name of the testbench's file.
 * @property {string} build That of the build's.
 * @property {string} game The release whose rules it runs by.
 * @property {string} saved_game The one that saved it.
 * @property {boolean} settled
 * @property {Vector} size
 * @property {Port[]} ports
 * @property {{name: string, pos: Vector | null}[]} containers
 * @property {string[]} tests
 * @property {{count: number, listed: {pos: Vector, block: string}[]}} switches
 * @property {{pos: Vector, text: string}[]} signs
 */

/**
 * @typedef {object} Port
 * @property {string} name
 * @property {boolean} input
 * @property {boolean} pressed Whether it is on a button, and so cannot be set.
 * @property {number} bits
 * @property {Vector[]} positions
 */

/**
 * @typedef {object} Status
 * @property {number} tick
 * @property {number} done How many of the deeds have been done.
 * @property {number} end The latest game tick that has been reached.
 * @property {boolean} playing
 * @property {number | null} going_to The game tick that it is running to, having gone back.
 * @property {boolean} at_rest
 * @property {boolean} can_redo
 * @property {boolean} reached Whether it has paused because a signal reached its value.
 * @property {string | null} fault Why it cannot go on.
 */

/**
 * @typedef {object} Deed Something that the user did after a game tick.
 * @property {number} tick
 * @property {string} message It, in JSON-RPC.
 * @property {boolean} [edit] Whether it changes the build, as against working it.
 */

/**
 * @typedef {object} Inspection
 * @property {string} [problem] Why there is nothing else.
 * @property {Vector} pos
 * @property {string} block
 * @property {string} state
 * @property {number} level
 * @property {boolean} mid_tick Whether the state is from within a game tick, and the rest from its end.
 * @property {[string, string][]} contents What it holds, each thing with a heading.
 * @property {number | null} slots
 * @property {boolean} turns
 * @property {boolean} input Whether a click in the view does the first of its uses.
 * @property {{label: string, method: string, params: object}[]} uses
 */

/**
 * @typedef {object} SceneUpdate
 * @property {boolean} fresh Whether the cells so far are forgotten first.
 * @property {boolean} whole Whether the cells are the whole build, or else those that show.
 * @property {Box} bounds
 * @property {Model[]} models Those that are new.
 * @property {number[]} added x, y, z and the model of each new cell.
 * @property {number[]} changed The number and the model of each cell that has changed.
 */

/**
 * @typedef {object} Parts What a frame may have. It leaves out those that have not changed.
 * @property {Status} status
 * @property {number} file_changes How often the file of `redwire play` has changed.
 * @property {{text: string, remedy: "settle" | "game" | null}[]} warnings
 * @property {(string | null)[]} ports The value of each.
 * @property {string[]} contents Those of each of the testbench's containers.
 * @property {{value: string, samples: [number, string][]}[]} waves One for each pin.
 * @property {Inspection | null} selected
 * @property {{done: number, count: number, first: number, rows: {pos: Vector, text: string}[]} | null} events
 * @property {string[] | null} lamps Rows with `#` for a lit lamp and `.` for an unlit one.
 * @property {Deed[]} deeds
 * @property {SceneUpdate} scene
 * @property {{count: number, drawn: {position: Vector, size: [number, number], colour: number[], text: string}[]}} entities
 * @property {boolean} first Whether the engine takes the page to have nothing yet.
 */

/** @typedef {Partial<Parts> & {number: number, cost: number}} Frame Its cost is in milliseconds. */

/**
 * @typedef {object} Packed What is packed into the page.
 * @property {{name: string, about: string, picture: string, files: {name: string, bytes: string}[]}[]} examples
 * @property {{block: string, picture: string}[]} palette
 * @property {string | null} worker Its script, unless a server has the engine.
 */

export {};
