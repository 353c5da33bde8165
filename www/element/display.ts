/** What an element shows: its latest result, and any error or progress since. */

import { html, render } from "lit/html.js";
import { figureNamed } from "./figures/index.ts";
import type { Picture } from "./picture.ts";
import type { Result } from "./runner.ts";
import { Shell, type State } from "./shell.ts";
import { text } from "./text.ts";
import type { FigureSnapshot } from "./view.ts";

type Parts = Pick<State, "view" | "transport" | "retry" | "use">;

export class Display {
  readonly shell: Shell;
  /** There is one while the element is on a page, once it is needed. */
  picture: Picture | undefined;
  result: Result | undefined;
  snapshot: FigureSnapshot | undefined;
  error: unknown;
  #progress: number | undefined;
  readonly #root: ShadowRoot;
  readonly #internals: ElementInternals;
  readonly #parts: () => Parts;

  constructor(element: HTMLElement, parts: () => Parts) {
    this.#root = element.attachShadow({ mode: "open" });
    this.#internals = element.attachInternals();
    this.#parts = parts;
    this.shell = new Shell(this.#root);
  }

  /** Eases to another step over this many milliseconds. Resolves when the picture has come to rest. */
  async show(result: Result, milliseconds: number): Promise<void> {
    const { settings, step, lastStep, ended, shown, isNew } = result;
    const hasMoved = isNew || step !== this.snapshot?.step;
    const isRun = figureNamed(settings.figure).steps === "half-steps";
    const phase = step === 0 || !isRun ? "start" : step % 2 ? "E" : "M";
    const facts = Object.entries(shown.facts).filter(([, fact]) => fact !== undefined);
    this.snapshot = { step, lastStep, ended, phase, ...Object.fromEntries(facts) };
    this.result = result;
    this.error = this.#progress = undefined;
    this.render();
    const atRest = this.picture?.show(shown.frame, hasMoved ? milliseconds : undefined);
    this.picture?.canvas.setAttribute("aria-label", shown.summary);
    this.#internals.states?.add("drawn");
    if (hasMoved) this.fire("mixscope-step");
    await atRest;
  }

  showProgress(share: number): void {
    this.#progress = share;
    this.render();
  }

  showError(error: unknown): void {
    this.error = error;
    this.#progress = undefined;
    this.render();
  }

  /** For a page that forbids WebAssembly. */
  showChildren(): void {
    this.picture?.free();
    this.picture = undefined;
    render(html`<slot>${text.noWebAssembly}</slot>`, this.#root);
  }

  fire(type: string): void {
    this.#root.host.dispatchEvent(new CustomEvent(type, { detail: this.snapshot, bubbles: true, composed: true }));
  }

  render(): void {
    const { picture, error } = this;
    if (picture)
      this.shell.render({
        ...this.#parts(),
        picture,
        error,
        trouble: this.result?.shown.trouble,
        progress: this.#progress,
      });
  }
}
