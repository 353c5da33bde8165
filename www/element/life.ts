/** An element from its arrival on a page to its removal: it keeps the work and the picture in step with the attributes. */

import { ENGLISH } from "../bridge/text.ts";
import { Attributes } from "./attributes.ts";
import { consequences } from "./consequences.ts";
import { Display } from "./display.ts";
import { type Inside, loadExtra } from "./extra.ts";
import { figureNamed, loadFigure } from "./figures/index.ts";
import { isLoading } from "./files.ts";
import { Gestures } from "./gestures.ts";
import { languageOf, loadLanguage } from "./language.ts";
import { figures } from "./module.ts";
import { dataFor, openRun } from "./open.ts";
import { Picture } from "./picture.ts";
import { isPrinting } from "./printing.ts";
import { type Result, Runner } from "./runner.ts";
import type { Changes, Settings } from "./settings.ts";
import { Stepping } from "./stepping.ts";
import { Surroundings } from "./surroundings.ts";
import { textIn } from "./text.ts";
import type { Tool } from "./tools.ts";
import type { View } from "./view.ts";

export class Life {
  readonly attributes: Attributes;
  readonly display: Display;
  readonly stepping: Stepping;
  readonly #element: View["element"];
  readonly #gestures: Gestures;
  /** These exist while the element is on a page, and the last two only once it is needed. */
  #surroundings: Surroundings | undefined;
  #runner: Runner | undefined;
  #hurried: Runner | undefined;
  #started: Promise<void> | undefined;
  #drawn: Promise<void> = Promise.resolve();
  #onConnected: (() => void)[] = [];

