// The run as the page receives it. What is in a list is named by its index.

/** @import { Box, Model, Vector } from "common/scene.js" */

/**
 * @typedef {object} Look
 * @property {string} block
 * @property {Record<string, string>} properties
 * @property {number} model
 */

/**
 * @typedef {object} Step An action, a scheduled tick or the like, with what it did to its block.
 * @property {number} tick
 * @property {number} cell
 * @property {number} text
 * @property {number} parent The step that asked for it, or -1.
 * @property {number} done How many events have happened once its block has changed.
 */

/**
 * @typedef {object} Events One column for each field. An index of -1 means none.
 * @property {number[]} tick
 * @property {number[]} cell
 * @property {number[]} look What the cell looks like afterwards, if that changes.
 * @property {number[]} text What happened, where the looks do not tell.
 * @property {number[]} step The step that it is part of, if it is a change.
 */

/**
 * @typedef {object} PendingTick
 * @property {number} cell
 * @property {number} text
 * @property {number} due
 * @property {number} scheduled The event that scheduled it, or -1 if that was before the start.
 * @property {number} fired The event that fired it, or -1 if that is after the end.
 */

/**
 * @typedef {object} Port
 * @property {string} name
 * @property {boolean} input
 * @property {boolean} single Whether it is only ever 0 or 1.
 * @property {Vector[]} positions
 * @property {{tick: number, events: number, value: string}[]} samples Values are text: 64 bits do not fit a number.
 */

/**
 * @typedef {object} Sighting An entity at the end of a tick in which it changed.
 * @property {number} tick
 * @property {number} events How many have happened by then.
 * @property {[Vector, number] | null} seen Its position and text, unless it has gone or left the box.
 */

/**
 * @typedef {object} Track One entity through the run.
 * @property {[number, number]} size Its width and height.
 * @property {[number, number, number, number]} colour
 * @property {Sighting[]} sightings
 */

/**
 * @typedef {object} Recording
 * @property {string} title
 * @property {string} subtitle
 * @property {string} game The release whose rules it ran by.
 * @property {number} start
 * @property {number} end
 * @property {Box} bounds Around the recorded blocks.
 * @property {Box | null} within The box to which the recording is limited.
 * @property {Look[]} looks
 * @property {Model[]} models
 * @property {Step[]} steps
 * @property {string[]} texts
 * @property {Vector[]} positions Of each cell.
 * @property {number[]} firstLooks Of each cell. It is air for a cell outside the recorded box.
 * @property {{from: number[], to: number[]}} links Pairs of cells at the start, of which the first acts on the second.
 * @property {Events} events
 * @property {PendingTick[]} pending In the order in which they fire.
 * @property {number[]} warnings The events that are warnings.
 * @property {string[]} generalWarnings Those that belong to no event.
 * @property {Port[]} ports
 * @property {Track[]} tracks
 * @property {{cell: number, text: string}[]} signs
 * @property {{tick: number, text: string, ports: string[], cell: number | null} | null} failure
 * @property {{tick: number, text: string} | null} unseenFailure One outside the recorded ticks.
 */

/**
 * Whether what is at a position was recorded. Causes and warnings also lie elsewhere.
 * @param {Recording} recording
 * @param {number[]} position
 * @returns {boolean}
 */
export function isInBox({ within }, position) {
  return !within || position.every((at, axis) => within.min[axis] <= at && at <= within.max[axis]);
}
