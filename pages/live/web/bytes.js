// Typed arrays to and from base64.

/** @import { Points, SentPoints } from "./types.js" */

/** @param {string} text */
export function bytes(text) {
  const binary = atob(text);
  const result = new Uint8Array(binary.length);
  for (let i = 0; i < binary.length; i++) result[i] = binary.charCodeAt(i);
  return result;
}

/** @param {string} text */
export const floats = (text) => new Float32Array(bytes(text).buffer);

/** @param {ArrayBufferLike} buffer */
function base64(buffer) {
  const all = new Uint8Array(buffer);
  let binary = "";
  for (let i = 0; i < all.length; i += 8192) binary += String.fromCharCode(...all.subarray(i, i + 8192));
  return btoa(binary);
}

/** @param {number[]} values */
export const packFloats = (values) => base64(Float32Array.from(values).buffer);

/** Deflated differences between neighbouring cells, back to the cells. @param {string} text */
export async function cells(text) {
  const inflated = new Blob([bytes(text)]).stream().pipeThrough(new DecompressionStream("deflate"));
  const result = new Uint8Array(await new Response(inflated).arrayBuffer());
  for (let i = 1; i < result.length; i++) result[i] += result[i - 1];
  return result;
}

/** @param {SentPoints} sent @returns {Points} */
export function unpackPoints(sent) {
  return { ...sent, xy: [...new Float64Array(bytes(sent.xy).buffer)], labels: [...bytes(sent.labels)] };
}

/** @param {Points} points @returns {SentPoints} */
export function packPoints(points) {
  const xy = base64(Float64Array.from(points.xy).buffer);
  return { ...points, xy, labels: base64(Uint8Array.from(points.labels).buffer) };
}
