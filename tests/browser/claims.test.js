/** Each claim that the lesson's prose makes of a figure, tested on that figure. */

import assert from "node:assert/strict";
import { test } from "node:test";
import { fit } from "mixscope";
import { assertClose, table } from "../node/support.js";
import { everyStep, openLesson, set, settled, toEnd } from "./driving.js";

const spread = (values) => Math.max(...values) - Math.min(...values);
const near = (found, expected, within) => Math.abs(found - expected) <= within;
const correlation = ([, , xx, xy, yy]) => xy / Math.sqrt(xx * yy);
const ownEstimate = ({ means, covariances: [[[xx, xy], [, yy]]] }) => [...means[0], xx, xy, yy];
const doubtful = (snapshot) => {
  const rows = table("faithful.csv", ["eruptions", "waiting"]);
  const { weights, means, covariances } = snapshot;
  const shares = fit(rows, { k: 2, init: { weights, means, covariances }, maxIterations: 0 }).predictProba(rows);
  return shares.filter((row) => Math.max(...row) < 0.9).length;
};

/** By the words of a link. Each gets the snapshot that the link leads to, and its figure. */
const CLAIMS = {
  "like this one": ({ step }) => step === 0,
  "Far to the left": ({ responsibilities }) => responsibilities[0] > 0.95,
  "At 2.8": ({ responsibilities }) => responsibilities.slice(2).every((share) => share > 0.3),
  "Draw 5,000 samples": ({ samples }) => samples.length === 5000,
  "lies along an axis": ({ logLikelihoods: [full, , diagonal] }) => full - diagonal < 2,
  "Raise K to 7": ({ logLikelihoods: [, , , circles] }, figure) =>
    set(figure, { k: 2 }).then(({ logLikelihoods: [full, , , few] }) => circles > few + 0.8 * (full - few)),
  "the first E step": (snapshot) =>
    snapshot.shares
      ? near(
          snapshot.shares[4].reduce((a, b) => a + b),
          1,
          1e-12,
        )
      : doubtful(snapshot) > 30,
  "At the end": async (snapshot, figure) => {
    if (snapshot.accuracies) return snapshot.accuracies[0] < 0.9 && snapshot.accuracies[1] > 0.98;
    const all = await everyStep(figure);
    return doubtful(snapshot) < 5 && all.every((now, at) => at === 0 || now.logLikelihood >= all[at - 1].logLikelihood);
  },
  "paint some points": (_, figure) => figure.getByRole("button", { name: "Paint points" }).isVisible(),
  "K = 1": async (last, figure) => near((await set(figure, { step: 2 })).logLikelihood, last.logLikelihood, 1e-9),
  "groups with the same centre": ({ means, covariances }) =>
    Math.hypot(means[0][0] - means[1][0], means[0][1] - means[1][1]) < 0.4 &&
    spread(covariances.map(([[xx]]) => Math.log(xx))) > 2,
  "two moons": async ({ logLikelihood }, figure) => (await set(figure, { k: 6 })).logLikelihood > logLikelihood + 100,
  "One M step": async ({ logLikelihood }, figure) =>
    logLikelihood.toFixed(2) === "-14.41" && (await set(figure, { step: 0 })).logLikelihood.toFixed(2) === "-28.33",
  "Cover the cells": async (_, figure) =>
    (await figure.getByRole("button", { name: "Uncover" }).count()) === 3 * 3 * (7 + 2),
  "Build the pile": async (_, figure) => (await toEnd(figure)).rowCount === 150,
  "the average of 1,000 of them": ({ means: [master], sampleMean }) =>
    master.every((chance, at) => near(chance, sampleMean[at], 0.06)),
  "Play the run": async (_, figure) => Math.round(100 * (await toEnd(figure)).accuracy) === 95,
  "this one": async (_, figure) =>
    /^(?=(.*mostly 0s){2})/.test(await figure.getByRole("img").getAttribute("aria-label")),
  "that run": async ({ accuracy }, figure) => {
    let worse = 0;
    for (let seed = 10; seed < 20; seed++) worse += (await set(figure, { seed })).accuracy < accuracy;
    return accuracy > 0.9 && worse > 5;
  },
  "all ten digits and all 60,000 images": ({ rowCount, accuracy }) =>
    rowCount === 60000 && accuracy.toFixed(1) === "0.6",
  "circles of equal weight and one fixed size": ({ weights, covariances }) =>
    spread(weights) === 0 && spread(covariances) === 0,
  "in the limit": ({ means, centers }) => means.flat().every((value, at) => near(value, centers.flat()[at], 0.02)),
  "K = 4": ({ restarts, bics, aics }) => {
    const stuck = restarts.filter((score) => near(Math.max(...restarts) - score, 90, 5)).length;
    const found = restarts.filter((score) => near(Math.max(...restarts), score, 0.1)).length;
    return stuck === 2 && found === 4 && bics.indexOf(Math.min(...bics)) === 3 && aics.indexOf(Math.min(...aics)) > 3;
  },
  "K = 7": ({ restarts }) => new Set(restarts.map((score) => score.toFixed(1))).size === 6 && spread(restarts) < 20,
  "600 digits": ({ bics }) => bics.indexOf(Math.min(...bics)) !== 2,
  "six masters": ({ heldOut }) => heldOut[5] < heldOut[2],
  E: ({ divergence }) => divergence < 1e-9,
  M: ({ divergence }) => divergence > 1,
  "to the left": ({ logLikelihood, likelihoodCurve, means }) =>
    means[0][0] < 0 && Math.max(...likelihoodCurve) > logLikelihood + 10,
  "a small step": ({ iteration, lastStep, gradientLogLikelihood, logLikelihood }) =>
    lastStep === 160 && iteration < 20 && gradientLogLikelihood < logLikelihood - 1,
  "a large one": ({ gradientFalls }) => gradientFalls > 3,
  "across the diagonal": async ({ means }, figure) => {
    const mirrored = await set(figure, { means: "-4.4,-3.6" });
    assertClose(mirrored.means.reverse(), means, "means", 1e-9);
    return means[0][0] > means[1][0];
  },
  "Move the groups together": async ({ iteration }, figure) =>
    iteration > 3 * (await set(figure, { apart: 4 })).iteration,
  "by pure chance": (snapshot) => {
    const [whole, dropped, filled] = snapshot.estimates.map(correlation);
    return near(dropped, whole, 0.05) && near(correlation(ownEstimate(snapshot)), whole, 0.05) && filled < whole - 0.15;
  },
  "where x is high": (snapshot) => {
    const [whole, dropped, filled] = snapshot.estimates.map(([, y]) => y);
    return Math.max(dropped, filled) < whole - 0.5 && near(snapshot.means[0][1], whole, 0.25);
  },
  Collapse: async (_, figure) => (await toEnd(figure)).covariances[2] < 1e-6,
  // tests/figures/pitfalls.rs has the claim that it still scores highest.
  "A floor on the variance": ({ covariances, logLikelihood }) =>
    covariances[2] > 0.01 && Number.isFinite(logLikelihood),
  "A local optimum": async (_, figure) => Math.max(...(await toEnd(figure)).weights) > 0.45,
  "the best of several starts": ({ weights }) => spread(weights) < 0.06,
  "Identical starts": async (_, figure) => new Set((await toEnd(figure)).means.map(String)).size === 1,
  "A small difference": async (_, figure) => spread((await toEnd(figure)).means.map(([x]) => x)) > 4,
  "The wrong K": ({ weights }) => weights.length === 3,
  "Compare several K": ({ weights }) => weights.length === 4,
  Outliers: ({ weights, rowCount }) => Math.min(...weights) * rowCount < 16,
  "Heavy tails": ({ weights }) => spread(weights) < 0.1,
  Underflow: ({ lostRows }) => lostRows > 300,
  "Add logarithms": ({ lostRows }) => lostRows === 0,
};

test("every link of the prose shows what its sentence says", async (t) => {
  const page = await openLesson(t);
  const wrong = [];
  for (const link of await page.locator('a[href*="="]').all()) {
    const [words, href] = [await link.textContent(), await link.getAttribute("href")];
    const figure = page.locator(href.split(".")[0]);
    await link.click();
    await settled(figure);
    await figure.evaluate((element) => element.pause());
    if (!(await CLAIMS[words]?.(await settled(figure), figure))) wrong.push(`${words} (${href})`);
  }
  assert.deepEqual(wrong, []);
});
