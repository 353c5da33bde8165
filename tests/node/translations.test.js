/** docs/languages.md says how to put a failure here right. */

import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { test } from "node:test";
import { runInNewContext } from "node:vm";
import { po } from "gettext-parser";
import { tsImport } from "tsx/esm/api";
import languages from "../../www/generated/languages.js";
import { ROOT, readText } from "./support.js";

const source = (path) => tsImport(`../../www/${path}.ts`, import.meta.url);
const { cataloguePath, prosePath, Translations } = await source("tools/languages/po");
const { messages } = await source("tools/languages/catalogue");
const { passages } = await source("tools/languages/prose");
const { translateHtml } = await source("tools/languages/html");
const { translateMarkdown } = await source("tools/languages/markdown");
const { translateTex } = await source("tools/languages/tex");
const { readLecture } = await source("page/lecture/markdown");

const original = (english) => ({ context: "key", english });
const fileOf = (english, translation) =>
  new Translations(`msgctxt "key"\nmsgid ${JSON.stringify(english)}\nmsgstr ${JSON.stringify(translation)}\n`);
const all = (text, pattern) => (text.match(pattern) ?? []).sort();

for (const code of languages) {
  test(`${code} has every message and passage, with its marks, from today's English`, () => {
    assert.deepEqual(Translations.read(cataloguePath(code)).faults(messages()), []);
    assert.deepEqual(Translations.read(prosePath(code)).faults(passages()), []);
  });

  test(`lang/${code}.js is ASCII, and provides every key`, () => {
    const script = readText(`dist/lang/${code}.js`);
    assert.match(script, /^[\n -~]+$/);
    const words = runInNewContext(`${script}globalThis[Symbol.for("mixscope-files")]["lang/${code}.js"]`);
    const translations = Translations.read(cataloguePath(code));
    assert.deepEqual(
      Object.entries(words),
      messages().map((message) => [message.context, translations.of(message)]),
    );
    assert.ok(readText("pkg/imports.js").includes(`"lang/${code}.js"`));
  });

  test(`the ${code} lesson has the figures, links, blanks and formulas of the English`, () => {
    const structure = (path) =>
      all(
        readText(path).replace(/<script.*?<\/script>/gs, ""),
        /<mix-scope.*?>|href="#.*?"|data-is=".*?"|<(math|em|b)\b/g,
      );
    assert.deepEqual(structure(`dist/${code}/index.html`), structure("dist/index.html"));
  });

  test(`each slide of the ${code} lecture has the presses, time and structure of the English`, () => {
    const structure = (path) =>
      readLecture(readText(path)).map(({ parts, notes, minutes, mistakes }) => ({
        tags: [...parts, notes].map((html) =>
          all(html, /<mix-scope.*?>|<(math|strong|em|a|p|li|td|h\d|blockquote)\b/g),
        ),
        minutes,
        mistakes,
      }));
    assert.deepEqual(structure(`dist/${code}/lecture.md`), structure("dist/lecture.md"));
  });
}

test("German and Japanese are there, and no language has prose without a catalogue", () => {
  assert.ok(languages.includes("de") && languages.includes("ja"));
  const files = readdirSync(`${ROOT}www/page`).filter((name) => name.endsWith(".po"));
  assert.deepEqual(
    files.sort(),
    languages.map((code) => `${code}.po`),
  );
});

test("a page holds its own language's catalogue, and no other", () => {
  for (const file of ["index.html", "slides.html"])
    for (const code of languages)
      assert.deepEqual(all(readText(`dist/${code}/${file}`), /"lang\/\w+\.js"\]=/g), [`"lang/${code}.js"]=`]);
  for (const file of ["index.html", "slides.html", "offline.html", "embed.html", "mixscope.js"])
    assert.deepEqual(all(readText(`dist/${file}`), /"lang\/\w+\.js"\]=/g), [], file);
});

