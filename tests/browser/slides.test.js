import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { extractImages, getDocumentProxy } from "unpdf";
import { newPage, post, serve, snapshotOf } from "./support.js";

const DECK = `${pathToFileURL(resolve("dist/slides.html"))}`;
const SCREEN = { viewport: { width: 1280, height: 720 } };

const slideOf = (page) => page.evaluate(() => Reveal.getIndices().h);
const isReady = (page) => page.waitForFunction(() => globalThis.Reveal?.isReady());

/** Presses keys, and returns the slide and its figure's step after each. */
async function press(page, keys) {
  const states = [];
  for (const key of keys) {
    await page.keyboard.press(key);
    const figure = page.locator("section.present mix-scope");
    states.push([await slideOf(page), (await figure.count()) ? (await snapshotOf(figure)).step : "none"]);
  }
  return states;
}

/** Someone else's deck, with the plugin. */
async function openDeck(t, slides) {
  const file = (name, type) => ({
    body: readFileSync(`node_modules/reveal.js/dist/${name}`),
    headers: { "content-type": type },
  });
  const body = `<link rel="stylesheet" href="/reveal.css"><script src="/reveal.js"></script><script src="/mixscope-reveal.js"></script>
    <div class="reveal"><div class="slides">${slides}</div></div>
    <script>Reveal.initialize({ plugins: [RevealMixscope], transition: "none" })</script>`;
  const page = await newPage(t, SCREEN);
  await page.goto(
    await serve({
      "/": post(body),
      "/reveal.js": file("reveal.js", "text/javascript"),
      "/reveal.css": file("reveal.css", "text/css"),
    }),
  );
  await isReady(page);
  return page;
}

test("a clicker steps the lecture forward and back, and a jump lands on the right step", async (t) => {
  const page = await newPage(t, SCREEN);
  await page.goto(`${DECK}#/6`);
  await isReady(page);
  const { lastStep } = await snapshotOf(page.locator("section.present mix-scope"));
  assert.deepEqual(
    await press(page, ["PageDown", "ArrowRight", " ", "ArrowDown", "PageUp", "ArrowLeft"]),
    [1, 2, 3, 4, 3, 2].map((step) => [6, step]),
  );
  assert.deepEqual((await press(page, Array(8).fill("PageDown"))).slice(-3), [
    [6, 8],
    [6, lastStep],
    [7, 0],
  ]);
  assert.deepEqual(await press(page, ["PageUp", "PageUp"]), [
    [6, lastStep],
    [6, 8],
  ]);

  await page.goto(`${DECK}#/8/0/2`);
  await page.waitForFunction(() => Reveal.getIndices().h === 8);
  assert.deepEqual(await press(page, ["PageDown"]), [[8, 4]]);
  assert.deepEqual(page.requested, [DECK]);
});

test("the clicker alone reaches the end, and every slide has notes and fits", async (t) => {
  const page = await newPage(t, SCREEN);
  await page.goto(DECK);
  await isReady(page);
  const seen = new Set();
  while (!(await page.evaluate(() => Reveal.isLastSlide()))) {
    seen.add(await slideOf(page));
    for (const figure of await page.locator("section.present mix-scope").all()) await snapshotOf(figure);
    const { overflow, notes } = await page.evaluate(() => {
      const slide = Reveal.getCurrentSlide();
      return { overflow: slide.scrollHeight - slide.clientHeight, notes: Reveal.getSlideNotes() };
    });
    assert.ok(overflow <= 0 && notes.length > 50, `slide ${await slideOf(page)}: ${overflow}`);
    await page.keyboard.press("PageDown");
  }
  assert.equal(seen.size, 15);
});

