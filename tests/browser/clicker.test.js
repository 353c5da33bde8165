/** The clicker never sticks, whatever the presenter has done with the mouse, and whatever the host. */

import assert from "node:assert/strict";
import { test } from "node:test";
import { openDeck, openLecture, press, slideOf } from "./decks.js";
import { drag, line, settled } from "./driving.js";
import { openPost, snapshotOf } from "./support.js";

const USES = {
  "dragging a mean": ['init="random"', (figure) => drag(figure.locator(".handle").first(), line([0.5, 0.5], [2, 1]))],
  "moving a slider": [
    'figure="kmeans"',
    (figure) => drag(figure.getByRole("slider").first(), line([0.6, 0.5], [0.3, 0.5])),
  ],
  "ticking a box": ['figure="pitfalls"', (figure) => figure.getByText("Remedy").click()],
  "pressing a button": [
    'init="random" controls="seed"',
    (figure) => figure.getByRole("button", { name: "New seed" }).click(),
  ],
};

for (const [name, [attributes, use]] of Object.entries(USES)) {
  test(`after ${name}, the keys are the deck's`, async (t) => {
    const page = await openDeck(
      t,
      `<section><mix-scope layout="slide" ${attributes} data-steps="3"></mix-scope></section><section>End</section>`,
    );
    const figure = page.locator("mix-scope");
    const settingsOf = () => figure.evaluate((element) => element.outerHTML.replace(/ step="\w+"/, ""));
    await settled(figure);
    await use(figure);
    await settled(figure);
    const before = await settingsOf();
    assert.deepEqual(
      (await press(page, [" ", "ArrowDown", "ArrowRight", "ArrowRight"])).join(" "),
      "0,1 0,2 0,3 1,none",
    );
    assert.equal(await settingsOf(), before);
  });
}

for (const pitfall of ["optimum", "collapse"]) {
  test(`at the end of the slide on ${pitfall}, Remedy shows the cured fit`, async (t) => {
    const { page, slide, figure } = await openLecture(t, `[pitfall=${pitfall}]`);
    while (await page.evaluate(() => Reveal.availableFragments().next)) await press(page, ["PageDown"]);
    const failed = await settled(figure);
    await figure.getByRole("checkbox").click();
    const cured = await settled(figure);
    assert.ok(cured.step === cured.lastStep && cured.step > 0);
    assert.notDeepEqual(cured.means, failed.means);
    await page.keyboard.press("PageDown");
    assert.equal(await slideOf(page), slide + 1);
  });
}

test("after scrubbing or playing, the clicker goes on from there", async (t) => {
  const page = await openDeck(
    t,
    '<section><mix-scope layout="slide" init="random" seed="3" data-steps="1 2 4 8 end"></mix-scope></section><section>End</section>',
  );
  const figure = page.locator("mix-scope");
  const { lastStep } = await settled(figure);
  await figure.getByRole("slider").fill("5");
  assert.deepEqual((await press(page, ["PageDown", "PageDown", "PageUp"])).join(" "), `0,8 0,${lastStep} 0,8`);
  await figure.getByRole("button", { name: "Play" }).click();
  await page.locator(`mix-scope[step="${lastStep}"]`).waitFor();
  await settled(figure);
  assert.deepEqual(await press(page, ["PageDown"]), [[1, "none"]]);
});

test("presses that a short run did not need come back when the run grows", async (t) => {
  const page = await openDeck(
    t,
    '<section><mix-scope layout="slide" init="random" iterations="1" data-steps="4"></mix-scope><p class="fragment">Last</p></section><section>End</section>',
  );
  const figure = page.locator("mix-scope");
  await settled(figure);
  assert.equal((await press(page, Array(3).fill("PageDown"))).join(" "), "0,1 0,2 0,2");
  assert.equal(await page.locator("p.visible").count(), 1);
  await press(page, Array(3).fill("PageUp"));
  await figure.evaluate((element) => element.setAttribute("iterations", "9"));
  await settled(figure);
  assert.equal((await press(page, Array(4).fill("PageDown"))).join(" "), "0,1 0,2 0,3 0,4");
  assert.equal(await page.locator("p.visible").count(), 0);
});

