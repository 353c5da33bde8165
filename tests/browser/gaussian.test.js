import assert from "node:assert/strict";
import { test } from "node:test";
import { steps } from "mixscope";
import { assertClose, table } from "../node/support.js";
import {
  assertSameStep,
  button,
  choose,
  everyStep,
  inkOf,
  openFigure,
  press,
  set,
  slide,
  toEnd,
  until,
} from "./driving.js";
import { pictureOf, snapshotOf } from "./support.js";

const FAITHFUL = table("faithful.csv", ["eruptions", "waiting"]);
const run = (options) => [...steps(FAITHFUL, { k: 2, starts: 1, ...options })];

test("every half-step is the package's", async (t) => {
  const found = await everyStep(await openFigure(t, 'init="random" seed="3"'));
  const expected = run({ init: "random", seed: 3 });
  assert.equal(found.length, expected.length);
  for (const [step, snapshot] of found.entries()) assertSameStep(snapshot, expected[step]);
});

test("each control starts the run that the package gives for its option", async (t) => {
  const figure = await openFigure(t, 'step="4"');
  const options = {};
  const pictures = new Set();
  for (const [use, change] of [
    [() => press(figure, "Increase K"), { k: 3 }],
    [() => choose(figure, "Start", "random"), { init: "random" }],
    [() => press(figure, "New seed"), { seed: 1 }],
    [() => choose(figure, "Covariance", "tied"), { covariance: "tied" }],
    [() => choose(figure, "Covariance", "diagonal"), { covariance: "diag" }],
    [() => choose(figure, "Covariance", "isotropic"), { covariance: "spherical" }],
    [() => press(figure, "Decrease K"), { k: 2 }],
  ]) {
    const expected = run(Object.assign(options, change));
    assertSameStep(await use(), expected[0]);
    assertSameStep(await press(figure, "Next half-step"), expected[1]);
    assertSameStep(await slide(figure, "Step", expected.length - 1), expected.at(-1));
    pictures.add(await pictureOf(figure));
    assertSameStep(await press(figure, "Previous half-step"), expected.at(-2));
  }
  assert.equal(pictures.size, 7);
});

test("each thumbnail opens its points with their natural K", async (t) => {
  const figure = await openFigure(t, "");
  for (const [name, rowCount, k, columnCount] of [
    ["iris", 150, 3, 2],
    ["penguins", 342, 3, 2],
    ["galaxies", 82, 3, 1],
    ["overlapping", 420, 3, 2],
    ["elongated", 390, 3, 2],
    ["unequal", 460, 3, 2],
    ["nested", 400, 2, 2],
    ["two moons", 400, 2, 2],
    ["four groups", 480, 4, 2],
    ["Old Faithful", 272, 2, 2],
  ]) {
    const found = await press(figure, name);
    assert.deepEqual([found.rowCount, found.means.length, found.means[0].length], [rowCount, k, columnCount], name);
    assert.equal(await button(figure, name).getAttribute("aria-pressed"), "true");
  }
});

test("the first E step colours the points and leaves the shapes", async (t) => {
  const figure = await openFigure(t, 'panels="points"');
  const [start, grey] = [await snapshotOf(figure), await inkOf(figure, 3)];
  assert.deepEqual((await press(figure, "Next half-step")).means, start.means);
  const coloured = await inkOf(figure, 3);
  assert.ok(coloured[0] > grey[0] + 500 && coloured[1] > grey[1] + 500, `${grey} became ${coloured}`);
  assert.equal(coloured[2], 0);
});

test("the running half-step's formula is lit, and filled in with the picked point's numbers", async (t) => {
  const figure = await openFigure(t, 'init="random" seed="3" row="23"');
  const expected = run({ init: "random", seed: 3 });
  const lit = () => figure.locator(".card.lit").evaluateAll((cards) => cards.map((card) => card.dataset.phase));
  const sign = figure.locator('[aria-current="true"]');
  assert.deepEqual([await lit(), await sign.textContent()], [[], "Start"]);

  const shares = expected[1].responsibilities[23];
  const { responsibilities, logDensity } = await press(figure, "Next half-step");
  assertClose(responsibilities, shares);
  assert.deepEqual([await lit(), await sign.textContent()], [["E"], "E step"]);
  for (const [k, share] of shares.entries()) {
    const cells = await figure
      .locator(".filled tr")
      .nth(k + 1)
      .locator("td")
      .allTextContents();
    assert.deepEqual([cells[0], cells[3]], ["0.5000", share.toFixed(3)]);
    const density = 2 * share * Math.exp(logDensity);
    assert.equal(cells[1], density.toPrecision(4));
  }
  const update = figure.locator('[data-phase="M"] .filled');
  assert.equal(await update.isVisible(), false);

  await press(figure, "Next half-step");
  assert.deepEqual([await lit(), await sign.textContent()], [["M"], "M step"]);
  const [x, y] = expected[2].means[0];
  const words = (await update.textContent()).replace(/\s/g, "");
  assert.ok(words.includes(`${shares[0].toFixed(3)}×(3.07,69.0)`), words);
  assert.ok(words.endsWith(`${(272 * expected[2].weights[0]).toFixed(1)}=(${x.toFixed(2)},${y.toFixed(1)})`), words);
});

test("the numbers and the text alternative follow the step", async (t) => {
  const figure = await openFigure(t, "");
  await press(figure, "Numbers");
  const { logLikelihood } = await toEnd(figure);
  const cell = figure.getByRole("row", { name: "Log-likelihood" }).getByRole("cell");
  assert.equal(await cell.textContent(), logLikelihood.toPrecision(6));
  assert.match(await figure.getByRole("img").getAttribute("aria-label"), /272 points.*After M step.*−1,130\.26/);
});

test("a wrong attribute is named, and the figure recovers when it is put right", async (t) => {
  const figure = await openFigure(t, "");
  await assert.rejects(set(figure, { k: "0" }));
  assert.match(await figure.getByRole("alert").textContent(), /"k" is "0", but must be a whole number from 1 to 30/);
  assert.equal((await set(figure, { k: "4" })).weights.length, 4);
  assert.equal(await figure.getByRole("alert").count(), 0);
});

test("the picture follows the page's colours and the element's width", async (t) => {
  const figure = await openFigure(t, 'step="3"');
  const light = await pictureOf(figure);
  await figure.page().addStyleTag({ content: "html { color-scheme: light dark }" });
  await figure.page().emulateMedia({ colorScheme: "dark" });
  await figure.page().setViewportSize({ width: 500, height: 900 });
  await until(figure, ({ shadowRoot }) => {
    const canvas = shadowRoot.querySelector(".picture canvas");
    return canvas.width === 460 && canvas.getContext("2d").getImageData(0, 0, 1, 1).data[0] < 50;
  });
  await figure.page().setViewportSize({ width: 1000, height: 900 });
  await set(figure, { theme: "light" });
  assert.ok((await pictureOf(figure)) === light);
});

test("rows of one's own replace the built-in points", async (t) => {
  const figure = await openFigure(t, 'step="end"');
  const rows = FAITHFUL.slice(0, 50).map(([eruption]) => eruption);
  await figure.evaluate((element, rows) => Object.assign(element, { rows }), rows);
  assertSameStep(await snapshotOf(figure), [...steps(rows, { k: 2, starts: 1 })].at(-1));
  assert.equal(await button(figure, "iris").count(), 0);
});
