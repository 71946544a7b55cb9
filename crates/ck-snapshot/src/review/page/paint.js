// Draws one side of a comparison on a canvas. The work is bounded by the canvas, not the image.

import { pixelAt } from "./png.js";

/** @typedef {import("./data.js").Comparison} Comparison */
/** @typedef {"old" | "new" | "difference"} Side */

/**
 * Where the image lies on a canvas, in CSS pixels.
 * @typedef {object} Placement
 * @property {number} left  Of the image.
 * @property {number} top  Of the image.
 * @property {number} zoom  The size of one image pixel.
 * @property {number} width  Of the canvas.
 * @property {number} height  Of the canvas.
 */

/** Pixels this large are outlined. */
const GRID_ZOOM = 16;
/** Pixels this large have room for their four values. */
export const VALUES_ZOOM = 64;

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Comparison} comparison
 * @param {Side} side
 * @param {Placement} place
 */
export function paintSide(context, comparison, side, place) {
  const picture = side === "old" ? comparison.old : comparison.new;
  if (!picture) return;
  const { left, top, zoom } = place;
  const [x0, x1] = visibleSpan(left, place.width, zoom, picture.width);
  const [y0, y1] = visibleSpan(top, place.height, zoom, picture.height);
  if (x0 >= x1 || y0 >= y1) return;
  /** @type {[number, number, number, number]} */
  const area = [left + x0 * zoom, top + y0 * zoom, (x1 - x0) * zoom, (y1 - y0) * zoom];

  context.imageSmoothingEnabled = zoom * devicePixelRatio < 1;
  context.imageSmoothingQuality = "high";
  context.drawImage(picture.bitmap, x0, y0, x1 - x0, y1 - y0, ...area);
  if (side === "difference" && comparison.marks) {
    context.save();
    context.globalCompositeOperation = "saturation";
    context.fillStyle = "#000";
    context.fillRect(...area);
    context.restore();
    context.fillStyle = "#101216b0";
    context.fillRect(...area);
    context.drawImage(comparison.marks.bitmap, x0, y0, x1 - x0, y1 - y0, ...area);
    if (zoom < GRID_ZOOM) paintRegion(context, comparison, place);
  }

  if (zoom < GRID_ZOOM) return;
  context.fillStyle = "#80808060";
  for (let x = x0; x <= x1; x++) context.fillRect(Math.round(left + x * zoom), area[1], 1, area[3]);
  for (let y = y0; y <= y1; y++) context.fillRect(area[0], Math.round(top + y * zoom), area[2], 1);

  if (zoom < VALUES_ZOOM) return;
  for (let y = y0; y < y1; y++) {
    for (let x = x0; x < x1; x++) paintValues(context, comparison, side, place, [x, y]);
  }
}

/**
 * The first image pixel on the canvas along one axis, and the one past the last.
 * @param {number} start
 * @param {number} extent
 * @param {number} zoom
 * @param {number} count
 * @returns {number[]}
 */
function visibleSpan(start, extent, zoom, count) {
  return [Math.max(0, Math.floor(-start / zoom)), Math.min(count, Math.ceil((extent - start) / zoom))];
}

/**
 * Boxes the changes, since a few pixels would vanish in an image scaled to fit.
 * @param {CanvasRenderingContext2D} context
 * @param {Comparison} comparison
 * @param {Placement} place
 */
function paintRegion(context, { entry }, { left, top, zoom }) {
  if (!entry.difference) return;
  const { x, y } = entry.difference;
  const [width, height] = [x, y].map(([first, last]) => Math.round((last - first + 1) * zoom) + 13);
  context.strokeStyle = "#ff5fb0";
  context.lineWidth = 1;
  context.strokeRect(Math.round(left + x[0] * zoom) - 6.5, Math.round(top + y[0] * zoom) - 6.5, width, height);
}

/**
 * Writes a pixel's channels inside it. Those that changed stand out.
 * @param {CanvasRenderingContext2D} context
 * @param {Comparison} comparison
 * @param {Side} side
 * @param {Placement} place
 * @param {number[]} pixel
 */
function paintValues(context, comparison, side, { left, top, zoom }, [x, y]) {
  const { old, fresh, delta } = valuesAt(comparison, x, y);
  const values = side === "difference" ? delta?.map(signed) : side === "old" ? old : fresh;
  if (!values || (side === "difference" && !delta?.some(Boolean))) return;
  const size = Math.min(zoom / 6.4, 15);
  const [middleX, middleY] = [left + (x + 0.5) * zoom, top + (y + 0.5) * zoom];
  const width = size * (comparison.bits === 16 ? 5.6 : 4.4);
  context.fillStyle = "#000000a0";
  context.beginPath();
  context.roundRect(middleX - width / 2, middleY - size * 2.5, width, size * 5, 4);
  context.fill();
  context.textBaseline = "middle";
  values.forEach((value, channel) => {
    const lineY = middleY + (channel - 1.45) * size * 1.15;
    context.font = `${delta?.[channel] ? "bold " : ""}${size}px ui-monospace, Consolas, monospace`;
    context.fillStyle = delta?.[channel] ? "#ffd24a" : "#fff";
    context.textAlign = "left";
    context.fillText("RGBA"[channel], middleX - width / 2 + size * 0.4, lineY);
    context.textAlign = "right";
    context.fillText(String(value), middleX + width / 2 - size * 0.4, lineY);
  });
}

/**
 * Outlines the inspected pixel, where it is large enough to see.
 * @param {CanvasRenderingContext2D} context
 * @param {Placement} place
 * @param {number[]} pixel
 */
export function paintCursor(context, { left, top, zoom }, [x, y]) {
  if (zoom < GRID_ZOOM) return;
  for (const [colour, width] of /** @type {const} */ ([["#000", 4], ["#fff", 2]])) {
    context.strokeStyle = colour;
    context.lineWidth = width;
    context.strokeRect(left + x * zoom, top + y * zoom, zoom, zoom);
  }
}

/**
 * @param {Comparison} comparison
 * @param {number} x
 * @param {number} y
 * @returns {{old: number[] | null, fresh: number[] | null, delta: number[] | null}}
 */
export function valuesAt(comparison, x, y) {
  const old = pixelAt(comparison.old, x, y, comparison.bits);
  const fresh = pixelAt(comparison.new, x, y, comparison.bits);
  return { old, fresh, delta: old && fresh && fresh.map((value, channel) => value - old[channel]) };
}

/**
 * @param {number} change
 * @returns {string}
 */
export function signed(change) {
  return change > 0 ? `+${change}` : String(change);
}
