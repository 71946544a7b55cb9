// Drives the pages that browser.rs wrote to the current folder, and leaves screenshots beside them.

import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const executablePath = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium")).find(existsSync);
assert(executablePath, "chromium is not on PATH");
const browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
after(() => browser.close());

/** Opens a page, and fails the test on any error, dialog or request for another file. */
function pageTest(title, file, body) {
  test(title, async () => {
    const page = await browser.newPage({ viewport: { width: 1440, height: 860 }, colorScheme: "dark" });
    const url = pathToFileURL(file).href;
    const trouble = [];
    page.on("pageerror", (error) => trouble.push(error.message));
    page.on("console", (message) => message.type() === "error" && trouble.push(message.text()));
    page.on("dialog", (dialog) => trouble.push(dialog.message()) && dialog.dismiss());
    page.on("request", (request) => request.url() === url || trouble.push(request.url()));
    await page.goto(url);
    await body(page).finally(() => assert.deepEqual(trouble, []));
    await page.close();
  });
}

/** Waits until the elements that match have these texts. */
async function shows(page, selector, ...texts) {
  const wait = page.waitForFunction(
    ([query, joined]) => [...document.querySelectorAll(query)].map((e) => e.textContent).join() === joined,
    [selector, texts.join()],
  );
  // The assertion says more than the timeout would.
  await wait.catch(() => {});
  assert.deepEqual(await page.locator(selector).allTextContents(), texts);
}

async function choose(page, name) {
  await page.locator(".row .name").getByText(name, { exact: true }).click();
  await shows(page, "#name", name);
}

/** The colour that the only pane draws for a pixel of a 320×240 image scaled to fit. */
function drawn(page, pixel) {
  return page.evaluate(async ([x, y]) => {
    await new Promise(requestAnimationFrame);
    const paper = document.querySelector(".paper");
    const zoom = paper.offsetWidth / 320;
    const at = [paper.offsetLeft + (x + 0.5) * zoom, paper.offsetTop + (y + 0.5) * zoom].map(Math.floor);
    return [...document.querySelector("canvas").getContext("2d").getImageData(...at, 1, 1).data];
  }, pixel);
}

const SCRIPT_NAME = "</script><script>alert(1)</script>";

pageTest("entries come largest first, the keys walk them, and names stay text", "kinds.html", async (page) => {
  await shows(page, "#headline", "6 images to review: 1 unreadable, 1 resized, 3 changed, 1 added");
  await shows(page, ".row .name", "corrupt", "wider", "deep", "ball", "faint", SCRIPT_NAME);
  await shows(page, "#name", "corrupt");
  assert.match(await page.textContent("#details"), /corrupt\.snap\.png: not a valid PNG/);
  await page.keyboard.press("j");
  await shows(page, "figcaption span", "Old · 320×240", "New · 400×240");
  await page.screenshot({ path: "resized.png" });
  await page.keyboard.press("End");
  await shows(page, "#name", SCRIPT_NAME);
  await shows(page, "figcaption span", "New · 320×240");
  assert(await page.isDisabled("[value=slider]"));
  await page.keyboard.press("?");
  assert(await page.isVisible("#help"));
  await page.screenshot({ path: "help.png" });
  await page.keyboard.press("Escape");
  await page.keyboard.press("ArrowUp");
  await shows(page, "#position", "5 of 6");

  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.keyboard.press("c");
  await shows(page, "#copy-label", "Copied");
  const copied = await page.evaluate(() => navigator.clipboard.readText());
  assert.match(copied, /^cargo insta accept .* --snapshot=snapshots\/faint\.snap$/);
});

