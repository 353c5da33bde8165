/** `<mix-scope>`: its public members. Its attributes are its whole state: every control and gesture only sets one. */

import type { Rows } from "../bridge/rows.ts";
import { type ExportFormat, type ExportOptions, type Inside, loadExtra } from "./extra.ts";
import { readSettings } from "./figures/index.ts";
import { Life } from "./life.ts";
import { isName } from "./settings.ts";
import type { FigureSnapshot } from "./view.ts";

export class MixScope extends HTMLElement {
  readonly #life = new Life(this);

  constructor() {
    super();
    // A page may have set these before the script loaded, which would hide the accessors.
    for (const name of ["rows", "step"] as const) {
      if (!Object.hasOwn(this, name)) continue;
      const value = this[name];
      delete (this as Partial<this>)[name];
      queueMicrotask(() => Object.assign(this, { [name]: value }));
    }
  }

  /** Resolves when the figure is drawn with its present attributes. Rejects if it cannot be. */
  get ready(): Promise<void> {
    return this.#life.ready();
  }

  /** The numbers behind the picture, once there is one. */
  get snapshot(): FigureSnapshot | undefined {
    return this.#life.display.snapshot;
  }

  /** The step that is shown. */
  get step(): number {
    return this.snapshot?.step ?? 0;
  }

  set step(step: number) {
    this.seek(step).catch(() => {});
  }

  /** Points of your own, in any form that `fit` takes. They are copied when the figure next draws. */
  get rows(): Rows | undefined {
    return this.#life.attributes.rows;
  }

  set rows(rows: Rows | undefined) {
    this.#life.attributes.rows = rows ?? undefined;
    this.#life.reload();
  }

  next(): Promise<void> {
    return this.#life.stepping.stepBy(1);
  }

  previous(): Promise<void> {
    return this.#life.stepping.stepBy(-1);
  }

  /** Shows a step, or the last one if the run is shorter. */
  seek(step: number): Promise<void> {
    return this.#life.stepping.seek(step);
  }

  play(): void {
    this.#life.stepping.player.play();
    this.#life.wake();
  }

  pause(): void {
    this.#life.stepping.player.pause();
  }

  /** The picture as it is now, or for a GIF or a zip, every step of its run. */
  async export(format: ExportFormat, options?: ExportOptions): Promise<Blob> {
    const inside = await this.inside();
    return (await loadExtra()).exportFigure(inside, format, options);
  }

  /** For the second script. It is not part of the public API. */
  inside(): Promise<Inside> {
    return this.#life.inside();
  }

  /** Fills the screen, with large type, until Escape is pressed. */
  present(): void {
    this.#life.present();
  }

  /** Whether an attribute is one of the figures' settings. */
  isSetting(name: string): boolean {
    return isName(name);
  }

  /** Throws what the element would show if it had these attributes, without changing it. */
  check(attributes: Record<string, string>): void {
    readSettings((name) => attributes[name]);
  }

  connectedCallback(): void {
    this.#life.connect();
  }

  disconnectedCallback(): void {
    this.#life.disconnect();
  }
}
