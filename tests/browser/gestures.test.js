/** Direct manipulation, by mouse, touch and keyboard. */

import assert from "node:assert/strict";
import { test } from "node:test";
import { assertClose, range, sum } from "../node/support.js";
import { button, drag, line, openFigure, press, set, type } from "./driving.js";
import { pictureOf, snapshotOf } from "./support.js";

const DEVICES = {
  mouse: {},
  touch: { hasTouch: true, isMobile: true, viewport: { width: 390, height: 900 } },
  keyboard: {},
};
const CENTRE = [0.5, 0.5];

for (const [device, options] of Object.entries(DEVICES)) {
  /** Moves a handle to the right and up, by about its own size. */
  async function nudge(figure, name) {
    const handle = figure.locator(`.handle[aria-label="${name}"]`);
    if (device !== "keyboard") return drag(handle, line(CENTRE, [1.5, -0.5]), device).then(() => snapshotOf(figure));
    await handle.focus();
    return type(figure, ["Shift+ArrowRight", "Shift+ArrowUp"]);
  }

  /** A stroke straight down from the middle of an area. */
  async function stroke(figure, name) {
    const area = button(figure, name);
    if (device !== "keyboard") return drag(area, line(CENTRE, [0.5, 0.9]), device).then(() => snapshotOf(figure));
    await area.focus();
    const snapshot = await type(figure, ["Enter", ...range(8, () => "ArrowDown"), "Enter"]);
    await area.blur();
    return snapshot;
  }

  test(`${device}: moving a starting mean refits at once`, async (t) => {
    const figure = await openFigure(t, 'init="random" seed="3"', options);
    const [[x, y], other] = (await snapshotOf(figure)).means;
    const { means, step } = await nudge(figure, "Starting mean 1");
    assert.ok(step === 0 && means[0][0] > x + 0.1 && means[0][1] > y + 2, `${means}`);
    assertClose(means[1], other, "the other mean", 0.01);

    await figure.evaluate((element) => element.seek(Infinity));
    const before = await pictureOf(figure);
    const end = await nudge(figure, "Starting mean 2");
    assert.ok(end.step > 0 && end.step === end.lastStep && (await pictureOf(figure)) !== before);
  });

  test(`${device}: painting adds points and erasing takes them away, under a picture that stays put`, async (t) => {
    const figure = await openFigure(t, 'step="end"', options);
    await press(figure, "paint");
    const place = await figure.getByRole("img").boundingBox();
    const painted = await stroke(figure, "Paint points");
    assert.ok(painted.rowCount > 272 + 15 && painted.step === painted.lastStep, `${painted.rowCount}`);
    assert.deepEqual(await figure.getByRole("img").boundingBox(), place);
    await press(figure, "erase");
    assert.ok((await stroke(figure, "Erase points")).rowCount < painted.rowCount - 15);
    assert.equal((await press(figure, "Reset")).rowCount, 272);
  });

  test(`${device}: a drawn digit is scaled and centred as MNIST's are, and recognised`, async (t) => {
    const figure = await openFigure(
      t,
      'figure="digits" digits="0,1" count="100" k="2" step="end" panels="draw"',
      options,
    );
    const { image, imageResponsibilities, means } = await stroke(figure, "Draw a digit");
    const inked = range(784).filter((pixel) => image[pixel]);
    const [columns, rows] = [inked.map((pixel) => pixel % 28), inked.map((pixel) => Math.floor(pixel / 28))];
    assertClose(Math.max(...rows) - Math.min(...rows) + 1, 20, "height", 1);
    assertClose([sum(columns) / inked.length, sum(rows) / inked.length], [14, 14], "centre", 1);
    const one = sum(means[0]) < sum(means[1]) ? 0 : 1;
    assert.ok(imageResponsibilities[one] > 0.99);
    assert.notDeepEqual((await press(figure, "Clear drawing")).image, image);
  });

  test(`${device}: the handles of density, covariance and bound move what they name`, async (t) => {
    const figure = await openFigure(t, 'figure="density"', options);
    const { means, weights } = await nudge(figure, "Mean and weight of component 2");
    assert.ok(means[1][0] > 0.6 && weights[1] > 0.33, `${means}; ${weights}`);
    assertClose(sum(weights), 1);
    assert.ok((await nudge(figure, "Width of component 4")).covariances.flat(2)[3] > 5);
    await nudge(figure, "The probe");
    assert.ok(Number(await figure.getAttribute("probe")) > 1.2);
    assertClose((await press(figure, "Reset")).weights, [0.2, 0.3, 0.3, 0.2]);

    await set(figure, { figure: "covariance", stretch: 2 });
    await nudge(figure, "Stretch and rotate the long group");
    assert.ok(Number(await figure.getAttribute("stretch")) > 3);

    await set(figure, { figure: "bound" });
    assert.ok((await nudge(figure, "Starting mean 1")).means[0][0] > 0.9);
  });

  test(`${device}: a tap picks the nearest point, or a pixel`, async (t) => {
    const tap = async (figure, name) => {
      const area = button(figure, name);
      await (device === "keyboard" ? area.press("Enter") : device === "touch" ? area.tap() : area.click());
      return snapshotOf(figure);
    };
    const figure = await openFigure(t, 'points="0,0 0,9 5,5 10,1 10,10" k="1" means="2,8" step="1"', options);
    assert.deepEqual((await tap(figure, "Pick a point")).responsibilities, [1]);
    assert.equal(await figure.getAttribute("row"), "2");

    await set(figure, { figure: "generator", step: "end" });
    const { chance, means } = await tap(figure, "Pick a pixel");
    const pixel = Number(await figure.getAttribute("pixel"));
    assert.ok([377, 378, 405, 406].includes(pixel), `${pixel} is in the middle`);
    assert.equal(chance, means[0][pixel]);
  });
}

test("erasing every point says so, and painting brings the run back", async (t) => {
  const figure = await openFigure(t, 'points="0,0 1,1.1 2,1.9 3,3.1 4,4" step="end" tool="erase"');
  await drag(button(figure, "Erase points"), line([0.02, 0.98], [0.98, 0.02], 40));
  assert.equal((await snapshotOf(figure)).rowCount, 0);
  assert.match(await figure.locator(".trouble").textContent(), /too few points/);
  await press(figure, "paint");
  await drag(button(figure, "Paint points"), line([0.2, 0.2], [0.8, 0.8]));
  const { rowCount, step, logLikelihood } = await snapshotOf(figure);
  assert.ok(rowCount >= 27 && step > 0 && Number.isFinite(logLikelihood));
  assert.equal(await figure.getByRole("alert").count(), 0);
});

test("a finger on the points scrolls the page, and on a handle does not", async (t) => {
  const figure = await openFigure(t, 'style="margin-bottom:2000px"', DEVICES.touch);
  const page = figure.page();
  await drag(button(figure, "Starting mean 1"), line(CENTRE, [0.5, -2]), "touch");
  await snapshotOf(figure);
  assert.equal(await page.evaluate(() => scrollY), 0);
  await drag(button(figure, "Pick a point"), line([0.95, 0.95], [0.95, 0.5]), "touch");
  await page.waitForFunction(() => scrollY > 0);
});
