// What the page was written with, and how to get at it.

import { decodePng } from "./png.js";

/**
 * @typedef {object} Entry
 * @property {string} name
 * @property {string} path
 * @property {string} kind
 * @property {string} brief
 * @property {string} details
 * @property {string | null} accept
 * @property {{x: number[], y: number[], largestAt: number[]} | null} difference
 *   The first and last column and row that changed, and the pixel that changed most.
 */

/**
 * An entry with its pictures decoded.
 * @typedef {object} Comparison
 * @property {Entry} entry
 * @property {import("./png.js").Picture | null} old
 * @property {import("./png.js").Picture | null} new
 * @property {import("./png.js").Picture | null} marks  Changed pixels in colour, the rest clear.
 * @property {number} width  Of the wider picture.
 * @property {number} height  Of the taller picture.
 * @property {number} bits  Of the deeper picture.
 */

/**
 * @param {string} id
 * @returns {HTMLElement}
 */
export function byId(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`The page has no #${id}`);
  return element;
}

/** @type {{headline: string, entries: Entry[]}} */
export const review = JSON.parse(byId("index").textContent);

/**
 * @param {string} side
 * @param {number} number  The entry's place in the review.
 * @returns {string | undefined}  A PNG in base 64.
 */
export function embedded(side, number) {
  return document.getElementById(`${side}-${number}`)?.textContent;
}

/**
 * @param {number} number
 * @returns {Promise<Comparison>}
 */
export async function loadComparison(number) {
  const pictures = await Promise.all(
    ["old", "new", "marks"].map((side) => {
      const text = atob(embedded(side, number) ?? "");
      const file = new Uint8Array(text.length);
      for (let i = 0; i < text.length; i++) file[i] = text.charCodeAt(i);
      return text ? decodePng(file) : null;
    }),
  );
  /** @param {"width" | "height" | "bits"} key */
  const most = (key) => Math.max(1, ...pictures.map((picture) => picture?.[key] ?? 0));
  return {
    entry: review.entries[number],
    old: pictures[0],
    new: pictures[1],
    marks: pictures[2],
    width: most("width"),
    height: most("height"),
    bits: most("bits"),
  };
}

/**
 * Frees the bitmaps now, as the garbage collector does not feel their weight.
 * @param {Comparison | null} comparison
 */
export function release(comparison) {
  for (const picture of [comparison?.old, comparison?.new, comparison?.marks]) picture?.bitmap.close();
}
