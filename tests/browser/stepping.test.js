import assert from "node:assert/strict";
import { test } from "node:test";
import { button, openFigure, press, type, until } from "./driving.js";
import { openPost, pictureOf, snapshotOf } from "./support.js";

const MOVING = { reducedMotion: "no-preference" };
const SHORT = 'init="random" iterations="1"';

/** From now on, the element's `seen` lists the steps that it shows. */
const record = (figure) =>
  figure.evaluate((element) => {
    element.seen = [];
    element.addEventListener("mixscope-step", ({ detail }) => element.seen.push(detail.step));
  });
const seenBy = (figure) => figure.evaluate((element) => element.seen);

for (const name of ["gaussian", "digits", "generator", "kmeans", "bound", "pitfalls"]) {
  test(`${name}: back and forward again gives the same numbers and the same pixels`, async (t) => {
    const figure = await openFigure(t, `figure="${name}" step="3"`, MOVING);
    const state = async (method) => {
      if (method) await figure.evaluate((element, method) => element[method](), method);
      return [await snapshotOf(figure), await pictureOf(figure)];
    };
    const [first, second] = [await state(), await state("next")];
    assert.ok(second[1] !== first[1]);
    assert.deepEqual(await state("previous"), first);
    assert.deepEqual(await state("next"), second);
  });
}

test("a step eases through pictures between its ends, unless motion is reduced", async (t) => {
  const figure = await openFigure(t, 'init="random" step="1"', MOVING);
  // The page's clock moves only with its frames, so that a busy machine skips none.
  const picturesOfAStep = () =>
    figure.evaluate(async (element) => {
      const canvas = element.shadowRoot.querySelector(".picture canvas");
      const pictures = new Set([canvas.toDataURL()]);
      let [time, isDone] = [performance.now(), false];
      performance.now = () => time;
      void element.next().then(() => (isDone = true));
      while (!isDone) {
        await new Promise(requestAnimationFrame);
        pictures.add(canvas.toDataURL());
        time += 70;
      }
      return pictures.add(canvas.toDataURL()).size;
    });
  assert.ok((await picturesOfAStep()) > 4);
  await figure.page().emulateMedia({ reducedMotion: "reduce" });
  assert.equal(await picturesOfAStep(), 2);
});

test("fast presses all count, and stop at the ends", async (t) => {
  const figure = await openFigure(t, 'init="random" iterations="3"');
  const burst = (method, times) =>
    figure.evaluate(
      (element, [method, length]) =>
        Promise.all(Array.from({ length }, () => element[method]())).then(() => element.step),
      [method, times],
    );
  assert.deepEqual([await burst("next", 5), await burst("next", 5), await burst("previous", 1)], [5, 6, 5]);
  assert.deepEqual([await burst("previous", 9), await burst("next", 1)], [0, 1]);
});

test("a seek just after a change counts in the new run", async (t) => {
  const figure = await openFigure(t, SHORT);
  const step = await figure.evaluate(async (element) => {
    element.setAttribute("iterations", "5");
    await Promise.resolve();
    await element.seek(7);
    return element.step;
  });
  assert.equal(step, 7);
});

test("arrows and a clicker's keys step the figure that has the focus", async (t) => {
  const figure = await openFigure(t, "");
  await button(figure, "Play").focus();
  assert.equal((await type(figure, ["ArrowRight", "PageDown", "ArrowRight", "ArrowLeft"])).step, 2);
  await figure.getByRole("slider").focus();
  assert.equal((await type(figure, ["ArrowRight", "PageDown", "PageDown", "PageUp"])).step, 4);
});

test("play shows every step and stops, and a new seed then plays by itself", async (t) => {
  const figure = await openFigure(t, SHORT);
  await record(figure);
  for (const name of ["Play", "New seed", "Old Faithful"]) {
    await press(figure, name);
    await until(figure, (element) => element.step === 2);
    await button(figure, "Play").waitFor();
  }
  assert.deepEqual(await seenBy(figure), [1, 2, 0, 1, 2, 0, 1, 2]);
});

test("a loop goes round, and a paused figure stays where it is", async (t) => {
  const page = await openPost(t, `<mix-scope ${SHORT} autoplay loop></mix-scope>`.repeat(2), {
    ...MOVING,
    viewport: { width: 1000, height: 2000 },
  });
  const [paused, looping] = await page.locator("mix-scope").all();
  const { step } = await press(paused, "Pause");
  await record(looping);
  await until(looping, (element) => element.seen.join().includes("2,0,1"));
  assert.equal((await snapshotOf(paused)).step, step);
});

test("a run that takes a while to load is played from its start", async (t) => {
  const figure = await openFigure(t, 'figure="digits"');
  const page = figure.page();
  await page.clock.install();
  const request = new Promise((resolve) => page.route("**/mnist-00.js", resolve));
  await press(figure, "Play");
  await until(figure, (element) => element.step > 0);
  await button(figure, "1").click();
  const route = await request;
  await page.clock.runFor(3000);
  await record(figure);
  await route.continue();
  await until(figure, (element) => element.seen.includes(1));
  assert.equal((await seenBy(figure))[0], 0);
});

test("autoplay rewinds a figure that opens at its end, and reduced motion stops it", async (t) => {
  const moving = await openFigure(t, 'figure="generator" autoplay', MOVING);
  await until(moving, (element) => element.step < element.snapshot.lastStep);
  const still = await openFigure(t, "autoplay");
  assert.equal(await button(still, "Play").count(), 1);
});

test("off screen, a lazy figure does not start and a playing one sleeps", async (t) => {
  const figures = ["autoplay", `${SHORT} autoplay`, 'figure="digits" loading="lazy"'];
  const body = figures.map((own) => `<mix-scope ${own} style="margin-bottom:3000px"></mix-scope>`).join("");
  const page = await openPost(t, body, MOVING);
  const [top, below, lazy] = await page.locator("mix-scope").all();
  await snapshotOf(below);
  await until(top, (element) => element.step >= 3);
  assert.equal((await snapshotOf(below)).step, 0);
  assert.doesNotMatch(page.requested.join(), /mnist/);
  await below.scrollIntoViewIfNeeded();
  await until(below, (element) => element.step === 2);
  await lazy.evaluate((element) => element.scrollIntoView());
  await until(lazy, (element) => element.snapshot?.rowCount === 600);
});
