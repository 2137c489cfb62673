// What a page draws. A cell is a position that has or has had a block, and is named by its index.

/** @typedef {[number, number, number]} Vector */

/** @typedef {{min: Vector, max: Vector}} Box */

/**
 * @typedef {object} Part A coloured box, in sixteenths of a block.
 * @property {Vector} min
 * @property {Vector} max
 * @property {[number, number, number, number]} colour
 * @property {"matte" | "outlined" | "glowing" | "lettering"} finish
 */

/**
 * @typedef {object} Model
 * @property {string} block
 * @property {boolean} inert
 * @property {Part[]} parts
 */

/**
 * @typedef {object} Entity
 * @property {Vector} position The middle of its underside.
 * @property {Vector} min
 * @property {Vector} max
 * @property {string} colour
 * @property {string} text
 */

/**
 * @typedef {object} Scene
 * @property {Box} bounds Around the blocks.
 * @property {Model[]} models It may grow. Another list takes its place if any model changes.
 * @property {Vector[]} positions Of each cell. The same holds for it.
 * @property {number} version While that stays the same, so do all cells.
 * @property {(cell: number) => number} modelOf
 * @property {(cell: number) => boolean} isInert Whether it only holds the circuit up.
 * @property {() => Entity[]} entities
 * @property {() => Vector[]} extent The positions that fill the view when the build is fitted to it.
 */

/**
 * @param {Vector} position
 * @param {{size: [number, number], colour: number[]}} kind Its width and height, and its colour.
 * @param {string} text
 * @returns {Entity}
 */
export function entityAt(position, { size: [width, height], colour }, text) {
  const [x, y, z] = position;
  return {
    position,
    min: [x - width / 2, y, z - width / 2],
    max: [x + width / 2, y + height, z + width / 2],
    colour: `rgb(${colour.slice(0, 3).join()})`,
    text,
  };
}

/**
 * @param {Model} model
 * @returns {number} Its height in blocks, or 1 if it is empty.
 */
export function heightOf({ parts }) {
  return parts.length > 0 ? Math.max(...parts.map(({ max }) => max[1])) / 16 : 1;
}

/**
 * @param {string} typed
 * @returns {Vector | undefined} The position, if there are three whole numbers in it.
 */
export function parsePosition(typed) {
  const [x, y, z, ...more] = typed.match(/-?\d+/g)?.map(Number) ?? [];
  return z === undefined || more.length > 0 ? undefined : [x, y, z];
}
