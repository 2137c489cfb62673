// The data that is packed into a page, as base 64.

import { find } from "common/dom.js";

/**
 * @param {string} base64
 * @returns {Uint8Array<ArrayBuffer>}
 */
export function bytesOf(base64) {
  const binary = atob(base64);
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = binary.charCodeAt(index);
  return bytes;
}

/**
 * @param {string} id That of an element whose text is gzipped data.
 * @returns {Response}
 */
export function unpack(id) {
  const zipped = new Blob([bytesOf(find(id, HTMLElement).textContent ?? "")]);
  return new Response(zipped.stream().pipeThrough(new DecompressionStream("gzip")));
}
