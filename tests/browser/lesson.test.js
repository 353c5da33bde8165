import assert from "node:assert/strict";
import { createRequire } from "node:module";
import { test } from "node:test";
import { drawAll, openLesson, press, until } from "./driving.js";
import { snapshotOf } from "./support.js";

const PHONE = { viewport: { width: 360, height: 640 } };
const LAPTOP = { viewport: { width: 1280, height: 800 } };

test("the first screen moves, also on a phone, and loads only the textbook's digits", async (t) => {
  for (const [options, ids] of [
    [LAPTOP, ["#opening-digits", "#opening-points"]],
    [PHONE, ["#opening-digits"]],
  ]) {
    const page = await openLesson(t, "", { ...options, reducedMotion: "no-preference" });
    for (const id of ids) {
      await until(page.locator(id), (element) => element.step > 0);
      const { y } = await page.locator(id).getByRole("img").boundingBox();
      assert.ok(y + 200 < options.viewport.height, `${id} is at ${y}`);
    }
    assert.deepEqual(page.requested.join().match(/mnist-\w+/g), ["mnist-book"]);
    assert.deepEqual([...new Set(page.requested.map((url) => new URL(url).origin))], [new URL(page.url()).origin]);
    assert.equal(page.workers().length, 1);
  }
});

for (const [colorScheme, options] of [
  ["light", LAPTOP],
  ["dark", PHONE],
]) {
  test(`axe finds no WCAG 2.2 AA violation in ${colorScheme} colours`, async (t) => {
    const page = await openLesson(t, "#digits.step=4&points.step=3", { colorScheme, ...options });
    await drawAll(page);
    await press(page.locator("#points"), "Numbers");
    await page.addScriptTag({ path: createRequire(import.meta.url).resolve("axe-core") });
    const { violations, passes } = await page.evaluate(() =>
      axe.run({ runOnly: ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"] }),
    );
    assert.deepEqual(
      violations.flatMap(({ id, nodes }) =>
        nodes.map(({ target, failureSummary }) => `${id} ${target} ${failureSummary}`),
      ),
      [],
    );
    assert.ok(passes.some(({ id }) => id === "target-size"));
  });
}

for (const options of [PHONE, { viewport: { width: 720, height: 1000 } }, LAPTOP]) {
  test(`at ${options.viewport.width} pixels, nothing scrolls sideways or moves while stepping`, async (t) => {
    const page = await openLesson(t, "", options);
    await drawAll(page);
    const sizesOver = (id, attributes = {}) =>
      page.locator(id).evaluate(async (element, attributes) => {
        for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
        const sizes = new Set();
        for (const step of [0, 1, 2, 3, 6, 15]) {
          await element.seek(step);
          const isWide = [document.documentElement, ...element.shadowRoot.querySelectorAll(".card")].some(
            (box) => box.scrollWidth > box.clientWidth,
          );
          sizes.add(isWide ? `too wide at step ${step}` : element.offsetHeight);
        }
        return [...sizes];
      }, attributes);
    for (const [id, attributes] of [
      ...["#opening-digits", "#points", "#generator", "#digits", "#kmeans", "#bound", "#pitfalls"].map((id) => [id]),
      ["#points", { data: "galaxies", covariance: "tied" }],
      ["#digits", { k: 10, init: "book", iterations: 10 }],
    ]) {
      assert.match(`${await sizesOver(id, attributes)}`, /^\d+$/, id);
    }
  });
}

test("a figure that is not drawn yet holds about the room that it will need", async (t) => {
  for (const options of [PHONE, LAPTOP]) {
    const page = await openLesson(t, "", options);
    const heights = () =>
      page.locator("mix-scope").evaluateAll((all) => all.map(({ id, offsetHeight }) => [id, offsetHeight]));
    await snapshotOf(page.locator("#opening-digits"));
    const held = await heights();
    await drawAll(page);
    for (const [at, [id, height]] of (await heights()).entries()) {
      assert.ok(Math.abs(held[at][1] / height - 1) < 0.12, `${id} went from ${held[at][1]} to ${height}`);
    }
  }
});
