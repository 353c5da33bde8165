/** The workbench, the two dialogs and what they make, in German and Japanese. */

import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { runInNewContext } from "node:vm";
import { csvOf, groups, openBench, range } from "./bench.js";
import { button, openFigure, set } from "./driving.js";
import { newPage, openPost, pictureOf, serve, snapshotOf } from "./support.js";

const flat = (part, path) =>
  typeof part === "string"
    ? [[path.join("."), part]]
    : Object.entries(part).flatMap(([key, inner]) => flat(inner, key === "rust" ? [] : [...path, key]));
const ENGLISH = flat(JSON.parse(readFileSync("src/text/en.json", "utf8")), []);

const wordsIn = (code) => runInNewContext(readFileSync(`dist/lang/${code}.js`, "utf8"));

/** Runs in the page: all that an element shows or speaks, also in its dialogs. Snippets are code. */
function shownBy(element) {
  const within = (root) => [
    root.textContent,
    ...[...root.querySelectorAll("*")].flatMap((own) => [
      ...["aria-label", "placeholder", "title"].map((name) => own.getAttribute(name)),
      ...(own.shadowRoot ? within(own.shadowRoot) : []),
    ]),
  ];
  return within(element.shadowRoot).join("\n");
}

const svgOf = (figure) => figure.evaluate(async (element) => (await element.export("svg")).text());

