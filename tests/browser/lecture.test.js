/** What the lecture says is true of the figure beside it. */

import assert from "node:assert/strict";
import { test } from "node:test";
import { DECK, isReady, openLecture, SCREEN } from "./decks.js";
import { newPage, snapshotOf } from "./support.js";

const fixed = (value, places) => value.toFixed(places).replace("-", "−");
const listed = (values, places) =>
  values
    .flat()
    .map((value) => fixed(value, places))
    .join(", ")
    .replace(/, (?!.*,)/, " and ");
const spread = (values) => Math.max(...values) - Math.min(...values);
const lowestAt = (scores) => scores.indexOf(Math.min(...scores)) + 1;

/** Each takes `at`, which gives the figure's snapshot with some attributes changed, and `says`, which finds words. */
const CLAIMS = {
  async '[figure=gaussian][k="1"]'(at, says) {
    says(`${(await at()).rowCount} eruptions`);
  },
  async "[figure=density][controls=formulas]"(at) {
    assert.ok((await at({ probe: -3 })).responsibilities[0] > 0.9);
    assert.ok(Math.max(...(await at({ probe: 3 })).responsibilities) < 0.7);
  },
  async "[figure=density][weights]"(at, says) {
    const { weights, responsibilities } = await at();
    says(`weights ${listed(weights, 1)}`);
    says(`${Number(responsibilities[0].toFixed(9))}. The two densities are equal`);
  },
  async "[panels~=matrices]"(at) {
    const [full, ...others] = (await at()).logLikelihoods;
    assert.ok(others.every((other) => other < full - 50));
    const [level, , diagonal] = (await at({ rotate: 0 })).logLikelihoods;
    assert.ok(level - diagonal < 5);
  },
  async "[figure=by-hand]"(at, says) {
    const { start, points, shares } = await at({ step: 1 });
    const [means, variances] = start;
    says(
      `means ${means.map((mean) => fixed(mean, 0)).join(", ")} and variances ${variances.map((variance) => Number(variance.toFixed(9))).join(", ")}`,
    );
    says(
      `${shares[points.indexOf(-1)]
        .map((share) => Number(share.toFixed(3)))
        .join(", ")
        .replace(/, 0$/, " and 0")}.`,
    );
    const density = (k) =>
      Math.exp(-((1 + means[k]) ** 2) / (2 * variances[k])) / Math.sqrt(2 * Math.PI * variances[k]);
    says(`are ${density(0).toPrecision(2)}, ${density(1).toPrecision(2)} and almost 0`);
    assert.ok(shares[points.indexOf(2)][2] > 0.9);
  },
  async '[figure=by-hand][printed="2"]'(at, says) {
    const [before, after] = [await at(), await at({ step: 2 })];
    says(`from ${fixed(before.logLikelihood, 2)} to ${fixed(after.logLikelihood, 2)}`);
    says(
      `${fixed(before.shares[2][0], 3)})/${fixed(after.weights[0] * after.rowCount, 3)}=${fixed(after.means[0][0], 2)}`,
    );
    for (const values of [after.means, after.covariances, after.weights]) says(listed(values, 2));
  },
  async "[figure=kmeans]"(at) {
    const [hard, soft] = (await at({ step: "end" })).accuracies;
    assert.ok(soft > hard + 0.1);
  },
  async "[spread=shared]"(at) {
    const { means, centers } = await at({ sigma: 0.03 });
    assert.ok(means.flat().every((value, index) => Math.abs(value - centers.flat()[index]) < 0.02));
  },
  async "[panels~=labels]"(at, says) {
    says(`${Math.round(100 * (await at()).accuracy)}% of the images`);
  },
  async "[figure=landscape][controls=rate]"(at, says) {
    const { iteration, lastStep } = await at({ step: "end" });
    says(`EM takes ${iteration} iterations, and gradient ascent ${lastStep / 2}.`);
    const wild = await at({ rate: 5, step: "end" });
    assert.ok(wild.gradientFalls > 0 && wild.gradientLogLikelihood < wild.logLikelihood - 10);
  },
  async "[figure=landscape][apart]"(at, says) {
    const [close, far] = [await at(), await at({ apart: 4 })];
    says(`${close.iteration} iterations here, against ${far.iteration} with`);
    assert.ok(close.iteration > 2 * far.iteration);
  },
  async "[pitfall=optimum]"(at) {
    assert.ok((await at()).logLikelihood < (await at({ remedy: "on", step: "end" })).logLikelihood - 50);
  },
  async "[pitfall=collapse]"(at) {
    const [spreadOut, floored] = [await at({ remedy: "on", step: 12 }), await at({ step: "end" })];
    assert.ok(spreadOut.weights[2] * spreadOut.rowCount > 2 && floored.weights[2] * floored.rowCount < 1.01);
    assert.ok(floored.logLikelihood > spreadOut.logLikelihood);
  },
  async "[pitfall=outliers]"(at) {
    assert.ok(Math.min(...(await at({ step: "end" })).weights) < 0.1);
    assert.ok(Math.min(...(await at({ remedy: "on", step: "end" })).weights) > 0.4);
  },
  async "[pitfall=underflow]"(at, says) {
    const { lostRows, rowCount } = await at();
    says(`${lostRows} of the ${rowCount} images`);
  },
  async "[figure=select]"(at, says) {
    const { bics, aics } = await at();
    says(`BIC is lowest at ${lowestAt(bics)}`);
    says(`tempted by ${lowestAt(aics)}`);
    const disagreements = [];
    for (let open = 1; open <= bics.length; open++) disagreements.push(-spread((await at({ open })).restarts));
    says(`at the true one, ${lowestAt(disagreements)},`);
  },
  async "[figure=gaps]"(at) {
    const { covariances, estimates } = await at({ step: "end" });
    const correlation = (xx, xy, yy) => xy / Math.sqrt(xx * yy);
    const [truth, , filled] = estimates.map((estimate) => correlation(...estimate.slice(2)));
    const [[xx, xy], [, yy]] = covariances[0];
    assert.ok(filled < truth - 0.1 && Math.abs(correlation(xx, xy, yy) - truth) < 0.05);
  },
  async "[pattern=high]"(at) {
    const { means, estimates } = await at();
    const [truth, dropped] = estimates.map(([, y]) => y);
    assert.ok(truth - dropped > 3 * Math.abs(truth - means[0][1]));
  },
};

