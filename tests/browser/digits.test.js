import assert from "node:assert/strict";
import { test } from "node:test";
import { steps } from "mixscope";
import { assertClose, bookDigits } from "../node/support.js";
import { assertSameStep, button, choose, inkOf, openFigure, press, set, slide, toEnd } from "./driving.js";
import { pictureOf, snapshotOf } from "./support.js";

const { rows } = bookDigits();
const run = (options) => [
  ...steps(rows, { family: "bernoulli", k: 3, starts: 1, init: "random", seed: 7, ...options }),
];

test("the default run grows out of noise into a 0, a 3 and a 6", async (t) => {
  const figure = await openFigure(t, 'figure="digits"');
  const { means } = await snapshotOf(figure);
  assert.ok(means.flat().every((chance) => chance >= 0.25 && chance <= 0.75));
  const withoutMembers = await inkOf(figure, 3);

  const end = await toEnd(figure);
  assertSameStep(end, run().at(-1));
  assert.equal(end.accuracy, 0.95);
  assert.match(await figure.getByRole("img").getAttribute("aria-label"), /mostly 0s.*mostly 3s.*mostly 6s/);
  for (const [k, ink] of (await inkOf(figure, 3)).entries()) assert.ok(ink > withoutMembers[k] + 2000, `cluster ${k}`);
  assert.equal(await figure.locator('[data-grip="row"]').count(), 3 * 6);
});

test("each control starts the run that the package gives for its option", async (t) => {
  const figure = await openFigure(t, 'figure="digits" step="3"');
  const [options, pictures] = [{}, new Set()];
  for (const [use, change] of [
    [() => press(figure, "New seed"), { seed: 8 }],
    [() => press(figure, "Decrease K"), { k: 2 }],
    [() => choose(figure, "Start", "k-means++"), { init: "kmeans++" }],
  ]) {
    const expected = run(Object.assign(options, change));
    assertSameStep(await use(), expected[0]);
    assertSameStep(await press(figure, "Next half-step"), expected[1]);
    assertSameStep(await slide(figure, "Step", expected.length - 1), expected.at(-1));
    pictures.add(await pictureOf(figure));
    assertSameStep(await press(figure, "Go to iteration 2"), expected[4]);
    assertSameStep(await press(figure, "Previous half-step"), expected[3]);
  }
  assert.equal(pictures.size, 3);

  assert.equal((await choose(figure, "Images", "100")).rowCount, 100);
  await press(figure, "3");
  await toEnd(figure);
  assert.doesNotMatch(await figure.getByRole("img").getAttribute("aria-label"), /3s/);
  await press(figure, "0");
  await press(figure, "6");
  assert.equal(await figure.getAttribute("digits"), "6", "the last digit stays");
});

test("the textbook's run is one button away, and another start leaves it", async (t) => {
  const figure = await openFigure(t, 'figure="digits" k="5" count="100"');
  const expected = run({ init: "book", maxIterations: 10, tolerance: 0, regularization: 0 });
  const start = await press(figure, "Textbook’s run");
  assertSameStep(start, expected[0]);
  assert.equal(start.lastStep, 20);
  assertSameStep(await toEnd(figure), expected[20]);
  await choose(figure, "Start", "random");
  assertSameStep(await toEnd(figure), run().at(-1));
});

test("tapping a member fills in its E step", async (t) => {
  const figure = await openFigure(t, 'figure="digits" step="3"');
  await figure.locator('[data-grip="row"]').nth(7).click();
  const { responsibilities } = await snapshotOf(figure);
  const row = Number(await figure.getAttribute("row"));
  assertClose(responsibilities, run()[3].responsibilities[row]);
  assert.deepEqual(
    await figure.locator(".filled td:last-child").allTextContents(),
    responsibilities.map((share) => share.toFixed(3)),
  );
});

test("the mixture draws new samples, and fills in the hidden half of an image", async (t) => {
  const figure = await openFigure(t, 'figure="digits" step="end"');
  await press(figure, "samples");
  const samples = await pictureOf(figure);
  await press(figure, "New samples");
  assert.notEqual(await pictureOf(figure), samples);

  await press(figure, "draw");
  const { image, filled, means } = await choose(figure, "Hide", "top");
  assert.deepEqual(image, rows[0]);
  assert.deepEqual(filled.slice(392), image.slice(392));
  assertClose(filled.slice(0, 392), means[0].slice(0, 392), "the top of a 0", 1e-3);
});

test("without a play button, a change of K shows the new run's end", async (t) => {
  const figure = await openFigure(t, 'figure="digits" step="end" controls="k"');
  assertSameStep(await press(figure, "Increase K"), run({ k: 4 }).at(-1));
});

test("more digits load on demand, with a progress bar that does not move the picture", async (t) => {
  const figure = await openFigure(t, 'figure="digits" iterations="2"');
  const page = figure.page();
  const place = await figure.getByRole("img").boundingBox();
  const held = page.waitForRequest("**/mnist-01.js");
  let release;
  const released = new Promise((resolve) => (release = resolve));
  await page.route("**/mnist-01.js", (route) => released.then(() => route.continue()));
  await figure.getByRole("combobox", { name: "Images" }).selectOption("2000");
  await held;
  const share = await figure.getByRole("progressbar").evaluate((bar) => bar.value);
  assert.ok(share > 0.5 && share < 1, `${share}`);
  assert.deepEqual(await figure.getByRole("img").boundingBox(), place);
  release();
  assert.equal((await snapshotOf(figure)).rowCount, 2000);
  assert.equal(await figure.getByRole("progressbar").count(), 0);
  assert.deepEqual(page.requested.join().match(/mnist-\w+/g), ["mnist-00", "mnist-01"]);

  const all = await set(figure, { digits: "0,1,2,3,4,5,6,7,8,9", count: "60000", k: "30", iterations: "1" });
  assert.deepEqual([all.rowCount, all.weights.length], [60000, 30]);
  assert.equal(await button(figure, "Increase K").getAttribute("aria-disabled"), "true");
});

test("a covariance, which bits do not have, is ignored", async (t) => {
  assertSameStep(await snapshotOf(await openFigure(t, 'figure="digits" covariance="diag" step="2"')), run()[2]);
});
