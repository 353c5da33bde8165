/** Opens a project's pages in Chromium. */

import { deepStrictEqual } from "node:assert";
import { createRequire } from "node:module";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { type Browser, chromium } from "playwright-core";
import type { MixScope } from "../../element/mix-scope.ts";
import { browser } from "../setup.ts";
import type { Project } from "./project.ts";

/** The workbench needs the second script. */
export const pageWith = (scripts: string): string =>
  `<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,">
<mix-scope figure="digits"></mix-scope><mix-scope figure="workbench"></mix-scope>${scripts}`;

const ROW_COUNTS = [600, 344];

const launch = (): Promise<Browser> =>
  chromium.launch({ executablePath: browser(), args: ["--disable-background-networking"] });

/** The part of Vite's API that is used here. Vite is the project's dependency, not ours. */
interface Server {
  listen(): Promise<Server>;
  close(): Promise<void>;
  resolvedUrls: { local: string[] };
}
type Vite = Record<"createServer" | "preview", (config: object) => Promise<Server>>;

/** Each page must log `expected` and no error, and draw the digits and the workbench. */
export async function checkPages(root: string, expected: string): Promise<void> {
  const vite: Vite = await import(pathToFileURL(createRequire(join(root, "main.js")).resolve("vite")).href);
  const config = { root, logLevel: "warn", server: { port: 0 }, preview: { port: 0 } };
  const [dev, built] = [await (await vite.createServer(config)).listen(), await vite.preview(config)];
  const chrome = await launch();
  try {
    for (const [name, url] of Object.entries({
      "in Vite's dev server": `${dev.resolvedUrls.local[0]}`,
      "in Vite's production build": `${built.resolvedUrls.local[0]}`,
      "by script tag": `${built.resolvedUrls.local[0]}plain.html`,
    })) {
      deepStrictEqual(await visit(chrome, url), { logged: expected, rowCounts: ROW_COUNTS, errors: [] });
      console.log(`It fits and draws ${name}.`);
    }
  } finally {
    await Promise.all([chrome.close(), dev.close(), built.close()]);
  }
}

/** The same for one classic script, on a page that is opened from its file. */
export async function checkBundle(project: Project, script: string, expected: string): Promise<void> {
  project.write({ "index.html": pageWith(`<script src="${script}"></script>`) });
  const chrome = await launch();
  try {
    const seen = await visit(chrome, pathToFileURL(project.path("index.html")).href);
    deepStrictEqual(seen, { logged: expected, rowCounts: ROW_COUNTS, errors: [] });
  } finally {
    await chrome.close();
  }
}

async function visit(chrome: Browser, url: string): Promise<object> {
  const page = await chrome.newPage();
  const errors: string[] = [];
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  const logged = page.waitForEvent("console", (message) => message.type() === "log").catch(() => undefined);
  await page.goto(url);
  const rowCounts = await page
    .locator("mix-scope")
    .evaluateAll((all: MixScope[]) => Promise.all(all.map((one) => one.ready.then(() => one.snapshot?.rowCount))));
  return { logged: (await logged)?.text(), rowCounts, errors };
}
