/** The form behind the Export button. */

import { live } from "lit/directives/live.js";
import { html, nothing } from "lit/html.js";
import type { ExportFormat } from "../element/extra.ts";
import type { Content } from "./content.ts";
import { exportFigure } from "./export.ts";
import { save } from "./save.ts";
import { text } from "./text.ts";

export const exportForm: Content = (inside, update, closed) => {
  const hasSteps = (inside.view.snapshot?.lastStep ?? 0) > 0;
  const formats: ExportFormat[] = hasSteps ? ["png", "svg", "gif", "zip"] : ["png", "svg"];
  let format: ExportFormat = "png";
  let size = { width: "", height: "" };
  let work: { cancel: AbortController; share: number } | undefined;
  let outcome: unknown = nothing;

  const start = async (event: Event): Promise<void> => {
    event.preventDefault();
    const mine = { cancel: new AbortController(), share: 0 };
    closed.addEventListener("abort", () => mine.cancel.abort());
    [work, outcome] = [mine, nothing];
    update();
    const onProgress = (share: number): void => {
      mine.share = share;
      update();
    };
    try {
      const [width, height] = [size.width, size.height].map((side) => (side ? Number(side) : undefined));
      const name = `mixscope-${inside.view.settings.figure}.${format}`;
      const file = await exportFigure(inside, format, { width, height, onProgress, signal: mine.cancel.signal });
      const href = save(file, name, closed);
      // A sandboxed frame drops downloads without a word, but a picture can still be saved from its menu.
      const picture = file.type.startsWith("image/") ? html`<img src=${href} alt="">` : nothing;
      outcome = html`<a href=${href} download=${name}>${text.save({ name })}</a>${picture}`;
    } catch (error) {
      if (!mine.cancel.signal.aborted) outcome = html`<p class="message">${(error as Error).message}</p>`;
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
  };

  return () => html`
    <fieldset><legend>${text.format}</legend>${formats.map(choice)}</fieldset>
    <div class="settings">${side("width")}${side("height")}<button @click=${useSlideSize}>${text.slideSize}</button></div>
    <div class="actions">
      <button class="main" @click=${(event: Event) => (work ? work.cancel.abort() : start(event))}>${work ? text.cancel : text.download}</button>
      ${work ? html`<progress aria-label=${text.exporting} .value=${work.share}></progress>` : nothing}
    </div>
    <div class="outcome" role="status">${outcome}</div>`;
};
