// Which files make up what is open, and how files that are dropped join them or take their place.

/** @import { Vector } from "common/scene.js" */

/**
 * @typedef {object} Dropped
 * @property {string} name
 * @property {Uint8Array<ArrayBuffer>} [bytes] After the page is reloaded, only the server has them.
 */

/**
 * @typedef {object} Source
 * @property {Dropped[]} files
 * @property {boolean} named Whether the file of `redwire play` stands behind them.
 * @property {Vector[] | null} box The part to read of a world.
 */

/** That of the engine. It is checked here so that a larger file is not even read. */
const MOST_MIB = 384;

/**
 * @param {File[]} files
 * @returns {Promise<Required<Dropped>[]>}
 */
export async function readFiles(files) {
  if (files.reduce((sum, { size }) => sum + size, 0) > MOST_MIB * 2 ** 20) {
    const names = files.map(({ name }) => name).join(" with ");
    throw new Error(`${names} is past the limit of ${MOST_MIB} MiB.`);
  }
  const read = async (/** @type {File} */ file) => {
    const buffer = await file.arrayBuffer().catch(() => {
      throw new Error(
        `${file.name} cannot be read. If it is the folder of a world, drop a zip of it.`,
      );
    });
    return { name: file.name, bytes: new Uint8Array(buffer) };
  };
  return Promise.all(files.map(read));
}

/**
 * A testbench joins the build that is there, and so does a file that the testbench there names.
 * Anything else starts afresh.
 * @param {Source | undefined} old
 * @param {Dropped[]} dropped
 * @returns {Source}
 */
export function joined(old, dropped) {
  const isNew = (/** @type {Dropped} */ file) => dropped.some(({ name }) => name === file.name);
  const kept = old?.files.filter((file) => !isNew(file)) ?? [];
  const texts = kept
    .filter(isBench)
    .map(({ bytes }) => new TextDecoder().decode(bytes).toLowerCase());
  const isNamed = (/** @type {Dropped} */ { name }) =>
    texts.some((text) => text.split(/["'/\\]/).includes(name.toLowerCase()));
  if (old && (dropped.every(isBench) || dropped.every(isNamed))) {
    const isOutdated = (/** @type {Dropped} */ file) => isBench(file) && !dropped.every(isNamed);
    return { ...old, files: [...dropped, ...kept.filter((file) => !isOutdated(file))] };
  }
  return { files: dropped, named: false, box: null };
}

/**
 * @param {Dropped} file
 * @returns {boolean}
 */
function isBench({ name }) {
  return /\.toml$/i.test(name);
}

/**
 * @param {Source} one
 * @param {Source} other
 * @returns {boolean} Whether they differ only in testbenches, and in the data that those name.
 */
export function haveSameBuild(one, other) {
  const isBuild = (/** @type {Dropped} */ { name }) =>
    /\.(schem|schematic|litematic|nbt|mca|zip)$/i.test(name);
  const [ours, theirs] = [one, other].map(({ files }) => new Set(files.filter(isBuild)));
  const isShared = (/** @type {Dropped} */ file) => ours.has(file) && theirs.has(file);
  const hasBuild = one.named || ours.size > 0;
  return hasBuild && one.named === other.named && [...ours, ...theirs].every(isShared);
}
