/** What a screen reader gets in place of a picture. */

import assert from "node:assert/strict";
import { test } from "node:test";
import { drawAll, openLesson, press, set } from "./driving.js";

/** The figures without steps, and a change that stands in for one. */
const CHANGES = { density: { probe: 3 }, covariance: { k: 3 }, select: { open: 2 } };

test("every picture has words and a table of numbers, and both follow its step", async (t) => {
  const page = await openLesson(t);
  await drawAll(page);
  const figures = await page.locator("mix-scope").all();
  assert.equal(figures.length, 18);
  for (const figure of figures) {
    const id = await figure.getAttribute("id");
    // These have no button for the table, and so always offer it.
    if (!/^(opening|first-steps|formulas)/.test(id)) await press(figure, "Numbers");
    const seen = [];
    for (const attributes of [{ step: 0 }, ...(CHANGES[id] ? [CHANGES[id]] : [{ step: 2 }, { step: 4 }])]) {
      const { weights } = await set(figure, attributes);
      const table = figure.getByRole("table", { name: "Numbers" });
      const cell = table.getByRole("row", { name: "Weights" }).getByRole("cell");
      assert.equal(await cell.textContent(), weights.map((weight) => Number(weight.toPrecision(6))).join(", "), id);
      seen.push([await figure.getByRole("img").getAttribute("aria-label"), await table.textContent()]);
    }
    for (const part of [0, 1]) assert.equal(new Set(seen.map((parts) => parts[part])).size, seen.length, id);
  }
  // A thumbnail only decorates a button that has a name.
  assert.equal(await page.locator("canvas:not([aria-label], button > [aria-hidden=true])").count(), 0);
});
