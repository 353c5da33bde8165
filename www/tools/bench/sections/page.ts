/** The figures in Chromium, with no graphics card. The scripts are text, because they run in the page. */

import { readFileSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { type Browser, chromium, type Page } from "playwright-core";
import { serve } from "../../serve.ts";
import { browser as browserPath } from "../../setup.ts";
import { at, sum } from "../arrays.ts";
import { check } from "../check.ts";
import { nested, separatedPoints } from "../data.ts";
import type { Section } from "../section.ts";
import { figure, type Row, verdict } from "../table.ts";

const SECONDS = 3;
/** A run rests for longer than this between its first steps, on purpose. */
const REST_FRAMES = 6;
const OPENINGS = 5;
const POST = '<!doctype html><meta charset="utf-8"><script src="/mixscope.js"></script><body style="margin:0">';

/** Counts the page's frames and those with a new picture, and notes its longest task and its first figure's first step. */
const METERS = `
  window.meter = { frames: 0, paints: 0, rests: 0, longest: 0, since: 0 };
  const { setTransform } = CanvasRenderingContext2D.prototype;
  window.paintedIn = -1;
  CanvasRenderingContext2D.prototype.setTransform = function (...args) {
    const skipped = meter.frames - paintedIn - 1;
    if (skipped >= 0) meter.paints++;
    if (skipped >= ${REST_FRAMES}) meter.rests += skipped;
    paintedIn = meter.frames;
    meter.moving = paintedIn + 1 - meter.rests;
    return setTransform.apply(this, args);
  };
  new PerformanceObserver((list) => list.getEntries().forEach(({ startTime, duration }) =>
    startTime + duration > meter.since && (meter.longest = Math.max(meter.longest, duration))))
    .observe({ type: "longtask" });
  window.countFrames = () => requestAnimationFrame(() => (meter.frames++, countFrames()));
  addEventListener("mixscope-step", ({ detail, target }) =>
    detail.step > 0 && target === document.querySelector("mix-scope") && (meter.moved ??= performance.now()));`;

/** A long task is reported late, so one from before this must be told by its time. */
const WATCH_TASKS = "meter.longest = 0; meter.since = performance.now()";

/** Moves the pointer round a circle, once a frame, as Chromium reports a real mouse. */
const CIRCLE = `function move(x, y, angle = 0) {
  const at = { clientX: x + 40 * Math.sin(angle), clientY: y + 20 - 20 * Math.cos(angle), isPrimary: true };
  figure.shadowRoot.querySelector(".targets").dispatchEvent(new PointerEvent("pointermove", at));
  requestAnimationFrame(() => move(x, y, angle + 0.07));
}`;

const MANY_POINTS = `figure.rows = { columnCount: 2, values: Float64Array.from({ length: 200000 }, (_, at) =>
  3 * Math.sin((at % 2) + 2 * ((at >> 1) % 3)) + Math.sqrt(-2 * Math.log(1 - Math.random())) * Math.cos(6.283 * Math.random())) }`;

interface Meter {
  frames: number;
  paints: number;
  /** The frames up to the last picture, less those of rests. */
  moving: number;
  longest: number;
  moved: number;
}

export const page: Section = async function* () {
  const { server, url } = await serve(0, (_, response) => response.setHeader("content-type", "text/html").end(POST));
  const browser = await chromium.launch({ executablePath: browserPath() });
  try {
    const rows: Row[] = [];
    for (const name of [
      "gaussian",
      "digits",
      "generator",
      "kmeans",
      "bound",
      "pitfalls",
      "by-hand",
      "landscape",
      "gaps",
    ]) {
      rows.push(await motion(await open(browser, url, `figure="${name}" step="0"`), `${name}, playing`, 58));
    }
    const handles = {
      density: "means",
      covariance: "stretch",
      gaussian: "means",
      kmeans: "means",
      bound: "start",
      "by-hand": "means",
      landscape: "means",
    };
    for (const [name, handle] of Object.entries(handles)) {
      rows.push(await motion(await open(browser, url, `figure="${name}" step="end"`), `${name}, dragging`, 58, handle));
    }
    rows.push(
      await motion(
        await open(browser, url, 'k="3" init="random"', MANY_POINTS),
        "gaussian, 100,000 points, playing",
        30,
      ),
    );
    yield {
      caption: "Per second: the page's frames, and those with a new picture, leaving out a run's rests between steps.",
      rows,
    };
    yield {
      caption: "What a reader waits for.",
      rows: [
        ...(await allDigits(browser, url)),
        ...(await lesson(browser, url)),
        ...(await exports(browser, url)),
        ...(await workbench(browser, url)),
      ],
    };
  } finally {
    await browser.close();
    server.close().closeAllConnections();
  }
};

async function newPage(browser: Browser): Promise<Page> {
  const page = await browser.newPage({ viewport: { width: 1000, height: 1000 } });
  await page.addInitScript(METERS);
  return page;
}

async function open(browser: Browser, url: string, attributes: string, setUp = ""): Promise<Page> {
  const page = await newPage(browser);
  await page.goto(`${url}post`);
  await page.evaluate(
    `document.body.innerHTML = '<mix-scope id="figure" ${attributes}></mix-scope>'; ${setUp}; figure.ready`,
  );
  return page;
}

const meterOf = (page: Page): Promise<Meter> => page.evaluate("meter");
const measured = (what: string, value: number, goal?: string, isMet = true): Row => ({
  what,
  measured: value ? figure(value) : "0",
  goal: goal && verdict(goal, isMet),
});

async function motion(page: Page, what: string, least: number, handle?: string): Promise<Row> {
  const before = await page.evaluate("JSON.stringify(figure.snapshot)");
  const box = handle && (await page.locator(`.handle[data-grip=${handle}]`).first().boundingBox());
  if (box) {
    const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
    await page.mouse.move(x, y);
    await page.mouse.down();
    await page.evaluate(`(${CIRCLE})(${x}, ${y})`);
  }
  await page.evaluate(`${box ? "" : "figure.play();"} meter.paints = 0; paintedIn = -1; countFrames()`);
  const began = performance.now();
  await setTimeout(1000 * SECONDS);
  const [{ frames, paints, moving }, seconds] = [await meterOf(page), (performance.now() - began) / 1000];
  check(what, before !== (await page.evaluate("JSON.stringify(figure.snapshot)")), "the figure did not move");
  await page.close();
  const pictures = (frames / seconds) * (paints / (box ? frames : moving));
  return {
    what,
    frames: figure(frames / seconds),
    pictures: figure(pictures),
    goal: verdict(`${least}`, pictures >= least),
  };
}

async function allDigits(browser: Browser, url: string): Promise<Row[]> {
  const page = await open(browser, url, 'figure="digits"');
  const began = performance.now();
  await page.evaluate(`${WATCH_TASKS};
    for (const [name, value] of Object.entries({ digits: "0,1,2,3,4,5,6,7,8,9", count: 60000, k: 10, step: "end" })) figure.setAttribute(name, value);
    figure.ready`);
  const [seconds, { longest }] = [(performance.now() - began) / 1000, await meterOf(page)];
  check(
    "all of MNIST",
    await page.evaluate("figure.snapshot.ended && figure.snapshot.rowCount === 60000"),
    "it did not end",
  );
  await page.close();
  return [
    measured("all of MNIST, K = 10: seconds to load and fit", seconds),
    measured("meanwhile, the longest task over 50 ms", longest, "none", longest === 0),
  ];
}

/** In a new profile, so that nothing is cached. */
async function openSlowly(browser: Browser, url: string): Promise<{ page: Page; moved: number; bytes: number }> {
  const page = await newPage(browser);
  const paths: string[] = [];
  page.on("request", (request) => request.url().startsWith(url) && paths.push(request.url().slice(url.length)));
  // A new profile keeps the browser busy for a moment, whatever the page.
  await setTimeout(1000);
  await (await page.context().newCDPSession(page)).send("Emulation.setCPUThrottlingRate", { rate: 4 });
  await page.goto(url);
  // Asking would take the page's time.
  await setTimeout(1500);
  await page.waitForFunction("meter.moved");
  const bytes = sum(paths.map((path) => gzipSync(readFileSync(`dist/${path || "index.html"}`)).length));
  return { page, moved: (await meterOf(page)).moved, bytes };
}

async function lesson(browser: Browser, url: string): Promise<Row[]> {
  const times: number[] = [];
  while (times.length < OPENINGS - 1) {
    const { page, moved } = await openSlowly(browser, url);
    times.push(moved);
    await page.close();
  }
  const { page, bytes, ...last } = await openSlowly(browser, url);
  const sorted = [...times, last.moved].sort((a, b) => a - b);
  const [moved, kilobytes] = [at(sorted, OPENINGS >> 1), bytes / 1000];
  await page.evaluate("for (const figure of document.querySelectorAll('mix-scope')) figure.pause()");
  await page.waitForTimeout(2000);
  await page.evaluate("meter.paints = 0; countFrames()");
  await page.waitForTimeout(1000);
  const { paints } = await meterOf(page);
  await page.close();
  return [
    measured(
      "the lesson's first step, in ms, with the processor slowed 4× (median)",
      moved,
      "under 1,000",
      moved < 1000,
    ),
    measured("its first view, in kB gzipped", kilobytes, "at most 400", kilobytes <= 400),
    measured("pictures painted in a second when paused", paints, "none", paints === 0),
  ];
}

async function exports(browser: Browser, url: string): Promise<Row[]> {
  const page = await open(browser, url, 'figure="digits" step="end"');
  await page.evaluate("mixscope.ready");
  const rows: Row[] = [];
  for (const format of ["png", "svg", "gif", "zip"]) {
    const began = performance.now();
    check(
      `the ${format} export`,
      await page.evaluate(`figure.export("${format}").then(({ size }) => size > 10000)`),
      "it is nearly empty",
    );
    rows.push(measured(`digits as ${format.toUpperCase()}, in ms`, performance.now() - began));
  }
  await page.close();
  return rows;
}

async function workbench(browser: Browser, url: string): Promise<Row[]> {
  const page = await open(browser, url, 'figure="workbench"');
  const rows = nested(separatedPoints({ rows: 1_000_000, columns: 2, k: 3 }, 0));
  const buffer = Buffer.from(`x,y\n${rows.map((row) => row.map((value) => value.toFixed(4))).join("\n")}`);
  // A file of the page's own, because handing one over to it is a long task in itself.
  await page.route("**/rows.csv", (route) => route.fulfill({ body: buffer }));
  await page.evaluate(
    `fetch("rows.csv").then(async (response) => (window.file = URL.createObjectURL(await response.blob())))`,
  );
  const seconds: number = await page.evaluate(`${WATCH_TASKS}; var began = performance.now();
    figure.setAttribute("src", file); figure.ready.then(() => (performance.now() - began) / 1000)`);
  check("a million rows", await page.evaluate("figure.snapshot.ended && figure.snapshot.rowCount === 1e6"), "no fit");
  const { longest } = await meterOf(page);
  await page.close();
  return [
    measured("workbench, 1,000,000 × 2, K = 3: seconds to read, fit and draw", seconds),
    measured("meanwhile, the longest task over 50 ms", longest),
  ];
}