  constructor(element: View["element"]) {
    this.#element = element;
    const attributes = new Attributes(element, {
      isPresenting: () => this.display.shell.presenter.isOn,
      changed: () => this.#update(),
      autoplay: () => this.#surroundings?.prefersStill || this.stepping.player.play(),
    });
    this.attributes = attributes;
    this.display = new Display(element, () => ({
      view: attributes.settings && this.#view(),
      transport: this.stepping.transport(),
      retry: () => this.#update(),
      use: (tool) => this.#use(tool),
    }));
    this.stepping = new Stepping(attributes, this.display, {
      ready: () => this.ready(),
      isAwake: () => this.#isAwake(),
    });
    this.#gestures = new Gestures({
      key: () => attributes.key(),
      shownKey: () => this.display.result?.key ?? "",
      act: async (gesture) =>
        this.#runner?.act(gesture, attributes.settings as Settings).catch((error) => void this.#fail(error)),
      apply: (changes) => this.#change(changes, "stay"),
    });
  }

  connect(): void {
    this.#surroundings = new Surroundings(
      this.#element,
      () => this.#noticeSurroundings(),
      () => this.#update(),
    );
    for (const resolve of this.#onConnected.splice(0)) resolve();
    if (this.#element.getAttribute("loading") !== "lazy") this.wake();
  }

  disconnect(): void {
    this.display.shell.presenter.leave();
    this.#surroundings?.close();
    this.#runner?.close();
    this.display.picture?.free();
    this.#surroundings = this.#runner = this.#hurried = this.display.picture = this.#started = undefined;
  }

  /** Starts a lazy figure. */
  wake(): void {
    this.#start().catch(() => {});
  }

  async ready(): Promise<void> {
    this.attributes.flush();
    await this.#start();
    await this.#gestures.done;
    await this.#drawn;
  }

  /** Opens the run again, because its data have changed. */
  reload(): void {
    this.attributes.renew();
    this.#update();
  }

  present(): void {
    this.display.shell.presenter.enter(() => {
      this.attributes.key();
      this.display.render();
      this.#update();
      return this.#drawn.catch(() => {});
    });
  }

  async inside(): Promise<Inside> {
    await this.ready();
    const [view, { shown }] = [this.#view(), this.display.result as Result];
    const [removed, stretch] = [this.#surroundings?.removed, this.display.picture?.stretch ?? 1];
    return { view, shown, stretch, removed, data: () => dataFor(view), open: () => openRun(view) };
  }

  #start(): Promise<void> {
    const start = async (): Promise<void> => {
      while (!this.#surroundings) await new Promise<void>((resolve) => this.#onConnected.push(resolve));
      this.#runner ??= this.#newRunner();
      this.#update();
      try {
        // A worker cannot come up while the page is busy. Once it has, the controls are laid out as it works.
        await figures.connect();
        if (this.#surroundings)
          this.display.picture ??= new Picture((gesture, kind) => this.#gestures.add(gesture, kind));
        setTimeout(() => this.display.render());
        await figures.start();
      } catch (error) {
        await loadLanguage(this.#element);
        this.display.showChildren();
        throw error;
      }
    };
    this.#started ??= start();
    return this.#started;
  }

  #newRunner(): Runner {
    const { display, stepping } = this;
    return new Runner({
      prepare: () => Promise.all([loadFigure(this.#element.getAttribute("figure")), loadLanguage(this.#element)]),
      read: () => this.attributes.read(),
      key: () => this.attributes.key(),
      isLoading,
      open: (settings, isStale) =>
        openRun(
          this.#view(settings),
          (share) => {
            if (isStale()) throw new Error("This run is no longer wanted.");
            display.showProgress(share);
          },
          isStale,
        ),
      present: async (result) => {
        await figures.start();
        if (result.isNew) stepping.player.resume();
        const canEase = !result.isNew && this.#isAwake() && !this.#surroundings?.prefersStill;
        return display.show(result, canEase ? stepping.easing : 0);
      },
      fail: (error) => this.#fail(error),
      isAwake: () => this.#isAwake(),
    });
  }

  #isAwake(): boolean {
    return this.display.shell.presenter.isOn || (this.#surroundings?.isVisible ?? false);
  }

  #noticeSurroundings(): void {
    const { picture } = this.display;
    if (this.#surroundings?.isNear) this.wake();
    if (isPrinting()) this.#hurry();
    this.display.render();
    if (picture?.isMoving && !this.#isAwake()) picture.finish();
    this.display.followPrinting();
    picture?.redrawIfChanged();
    this.stepping.player.resume();
    void this.#runner?.work();
  }

  /** Paper does not wait for the worker, so a run that has nothing for it yet is begun again on this thread. */
  #hurry(): void {
    const { result, error } = this.display;
    const isReady = result && (result.printed || !this.#element.hasAttribute("printed"));
    if (isReady || error || !this.#runner || this.#runner === this.#hurried) return;
    this.#runner.close();
    this.#runner = this.#hurried = this.#newRunner();
    this.#update();
  }

  #update(): void {
    this.attributes.acknowledge();
    if (this.#runner) this.#drawn = this.#runner.update();
  }

  #fail(error: unknown): void {
    this.display.showError(error);
    this.stepping.player.pause();
  }

  /** A reader's change. */
  #change(changes: Changes, then: "restart" | "stay" = "restart"): void {
    const { player } = this.stepping;
    const { all, player: order } = consequences(changes, then, this.#view(), player.state !== "paused");
    if (order) player[order]();
    this.attributes.set(all);
    this.stepping.easing = 0;
    this.attributes.key();
    this.#update();
    this.display.render();
    this.display.fire("mixscope-input");
  }

  #view(settings = this.attributes.settings as Settings): View {
    const [theme, language] = [settings.text("theme"), languageOf(this.#element) ?? ENGLISH];
    return {
      element: this.#element,
      figure: figureNamed(settings.figure),
      settings,
      language,
      text: textIn(language),
      dark: theme === "dark" || (theme === "auto" && this.#surroundings?.isDark === true),
      snapshot: this.display.snapshot,
      example: this.display.shown?.example,
      worksheet: this.display.shown?.worksheet,
      hasOwnRows: Boolean(
        this.attributes.rows || (["table", "points", "src"] as const).some((name) => settings.text(name)),
      ),
      change: (changes, then) => this.#change(changes, then),
      render: () => this.display.render(),
      reload: () => this.reload(),
    };
  }

  async #use(tool: Tool): Promise<void> {
    if (tool === "present") return this.present();
    this.stepping.player.pause();
    try {
      this.display.toolError = undefined;
      (await loadExtra()).openDialog(tool, await this.inside());
    } catch (error) {
      this.display.toolError = error;
    }
    this.display.render();
  }
}
