// The panes that show a comparison. They share one zoom and one centre.

import { release } from "./data.js";
import { VALUES_ZOOM, paintCursor, paintSide } from "./paint.js";

/** @typedef {"side" | "slider" | "flicker" | "difference"} Mode */
/** @typedef {import("./paint.js").Side} Side */

const CAPTIONS = { old: "Old", new: "New", difference: "Difference" };
/** Slow enough to stay under three flashes a second. */
const FLICKER_MS = 500;

export class Stage {
  /** @type {import("./data.js").Comparison | null} */
  comparison = null;
  /** The inspected pixel. @type {number[] | null} */
  cursor = null;
  zoom = 1;
  /** @type {Mode} */
  #wanted = "side";
  #fitted = true;
  /** The point of the image in the middle of each pane. */
  #centre = [0, 0];
  /** The slider's place, as a share of the pane's width. */
  #split = 0.5;
  /** @type {Side} */
  #flickerSide = "old";
  #flickerTimer = 0;
  #frame = 0;
  #element;
  #onDraw;

  /**
   * @param {HTMLElement} element
   * @param {() => void} onDraw
   */
  constructor(element, onDraw) {
    this.#element = element;
    this.#onDraw = onDraw;
    new ResizeObserver(() => this.#invalidate()).observe(element);
    this.#followPointer();
  }

  /** The mode asked for, unless this comparison lacks a picture for it. @returns {Mode} */
  get mode() {
    return this.offers(this.#wanted) ? this.#wanted : "side";
  }

  /**
   * @param {Mode} mode
   * @returns {boolean}
   */
  offers(mode) {
    if (mode === "difference") return Boolean(this.comparison?.marks);
    return mode === "side" || Boolean(this.comparison?.old && this.comparison.new);
  }

  /** @param {import("./data.js").Comparison | null} comparison */
  show(comparison) {
    release(this.comparison);
    this.comparison = comparison;
    this.cursor = comparison?.entry.difference?.largestAt ?? null;
    this.#fitted = true;
    this.setMode(this.#wanted);
    this.#draw();
  }

  /** @param {Mode} mode */
  setMode(mode) {
    this.#wanted = mode;
    clearInterval(this.#flickerTimer);
    if (this.mode === "flicker") {
      this.#flickerTimer = setInterval(() => {
        this.#flickerSide = this.#flickerSide === "old" ? "new" : "old";
        this.#invalidate();
      }, FLICKER_MS);
    }
    const slider = this.mode === "slider" ? '<div class="divider"></div>' : "";
    const pane = `<figure><div class="paper"></div><canvas></canvas>${slider}<figcaption></figcaption></figure>`;
    this.#element.innerHTML = pane.repeat(this.#panes().length);
    this.#invalidate();
  }

  fit() {
    this.#fitted = true;
    this.#invalidate();
  }

  /**
   * @param {number} factor
   * @param {number[]} anchor  The point of the image that stays still.
   */
  zoomBy(factor, anchor = this.cursor?.map((at) => at + 0.5) ?? this.#centre) {
    const zoom = Math.min(Math.max(this.zoom * factor, 1 / 64), 256);
    const kept = this.zoom / zoom;
    this.zoom = zoom;
    this.#lookAt(anchor.map((at, axis) => at + (this.#centre[axis] - at) * kept));
  }

  zoomToLargestChange() {
    const pixel = this.comparison?.entry.difference?.largestAt;
    if (!pixel) return;
    this.cursor = pixel;
    this.zoom = VALUES_ZOOM;
    this.#lookAt(pixel.map((at) => at + 0.5));
  }

  /** @param {number[]} step */
  stepCursor(step) {
    const from = this.cursor ?? this.#centre.map(Math.floor);
    this.cursor = this.#within(from.map((at, axis) => at + step[axis]), 1);
    if (this.#fitted) this.#invalidate();
    else this.#lookAt(this.cursor.map((at) => at + 0.5));
  }

  /**
   * Moves the slider, or stops the flicker on one side.
   * @param {-1 | 1} direction
   */
  nudge(direction) {
    if (this.mode === "slider") this.#slideTo(this.#split + direction / 20);
    clearInterval(this.#flickerTimer);
    this.#flickerSide = direction < 0 ? "old" : "new";
    this.#invalidate();
  }

  /** @param {number} share */
  #slideTo(share) {
    this.#split = Math.min(Math.max(share, 0), 1);
  }

  /** @param {number[]} point */
  #lookAt(point) {
    this.#centre = this.#within(point, 0);
    this.#fitted = false;
    this.#invalidate();
  }

  /**
   * @param {number[]} point
   * @param {number} margin  Kept from the right and bottom edges.
   * @returns {number[]}
   */
  #within(point, margin) {
    const size = [this.comparison?.width ?? 1, this.comparison?.height ?? 1];
    return point.map((at, axis) => Math.min(Math.max(at, 0), size[axis] - margin));
  }

  /** The sides in each pane. @returns {Side[][]} */
  #panes() {
    if (this.mode === "slider") return [["old", "new"]];
    if (this.mode === "flicker") return [[this.#flickerSide]];
    if (this.mode === "difference") return [["difference"]];
    const sides = /** @type {const} */ (["old", "new", "difference"]);
    const present = sides.filter((side) => this.comparison?.[side === "difference" ? "marks" : side]);
    return present.map((side) => [side]);
  }

  /**
   * @param {Element} pane
   * @returns {import("./paint.js").Placement}
   */
  #placement({ clientWidth: width, clientHeight: height }) {
    const { zoom } = this;
    const [left, top] = [width, height].map((size, axis) => Math.round(size / 2 - this.#centre[axis] * zoom));
    return { left, top, zoom, width, height };
  }

  /**
   * @param {MouseEvent} event
   * @returns {number[]}  The point of the image under the pointer.
   */
  #pointed({ clientX, clientY }) {
    const panes = [...this.#element.children];
    const pane = panes.findLast((each) => each.getBoundingClientRect().left <= clientX) ?? this.#element;
    const [box, { left, top, zoom }] = [pane.getBoundingClientRect(), this.#placement(pane)];
    return [(clientX - box.left - left) / zoom, (clientY - box.top - top) / zoom];
  }

  #followPointer() {
    const element = this.#element;
    let sliding = false;
    let last = [0, 0];
    element.addEventListener("pointerdown", (event) => {
      sliding = event.target instanceof Element && event.target.matches(".divider");
      last = [event.clientX, event.clientY];
      element.setPointerCapture(event.pointerId);
    });
    element.addEventListener("pointermove", (event) => {
      const now = [event.clientX, event.clientY];
      if (!element.hasPointerCapture(event.pointerId)) {
        this.cursor = this.#within(this.#pointed(event).map(Math.floor), 1);
      } else if (sliding) {
        this.#slideTo((event.clientX - element.getBoundingClientRect().left) / element.clientWidth);
      } else {
        this.#lookAt(this.#centre.map((at, axis) => at - (now[axis] - last[axis]) / this.zoom));
      }
      last = now;
      this.#invalidate();
    });
    element.addEventListener("wheel", (event) => {
      event.preventDefault();
      this.zoomBy(2 ** (-event.deltaY / (event.deltaMode ? 6 : 200)), this.#pointed(event));
    });
  }

  #invalidate() {
    cancelAnimationFrame(this.#frame);
    this.#frame = requestAnimationFrame(() => this.#draw());
  }

  #draw() {
    const { comparison } = this;
    const figures = this.#element.querySelectorAll("figure");
    if (comparison && this.#fitted && figures.length > 0) {
      const { clientWidth, clientHeight } = figures[0];
      const room = Math.min((clientWidth - 24) / comparison.width, (clientHeight - 76) / comparison.height);
      // A whole zoom keeps every pixel the same size.
      this.zoom = room < 2 ? Math.max(room, 1e-6) : Math.min(Math.floor(room), VALUES_ZOOM);
      this.#centre = [comparison.width / 2, comparison.height / 2];
    }
    if (comparison) this.#panes().forEach((sides, i) => this.#drawPane(figures[i], comparison, sides));
    this.#onDraw();
  }

  /**
   * @param {HTMLElement} figure
   * @param {import("./data.js").Comparison} comparison
   * @param {Side[]} sides  One, or the two on either side of the slider.
   */
  #drawPane(figure, comparison, sides) {
    const place = this.#placement(figure);
    const context = figure.querySelector("canvas")?.getContext("2d");
    if (!context) return;
    context.canvas.width = Math.round(place.width * devicePixelRatio);
    context.canvas.height = Math.round(place.height * devicePixelRatio);
    context.scale(devicePixelRatio, devicePixelRatio);

    const split = Math.round(this.#split * place.width);
    const edges = sides.length === 2 ? [0, split, place.width] : [0, place.width];
    const pictures = sides.map((side) => (side === "old" ? comparison.old : comparison.new));
    const captions = sides.map((side, i) => {
      context.save();
      context.beginPath();
      context.rect(edges[i], 0, edges[i + 1] - edges[i], place.height);
      context.clip();
      paintSide(context, comparison, side, place);
      context.restore();
      const size = side === "difference" ? "" : ` · ${pictures[i]?.width}×${pictures[i]?.height}`;
      return Object.assign(document.createElement("span"), { textContent: CAPTIONS[side] + size });
    });
    if (this.cursor) paintCursor(context, place, this.cursor);

    const { width, height } = (sides.length === 1 && pictures[0]) || comparison;
    const [right, bottom] = [place.left + width * place.zoom, place.top + height * place.zoom];
    const inset = [place.top, place.width - right, place.height - bottom, place.left];
    figure.querySelector(".paper")?.setAttribute("style", `inset: ${inset.map((gap) => `${Math.max(gap, 0)}px`).join(" ")}`);
    figure.querySelector(".divider")?.setAttribute("style", `left: ${split}px`);
    figure.querySelector("figcaption")?.replaceChildren(...captions);
  }
}
