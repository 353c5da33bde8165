/** The form behind the Export button. */

import { live } from "lit/directives/live.js";
import { html, nothing } from "lit/html.js";
import type { ExportFormat, Size } from "../element/public.ts";
import type { Content } from "./content.ts";
import { exportFigure } from "./export.ts";
import { save } from "./save.ts";
import { textIn } from "./text.ts";

export const exportForm: Content = (inside, update, closed) => {
  const { language } = inside.view;
  const text = textIn(language);
  const steps = (inside.view.snapshot?.lastStep ?? 0) + 1;
  const formats: ExportFormat[] = steps > 1 ? ["png", "svg", "gif", "zip"] : ["png", "svg"];
  let format: ExportFormat = "png";
  let size = { width: "", height: "" };
  let work: { cancel: AbortController; share: number } | undefined;
  let outcome: unknown = nothing;

  let estimate = "";
  const sides = (): Size => {
    const [width, height] = [size.width, size.height].map((side) => (side ? Number(side) : undefined));
    return { width, height };
  };

  /** A zip has a picture for every step, each about as large as this step's. */
  let asked = 0;
  const weigh = async (): Promise<void> => {
    const mine = ++asked;
    const one = format === "zip" ? await exportFigure(inside, "png", sides()).catch(() => undefined) : undefined;
    if (mine !== asked) return;
    const megabytes = one && language.count(Math.ceil((steps * one.size) / 1e6));
    estimate = megabytes ? text.zipSize({ steps: language.count(steps), megabytes }) : "";
    update();
  };

  const start = async (): Promise<void> => {
    if (work) return;
    const mine = { cancel: new AbortController(), share: 0 };
    closed.addEventListener("abort", () => mine.cancel.abort());
    [work, outcome] = [mine, nothing];
    update();
    const onProgress = (share: number): void => {
      mine.share = share;
      update();
    };
    try {
      const name = `mixscope-${inside.view.settings.figure}.${format}`;
      const file = await exportFigure(inside, format, { ...sides(), onProgress, signal: mine.cancel.signal });
      const href = save(file, name, closed);
      // A sandboxed frame drops downloads without a word, but a picture can still be saved from its menu.
      const picture = file.type.startsWith("image/") ? html`<img src=${href} alt="">` : nothing;
      outcome = html`<a href=${href} download=${name}>${text.save({ name })}</a>${picture}`;
    } catch (error) {
      if (!mine.cancel.signal.aborted) outcome = html`<p class="message">${language.explain(error)}</p>`;
    }
    work = undefined;
    update();
  };
  const choice = (value: ExportFormat): unknown =>
    html`<label class="check"><input type="radio" name="format" .checked=${value === format} @change=${() => (format = value)}>${text.formats[value]}</label>`;
  const side = (name: "width" | "height"): unknown => html`<label class="field"><span>${text[name]}</span>
    <input type="number" placeholder=${text.asShown} .value=${live(size[name])}
      @input=${(event: Event) => (size[name] = (event.target as HTMLInputElement).value)}></label>`;
  const useSlideSize = (): void => {
    size = { width: "1920", height: "1080" };
    update();
    void weigh();
  };

  return () => html`
    <fieldset @change=${weigh}><legend>${text.format}</legend>${formats.map(choice)}</fieldset>
    <div class="settings" @change=${weigh}>${side("width")}${side("height")}<button @click=${useSlideSize}>${text.slideSize}</button></div>
    <div class="actions">
      <button class="main" aria-disabled=${work !== undefined} @click=${start}>${text.download}</button>
      ${work ? html`<progress aria-label=${text.exporting} .value=${work.share}></progress>` : nothing}
      <button aria-disabled=${!work} @click=${() => work?.cancel.abort()}>${text.cancel}</button>
    </div>
    <div class="outcome" role="status">${estimate ? html`<p class="hint">${estimate}</p>` : nothing}${outcome}</div>`;
};
