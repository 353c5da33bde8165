import assert from "node:assert/strict";
import { test } from "node:test";
import { button, openFigure, press, settled } from "./driving.js";
import { pictureOf, snapshotOf } from "./support.js";

for (const [trouble, answer] of [
  ["does not arrive", (route) => route.abort()],
  ["is not what it should be", (route) => route.fulfill({ contentType: "text/javascript", body: "" })],
]) {
  test(`a data file that ${trouble} gives a message and a retry`, async (t) => {
    const figure = await openFigure(t, 'figure="digits"', { allow: /ERR_FAILED/ });
    await figure.page().route("**/mnist-00.js", answer, { times: 1 });
    await button(figure, "1").click();
    assert.match(await figure.getByRole("alert").textContent(), /Could not load .*mnist-00\.js/);
    assert.equal(await figure.getByRole("progressbar").count(), 0);
    assert.equal((await press(figure, "Try again")).rowCount, 600);
    assert.equal(await figure.getByRole("alert").count(), 0);
  });
}

for (const control of ["Next half-step", "Pick a point"]) {
  test(`a worker that dies before "${control}" gives a message, and one retry brings the run back`, async (t) => {
    const figure = await openFigure(t, 'step="2"', { allow: /on purpose/ });
    const { means } = await snapshotOf(figure);
    const [worker] = figure.page().workers();
    const closed = new Promise((resolve) => worker.once("close", resolve));
    await worker.evaluate(() => {
      self.onmessage = () => {
        throw new Error("Broken on purpose.");
      };
    });
    await button(figure, control).click();
    assert.match(await figure.getByRole("alert").textContent(), /worker stopped/);
    await closed;
    assert.deepEqual((await press(figure, "Try again")).means, means);
    assert.equal(await figure.getByRole("alert").count(), 0);
  });
}

/** Runs in the page: uses controls at random, mostly without waiting for the figure. */
async function walk(element, seed) {
  const random = (count) => {
    seed = (seed * 48271) % 2147483647;
    return seed % count;
  };
  const numbers = [];
  element.addEventListener("mixscope-step", ({ detail }) => numbers.push(...Object.values(detail).flat(3)));
  for (let turn = 0; turn < 60; turn++) {
    const controls = element.shadowRoot.querySelectorAll(
      ":is(.settings, .transport, .targets) :is(button, input, select)",
    );
    const control = controls[random(controls.length)];
    if (turn % 25 === 24) {
      element.style.width = `${320 + random(600)}px`;
      element.parentNode.append(element);
      await element.ready;
    } else if (control.matches(".handle")) {
      control.dispatchEvent(new KeyboardEvent("keydown", { key: ["ArrowUp", "ArrowLeft"][random(2)], shiftKey: true }));
    } else if (control.matches("select")) {
      // The longest lists of images only take longer.
      control.selectedIndex = random(control.ariaLabel === "Images" ? 2 : control.length);
      control.dispatchEvent(new Event("change"));
    } else if (control.type === "range") {
      control.value = Number(control.min) + ((control.max - control.min) * random(101)) / 100;
      control.dispatchEvent(new Event("input"));
    } else {
      control.click();
    }
    await (random(6) ? new Promise((resolve) => setTimeout(resolve)) : element.ready);
  }
  element.pause();
  await element.ready;
  return {
    count: numbers.length,
    wrong: numbers.filter((value) => typeof value === "number" && !Number.isFinite(value)),
  };
}

const FIGURES = ["density", "covariance", "gaussian", "generator", "digits", "kmeans", "select", "bound", "pitfalls"];

for (const [index, name] of FIGURES.entries()) {
  test(`${name}: a random walk over the controls leaves no NaN and no stale result`, async (t) => {
    const figure = await openFigure(t, `figure="${name}"`, { reducedMotion: "no-preference" });
    const { count, wrong } = await figure.evaluate(walk, 12345 + index);
    assert.ok(count > 0);
    assert.deepEqual(wrong, []);
    assert.equal(await figure.getByRole("alert").count(), 0);

    const [walked, picture] = [await settled(figure), await pictureOf(figure)];
    await figure.evaluate((element) => element.replaceWith(element.cloneNode()));
    assert.deepEqual(await settled(figure), walked);
    assert.ok((await pictureOf(figure)) === picture);
  });
}
