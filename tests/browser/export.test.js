import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { GifReader } from "omggif";
import { PNG } from "pngjs";
import yauzl from "yauzl";
import { newPage, openPost, pictureOf, post, serve, snapshotOf } from "./support.js";

const fromUrl = (url) => Buffer.from(url.split(",")[1], "base64");

async function exported(figure, format, options) {
  const read = async (element, [format, options]) => {
    const [blob, reader] = [await element.export(format, options), new FileReader()];
    await new Promise((resolve) => Object.assign(reader, { onload: resolve }).readAsDataURL(blob));
    return reader.result;
  };
  return fromUrl(await figure.evaluate(read, [format, options]));
}

/** The mean difference per channel over the rows that both have, and the share of pixels that differ plainly. */
function difference(a, b) {
  const length = Math.min(a.length, b.length);
  let [total, plain] = [0, 0];
  for (let at = 0; at < length; at++) {
    total += Math.abs(a[at] - b[at]);
    plain += Math.abs(a[at] - b[at]) > 100;
  }
  return { mean: total / length, plain: plain / length };
}

const shownPixels = async (figure) => PNG.sync.read(fromUrl(await pictureOf(figure)));

test("a PNG is the canvas, or has the size that is asked for", async (t) => {
  const figure = (await openPost(t, '<mix-scope init="random" step="3"></mix-scope>')).locator("mix-scope");
  const shown = await shownPixels(figure);
  const same = PNG.sync.read(await exported(figure, "png", { width: shown.width }));
  assert.equal(same.height, shown.height);
  assert.ok(difference(same.data, shown.data).mean < 0.1);
  const slide = PNG.sync.read(await exported(figure, "png", { width: 1920, height: 1080 }));
  assert.deepEqual([slide.width, slide.height], [1920, 1080]);
  await assert.rejects(exported(figure, "png", { width: 1e6 }), /width must be a whole number/);
  await assert.rejects(exported(figure, "jpeg"), /"jpeg"/);
});

for (const attributes of [
  'init="random" step="4"',
  'figure="digits" step="6" theme="dark"',
  'figure="density" samples="500"',
]) {
  test(`an SVG has real text and looks like the canvas: ${attributes}`, async (t) => {
    const page = await openPost(t, `<mix-scope ${attributes}></mix-scope>`);
    const shown = await shownPixels(page.locator("mix-scope"));
    const svg = (await exported(page.locator("mix-scope"), "svg")).toString();
    await page.setViewportSize({ width: shown.width, height: shown.height });
    await page.goto(await serve({ "/": { body: svg, headers: { "content-type": "image/svg+xml" } } }));
    assert.ok((await page.locator("text").allTextContents()).some((text) => /^(Weights|Masters|Stacked)$/.test(text)));
    const { mean, plain } = difference(PNG.sync.read(await page.screenshot()).data, shown.data);
    assert.ok(mean < 2 && plain < 0.006, `${mean}, ${plain}`);
  });
}

test("markup in a column's name stays text in an SVG", async (t) => {
  const page = await newPage(t);
  const csv = 'a<script>&b,"</text>"\n1,2\n2,1\n3,5\n7,8\n9,9\n';
  await page.goto(await serve({ "/": post('<mix-scope src="/rows.csv" k="1"></mix-scope>'), "/rows.csv": csv }));
  const svg = (await exported(page.locator("mix-scope"), "svg")).toString();
  const texts = await page.evaluate(
    (svg) =>
      [...new DOMParser().parseFromString(svg, "image/svg+xml").querySelectorAll("text")].map(
        (text) => text.textContent,
      ),
    svg,
  );
  assert.ok(texts.includes("a<script>&b") && texts.includes("</text>"), `${texts}`);
});

test("a GIF plays the run from its start to its end", async (t) => {
  const figure = (
    await openPost(t, '<mix-scope figure="digits" iterations="3" panels="masters likelihood"></mix-scope>')
  ).locator("mix-scope");
  const start = await shownPixels(figure);
  const gif = new GifReader(await exported(figure, "gif"));
  await figure.evaluate((element) => element.seek(Infinity));
  const end = await shownPixels(figure);
  assert.deepEqual([gif.width, gif.loopCount(), gif.numFrames()], [start.width, 0, 1 + 6 * 4]);
  const pixels = new Uint8Array(gif.width * gif.height * 4);
  gif.decodeAndBlitFrameRGBA(0, pixels);
  assert.ok(difference(pixels, start.data).mean < 1 && difference(pixels, end.data).mean > 5);
  for (let frame = 1; frame < gif.numFrames(); frame++) gif.decodeAndBlitFrameRGBA(frame, pixels);
  assert.ok(difference(pixels, end.data).mean < 1);
});

