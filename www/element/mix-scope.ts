/** `<mix-scope>`. Its attributes are its whole state: every control and gesture only sets one. */

import { html, render } from "lit/html.js";
import { engine } from "../lib/engine.ts";
import type { Shown } from "../lib/figure.ts";
import type { Rows } from "../lib/types.ts";
import { consequences } from "./consequences.ts";
import { type ExportFormat, type ExportOptions, type Inside, loadExtra } from "./extra.ts";
import { figureNamed, loadFigure, readSettings } from "./figures/index.ts";
import { loadData, scriptText, scriptUrl } from "./files.ts";
import { Gestures } from "./gestures.ts";
import { dataFor, openRun } from "./open.ts";
import { Picture } from "./picture.ts";
import { Player } from "./player.ts";
import { type Result, Runner } from "./runner.ts";
import { type Changes, isName, type Settings } from "./settings.ts";
import { Shell, type Tool } from "./shell.ts";
import { Surroundings } from "./surroundings.ts";
import { text } from "./text.ts";
import type { Transport } from "./transport.ts";
import type { FigureSnapshot, View } from "./view.ts";

/** How long one half-step takes when the reader asks for it, in milliseconds. */
const EASING = 420;

export class MixScope extends HTMLElement {
  readonly #root = this.attachShadow({ mode: "open" });
  readonly #shell = new Shell(this.#root);
  readonly #internals = this.attachInternals();
  readonly #attributes = new MutationObserver((records) => this.#noticeChanges(records));
  readonly #player = new Player({
    snapshot: () => this.#currentSnapshot(),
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
  #frame: Uint8Array = new Uint8Array();
  /** The last settings that were valid, and what was last shown. */
  #settings: Settings | undefined;
  #snapshot: FigureSnapshot | undefined;
  #shown: Shown | undefined;
  #shownKey = "";
  #error: unknown;
  #progress: number | undefined;
  #easing = 0;
  readonly #gestures = new Gestures({
    key: () => this.#key(),
    shownKey: () => this.#shownKey,
    act: async (gesture) =>
      this.#runner?.act(gesture, this.#settings as Settings).catch((error) => void this.#fail(error)),
    apply: (changes) => this.#change(changes, "stay"),
  });

  constructor() {
    super();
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
    return this.#start()
      .then(() => this.#gestures.done)
      .then(() => this.#drawn);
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

  /** The picture as it is now, or for a GIF or a zip, every step of its run. */
  async export(format: ExportFormat, options?: ExportOptions): Promise<Blob> {
    const inside = await this.inside();
    return (await loadExtra()).exportFigure(inside, format, options);
  }

  /** For the second script. It is not part of the public API. */
  async inside(): Promise<Inside> {
    await this.ready;
    const view = this.#view(this.#settings as Settings);
    return {
      view,
      frame: this.#frame,
      removed: this.#surroundings?.removed,
      data: () => dataFor(view),
      open: () => openRun(view),
      loadData,
      scriptUrl,
      scriptText,
    };
  }

  /** Fills the screen, with large type, until Escape is pressed. */
  present(): void {
    this.#shell.present(() => {
      this.#update();
      return this.#drawn.catch(() => {});
    });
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
    this.#surroundings = new Surroundings(this, () => this.#noticeSurroundings());
    for (const resolve of this.#onConnected.splice(0)) resolve();
    if (this.getAttribute("loading") !== "lazy") this.#start().catch(() => {});
  }

  disconnectedCallback(): void {
    this.#shell.leave();
    this.#surroundings?.close();
    this.#runner?.close();
    this.#picture?.free();
    this.#surroundings = this.#runner = this.#picture = this.#started = undefined;
  }

  #start(): Promise<void> {
    const start = async (): Promise<void> => {
      while (!this.#surroundings) await new Promise<void>((resolve) => this.#onConnected.push(resolve));
      // The data load while the core starts. The picture is made before any result can come back.
      const core = engine();
      this.#runner ??= this.#newRunner();
      this.#update();
      await core.catch((error) => {
        render(html`<slot>${text.noWebAssembly}</slot>`, this.#root);
        throw error;
      });
      if (this.#surroundings) this.#picture ??= new Picture((gesture, kind) => this.#gestures.add(gesture, kind));
      // Wrong attributes may be known already.
      if (this.#error) this.#render();
    };
    this.#started ??= start();
    return this.#started;
  }

  #newRunner(): Runner {
    return new Runner({
      prepare: () => loadFigure(this.getAttribute("figure")),
      read: () => this.#read(),
      open: (settings, isStale) =>
        openRun(this.#view(settings), (share) => {
          if (isStale()) throw new Error("This run is no longer wanted.");
          this.#progress = share;
          this.#render();
        }),
      present: (result) => this.#show(result),
      fail: (error) => this.#fail(error),
      isAwake: () => this.#isAwake(),
    });
  }

  #isAwake(): boolean {
    return this.#shell.isPresenting || (this.#surroundings?.isVisible ?? false);
  }

  #noticeChanges(records: MutationRecord[]): void {
    if (records.some(({ attributeName }) => attributeName !== "class" && attributeName !== "style")) this.#update();
  }

  #noticeSurroundings(): void {
    if (this.#surroundings?.isNear) this.#start().catch(() => {});
    this.#render();
    if (this.#picture?.isMoving && !this.#isAwake()) this.#picture.finish();
    this.#picture?.redrawIfChanged();
    this.#player.resume();
    void this.#runner?.work();
  }

  #update(): void {
    this.#attributes.takeRecords();
    if (this.#runner) this.#drawn = this.#runner.update();
  }

  #read(): { settings: Settings; key: string } {
    const settings = readSettings((name) =>
      name === "layout" && this.#shell.isPresenting ? "slide" : this.getAttribute(name),
    );
    const wasAutoplay = this.#settings?.text("autoplay") === "on";
    this.#settings = settings;
    if (!wasAutoplay && settings.text("autoplay") === "on" && !this.#surroundings?.prefersStill) this.#player.play();
    return { settings, key: settings.runKey + this.#rowsVersion };
  }

  /** The snapshot, unless it is of a run that the attributes no longer describe. */
  #currentSnapshot(): FigureSnapshot | undefined {
    return this.#snapshot && this.#key() === this.#shownKey ? this.#snapshot : undefined;
  }

  /** Takes in the present attributes, and returns their run's key. If they are wrong, an update shows why. */
  #key(): string | undefined {
    try {
      return this.#read().key;
    } catch {
      return undefined;
    }
  }

  async #show({ key, step, lastStep, ended, frame, shown, isNew }: Result): Promise<void> {
    const hasMoved = isNew || step !== this.#snapshot?.step;
    const isRun = this.#settings && figureNamed(this.#settings.figure).steps === "half-steps";
    const phase = step === 0 || !isRun ? "start" : step % 2 ? "E" : "M";
    this.#snapshot = { step, lastStep, ended, phase, ...Object.fromEntries(shown.facts) } as FigureSnapshot;
    this.#shown = shown;
    this.#frame = frame;
    this.#shownKey = key;
    this.#error = this.#progress = undefined;
    this.#render();
    const canEase = !isNew && this.#isAwake() && !this.#surroundings?.prefersStill;
    const atRest = this.#picture?.show(frame, hasMoved ? (canEase ? this.#easing : 0) : undefined);
    this.#picture?.canvas.setAttribute("aria-label", shown.summary);
    this.#internals.states?.add("drawn");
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
    const current = this.#currentSnapshot();
    const last = current?.ended ? current.lastStep : 1e6;
    this.#easing = milliseconds;
    this.setAttribute("step", step > last ? "end" : `${Math.max(0, step)}`);
    this.#update();
    return this.ready;
  }

  /** Counts from the step that was last asked for, so that fast presses all count. */
  async #stepBy(change: number): Promise<void> {
    this.pause();
    if (!this.#currentSnapshot()) await this.ready;
    const { ended, lastStep } = this.#snapshot ?? { ended: false, lastStep: 0 };
    const asked = this.#read().settings.number("step");
    await this.#go((ended || asked === Infinity ? Math.min(asked, lastStep) : asked) + change, EASING);
  }

  /** A reader's change. */
  #change(changes: Changes, then: "restart" | "stay" = "restart"): void {
    const wasPlayed = this.#player.state !== "paused";
    const { all, player } = consequences(changes, then, this.#settings as Settings, this.#snapshot, wasPlayed);
    if (player) this.#player[player]();
    for (const [name, value] of Object.entries(all)) {
      if (value) this.setAttribute(name, value);
      else this.removeAttribute(name);
    }
    this.#easing = 0;
    this.#key();
    this.#update();
    this.#render();
    this.#fire("mixscope-input");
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

  #view(settings: Settings): View {
    const theme = settings.text("theme");
    return {
      element: this,
      settings,
      dark: theme === "dark" || (theme === "auto" && this.#surroundings?.prefersDark === true),
      snapshot: this.#snapshot,
      example: this.#shown?.example,
      hasOwnRows: Boolean(this.#rows || settings.text("points") || settings.text("src")),
      change: (changes, then) => this.#change(changes, then),
      render: () => this.#render(),
      reload: () => {
        this.#rowsVersion++;
        this.#update();
      },
    };
  }

  async #use(tool: Tool): Promise<void> {
    if (tool === "present") return this.present();
    this.pause();
    try {
      (await loadExtra()).openDialog(tool, await this.inside());
    } catch (error) {
      this.#fail(error);
    }
  }

  #render(): void {
    if (!this.#picture) return;
    this.#shell.render({
      view: this.#settings && this.#view(this.#settings),
      picture: this.#picture,
      transport: this.#transport(),
      trouble: this.#shown?.trouble,
      error: this.#error,
      progress: this.#progress,
      retry: () => this.#update(),
      use: (tool) => this.#use(tool),
    });
  }
}
