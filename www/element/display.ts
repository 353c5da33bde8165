/** What an element shows: its latest result, and any error or progress since. */

import { ENGLISH } from "../bridge/text.ts";
import { figureNamed } from "./figures/index.ts";
import { languageOf } from "./language.ts";
import type { Picture } from "./picture.ts";
import { isPrinting } from "./printing.ts";
import type { FigureSnapshot } from "./public.ts";
import type { Result } from "./runner.ts";
import { Shell, type State } from "./shell.ts";
import type { Shown } from "./view.ts";

type Parts = Pick<State, "view" | "transport" | "retry" | "use">;

export class Display {
  readonly shell: Shell;
  /** There is one while the element is on a page, once it is needed. */
  picture: Picture | undefined;
  result: Result | undefined;
  /** Of the step that is drawn. */
  shown: Shown | undefined;
  snapshot: FigureSnapshot | undefined;
  error: unknown;
  toolError: unknown;
  #progress: number | undefined;
  #isForPaper = false;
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
    const hasMoved = result.isNew || result.step !== this.result?.step;
    this.result = result;
    this.error = this.#progress = undefined;
    if (hasMoved) this.toolError = undefined;
    const atRest = this.#draw(result, hasMoved ? milliseconds : undefined);
    // Before Chrome 125 there is no such selector, and a plain name throws.
    if (CSS.supports("selector(:state(drawn))")) this.#internals.states.add("drawn");
    if (hasMoved) this.fire("mixscope-step");
    await atRest;
  }

  /** On paper the picture is finer, and may be of another step. */
  followPrinting(): void {
    if (this.result && (isPrinting() || this.#isForPaper)) void this.#draw(this.result, 0);
  }

  #draw(result: Result, milliseconds: number | undefined): Promise<void> | undefined {
    const { settings, lastStep, ended } = result;
    this.#isForPaper = isPrinting();
    const { step, shown } = (this.#isForPaper && result.printed) || result;
    const isRun = figureNamed(settings.figure).steps === "half-steps";
    const phase = step === 0 || !isRun ? "start" : step % 2 ? "E" : "M";
    const facts = Object.entries(shown.facts).filter(([, fact]) => fact !== undefined);
    this.snapshot = { step, lastStep, ended, phase, ...Object.fromEntries(facts) };
    this.shown = shown;
    this.render();
    this.picture?.canvas.setAttribute("aria-label", shown.summary);
    return this.picture?.show(shown.frame, milliseconds);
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
    this.shell.showChildren(languageOf(this.#root.host) ?? ENGLISH);
  }

  fire(type: string): void {
    this.#root.host.dispatchEvent(new CustomEvent(type, { detail: this.snapshot, bubbles: true, composed: true }));
  }

  render(): void {
    const { picture, error, toolError } = this;
    const language = languageOf(this.#root.host);
    if (picture && language)
      this.shell.render({
        language,
        ...this.#parts(),
        picture,
        error,
        toolError,
        trouble: this.shown?.trouble,
        progress: this.#progress,
      });
  }
}
