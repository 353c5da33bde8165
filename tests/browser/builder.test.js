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
  for (const name of ["weights", "phase"]) await form.getByLabel(name, { exact: true }).uncheck();
  for (const name of ["Autoplay", "Loop"]) await form.getByLabel(name).check();
  const previewed = await snapshotOf(dialog.locator("mix-scope"));
  assert.deepEqual([previewed.rowCount, previewed.step], [150, 3]);

  const { figures, script } = await outputsOf(t, page, dialog);
  for (const part of ['panels="points likelihood"', 'theme="dark"', 'autoplay="on"', 'loop="on"'])
    assert.ok(script.includes(part), part);
  for (const figure of figures) {
    assert.deepEqual(await snapshotOf(figure), previewed);
    assert.equal(await figure.locator(".phases").count(), 0);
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

const NAMES = "density covariance gaussian generator digits kmeans select bound pitfalls by-hand landscape gaps".split(
  " ",
);

for (const name of NAMES) {
  test(`the embed of ${name} is compact, and its frame is whole in a column and on a phone`, async (t) => {
    const page = await openPost(t, `<mix-scope figure="${name}"></mix-scope>`, {
      viewport: { width: 1280, height: 900 },
    });
    const dialog = await openBuilder(page);
    const [script, frame] = await dialog.locator("textarea").evaluateAll((boxes) => boxes.map(({ value }) => value));
    assert.ok(script.length < 50_000, `${script.length}`);
    await page.goto(await serve({ "/": `<body style="margin:0">${frame}` }));
    const figure = page.frameLocator("iframe").locator("mix-scope");
    for (const width of [680, 340]) {
      await page.setViewportSize({ width, height: 900 });
      await figure.evaluate(async (element) => {
        await new Promise(requestAnimationFrame);
        await Object.assign(element, { step: "end" }).ready;
      });
      const { height, hidden, zoom } = await figure.evaluate(({ shadowRoot }) => {
        const parts = [document.documentElement, shadowRoot.querySelector(".root")];
        const sheet = shadowRoot.querySelector(".picture > div");
        const zoom = sheet.offsetWidth / Number.parseFloat(sheet.style.aspectRatio);
        return { height: innerHeight, hidden: parts.map((part) => part.scrollHeight - part.clientHeight), zoom };
      });
      assert.deepEqual(hidden, [0, 0]);
      // On a phone the three tables of by-hand stand one under another, and no screen holds them.
      const isCompact = height <= 800 || (name === "by-hand" && width < 600);
      assert.ok(isCompact && zoom > 0.7, `${width}: ${height} tall, at ${zoom}`);
    }
  });
}

test("a wrong seed goes into no output, Copied is of the present snippet, and the folder is remembered", async (t) => {
  const page = await openPost(t, "<mix-scope></mix-scope>", { permissions: ["clipboard-write"] });
  const dialog = await openBuilder(page);
  const seed = async (value) => {
    await dialog.getByRole("textbox", { name: "Seed" }).fill(value);
    await page.keyboard.press("Tab");
  };
  await dialog.getByLabel("Address").fill("https://example.org/em/");
  await dialog.getByRole("button", { name: "Copy" }).first().click();
  await dialog.getByRole("button", { name: "Copied" }).waitFor();
  await seed("abc");
  assert.match(await dialog.locator(".form .message").textContent(), /"seed" is "abc"/);
  assert.equal(await dialog.locator("textarea").count(), 0);
  assert.ok(await dialog.getByRole("button", { name: "Download" }).isDisabled());
  await seed("2");
  assert.match(await dialog.getByLabel("Script,").inputValue(), /seed="2"/);
  assert.equal(await dialog.getByRole("button", { name: "Copied" }).count(), 0);

  await page.reload();
  assert.match(await (await openBuilder(page)).getByLabel("Script,").inputValue(), /example.org\/em\/mixscope.js/);
});

test("the one file has every digit that it offers, and the licence notices", async (t) => {
  const page = await openPost(t, '<mix-scope figure="digits"></mix-scope>');
  const dialog = await openBuilder(page);
  await dialog.getByRole("checkbox", { name: "digits", exact: true }).check();
  const { alone } = await outputsOf(t, page, dialog);
  await alone.getByRole("button", { name: "8", exact: true }).click();
  assert.equal((await snapshotOf(alone.locator("mix-scope"))).rowCount, 600);
  assert.equal(alone.requested.length, 1);
  assert.match(await alone.locator("#notices").textContent(), /plotters.*CC BY-SA 3\.0/s);
});