/** Fails on any two words of the English catalogue, in a figure or its picture, that the language does not share. */
async function assertNoEnglish(figure, words) {
  const [shown, own] = [`${await figure.evaluate(shownBy)} ${await svgOf(figure)}`, Object.values(words).join("\n")];
  const phrases = ENGLISH.flatMap(([, english]) => english.split(/\{.*?\}/).map((part) => part.trim()));
  const left = phrases.filter((part) => /[a-z] [a-z]{2}/i.test(part) && shown.includes(part) && !own.includes(part));
  assert.deepEqual(left, []);
  assert.doesNotMatch(shown, /\bcolumn \d|\[object|undefined|\{\w+\}/);
}

/** No header, a marker, a stray word and a constant column. */
const UNTIDY = csvOf(groups(60).map(([x, y], at) => [at % 20 === 3 ? -999 : x, at === 7 ? "x" : y, 2.5]));

for (const code of ["de", "ja"]) {
  test(`${code}: no English is left in the workbench, and it fits a phone`, async (t) => {
    const { page, figure, load, pick, press } = await openBench(t, `lang="${code}" k="2"`);
    const words = wordsIn(code);
    await assertNoEnglish(figure, words);
    await load("untidy.csv", UNTIDY);
    await figure.locator(".notes li").first().waitFor();
    await assertNoEnglish(figure, words);
    await press(words["workbench.marker.take"]);
    await button(figure, words["workbench.marker.undo"]).waitFor();
    await press(words["workbench.choose"]);
    await figure.locator(".verdict").waitFor();
    for (const [name, body] of [
      ["empty.csv", ""],
      ["broken.json", '{"format":'],
      ["western.csv", Buffer.from("Länge;Höhe\n1;2\n3;4\n", "latin1")],
    ]) {
      await pick(name, body);
      await figure.locator(".problem", { hasText: name }).waitFor();
      await assertNoEnglish(figure, words);
    }
    await button(figure, `${words["workbench.encodings.windows-1252"]}: Länge`).waitFor();

    await page.setViewportSize({ width: 360, height: 800 });
    const tooWide = (all) => all.filter((own) => own.scrollWidth > own.clientWidth).map((own) => own.className);
    assert.deepEqual(await figure.locator(".intake, .root > .settings, .downloads").evaluateAll(tooWide), []);
  });

  test(`${code}: no English is left in the dialogs`, async (t) => {
    const [figure, words] = [(await openFigure(t, `lang="${code}"`)).first(), wordsIn(code)];
    const dialog = figure.getByRole("dialog");
    await button(figure, words["element.export"]).click();
    await dialog.getByLabel(words["dialogs.width"]).fill("5");
    await button(dialog, words["dialogs.download"]).click();
    await dialog.locator(".message", { hasText: words["dialogs.width"] }).waitFor();
    await assertNoEnglish(figure, words);
    await button(dialog, words["dialogs.close"]).click();
    await button(figure, words["element.embed"]).click();
    await dialog.locator('.builder[aria-busy="false"]').waitFor();
    assert.equal(await dialog.getAttribute("lang"), code);
    await assertNoEnglish(figure, words);
  });
}

test("a change of language keeps the table, the fit and the files, and says the rest anew", async (t) => {
  const { figure, load, pick, press, sees, download } = await openBench(t);
  const de = wordsIn("de");
  const before = await load("untidy.csv", UNTIDY);
  await figure.getByLabel("Mark doubt").check();
  await figure.getByLabel("Fill in gaps").check();
  const files = [await download("Rows with clusters"), await download("Model (JSON)")];
  await press("Python");
  const python = await figure.locator(".python").inputValue();
  await pick("empty.csv", "");
  await sees("the text is empty");

  assert.deepEqual(await set(figure, { lang: "de" }), before);
  await sees(de["reader.empty"]);
  await assertNoEnglish(figure, de);
  assert.ok(
    (await figure.locator(".components").textContent()).includes(before.weights[0].toFixed(3).replace(".", ",")),
  );
  const german = await figure.locator(".python").inputValue();
  assert.ok(german.includes(de["workbench.pythonUse"]));
  assert.equal(german.replace(/#.*/g, ""), python.replace(/#.*/g, ""));
  assert.deepEqual([await download(de["workbench.csv"]), await download(de["workbench.json"])], files);
});

test("a German threshold takes a comma or a point, and a user's own words stay", async (t) => {
  const { figure, load, once } = await openBench(t, 'lang="de" k="1"');
  const de = wordsIn("de");
  await load("levels.csv", `v1.5,note\n${range(10, (at) => `0.${at}5,no. ${at}.5`).join("\n")}`);
  assert.match(await figure.locator(".preview").textContent(), /v1\.5.*0,05\s*no\. 0\.5/s);
  await figure.getByLabel(de["workbench.labels.family"]).selectOption("flag");
  const field = figure.getByLabel(de["workbench.labels.threshold"]);
  assert.equal(await field.inputValue(), "0,5");
  for (const [typed, share] of Object.entries({ "0,2": 0.8, 0.7: 0.3 })) {
    await field.fill(typed);
    await field.blur();
    await once(`({ means }) => Math.abs(means[0][0] - ${share}) < 0.05`);
  }
  await field.fill("viel");
  await field.blur();
  assert.equal(await field.evaluate((input) => input.validity.valid), false);
});

test("`ready` rejects in English, and both it and the reader are told the column's name", async (t) => {
  const table = (kind, cell) =>
    JSON.stringify({ columns: ["a", "Maß"], kinds: ["measurement", kind], rows: range(30, (at) => [at, cell(at)]) });
  const { figure, sees } = await openBench(t, 'lang="de"');
  const refusal = (attribute) =>
    figure.evaluate((element, attribute) => {
      element.setAttribute("table", attribute);
      return element.ready.catch(({ message }) => message);
    }, attribute);
  assert.match(await refusal(table("measurement", (at) => at * 1e200)), /^Column “Maß” has values too large/);
  await sees(wordsIn("de")["error.out_of_range"].replace("{column}", "„Maß“"));
  assert.match(await refusal(table("count", (at) => at - 0.5)), /^Row 1, column “Maß” is -0\.5, but/);
  await sees(/Maß. ist .* aber die Poisson-Familie/);
  assert.match(await refusal("{}"), /It must be JSON/);
  await sees("Erwartet wird JSON");
});

test("two languages on one page keep apart, also while they export in turns", async (t) => {
  const [codes, bench] = [
    ["de", "ja", "en"],
    (code) => `<mix-scope figure="workbench" data="faithful" iterations="2" lang="${code}"></mix-scope>`,
  ];
  const page = await openPost(t, codes.map(bench).join(""));
  const figures = codes.map((code) => page.locator(`mix-scope[lang=${code}]`));
  const pictures = await Promise.all(figures.map(pictureOf));
  assert.equal(new Set(pictures).size, 3);
  for (const at of [0, 1]) await assertNoEnglish(figures[at], wordsIn(codes[at]));
  for (const [at, figure] of figures.entries()) assert.ok((await svgOf(figure)).includes(`xml:lang="${codes[at]}"`));

  const [together, alone] = await page.locator("mix-scope").evaluateAll(async (all) => {
    const gif = async (element) => (await element.export("gif", { width: 400 })).text();
    return [await Promise.all(all.map(gif)), [await gif(all[0]), await gif(all[1]), await gif(all[2])]];
  });
  assert.ok(together.every((film, at) => film === alone[at]));
});

test("an export is painted in the figure's language, with its captions", async (t) => {
  const figure = await openFigure(t, 'lang="ja" iterations="1"');
  const painted = await figure.evaluate(async (element) => {
    const [all, { fillText }] = [[], CanvasRenderingContext2D.prototype];
    CanvasRenderingContext2D.prototype.fillText = function (words, ...place) {
      all.push([this.canvas.lang, words]);
      fillText.call(this, words, ...place);
    };
    await element.export("zip");
    return all;
  });
  assert.deepEqual([...new Set(painted.map(([lang]) => lang))], ["ja"]);
  const caption = wordsIn("ja")["dialogs.captions.M"].replace("{iteration}", "1");
  assert.ok(painted.some(([, words]) => words === caption));
});

test("the snippets keep the language, and the one file has it and no other", async (t) => {
  const outputs = async (code, words) => {
    const page = await openPost(
      t,
      `<div lang="${code}"><mix-scope figure="workbench" data="faithful"></mix-scope></div>`,
    );
    await button(page, words["element.embed"]).click();
    await page.locator('.builder[aria-busy="false"]').waitFor();
    const [script, frame] = await page.locator(".output textarea").evaluateAll((all) => all.map(({ value }) => value));
    const [file] = await Promise.all([page.waitForEvent("download"), button(page, words["dialogs.download"]).click()]);
    return { script, frame, file, inlined: readFileSync(await file.path(), "utf8").match(/"lang\/\w+\.js"/g) };
  };
  const english = await outputs("fr", Object.fromEntries(ENGLISH));
  assert.doesNotMatch(english.script + english.frame, /\blang=/);
  assert.equal(english.inlined, null);

  const de = wordsIn("de");
  const { script, frame, file, inlined } = await outputs("de-AT", de);
  assert.match(frame, /embed\.html#\S*\blang=de\b/);
  assert.deepEqual(inlined, ['"lang/de.js"']);
  const folder = mkdtempSync(join(tmpdir(), "mixscope-"));
  t.after(() => rmSync(folder, { recursive: true }));
  await file.saveAs(join(folder, "figure.html"));
  const [alone, host] = [await newPage(t, { offline: true }), await newPage(t)];
  await alone.goto(`${pathToFileURL(join(folder, "figure.html"))}`);
  await host.goto(await serve({ "/": script + frame }));
  for (const page of [alone, host, host.frameLocator("iframe")]) {
    await snapshotOf(page.locator("mix-scope"));
    await assertNoEnglish(page.locator("mix-scope"), de);
  }
  assert.equal(alone.requested.length, 1);
});
