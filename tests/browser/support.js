import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { after, before } from "node:test";
import { chromium } from "playwright-core";
import sirv from "sirv";

let browser;
const servers = [];

before(async () => {
  const args = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--js-flags=--expose-gc",
  ];
  browser = await chromium.launch({ executablePath: process.env.MIXSCOPE_BROWSER, args });
});

after(async () => {
  await browser.close();
  for (const server of servers) server.close().closeAllConnections();
});

/** Serves dist/ and these pages, each a string or `{ body, headers }`, on a new origin. dist/ is in `folder`. */
export async function serve(pages = {}, folder = "") {
  const files = sirv("dist", { dev: true });
  const server = createServer((request, response) => {
    const page = pages[request.url];
    if (request.url === "/favicon.ico") return response.writeHead(204).end();
    if (page === undefined) {
      if (!request.url.startsWith(`${folder}/`)) return response.writeHead(404).end();
      return files(Object.assign(request, { url: request.url.slice(folder.length) }), response);
    }
    response.writeHead(200, { "content-type": "text/html; charset=utf-8", ...page.headers }).end(page.body ?? page);
  });
  servers.push(server);
  await once(server.listen(0, "127.0.0.1"), "listening");
  return `http://127.0.0.1:${server.address().port}`;
}

export const post = (body, script = "/mixscope.js") =>
  `<!doctype html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
  <title>A post</title><script src="${script}"></script>${body}`;

/**
 * A page that lasts as long as the test, which fails if the page logs an error that `allow` does not match.
 * Motion is reduced unless the options say otherwise, so that steps are drawn at once.
 */
export async function newPage(test, { allow = /^$/, ...options } = {}) {
  const context = await browser.newContext({
    viewport: { width: 1000, height: 900 },
    reducedMotion: "reduce",
    ...options,
  });
  const page = await context.newPage();
  page.setDefaultTimeout(30_000);
  const errors = [];
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  page.on("pageerror", (error) => errors.push(String(error.stack)));
  page.requested = [];
  page.on("request", (request) => /^(blob|data):/.test(request.url()) || page.requested.push(request.url()));
  // A promise in the page has no time limit of its own.
  const watchdog = setTimeout(() => context.close(), Number(process.env.MIXSCOPE_PATIENCE ?? 120) * 1000);
  test.after(async () => {
    clearTimeout(watchdog);
    await context.close();
    assert.deepEqual(
      errors.filter((error) => !allow.test(error)),
      [],
    );
  });
  return page;
}

/** A page with this HTML after the script. */
export async function openPost(test, body, options) {
  const page = await newPage(test, options);
  await page.goto(`${await serve({ "/post": post(body) })}/post`);
  return page;
}

/** The snapshot of a `<mix-scope>` locator, once it is drawn with its present attributes. */
export const snapshotOf = (figure) => figure.evaluate((element) => element.ready.then(() => element.snapshot));

/** Its picture, as a PNG data URL. */
export const pictureOf = (figure) =>
  figure.evaluate((element) =>
    element.ready.then(() => element.shadowRoot.querySelector(".picture canvas").toDataURL()),
  );
