/** The controls of the smaller figures reach their runs. What those runs teach is tested in tests/figures. */

import assert from "node:assert/strict";
import { test } from "node:test";
import { choose, openFigure, press, set, slide, toEnd } from "./driving.js";
import { openPost, snapshotOf } from "./support.js";

test("each figure's own controls change what they name", async (t) => {
  const figure = await openFigure(t, 'figure="density"');
  const { responsibilities } = await snapshotOf(figure);
  const written = responsibilities.map((share) => share.toFixed(3));
  assert.deepEqual(await figure.locator(".filled td:last-child").allTextContents(), written);
  const { samples } = await press(figure, "5,000");
  assert.equal(samples.length, 5000);
  assert.notDeepEqual((await press(figure, "New samples")).samples, samples);

  const slanted = await set(figure, { figure: "covariance" });
  assert.ok(slanted.microseconds.every((time) => time > 0 && Number.isFinite(time)));
  assert.ok((await slide(figure, "Rotate", 0)).logLikelihoods[2] > slanted.logLikelihoods[2] + 100);

  const threes = await set(figure, { figure: "generator" });
  assert.notDeepEqual((await press(figure, "6")).means, threes.means);
  assert.equal((await choose(figure, "Images", "10")).rowCount, 10);
  assert.equal((await slide(figure, "Step", 0)).rowCount, 1);
  assert.equal((await press(figure, "More images")).rowCount, 2);

  await set(figure, { figure: "kmeans" });
  assert.deepEqual(
    (await slide(figure, "Shared σ", 0.5)).covariances.map((variance) => variance.toFixed(2)),
    Array(3).fill("0.25"),
  );

  await set(figure, { figure: "select" });
  await press(figure, "Increase K");
  const opened = await press(figure, "Open restart B");
  assert.deepEqual([opened.weights.length, opened.logLikelihood], [5, opened.restarts[1]]);
  assert.equal((await choose(figure, "Data", "digits")).means[0].length, 784);
});

test("a pitfall opens without its remedy, and says what went wrong", async (t) => {
  const figure = await openFigure(t, 'figure="pitfalls" pitfall="twins" remedy');
  await press(figure, "underflow");
  assert.match(
    `${(await toEnd(figure)).lostRows} ${await figure.locator(".trouble").textContent()}`,
    /^(\d+) For \1 of 600/,
  );
  await figure.getByRole("checkbox").check();
  assert.deepEqual([(await toEnd(figure)).lostRows, await figure.locator(".trouble").textContent()], [0, ""]);
});

test("select names no built-in data beside an author's own points", async (t) => {
  const points = Array.from({ length: 40 }, (_, at) => `${(at % 2) * 9 + Math.sin(at)},${Math.cos(3 * at)}`).join(" ");
  const page = await openPost(t, `<mix-scope figure="select" points="${points}"></mix-scope>`);
  const figure = page.locator("mix-scope");
  await snapshotOf(figure);
  assert.equal(await figure.getByRole("combobox", { name: "Data" }).count(), 0);
  await figure.evaluate((element) => element.removeAttribute("points"));
  await figure.getByRole("combobox", { name: "Data" }).waitFor();
});
