import assert from "node:assert/strict";
import { test } from "node:test";
import { newPage, openPost, pictureOf, post, serve, snapshotOf } from "./support.js";
import { watch } from "./weighing.js";

const POINTS = [
  [0, 0],
  [1, 0.5],
  [0.5, 1],
  [0.2, 0.7],
  [9, 9],
  [10, 9.5],
  [9.5, 10],
  [9.1, 9.9],
];

test("an author's points give the same run inline, by URL and as a property", async (t) => {
  const page = await newPage(t);
  const figures = [`points="${POINTS.join(" ")}"`, 'src="/points.json"', 'src="/points.csv"', 'id="own"'];
  const body = figures.map((attributes) => `<mix-scope step="end" ${attributes}></mix-scope>`).join("");
  // The property is set before the script has loaded.
  const late = `${body}<script>own.rows = ${JSON.stringify(POINTS)}</script><script src="/mixscope.js"></script>`;
  await page.goto(
    await serve({ "/": late, "/points.json": JSON.stringify(POINTS), "/points.csv": `a,b\n${POINTS.join("\n")}` }),
  );
  const [first, ...others] = await Promise.all((await page.locator("mix-scope").all()).map(snapshotOf));
  assert.deepEqual(first.means.map(([x]) => x.toFixed(3)).sort(), ["0.425", "9.400"]);
  for (const other of others) assert.deepEqual(other, first);
});

test("the author is told which rows of a file were left out, and which file is not JSON", async (t) => {
  const page = await newPage(t);
  const warned = page.waitForEvent("console", (message) => message.type() === "warning");
  const body =
    '<mix-scope id="gap" src="/gap.csv"></mix-scope><mix-scope id="cut" figure="workbench" src="/cut.json"></mix-scope>';
  await page.goto(await serve({ "/": post(body), "/gap.csv": `a,b\n3,\n${POINTS.join("\n")}`, "/cut.json": "[[1," }));
  assert.equal((await snapshotOf(page.locator("#gap"))).rowCount, POINTS.length);
  assert.match((await warned).text(), /gap\.csv: .*line 2/i);
  assert.match(await page.locator("#cut").getByRole("alert").first().textContent(), /"src" does not give points/);
});

test("a wrong attribute is named in place, and correcting it brings the figure", async (t) => {
  const wrong = {
    k: "2.5",
    figure: "gauss",
    covariance: "round",
    points: "1,2 3,x",
    panels: "point",
    seed: "<b>1</b>",
    src: "/none.json",
  };
  const body = Object.entries(wrong).map(([name, value]) => `<mix-scope id="${name}" ${name}="${value}"></mix-scope>`);
  const page = await openPost(t, `${body.join("")}<mix-scope id="stray" clusters="3"></mix-scope>`, { allow: /404/ });
  for (const name of Object.keys(wrong)) {
    const figure = page.locator(`#${name}`);
    assert.match(await figure.getByRole("alert").textContent(), new RegExp(`"${name}"`));
    await figure.evaluate((element, name) => element.removeAttribute(name), name);
    assert.equal((await snapshotOf(figure)).rowCount, 272);
    assert.equal(await figure.getByRole("alert").count(), 0);
  }
  assert.match(await page.locator("#stray").getByRole("alert").textContent(), /"clusters"/);
});

test("the host's styles and the figure's leave each other alone", async (t) => {
  const figure =
    '<button class="round">Host</button><mix-scope figure="gaussian" step="3" row="5" style="width:900px;margin:0"></mix-scope>';
  const hostile =
    "<style>*{font:italic 40px/3 serif;color:red;letter-spacing:9px;text-transform:uppercase;direction:rtl}canvas,svg{width:5px!important}</style>";
  const looks = [];
  for (const styles of ["", hostile]) {
    const page = await openPost(t, styles + figure);
    await snapshotOf(page.locator("mix-scope"));
    const boxes = await page.locator("mix-scope").evaluate((host) => {
      const origin = host.getBoundingClientRect();
      const place = (part) => [
        part.getBoundingClientRect().x - origin.x,
        part.getBoundingClientRect().width,
        getComputedStyle(part).color,
      ];
      return [host.offsetHeight, ...[...host.shadowRoot.querySelectorAll("button, canvas, math, b")].map(place)];
    });
    looks.push([boxes, await pictureOf(page.locator("mix-scope"))]);
    assert.equal(await page.getByText("Host").evaluate((button) => getComputedStyle(button).borderRadius), "0px");
  }
  assert.deepEqual(looks[1], looks[0]);
});