test("printing draws every figure at its last step, one slide to a page", async (t) => {
  const page = await newPage(t, SCREEN);
  await page.goto(`${DECK}?print-pdf`);
  await page.locator(".pdf-page").first().waitFor();
  for (const figure of await page.locator("mix-scope[data-steps]").all()) {
    await page.waitForFunction(
      (figure) => figure.snapshot?.step > 0 && figure.step === figure.snapshot.lastStep,
      await figure.elementHandle(),
    );
  }
  for (const figure of await page.locator("mix-scope").all()) await snapshotOf(figure);
  const figures = await page
    .locator(".pdf-page")
    .evaluateAll((pages) => pages.map((page) => page.querySelectorAll("mix-scope").length));
  const pdf = await getDocumentProxy(new Uint8Array(await page.pdf({ preferCSSPageSize: true })));
  assert.equal(pdf.numPages, 16);
  for (const [index, count] of figures.entries()) {
    const drawn = (await extractImages(pdf, index + 1)).filter(({ data }) => new Set(data).size > 50);
    assert.equal(drawn.length, count, `page ${index + 1}`);
  }
});

test("in any deck, a slide shows as many steps as its author says, or as the run has", async (t) => {
  const page = await openDeck(
    t,
    `<section><mix-scope layout="slide" init="random" step="2" data-steps="2"></mix-scope></section>
     <section><mix-scope layout="slide" iterations="1" data-steps="9"></mix-scope></section><section>End</section>`,
  );
  await snapshotOf(page.locator("mix-scope").last());
  assert.deepEqual(await press(page, Array(6).fill("PageDown")), [
    [0, 3],
    [0, 4],
    [1, 0],
    [1, 1],
    [1, 2],
    [2, "none"],
  ]);
});

test("the clicker stays the deck's after a click in a figure, and a slider keeps its arrows", async (t) => {
  const page = await openDeck(
    t,
    '<section><mix-scope layout="slide" init="random" data-steps="1"></mix-scope></section><section>End</section>',
  );
  const figure = page.locator("mix-scope");
  await snapshotOf(figure);
  await figure.getByRole("slider").focus();
  assert.deepEqual(await press(page, ["ArrowRight", "ArrowRight", "ArrowRight", "PageDown", "PageDown"]), [
    [0, 1],
    [0, 2],
    [0, 3],
    [0, 1],
    [1, "none"],
  ]);
});

test("a figure in an iframe follows the clicker too, even with the focus inside it", async (t) => {
  const frame = '<iframe src="/embed.html#figure=bound&layout=slide" data-steps="2" width="900" height="600"></iframe>';
  const page = await openDeck(t, `<section>${frame}</section><section>End</section>`);
  const figure = page.frameLocator("iframe").locator("mix-scope");
  await snapshotOf(figure);
  await page.keyboard.press("PageDown");
  await page.frameLocator("iframe").locator('mix-scope[step="1"]').waitFor();
  await figure.locator(".phases").click();
  await page.keyboard.press("PageDown");
  await page.frameLocator("iframe").locator('mix-scope[step="2"]').waitFor();
  await page.keyboard.press("PageDown");
  await page.waitForFunction(() => Reveal.isLastSlide());
});

test("reduced motion stops a slide's autoplay, also in an iframe", async (t) => {
  const page = await openDeck(
    t,
    `<section>Title</section><section><mix-scope layout="slide" autoplay></mix-scope>
     <iframe src="/embed.html#figure=bound&autoplay=on"></iframe></section>`,
  );
  const figures = [page, page.frameLocator("iframe")].map((host) => host.locator("mix-scope"));
  await snapshotOf(figures[1]);
  await figures[1].evaluate(() =>
    addEventListener("message", ({ data }) => data === "slide:start" && document.body.classList.add("started")),
  );
  await page.keyboard.press("PageDown");
  await page.frameLocator("iframe").locator(".started").waitFor();
  for (const figure of figures) {
    assert.equal((await snapshotOf(figure)).step, 0);
    assert.equal(await figure.getByRole("button", { name: "Play" }).count(), 1);
  }

  await page.emulateMedia({ reducedMotion: "no-preference" });
  for (const key of ["PageUp", "PageDown"]) await page.keyboard.press(key);
  await page.locator('mix-scope[step="1"]').waitFor();
});
