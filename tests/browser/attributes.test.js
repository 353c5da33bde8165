/** An attribute that changes a fit works, or the figure says that it cannot use it. */

import assert from "node:assert/strict";
import { test } from "node:test";
import { kMeans, steps } from "mixscope";
import tables from "../../www/generated/settings.js";
import { assertClose, bookDigits, table as readTable } from "../node/support.js";
import { assertSameStep, everyStep, openFigure, set } from "./driving.js";

const FAITHFUL = readTable("faithful.csv", ["eruptions", "waiting"]);
const POINTS = Array.from({ length: 40 }, (_, row) => [Math.sin(row) + 3 * (row % 3), Math.cos(3 * row)]);

/** For each attribute, values of which one at least is valid and not the default, in any figure. */
const OTHER = {
  data: ["moons", "iris"],
  points: [POINTS.join(" "), "1 2 4 7 9"],
  apart: ["2"],
  rate: ["1"],
  missing: ["0.1"],
  pattern: ["high"],
  variances: ["1,2,3"],
  edits: ["3,90,0.2,2"],
  digits: ["0,3"],
  digit: ["6"],
  count: ["100"],
  stretch: ["2"],
  rotate: ["5"],
  k: ["4"],
  seed: ["5"],
  init: ["random", "kmeans++"],
  covariance: ["diag"],
  starts: ["5", "1"],
  iterations: ["1"],
  tolerance: ["0.1"],
  regularization: ["0.5"],
  start: ["-3"],
  spread: ["shared"],
  sigma: ["0.2"],
  means: ["2,60,4,70", "0,0,1,1,2,0", "0,1,2,3", "-1,2"],
  deviations: ["1,9", "1,2,3,4"],
  weights: ["1,9", "1,2,3,4"],
  pitfall: ["twins"],
  remedy: ["on"],
};
/** What some attributes need beside them to have any effect. */
const BESIDE = {
  sigma: { spread: "shared" },
  starts: { k: "4" },
  tolerance: { init: "random" },
  iterations: { init: "random" },
  seed: { k: "4" },
};

for (const [name, table] of Object.entries(tables)) {
  test(`${name} ignores no attribute that changes a fit`, async (t) => {
    const figure = await openFigure(t, `figure="${name}"`);
    const outcome = (attributes) =>
      figure.evaluate(
        async (element, attributes) => {
          for (const name of element.getAttributeNames()) element.removeAttribute(name);
          Object.assign(element, attributes);
          if (await element.ready.catch(() => true)) return undefined;
          const { microseconds: _, ...facts } = element.snapshot;
          return {
            facts: JSON.stringify(facts),
            said: element.shadowRoot.querySelector(".stage [role=alert]")?.textContent,
          };
        },
        { figure: name, step: "end", ...attributes },
      );
    const ignored = [];
    for (const [attribute, values] of Object.entries(OTHER)) {
      const beside = Object.fromEntries(Object.entries(BESIDE[attribute] ?? {}).filter(([other]) => table[other]));
      const plain = await outcome(beside);
      const tried = [];
      for (const value of values) tried.push(await outcome({ ...beside, [attribute]: value }));
      const isHeard = (found) => found && (found.facts !== plain.facts || found.said?.includes(`"${attribute}"`));
      if (!tried.some(isHeard)) ignored.push(attribute);
    }
    assert.deepEqual(ignored, []);
  });
}

test("every attribute that changes a fit is tried above, but for those that need a file", () => {
  const refitting = Object.values(tables).flatMap((table) => Object.keys(table).filter((name) => table[name].refits));
  assert.deepEqual([...new Set(refitting)].filter((name) => !OTHER[name]).sort(), ["src", "table"]);
});

const STARTS = [
  [
    "full",
    "0.5,6,0.3,5",
    [
      [
        [0.25, 0],
        [0, 36],
      ],
      [
        [0.09, 0],
        [0, 25],
      ],
    ],
  ],
  [
    "full",
    "2,3",
    [
      [
        [4, 0],
        [0, 4],
      ],
      [
        [9, 0],
        [0, 9],
      ],
    ],
  ],
  [
    "tied",
    "0.5,6,0.5,6",
    [
      [0.25, 0],
      [0, 36],
    ],
  ],
  [
    "diag",
    "0.5,6,0.3,5",
    [
      [0.25, 36],
      [0.09, 25],
    ],
  ],
  ["spherical", "2,3", [4, 9]],
];

test("means, deviations and weights are the API's start, in every shape", async (t) => {
  const figure = await openFigure(t, 'means="2,60,4,70" weights="1,3"');
  for (const [covariance, deviations, covariances] of STARTS) {
    await set(figure, { covariance, deviations });
    const init = {
      means: [
        [2, 60],
        [4, 70],
      ],
      weights: [0.25, 0.75],
      covariances,
    };
    const [found, expected] = [await everyStep(figure), [...steps(FAITHFUL, { k: 2, covariance, init })]];
    for (const step of [0, 2, expected.length - 1]) assertSameStep(found[step], expected[step]);
  }
  await assert.rejects(set(figure, { deviations: "1,2,3,4" }), /deviations.*every column/);
  await assert.rejects(set(figure, { deviations: "1,2,3" }), /deviations.*each of the 2/);
  await assert.rejects(set(figure, { deviations: "1,2", weights: "1" }), /weights.*each of the 2/);
});

test("kmeans fits real data and an author's points, and scores no labels that it does not have", async (t) => {
  const figure = await openFigure(t, 'figure="kmeans" k="2" step="end"');
  const line = [1, 2, 3, 11, 12, 13];
  for (const [attributes, rows] of [
    [{ data: "faithful" }, FAITHFUL],
    [{ points: line.join(" ") }, line],
  ]) {
    const { centers, accuracies } = await set(figure, attributes);
    const byFirst = (a, b) => a[0] - b[0];
    assertClose(centers.sort(byFirst), kMeans(rows, { k: 2 }).centers.sort(byFirst), "centres");
    assert.deepEqual(accuracies, []);
  }
});

test("with several starts, a figure shows the run that the package's search finds", async (t) => {
  const figure = await openFigure(t, 'k="4" starts="10" step="end"');
  const expected = [...steps(FAITHFUL, { k: 4, starts: 10 })];
  const found = await everyStep(figure);
  assert.equal(found.length, expected.length);
  for (const step of [0, 2, expected.length - 1]) assertSameStep(found[step], expected[step]);
  const options = { family: "bernoulli", k: 4, starts: 10, seed: 7, init: "random", regularization: 0.1 };
  assertSameStep(await set(figure, { figure: "digits", step: "end" }), [...steps(bookDigits().rows, options)].at(-1));
});
