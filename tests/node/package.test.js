import assert from "node:assert/strict";
import { createRequire } from "node:module";
import { test } from "node:test";
import { runInNewContext } from "node:vm";
import { buildSync } from "esbuild";
import { fit } from "mixscope";
import { readText } from "./support.js";

const ROWS = [1, 2, 3, 11, 12, 13];

test("the package can be required, and bundled into a classic script", () => {
  const expected = JSON.stringify(fit(ROWS, { k: 2 }));
  for (const path of ["mixscope", "../../pkg/index.cjs"])
    assert.equal(JSON.stringify(createRequire(import.meta.url)(path).fit(ROWS, { k: 2 })), expected);
  const contents = `import { fit } from "mixscope"; globalThis.saved = JSON.stringify(fit([${ROWS}], { k: 2 }));`;
  const [{ text }] = buildSync({ stdin: { contents, resolveDir: "." }, bundle: true, write: false }).outputFiles;
  const scope = { atob, structuredClone, TextDecoder, TextEncoder, performance };
  runInNewContext(text, scope);
  assert.equal(scope.saved, expected);
});

test("the element's entry does nothing on a server", async () => {
  await import("mixscope/element");
  assert.equal(globalThis.mixscope, undefined);
});

test("every file with digits names their licence, and the package has its libraries' notices", () => {
  for (const path of ["mixscope.js", "data/mnist-07.js", "LICENSES.txt", "index.html", "slides.html", "offline.html"])
    assert.match(readText(`dist/${path}`), /CC BY-SA 3\.0/, path);
  for (const path of ["index.js", "index.cjs"])
    assert.match(readText(`pkg/${path}`), /^\/\*!.*nalgebra.*comlink.*?\*\//s);
});
