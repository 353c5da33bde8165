import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { fit } from "mixscope";
import { openDialog } from "./inspecting.js";
import { newPage, openPost, pictureOf, post, serve, snapshotOf } from "./support.js";

const BOTH = '<mix-scope figure="gaussian" init="random"></mix-scope><mix-scope figure="digits"></mix-scope>';

/** Steps both main figures with their buttons, and returns their snapshots. */
async function runBoth(frame) {
  const snapshots = [];
  for (const name of ["gaussian", "digits"]) {
    const figure = frame.locator(`mix-scope[figure=${name}]`).first();
    const start = await pictureOf(figure);
    for (const _ of [1, 2]) await figure.getByRole("button", { name: "Next half-step" }).click();
    snapshots.push(await snapshotOf(figure));
    assert.equal(snapshots.at(-1).step, 2);
    assert.notEqual(await pictureOf(figure), start);
    assert.equal(await figure.getByRole("button", { name: "Play" }).evaluate((button) => button.offsetWidth), 46);
  }
  return snapshots;
}

const HOSTS = {
  async "file://"(page, t) {
    const folder = mkdtempSync(join(tmpdir(), "mixscope-"));
    t.after(() => rmSync(folder, { recursive: true }));
    writeFileSync(join(folder, "post.html"), post(BOTH, pathToFileURL(resolve("dist/mixscope.js"))));
    await page.goto(`${pathToFileURL(join(folder, "post.html"))}`);
    return page;
  },
  async "a sandboxed iframe"(page) {
    await page.goto(
      await serve({
        "/": '<iframe sandbox="allow-scripts" src="/post" width="950" height="2200"></iframe>',
        "/post": post(BOTH),
      }),
    );
    return page.frameLocator("iframe");
  },
  async "a script from another origin"(page) {
    await page.goto(await serve({ "/": post(BOTH, `${await serve()}/mixscope.js`) }));
    return page;
  },
  async "an iframe from another origin"(page) {
    const other = (await serve({ "/post": post(BOTH) })).replace("127.0.0.1", "localhost");
    await page.goto(await serve({ "/": `<iframe src="${other}/post" width="950" height="2200"></iframe>` }));
    return page.frameLocator("iframe");
  },
  async "the policy in the manual"(page) {
    const policy = /^Content-Security-Policy: (.*)$/m.exec(readFileSync("docs/embedding.md", "utf8"))[1];
    await page.goto(await serve({ "/": { body: post(BOTH), headers: { "content-security-policy": policy } } }));
    return page;
  },
};

let usual;
async function usualSnapshots(t) {
  usual ??= await runBoth(await openPost(t, BOTH));
  return usual;
}

for (const [name, open] of Object.entries(HOSTS)) {
  test(`both main figures give the usual numbers with ${name}, and ask no other host for anything`, async (t) => {
    const page = await newPage(t, { viewport: { width: 1000, height: 2300 } });
    assert.deepEqual(await runBoth(await open(page, t)), await usualSnapshots(t));
    assert.deepEqual(
      page.requested.filter((url) => !/^(file:|http:\/\/(127\.0\.0\.1|localhost):)/.test(url)),
      [],
    );
  });
}

