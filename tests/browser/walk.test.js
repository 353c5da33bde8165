/** Random walks over every figure. CONTRIBUTING.md says how to search for longer. */

import assert from "node:assert/strict";
import { test } from "node:test";
import { press, set, settled } from "./driving.js";
import { newPage, pictureOf, post, serve } from "./support.js";
import { walk } from "./walking.js";
import { idle, watch, weigh } from "./weighing.js";

const FIGURES =
  "density covariance gaussian generator digits kmeans select bound pitfalls workbench by-hand landscape gaps".split(
    " ",
  );
const SEEDS = (process.env.MIXSCOPE_SEEDS ?? "12345").split(" ").map(Number);
const LATER_WALKS = Number(process.env.MIXSCOPE_WALKS ?? 2);
const TURNS = 50;

/**
 * What all the later walks together may add. Counts must not grow at all. The others can jump once: a template or an example is kept
 * from its first use, WebAssembly memory stays at its highest mark, and the heap holds compiled code too.
 */
const SLACK = { listeners: 0, objects: 0, ports: 0, nodes: 20, buffers: 2 ** 14, heap: 2 ** 18, wasm: 2 ** 20 };

/** What has grown by more than its slack, and by how much. */
const leaks = (before, after) =>
  Object.entries(SLACK).flatMap(([what, slack]) =>
    after[what] - before[what] > slack ? [`${what} gained ${after[what] - before[what]}`] : [],
  );

async function atRest(figure) {
  await idle(figure.page());
  return settled(figure);
}

/** The workbench's choices about its table are not attributes. Each of these kinds resets the ones after it. */
const CHOICES = ["details select", ".preview select", ".root > .settings > label :is(select, input)"];

/** Runs in the page: the choices of each kind, by name. */
const choicesOf = ({ shadowRoot }, selectors) =>
  selectors.flatMap((selector) =>
    [...shadowRoot.querySelectorAll(selector)].map((control) => [
      control.ariaLabel ?? control.labels[0].textContent,
      control.type === "checkbox" ? control.checked : control.value,
    ]),
  );

/** Runs in the page: makes a choice unless it is made already. */
function choose({ shadowRoot }, [name, choice]) {
  const isNamed = (control) => (control.ariaLabel ?? control.labels[0]?.textContent) === name;
  const control = [...shadowRoot.querySelectorAll("select, input")].findLast(isNamed);
  const property = control.type === "checkbox" ? "checked" : "value";
  if (control[property] !== choice) Object.assign(control, { [property]: choice }).dispatchEvent(new Event("change"));
}

/** Replaces the figure by a new element with the same attributes and choices. */
async function renew(figure, hasChoices) {
  const choices = hasChoices ? await figure.evaluate(choicesOf, CHOICES) : [];
  const step = await figure.getAttribute("step");
  await figure.evaluate((element) => element.replaceWith(element.cloneNode()));
  for (const choice of choices) {
    await atRest(figure);
    await figure.evaluate(choose, choice);
  }
  await atRest(figure);
  if (hasChoices) await set(figure, { step });
}

/** Takes the same element back to where it began. */
async function rewind(figure) {
  await figure.evaluate(async (element) => {
    for (const name of element.getAttributeNames()) if (name !== "figure") element.removeAttribute(name);
    element.shadowRoot.querySelector('[aria-expanded="true"]')?.click();
    if (element.getAttribute("figure") !== "workbench") return;
    // It keeps its choices until its table changes.
    element.setAttribute("data", "galaxies");
    await element.ready;
    element.removeAttribute("data");
  });
  await atRest(figure);
}

for (const [index, name] of FIGURES.entries()) {
  for (const seed of SEEDS) {
    test(`${name}: a random walk from seed ${seed} leaves no NaN, no stale result and flat memory`, async (t) => {
      const page = await newPage(t, { reducedMotion: "no-preference" });
      await watch(page);
      await page.goto(await serve({ "/": post(`<mix-scope figure="${name}"></mix-scope>`) }));
      const figure = page.locator("mix-scope");
      await atRest(figure);
      const wander = async () => {
        const { count, visited, wrong } = await figure.evaluate(walk, { seed: 1000 * seed + index, turns: TURNS });
        assert.ok(count > 0);
        assert.deepEqual(wrong, []);
        assert.ok(visited.includes("Present"));
        await idle(page);
        // A table can be left with fewer distinct rows than components, which is rightly refused.
        if (await figure.evaluate(({ ready }) => ready.catch(({ code }) => code === "too-few-rows")))
          await set(figure, { k: 1 });
        return atRest(figure);
      };

      const [walked, picture] = [await wander(), await pictureOf(figure)];
      assert.deepEqual(await figure.locator(".stage [role=alert]").allTextContents(), []);
      await renew(figure, name === "workbench");
      assert.deepEqual(await settled(figure), walked);
      assert.ok((await pictureOf(figure)) === picture);

      // An element holds on to its latest presentation, and the new one has had none.
      await press(figure, "Present");
      await press(figure, "Leave");
      await rewind(figure);
      const before = await weigh(page);
      for (let later = 0; later < LATER_WALKS; later++) {
        await wander();
        await rewind(figure);
      }
      assert.deepEqual(leaks(before, await weigh(page)), []);
    });
  }
}

test("the weighing notices a single figure that is never freed", async (t) => {
  const page = await newPage(t);
  await watch(page);
  await page.goto(await serve({ "/": post('<mix-scope figure="digits"></mix-scope>') }));
  await atRest(page.locator("mix-scope"));
  const before = await weigh(page);
  await page.locator("mix-scope").evaluate(async (element) => {
    globalThis.forgotten = await (await element.inside()).open();
  });
  assert.deepEqual(
    leaks(before, await weigh(page)).filter((leak) => /objects|ports/.test(leak)),
    ["objects gained 1", "ports gained 2"],
  );
});

test("a table that has nothing to fit is freed when it is refused", async (t) => {
  const page = await newPage(t);
  await watch(page);
  await page.goto(await serve({ "/": post('<mix-scope figure="workbench"></mix-scope>') }));
  await atRest(page.locator("mix-scope"));
  const before = await weigh(page);
  const buffer = Buffer.from("town\nLeeds\nKiel\nNara\nIse\n");
  await page.locator("input[type=file]").setInputFiles({ name: "words.csv", mimeType: "text/csv", buffer });
  await page.getByRole("alert").waitFor();
  assert.equal((await weigh(page)).objects, before.objects);
});
