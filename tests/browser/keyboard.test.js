/** The Tab key reaches everything, and the focus is never lost from sight. */

import assert from "node:assert/strict";
import { test } from "node:test";
import { button, drawAll, openFigure, openLesson } from "./driving.js";
import { everySlide, fillWorkbench, focusOf, LAPTOP, openDialog, tabStops } from "./inspecting.js";
import { openPost, snapshotOf } from "./support.js";

const faultsOf = (stops) => stops.flatMap(({ faults }) => faults);

/** The controls that Tab passed by. The arrow keys reach the rest of a row of images or of radio buttons. */
const missedIn = (part) =>
  part
    .locator('a[href], button:not([tabindex="-1"]), input:not([type=radio]), select, textarea, summary')
    .filter({ visible: true })
    .evaluateAll((all) => all.filter(({ wasFocused }) => !wasFocused).map(({ outerHTML }) => outerHTML));

test("Tab visits every control of the lesson and the workbench, in sight", async (t) => {
  const page = await openLesson(t, "", LAPTOP);
  await drawAll(page);
  await fillWorkbench(page.locator("#workbench"));
  await page.locator("h1").click();
  const stops = await tabStops(page);
  assert.deepEqual(faultsOf(stops), []);
  assert.deepEqual(await missedIn(page.locator("body")), []);
});

test("the first Tab loads the lazy figures, which it would otherwise leap over", async (t) => {
  const page = await openPost(
    t,
    '<p style="height:5000px"><a href="/">Top</a></p><mix-scope loading="lazy"></mix-scope>',
  );
  await page.evaluate(() => new Promise(requestAnimationFrame));
  assert.equal(await page.getByRole("button").count(), 0);
  await page.keyboard.press("Tab");
  await page.locator("mix-scope:state(drawn)").waitFor();
  await page.keyboard.press("Tab");
  assert.equal((await focusOf(page)).name, "Old Faithful");
});

test("on each slide, Tab visits that slide's controls and no others", async (t) => {
  const page = await openLesson(t, "slides.html", LAPTOP);
  for await (const [index, slide] of everySlide(page)) {
    await page.mouse.click(100, 85);
    assert.deepEqual(faultsOf(await tabStops(page)), [], `slide ${index}`);
    assert.deepEqual(await missedIn(slide), [], `slide ${index}`);
  }
});

for (const name of ["Export", "Embed"]) {
  test(`the ${name} dialog takes the focus, keeps it in sight, and gives it back`, async (t) => {
    const figure = await openFigure(t, "", LAPTOP);
    const page = figure.page();
    const dialog = await openDialog(figure, name);
    const stops = [await focusOf(page), ...(await tabStops(page))];
    assert.deepEqual(faultsOf(stops), []);
    assert.deepEqual(await missedIn(dialog), []);
    await page.keyboard.press("Tab");
    assert.ok([...stops, await focusOf(page)].every(({ isInDialog }) => isInDialog));

    for (const close of [() => page.keyboard.press("Escape"), () => button(dialog, "Close").press("Enter")]) {
      await close();
      await figure.locator("dialog").waitFor({ state: "detached" });
      const { name: focused, faults } = await focusOf(page);
      assert.deepEqual([focused, faults], [name, []]);
      await openDialog(figure, name);
    }
  });
}

test("two quick presses open one dialog, which closes if its figure leaves the page", async (t) => {
  const figure = await openFigure(t, "");
  await button(figure, "Export").evaluate((button) => [button.click(), button.click()]);
  await figure.locator("dialog").first().waitFor();
  assert.equal(await figure.locator("dialog").count(), 1);
  await figure.evaluate((element) => element.parentNode.append(element));
  await figure.locator("dialog").waitFor({ state: "detached" });
});

test("presenter mode keeps the focus, and gives it back", async (t) => {
  const figure = await openFigure(t, "", LAPTOP);
  const page = figure.page();
  await page.evaluate(() => document.body.insertAdjacentHTML("beforeend", '<a href="/">Behind</a>'));
  await button(figure, "Present").press("Enter");
  await page.waitForFunction(() => document.fullscreenElement);
  await button(figure, "Leave").waitFor();
  assert.deepEqual(faultsOf(await tabStops(page)), []);
  await button(figure, "Leave").press("Enter");
  await button(figure, "Present").waitFor();
  await page.waitForFunction(() => !document.fullscreenElement);
  await snapshotOf(figure);
  const { name, faults } = await focusOf(page);
  assert.deepEqual([name, faults], ["Present", []]);
});

test("where the full screen is refused, the page behind presenter mode is out of reach", async (t) => {
  const figure = await openFigure(t, "", LAPTOP);
  const page = figure.page();
  await page.evaluate(() => {
    Object.defineProperty(document, "fullscreenEnabled", { value: false });
    document.body.insertAdjacentHTML("beforeend", '<a href="/">Behind</a>');
  });
  await button(figure, "Present").press("Enter");
  await snapshotOf(figure);
  const stops = [...(await tabStops(page)), ...(await tabStops(page))];
  assert.ok(stops.some(({ name }) => name === "Leave") && stops.every(({ isInDialog }) => isInDialog));
  assert.deepEqual(faultsOf(stops), []);
});
