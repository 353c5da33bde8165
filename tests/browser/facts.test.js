/** Each figure shows the fact that it is there to teach. */

import assert from "node:assert/strict";
import { test } from "node:test";
import { select } from "mixscope";
import { assertClose, bookDigits, range, readJson, sum, table } from "../node/support.js";
import { choose, everyStep, openFigure, press, set, slide, toEnd } from "./driving.js";
import { snapshotOf } from "./support.js";

const distance = (one, other) => Math.hypot(...one.flat().map((value, at) => value - other.flat()[at]));
const lowestK = (scores) => scores.indexOf(Math.min(...scores)) + 1;

test("density: the responsibilities at the probe are Bayes' rule", async (t) => {
  const figure = await openFigure(t, 'figure="density"');
  const reference = readJson("tests/data/reference/density.json");
  for (const [at, probe] of reference.x.entries()) {
    const { responsibilities, logDensity } = await set(figure, { probe });
    assertClose(responsibilities, reference.responsibilities[at]);
    assertClose(Math.exp(logDensity), reference.density[at]);
    assert.deepEqual(
      await figure.locator(".filled td:last-child").allTextContents(),
      reference.responsibilities[at].map((share) => share.toFixed(3)),
    );
  }
  const { samples, logLikelihood } = await press(figure, "5,000");
  assert.equal(logLikelihood, undefined, "nothing was fitted");
  const mean = sum(reference.means.map((mean, k) => mean * reference.weights[k]));
  assertClose(sum(samples) / 5000, mean, "the samples' mean", 0.1);
  assert.notDeepEqual((await press(figure, "New samples")).samples, samples);
});

test("covariance: a freer shape fits better, and several circles stand in for an ellipse", async (t) => {
  const figure = await openFigure(t, 'figure="covariance"');
  const { logLikelihoods, parameterCounts, microseconds } = await snapshotOf(figure);
  const [full, tied, diagonal, isotropic] = logLikelihoods;
  assert.deepEqual(parameterCounts, [11, 8, 9, 7]);
  assert.ok(microseconds.every((time) => time > 0 && Number.isFinite(time)));
  assert.ok(full > tied && full > diagonal + 100 && diagonal > isotropic, `${logLikelihoods}`);

  const level = (await slide(figure, "Rotate", 0)).logLikelihoods;
  assertClose(level[2], level[0], "diagonal, along an axis", 1);
  assertClose((await set(figure, { rotate: 40, k: 7 })).logLikelihoods[3], full, "seven circles", 20);
  const round = (await set(figure, { k: 2, stretch: 1 })).logLikelihoods;
  assertClose(round[3], round[0], "isotropic, on round groups", 3);
});

test("generator: the master is the mean of its images, and the samples' mean approaches it", async (t) => {
  const figure = await openFigure(t, 'figure="generator"');
  const { rows, labels } = bookDigits();
  const mean = (digit, count) => {
    const pile = rows.filter((_, row) => labels[row] === digit).slice(0, count);
    return range(784, (pixel) => sum(pile.map((image) => image[pixel])) / count);
  };
  const gap = ({ means, sampleMean }) => distance(means, sampleMean);
  const few = await snapshotOf(figure);
  assertClose(few.means[0], mean(3, 150));
  assert.ok(gap(await choose(figure, "Samples", "1,000")) < gap(few) / 5);
  await press(figure, "6");
  assertClose((await choose(figure, "Images", "10")).means[0], mean(6, 10));
  assertClose((await slide(figure, "Step", 0)).means[0], mean(6, 1));
  assertClose((await press(figure, "More images")).means[0], mean(6, 2));
});

test("kmeans: hard edges go wrong, and EM with shrinking circles turns into k-means", async (t) => {
  const figure = await openFigure(t, 'figure="kmeans"');
  const start = await snapshotOf(figure);
  assertClose(start.means, start.centers);
  const [hard, soft] = (await toEnd(figure)).accuracies;
  assert.ok(hard < 0.85 && soft > 0.97, `${hard}, ${soft}`);
  const gaps = [];
  for (const sigma of [1, 0.5, 0.03]) {
    const { means, centers } = await slide(figure, "Shared σ", sigma);
    gaps.push(distance(means, centers));
  }
  assert.ok(gaps[0] > 0.1 && gaps[0] > gaps[1] && gaps[2] < 1e-3, `${gaps}`);
});

test("select: BIC is lowest at the true K, and restarts end in different optima", async (t) => {
  const figure = await openFigure(t, 'figure="select"');
  const { bics, aics, heldOut, weights, logLikelihood, rowCount } = await snapshotOf(figure);
  assert.deepEqual([lowestK(bics), lowestK(heldOut), weights.length], [4, 4, 4]);
  assert.ok(lowestK(aics) > 4);
  assertClose(
    [bics[3], aics[3]],
    [Math.log(rowCount), 2].map((price) => 23 * price - 2 * logLikelihood),
  );

  for (const _ of range(3)) await press(figure, "Increase K");
  const opened = await press(figure, "Open restart B");
  assert.deepEqual([opened.weights.length, opened.logLikelihood], [7, opened.restarts[1]]);
  assert.equal(new Set(opened.restarts.map((score) => score.toFixed(1))).size, 6);

  const digits = await choose(figure, "Data", "digits");
  assert.equal(digits.means[0].length, 784);
  assert.ok(digits.heldOut[5] < digits.heldOut[2], "six masters predict new images better than three");
});

test("select: it chooses the K that the library does, also where restarts collapse", async (t) => {
  const rows = table("iris.csv", ["Sepal.Length", "Sepal.Width", "Petal.Length", "Petal.Width"]);
  const figure = await openFigure(t, `figure="select" points="${rows.join(" ")}"`);
  const fitted = rows.filter((_, row) => row % 3 !== 2);
  const [{ model }] = select(fitted, { k: range(8, (index) => index + 1) });
  const { weights, bics } = await snapshotOf(figure);
  assert.deepEqual([weights.length, lowestK(bics), model.k], [2, 2, 2]);
});

test("bound: it touches the likelihood after E, is climbed by M, and never exceeds it", async (t) => {
  const figure = await openFigure(t, 'figure="bound"');
  const [start, ...run] = await everyStep(figure);
  assert.ok(run.length > 6 && start.bound === undefined);
  for (const [before, { phase, bound, logLikelihood, boundCurve, likelihoodCurve }] of run.entries()) {
    assert.equal(boundCurve.length, likelihoodCurve.length);
    assert.ok(boundCurve.every((value, at) => value <= likelihoodCurve[at] + 1e-9));
    if (phase === "E") assertClose(bound, logLikelihood);
    else assert.ok(bound >= Math.max(run[before - 1].bound, ...boundCurve) - 1e-9 && bound < logLikelihood);
  }
  const left = await set(figure, { start: -1.5, step: "end" });
  assert.ok(left.means[0][0] < -2 && left.logLikelihood < run.at(-1).logLikelihood - 10, "the lower hill");
});
