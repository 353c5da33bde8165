/** At 360 pixels, with fingers. */

import assert from "node:assert/strict";
import { test } from "node:test";
import { drawAll, openLesson } from "./driving.js";
import { fillWorkbench, openDialog, PHONE } from "./inspecting.js";

/** WCAG's least size of a target, in pixels. */
const LEAST_TARGET = 24;

const isTooWide = (box) => box.evaluate(({ scrollWidth, clientWidth }) => scrollWidth > clientWidth);

const smallTargetsIn = (part) =>
  part
    .locator("button, select, input, textarea, summary")
    .filter({ visible: true })
    .evaluateAll((all, least) => {
      const sizeOf = (control) => (control.closest("label") ?? control).getBoundingClientRect();
      const isSmall = ({ width, height }) => Math.round(Math.min(width, height)) < least;
      return all.filter((control) => isSmall(sizeOf(control))).map(({ outerHTML }) => outerHTML);
    }, LEAST_TARGET);

test("the lesson, a full workbench and the dialogs fit, with targets for a finger and room to scroll", async (t) => {
  const page = await openLesson(t, "", PHONE);
  await drawAll(page);
  await fillWorkbench(page.locator("#workbench"));
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
  assert.deepEqual(await smallTargetsIn(page.locator("mix-scope")), []);

  // Whatever keeps a finger's drag to itself leaves half the screen's width to scroll by.
  const widths = await page
    .locator("mix-scope *")
    .evaluateAll((all) =>
      all.filter((part) => getComputedStyle(part).touchAction === "none").map((part) => part.offsetWidth),
    );
  assert.ok(widths.length > 10 && Math.max(...widths) <= 180, `${widths}`);

  for (const name of ["Export", "Embed"]) {
    const dialog = await openDialog(page.locator("#workbench"), name);
    const { x, width } = await dialog.boundingBox();
    assert.ok(x >= 0 && x + width <= 360 && !(await isTooWide(dialog)), name);
    assert.deepEqual(await smallTargetsIn(dialog), []);
    await page.keyboard.press("Escape");
  }
});