test("each kind of fault is caught, and its translation is not used", () => {
  const faults = [
    ["Rows", "", /not translated/],
    ["{count} rows", "Zeilen", /\{count\} is missing/],
    ["{count} rows", "{count|Zeile|Zeilen}", /\{count\} is missing/],
    ["Rows", "{count} Zeilen", /\{count\} is added/],
    ["{count|row|rows}", "{count} Zeilen", /\{count\} is added/],
    ["{count} rows", "{count} {number|Zeile|Zeilen}", /\{number\|Zeile\|Zeilen\} is added/],
    ["{count} rows", "{count} {count|Zeile}", /unbalanced/],
    ["{1} and {2}", "{1} und", /\{2\} is missing/],
    ["{1} and", "{1} und {1}", /\{1\} is added/],
    ["<1>Play</1>", "Los", /<1> is missing/],
    ["<1>Play</1>", "<1>Los", /<\/1> is missing/],
    ["Play", "<1>Los</1>", /<1> is added/],
    ["<1>Play</1>", "</1>Los<1>", /unbalanced/],
    ["<1>A</1> <2>B</2>", "<1>A <2></1>B</2>", /unbalanced/],
  ];
  for (const [english, translation, fault] of faults) {
    const file = fileOf(english, translation);
    assert.match(file.faults([original(english)]).join(), fault, translation);
    assert.equal(file.of(original(english)), undefined);
  }
  assert.match(new Translations("").faults([original("Rows")]).join(), /not translated/);
});

test("a translation may reorder its marks, and add or drop a word that depends on a number", () => {
  for (const [english, translation] of [
    ["{1} and <2>more</2>", "<2>mehr</2> und {1}"],
    ["{count} {count|row|rows}", "{count} 行"],
    ["{count} left", "{count} {count|bleibt|bleiben}"],
  ])
    assert.deepEqual(fileOf(english, translation).faults([original(english)]), []);
});

test("a change to the English is caught, and still is after an update, until the translator has seen it", () => {
  const [before, after] = ["Take a few steps", "Take a few more steps"];
  const originals = [original("New"), original(after)];
  const stale = fileOf(before, "Ein paar Schritte");
  assert.match(stale.faults(originals).join(), /Take a few steps": the English is now different/);
  assert.equal(stale.of(original(after)), undefined);

  const text = stale.updated("de", originals);
  assert.match(text, /#, fuzzy\n#\| msgid "Take a few steps"\n.*\n.*more steps"\nmsgstr "Ein paar Schritte"/);
  assert.match(new Translations(text).faults([original(after)]).join(), /fuzzy/);
  assert.equal(new Translations(text).updated("de", originals), text);
  assert.equal(new Translations(text.replace("#, fuzzy\n", "")).of(original(after)), "Ein paar Schritte");
});

test("an update keeps what is translated, and sets aside what the English no longer has", () => {
  const file = fileOf("Rows", "Zeilen");
  assert.equal(
    new Translations(file.updated("de", [original("New"), original("Rows")])).of(original("Rows")),
    "Zeilen",
  );
  const { obsolete } = po.parse(file.updated("de", [{ context: "other", english: "New" }]));
  assert.deepEqual(obsolete.key.Rows.msgstr, ["Zeilen"]);
});

test("in a page, a translation stays text, and only its marks become markup", () => {
  const page = '<p title="Hint">See <a href="#x">this</a>, $x$</p><style>p { --word: "Try" }</style>';
  const words = { Hint: '" id="', "See <1>this</1>, {2}": "{2} <b>$y$ & <1>das</1>", Try: '"</style>' };
  assert.equal(
    translateHtml(page, "", ({ english }) => words[english]),
    '<p title="&#34; id=&#34;">$x$ &#60;b&#62;&#36;y&#36; &#38; <a href="#x">das</a></p>' +
      String.raw`<style>p { --word: "\22 \3c /style>" }</style>`,
  );
});

test("in the lecture, a translation stays text, and keeps its emphasis and formulas without spaces", () => {
  const shown = (markdown, translation) => {
    const slides = readLecture(translateMarkdown(markdown, () => translation));
    assert.deepEqual([slides.length, slides[0].parts.length, slides[0].notes], [1, 1, ""]);
    return slides[0].parts[0].trim();
  };
  for (const words of ["1. Schritt", "---", ". . .", "Notes: x", "# x", "- x"])
    assert.equal(shown("Words", words), `<p>${words}</p>`);
  assert.doesNotMatch(shown("Words", "*a* _b_ $c$ `d` [e](f) <i>g</i>\n---\n<mix-scope>").slice(3, -4), /</);
  assert.equal(shown("**Zero.** So", "<1>ゼロ。</1>そこで"), "<p><strong>ゼロ。</strong>そこで</p>");
  assert.equal(all(shown("$a$ and $b$", "{1}{2}1つ"), /<math/g).length, 2);
});

test("a formula's words and decimals follow the language", () => {
  assert.equal(
    translateTex(String.raw`L_\text{old} = 2.5, x.`, ",", () => "alt}$"),
    String.raw`L_\text{alt} = 2{,}5, x.`,
  );
});