pageTest("each mode draws the right picture", "kinds.html", async (page) => {
  // Thirty pixels from the light, only the new ball's wider highlight adds to the colour.
  const [probe, old, fresh] = [[95, 80], [50, 126, 214, 255], [117, 192, 255, 255]];
  await choose(page, "ball");
  await shows(page, "figcaption span", "Old · 320×240", "New · 320×240", "Difference");
  await page.screenshot({ path: "side.png" });

  await page.keyboard.press("2");
  await shows(page, "figcaption span", "Old · 320×240", "New · 320×240");
  assert.deepEqual(await drawn(page, probe), old);
  await page.keyboard.press("ArrowLeft");
  await page.keyboard.press("t");
  await page.screenshot({ path: "slider-light.png" });
  assert.equal(await page.evaluate(() => getComputedStyle(document.body).backgroundColor), "rgb(255, 255, 255)");
  await page.dragAndDrop(".divider", "#stage", { targetPosition: { x: 20, y: 200 } });
  assert.deepEqual(await drawn(page, probe), fresh);

  await page.keyboard.press("3");
  for (const side of ["New", "Old", "New"]) await page.locator("figcaption", { hasText: side }).waitFor();
  await page.keyboard.press("ArrowLeft");
  assert.deepEqual(await drawn(page, probe), old);
  await page.keyboard.press("ArrowRight");
  assert.deepEqual(await drawn(page, probe), fresh);

  await page.keyboard.press("4");
  assert.deepEqual(await drawn(page, probe), [255, 0, 0, 255]);
  assert((await drawn(page, [200, 150])).slice(0, 3).every((channel) => channel < 60));
  await page.screenshot({ path: "difference.png" });
});

pageTest("zooming shows exact values, translucent and 16-bit too", "kinds.html", async (page) => {
  await choose(page, "faint");
  await page.evaluate(() => {
    const { fillText } = CanvasRenderingContext2D.prototype;
    window.written = new Set();
    CanvasRenderingContext2D.prototype.fillText = function (text, ...at) {
      window.written.add(text);
      fillText.call(this, text, ...at);
    };
  });
  await page.keyboard.press("z");
  await shows(page, "#zoom", "6400%");
  await shows(page, ".inspector output", "40, 9", "200 101 7 3", "201 101 7 3", "+1 0 0 0");
  assert(await page.evaluate(() => ["200", "201", "+1"].every((text) => window.written.has(text))));
  await page.screenshot({ path: "zoom.png" });
  await page.keyboard.press("Shift+ArrowRight");
  await shows(page, ".inspector output", "41, 9", "9 99 199 128", "9 99 199 128", "0 0 0 0");

  const { x, y, width, height } = await page.locator("figure").nth(1).boundingBox();
  await page.mouse.move(x + width / 2 - 128, y + height / 2 + 64);
  await shows(page, "#pixel", "39, 10");
  await page.mouse.wheel(0, 200);
  await shows(page, "#zoom", "3200%");
  await page.keyboard.press("+");
  await shows(page, "#zoom", "6400%");
  await page.keyboard.press("0");
  await shows(page, "#zoom", "500%");

  await choose(page, "deep");
  await shows(page, ".inspector output", "0, 0", "256 256 256 65535", "257 257 257 65535", "+1 +1 +1 0");
});

pageTest("every row filter is decoded", "filters.html", async (page) => {
  const noise = readFileSync("filters/noise.bin");
  for (const filter of ["NoFilter", "Sub", "Up", "Avg", "Paeth"]) {
    await choose(page, filter);
    const { x, y } = await page.locator(".paper").boundingBox();
    for (let i = 0; i < 20; i++) {
      await page.mouse.move(x + 64 * (i % 5) + 32, y + 64 * Math.floor(i / 5) + 32);
      await shows(page, "#new-value", noise.subarray(4 * i, 4 * i + 4).join(" "));
    }
  }
});

pageTest("a thousand entries are in order, and only those in view are decoded", "thousand.html", async (page) => {
  await shows(page, ".row .name", ...Array.from({ length: 1000 }, (_, i) => `n${999 - i}`));
  await page.keyboard.press("End");
  await shows(page, "#position", "1000 of 1000");
  await page.locator("#row-999 img[src]").waitFor();
  assert((await page.locator("img[src]").count()) < 30);
  await page.screenshot({ path: "thousand.png" });

  await page.keyboard.type("/n123");
  await shows(page, "#name", "n123");
  await shows(page, "#delta", "0 +24 0 0");
  await page.keyboard.type("x");
  assert(await page.getByText("No image passes the filter.").isVisible());
});

pageTest("an empty review says so", "empty.html", async (page) => {
  await shows(page, "#nothing", "Nothing to review.");
  assert(await page.isHidden("#main"));
});
