/** Runs the manual's examples. A comment after `console.log(…);` is the line that it must print. */

import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { test } from "node:test";
import { ROOT, readText, runModule } from "./support.js";

const manual = readText("docs/api.md");
const captures = (text, pattern) => Array.from(text.matchAll(pattern), (match) => match[1]);

for (const [index, code] of captures(manual, /```js\n(.*?)```/gs).entries()) {
  test(`example ${index + 1} prints what it says`, () => {
    assert.deepEqual(runModule(code).trimEnd().split("\n"), captures(code, /console\.log\(.*\); \/\/ (.*)/g));
  });
}

test("the manual explains every error code", () => {
  const codes = captures(readText("www/bridge/error.ts"), /^ {2}\| "(.*)"/gm);
  const section = manual.slice(manual.indexOf("## Errors"), manual.indexOf("## Limits"));
  assert.deepEqual(captures(section, /^\| `(.*?)` \|/gm).sort(), codes.sort());
});

test("every message of the catalogue that is for Rust is said somewhere", () => {
  const files = readdirSync(`${ROOT}src`, { recursive: true }).filter((path) => path.endsWith(".rs"));
  const code = files.map((path) => readText(`src/${path}`)).join("");
  const keys = Object.entries(JSON.parse(readText("src/text/en.json")).rust).flatMap(([section, messages]) =>
    Object.keys(messages).map((key) => `${section}::${key}`),
  );
  assert.deepEqual(
    keys.filter((key) => !new RegExp(`${key}\\b`).test(code)),
    [],
  );
});