test("every figure fits a container of 320 pixels, and follows it when it grows", async (t) => {
  const names =
    "density covariance gaussian generator digits kmeans select bound pitfalls by-hand landscape gaps".split(" ");
  const page = await openPost(
    t,
    `<div id="box" style="width:320px">${names.map((name) => `<mix-scope figure="${name}" row="1" step="2"></mix-scope>`).join("")}</div>`,
  );
  for (const figure of await page.locator("mix-scope").all()) {
    await snapshotOf(figure);
    const right = await figure.evaluate(
      (host) =>
        Math.max(
          ...[...host.shadowRoot.querySelectorAll(".root :not(math *)")].map(
            (part) => part.getBoundingClientRect().right,
          ),
        ) - host.getBoundingClientRect().left,
    );
    assert.ok(right <= 320.5, `${await figure.getAttribute("figure")}: ${right}`);
  }
  await page.evaluate(() => box.style.setProperty("width", "800px"));
  await page.waitForFunction(() => box.firstChild.shadowRoot.querySelector(".picture canvas").width === 776);
});

test("the page keeps its keys and its scrolling until the figure has the focus", async (t) => {
  const page = await openPost(t, '<mix-scope init="random"></mix-scope><div style="height:4000px"></div>');
  const figure = page.locator("mix-scope");
  await snapshotOf(figure);
  await page.keyboard.press("ArrowRight");
  await page.mouse.move(400, 400);
  await page.mouse.wheel(0, 100);
  await page.waitForFunction(() => scrollY === 100);
  assert.equal((await snapshotOf(figure)).step, 0);

  await figure.getByRole("button", { name: "Play" }).focus();
  for (const key of ["PageDown", "ArrowRight", "PageDown", "PageUp"]) await page.keyboard.press(key);
  assert.equal((await snapshotOf(figure)).step, 2);
});

test("a removed figure frees its run, and comes back as it was", async (t) => {
  const page = await newPage(t);
  await watch(page);
  await page.goto(await serve({ "/": post('<mix-scope figure="digits" step="5"></mix-scope>') }));
  const figure = page.locator("mix-scope");
  await figure.evaluate((element) => element.setAttribute("k", "4"));
  const before = await pictureOf(figure);
  const element = await figure.elementHandle();
  await element.evaluate((element) => element.remove());
  await page.waitForFunction(() => seen.ports.size === 0);
  await element.evaluate((element) => document.body.append(element));
  assert.equal(await pictureOf(figure), before);
});

test("presenter mode fills the screen with a larger picture, and takes a clicker's keys", async (t) => {
  const page = await openPost(t, '<mix-scope init="random" style="width:700px"></mix-scope>', {
    viewport: { width: 1920, height: 1080 },
  });
  const figure = page.locator("mix-scope");
  await snapshotOf(figure);
  const handleSize = async () => (await figure.getByRole("button", { name: "Starting mean 1" }).boundingBox()).width;
  const usual = await handleSize();
  await figure.getByRole("button", { name: "Present" }).click();
  await page.waitForFunction(() => document.fullscreenElement);
  for (const key of ["PageDown", " ", "ArrowDown", "ArrowRight", "ArrowUp"]) await page.keyboard.press(key);
  assert.equal((await snapshotOf(figure)).step, 3);
  assert.ok((await handleSize()) > 1.5 * usual);

  await page.keyboard.press("Escape");
  await figure.getByRole("button", { name: "Present" }).waitFor();
  assert.equal((await snapshotOf(figure)).step, 3);
  assert.equal(Math.round(await handleSize()), Math.round(usual));
});
