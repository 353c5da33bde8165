import assert from "node:assert/strict";
import { test } from "node:test";
import { drawAll, openLesson, until } from "./driving.js";
import { snapshotOf } from "./support.js";

const PHONE = { viewport: { width: 360, height: 640 } };
const LAPTOP = { viewport: { width: 1280, height: 800 } };

test("the first screen moves, also on a phone, and fetches no digits", async (t) => {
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
    assert.doesNotMatch(page.requested.join(), /mnist/);
    assert.deepEqual([...new Set(page.requested.map((url) => new URL(url).origin))], [new URL(page.url()).origin]);
    assert.equal(page.workers().length, 1);
  }
});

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

test("with reduced motion, the first screen waits to be played", async (t) => {
  const page = await openLesson(t, "", LAPTOP);
  for (const figure of await page.locator("mix-scope[autoplay]").all()) await snapshotOf(figure);
  assert.equal(await page.locator("mix-scope[autoplay]").getByRole("button", { name: "Play" }).count(), 2);
});
