/** The embed builder: a live copy of the figure, its settings, and the three outputs. */

import { live } from "lit/directives/live.js";
import { html, nothing } from "lit/html.js";
import { lookUp } from "../bridge/text.ts";
import { nameOf } from "../element/controls.ts";
import type { Inside } from "../element/extra.ts";
import { PARTS } from "../element/mnist.ts";
import { isFlag } from "../element/settings.ts";
import type { Content } from "./content.ts";
import { folder, setFolder } from "./folder.ts";
import { frameHeights, isKept, type OwnRows, ownRowsOf, previewOf } from "./preview.ts";
import { save } from "./save.ts";
import { type Attributes, iframeSnippet, type Still, scriptSnippet, standalonePage, stillOf } from "./snippets.ts";
import { type Text, textIn } from "./text.ts";
import { discard } from "./workbench/state.ts";

type Field = keyof Text["fields"];

/** More numbers than this make a snippet that editors and address bars choke on. */
const MOST_INLINE = 20_000;

/** With one of these controls a reader can ask for any of the digits, so the one file must have them all. */
const CHOOSERS = ["digits", "digit", "count"];

export const builder: Content = (original, update, closed) => {
  const { element, settings, language } = original.view;
  const [text, { code }] = [textIn(language), language.catalogue];
  const preview = previewOf(original.view);

  // The preview's attributes are the state, but for the step, which playing must not change.
  let step = element.getAttribute("step");
  let inside: Inside = original;
  let ownRows: OwnRows | undefined;
  let still: Still | undefined;
  let wantsStill = true;
  let copied = { snippet: "", words: "" };
  let failure = "";
  /** Why the preview cannot be drawn. Such attributes go into no output. */
  let refusal = "";

  /** One still is made at a time, so that an earlier one cannot arrive after a later one. */
  let isStale = true;
  const draw = async (): Promise<void> => {
    while (isStale && !closed.aborted) {
      isStale = false;
      try {
        inside = await preview.inside();
        still = { src: await stillOf(inside), alt: inside.shown.summary };
        refusal = "";
      } catch (error) {
        [still, refusal] = [undefined, language.explain(error)];
      }
    }
    drawing = undefined;
    if (!closed.aborted) update();
  };
  /** There is none once `inside` and `still` are those of the preview's attributes. */
  let drawing: Promise<void> | undefined = ownRowsOf(original, preview).then((rows) => {
    ownRows = rows;
    update();
    return draw();
  });
  const refresh = (): void => {
    isStale = true;
    // A wrong value is known at once, before the run that it would have had.
    try {
      preview.check(attributes(false));
    } catch (error) {
      refusal = language.explain(error);
    }
    drawing ??= draw();
    update();
  };
  const set = (name: Field, value: string): void => {
    if (name === "step") step = value || null;
    if (name === "autoplay") preview.pause();
    for (const stale of settings.setting(name).resets ?? []) preview.removeAttribute(stale);
    for (const [key, wanted] of [
      [name, value],
      ["step", step],
    ] as [string, string | null][]) {
      if (wanted) preview.setAttribute(key, wanted);
      else preview.removeAttribute(key);
    }
    refresh();
  };
  preview.addEventListener("mixscope-input", () => {
    step = preview.getAttribute("step");
    refresh();
  });
  // The frame's snippet has the preview's size.
  const resizing = new ResizeObserver(update);
  resizing.observe(preview);
  closed.addEventListener("abort", () => {
    resizing.disconnect();
    discard(preview);
  });
  const shownStill = (): Still | undefined => (wantsStill && !drawing ? still : undefined);
  /** A snippet can name the points' address, unless they were given in another way or have been changed. */
  const isByAddress = element.hasAttribute("src") && !element.rows && settings.figure !== "workbench";

  /** With `isWhole`, points that came from a URL are written out too. */
  const attributes = (isWhole: boolean): Attributes => {
    const all: Attributes = { figure: settings.figure, ...(code !== "en" && { lang: code }) };
    for (const { name, value } of preview.attributes)
      if (isKept(name) && name !== "step") all[name] = value.replace(/\s+/g, " ");
    if (step) all.step = step;
    if (isByAddress && !isWhole) return { ...all, src: new URL(settings.text("src"), document.baseURI).href };
    delete all.src;
    if (ownRows) delete all.points;
    return { ...all, ...ownRows?.attribute };
  };

  /** Never from the preview's settings, which lag behind its attributes until it is drawn. */
  const current = (name: Field): string =>
    name === "step" ? (step ?? "") : (preview.getAttribute(name) ?? settings.setting(name).default ?? "");
  const input = (event: Event): HTMLInputElement => event.target as HTMLInputElement;
  const check = (label: string, isOn: boolean, toggle: () => void): unknown =>
    html`<label class="check"><input type="checkbox" .checked=${live(isOn)} @change=${toggle}>${label}</label>`;

  /** Each field takes its kind from the table of settings. */
  const field = (name: Field): unknown => {
    const { choices, most } = settings.setting(name);
    const label = text.fields[name];
    if (isFlag(settings.setting(name)))
      return check(label, current(name) === "on", () => set(name, current(name) === "on" ? "" : "on"));
    if (choices && most) {
      const chosen = current(name).split(/[\s,]+/);
      const toggled = (choice: string): string =>
        choices.filter((other) => chosen.includes(other) !== (other === choice)).join(" ") || "none";
      return html`<fieldset><legend>${label}</legend>${choices.map((choice) => check(lookUp(text.parts, choice) ?? choice, chosen.includes(choice), () => set(name, toggled(choice))))}</fieldset>`;
    }
    const onChange = (event: Event): void => set(name, input(event).value.trim());
    const option = (choice: string): unknown =>
      html`<option value=${choice} .selected=${live(choice === current(name))}>${nameOf(original.view, choice)}</option>`;
    return html`<label class="field"><span>${label}</span>${
      choices
        ? html`<select aria-label=${label} @change=${onChange}>${choices.map(option)}</select>`
        : html`<input .value=${current(name)} @change=${onChange}>`
    }</label>`;
  };

  const output = (label: string, snippet: string): unknown => {
    const copy = async (event: Event): Promise<void> => {
      const box = (event.target as Element).parentElement?.querySelector("textarea") as HTMLTextAreaElement;
      // This very click may have left a field, and so changed the still.
      await drawing;
      if (refusal) return;
      box.select();
      const { value } = box;
      // A frame from another origin may not have the clipboard.
      const words = await Promise.resolve()
        .then(() => navigator.clipboard.writeText(value))
        .then(
          () => text.copied,
          () => text.selected,
        );
      copied = { snippet: value, words };
      update();
    };
    return html`<div class="output"><label class="field"><span>${label}</span><textarea readonly rows="3" .value=${snippet}></textarea></label>
      <button @click=${copy}>${copied.snippet === snippet ? copied.words : text.copy}</button></div>`;
  };

  const download = async (): Promise<void> => {
    failure = "";
    try {
      refresh();
      await drawing;
      if (refusal) return;
      const choosesDigits = inside.view.settings.list("controls").some((name) => CHOOSERS.includes(name));
      save(
        await standalonePage(
          language,
          attributes(true),
          shownStill(),
          choosesDigits ? PARTS : ((await inside.data()).files ?? []),
        ),
        `mixscope-${settings.figure}.html`,
        closed,
      );
    } catch (error) {
      failure = language.explain(error);
      update();
    }
  };

  return () => {
    const controls = settings.setting("controls").choices ?? [];
    const has = (name: Field): boolean => controls.includes(name) && !(name === "data" && ownRows);
    const fields: Field[] = [
      ...(["data", "digits", "seed"] as const).filter(has),
      ...(controls.includes("transport") ? (["step", "autoplay", "loop"] as const) : []),
      "theme",
    ];
    const isTooLong = !isByAddress && (ownRows?.cellCount ?? 0) > MOST_INLINE;
    const base = folder().replace(/([^/])$/, "$1/");
    const onFolder = (event: Event): void => {
      setFolder(input(event).value.trim());
      update();
    };
    const noSnippets = refusal || (isTooLong && text.tooManyPoints({ most: language.count(MOST_INLINE) }));
    const toggleStill = (): void => {
      wantsStill = !wantsStill;
      update();
    };
    return html`<div class="builder" aria-busy=${drawing !== undefined}>
      <div class="form">
        <div class="settings">${fields.map(field)}</div>${field("panels")}${field("controls")}
        ${check(text.still, wantsStill, toggleStill)}
        <label class="field"><span>${text.folder}</span><input .value=${folder()} @input=${onFolder}></label>
        ${/^(file|about|blob):|\/\/(localhost|127\.)/.test(base) ? html`<p class="hint">${text.localFolder}</p>` : nothing}
        ${
          noSnippets
            ? html`<p class="message" role="status">${noSnippets}</p>`
            : [
                output(text.script, scriptSnippet(base, attributes(false), shownStill())),
                output(text.iframe, iframeSnippet(language, base, attributes(false), frameHeights(preview))),
              ]
        }
        <div class="output"><span>${text.file}</span><button class="main" aria-disabled=${refusal !== ""} @click=${download}>${text.download}</button></div>
        ${failure ? html`<p class="message" role="alert">${failure}</p>` : nothing}
      </div>
      <div class="preview" role="group" aria-label=${text.preview}>${preview}</div>
    </div>`;
  };
};