test("the Export button downloads a zip with one numbered frame for each step", async (t) => {
  const page = await openPost(t, '<mix-scope init="random" iterations="2" step="3"></mix-scope>');
  const shown = await shownPixels(page.locator("mix-scope"));
  await page.getByRole("button", { name: "Export" }).click();
  await page.getByLabel("zip").check();
  await page.getByLabel("Width").fill(`${shown.width}`);
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("button", { name: "Download" }).click(),
  ]);

  const frames = await new Promise((resolve, reject) => {
    const frames = {};
    download.path().then((path) =>
      yauzl.fromBuffer(readFileSync(path), { lazyEntries: true }, (error, zip) => {
        if (error) return reject(error);
        zip
          .on("end", () => resolve(frames))
          .on("entry", (entry) =>
            zip.openReadStream(entry, async (_, stream) => {
              const parts = [];
              stream
                .on("data", (part) => parts.push(part))
                .on("end", () => {
                  frames[entry.fileName] = PNG.sync.read(Buffer.concat(parts));
                  zip.readEntry();
                });
            }),
          )
          .readEntry();
      }),
    );
  });
  assert.deepEqual(
    Object.keys(frames),
    [0, 1, 2, 3, 4].map((step) => `step-00${step}.png`),
  );
  const gaps = Object.values(frames).map((frame) => difference(frame.data, shown.data).mean);
  assert.ok(gaps[3] < 0.1 && gaps.indexOf(Math.min(...gaps)) === 3, `${gaps}`);
});

test("a long export shows its progress and can be cancelled, and the figure goes on", async (t) => {
  const page = await openPost(t, '<mix-scope init="random" tolerance="0"></mix-scope>');
  page.on("download", () => assert.fail("it was cancelled"));
  await page.getByRole("button", { name: "Export" }).click();
  await page.getByLabel("GIF").check();
  await page.getByRole("button", { name: "Download" }).click();
  await page.waitForFunction((bar) => bar.value > 0, await page.getByRole("progressbar").elementHandle());
  await page.getByRole("button", { name: "Cancel" }).click();
  await page.getByRole("progressbar").waitFor({ state: "detached" });
  await page.getByRole("button", { name: "Close" }).click();
  await page.getByRole("button", { name: "Next half-step" }).click();
  assert.equal((await snapshotOf(page.locator("mix-scope"))).step, 1);
});

test("an SVG has the size that is asked for", async (t) => {
  const figure = (await openPost(t, "<mix-scope></mix-scope>")).locator("mix-scope");
  for (const size of [{ width: 1920, height: 1080 }, { width: 400 }]) {
    const { width, height } = PNG.sync.read(await exported(figure, "png", size));
    assert.match(
      `${await exported(figure, "svg", size)}`,
      new RegExp(`^<svg[^>]* width="${width}" height="${height}"`),
    );
  }
});

test("an exported collapse says what happened, in every format", async (t) => {
  const figure = (await openPost(t, '<mix-scope figure="pitfalls" step="end"></mix-scope>')).locator("mix-scope");
  assert.match(`${await exported(figure, "svg")}`, /<text[^>]*>Component 3 has collapsed/);
  const gif = new GifReader(await exported(figure, "gif", { width: 500 }));
  const pixels = new Uint8Array(4 * gif.width * gif.height);
  const inkAtFoot = () => pixels.subarray(-4 * gif.width * 9).filter((level) => level < 200).length;
  gif.decodeAndBlitFrameRGBA(0, pixels);
  assert.equal(inkAtFoot(), 0);
  for (let frame = 1; frame < gif.numFrames(); frame++) gif.decodeAndBlitFrameRGBA(frame, pixels);
  assert.ok(inkAtFoot() > 100);
});

test("a double click makes one GIF, and a zip's size is told before it is made", async (t) => {
  const page = await openPost(t, '<mix-scope init="random" iterations="5"></mix-scope>');
  await page.getByRole("button", { name: "Export" }).click();
  await page.getByLabel("GIF").check();
  await page.getByRole("button", { name: "Download" }).dblclick();
  await page.getByRole("link", { name: "Save mixscope-gaussian.gif" }).waitFor();
  await page.getByLabel("zip").check();
  const [, megabytes] = /11 pictures, about (\d+) MB/.exec(await page.getByText("pictures, about").textContent());
  const { length } = await exported(page.locator("mix-scope"), "zip");
  assert.ok(Math.abs(megabytes - length / 1e6) < 1.5, `${megabytes}, ${length}`);
});

test("an Export that cannot open says so beside its button, until it can", async (t) => {
  const page = await openPost(t, "<mix-scope></mix-scope>", {
    allow: /ERR_FAILED/,
    viewport: { width: 800, height: 500 },
  });
  await page.route("**/mixscope-extra.js", (route) => route.abort(), { times: 1 });
  await page.getByRole("button", { name: "Export" }).click();
  const { y, height } = await page.getByRole("alert").boundingBox();
  assert.ok(y > 0 && y + height <= 500, `${y}`);
  await page.getByRole("button", { name: "Export" }).click();
  await page.getByRole("dialog").waitFor();
  assert.equal(await page.getByText("Could not load").count(), 0);
});
