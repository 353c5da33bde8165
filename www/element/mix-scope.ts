/** `<mix-scope>`. Its attributes are its whole state: every control and gesture only sets one. */

import { html, nothing, render } from "lit/html.js";
import { colours } from "#core/core.js";
import { binary } from "../lib/core.ts";
import { MixscopeError } from "../lib/error.ts";
import type { FigureData, Gesture, Shown, Target } from "../lib/figure.ts";
import { copyRows } from "../lib/rows.ts";
import type { Rows } from "../lib/types.ts";
import { builtInPoints, loadDigits } from "./datasets.ts";
import { figureNamed, readSettings } from "./figures/index.ts";
import { numbersTable } from "./numbers.ts";
import { inlinePoints } from "./own-rows.ts";
import { Picture } from "./picture.ts";
import { Player } from "./player.ts";
import { type Result, Runner } from "./runner.ts";
import { type Changes, isName, type Name, type Settings } from "./settings.ts";
import css from "./styles.css";
import { Surroundings, strayAttribute } from "./surroundings.ts";
import { text } from "./text.ts";
import { type Transport, transportBar } from "./transport.ts";
import type { FigureSnapshot, View } from "./view.ts";

/** How long one half-step takes when the reader asks for it, in milliseconds. */
const EASING = 420;

const COLOURS = ["paper", "well", "faint", "neutral", "muted", "text"];

const styles = new CSSStyleSheet();
styles.replaceSync(css);

