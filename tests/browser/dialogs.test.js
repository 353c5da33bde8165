import assert from "node:assert/strict";
import { test } from "node:test";
import { openDialog } from "./inspecting.js";
import { openPost, snapshotOf } from "./support.js";

async function open(t, name, attributes, options) {
  const page = await openPost(t, `<mix-scope id="source" ${attributes}></mix-scope>`, options);
  const dialog = await openDialog(page.locator("#source"), name);
  return { page, dialog, form: dialog.locator(".form") };
}

const settled = (dialog) => dialog.locator('.builder[aria-busy="false"]').waitFor();

/** Clicks where it is, without scrolling, and reads the state before any preview can have been drawn. */
const press = (control) =>
  control.evaluate((element) => {
    element.click();
    return element.checked;
  });

/** The boxes of a dialog's own controls, once it is laid out. */
const placesIn = (dialog) =>
  dialog.evaluate(async (element) => {
    for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
    const controls = element.querySelectorAll("button, input, select, textarea");
    return Array.from(controls, (control) => Object.values(control.getBoundingClientRect().toJSON()).join());
  });

test("the builder's boxes follow each click at once, even while the preview is wrong", async (t) => {
  const { dialog, form } = await open(t, "Embed", "loop");
  const [autoplay, loop] = [form.getByLabel("Autoplay"), form.getByLabel("Loop")];
  assert.deepEqual([await press(autoplay), await press(autoplay), await press(loop)], [true, false, false]);
  await form.getByRole("textbox", { name: "Seed" }).fill("wrong");
  await form.getByRole("textbox", { name: "Seed" }).blur();
  await dialog.getByRole("alert").waitFor();
  await settled(dialog);
  assert.deepEqual([await press(loop), await press(loop)], [true, false]);
});

test("the preview of a slide has the slide's panels, as the builder's boxes do", async (t) => {
  const { page, dialog } = await open(t, "Embed", 'figure="digits" layout="slide" controls="embed"');
  const panelsOf = (figure) =>
    figure.evaluate(async (element) => (await element.inside()).view.settings.list("panels"));
  assert.deepEqual(await panelsOf(dialog.locator("mix-scope")), await panelsOf(page.locator("#source")));
});

test("a snippet that is copied straight after a change has the new still, and is Copied only until the next", async (t) => {
  const permissions = ["clipboard-read", "clipboard-write"];
  const { page, dialog, form } = await open(t, "Embed", "", { permissions });
  await form.evaluate((element) => {
    element.querySelector("fieldset input").click();
    element.querySelector(".output button").click();
  });
  await form.getByRole("button", { name: "Copied" }).waitFor();
  await settled(dialog);
  const copied = await page.evaluate(() => navigator.clipboard.readText());
  assert.ok(copied.includes("<img") && copied === (await form.getByLabel("Script,").inputValue()));
  await press(form.getByLabel("Loop"));
  assert.equal(await form.getByRole("button", { name: "Copied" }).count(), 0);
});

const SCREENS = {
  "a tall window": { width: 1280, height: 1400 },
  "a short window": { width: 1280, height: 500 },
  "a phone": { width: 390, height: 700 },
};

for (const [screen, viewport] of Object.entries(SCREENS)) {
  const toEnd = (dialog) => dialog.evaluate((element) => element.scrollTo(0, element.scrollHeight));

  test(`the builder's controls stay put as the preview shrinks and grows, in ${screen}`, async (t) => {
    const { dialog, form } = await open(t, "Embed", "", { viewport });
    await toEnd(dialog);
    const before = await placesIn(dialog);
    for (const name of ["formulas", "weights", "formulas"]) {
      await press(form.getByLabel(name));
      await snapshotOf(dialog.locator("mix-scope"));
      assert.deepEqual(await placesIn(dialog), before, name);
    }
  });

  test(`the export form's controls stay put as a result comes and goes, in ${screen}`, async (t) => {
    const { dialog } = await open(t, "Export", 'init="random" tolerance="0"', { viewport });
    const empty = await placesIn(dialog);
    await press(dialog.getByRole("button", { name: "Download" }));
    await dialog.locator("img").evaluate((image) => image.decode());
    assert.deepEqual(await placesIn(dialog), empty);

    await toEnd(dialog);
    const full = await placesIn(dialog);
    await press(dialog.getByLabel("GIF"));
    await press(dialog.getByRole("button", { name: "Download" }));
    assert.deepEqual(await placesIn(dialog), full);
  });
}
