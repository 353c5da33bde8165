/** Drives a workbench. */

import { readFileSync } from "node:fs";
import { openPost, snapshotOf } from "./support.js";

export const range = (length, make) => Array.from({ length }, (_, at) => make(at));

/** Repeatable noise between −0.5 and 0.5. */
export const noise = (at) => (Math.abs(Math.sin(at + 1) * 43758.5453) % 1) - 0.5;

/** Two groups that take turns, far apart. */
export const groups = (length) =>
  range(length, (at) => [10 * (at % 2) + noise(at), 500 * (at % 2) + 9 * noise(at + 0.5)]);
export const csvOf = (rows) => rows.map((row) => row.join(",")).join("\n");

export async function openBench(t, attributes = 'k="2"') {
  const page = await openPost(t, `<mix-scope figure="workbench" ${attributes}></mix-scope>`);
  const figure = page.locator("mix-scope");
  await snapshotOf(figure);
  const press = (name) => figure.getByRole("button", { name }).click();
  const pick = (name, body) =>
    figure.locator("input[type=file]").setInputFiles({ name, mimeType: "text/plain", buffer: Buffer.from(body) });
  const sees = (words) => figure.getByText(words).first().waitFor();
  return {
    page,
    figure,
    press,
    pick,
    sees,
    kindOf: (name) => figure.getByLabel(`Kind of ${name}`, { exact: true }),
    kinds: () => figure.locator(".preview select").evaluateAll((all) => all.map(({ value }) => value)),
    /** The snapshot, once it passes a test that runs in the page. */
    async once(isReached) {
      await page.waitForFunction(`(${isReached})(document.querySelector("mix-scope").snapshot)`);
      return snapshotOf(figure);
    },
    async load(name, body) {
      await pick(name, body);
      await figure.locator(".tally b", { hasText: name }).waitFor();
      return snapshotOf(figure);
    },
    async download(button) {
      const [file] = await Promise.all([page.waitForEvent("download"), press(button)]);
      return readFileSync(await file.path(), "utf8");
    },
  };
}
