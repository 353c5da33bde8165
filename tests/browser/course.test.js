/** The figures as a student handles them. */

import assert from "node:assert/strict";
import { test } from "node:test";
import { button, drag, line, openFigure, openLesson, press, set, settled } from "./driving.js";
import { PHONE } from "./inspecting.js";
import { newPage, openPost, pictureOf, post, serve, snapshotOf } from "./support.js";

const RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹";
const numberOf = (text) =>
  Number(
    text
      .replace(/\s/g, "")
      .replace("×10", "e")
      .replace(/[−⁻]/g, "-")
      .replace(/./g, (sign) => (RAISED.includes(sign) ? RAISED.indexOf(sign) : sign)),
  );
const cellsOf = async (table) =>
  (
    await table
      .locator("tr:has(td)")
      .evaluateAll((rows) => rows.map((row) => [...row.querySelectorAll("td")].map((cell) => cell.textContent)))
  ).map((row) => row.map(numberOf));
const near = (found, expected, within) =>
  assert.ok(Math.abs(found - expected) <= within, `${found} is not ${expected}`);

test("the filled-in E step works out by hand", async (t) => {
  const figure = await openFigure(t, 'init="random" seed="3" step="1"');
  for (let row = 1; row < 272; row += 10) {
    await set(figure, { row });
    const [, weight, density, total, share] = (
      await figure.locator('[data-phase="E"] .tall mtext').allTextContents()
    ).map(numberOf);
    near((weight * density) / total, share, 0.0012);
  }
});

test("by-hand's tables work out by hand, for points and a start that are typed in", async (t) => {
  const figure = await openFigure(t, 'figure="by-hand"');
  for (const [name, typed] of [
    ["Points", "1, 2; 2.5 −1,6"],
    ["Means", "0 4"],
    ["Variances", "2, 3"],
    ["Weights", "1,3"],
  ]) {
    await figure.getByRole("textbox", { name }).fill(typed);
    await figure.page().keyboard.press("Enter");
  }
  const { points, start } = await set(figure, { step: 2 });
  assert.deepEqual(
    [points, start.flat().map((value) => +value.toFixed(9))],
    [
      [1, 2, 2.5, -1, 6],
      [0, 4, 2, 3, 0.25, 0.75],
    ],
  );
  const [products, shares, firsts, seconds] = await Promise.all(
    ["products", "shares", "firsts", "seconds"].map((name) => cellsOf(figure.locator(`.${name}`).last())),
  );
  for (const k of [0, 1]) {
    const [mean, variance, weight] = start.map((list) => list[k]);
    for (const [n, x] of points.entries()) {
      near(
        products[n][k] / ((weight * Math.exp(-((x - mean) ** 2) / (2 * variance))) / Math.sqrt(2 * Math.PI * variance)),
        1,
        0.006,
      );
      near(products[n][k] / products[n][2], shares[n][k], 0.006);
      near(shares[n][k] * x, firsts[n][k], 0.004);
      near(shares[n][k] * (x - firsts[6][k]) ** 2, seconds[n][k], 0.02);
    }
    for (const [block, divisor] of [
      [shares, 5],
      [firsts, shares[5][k]],
      [seconds, shares[5][k]],
    ]) {
      near(
        block.slice(0, 5).reduce((sum, row) => sum + row[k], 0),
        block[5][k],
        0.003,
      );
      near(block[5][k] / divisor, block[6][k], 0.003);
    }
  }
  await assert.rejects(set(figure, { means: "1,2,3" }), /each list 3 numbers/);
  await assert.rejects(set(figure, { means: "1,2", points: "1 2 3 4 5 6 7 8 9 10 11 12 13" }), /at most 12/);
});

test("by-hand keeps a list that was typed just before the next, with no picture between them", async (t) => {
  const figure = await openFigure(t, 'figure="by-hand"');
  await figure.evaluate(({ shadowRoot }) => {
    for (const [name, value] of Object.entries({ means: "0 4", variances: "2 3", weights: "1 3" }))
      Object.assign(shadowRoot.querySelector(`.${name} input`), { value }).dispatchEvent(new Event("change"));
  });
  const { start } = await settled(figure);
  assert.deepEqual(
    start
      .flat()
      .map((value) => Math.abs(value).toFixed(2))
      .join(" "),
    "0.00 4.00 2.00 3.00 0.25 0.75",
  );
});