export class MixScope extends HTMLElement {
  readonly #root = this.attachShadow({ mode: "open" });
  readonly #attributes = new MutationObserver((records) => this.#noticeChanges(records));
  readonly #player = new Player({
    snapshot: () => this.#snapshot,
    go: (step, milliseconds) => this.#go(step, milliseconds),
    isAwake: () => this.#isAwake(),
    loops: () => this.#settings?.text("loop") === "on",
    changed: () => this.#render(),
  });
  /** These exist while the element is on a page, and the last two only once it is needed. */
  #surroundings: Surroundings | undefined;
  #runner: Runner | undefined;
  #picture: Picture | undefined;
  #started: Promise<void> | undefined;
  #drawn: Promise<void> = Promise.resolve();
  #onConnected: (() => void)[] = [];

  #rows: Rows | undefined;
  #rowsVersion = 0;
  /** The last settings that were valid, and what was last shown. */
  #settings: Settings | undefined;
  #snapshot: FigureSnapshot | undefined;
  #shown: Shown | undefined;
  #error: unknown;
  #progress: number | undefined;
  #easing = 0;
  #gestures: [Gesture, Target["grip"]["kind"]][] = [];
  #showsNumbers = false;

  constructor() {
    super();
    this.#root.adoptedStyleSheets = [styles];
    this.#attributes.observe(this, { attributes: true });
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
    this.#noticeChanges(this.#attributes.takeRecords());
    return this.#start().then(() => this.#drawn);
  }

  /** The numbers behind the picture, once there is one. */
  get snapshot(): FigureSnapshot | undefined {
    return this.#snapshot;
  }

  /** The step that is shown. */
  get step(): number {
    return this.#snapshot?.step ?? 0;
  }

  set step(step: number) {
    this.seek(step).catch(() => {});
  }

  /** Points of your own, in any form that `fit` takes. They are copied when the figure next draws. */
  get rows(): Rows | undefined {
    return this.#rows;
  }

  set rows(rows: Rows | undefined) {
    this.#rows = rows ?? undefined;
    this.#rowsVersion++;
    this.#update();
  }

  next(): Promise<void> {
    return this.#stepBy(1);
  }

  previous(): Promise<void> {
    return this.#stepBy(-1);
  }

  /** Shows a step, or the last one if the run is shorter. */
  seek(step: number): Promise<void> {
    this.pause();
    return this.#go(step, Math.abs(step - this.step) === 1 ? EASING : 0);
  }

  play(): void {
    this.#player.play();
    this.#start().catch(() => {});
  }

  pause(): void {
    this.#player.pause();
  }

  connectedCallback(): void {
    this.#surroundings = new Surroundings(this, () => this.#noticeSurroundings());
    for (const resolve of this.#onConnected.splice(0)) resolve();
    if (this.getAttribute("loading") !== "lazy") this.#start().catch(() => {});
  }

  disconnectedCallback(): void {
    this.#surroundings?.close();
    this.#runner?.close();
    this.#picture?.free();
    this.#surroundings = this.#runner = this.#picture = this.#started = undefined;
  }

  #start(): Promise<void> {
    const start = async (): Promise<void> => {
      while (!this.#surroundings) await new Promise<void>((resolve) => this.#onConnected.push(resolve));
      await binary.catch((error) => {
        render(html`<slot>${text.noWebAssembly}</slot>`, this.#root);
        throw error;
      });
      if (this.#runner || !this.#surroundings) return;
      this.#picture = new Picture((gesture, kind) => this.#queueGesture(gesture, kind));
      this.#runner = new Runner({
        read: () => this.#read(),
        load: (settings, isStale) => this.#load(settings, isStale),
        present: (result) => this.#present(result),
        fail: (error) => this.#fail(error),
        isAwake: () => this.#isAwake(),
      });
      this.#update();
    };
    this.#started ??= start();
    return this.#started;
  }

  #isAwake(): boolean {
    return this.#surroundings?.isVisible ?? false;
  }

  #noticeChanges(records: MutationRecord[]): void {
    if (records.some(({ attributeName }) => attributeName !== "class" && attributeName !== "style")) this.#update();
  }

  #noticeSurroundings(): void {
    if (this.#surroundings?.isNear) this.#start().catch(() => {});
    const wasDark = this.#picture?.dark;
    this.#render();
    if (this.#picture?.dark !== wasDark || (this.#picture?.isMoving && !this.#isAwake())) this.#picture?.finish();
    this.#picture?.redrawIfResized();
    this.#player.resume();
    void this.#runner?.work();
  }

  #update(): void {
    this.#attributes.takeRecords();
    if (this.#runner) this.#drawn = this.#runner.update();
  }

  #read(): { settings: Settings; key: string } {
    const settings = readSettings((name) => this.getAttribute(name));
    const wasAutoplay = this.#settings?.text("autoplay") === "on";
    this.#settings = settings;
    if (!wasAutoplay && settings.text("autoplay") === "on" && !this.#surroundings?.prefersStill) this.#player.play();
    return { settings, key: settings.runKey + this.#rowsVersion };
  }

  async #load(settings: Settings, isStale: () => boolean): Promise<FigureData> {
    const needs = figureNamed(settings.figure).needs?.(settings);
    if (!needs) return {};
    if (needs === "points") {
      if (this.#rows) return { rows: copyRows(this.#rows) };
      return settings.text("points") ? inlinePoints(settings.text("points")) : builtInPoints(settings.text("data"));
    }
    const { digits } = await loadDigits(needs.digits, needs.count, (share) => {
      if (isStale()) throw new Error("These digits are no longer wanted.");
      this.#progress = share;
      this.#render();
    });
    return { digits };
  }

  async #present({ step, lastStep, ended, frame, shown, isNew }: Result): Promise<void> {
    const hasMoved = isNew || step !== this.#snapshot?.step;
    const isRun = this.#settings && figureNamed(this.#settings.figure).steps === "half-steps";
    const phase = step === 0 || !isRun ? "start" : step % 2 ? "E" : "M";
    this.#snapshot = { step, lastStep, ended, phase, ...Object.fromEntries(shown.facts) } as FigureSnapshot;
    this.#shown = shown;
    this.#error = this.#progress = undefined;
    this.#render();
    const canEase = !isNew && this.#isAwake() && !this.#surroundings?.prefersStill;
    const atRest = this.#picture?.show(frame, hasMoved ? (canEase ? this.#easing : 0) : undefined);
    this.#picture?.canvas.setAttribute("aria-label", shown.summary);
    if (isNew) this.#player.resume();
    if (hasMoved) this.#fire("mixscope-step");
    await atRest;
  }

  #fail(error: unknown): void {
    this.#error = error;
    this.#progress = undefined;
    this.#player.pause();
    this.#render();
  }

  #fire(type: string): void {
    this.dispatchEvent(new CustomEvent(type, { detail: this.#snapshot, bubbles: true, composed: true }));
  }

  #go(step: number, milliseconds: number): Promise<void> {
    const last =
      this.#snapshot?.ended && this.#attributes.takeRecords().length === 0 ? this.#snapshot.lastStep : Infinity;
    this.#easing = milliseconds;
    this.setAttribute("step", step > Math.min(last, 1e6) ? "end" : `${Math.max(0, step)}`);
    this.#update();
    return this.ready;
  }

  /** Counts from the step that was last asked for, so that fast presses all count. */
  async #stepBy(change: number): Promise<void> {
    this.pause();
    if (!this.#snapshot) await this.ready;
    const { ended, lastStep } = this.#snapshot ?? { ended: false, lastStep: 0 };
    const asked = this.#read().settings.number("step");
    await this.#go((ended || asked === Infinity ? Math.min(asked, lastStep) : asked) + change, EASING);
  }

  /** A reader's change. */
  #change(changes: Changes, then: "restart" | "stay" = "restart"): void {
    const settings = this.#settings as Settings;
    const names = Object.keys(changes).filter(isName);
    const resets = names.flatMap((name) => settings.setting(name).resets ?? []);
    const all: Changes = { ...Object.fromEntries(resets.map((name) => [name, ""])), ...changes };
    const { step = 0, lastStep = 0 } = this.#snapshot ?? {};
    if (changes.step) this.pause();
    if (names.some((name) => settings.setting(name).refits)) {
      const wasPlayed = this.#player.state !== "paused";
      if (then === "stay") this.pause();
      if (then === "restart") all.step = "";
      else if (step > 0 && (step === lastStep || wasPlayed)) all.step = "end";
      if (all.step === "" && figureNamed(settings.figure).steps === "half-steps") all.step = "0";
      if (then === "restart" && wasPlayed) this.#player.state = "playing";
    }
    for (const [name, value] of Object.entries(all) as [Name, string][]) {
      if (value) this.setAttribute(name, value);
      else this.removeAttribute(name);
    }
    this.#easing = 0;
    try {
      this.#read();
    } catch {
      // The update shows what is wrong.
    }
    this.#update();
    this.#render();
    this.#fire("mixscope-input");
  }

  /** Gestures go to the worker in order. Of a handle's moves that are still waiting, only the last matters. */
  async #queueGesture(gesture: Gesture, kind: Target["grip"]["kind"]): Promise<void> {
    const queue = this.#gestures;
    if (kind !== "brush" && queue.length > 1 && queue.at(-1)?.[0].name === gesture.name) queue.pop();
    if (queue.push([gesture, kind]) > 1) return;
    for (let next = queue[0]; next; queue.shift(), next = queue[0]) {
      const changes = await this.#runner?.act(next[0], this.#settings as Settings).catch((error) => this.#fail(error));
      if (changes) this.#change(changes, "stay");
    }
  }

  /** Wraps a control's action, so that the page can tell a reader's steps from a program's. */
  #byReader(action: () => unknown): () => void {
    return () => {
      Promise.resolve(action()).catch(() => {});
      this.#fire("mixscope-input");
    };
  }

  #transport(): Transport {
    const isPlaying = this.#player.state === "playing";
    const scrub = (step: number): Promise<void> => {
      this.pause();
      return this.#go(step, 0);
    };
    return {
      isPlaying,
      toggle: this.#byReader(() => (isPlaying ? this.pause() : this.play())),
      next: this.#byReader(() => this.next()),
      previous: this.#byReader(() => this.previous()),
      scrub: (step) => this.#byReader(() => scrub(step))(),
    };
  }

  /** Keys reach this only while the focus is inside. The page keeps those that are not used here. */
  #onKey(event: KeyboardEvent): void {
    const isField = (event.target as Element).matches("input, select, textarea");
    const direction = { ArrowRight: "next", PageDown: "next", ArrowLeft: "previous", PageUp: "previous" }[event.key];
    const hasSteps = this.#settings && figureNamed(this.#settings.figure).steps;
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.defaultPrevented || (isField && event.key.startsWith("Arrow"))) {
      event.stopPropagation();
    } else if (direction && hasSteps) {
      event.preventDefault();
      event.stopPropagation();
      this.#transport()[direction as "next" | "previous"]();
    }
  }

  #render(): void {
    if (!this.#picture) return;
    const settings = this.#settings;
    const theme = settings?.text("theme") ?? "auto";
    const dark = theme === "dark" || (theme === "auto" && this.#surroundings?.prefersDark === true);
    this.#picture.dark = dark;
    const variables = colours(dark).map((colour, at) => `--${COLOURS[at] ?? `c${at - COLOURS.length}`}:${colour}`);
    const isBusy = !this.#error && (this.#progress !== undefined || !this.#snapshot?.ended);
    render(
      html`<div class="root" .style=${`${variables.join(";")};color-scheme:${dark ? "dark" : "light"}`}
        role="group" aria-label=${text.picture} aria-busy=${isBusy} tabindex="-1" @keydown=${(event: KeyboardEvent) => this.#onKey(event)}>
        ${settings ? this.#parts(settings, dark) : this.#messages()}</div>`,
      this.#root,
    );
  }

  #parts(settings: Settings, dark: boolean): unknown {
    const figure = figureNamed(settings.figure);
    const view: View = {
      settings,
      dark,
      snapshot: this.#snapshot,
      example: this.#shown?.example,
      hasOwnRows: Boolean(this.#rows || settings.text("points") || settings.text("src")),
      change: (changes, then) => this.#change(changes, then),
    };
    const shows = settings.list("controls");
    const controls = Object.entries(figure.controls).filter(([name]) => shows.includes(name));
    const toggleNumbers = (): void => {
      this.#showsNumbers = !this.#showsNumbers;
      this.#render();
    };
    return html`
      ${controls.length > 0 ? html`<div class="settings">${controls.map(([, control]) => control(view))}</div>` : nothing}
      ${transportBar(view, figure, this.#transport())}
      <div class="stage">${this.#messages()}${this.#picture?.element}</div>
      <p class="trouble ${this.#shown?.trouble ? "shown" : ""}" role="status">${this.#shown?.trouble}</p>
      ${shows.includes("formulas") ? html`<div class="formulas">${figure.formulas?.(view)}</div>` : nothing}
      ${shows.includes("numbers") ? html`<div class="footer"><button aria-expanded=${this.#showsNumbers} @click=${toggleNumbers}>${text.numbers}</button></div>` : nothing}
      ${this.#showsNumbers ? numbersTable(this.#snapshot) : nothing}`;
  }

  #messages(): unknown {
    const error = this.#error;
    const stray = strayAttribute(this);
    const canRetry = !(error instanceof MixscopeError) || error.code.endsWith("-failed");
    return [
      stray ? html`<p class="message" role="alert">${text.unknownAttribute(stray)}</p>` : nothing,
      error
        ? html`<p class="message" role="alert">${(error as Error).message}
            ${canRetry ? html`<button @click=${() => this.#update()}>${text.retry}</button>` : nothing}</p>`
        : nothing,
      this.#progress === undefined
        ? nothing
        : html`<label class="progress">${text.loading}<progress .value=${this.#progress}></progress></label>`,
    ];
  }
}
