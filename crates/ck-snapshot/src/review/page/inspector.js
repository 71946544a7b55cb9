// The strip that gives the values of one pixel.

import { byId } from "./data.js";
import { signed, valuesAt } from "./paint.js";

/**
 * @param {import("./data.js").Comparison | null} comparison
 * @param {number[] | null} pixel
 */
export function inspect(comparison, pixel) {
  const values = comparison && pixel && valuesAt(comparison, pixel[0], pixel[1]);
  const fullScale = 2 ** (comparison?.bits ?? 8) - 1;
  byId("pixel").textContent = pixel?.join(", ") ?? "–";
  showColour("old", values?.old, fullScale);
  showColour("new", values?.fresh, fullScale);
  byId("delta").textContent = values?.delta?.map(signed).join(" ") ?? "–";
  byId("delta").classList.toggle("differs", values?.delta?.some(Boolean) ?? false);
}

/**
 * @param {string} side
 * @param {number[] | null | undefined} channels
 * @param {number} fullScale
 */
function showColour(side, channels, fullScale) {
  byId(`${side}-value`).textContent = channels?.join(" ") ?? "–";
  const [r, g, b, a] = channels?.map((value) => value / fullScale) ?? [0, 0, 0, 0];
  byId(`${side}-swatch`).style.boxShadow = `inset 0 0 0 8px color(srgb ${r} ${g} ${b} / ${a})`;
}
