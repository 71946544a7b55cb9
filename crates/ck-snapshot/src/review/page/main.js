// Ties the list, the stage, the buttons and the keys together.

import { byId, loadComparison, release, review } from "./data.js";
import { inspect } from "./inspector.js";
import { EntryList } from "./list.js";
import { Stage } from "./stage.js";

const filterBox = /** @type {HTMLInputElement} */ (byId("filter"));
const modeButtons = [...byId("modes").querySelectorAll("button")];
const stage = new Stage(byId("stage"), showStageState);
const list = new EntryList(byId("list"), () => void showChosen());
let loading = false;

/**
 * @param {HTMLButtonElement} button
 * @returns {import("./stage.js").Mode}
 */
function modeOf(button) {
  return /** @type {import("./stage.js").Mode} */ (button.value);
}

function showStageState() {
  for (const button of modeButtons) {
    button.disabled = !stage.offers(modeOf(button));
    button.setAttribute("aria-pressed", String(modeOf(button) === stage.mode));
  }
  byId("largest").toggleAttribute("disabled", !stage.comparison?.marks);
  byId("zoom").textContent = `${Math.round(stage.zoom * 100)}%`;
  inspect(stage.comparison, stage.cursor);
}

/** Decodes one entry at a time, so that a held key passes over entries and queues no work. */
async function showChosen() {
  const number = list.chosen;
  const entry = review.entries[number];
  byId("main").hidden = !entry;
  byId("nothing").hidden = Boolean(entry);
  byId("nothing").textContent = review.entries.length > 0 ? "No image passes the filter." : "Nothing to review.";
  if (!entry || loading) return;

  loading = true;
  let details = entry.details;
  const comparison = await loadComparison(number).catch((error) => {
    details += `. This browser cannot show the images: ${error}`;
    return null;
  });
  loading = false;
  if (list.chosen !== number) {
    release(comparison);
    await showChosen();
    return;
  }

  // The words change with the pictures, so that a command never stands under another's image.
  byId("name").textContent = entry.name;
  byId("name").title = entry.path;
  byId("kind").textContent = entry.kind;
  byId("kind").dataset.kind = entry.kind;
  byId("position").textContent = `${list.shown.indexOf(number) + 1} of ${list.shown.length}`;
  byId("details").textContent = details;
  byId("accept").hidden = entry.accept === null;
  byId("command").textContent = entry.accept;
  byId("copy-label").textContent = "Copy";
  stage.show(comparison);
}

/** Where the clipboard is refused, as in some embedded viewers, the command is left selected. */
async function copyCommand() {
  try {
    await navigator.clipboard.writeText(byId("command").textContent);
    byId("copy-label").textContent = "Copied";
  } catch {
    getSelection()?.selectAllChildren(byId("command"));
    byId("copy-label").textContent = "Selected";
  }
}

function toggleTheme() {
  const { style } = document.documentElement;
  const dark = style.colorScheme ? style.colorScheme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  style.colorScheme = dark ? "light" : "dark";
}

/** By the id of the button. @type {Record<string, () => void>} */
const CLICKS = {
  largest: () => stage.zoomToLargestChange(),
  fit: () => stage.fit(),
  "zoom-in": () => stage.zoomBy(2 ** (Math.floor(Math.log2(stage.zoom) + 1e-9) + 1) / stage.zoom),
  "zoom-out": () => stage.zoomBy(2 ** (Math.ceil(Math.log2(stage.zoom) - 1e-9) - 1) / stage.zoom),
  copy: () => void copyCommand(),
  theme: toggleTheme,
};

/** By the key's name in lower case. @type {Record<string, (() => void) | undefined>} */
const KEYS = {
  arrowdown: () => list.move(1),
  arrowup: () => list.move(-1),
  j: () => list.move(1),
  k: () => list.move(-1),
  pagedown: () => list.move(10),
  pageup: () => list.move(-10),
  home: () => list.move(-Infinity),
  end: () => list.move(Infinity),
  arrowleft: () => stage.nudge(-1),
  arrowright: () => stage.nudge(1),
  "shift+arrowleft": () => stage.stepCursor([-1, 0]),
  "shift+arrowright": () => stage.stepCursor([1, 0]),
  "shift+arrowup": () => stage.stepCursor([0, -1]),
  "shift+arrowdown": () => stage.stepCursor([0, 1]),
  z: CLICKS.largest,
  0: CLICKS.fit,
  "+": CLICKS["zoom-in"],
  "=": CLICKS["zoom-in"],
  "-": CLICKS["zoom-out"],
  c: CLICKS.copy,
  t: CLICKS.theme,
  "/": () => filterBox.focus(),
  "?": () => byId("help").togglePopover(),
};

for (const [id, action] of Object.entries(CLICKS)) byId(id).addEventListener("click", action);
modeButtons.forEach((button, i) => {
  button.addEventListener("click", () => stage.setMode(modeOf(button)));
  KEYS[i + 1] = () => button.click();
});
filterBox.addEventListener("input", () => list.filter(filterBox.value));
addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const key = event.key.toLowerCase();
  if (event.target === filterBox && key !== "arrowdown" && key !== "arrowup") {
    if (key === "enter" || key === "escape") filterBox.blur();
    return;
  }
  const action = (event.shiftKey && KEYS[`shift+${key}`]) || KEYS[key];
  if (!action) return;
  event.preventDefault();
  action();
});

document.title = review.headline;
byId("headline").textContent = review.headline;
list.filter(filterBox.value);
