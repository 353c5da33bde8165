/** Whatever goes wrong in the workbench, the user's table and fit are not lost. */

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { csvOf, groups, noise, openBench, range } from "./bench.js";
import { newPage, pictureOf, serve, snapshotOf } from "./support.js";

const mine = csvOf([["x", "y", "z"], ...groups(40).map((row, at) => [...row, noise(at + 0.25)])]);
const slow = csvOf(range(60_000, (at) => [noise(at), noise(at + 0.5)]));
/** Quick to fit, but BIC takes a minute to compare its models. */
const wide = csvOf(range(5000, (at) => range(24, (column) => noise(at + column / 24))));

test("after files opened by mistake, one press brings back the table, its columns and its fit", async (t) => {
  const { figure, load, pick, press, kindOf, once, download } = await openBench(t, 'k="3"');
  await load("mine.csv", mine);
  await kindOf("z").selectOption("ignored");
  await press("Decrease K");
  const before = [
    await once(({ means }) => `${[means.length, means[0].length]}` === "2,2"),
    await download("Rows with"),
  ];
  await pick("note.txt", "milk 2.5\neggs 2.5\ntea 2.5\n");
  await figure.locator(".stage [role=alert]").waitFor();
  assert.equal(await figure.locator("canvas").first().isVisible(), false);
  await load("other.csv", csvOf(groups(12)));
  await press("Increase K");
  await press("Back to mine.csv");
  assert.deepEqual([await once(({ rowCount }) => rowCount === 40), await download("Rows with")], before);
});

test("the first press of Cancel goes back to the last fit, which can be saved", async (t) => {
  const { figure, load, pick, press, sees, download } = await openBench(t, 'k="1" starts="100" tolerance="0"');
  await load("large.csv", slow);
  const state = async () => [await snapshotOf(figure), await pictureOf(figure), await download("Model")];
  const cancel = async () => {
    await figure
      .locator(".progress", { hasText: /Fitting|Comparing/ })
      .getByRole("button")
      .click();
    await figure.locator("progress").waitFor({ state: "detached" });
  };
  const before = await state();
  for (const button of ["Let BIC choose", "Increase K"]) {
    await press(button);
    await cancel();
    assert.deepEqual(await state(), before);
  }

  await load("mine.csv", mine);
  await press("Increase K");
  const small = await state();
  await pick("again.csv", slow);
  await cancel();
  await sees("The fit was cancelled");
  assert.deepEqual(await state(), small);
  assert.equal(await figure.locator(".tally b").textContent(), "mine.csv");
});

test("reading can be cancelled", async (t) => {
  const { figure, page, pick, press, download } = await openBench(t);
  const before = await download("Model");
  await page.route("**/mixscope-workbook.js", () => {});
  await pick("nests.xlsx", readFileSync("tests/data/files/nests.xlsx"));
  await press("Cancel");
  assert.equal(await download("Model"), before);
  assert.equal(await figure.locator("progress").count(), 0);
});

test("an older encoding is asked for, and correcting the reading keeps the kinds", async (t) => {
  const { figure, pick, press, load, download, kinds, kindOf, once } = await openBench(t, 'k="1"');
  for (const [file, offer, word] of [
    ["windows-1252.csv", /^Western/, "Köln"],
    ["shift-jis.csv", /^Japanese/, "東京"],
  ]) {
    await pick(file, readFileSync(`tests/data/files/${file}`));
    await press(offer);
    await figure.locator(".tally b", { hasText: file }).waitFor();
    await snapshotOf(figure);
    assert.ok((await download("Rows with")).includes(word));
  }
  await load("mine.csv", mine);
  await kindOf("y").selectOption("ignored");
  await figure.getByText("Correct the reading").click();
  await figure.getByLabel("Skip lines").fill("2");
  await figure.getByLabel("Skip lines").blur();
  await once(({ rowCount }) => rowCount === 39);
  assert.deepEqual(await kinds(), ["measurement", "ignored", "measurement"]);
});

test("in the lesson, progress is in view, a reload asks first, and its link is whole", async (t) => {
  const page = await newPage(t, { viewport: { width: 390, height: 700 } });
  await page.goto(`${await serve()}/index.html#points.k=3&workbench.k=4`);
  const figure = page.locator("#workbench");
  assert.equal((await snapshotOf(figure)).weights.length, 4);
  await figure
    .locator("input[type=file]")
    .setInputFiles({ name: "a.csv", mimeType: "text/csv", buffer: Buffer.from(wide) });
  await figure.locator(".tally b", { hasText: "a.csv" }).waitFor();
  await snapshotOf(figure);
  await figure.getByRole("button", { name: "Let BIC choose" }).click();
  for (const part of [".drop", "canvas", ".downloads"]) {
    await figure
      .locator(part)
      .first()
      .evaluate((element) => element.scrollIntoView());
    const { y, height } = await figure.getByRole("button", { name: "Cancel" }).boundingBox();
    assert.ok(y >= 0 && y + height <= 700, `${part}: ${y}`);
  }

  const asked = [];
  page.on("dialog", (dialog) => asked.push(dialog.type()) && dialog.accept());
  await page.reload();
  assert.deepEqual(asked, ["beforeunload"]);
  assert.equal((await snapshotOf(figure)).weights.length, 4);
  assert.deepEqual(
    [await page.locator("#notice").isVisible(), await page.locator("#points").getAttribute("k")],
    [false, "3"],
  );
});
