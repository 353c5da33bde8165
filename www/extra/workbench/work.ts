/** Long work that shows its progress and can be cancelled. */

import { html, nothing } from "lit/html.js";
import type { Language } from "../../bridge/text.ts";
import { textIn } from "./text.ts";

/** Work that ends sooner shows no progress bar, which would only flicker. */
const QUIET_MILLISECONDS = 250;

type Label = (language: Language) => string;

export class Work {
  readonly label: Label;
  /** Without one, its length is unknown. */
  share: number | undefined;
  isShown = false;
  isCancelled = false;
  /** It also resolves at the end, or it would keep alive whatever had raced against it. */
  readonly cancelled: Promise<undefined>;
  #resolve = (_: undefined): void => {};
  readonly #timer: ReturnType<typeof setTimeout>;

  constructor(label: Label, render: () => void) {
    this.label = label;
    this.cancelled = new Promise((resolve) => {
      this.#resolve = resolve;
    });
    this.#timer = setTimeout(() => {
      this.isShown = true;
      render();
    }, QUIET_MILLISECONDS);
  }

  cancel = (): void => {
    this.isCancelled = true;
    this.#resolve(undefined);
  };

  end(): void {
    this.#resolve(undefined);
    clearTimeout(this.#timer);
    this.isShown = false;
  }
}

export function progressBars(language: Language, all: (Work | undefined)[]): unknown {
  const bar = (work: Work | undefined): unknown =>
    work?.isShown
      ? html`<div class="progress"><span role="status">${work.label(language)}</span>
        <progress aria-label=${work.label(language)} value=${work.share ?? nothing}></progress>
        <button @click=${work.cancel}>${textIn(language).cancel}</button></div>`
      : nothing;
  return html`<div class="working">${all.map(bar)}</div>`;
}
