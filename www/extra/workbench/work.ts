/** Long work that shows its progress and can be cancelled. */

import { html, nothing } from "lit/html.js";
import { text } from "./text.ts";

/** Work that ends sooner shows no progress bar, which would only flicker. */
const QUIET_MILLISECONDS = 250;

export class Work {
  readonly label: string;
  /** Without one, its length is unknown. */
  share: number | undefined;
  isShown = false;
  isCancelled = false;
  /** It also resolves at the end, or it would keep alive whatever had raced against it. */
  readonly cancelled: Promise<undefined>;
  #resolve = (_: undefined): void => {};
  readonly #timer: ReturnType<typeof setTimeout>;

  constructor(label: string, render: () => void) {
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

export function progressBars(all: (Work | undefined)[]): unknown {
  const bar = (work: Work | undefined): unknown =>
    work?.isShown
      ? html`<div class="progress"><span role="status">${work.label}</span>
        <progress aria-label=${work.label} value=${work.share ?? nothing}></progress>
        <button @click=${work.cancel}>${text.cancel}</button></div>`
      : nothing;
  return html`<div class="working">${all.map(bar)}</div>`;
}
