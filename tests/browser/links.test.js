import assert from "node:assert/strict";
import { test } from "node:test";
import { assertClose, readJson } from "../node/support.js";
import { button, drag, line, openLesson, press, settled, until } from "./driving.js";
import { newPage, pictureOf, snapshotOf } from "./support.js";

test("every link in the prose sets its figure, and brings the picture into view", async (t) => {
  const page = await openLesson(t, "", { viewport: { width: 390, height: 800 } });
  for (const link of await page.locator('a[href*="="]').all()) {
    const href = await link.getAttribute("href");
    const parts = [...new URLSearchParams(href.slice(1))].map(([key, value]) => [...key.split("."), value]);
    const figure = page.locator(`#${parts[0][0]}`);
    await link.click();
    const snapshot = await snapshotOf(figure);
    const plays = href.includes("autoplay");
    if (plays) await button(figure, "Pause").waitFor();
    for (const [, name, value] of parts.filter(([, name]) => !plays || !["autoplay", "step"].includes(name))) {
      assert.equal(await figure.getAttribute(name), value, href);
    }
    if (href.includes("step=end")) assert.ok(snapshot.ended && snapshot.step === snapshot.lastStep, href);
    const { y } = await figure.getByRole("img").boundingBox();
    assert.ok(y >= 0 && y < 600, `${href} leaves the picture at ${y}`);
    assert.equal(await page.getByRole("alert").count(), 0, href);
  }
});

test("every entry of the contents has its section", async (t) => {
  const page = await openLesson(t);
  const links = await page.locator("nav a").evaluateAll((links) => links.map((link) => [link.hash, link.textContent]));
  assert.equal(links.length, await page.locator("section").count());
  for (const [hash, title] of links) assert.equal(await page.locator(`${hash} h2`).textContent(), title);
});

test("a copied address reopens the same pictures", async (t) => {
  const page = await openLesson(t);
  const [points, digits] = [page.locator("#points"), page.locator("#digits")];
  await Promise.all([points, digits].map(snapshotOf));
  for (const name of ["Increase K", "New seed", "Next half-step"]) await press(digits, name);
  for (const name of ["iris", "paint"]) await press(points, name);
  await drag(button(points, "Paint points"), line([0.3, 0.1], [0.6, 0.2]));
  await snapshotOf(points);
  for (const name of ["Next half-step", "Next half-step"]) await press(points, name);
  await page.waitForURL(/points\.step=2/);

  const copy = await newPage(t);
  await copy.goto(page.url());
  await snapshotOf(copy.locator("#points"));
  assert.ok(Math.abs((await copy.locator("#points").boundingBox()).y) < 50, "the last one used is in view");
  for (const id of ["#points", "#digits"]) {
    assert.deepEqual(await settled(copy.locator(id)), await settled(page.locator(id)));
    assert.ok((await pictureOf(copy.locator(id))) === (await pictureOf(page.locator(id))), id);
  }
});

for (const fragment of [
  "#points.k=3&points.step=banana",
  "#points.k=3&nowhere.k=2",
  "#points.k=3&points.se",
  "#points.k=3&points.src=points.csv",
  "#points.k=3&points.means=1,2,3",
  "#points.k=3&points.means=1,2,3&bound.step=1",
]) {
  test(`the damaged link ${fragment} opens the defaults and says so`, async (t) => {
    const page = await openLesson(t, fragment);
    await page.getByText("This link is damaged").waitFor();
    assert.equal((await snapshotOf(page.locator("#points"))).weights.length, 2);
    await page.evaluate(() => (location.hash = "#points.k=4"));
    await until(page.locator("#points"), (element) => element.snapshot.weights.length === 4);
    assert.equal(await page.getByRole("alert").count(), 0);
  });
}

test("every link of the first release shows the numbers that it showed then", async (t) => {
  const page = await openLesson(t);
  for (const { link, id, step, weights, logLikelihood } of readJson("tests/data/released/links.json")) {
    await page.evaluate(async (hash) => {
      const changed = new Promise((resolve) => addEventListener("hashchange", resolve, { once: true }));
      location.hash = hash;
      await changed;
    }, link);
    const snapshot = await snapshotOf(page.locator(`#${id}`));
    assertClose(
      [snapshot.step, snapshot.weights, snapshot.logLikelihood ?? 0],
      [step, weights, logLikelihood ?? 0],
      link,
    );
  }
});

test("a new address is followed even if the page rewrites it first", async (t) => {
  const page = await openLesson(t);
  await snapshotOf(page.locator("#points"));
  await page.evaluate(() => {
    location.hash = "#points.k=5";
    history.replaceState(null, "", "#points.k=3");
    return new Promise((resolve) => addEventListener("hashchange", () => resolve()));
  });
  assert.equal(await page.locator("#points").getAttribute("k"), "5");
});

test("Back undoes a link, brings back painted points and returns to the sentence, and Forward redoes it", async (t) => {
  const page = await openLesson(t, "", { viewport: { width: 1366, height: 650 } });
  const [figure, other, link] = [
    page.locator("#points"),
    page.locator("#bound"),
    page.getByRole("link", { name: "two moons" }),
  ];
  await snapshotOf(figure);
  await press(figure, "paint");
  await drag(button(figure, "Paint points"), line([0.3, 0.3], [0.6, 0.3]));
  const painted = await settled(figure);
  await link.evaluate((link) => link.scrollIntoView({ block: "center" }));
  const { y } = await link.boundingBox();
  await link.click();
  assert.equal((await settled(figure)).rowCount, 400);
  await other.evaluate((element) => element.ready.then(() => element.shadowRoot.querySelector(".next").click()));

  await page.goBack();
  assert.deepEqual(await settled(figure), painted);
  assert.ok(Math.abs((await link.boundingBox()).y - y) < 5);
  assert.equal((await snapshotOf(other)).step, 1);
  await page.goForward();
  assert.equal((await settled(figure)).rowCount, 400);
});

test("a reload and a copied address keep the reader's section, with her changes", async (t) => {
  const page = await openLesson(t);
  await snapshotOf(page.locator("#points"));
  await press(page.locator("#points"), "Increase K");
  await page.getByRole("link", { name: "Why EM works" }).click();
  await page.waitForURL(/points\.k=3.*at=why/);
  const copy = await newPage(t);
  await copy.goto(page.url());
  await page.reload();
  for (const opened of [page, copy]) {
    assert.equal((await snapshotOf(opened.locator("#points"))).weights.length, 3);
    await snapshotOf(opened.locator("#bound"));
    assert.ok(Math.abs((await opened.locator("#why").boundingBox()).y) < 50);
  }
});
