/** Each pitfall is a run that really fails, and its remedy cures it. */

import assert from "node:assert/strict";
import { test } from "node:test";
import { openFigure, press, toEnd } from "./driving.js";

/** The end of a pitfall's run and what the figure says of it: first without the remedy, then with it. */
async function endsOf(t, name) {
  const figure = await openFigure(t, 'figure="pitfalls" pitfall="twins" remedy');
  const end = async () => ({ ...(await toEnd(figure)), trouble: await figure.locator(".trouble").textContent() });
  await press(figure, name);
  const failed = await end();
  await figure.getByRole("checkbox").check();
  return [failed, await end()];
}

test("a component collapses onto one point, unless its variance has a floor", async (t) => {
  const [failed, cured] = await endsOf(t, "collapse");
  assert.match(failed.trouble, /Component 3 has collapsed/);
  assert.ok(failed.covariances[2] < 1e-6 && Math.round(failed.weights[2] * failed.rowCount) === 1);
  assert.ok(cured.covariances[2] > 0.01 && cured.phase === "M");
  assert.doesNotMatch(cured.trouble, /collapsed/);
});

test("one start ends in a poor optimum, and the best of several finds the four groups", async (t) => {
  const [failed, cured] = await endsOf(t, "local optimum");
  assert.ok(Math.max(...failed.weights) > 0.45 && Math.min(...failed.weights) < 0.05);
  assert.ok(cured.weights.every((weight) => Math.abs(weight - 0.25) < 0.03));
  assert.ok(cured.logLikelihood > failed.logLikelihood + 100);
});

test("identical starts never separate, and starts that differ do", async (t) => {
  const [failed, cured] = await endsOf(t, "identical starts");
  assert.equal(failed.iteration, 30);
  assert.deepEqual(failed.means[0], failed.means[1]);
  assert.ok(Math.abs(cured.means[0][0] - cured.means[1][0]) > 4);
});

test("a wrong K draws no complaint, and BIC finds the right one", async (t) => {
  const [failed, cured] = await endsOf(t, "wrong K");
  assert.deepEqual([failed.weights.length, failed.trouble, cured.weights.length], [3, "", 4]);
});

test("the plain product loses most images in the first E step, and logarithms lose none", async (t) => {
  const [failed, cured] = await endsOf(t, "underflow");
  assert.ok(failed.lostRows > 300 && failed.step === 1);
  assert.match(failed.trouble, new RegExp(`${failed.lostRows} of 600`));
  assert.deepEqual([cured.lostRows, cured.iteration, cured.trouble], [0, 10, ""]);
});
