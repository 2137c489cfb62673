// Blocks and their changes in words.

/** @import { Look } from "viewer/recording.js" */

/**
 * @param {Look} look
 * @returns {string}
 */
export function describe({ block, properties }) {
  const pairs = Object.entries(properties).map(([name, value]) => `${name}=${value}`);
  return pairs.length > 0 ? `${block} [${pairs.join(", ")}]` : block;
}

/**
 * @param {Look} before
 * @param {Look} after
 * @returns {string}
 */
export function describeChange(before, after) {
  if (before.block !== after.block) return `${before.block} → ${after.block}`;
  const changes = Object.entries(after.properties)
    .filter(([name, value]) => before.properties[name] !== value)
    .map(([name, value]) => `${name} ${before.properties[name] ?? "none"} → ${value}`);
  return `${after.block} ${changes.join(", ")}`;
}