test("a covered cell is uncovered by itself, from the keyboard", async (t) => {
  const figure = await openFigure(t, 'figure="by-hand" step="1" cover');
  const covered = await button(figure, "Uncover").count();
  await figure.locator(".shares tr:nth-of-type(4) button").first().press("Enter");
  await button(figure, "0.057").first().waitFor();
  assert.equal(await button(figure, "Uncover").count(), covered - 1);
});

test("on a slide, by-hand's whole table stands beside its plot, also the largest", async (t) => {
  const figure = await openFigure(t, 'figure="by-hand" layout="slide" style="height:610px"', {
    viewport: { width: 1240, height: 720 },
  });
  const largest = { points: "1 2 3 4 5 6 7 8 9 10 11 12", means: "1 4 8 12" };
  for (const { step, ...more } of [{ step: 1 }, { step: 2 }, { step: 1, ...largest }, { step: 2 }]) {
    await set(figure, { step, ...more });
    const cut = await figure
      .locator(".root, .formulas, .sheet:visible")
      .evaluateAll(
        (parts) =>
          parts.filter((part) => part.scrollWidth > part.clientWidth || part.scrollHeight > part.clientHeight + 1)
            .length,
      );
    const [plot, sheet] = [
      await figure.locator("canvas").boundingBox(),
      await figure.locator(".sheet:visible").boundingBox(),
    ];
    assert.ok(cut === 0 && plot.x + plot.width < sheet.x && plot.height > 300, `step ${step}`);
  }
});

test("on a phone, a swipe from a slider or a badge scrolls and changes nothing, and a sideways one slides", async (t) => {
  const body =
    '<div style="height:200px"></div><mix-scope init="random" panels="points" controls="transport" step="2"></mix-scope><mix-scope figure="density"></mix-scope>';
  const page = await openPost(t, body, PHONE);
  const [run, density] = await page.locator("mix-scope").all();
  for (const [figure, target] of [
    [run, run.getByRole("slider")],
    [density, density.locator(".handle").first()],
  ]) {
    const before = await settled(figure);
    await target.evaluate((element) => element.scrollIntoView({ block: "center" }));
    const top = await page.evaluate(() => scrollY);
    await drag(target, line([0.7, 0.5], [0.72, -4]), "touch");
    await page.waitForFunction((top) => scrollY > top + 50, top);
    assert.deepEqual(await settled(figure), before);
    // A fling must end before the next touch can land where it is aimed.
    await page.evaluate(async () => {
      for (let last; last !== scrollY; await new Promise((resolve) => setTimeout(resolve, 150))) last = scrollY;
    });
    await drag(target, line([0.5, 0.5], [0.95, 0.5]), "touch");
    assert.notDeepEqual(await settled(figure), before);
  }
});

for (const options of [{ viewport: { width: 1366, height: 650 } }, PHONE]) {
  test(`at ${options.viewport.width} pixels, a step's button and its formula are on screen together, and so are the pad and Clear`, async (t) => {
    const page = await openLesson(t, "", options);
    const isSeen = async (part) => {
      const { y, height } = await part.boundingBox();
      return y >= -1 && y + height <= options.viewport.height + 1;
    };
    for (const id of ["#formulas", "#points", "#digits", "#by-hand"]) {
      const figure = page.locator(id);
      await snapshotOf(figure);
      for (const phase of ["E", "M"]) {
        await set(figure, { step: phase === "E" ? 1 : 2 });
        const math = figure.locator(`[data-phase=${phase}] .math`);
        await math.evaluate((part) => part.scrollIntoView({ block: "center" }));
        assert.ok((await isSeen(math)) && (await isSeen(button(figure, "Next half-step"))), `${id} ${phase}`);
      }
    }
    const uses = page.locator("#uses");
    await snapshotOf(uses);
    const [pad, clear] = [
      await button(uses, "Draw a digit").boundingBox(),
      await button(uses, "Clear drawing").boundingBox(),
    ];
    assert.ok(clear.y + clear.height - pad.y < options.viewport.height - 40, `${clear.y - pad.y}`);
  });
}

test("the textbook's run is the one that the prose quotes, whatever the seed was", async (t) => {
  const figure = await openFigure(t, 'figure="digits" seed="2"');
  await press(figure, "Textbook’s run");
  assert.equal(Math.round(100 * (await set(figure, { step: "end" })).accuracy), 93);
});

