// The list of entries. A row holds its thumbnail only while it is in view.

import { byId, embedded, review } from "./data.js";

export class EntryList {
  /** The numbers of the entries that pass the filter. */
  shown = [...review.entries.keys()];
  /** The chosen entry's number, or -1. */
  chosen = -1;
  #element;
  #rows;
  #onChoose;

  /**
   * @param {HTMLElement} element
   * @param {() => void} onChoose
   */
  constructor(element, onChoose) {
    this.#element = element;
    this.#onChoose = onChoose;
    this.#rows = review.entries.map(makeRow);
    const watcher = new IntersectionObserver((sightings) => sightings.forEach(updateThumbnail), { root: element });
    this.#rows.forEach((row, number) => {
      row.addEventListener("click", () => this.#choose(number));
      watcher.observe(row);
      element.append(row);
    });
  }

  /** @param {number} rows  How far down to move, stopping at either end. */
  move(rows) {
    const place = Math.min(Math.max(this.shown.indexOf(this.chosen) + rows, 0), this.shown.length - 1);
    if (this.shown[place] !== this.chosen) this.#choose(this.shown[place] ?? -1);
  }

  /** @param {string} query  Words that must all be in an entry's name, path or kind. */
  filter(query) {
    const words = query.toLowerCase().split(/\s+/);
    this.shown = [];
    review.entries.forEach(({ name, path, kind }, number) => {
      const text = `${name} ${path} ${kind}`.toLowerCase();
      const passes = words.every((word) => text.includes(word));
      this.#rows[number].hidden = !passes;
      if (passes) this.shown.push(number);
    });
    this.#choose(this.shown.includes(this.chosen) ? this.chosen : (this.shown[0] ?? -1));
  }

  /** @param {number} number */
  #choose(number) {
    this.#rows[this.chosen]?.setAttribute("aria-selected", "false");
    this.chosen = number;
    this.#rows[number]?.setAttribute("aria-selected", "true");
    this.#rows[number]?.scrollIntoView({ block: "nearest" });
    this.#element.setAttribute("aria-activedescendant", this.#rows[number]?.id ?? "");
    this.#onChoose();
  }
}

/**
 * @param {import("./data.js").Entry} entry
 * @param {number} number
 * @returns {HTMLElement}
 */
function makeRow(entry, number) {
  const template = /** @type {HTMLTemplateElement} */ (byId("row"));
  const row = /** @type {HTMLElement} */ (document.importNode(template.content.children[0], true));
  const [, name, kind, brief] = row.children;
  row.id = `row-${number}`;
  row.dataset.number = String(number);
  row.title = entry.path;
  name.textContent = entry.name;
  kind.textContent = entry.kind;
  kind.setAttribute("data-kind", entry.kind);
  brief.textContent = entry.brief;
  return row;
}

/** @param {IntersectionObserverEntry} sighting */
function updateThumbnail({ target, isIntersecting }) {
  const number = Number(target.getAttribute("data-number"));
  const png = isIntersecting && (embedded("new", number) ?? embedded("old", number));
  if (png) target.children[0].setAttribute("src", `data:image/png;base64,${png}`);
  else target.children[0].removeAttribute("src");
}
