/** A seeded random walk over one figure. It runs in the page, so it imports nothing. */

/** Uses controls at random, mostly without waiting for the figure. Returns what was not a number on the way. */
export async function walk(element, { seed, turns }) {
  const random = (count) => {
    seed = (seed * 48271) % 2147483647;
    return seed % count;
  };
  const pick = (list) => list[random(list.length)];
  const root = element.shadowRoot;
  // A failure stays in the figure as a message, where the test looks for it.
  const drawn = () => element.ready.catch(() => {});
  const pause = () => new Promise((resolve) => setTimeout(resolve));

  let count = 0;
  const [wrong, visited] = [new Set(), []];
  const read = (words) => {
    for (const [found] of words.matchAll(/.{0,30}(NaN|undefined|Infinity)/g)) wrong.add(found);
  };
  const check = ({ detail }) => {
    count++;
    for (const [name, fact] of Object.entries(detail))
      if ([fact].flat(3).some((value) => typeof value === "number" && !Number.isFinite(value))) wrong.add(name);
    read(`${root.querySelector(".picture canvas").ariaLabel} ${root.textContent}`);
  };
  element.addEventListener("mixscope-step", check);

  const use = (control) => {
    if (control.matches(".handle, .hover, .brush")) {
      if (control.matches(".brush")) control.click();
      for (let moves = 1 + random(3); moves > 0; moves--) {
        const key = pick(["ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight"]);
        control.dispatchEvent(new KeyboardEvent("keydown", { key, shiftKey: true }));
      }
    } else if (control.matches("select")) {
      // The longest lists of images only take longer.
      control.selectedIndex = random(control.ariaLabel === "Images" ? 2 : control.length);
      control.dispatchEvent(new Event("change"));
    } else if (control.type === "range") {
      control.value = Number(control.min) + ((control.max - control.min) * random(101)) / 100;
      control.dispatchEvent(new Event("input"));
    } else if (control.type !== "number") {
      control.click();
    }
  };
  const changeData = () => {
    if (element.getAttribute("figure") === "gaussian") {
      // One dab that is wider than any set of points.
      element.setAttribute("edits", "0,0,-1e6,1e6");
    } else if (element.getAttribute("figure") === "workbench") {
      element.setAttribute("data", pick(["penguins", "iris", "faithful"]));
    }
  };
  const moveElsewhere = async () => {
    const parent = element.parentNode;
    element.remove();
    if (random(2)) await pause();
    parent.append(element);
    await drawn();
  };

  const pressTool = (name) =>
    [...root.querySelectorAll(".footer button")].find((own) => own.textContent === name)?.click();
  /** Uses a few of a dialog's controls, and closes it or takes its figure away, whatever it is then working on. */
  const visit = async (name) => {
    // A figure that is refused has nothing to export.
    if (await element.ready.catch(() => true)) return;
    pressTool(name);
    while (!root.querySelector(".dialog")) await pause();
    const dialog = root.querySelector(".dialog").shadowRoot.querySelector("dialog");
    for (let moves = 0; moves < 4; moves++) {
      use(pick(dialog.querySelectorAll(":is(.settings, fieldset, .actions) :is(button, input, select)")));
      await pause();
      read(dialog.textContent);
    }
    if (random(3)) dialog.close();
    else await moveElsewhere();
    while (root.querySelector(".dialog")) await pause();
    visited.push(name);
  };

  const parts = [".settings", ".transport", ".targets", ".preview", ".sheet", ".footer"];
  for (let turn = 1; turn <= turns; turn++) {
    // First a part and then its control, or a hundred images would crowd out the five buttons.
    const groups = parts.map((part) =>
      root.querySelectorAll(`${part} ${part === ".footer" ? "[aria-expanded]" : ":is(button, input, select)"}`),
    );
    const usable = [groups[0], groups[0], ...groups].filter(({ length }) => length > 0);
    if (turn % 25 === 0) await moveElsewhere();
    else if (turn % 25 === 10) changeData();
    else if (turn % 50 === 3) await visit("Export");
    else if (turn % 50 === 6) await visit("Embed");
    // The next move elsewhere ends it.
    else if (turn % 50 === 43) pressTool("Present");
    else if (turn % 7 === 0) element.style.width = `${320 + random(600)}px`;
    else use(pick(pick(usable)));
    if (turn % 50 === 43 && root.querySelector(".presenter")) visited.push("Present");
    await (random(6) ? pause() : drawn());
  }
  element.pause();
  await drawn();
  element.removeEventListener("mixscope-step", check);
  return { count, visited, wrong: [...wrong] };
}
