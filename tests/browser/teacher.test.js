/** A teacher edits the lecture, with nothing but a text editor and a browser. */

import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { missingFrom } from "../node/glyphs.js";
import { DECK, isReady, press, SCREEN, SLIDES } from "./decks.js";
import { violationsOf } from "./inspecting.js";
import { newPage } from "./support.js";

const LECTURE = readFileSync("dist/lecture.md", "utf8");

const OWN = String.raw`# Café

It costs $5 or $6. Then $a_1 * b_1 * c < d$, and \$x\$.

Notes: 2 min. Say $x$.

---

## Second

> Why?

<mix-scope figure="bound"
  data-steps="1" theme="dark" />

. . .

Because.

---

## Third

| $|x|$ | b |
| --- | --- |
| $$\begin{aligned} a &= b \\ &= c \end{aligned}$$ | d |

~~~
---
$x$
~~~
`;

const slideCount = (page) => page.evaluate(() => Reveal.getTotalSlides());

async function openDeck(t, address = DECK) {
  const page = await newPage(t, SCREEN);
  await page.goto(address);
  await isReady(page);
  return page;
}

async function choose(page, content) {
  const chooser = page.waitForEvent("filechooser");
  await page.getByRole("button", { name: "Open your own" }).click();
  await (await chooser).setFiles({ name: "mine.md", mimeType: "text/markdown", buffer: Buffer.from(content) });
}

async function reloading(page, act) {
  await Promise.all([page.waitForEvent("load"), act()]);
  await isReady(page);
}

test("the deck holds lecture.md as text, and an edit there shows", async (t) => {
  const deck = readFileSync("dist/slides.html", "utf8");
  assert.ok(deck.indexOf(LECTURE) > 0 && deck.indexOf(LECTURE) < 500);
  const folder = mkdtempSync(join(tmpdir(), "mixscope-"));
  t.after(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, "mine.html"), deck.replace("# Mixtures and EM", "# Week 9"));
  const page = await openDeck(t, `${pathToFileURL(join(folder, "mine.html"))}`);
  assert.equal(await page.title(), "Week 9");
  assert.equal(await slideCount(page), SLIDES);
});

test("every formula of the lecture is typeset, in characters that its font has", async (t) => {
  const page = await openDeck(t);
  assert.equal(await page.locator(".mistake").count(), 0);
  assert.doesNotMatch(await page.locator(".slides").textContent(), /[$\\]/);
  const markup = await page.locator(".slides").innerHTML();
  assert.match(markup, /<mtable/);
  assert.deepEqual(missingFrom("lecture", markup.replaceAll("&nbsp;", " ")), []);
  const faces = await page.evaluate(() => document.fonts.load("1em mixscope-lecture").then(({ length }) => length));
  assert.equal(faces, 1);
});

test("an opened file, even from Windows, becomes the deck until the teacher goes back", async (t) => {
  const page = await openDeck(t);
  await reloading(page, () => choose(page, `\ufeff${OWN.replaceAll("\n", "\r\n")}`));
  assert.deepEqual([await page.title(), await slideCount(page)], ["Café", 3]);
  const [first, second, third] = await page.locator(".sheet").all();
  assert.match(await first.textContent(), /It costs \$5 or \$6\. Then a1∗b1∗c<d, and \$x\$\./);
  assert.equal(await second.locator("mix-scope[theme=dark][layout=slide]").count(), 1);
  assert.equal(await third.locator("th math, td mtable").count(), 2);
  assert.equal(await third.locator("pre").textContent(), "---\n$x$\n");

  assert.deepEqual(await press(page, ["PageDown", "PageDown"]), [
    [1, 0],
    [1, 1],
  ]);
  const visibility = () => second.getByText("Because.").evaluate((answer) => getComputedStyle(answer).visibility);
  assert.equal(await visibility(), "hidden");
  await press(page, ["PageDown"]);
  // It fades in, and is still hidden at the first instant of that.
  await second.getByText("Because.").waitFor({ state: "visible" });

  await page.goto(`${DECK}?print-pdf`);
  await page.locator(".pdf-page").first().waitFor();
  assert.equal(await page.locator(".pdf-page").count(), 3);
  await page.goto(DECK);
  await reloading(page, () => page.getByRole("button", { name: "Back to the built-in" }).click());
  assert.equal(await slideCount(page), SLIDES);
});

test("a dropped file is shown in the speaker's window too", async (t) => {
  const page = await openDeck(t);
  const dataTransfer = await page.evaluateHandle((text) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([text], "mine.md"));
    return transfer;
  }, OWN);
  await reloading(page, () => page.dispatchEvent("h1", "drop", { dataTransfer }));
  const [speaker] = await Promise.all([page.waitForEvent("popup"), page.keyboard.press("s")]);
  await speaker.getByText("2 min. Say").waitFor();
  assert.equal(await speaker.frameLocator("#current-slide iframe").locator("h1").textContent(), "Café");
});

test("a broken file is refused with a reason, and the teacher's deck stays", async (t) => {
  const page = await openDeck(t);
  await reloading(page, () => choose(page, OWN));
  const refusals = [
    ["", /no slides/],
    [Buffer.from("# Café", "latin1"), /UTF-8/],
    ["eruptions,waiting\n3.6,79", /no slides/],
    [Buffer.from("# Wide", "utf16le"), /UTF-8/],
    ["# Long\n".repeat(300_000), /over 2 MB/],
    [`<!doctype html>\n\n${OWN}`, /no slides/],
  ];
  for (const [content, reason] of refusals) {
    await choose(page, content);
    await page.getByRole("alert").filter({ hasText: reason }).getByText("mine.md").waitFor();
    await page.getByRole("button", { name: "Close" }).click();
  }
  await reloading(page, () => page.reload());
  assert.equal(await page.title(), "Café");
});

test("bad TeX stays on its slide as it was typed, and a message names the slide", async (t) => {
  const page = await openDeck(t);
  await reloading(page, () => choose(page, "# One\n\n$x$\n\n---\n\n## Two\n\nBefore $\\gama <b> 1$ after $y$"));
  assert.match(await page.getByRole("alert").textContent(), /^Slide 2 shows “\\gama <b> 1”.*\\gama/);
  assert.match(await page.locator(".sheet").last().textContent(), /Before \\gama <b> 1 after y/);
  assert.deepEqual(await violationsOf(page), []);
});
