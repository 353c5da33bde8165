/** WCAG 2.2 AA, as far as a program can judge it. */

import assert from "node:assert/strict";
import { test } from "node:test";
import { SLIDES } from "./decks.js";
import { drawAll, openFigure, openLesson, press } from "./driving.js";
import { everySlide, fillWorkbench, LAPTOP, openDialog, PHONE, violationsOf } from "./inspecting.js";

for (const [colorScheme, screen] of [
  ["light", LAPTOP],
  ["dark", PHONE],
]) {
  const options = { colorScheme, ...screen };

  test(`axe finds no violation in the lesson, in ${colorScheme} colours`, async (t) => {
    const page = await openLesson(t, "#digits.step=4&points.step=3&pitfalls.step=end", options);
    await drawAll(page);
    await press(page.locator("#points"), "Numbers");
    await fillWorkbench(page.locator("#workbench"));
    assert.deepEqual(await violationsOf(page), []);
  });

  test(`axe finds no violation in the dialogs, in ${colorScheme} colours`, async (t) => {
    const figure = await openFigure(t, 'step="3"', options);
    const page = figure.page();
    const form = await openDialog(figure, "Export");
    await form.getByRole("button", { name: "Download" }).click();
    await form.getByRole("link").waitFor();
    assert.deepEqual(await violationsOf(page), []);
    await page.keyboard.press("Escape");
    await openDialog(figure, "Embed");
    assert.deepEqual(await violationsOf(page), []);
  });
}

test("axe finds no violation on any slide, in light or dark colours", async (t) => {
  const page = await openLesson(t, "slides.html", LAPTOP);
  let count = 0;
  for await (const [index, slide] of everySlide(page)) {
    for (const colorScheme of ["light", "dark"]) {
      await page.emulateMedia({ colorScheme });
      // The frame around the slides is always the same, so once is enough.
      assert.deepEqual(await violationsOf(page, index > 0 ? slide : undefined), [], `slide ${index}, ${colorScheme}`);
    }
    count++;
  }
  assert.equal(count, SLIDES);
});
