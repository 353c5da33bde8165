import assert from "node:assert/strict";
import { test } from "node:test";
import { button, settled } from "./driving.js";
import { openPost } from "./support.js";

const SCREEN = { viewport: { width: 1920, height: 1080 } };
const ALL = "digits count k init seed textbook panels samples draw transport phase formulas numbers present";

async function present(figure) {
  await settled(figure);
  await button(figure, "Present").click();
  await settled(figure);
  const { width, height } = await figure.locator(".picture canvas").boundingBox();
  return (width * height) / (1920 * 1080);
}

test("the picture fills the screen, whatever controls the page has asked for", async (t) => {
  const page = await openPost(t, `<mix-scope figure="digits" controls="${ALL}"></mix-scope>`, SCREEN);
  assert.ok((await present(page.locator("mix-scope"))) > 0.65);
});

test("without the Fullscreen API it still does, under ancestors that transform and clip", async (t) => {
  const style = "transform:translateZ(0);overflow:hidden;contain:paint;width:500px";
  const page = await openPost(t, `<div style="${style}"><mix-scope></mix-scope></div>`, SCREEN);
  await page.evaluate(() => delete Document.prototype.fullscreenEnabled && delete Element.prototype.requestFullscreen);
  assert.ok((await present(page.locator("mix-scope"))) > 0.65);
  assert.equal(await page.evaluate(() => document.elementFromPoint(1900, 1000).localName), "mix-scope");
});

test("near the end of a page, Escape returns to the same place, though the screen was taller than the window", async (t) => {
  const window = { width: 1280, height: 760 };
  const page = await openPost(t, '<div style="height:3000px"></div><mix-scope></mix-scope>', { viewport: window });
  const figure = page.locator("mix-scope");
  await page.evaluate(() => Object.defineProperty(document, "fullscreenEnabled", { value: false }));
  await settled(figure);
  await page.evaluate(() => scrollTo(0, 1e6));
  const before = await page.evaluate(() => scrollY);
  await present(figure);
  await page.setViewportSize(SCREEN.viewport);
  await page.waitForFunction((before) => scrollY < before, before);
  await page.keyboard.press("Escape");
  await page.setViewportSize(window);
  await page.waitForFunction((before) => scrollY === before && innerHeight === 760, before);
});

test("Escape leaves presenter mode, and not a dialog that the figure is in", async (t) => {
  const page = await openPost(
    t,
    '<dialog id="own" style="width:800px"><mix-scope></mix-scope></dialog><script>own.showModal()</script>',
    SCREEN,
  );
  await page.evaluate(() => Object.defineProperty(document, "fullscreenEnabled", { value: false }));
  await present(page.locator("mix-scope"));
  await page.keyboard.press("Escape");
  await button(page, "Present").waitFor();
});
