import assert from "node:assert/strict";
import { test } from "node:test";
import { button, openFigure, press, toEnd, until } from "./driving.js";
import { fillWorkbench } from "./inspecting.js";
import { snapshotOf } from "./support.js";

for (const [trouble, answer] of [
  ["does not arrive", (route) => route.abort()],
  ["is not what it should be", (route) => route.fulfill({ contentType: "text/javascript", body: "" })],
]) {
  test(`a data file that ${trouble} gives a message and a retry`, async (t) => {
    const figure = await openFigure(t, 'figure="digits"', { allow: /ERR_FAILED/ });
    await figure.page().route("**/mnist-00.js", answer, { times: 1 });
    await button(figure, "1").click();
    assert.match(await figure.getByRole("alert").textContent(), /Could not load .*mnist-00\.js/);
    assert.equal(await figure.getByRole("progressbar").count(), 0);
    assert.equal((await press(figure, "Try again")).rowCount, 600);
    assert.equal(await figure.getByRole("alert").count(), 0);
  });
}

/** Makes a worker die in place of its next answer. */
async function breakWorker(worker) {
  const closed = new Promise((resolve) => worker.once("close", resolve));
  await worker.evaluate(() => {
    MessagePort.prototype.postMessage = () => reportError(new Error("Broken on purpose."));
  });
  return { closed };
}

for (const control of ["Next half-step", "Pick a point"]) {
  test(`a worker that dies before "${control}" gives a message, and one retry brings the run back`, async (t) => {
    const figure = await openFigure(t, 'step="2"', { allow: /on purpose/ });
    const { means } = await snapshotOf(figure);
    const { closed } = await breakWorker(figure.page().workers()[0]);
    await button(figure, control).click();
    assert.match(await figure.getByRole("alert").textContent(), /worker stopped/);
    await closed;
    assert.deepEqual((await press(figure, "Try again")).means, means);
    assert.equal(await figure.getByRole("alert").count(), 0);
  });
}

for (const control of ["Previous half-step", "Model (JSON)", "Let BIC choose"]) {
  test(`the workbench's worker dies before "${control}", and one retry brings back the table as it was set`, async (t) => {
    const figure = await openFigure(t, 'figure="workbench"', { allow: /on purpose/ });
    await fillWorkbench(figure);
    await figure.getByLabel("Kind of age").selectOption("ignored");
    await until(figure, ({ snapshot }) => snapshot.means[0].length === 2);
    const before = await snapshotOf(figure);
    const { closed } = await breakWorker(figure.page().workers().at(-1));
    await button(figure, control).click();
    assert.match(await figure.getByRole("alert").textContent(), /worker stopped/);
    await closed;
    await press(figure, "Try again");
    assert.deepEqual(await toEnd(figure), before);
    assert.equal(await figure.getByRole("alert").count(), 0);
    assert.equal((await press(figure, "Decrease K")).weights.length, 2);
  });
}