test("where a policy forbids workers, the figures run on the main thread", async (t) => {
  const page = await newPage(t, { allow: /worker from 'blob:/ });
  const headers = {
    "content-security-policy": "default-src 'none'; img-src 'self'; script-src 'self' 'wasm-unsafe-eval'",
  };
  await page.goto(await serve({ "/": { body: post(BOTH), headers } }));
  assert.deepEqual(await runBoth(page), await usualSnapshots(t));
  assert.equal(page.workers().length, 0);
});

test("where a policy allows workers but no WebAssembly, the fallback content shows", async (t) => {
  const page = await newPage(t, { allow: /WebAssembly/ });
  const body = post('<mix-scope points="1,2 3,4 5,7" k="1"><p>A still picture</p></mix-scope>');
  await page.goto(await serve({ "/": { body, headers: { "content-security-policy": "script-src 'self' blob:" } } }));
  await page.getByText("A still picture").waitFor();
});

test("where a policy forbids WebAssembly, the fallback content shows", async (t) => {
  const page = await newPage(t, { allow: /worker from 'blob:/ });
  const body = post('<mix-scope figure="digits"><p>A still picture</p></mix-scope>');
  await page.goto(
    await serve({ "/": { body, headers: { "content-security-policy": "script-src 'self'" } }, "/free": body }),
  );
  await page.getByText("A still picture").waitFor();
  await page.goto(`${page.url()}free`);
  await snapshotOf(page.locator("mix-scope"));
  assert.equal(await page.getByText("A still picture").isVisible(), false);
});

test("ten figures share one download and one worker, even if the script is there twice", async (t) => {
  const names = "density covariance gaussian generator digits kmeans select bound pitfalls digits".split(" ");
  const page = await openPost(t, names.map((name) => `<mix-scope figure="${name}"></mix-scope>`).join(""));
  for (const figure of await page.locator("mix-scope").all()) assert.ok((await snapshotOf(figure)).ended);
  assert.deepEqual(
    page.requested.map((url) => new URL(url).pathname).filter((path) => path.endsWith(".js")),
    ["/mixscope.js"],
  );

  await page.addScriptTag({ url: "/mixscope.js" });
  await page.evaluate(() => document.body.insertAdjacentHTML("afterbegin", '<mix-scope k="3"></mix-scope>'));
  assert.equal((await snapshotOf(page.locator("mix-scope").first())).weights.length, 3);
  assert.equal(page.workers().length, 1);
});

for (const name of ["gaussian", "digits"]) {
  test(`a post with one ${name} figure downloads at most 350 kB gzipped`, async (t) => {
    const body = `<mix-scope figure="${name}"></mix-scope>`;
    const page = await openPost(t, body);
    await snapshotOf(page.locator("mix-scope"));
    const files = page.requested
      .map((url) => new URL(url).pathname)
      .filter((path) => !["/post", "/favicon.ico"].includes(path));
    const sizes = [post(body), ...files.map((path) => readFileSync(`dist${path}`))].map(
      (content) => gzipSync(content).length,
    );
    assert.ok(sizes.reduce((sum, size) => sum + size) <= 350_000, `${files}: ${sizes}`);
  });
}

test("the script's global and the npm package both fit in a browser, with the same bits as in Node", async (t) => {
  const rows = Array.from({ length: 300 }, (_, row) => [Math.sin(row) + 4 * (row % 3), Math.cos(7 * row)]);
  const library = { body: readFileSync("pkg/index.js"), headers: { "content-type": "text/javascript" } };
  const page = await newPage(t);
  await page.goto(await serve({ "/": post(""), "/library.js": library }));
  const models = await page.evaluate(async (rows) => {
    await mixscope.ready;
    const both = async ({ fit, fitAsync }) => [fit(rows, { k: 3 }).toJSON(), (await fitAsync(rows, { k: 3 })).toJSON()];
    return [...(await both(mixscope)), ...(await both(await import("/library.js")))];
  }, rows);
  for (const model of models) assert.deepEqual(model, fit(rows, { k: 3 }).toJSON());
  // One for each of the two scripts, and one for the package.
  assert.equal(page.workers().length, 3);
});

for (const [where, policy] of [
  ["with helpers", undefined],
  ["where workers are forbidden", "worker-src 'none'"],
  ["where a page demands Trusted Types", "require-trusted-types-for 'script'"],
]) {
  test(`a long fit has Node's bits ${where}`, async (t) => {
    const rows = Array.from({ length: 15_000 }, (_, row) =>
      [1, 2, 3, 5].map((by) => Math.sin(row * by * by) + (row % 3)),
    );
    const page = await newPage(t, { allow: /worker/i });
    const headers = policy ? { "content-security-policy": policy } : {};
    await page.goto(await serve({ "/": { body: post(""), headers } }));
    let started = 0;
    await page.evaluate(() => mixscope.ready);
    page.on("worker", () => started++);
    const model = await page.evaluate(
      async (rows) => (await mixscope.fitAsync(rows, { k: 5, threads: 3 })).toJSON(),
      rows,
    );
    assert.deepEqual(model, fit(rows, { k: 5 }).toJSON());
    // The library's own worker, and two helpers.
    if (policy?.startsWith("worker-src")) assert.equal(started, 0);
    else while (started < 3) await page.waitForEvent("worker");
  });
}

test("dist/ works under a sub-path: the lesson, its data, the second script, an embed and the lecture", async (t) => {
  const site = `${await serve({}, "/courses/ml%20101")}/courses/ml%20101/`;
  const page = await newPage(t);
  await page.goto(`${site}#digits.digits=1,7`);
  assert.equal((await snapshotOf(page.locator("#digits"))).rowCount, 600);
  assert.equal((await snapshotOf(page.locator("#workbench"))).rowCount, 344);
  const links = await page.locator("a[href]").evaluateAll((all) => all.map(({ href }) => href.split("#")[0]));
  for (const link of new Set(links.filter((link) => link.startsWith(new URL(site).origin))))
    assert.equal((await page.request.get(link)).status(), 200, link);

  const frame = await (await openDialog(page.locator("#digits"), "Embed")).getByLabel("Frame,").inputValue();
  await page.goto(await serve({ "/": frame }));
  assert.equal((await snapshotOf(page.frameLocator("iframe").locator("mix-scope"))).rowCount, 600);
  await page.goto(`${site}slides.html#/19`);
  assert.equal((await snapshotOf(page.locator("section.present mix-scope"))).rowCount, 600);
  for (const file of ["mixscope.js", "mixscope-extra.js", "data/mnist-00.js", "embed.html"])
    assert.ok(page.requested.includes(site + file), file);
});

test("offline.html is the whole lesson, alone in a folder", async (t) => {
  const folder = mkdtempSync(join(tmpdir(), "mixscope-"));
  t.after(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, "lesson.html"), readFileSync("dist/offline.html"));
  const page = await newPage(t);
  await page.goto(`${pathToFileURL(join(folder, "lesson.html"))}#digits.digits=1,7&digits.count=2000`);
  for (const figure of await page.locator("mix-scope").all()) assert.ok((await snapshotOf(figure)).weights.length > 0);
  assert.equal((await snapshotOf(page.locator("#digits"))).rowCount, 2000);
  assert.equal(
    await page.locator("#bound").evaluate(async (figure) => (await figure.export("svg")).type),
    "image/svg+xml",
  );
  assert.equal(page.requested.length, 1);
});
