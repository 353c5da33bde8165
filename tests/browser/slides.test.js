import assert from "node:assert/strict";
import { test } from "node:test";
import { extractText, getDocumentProxy } from "unpdf";
import { DECK, isReady, openDeck, press, SCREEN, SLIDES, slideOf } from "./decks.js";
import { drawAll } from "./driving.js";
import { everySlide } from "./inspecting.js";
import { newPage, snapshotOf } from "./support.js";

test("a clicker steps the lecture forward and back, and a jump lands on the right step", async (t) => {
  const page = await newPage(t, SCREEN);
  await page.goto(`${DECK}#/14`);
  await isReady(page);
  const { lastStep } = await snapshotOf(page.locator("section.present mix-scope"));
  assert.deepEqual(
    await press(page, ["PageDown", "ArrowRight", " ", "ArrowDown", "PageUp", "ArrowLeft"]),
    [1, 2, 3, 4, 3, 2].map((step) => [14, step]),
  );
  // After the run comes the answer to the slide's question.
  assert.deepEqual((await press(page, Array(9).fill("PageDown"))).slice(-4), [
    [14, 8],
    [14, lastStep],
    [14, lastStep],
    [15, 0],
  ]);
  assert.deepEqual(await press(page, ["PageUp", "PageUp", "PageUp"]), [
    [14, lastStep],
    [14, lastStep],
    [14, 8],
  ]);

  await page.goto(`${DECK}#/19/0/2`);
  await page.waitForFunction(() => Reveal.getIndices().h === 19);
  assert.deepEqual(await press(page, ["PageDown"]), [[19, 4]]);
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
      const boxes = [slide, slide.querySelector(".sheet")];
      const overflows = boxes.map((box) => box.scrollHeight - box.clientHeight);
      return { overflow: Math.max(...overflows, slide.scrollWidth - slide.clientWidth), notes: Reveal.getSlideNotes() };
    });
    assert.ok(overflow <= 0 && notes.length > 50, `slide ${await slideOf(page)}: ${overflow}`);
    await page.keyboard.press("PageDown");
  }
  assert.equal(seen.size, SLIDES - 1);
});

for (const query of ["", "?print-pdf"]) {
  test(`printing slides.html${query} gives each slide a landscape page, with its figure sharp and at its last step`, async (t) => {
    const page = await newPage(t, SCREEN);
    await page.goto(DECK + query);
    await (query ? page.locator(".pdf-page").first().waitFor() : isReady(page));
    await drawAll(page);
    const slides = await page.locator(".slides section").evaluateAll((all) =>
      all.map((slide) => {
        const figure = slide.querySelector('mix-scope[data-steps$="end"]:is(:not([controls]), [controls~="phase"])');
        return { count: slide.querySelectorAll("mix-scope").length, lastStep: figure?.snapshot.lastStep };
      }),
    );
    await page.evaluate(() => {
      const dotsOf = (canvas) => (96 * canvas.width) / canvas.offsetWidth;
      const canvases = [...document.querySelectorAll("mix-scope")].map((figure) =>
        figure.shadowRoot.querySelector(".picture canvas"),
      );
      addEventListener("beforeprint", () => Object.assign(globalThis, { dots: canvases.map(dotsOf) }));
    });
    const pdf = await getDocumentProxy(new Uint8Array(await page.pdf({ preferCSSPageSize: true })));
    const [, , width, height] = (await pdf.getPage(1)).view;
    assert.equal(pdf.numPages, slides.length);
    assert.ok(width > 1.7 * height);
    assert.ok((await page.evaluate(() => dots)).every((dots) => dots > 280));
    const { text } = await extractText(pdf);
    for (const [index, { lastStep }] of slides.entries())
      if (lastStep)
        assert.match(text[index], new RegExp(`iteration ${Math.ceil(lastStep / 2)}\\D`), `page ${index + 1}`);
    if (!query) assert.equal((await snapshotOf(page.locator("mix-scope[data-steps]").first())).step, 0);
  });
}

test("at 1920 × 1080 no figure on any slide has type under 28 pixels, and nothing covers or cuts its picture", async (t) => {
  const page = await newPage(t, { viewport: { width: 1920, height: 1080 } });
  await page.addInitScript(() => {
    const { fillText } = CanvasRenderingContext2D.prototype;
    CanvasRenderingContext2D.prototype.fillText = function (words, ...rest) {
      const size = Number(/([\d.]+)px/.exec(this.font)[1]) * Math.hypot(this.getTransform().a, this.getTransform().b);
      if (words.trim()) this.canvas.least = Math.min(this.canvas.least ?? Infinity, size / this.canvas.width);
      fillText.call(this, words, ...rest);
    };
  });
  await page.goto(DECK);
  const faultsOf = async (figure) => {
    const canvas = figure.shadowRoot.querySelector(".picture canvas");
    canvas.least = undefined;
    figure.dataset.again = "";
    await figure.ready;
    const box = canvas.getBoundingClientRect();
    const scale = Reveal.getScale();
    const parts = [
      ...figure.shadowRoot.querySelectorAll(".root :not(.spoken, .spoken *, .trouble:not(.shown))"),
    ].filter(
      (part) =>
        part.checkVisibility() && [...part.childNodes].some(({ nodeType, data }) => nodeType === 3 && data.trim()),
    );
    const sizeOf = (part) => Number.parseFloat(getComputedStyle(part).fontSize) * part.currentCSSZoom * scale;
    const covers = ({ left, top, right, bottom }) =>
      left < box.right && right > box.left && top < box.bottom - 1 && bottom > box.top + 1;
    const scrolled = [...figure.shadowRoot.querySelectorAll(".root, .formulas, .sheet")].filter(
      (part) => part.scrollHeight > part.clientHeight + 1 || part.scrollWidth > part.clientWidth + 1,
    );
    return [
      ...(canvas.least * box.width >= 28 ? [] : [`the picture has ${canvas.least * box.width}`]),
      ...parts.filter((part) => sizeOf(part) < 28).map((part) => `"${part.textContent}" has ${sizeOf(part)}`),
      ...parts.filter((part) => covers(part.getBoundingClientRect())).map((part) => `"${part.textContent}" covers it`),
      ...scrolled.map((part) => `${part.className} scrolls`),
    ];
  };
  const faults = [];
  for await (const [index, slide] of everySlide(page))
    for (const figure of await slide.locator("mix-scope").all())
      faults.push(...(await figure.evaluate(faultsOf)).map((fault) => `slide ${index + 1}: ${fault}`));
  assert.deepEqual(faults, []);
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
  assert.deepEqual(await press(page, ["ArrowRight", "ArrowRight", "ArrowRight", "PageDown"]), [
    [0, 1],
    [0, 2],
    [0, 3],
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
