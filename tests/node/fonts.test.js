/** www/fonts/README.md says how to add a character. */

import assert from "node:assert/strict";
import { test } from "node:test";
import formulas from "../../www/generated/formulas.js";
import { charactersIn, missingFrom } from "./glyphs.js";
import { readText } from "./support.js";

test("the element's font has every character of its formulas, and of the numbers that fill them", () => {
  const markup = Object.values(formulas).join("").replaceAll("@", "(−0.123456789, … + × 10⁻⁰¹²³⁴⁵⁶⁷⁸⁹)");
  assert.ok(charactersIn(markup).has("𝛾"));
  assert.deepEqual(missingFrom("element", markup), []);
});

test("the lesson's font has every character of its formulas", () => {
  const markup = readText("dist/index.html").replace(/<script.*?<\/script>/gs, "");
  assert.ok(charactersIn(markup).has("∑"));
  assert.deepEqual(missingFrom("lesson", markup), []);
});

test("a letter that a font has only upright, or only in italic, is missed in the other form", () => {
  const markup = '<mi>T</mi><mi mathvariant="normal">x</mi><mi>x</mi><mi>ln</mi><mi>θ</mi><msqrt></msqrt>';
  assert.deepEqual(missingFrom("element", markup), ["𝑇", "x", "𝜃", "√"]);
});

test("the font's licence is published with it", () => {
  for (const path of ["LICENSES.txt", "slides.html", "offline.html"])
    assert.match(readText(`dist/${path}`), /STIX Fonts Project Authors.*SIL OPEN FONT LICENSE/s);
  assert.match(readText("dist/mixscope.js"), /STIX Two Math/);
});
