/** An element's whole state: its attributes, and the rows that a program has given it. */

import type { Rows } from "../bridge/rows.ts";
import { readSettings } from "./figures/index.ts";
import { codeOf } from "./language.ts";
import type { Changes, Settings } from "./settings.ts";

interface Host {
  isPresenting(): boolean;
  /** Someone else has changed an attribute. */
  changed(): void;
  /** `autoplay` has been turned on. */
  autoplay(): void;
}

export class Attributes {
  rows: Rows | undefined;
  /** The last that were valid. */
  settings: Settings | undefined;
  readonly #element: HTMLElement;
  readonly #host: Host;
  readonly #observer = new MutationObserver((records) => this.#notice(records));
  #version = 0;

  constructor(element: HTMLElement, host: Host) {
    this.#element = element;
    this.#host = host;
    this.#observer.observe(element, { attributes: true });
  }

  /** The settings now, and a key that changes when the run does. Throws if they are wrong. */
  read(): { settings: Settings; key: string } {
    // A page's controls would leave the picture no room on a slide.
    const isMadeSlide = this.#host.isPresenting() && this.#element.getAttribute("layout") !== "slide";
    const forced: Record<string, string | null> = isMadeSlide ? { layout: "slide", controls: null } : {};
    const settings = readSettings((name) => (name in forced ? forced[name] : this.#element.getAttribute(name)));
    const wasAutoplay = this.settings?.text("autoplay") === "on";
    this.settings = settings;
    if (!wasAutoplay && settings.text("autoplay") === "on") this.#host.autoplay();
    return { settings, key: settings.runKey + this.#version + codeOf(this.#element) };
  }

  /** Takes in the present attributes, and returns their run's key. If they are wrong, an update shows why. */
  key(): string | undefined {
    try {
      return this.read().key;
    } catch {
      return undefined;
    }
  }

  set(changes: Changes): void {
    for (const [name, value] of Object.entries(changes)) {
      if (value) this.#element.setAttribute(name, value);
      else this.#element.removeAttribute(name);
    }
  }

  /** Gives the same settings a new key, because their data have changed. */
  renew(): void {
    this.#version++;
  }

  /** Reports now what has changed since the last report. */
  flush(): void {
    this.#notice(this.#observer.takeRecords());
  }

  /** Forgets it instead. */
  acknowledge(): void {
    this.#observer.takeRecords();
  }

  #notice(records: MutationRecord[]): void {
    if (records.some(({ attributeName }) => attributeName !== "class" && attributeName !== "style"))
      this.#host.changed();
  }
}
