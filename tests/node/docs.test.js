/** Runs the manual's examples. A comment after `console.log(…);` is the line that it must print. */

import assert from "node:assert/strict";
import { test } from "node:test";
import { readText, runModule } from "./support.js";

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
