/**
 * `npm run browsers`: runs both main figures and a fit with helpers in Chromium, Firefox and WebKit, and checks that each
 * draws them and gets the same bits as Node. The page reports back by itself, so no driver is needed.
 */

import { deepStrictEqual } from "node:assert";
import { spawn } from "node:child_process";
import { mkdtempSync, readdirSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import which from "which";
import { builtIn, digits } from "./bench/data.ts";
import { loadLibrary } from "./bench/library.ts";
import { main as build } from "./build.ts";
import { serve } from "./serve.ts";
import { browser } from "./setup.ts";

const PATIENCE_MILLISECONDS = 120_000;

/** Long enough for helpers. Browsers differ in the last bits of a sine, so it has none. */
const LONG_ROWS = Array.from({ length: 12_000 }, (_, row) =>
  [1, 3, 7].map((by) => ((row * row * by) % 1009) / 300 + (row % 3)),
);

const PAGE = `<!doctype html><meta charset="utf-8"><script src="/mixscope.js"></script>
<mix-scope figure="gaussian" k="3" init="random" seed="5"></mix-scope><mix-scope figure="digits" seed="5" lang="ja"></mix-scope>
<script>
  const report = (result) => fetch("/report", { method: "POST", body: JSON.stringify(result) });
  const run = async (figure) => {
    const picture = () => figure.shadowRoot.querySelector(".picture canvas").toDataURL();
    await figure.ready;
    const start = picture();
    await figure.next();
    await figure.seek(Infinity);
    const { weights, means, covariances, logLikelihood } = figure.snapshot;
    return { weights, means, covariances, logLikelihood, isDrawn: picture() !== start };
  };
  const long = mixscope.ready.then(() => mixscope.fitAsync(${JSON.stringify(LONG_ROWS)}, { k: 5, threads: 3 }));
  Promise.all([...[...document.querySelectorAll("mix-scope")].map(run), long]).then(report, (error) => report(String(error)));
</script>`;

/** Each browser's command for an address, with an empty profile in a folder. */
function commands(url: string, profile: string): Record<string, (string | null | undefined)[]> {
  const find = (...names: string[]): string | undefined =>
    names.map((name) => which.sync(name, { nothrow: true }) ?? undefined).find(Boolean);
  const libraries = readdirSync("/usr/lib").map((name) => `/usr/lib/${name}`);
  const miniBrowsers = libraries.flatMap((folder) => [
    `${folder}/webkit2gtk-4.1`,
    `${folder}/webkit2gtk-4.0`,
    `${folder}/webkitgtk-6.0`,
  ]);
  const asRoot = process.getuid?.() === 0 ? ["--no-sandbox"] : [];
  return {
    Chromium: [
      browser(),
      "--headless",
      "--disable-background-networking",
      `--user-data-dir=${profile}`,
      ...asRoot,
      url,
    ],
    Firefox: [find("firefox-esr", "firefox"), "--headless", "--no-remote", "--profile", profile, url],
    WebKit: [find("xvfb-run"), "--auto-servernum", find(...miniBrowsers.map((folder) => `${folder}/MiniBrowser`)), url],
  };
}

export async function main(): Promise<void> {
  await build();
  const { fit } = await loadLibrary();
  const options = { k: 3, init: "random", seed: 5, starts: 1 } as const;
  const models = [fit(builtIn("faithful"), options), fit(digits("book"), { ...options, family: "bernoulli" })];
  const inNode = models.map(({ weights, means, covariances, logLikelihood }) => ({
    weights,
    means,
    covariances,
    logLikelihood,
    isDrawn: true,
  }));

  let onReport = (_: unknown): void => {};
  const { server, url } = await serve(0, async (request, response) => {
    if (request.method === "POST") onReport(await json(request));
    response.setHeader("content-type", "text/html").end(PAGE);
  });
  try {
    for (const [name, command] of Object.entries(commands(`${url}check`, mkdtempSync(join(tmpdir(), "mixscope-"))))) {
      if (!command.every(Boolean))
        throw new Error(`${name} is missing. On Debian: apt-get install firefox-esr webkit2gtk-driver xvfb xauth`);
      const [program, ...args] = command as [string, ...string[]];
      const { pid = 0 } = spawn(program, args, { stdio: "ignore", detached: true });
      const report = await new Promise((resolve) => {
        onReport = resolve;
        setTimeout(resolve, PATIENCE_MILLISECONDS, `${name} did not answer.`).unref();
      });
      process.kill(-pid);
      deepStrictEqual(report, JSON.parse(JSON.stringify([...inNode, fit(LONG_ROWS, { k: 5 })])));
      console.log(`${name} draws both figures, and has the same bits as Node.`);
    }
  } finally {
    server.close().closeAllConnections();
  }
}
