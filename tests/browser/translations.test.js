/** The lesson and the lecture in other languages. */

import assert from "node:assert/strict";
import { copyFileSync, existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import languages from "../../www/generated/languages.js";
import { DECK, isReady, SCREEN, SLIDES } from "./decks.js";
import { PHONE, violationsOf } from "./inspecting.js";
import { newPage, serve, snapshotOf } from "./support.js";

const FOLDER = `${new URL(".", DECK)}`;
const subPath = async () => `${await serve({}, "/courses/ml")}/courses/ml/`;
const languageOf = (page) => page.locator("html").getAttribute("lang");
const topOf = async (locator) => (await locator.boundingBox()).y;

async function open(t, address, options = SCREEN) {
  const page = await newPage(t, options);
  await page.goto(address);
  return page;
}

/** With the mouse, which does not scroll to what it clicks. */
async function switchTo(page, name) {
  for (const target of [page.locator("#languages summary"), page.getByRole("link", { name, exact: true })]) {
    await target.waitFor();
    const { x, y, width, height } = await target.boundingBox();
    const left = (await target.getAttribute("href")) && page.waitForEvent("load");
    await page.mouse.click(x + width / 2, y + height / 2);
    await left;
  }
}

for (const [where, site] of Object.entries({ "from file://": () => FOLDER, "under a sub-path": subPath })) {
  test(`${where}, the lesson's menu keeps the reader's section and settings`, async (t) => {
    const page = await open(t, `${await site()}index.html#points.k=3&at=why`);
    for (const [name, code] of Object.entries({ Deutsch: "de", 日本語: "ja", English: "en" })) {
      await snapshotOf(page.locator("#points"));
      await switchTo(page, name);
      assert.equal(await languageOf(page), code);
      await page.locator('#points[k="3"]').waitFor();
      assert.equal((await snapshotOf(page.locator("#points"))).weights.length, 3);
      assert.ok(Math.abs(await topOf(page.locator("#why"))) < 240, code);
      assert.equal(await page.locator("#translated").count(), code === "en" ? 0 : 1);
    }
    assert.doesNotMatch(page.requested.join(), /\/lang\//);
  });

  test(`${where}, the deck's menu keeps the slide and the press`, async (t) => {
    const page = await open(t, `${await site()}slides.html#/14/0/2`);
    for (const [name, code] of Object.entries({ 日本語: "ja", Deutsch: "de", English: "en" })) {
      await isReady(page);
      await switchTo(page, name);
      await isReady(page);
      assert.equal(await languageOf(page), code);
      assert.deepEqual(await page.evaluate(() => Reveal.getIndices()), { h: 14, v: 0, f: 2 });
      assert.equal((await snapshotOf(page.locator("section.present mix-scope"))).step, 3);
    }
  });
}

test("on a phone the menu keeps out of the way, and comes back for a reader who scrolls up", async (t) => {
  const page = await open(t, `${FOLDER}index.html#further`, { viewport: PHONE.viewport });
  await page.waitForFunction(() => document.querySelector("#languages").getBoundingClientRect().top < 0);
  await page.mouse.wheel(0, -30);
  await page.locator("#languages.wanted").waitFor();
  await switchTo(page, "Deutsch");
  assert.match(page.url(), /de\/index\.html#further$/);
});

test("a deck that was moved alone offers no other language, and says why", async (t) => {
  const folder = mkdtempSync(join(tmpdir(), "mixscope-"));
  t.after(() => rmSync(folder, { recursive: true }));
  for (const deck of ["slides.html", "de/slides.html"]) {
    copyFileSync(`dist/${deck}`, join(folder, "slides.html"));
    const address = `${pathToFileURL(join(folder, "slides.html"))}`;
    const page = await open(t, address, { allow: /ERR_FILE_NOT_FOUND/ });
    await snapshotOf(page.locator("mix-scope").first());
    assert.deepEqual(page.requested, [address]);
    await page.locator("#languages summary").click();
    await page.locator("#alone").waitFor();
    assert.equal(await page.locator("#languages").getByRole("link").count(), 0);
  }
  assert.equal(await (await open(t, `${FOLDER}offline.html`)).locator("#languages").count(), 0);
});

test("a German exercise writes decimal commas, and takes a comma or a point", async (t) => {
  const page = await open(t, `${FOLDER}de/index.html`);
  const box = page.locator("[data-exercise=share]");
  await box.locator("summary").click();
  assert.match(await box.locator("[data-is=weights]:not(:empty)").textContent(), /^0,\d und 0,\d$/);
  await box.locator("[value=show]").click();
  const share = await box.locator("[data-is=share]:not(:empty)").textContent();
  const wide = share.replace(",", ".").replace(/./g, (sign) => String.fromCharCode(sign.charCodeAt(0) + 0xfee0));
  const verdicts = {
    [share]: "right",
    [share.replace(",", ".")]: "right",
    [wide]: "right",
    "1,5": "wrong",
    x: "unread",
  };
  for (const [typed, verdict] of Object.entries(verdicts)) {
    await box.locator("input").fill(typed);
    await box.locator("[value=check]").click();
    assert.equal(await box.locator("output:not(:empty)").getAttribute("class"), verdict, typed);
  }
});

test("an iframe's page takes its language from its address", async (t) => {
  const page = await open(t, `${FOLDER}embed.html#figure=bound&lang=ja`);
  await snapshotOf(page.locator("mix-scope"));
  assert.equal(await languageOf(page), "ja");
});

for (const code of languages) {
  test(`every link of the ${code} pages leads to a file`, async (t) => {
    for (const file of ["index.html", "slides.html"]) {
      const page = await open(t, `${FOLDER}${code}/${file}`);
      const links = await page
        .locator("a[href^='..'], a[href*='.']:not([href^='#'])")
        .evaluateAll((all) => all.map(({ href }) => href));
      assert.ok(links.length > 2);
      for (const link of links) assert.ok(existsSync(new URL(link)), link);
    }
  });

  test(`the ${code} lesson fits a phone with everything unfolded, and its menu is accessible`, async (t) => {
    const page = await open(t, `${FOLDER}${code}/index.html#top`, PHONE);
    await page.locator("details").evaluateAll((all) => all.map((details) => (details.open = true)));
    await page.waitForFunction(() => document.querySelectorAll("[data-exercise]:not([aria-busy=false])").length === 0);
    const tooWide = await page.evaluate(() =>
      [...document.querySelectorAll("main :is(h1, h2, p, li, summary, form)")]
        .filter((block) => block.scrollWidth > block.clientWidth + 4)
        .map((block) => block.textContent),
    );
    assert.deepEqual(tooWide, []);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
    assert.deepEqual(await violationsOf(page), []);
  });

  test(`no ${code} slide overflows, or leaves its figure less than half the height`, async (t) => {
    const page = await open(t, `${FOLDER}${code}/slides.html`);
    await isReady(page);
    const faults = [];
    for (let slide = 0; slide < SLIDES; slide++) {
      const fits = await page.evaluate((slide) => {
        Reveal.slide(slide);
        const sheet = Reveal.getCurrentSlide().querySelector(".sheet");
        const figure = sheet.querySelector(".figures")?.clientHeight ?? Infinity;
        return sheet.scrollHeight <= sheet.clientHeight && sheet.scrollWidth <= sheet.clientWidth && figure >= 360;
      }, slide);
      if (!fits) faults.push(slide + 1);
    }
    assert.deepEqual(faults, []);
  });
}
