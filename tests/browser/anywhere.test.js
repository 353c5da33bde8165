/** The element on other people's pages: old browsers, inlined scripts, frameworks, themes and policies. */

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { buildSync } from "esbuild";
import { button, openFigure, press, settled, until } from "./driving.js";
import { newPage, openPost, post, serve, snapshotOf } from "./support.js";

const NAMES = "density covariance gaussian generator digits kmeans select bound pitfalls by-hand landscape gaps".split(
  " ",
);
const SCRIPT = readFileSync("dist/mixscope.js", "utf8");
const script = (body) => ({ body, headers: { "content-type": "text/javascript" } });

test("a browser that has no :state() steps a figure", async (t) => {
  const page = await newPage(t);
  await page.addInitScript(() => {
    const { supports } = CSS;
    CSS.supports = (rule) => !rule.includes(":state") && supports(rule);
    CustomStateSet.prototype.add = () => document.createElement("not a name");
  });
  await page.goto(await serve({ "/": post('<mix-scope init="random" step="1"></mix-scope>') }));
  await settled(page.locator("mix-scope"));
  assert.equal((await press(page.locator("mix-scope"), "Next half-step")).step, 2);
});

for (const lack of [
  "Document.prototype.adoptedStyleSheets",
  "DecompressionStream",
  "AbortSignal.prototype.throwIfAborted",
]) {
  test(`a browser without ${lack} shows the still picture, or a sentence`, async (t) => {
    const page = await newPage(t);
    await page.addInitScript(`delete ${lack}`);
    await page.goto(
      await serve({ "/": post("<mix-scope><p>A still picture</p></mix-scope><mix-scope>\n</mix-scope>") }),
    );
    await page.getByText("A still picture").waitFor();
    const heights = await page
      .locator("mix-scope")
      .evaluateAll((all) => all.map((one) => one.getBoundingClientRect().height));
    assert.ok(
      heights.every((height) => height > 10),
      `${heights}`,
    );
    assert.equal(await page.getByText("needs a newer browser").count(), 2);
  });
}

const WAYS = {
  inlined: `<script>${SCRIPT}</script>`,
  "in a data address": `<script src="data:text/javascript;base64,${btoa(SCRIPT)}"></script>`,
  "as a module": '<script type="module" src="/far/mixscope.js"></script>',
};
for (const [way, tag] of Object.entries(WAYS)) {
  test(`mixscope.js alone, ${way}, shows every figure`, async (t) => {
    const page = await newPage(t);
    const figures = NAMES.map((name) => `<mix-scope figure="${name}"></mix-scope>`).join("");
    await page.goto(await serve({ "/": tag + figures, "/far/mixscope.js": script(SCRIPT) }, "/nothing"));
    for (const figure of await page.locator("mix-scope").all())
      assert.ok((await snapshotOf(figure)).weights.length > 0);
    assert.equal(page.requested.length, way === "as a module" ? 2 : 1);
  });
}

test("a module that another imports finds the files beside it", async (t) => {
  const page = await newPage(t);
  const body =
    '<script type="module">import "/far/mixscope.js"</script><mix-scope figure="digits" digits="1,7"></mix-scope>';
  await page.goto(await serve({ "/": body }, "/far"));
  assert.equal((await snapshotOf(page.locator("mix-scope"))).rowCount, 600);
});

test("an inlined script offers nothing that needs a file, and names a file that an attribute needs", async (t) => {
  const page = await newPage(t, { allow: /404/ });
  const figures =
    '<mix-scope figure="digits"></mix-scope><mix-scope figure="generator"></mix-scope><mix-scope figure="workbench"></mix-scope>';
  await page.goto(await serve({ "/": WAYS.inlined + figures }, "/nothing"));
  for (const figure of (await page.locator("mix-scope").all()).slice(0, 2)) await snapshotOf(figure);
  for (const name of ["8", "Export", "Embed"]) assert.equal(await button(page, name).count(), 0, name);
  assert.match(await page.getByRole("alert").textContent(), /needs mixscope-extra.js.*Add a script tag/);
});

test("under a bundler, the element is defined at once and loads its other files as chunks", async (t) => {
  const contents = 'import "mixscope/element"; globalThis.wasDefined = Boolean(customElements.get("mix-scope"));';
  const options = { bundle: true, splitting: true, format: "esm", minify: true, outdir: "/", write: false };
  const { outputFiles } = buildSync({ stdin: { contents, resolveDir: "." }, ...options });
  const files = Object.fromEntries(outputFiles.map(({ path, text }) => [path.replace(/.*[\\/]/, "/"), script(text)]));
  const body =
    '<script type="module" src="/stdin.js"></script><mix-scope figure="digits" digits="1,7" count="100"></mix-scope>';
  const page = await newPage(t);
  await page.goto(await serve({ ...files, "/": body }, "/nothing"));
  const figure = page.locator("mix-scope");
  assert.equal((await snapshotOf(figure)).rowCount, 100);
  assert.equal(page.requested.filter((url) => /mnist|extra/.test(url)).length, 1);
  assert.deepEqual(await figure.evaluate(async (element) => [wasDefined, (await element.export("png")).type]), [
    true,
    "image/png",
  ]);
});

