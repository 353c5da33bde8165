import assert from "node:assert/strict";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { newPage, openPost, serve, snapshotOf } from "./support.js";

async function openBuilder(page) {
  await page.getByRole("button", { name: "Embed" }).click();
  await page.locator('.builder[aria-busy="false"]').waitFor();
  return page.getByRole("dialog");
}

/** The figures that the three outputs make in blank pages. */
async function outputsOf(t, page, dialog) {
  const [script, frame] = [
    await dialog.getByLabel("Script,").inputValue(),
    await dialog.getByLabel("Frame,").inputValue(),
  ];
  assert.equal(script.split("\n").length, 2);
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    dialog.getByRole("button", { name: "Download" }).click(),
  ]);
  const folder = mkdtempSync(join(tmpdir(), "mixscope-"));
  t.after(() => rmSync(folder, { recursive: true }));
  await download.saveAs(join(folder, "figure.html"));

  const origin = await serve({ "/script": script, "/frame": frame });
  const pages = [];
  for (const url of [`${origin}/script`, `${origin}/frame`, `${pathToFileURL(join(folder, "figure.html"))}`]) {
    pages.push(await newPage(t));
    await pages.at(-1).goto(url);
  }
  return {
    script,
    alone: pages[2],
    figures: [pages[0], pages[1].frameLocator("iframe"), pages[2]].map((host) => host.locator("mix-scope")),
  };
}

const FIGURES = {
  "painted points":
    '<mix-scope init="random" seed="4" k="3" covariance="diag" step="5" edits="3,90,0.2,2"></mix-scope>',
  "digits from beyond the first 600": '<mix-scope figure="digits" digits="1,7" count="200" k="2" step="4"></mix-scope>',
  "rows that were set as a property": `<mix-scope id="own" step="end"></mix-scope>
    <script>own.rows = Array.from({ length: 60 }, (_, row) => [Math.sin(row) + (row % 2) * 5, Math.cos(3 * row)])</script>`,
};

for (const [name, body] of Object.entries(FIGURES)) {
  test(`all three outputs show the figure's own snapshot: ${name}`, async (t) => {
    const page = await openPost(t, body);
    const expected = await snapshotOf(page.locator("mix-scope"));
    const { figures, alone } = await outputsOf(t, page, await openBuilder(page));
    for (const figure of figures) assert.deepEqual(await snapshotOf(figure), expected);
    assert.equal(alone.requested.length, 1);
  });
}

test("the builder's choices reach the preview and the outputs, and leave the figure alone", async (t) => {
  const page = await openPost(t, '<mix-scope id="source" init="random"></mix-scope>');
  const before = await snapshotOf(page.locator("#source"));
  const dialog = await openBuilder(page);
  const form = dialog.locator(".form");
  await form.getByLabel("Data", { exact: true }).selectOption("iris");
  for (const [label, value] of [
    ["Seed", "5"],
    ["Step", "3"],
  ]) {
    await form.getByRole("textbox", { name: label }).fill(value);
    await page.keyboard.press("Tab");
  }
  await form.getByLabel("Theme").selectOption("dark");
  for (const name of ["weights", "formulas"]) await form.getByLabel(name).uncheck();
  for (const name of ["Autoplay", "Loop"]) await form.getByLabel(name).check();
  const previewed = await snapshotOf(dialog.locator("mix-scope"));
  assert.deepEqual([previewed.rowCount, previewed.step], [150, 3]);

  const { figures, script } = await outputsOf(t, page, dialog);
  for (const part of ['panels="points likelihood"', 'theme="dark"', 'autoplay="on"', 'loop="on"'])
    assert.ok(script.includes(part), part);
  for (const figure of figures) {
    assert.deepEqual(await snapshotOf(figure), previewed);
    assert.equal(await figure.locator(".formulas").count(), 0);
  }
  assert.deepEqual(await snapshotOf(page.locator("#source")), before);
});

test("where WebAssembly is forbidden, the snippet shows a still picture", async (t) => {
  const page = await openPost(t, '<mix-scope figure="digits" step="end"></mix-scope>', { allow: /worker from 'blob:/ });
  const body = await (await openBuilder(page)).getByLabel("Script,").inputValue();
  await page.goto(await serve({ "/": { body, headers: { "content-security-policy": "script-src http:" } } }));
  const still = page.getByRole("img", { name: /3 master images/ });
  await still.waitFor();
  assert.equal(await still.evaluate((image) => image.decode().then(() => image.naturalWidth)), 560);
});

test("the workbench's outputs carry the table that was loaded into it", async (t) => {
  const page = await openPost(t, '<mix-scope figure="workbench" k="2"></mix-scope>');
  const figure = page.locator("mix-scope");
  await snapshotOf(figure);
  const lines = Array.from({ length: 40 }, (_, row) =>
    [Math.sin(row) + 6 * (row % 2), row === 5 ? "" : Math.cos(3 * row), "ab"[row % 2], "cde"[row % 3]].join(),
  );
  const buffer = Buffer.from(["<b>x</b>,y,side,site", ...lines].join("\n"));
  await figure.locator("input[type=file]").first().setInputFiles({ name: "mine.csv", mimeType: "text/csv", buffer });
  await page.waitForFunction(() => document.querySelector("mix-scope").snapshot.rowCount === 40);
  const expected = await snapshotOf(figure);
  const svg = await figure.evaluate(async (element) => (await element.export("svg")).text());
  assert.ok(svg.includes("&lt;b&gt;x&lt;/b&gt;") && !svg.includes("<b>"));

  const { figures } = await outputsOf(t, page, await openBuilder(page));
  for (const copy of figures) {
    assert.deepEqual(await snapshotOf(copy), expected);
    assert.equal(await copy.getByLabel("Kind of <b>x</b>").inputValue(), "measurement");
  }
});