test("in any host, a figure lets the key through at either end of its run", async (t) => {
  const page = await openPost(
    t,
    `<mix-scope layout="slide" init="random" iterations="1"></mix-scope>
    <script>heard = []; addEventListener("keydown", (event) => heard.push(event.key + event.defaultPrevented))</script>`,
  );
  const figure = page.locator("mix-scope");
  await settled(figure);
  await figure.locator(".phases").click();
  for (const key of ["PageUp", "PageDown", " ", "ArrowRight", "ArrowLeft"]) await page.keyboard.press(key);
  assert.deepEqual(await page.evaluate(() => heard), ["PageUpfalse", "ArrowRightfalse"]);
  assert.equal((await snapshotOf(figure)).step, 1);
});

test("an iframe counts from its own step, and a short run in it leaves no dead press", async (t) => {
  const frame = (attributes, steps) =>
    `<section><iframe src="/embed.html#init=random&layout=slide&${attributes}" data-steps="${steps}" width="900" height="600"></iframe></section>`;
  const page = await openDeck(t, `${frame("step=4", 2)}${frame("iterations=1", 9)}<section>End</section>`);
  for (const [slide, steps] of [
    [4, 5, 6],
    [0, 1, 2],
  ].entries()) {
    const figure = page.frameLocator(`iframe >> nth=${slide}`).locator("mix-scope");
    await page.waitForFunction(
      (slide) => document.querySelectorAll("section")[slide].querySelectorAll(".fragment").length === 2,
      slide,
    );
    for (const step of steps) {
      await figure.and(page.frameLocator(`iframe >> nth=${slide}`).locator(`[step="${step}"]`)).waitFor();
      assert.deepEqual([await slideOf(page), (await snapshotOf(figure)).step], [slide, step]);
      await page.keyboard.press("PageDown");
    }
  }
  assert.equal(await slideOf(page), 2);
});

test("a wrong data-steps is named on its slide", async (t) => {
  const wrong = ["many", "1 2 x", "-3", "2.5", "", "99999"];
  const page = await openDeck(
    t,
    wrong.map((steps) => `<section><mix-scope layout="slide" data-steps="${steps}"></mix-scope></section>`).join(""),
  );
  const messages = await page.locator("[role=alert]").allTextContents();
  assert.deepEqual(
    messages.map((message) => /^"data-steps" is "(.*?)", but/.exec(message)[1]),
    wrong,
  );
});

for (const row of ["", 'row="23"']) {
  test(`formulas and the picture share a slide ${row}`, async (t) => {
    const page = await openDeck(
      t,
      `<section><mix-scope layout="slide" init="random" panels="points" controls="phase formulas" ${row} data-steps="2"></mix-scope></section>`,
    );
    const figure = page.locator("mix-scope");
    for (const phase of ["E", "M"]) {
      await press(page, ["PageDown"]);
      const [picture, card, whole] = await Promise.all(
        [figure.locator("canvas"), figure.locator(".card:visible"), figure].map((part) => part.boundingBox()),
      );
      assert.equal(await figure.locator(".card:visible").getAttribute("data-phase"), phase);
      assert.ok(picture.width * picture.height > 0.35 * whole.width * whole.height);
      assert.ok(card.x >= picture.x + picture.width && card.y + card.height <= whole.y + whole.height);
      assert.ok(await figure.locator(".formulas").evaluate((part) => part.scrollWidth <= part.clientWidth));
    }
  });
}

test("from between two listed steps, going back shows the earlier of them", async (t) => {
  const page = await openDeck(
    t,
    '<section><mix-scope layout="slide" init="random" seed="3" data-steps="1 2 6 end"></mix-scope></section>',
  );
  await settled(page.locator("mix-scope"));
  await page.getByRole("slider").fill("10");
  assert.equal((await press(page, ["PageUp", "PageUp", "PageDown"])).join(" "), "0,6 0,2 0,6");
});

test("the deck follows every step that is taken by hand in an iframe", async (t) => {
  const page = await openDeck(
    t,
    '<section><iframe src="/embed.html#init=random&layout=slide" data-steps="8" width="900" height="600"></iframe></section>',
  );
  const frame = page.frameLocator("iframe");
  await settled(frame.locator('mix-scope[step="0"]'));
  for (const _ of [1, 2, 3]) await frame.getByRole("button", { name: "Next half-step" }).click();
  await page.waitForFunction(() => Reveal.getIndices().f === 2);
  await page.keyboard.press("PageDown");
  await frame.locator('mix-scope[step="4"]').waitFor();
});
