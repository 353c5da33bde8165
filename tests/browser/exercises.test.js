import assert from "node:assert/strict";
import { test } from "node:test";
import { extractText, getDocumentProxy } from "unpdf";
import { button, openLesson } from "./driving.js";
import { violationsOf } from "./inspecting.js";
import { snapshotOf } from "./support.js";

const sum = (values) => values.reduce((total, value) => total + value);
const nearest = (x, means) => (Math.abs(x - means[0]) <= Math.abs(x - means[1]) ? 0 : 1);
const prefers = ({ likelihoods: [fewer, more], rowCount }) =>
  2 * (more - fewer) > 6 * Math.log(rowCount) ? "more" : "fewer";

/** What a student works out on paper, from the numbers that the question prints. */
const WORKING = {
  share: ({ weights, densities }) =>
    (weights[0] * densities[0]) / (weights[0] * densities[0] + weights[1] * densities[1]),
  correlation: ({ xx, xy, yy }) => xy / Math.sqrt(xx * yy),
  parameters: ({ k }) => 6 * k - 1,
  mean: ({ points, shares }) => sum(points.map((x, n) => x * shares[n])) / sum(shares),
  variance: ({ points, shares, mean }) => sum(points.map((x, n) => (x - mean) ** 2 * shares[n])) / sum(shares),
  pixels: ({ chances }) => chances[0] * (1 - chances[1]),
  logs: ({ logs }) => 1 / sum(logs.map((log) => Math.exp(log - Math.max(...logs)))),
  centre: ({ points, means }) => {
    const own = points.filter((x) => nearest(x, means) === 0);
    return sum(own) / own.length;
  },
  distortion: ({ points, means }) => sum(points.map((x) => (x - means[nearest(x, means)]) ** 2)),
  bic: ({ count, rowCount, logLikelihood }) => Math.round(-2 * logLikelihood + count * Math.log(rowCount)),
  prefers,
  penguins: prefers,
  touch: ({ bound, divergence }) => Number(bound) + Number(divergence),
  peak: ({ means }) => (means[0] < means[1] ? "upper" : "lower"),
  fill: ({ mean, xx, xy, x }) => mean[1] + (xy / xx) * (x - mean[0]),
  shrink: ({ before, seen, rowCount }) => (before * seen) / rowCount,
  twins: ({ weights }) => weights[0],
  members: ({ rowCount, weight }) => rowCount * weight,
};

const posed = (box) => box.and(box.page().locator('[aria-busy="false"]')).waitFor();
const givenIn = (box) =>
  box
    .locator("p:not(.answer) [data-is]")
    .evaluateAll((blanks) =>
      Object.fromEntries(
        blanks.map(({ dataset, textContent }) => [
          dataset.is,
          textContent.replaceAll("−", "-").split(", ").map(Number),
        ]),
      ),
    );

async function verdictOf(box, answer) {
  if (typeof answer === "number") await box.getByRole("textbox").fill(answer.toFixed(2));
  else if (answer) await box.locator(`[value=${answer}]`).check();
  await button(box, "Check").click();
  await box.locator("form > output:not(:empty)").waitFor();
  return box.locator("form > output").textContent();
}

async function open(page, kind) {
  const box = page.locator(`[data-exercise=${kind}]`);
  await box.locator("summary").click();
  await posed(box);
  return box;
}

test("every section has two exercises or three", async (t) => {
  const counts = await (await openLesson(t))
    .locator("section")
    .evaluateAll((all) => all.map((section) => section.querySelectorAll("[data-exercise]").length));
  assert.ok(counts.length > 10 && counts.every((count) => count === 2 || count === 3), `${counts}`);
});