test("properties and attributes agree, before and after the script has loaded", async (t) => {
  const attributes = 'figure="kmeans" k="2" points="0,0 1,1 0,1 8,8 9,9 8,9" means="0,0,1,1" loop="on" step="end"';
  const properties = `{ step: "end", figure: "kmeans", k: 2, points: [[0, 0], [1, 1], [0, 1], [8, 8], [9, 9], [8, 9]],
    means: [0, 0, 1, 1], loop: true, autoplay: false, seed: undefined }`;
  const page = await newPage(t);
  const body = `<mix-scope ${attributes}></mix-scope><mix-scope id="early"></mix-scope><script>Object.assign(early, ${properties})</script>
    <script src="/mixscope.js"></script><script>document.body.append(Object.assign(document.createElement("mix-scope"), ${properties}))</script>`;
  await page.goto(await serve({ "/": body }));
  const [first, ...others] = await page.locator("mix-scope").all();
  const attributesOf = (figure) =>
    figure.evaluate(({ attributes }) =>
      [...attributes]
        .filter(({ name }) => name !== "id")
        .map(({ name, value }) => name + value)
        .sort(),
    );
  const expected = await settled(first);
  assert.ok(expected.step > 0);
  for (const other of others)
    assert.deepEqual([await settled(other), await attributesOf(other)], [expected, await attributesOf(first)]);

  for (const [step, shown] of [
    ["1", 1],
    ["end", expected.lastStep],
    [null, 0],
    [2, 2],
  ]) {
    await first.evaluate((element, step) => Object.assign(element, { step }), step);
    assert.equal((await settled(first)).step, shown);
  }
  await first.evaluate((element) => Object.assign(element, { step: "last" }));
  assert.match(await first.getByRole("alert").textContent(), /"step" is "last"/);
});

const isDark = ({ shadowRoot }) =>
  shadowRoot.querySelector(".picture canvas").getContext("2d").getImageData(0, 0, 1, 1).data[0] < 50;
const isLight = ({ shadowRoot }) =>
  shadowRoot.querySelector(".picture canvas").getContext("2d").getImageData(0, 0, 1, 1).data[0] > 200;

test("a white page gets a light figure on a dark computer, also in a frame", async (t) => {
  const page = await openPost(t, '<mix-scope></mix-scope><iframe src="/embed.html"></iframe>', { colorScheme: "dark" });
  for (const host of [page, page.frameLocator("iframe")]) {
    await snapshotOf(host.locator("mix-scope"));
    assert.ok(await host.locator("mix-scope").evaluate(isLight));
  }
});

const SWITCHES = {
  "a class": [".night { background: oklch(20% 0 0); color: #eee }", () => document.body.classList.toggle("night")],
  "a slow background alone": [
    "body { background: #fff; transition: 0.2s } [data-night] body { background: #111 }",
    () => document.documentElement.toggleAttribute("data-night"),
  ],
  "color-scheme": [".night { color-scheme: dark }", () => document.documentElement.classList.toggle("night")],
  "a style sheet": [
    "",
    () => {
      const sheet = document.querySelector("style");
      sheet.textContent = sheet.textContent ? "" : "body { background: linear-gradient(#000, #123); color: #fff }";
    },
  ],
};
for (const [name, [css, flip]] of Object.entries(SWITCHES)) {
  test(`the figure follows a page's own switch, by ${name}`, async (t) => {
    const figure = await openFigure(t, "");
    await figure.evaluate((_, css) => document.head.insertAdjacentHTML("beforeend", `<style>${css}</style>`), css);
    for (const look of [isDark, isLight]) {
      await figure.page().evaluate(flip);
      await until(figure, look);
    }
  });
}

test("where a page demands Trusted Types, the digits, the worker and the second script all load", async (t) => {
  const page = await newPage(t);
  const headers = {
    "content-security-policy": /^(require-trusted-types-for.*)$/m.exec(readFileSync("docs/embedding.md", "utf8"))[1],
  };
  const body = post('<mix-scope figure="digits" digits="1,7"></mix-scope><mix-scope figure="workbench"></mix-scope>');
  await page.goto(await serve({ "/": { body, headers } }));
  for (const figure of await page.locator("mix-scope").all()) assert.ok((await snapshotOf(figure)).rowCount > 300);
  assert.equal(page.workers().length, 2);
});

test("a frame follows a dark page of its own origin", async (t) => {
  const page = await openPost(
    t,
    '<style>html { background: #111; color: #eee }</style><iframe src="/embed.html"></iframe>',
  );
  const figure = page.frameLocator("iframe").locator("mix-scope");
  await snapshotOf(figure);
  assert.ok(await figure.evaluate(isDark));
});

test("a figure plays on while a framework writes each step back to it", async (t) => {
  const figure = await openFigure(t, 'init="random" iterations="2"');
  await figure.evaluate((element) => {
    element.addEventListener("mixscope-step", ({ detail }) =>
      queueMicrotask(() => Object.assign(element, { step: detail.step })),
    );
    element.play();
  });
  await until(figure, (element) => element.step === 4);
});
