import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { newPage, openPost, pictureOf, post, serve, snapshotOf } from "./support.js";

const FIGURES =
  "density covariance gaussian generator digits kmeans select bound pitfalls by-hand landscape gaps".split(" ");

const flat = (part) => (typeof part === "string" ? [part] : Object.values(part).flatMap(flat));

/** The stretches of three words or more in the English catalogue. */
const PHRASES = flat(JSON.parse(readFileSync("src/text/en.json", "utf8")))
  .flatMap((text) => text.split(/\{.*?\}/))
  .filter((phrase) => /[a-z]+ [a-z]+ [a-z]+/.test(phrase))
  .map((phrase) => phrase.trim());

/** All that a figure shows, speaks and draws. */
const wordsOf = (figure) =>
  figure.evaluate(async (element) => {
    const drawn = await (await element.export("svg")).text();
    const spoken = [...element.shadowRoot.querySelectorAll("*")].flatMap((own) =>
      ["aria-label", "aria-description", "aria-valuetext", "title"].map((name) => own.getAttribute(name) ?? ""),
    );
    const picture = new DOMParser().parseFromString(drawn, "image/svg+xml").querySelectorAll("text");
    return [
      element.shadowRoot.querySelector(".root").textContent,
      ...[...element.shadowRoot.querySelectorAll("button, option")].map((own) => own.textContent),
      ...spoken,
      ...[...picture].map((own) => own.textContent),
    ].join("\n");
  });

const languagesFetched = (page) => page.requested.flatMap((url) => /lang\/(\w+)\.js/.exec(url)?.[1] ?? []);

for (const code of ["de", "ja"]) {
  test(`in ${code}, no figure says anything in English or is wider than a phone`, async (t) => {
    const tags = FIGURES.map((name) => `<mix-scope figure="${name}" step="2"></mix-scope>`).join("");
    const page = await openPost(t, `<div lang="${code}">${tags}</div>`, { viewport: { width: 360, height: 700 } });
    for (const [at, name] of FIGURES.entries()) {
      const words = await wordsOf(page.locator("mix-scope").nth(at));
      assert.deepEqual(
        PHRASES.filter((phrase) => words.includes(phrase)),
        [],
        name,
      );
      if (code === "ja") assert.doesNotMatch(words, /^\s*[a-z]{3,}\s*$/m, name);
      if (code === "de") assert.doesNotMatch(words, /(?<![\d.])0\.\d|\d\.\d\d?(?!\d)/, name);
    }
    const edges = await page
      .locator("mix-scope :is(button, label, .phases *)")
      .evaluateAll((all) => all.map((own) => own.getBoundingClientRect().right));
    assert.ok(Math.max(...edges) <= 360);
    assert.deepEqual(languagesFetched(page), [code]);
  });
}

test("each figure follows its own nearest lang, and has the same numbers", async (t) => {
  const tag = (own = "") => `<mix-scope step="1" row="3" ${own}></mix-scope>`;
  const page = await openPost(
    t,
    `${tag()}<div lang="de-AT">${tag()}${tag('lang="ja"')}<p lang="fr">${tag()}</p></div>`,
  );
  const figures = await page.locator("mix-scope").all();
  const snapshots = await Promise.all(figures.map(snapshotOf));
  for (const snapshot of snapshots) assert.deepEqual(snapshot, snapshots[0]);
  const [english, german, japanese, french] = await Promise.all(figures.map(wordsOf));
  const weight = snapshots[0].weights[0].toFixed(2);
  assert.ok(english.includes("E step") && english.includes(weight));
  assert.ok(german.includes("E-Schritt") && german.includes(weight.replace(".", ",")));
  assert.ok(japanese.includes("Eステップ") && japanese.includes(weight));
  assert.equal(french, english);
});

test("a figure follows a change of language, stays at its step, and until then asks for no other", async (t) => {
  const page = await openPost(t, '<mix-scope step="3"></mix-scope>');
  const figure = page.locator("mix-scope");
  const [snapshot, picture] = [await snapshotOf(figure), await pictureOf(figure)];
  assert.deepEqual(languagesFetched(page), []);
  await page.evaluate(() => (document.documentElement.lang = "de"));
  await figure.getByText("E-Schritt", { exact: true }).waitFor();
  assert.deepEqual(await snapshotOf(figure), snapshot);
  assert.notEqual(await pictureOf(figure), picture);
  await page.evaluate(() => (document.documentElement.lang = "en"));
  assert.equal(await pictureOf(figure), picture);
});

test("an error is shown in the reader's language, and given to a program in English", async (t) => {
  const page = await openPost(
    t,
    '<div lang="de"><mix-scope k="many"></mix-scope><mix-scope k="3" points="1,2 1,2"></mix-scope></div>',
  );
  for (const [at, english] of [/must be a whole number/, /distinct rows/].entries()) {
    const figure = page.locator("mix-scope").nth(at);
    assert.match(await figure.evaluate((element) => element.ready.catch((error) => error.message)), english);
    const shown = await figure.getByRole("alert").textContent();
    assert.doesNotMatch(shown, english);
    assert.match(shown, /Zahl|Zeilen/);
  }
});

test("a German reader may type decimal commas or points, and the attribute has points", async (t) => {
  const page = await openPost(t, '<mix-scope lang="de" figure="by-hand"></mix-scope>');
  const [figure, field] = [page.locator("mix-scope"), page.locator(".typed.points input")];
  for (const [typed, points] of [
    ["-1,5; 0; 2,25; 4", [-1.5, 0, 2.25, 4]],
    ["1,5, 2,5, 7 8.5", [1.5, 2.5, 7, 8.5]],
    ["1,2,3,5", [1, 2, 3, 5]],
  ]) {
    await field.fill(typed);
    await field.press("Enter");
    assert.deepEqual((await snapshotOf(figure)).points, points);
    assert.equal(await figure.getAttribute("points"), points.join(" "));
    assert.equal(await field.inputValue(), points.join("; ").replaceAll(".", ","));
  }
});

test("a figure whose catalogue cannot be fetched speaks English, and says so to a screen reader", async (t) => {
  const page = await newPage(t, { allow: /Failed to load/ });
  await page.route("**/lang/*", (route) => route.abort());
  await page.goto(await serve({ "/": post('<mix-scope lang="ja"></mix-scope>') }));
  assert.match(await wordsOf(page.locator("mix-scope")), /E step/);
  assert.equal(await page.locator(".root").getAttribute("lang"), "en");
});