test("the lecture's claims hold for their figures", async (t) => {
  const { page } = await openLecture(t, "[figure=density]");
  for (const [selector, check] of Object.entries(CLAIMS)) {
    await t.test(selector, async () => {
      const figure = page.locator(`mix-scope${selector}`).first();
      const words = await figure.evaluate((element) => {
        const slide = element.closest("section");
        Reveal.slide(Reveal.getIndices(slide).h, 0, -1);
        return slide.textContent;
      });
      const at = async (changes = {}) => {
        await figure.evaluate((element, changes) => void Object.assign(element, changes), changes);
        return snapshotOf(figure);
      };
      await check(at, (claim) => assert.ok(words.includes(claim), `"${claim}" is not in: ${words}`));
    });
  }
});

test("the notes' times add up to 90 minutes, and the break comes when they say", async (t) => {
  const page = await newPage(t, SCREEN);
  await page.goto(DECK);
  await isReady(page);
  const slides = await page.evaluate(() =>
    Reveal.getSlides().map((slide) => ({ minutes: slide.dataset.timing / 60, words: slide.textContent })),
  );
  const total = (some) => some.reduce((sum, { minutes }) => sum + minutes, 0);
  const pause = slides.findIndex(({ words }) => words.startsWith("Break"));
  assert.equal(total(slides), 90);
  for (const { words } of [slides[1], slides[pause]])
    assert.match(words, RegExp(`${total(slides.slice(0, pause))} minutes`));
});

test("with reduced motion the title slide shows the finished runs, and otherwise it plays them", async (t) => {
  const still = await newPage(t, SCREEN);
  await still.goto(DECK);
  await isReady(still);
  const snapshots = await Promise.all((await still.locator("section.present mix-scope").all()).map(snapshotOf));
  assert.deepEqual(
    snapshots.map(({ step, lastStep }) => step > 0 && step === lastStep),
    [true, true],
  );

  const moving = await newPage(t, { ...SCREEN, reducedMotion: "no-preference" });
  await moving.goto(DECK);
  await moving.locator('section.present mix-scope[step="3"]').first().waitFor();
});