test("working from the printed numbers is right, for each new seed, and a wrong answer is not", async (t) => {
  const page = await openLesson(t);
  for (const [kind, work] of Object.entries(WORKING)) {
    const [box, questions] = [await open(page, kind), []];
    for (let round = 0; round < 4; round++) {
      const given = await givenIn(box);
      const answer = work(given);
      assert.notEqual(JSON.stringify(given), questions.at(-1), kind);
      questions.push(JSON.stringify(given));
      assert.equal(await verdictOf(box, answer), "Right.", `${kind}: ${JSON.stringify(given)}`);
      const wrong =
        typeof answer === "number"
          ? answer + 2.5
          : await box.locator(`[type=radio]:not([value=${answer}])`).getAttribute("value");
      assert.equal(await verdictOf(box, wrong), "Not yet.", kind);
      assert.deepEqual((await box.locator(".answer [data-is]").allTextContents()).filter(Boolean), []);
      await button(box, "New numbers").click();
      await posed(box);
    }
  }
});

test("a search begins unsolved and its shown answer passes, and a prediction has no run ahead of it", async (t) => {
  const page = await openLesson(t);
  for (const kind of ["border", "doubt", "unlucky", "overshoot", "trap"]) {
    const box = await open(page, kind);
    for (const _ of [1, 2]) {
      assert.equal(await verdictOf(box), "Not yet.", kind);
      await button(box, "Show the answer").click();
      await box.locator(".answer").waitFor();
      assert.equal(await verdictOf(box), "Right.", kind);
      await button(box, "New numbers").click();
      await posed(box);
    }
  }
  for (const kind of ["heavier", "guessMean"]) {
    const box = await open(page, kind);
    assert.equal((await snapshotOf(box.locator("mix-scope"))).lastStep, 0);
    await button(box, "Show the answer").click();
    await box.locator(".answer").waitFor();
    assert.ok((await snapshotOf(box.locator("mix-scope"))).step > 0);
  }
});

test("an answer may be typed as people type it, and the keyboard alone will do", async (t) => {
  const page = await openLesson(t);
  const box = await open(page, "twins");
  const [weight] = (await givenIn(box)).weights;
  const percent = Math.round(100 * weight);
  for (const [typed, verdict] of [
    [`0,${percent}`, /Right/],
    [`.${percent}`, /Right/],
    [` ${percent} %`, /Right/],
    [`${percent}/100`, /Right/],
    ["half", /Type a number/],
    ["", /Type a number/],
  ]) {
    await box.getByRole("textbox").fill(typed);
    await page.keyboard.press("Enter");
    assert.match(await box.getByRole("status").textContent(), verdict, typed);
  }
});

for (const colorScheme of ["light", "dark"]) {
  test(`axe finds nothing in the opened exercises and derivations, in ${colorScheme}`, async (t) => {
    const page = await openLesson(t, "", { colorScheme, viewport: { width: 360, height: 640 } });
    await page.locator("details").evaluateAll((all) => all.map((details) => (details.open = true)));
    for (const box of await page.locator("[data-exercise]").all()) await posed(box);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
    assert.deepEqual(await violationsOf(page), []);
  });
}

test("printing at once gives a handout on white, with every figure, derivation and question, and no answer", async (t) => {
  const page = await openLesson(t, "", { colorScheme: "dark" });
  await snapshotOf(page.locator("#opening-digits"));
  await snapshotOf(page.locator("#opening-points"));
  await page.evaluate(() =>
    matchMedia("print").addEventListener("change", ({ matches }) => {
      const schemeOf = ({ shadowRoot }) => shadowRoot.querySelector(".root").style.colorScheme;
      if (matches)
        queueMicrotask(
          () => (globalThis.schemes = [...document.querySelectorAll("#opening-digits, #gaps")].map(schemeOf)),
        );
    }),
  );
  const { text } = await extractText(await getDocumentProxy(new Uint8Array(await page.pdf({ format: "A4" }))), {
    mergePages: true,
  });
  const drawn = [
    "Stacked",
    "Isotropic",
    "−14.41",
    "The pile",
    "True digits",
    "Misfits",
    "distortion",
    "lowest at 4",
    "KL = ",
    "saddle",
    "Drop those rows",
    "has collapsed",
  ];
  for (const words of [...drawn, "Lagrange", /have the weights 0\.\d, 0\.\d/])
    assert.match(text, words.test ? words : new RegExp(words));
  assert.doesNotMatch(text, /The ratio is|Show the answer/);
  assert.deepEqual(await page.evaluate(() => schemes), ["light", "light"]);
  assert.equal(await page.locator("details[open]").count(), 0);
});
