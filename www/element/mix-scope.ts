/**
 * `<mix-scope>`, whose members `public.ts` describes. Its attributes are its whole state: every control and gesture
 * only sets one.
 */

import type { Rows } from "../bridge/rows.ts";
import { type Inside, loadExtra } from "./extra.ts";
import { readSettings } from "./figures/index.ts";
import { Life } from "./life.ts";
import { addProperties, PROPERTIES, reflect } from "./properties.ts";
import type { ExportFormat, ExportOptions, FigureSnapshot, Members, Step, Value } from "./public.ts";
import { isName } from "./settings.ts";

export class MixScope extends HTMLElement implements Members {
  readonly #life = new Life(this);

  get ready(): Promise<void> {
    return this.#life.ready();
  }

  get snapshot(): FigureSnapshot | undefined {
    return this.#life.display.snapshot;
  }

  get step(): number {
    return this.snapshot?.step ?? 0;
  }

  /** Before there is a picture, this is only the attribute: it neither wakes a lazy figure nor stops `autoplay`. */
  set step(step: Value) {
    const isStep = step === "end" || step === Infinity || Number.isInteger(step);
    // A framework writes back each step that it hears of, which must not stop a run that is playing.
    if (this.#life.stepping.player.state === "playing" && step === this.snapshot?.step) return;
    if (isStep && this.snapshot) this.seek(step as Step).catch(() => {});
    else reflect(this, "step", step === Infinity ? "end" : step);
  }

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

  seek(step: Step): Promise<void> {
    return this.#life.stepping.seek(step === "end" ? Infinity : step);
  }

  play(): void {
    this.#life.stepping.player.play();
    this.#life.wake();
  }

  pause(): void {
    this.#life.stepping.player.pause();
  }

  async export(format: ExportFormat, options?: ExportOptions): Promise<Blob> {
    const inside = await this.inside();
    return (await loadExtra()).exportFigure(inside, format, options);
  }

  /** For the second script. It is not part of the public API. */
  inside(): Promise<Inside> {
    return this.#life.inside();
  }

  present(): void {
    this.#life.present();
  }

  isSetting(name: string): boolean {
    return isName(name);
  }

  check(attributes: Record<string, string>): void {
    readSettings((name) => attributes[name]);
  }

  connectedCallback(): void {
    // A page may have set these before the script loaded, which would hide the accessors.
    for (const name of ["rows", ...PROPERTIES].filter((name) => Object.hasOwn(this, name))) {
      const value = Reflect.get(this, name);
      Reflect.deleteProperty(this, name);
      Reflect.set(this, name, value);
    }
    this.#life.connect();
  }

  disconnectedCallback(): void {
    this.#life.disconnect();
  }
}

addProperties(MixScope.prototype);
