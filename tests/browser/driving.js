/** Uses a figure as a reader does. A `figure` is a locator of one `<mix-scope>`. */

import assert from "node:assert/strict";
import { assertClose } from "../node/support.js";
import { newPage, openPost, serve } from "./support.js";

/** The snapshot once the run has ended. On a busy machine, `ready` may resolve before that. */
export function settled(figure) {
  return figure.evaluate(async (element) => {
    await element.ready;
    // Only a figure that can be seen goes on working.
    if (!element.snapshot.ended) element.scrollIntoView({ block: "nearest" });
    while (!element.snapshot.ended) await new Promise(requestAnimationFrame);
    return element.snapshot;
  });
}

/** A post with one figure, drawn. */
export async function openFigure(test, attributes, options) {
  const page = await openPost(test, `<mix-scope ${attributes}></mix-scope>`, options);
  const figure = page.locator("mix-scope");
  await settled(figure);
  return figure;
}

export async function openLesson(test, fragment = "", options = {}) {
  const page = await newPage(test, options);
  await page.goto(`${await serve()}/${fragment}`);
  return page;
}

/** Draws every figure on a page, also the lazy ones. */
export const drawAll = (page) =>
  page.locator("mix-scope").evaluateAll((figures) => Promise.all(figures.map((figure) => figure.ready)));

export const button = (figure, name) => figure.getByRole("button", { name, exact: true });

// Each of these acts, and returns the snapshot that results.

export async function press(figure, name) {
  await button(figure, name).click();
  return settled(figure);
}

export async function choose(figure, menu, label) {
  await figure.getByRole("combobox", { name: menu }).selectOption({ label });
  return settled(figure);
}

export async function slide(figure, name, value) {
  await figure.getByRole("slider", { name }).fill(`${value}`);
  return settled(figure);
}

export async function type(figure, keys) {
  for (const key of keys) {
    await figure.page().keyboard.press(key);
    await settled(figure);
  }
  return settled(figure);
}

export async function set(figure, attributes) {
  await figure.evaluate((element, attributes) => {
    for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  }, attributes);
  return settled(figure);
}

export const toEnd = (figure) => set(figure, { step: "end" });

/** The snapshot at every step of the run. */
export function everyStep(figure) {
  return figure.evaluate(async (element) => {
    const all = [];
    await element.ready;
    for (let step = 0; step <= element.snapshot.lastStep; step++) {
      await element.seek(step);
      all.push(element.snapshot);
    }
    return all;
  });
}

/** Waits until `condition`, which runs in the page, holds for the element. */
export async function until(figure, condition) {
  await figure.page().waitForFunction(condition, await figure.elementHandle());
}

/** Drags through places on a target, each given in shares of its width and height. */
export async function drag(target, places, pointer = "mouse") {
  await target.scrollIntoViewIfNeeded();
  const [page, box] = [target.page(), await target.boundingBox()];
  const [first, ...rest] = places.map(([x, y]) => ({ x: box.x + x * box.width, y: box.y + y * box.height }));
  if (pointer === "mouse") {
    await page.mouse.move(first.x, first.y);
    await page.mouse.down();
    for (const { x, y } of rest) await page.mouse.move(x, y);
    return page.mouse.up();
  }
  const screen = await page.context().newCDPSession(page);
  const touch = (type, ...touchPoints) => screen.send("Input.dispatchTouchEvent", { type, touchPoints });
  await touch("touchStart", first);
  for (const place of rest) await touch("touchMove", place);
  await touch("touchEnd");
}

/** Evenly spaced places from one to another. */
export function line([x0, y0], [x1, y1], count = 8) {
  return Array.from({ length: count + 1 }, (_, at) => [x0 + ((x1 - x0) * at) / count, y0 + ((y1 - y0) * at) / count]);
}

/** How many of the picture's pixels have nearly each of the first `count` components' colours. */
export function inkOf(figure, count) {
  return figure.evaluate(async (element, count) => {
    await element.ready;
    const canvas = element.shadowRoot.querySelector(".picture canvas");
    const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d", { willReadFrequently: true });
    const style = getComputedStyle(element.shadowRoot.querySelector(".root"));
    const colours = Array.from({ length: count }, (_, k) => {
      copy.fillStyle = style.getPropertyValue(`--c${k}`);
      copy.fillRect(0, 0, 1, 1);
      return [...copy.getImageData(0, 0, 1, 1).data.subarray(0, 3)];
    });
    copy.drawImage(canvas, 0, 0);
    const { data } = copy.getImageData(0, 0, canvas.width, canvas.height);
    return colours.map((colour) => {
      let found = 0;
      for (let at = 0; at < data.length; at += 4) {
        if (colour.every((level, channel) => Math.abs(data[at + channel] - level) < 50)) found++;
      }
      return found;
    });
  }, count);
}

/** Checks a figure's snapshot against one from the package's `steps`. */
export function assertSameStep(found, expected) {
  assert.deepEqual([found.step, found.phase, found.iteration], [expected.step, expected.phase, expected.iteration]);
  for (const name of ["weights", "means", "covariances", "logLikelihood", "objective"]) {
    if (expected[name] !== undefined) assertClose(found[name], expected[name], `${name} at step ${expected.step}`);
  }
}