test("a stalled download does not hold up a run whose digits are there", async (t) => {
  const page = await newPage(t);
  await page.route("**/mnist-00.js", () => {});
  await page.goto(await serve({ "/": post('<mix-scope figure="digits"></mix-scope>') }));
  const figure = page.locator("mix-scope");
  await settled(figure);
  await button(figure, "8").click();
  await figure.getByRole("progressbar").waitFor();
  assert.equal((await press(figure, "8")).rowCount, 600);
  assert.equal((await press(figure, "Increase K")).weights.length, 4);
  assert.equal(await figure.getByRole("progressbar").count(), 0);
});

test("a quick stroke paints as much as a slow one", async (t) => {
  const counts = [];
  for (const moves of [1, 20]) {
    const figure = await openFigure(t, 'tool="paint"');
    await drag(button(figure, "Paint points"), line([0.2, 0.1], [0.7, 0.1], moves));
    counts.push((await settled(figure)).rowCount - 272);
  }
  assert.ok(counts[0] > 100 && counts[0] >= counts[1], `${counts}`);
});

test("erasing leaves the circled point where it is", async (t) => {
  const figure = await openFigure(t, 'tool="erase" row="23" step="1"');
  const circled = () => figure.locator('[data-phase="E"] .filled p').first().textContent();
  const before = await circled();
  await drag(button(figure, "Erase points"), line([0.7, 0.3], [0.9, 0.3]));
  assert.ok((await settled(figure)).rowCount < 260);
  assert.equal(await circled(), before);
});

test("a point under a starting ring can be tapped, and a dragged mean can be reset", async (t) => {
  const figure = await openFigure(t, 'init="random" step="end"');
  const [before, ring] = [await settled(figure), button(figure, "Starting mean 1")];
  await ring.click();
  assert.ok((await settled(figure)).responsibilities);
  await drag(ring, line([0.5, 0.5], [3, 2]));
  await settled(figure);
  assert.ok(await figure.getAttribute("means"));
  await press(figure, "Reset");
  assert.deepEqual((await set(figure, { step: "end" })).means, before.means);
});

test("a tall component keeps its weight when it is dragged sideways", async (t) => {
  const figure = await openFigure(t, 'figure="density" deviations="1.1,0.2,1.5,2"');
  await drag(button(figure, "Mean and weight of component 2"), line([0.5, 0.5], [4, 0.5]));
  const { means, weights } = await settled(figure);
  assert.ok(means[1][0] > 1.5);
  near(weights[1], 0.3, 0.01);
});

test("no sample is captioned with a digit, and the empty pad names the image that stands in", async (t) => {
  const figure = await openFigure(t, 'figure="digits" step="end" panels="samples draw"');
  const svg = await figure.evaluate(async (element) => (await element.export("svg")).text());
  // The three badges of the responsibilities.
  assert.equal(svg.match(/>\d<\/text>/g).length, 3);
  assert.match(svg, />image 1</);
});

test("with reduced motion the opening shows its digits, and on a slide every E step moves something", async (t) => {
  const page = await openLesson(t);
  assert.ok((await settled(page.locator("#opening-digits"))).accuracy > 0.9);
  const figure = await openFigure(t, 'figure="digits" layout="slide"');
  const pictures = new Set();
  for (const step of [0, 1, 2, 3, 4]) pictures.add(await set(figure, { step }).then(() => pictureOf(figure)));
  assert.equal(pictures.size, 5);
});

test("by-hand says what is wrong with what is typed, and keeps what was not typed", async (t) => {
  const figure = await openFigure(t, 'figure="by-hand"');
  const type = async (name, typed) => {
    const field = figure.getByRole("textbox", { name });
    await field.fill(typed);
    await field.press("Enter");
    return field.evaluate(({ validationMessage }) => validationMessage);
  };
  assert.match(await type("Points", "1, 2, abc"), /Type numbers/);
  assert.match(await type("Variances", "0, 1, 1"), /"variances" is "0 1 1"/);
  assert.deepEqual(await figure.evaluate((element) => element.getAttributeNames()), ["figure"]);
  await type("Points", "1 2 4 8");
  assert.deepEqual(
    (await settled(figure)).means.flat().map((mean) => Math.round(mean) + 0),
    [-4, 0, 8],
  );
  await assert.rejects(set(figure, { points: "5", means: "5", variances: "1" }), /at least 2 different/);
  await set(figure, { points: "0.001 0.002 0.004 0.005", means: "0.001 0.005", variances: "1e-6 1e-6", step: 2 });
  assert.ok((await cellsOf(figure.locator(".seconds"))).at(-1).every((variance) => variance > 0));
});
