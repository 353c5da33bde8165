/** Looks at a page as readers with other needs meet it. Each check returns its complaints, in words. */

import { createRequire } from "node:module";
import { snapshotOf } from "./support.js";

export const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };
export const LAPTOP = { viewport: { width: 1280, height: 800 } };

/** What axe-core finds against WCAG 2.2 AA, in the page or in the part that `within` locates. */
export async function violationsOf(page, within = page.locator("html")) {
  if (await page.evaluate(() => !globalThis.axe))
    await page.addScriptTag({ path: createRequire(import.meta.url).resolve("axe-core") });
  return within.evaluate(async (part) => {
    const runOnly = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"];
    const { violations, passes } = await axe.run(part, { runOnly, resultTypes: ["violations"] });
    if (!passes.some(({ id }) => id === "color-contrast")) return ["axe saw no text"];
    return violations.flatMap(({ id, nodes }) =>
      nodes.map(({ target, failureSummary }) => `${id} ${target} ${failureSummary}`),
    );
  });
}

/** Where the focus is, through shadow roots, and why a reader could not see it there. Nothing, outside the page. */
export function focusOf(page) {
  return page.evaluate(() => {
    const path = [];
    for (let at = document.activeElement; at; at = at.shadowRoot?.activeElement) path.push(at);
    const control = path.at(-1);
    if (control === document.body) return undefined;
    const name = control.ariaLabel ?? (control.labels?.[0] ?? control).textContent.trim().slice(0, 40);
    const { outlineStyle, outlineWidth } = getComputedStyle(control);
    const { left, top, right, bottom } = control.getClientRects()[0] ?? {};
    const [x, y] = [
      (Math.max(left, 0) + Math.min(right, innerWidth)) / 2,
      (Math.max(top, 0) + Math.min(bottom, innerHeight)) / 2,
    ];
    // The controls over a picture are transparent, so one may lie on another.
    const cover = control.getRootNode().elementFromPoint(x || -1, y || -1);
    const faults = {
      "has no ring": outlineStyle === "none" || Number.parseFloat(outlineWidth) < 1,
      "is invisible": !control.checkVisibility({ opacityProperty: true, visibilityProperty: true }),
      "is covered or off screen": !(control.closest(".targets") ?? control).contains(cover),
    };
    const isAgain = control.wasFocused === true;
    control.wasFocused = true;
    return {
      name,
      isInDialog: path.some((part) => part.closest("dialog")),
      isAgain,
      faults: Object.keys(faults).flatMap((fault) => (faults[fault] ? [`"${name}" ${fault}`] : [])),
    };
  });
}

/** Presses Tab until the focus leaves the page or comes round again, and returns each stop. */
export async function tabStops(page) {
  const stops = [];
  for (;;) {
    await page.keyboard.press("Tab");
    const stop = await focusOf(page);
    if (!stop || stop.isAgain) return stops;
    stops.push(stop);
  }
}

/** Opens a figure's Export or Embed dialog from the keyboard. */
export async function openDialog(figure, name) {
  await figure.getByRole("button", { name, exact: true }).press("Enter");
  const dialog = figure.getByRole("dialog");
  await dialog.locator('.builder[aria-busy="false"], .actions').waitFor();
  return dialog;
}

/** Gives the workbench a table with long names and a bad cell, and opens every part that is folded away. */
export async function fillWorkbench(figure) {
  await snapshotOf(figure);
  const rows = Array.from({ length: 40 }, (_, row) =>
    [row === 2 ? "?" : Math.sin(row) + 6 * (row % 2), Math.cos(3 * row), (row * 7) % 11, "ab"[row % 2]].join(),
  );
  const buffer = Buffer.from(["length_of_the_longest_feather_in_mm,mass,age,kind", ...rows].join("\n"));
  const name = "measurements_from_the_second_expedition_final.csv";
  await figure.locator("input[type=file]").setInputFiles({ name, mimeType: "text/csv", buffer });
  await figure.locator(".components", { hasText: "feather" }).waitFor();
  await snapshotOf(figure);
  for (const summary of await figure.locator("summary").all()) await summary.press("Enter");
  for (const name of ["Python", "Numbers"]) await figure.getByRole("button", { name, exact: true }).press("Enter");
  await figure.locator(".python").waitFor();
}

/** Visits each slide of the lecture, with its figures drawn and all its fragments shown. */
export async function* everySlide(page) {
  await page.waitForFunction(() => globalThis.Reveal?.isReady());
  for (let index = 0; index < (await page.evaluate(() => Reveal.getTotalSlides())); index++) {
    await page.evaluate((index) => Reveal.slide(index, 0, 99), index);
    const slide = page.locator("section.present");
    for (const figure of await slide.locator("mix-scope").all()) await snapshotOf(figure);
    // A fragment fades in.
    await page.evaluate(() => {
      for (const animation of document.getAnimations()) animation.finish();
    });
    yield [index, slide];
  }
}
