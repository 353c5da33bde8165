/** Everything around a figure's picture: its controls, messages, keys and presenter mode. */

import { html, nothing, render } from "lit/html.js";
import type { MixscopeError } from "../bridge/error.ts";
import colours from "../generated/colours.js";
import { numbersTable } from "./numbers.ts";
import type { Picture } from "./picture.ts";
import baseCss from "./styles/base.css";
import controlsCss from "./styles/controls.css";
import formulasCss from "./styles/formulas.css";
import pictureCss from "./styles/picture.css";
import slideCss from "./styles/slide.css";
import { strayAttribute } from "./surroundings.ts";
import { text } from "./text.ts";
import { TOOLS, type Tool } from "./tools.ts";
import { type Transport, transportBar } from "./transport.ts";
import type { View } from "./view.ts";

export interface State {
  /** There is none until the attributes have been valid once. */
  view: View | undefined;
  picture: Picture;
  transport: Transport;
  trouble: string | undefined;
  error: unknown;
  progress: number | undefined;
  retry(): void;
  use(tool: Tool): void;
}

const GREYS = ["paper", "well", "faint", "neutral", "muted", "text"];

/** A clicker's keys. The last three scroll a page or press its buttons, so they count only when presenting. */
const KEYS = { ArrowRight: 1, PageDown: 1, ArrowLeft: -1, PageUp: -1 };
const PRESENTING_KEYS = { ...KEYS, ArrowDown: 1, ArrowUp: -1, " ": 1 };

const styles = new CSSStyleSheet();
styles.replaceSync(baseCss + controlsCss + pictureCss + formulasCss + slideCss);

export class Shell {
  readonly #root: ShadowRoot;
  #state: State | undefined;
  #showsNumbers = false;
  /** Ends presenter mode, while it is on. */
  #leave: (() => void) | undefined;

  constructor(root: ShadowRoot) {
    this.#root = root;
    root.adoptedStyleSheets = [styles];
  }

  get isPresenting(): boolean {
    return this.#leave !== undefined;
  }

  /** Where a host refuses the full screen, the figure covers the window. `redraw` resolves when it is done. */
  present(redraw: () => Promise<unknown>): void {
    const box = this.#root.querySelector<HTMLElement>(".root");
    if (!box || this.isPresenting) return;
    const host = this.#root.host as HTMLElement;
    // The page behind must not move up into the figure's place.
    const heldOpen = host.animate({ minHeight: `${host.offsetHeight}px` }, { fill: "forwards" });
    const opener = this.#root.activeElement as HTMLElement | null;
    const presenting = new AbortController();
    this.#leave = (): void => {
      presenting.abort();
      this.#leave = undefined;
      if (this.#root.fullscreenElement) void document.exitFullscreen();
      void redraw().then(() => heldOpen.cancel());
      (opener?.isConnected ? opener : box).focus({ preventScroll: true });
    };
    box.onfullscreenchange = (): unknown => this.#root.fullscreenElement || this.leave();
    // Without the full screen, Tab can reach the page behind, which must then be seen.
    this.#root.addEventListener(
      "focusout",
      (event) => {
        const next = (event as FocusEvent).relatedTarget as Node | null;
        if (next && !box.contains(next)) this.leave();
      },
      { signal: presenting.signal },
    );
    if (document.fullscreenEnabled) box.requestFullscreen().catch(() => {});
    void redraw();
    box.focus({ preventScroll: true });
  }

  leave(): void {
    this.#leave?.();
  }

  render(state: State): void {
    this.#state = state;
    const { view, picture, error, progress } = state;
    const sheets = [styles, ...(view?.figure.styles ? [view.figure.styles] : [])];
    if (this.#root.adoptedStyleSheets.at(-1) !== sheets.at(-1)) this.#root.adoptedStyleSheets = sheets;
    picture.dark = view?.dark ?? false;
    picture.fills = view?.settings.text("layout") === "slide";
    const variables = colours[picture.dark ? "dark" : "light"].map(
      (colour, at) => `--${GREYS[at] ?? `c${at - GREYS.length}`}:${colour}`,
    );
    const isBusy = !error && (progress !== undefined || !view?.snapshot?.ended);
    render(
      html`<div class="root ${picture.fills ? "slide" : ""} ${this.isPresenting ? "presenting" : ""}"
        .style=${`${variables.join(";")};color-scheme:${picture.dark ? "dark" : "light"}`}
        role="group" aria-label=${text.picture} aria-busy=${isBusy} tabindex="-1" @keydown=${(event: KeyboardEvent) => this.#onKey(event)}
        >${view ? this.#parts(view, state) : this.#messages(state)}</div>`,
      this.#root,
    );
  }

  #parts(view: View, state: State): unknown {
    const { figure } = view;
    const onPage = state.picture.fills ? undefined : figure;
    const shows = view.settings.list("controls");
    const controls = Object.entries(figure.controls).filter(([name]) => shows.includes(name));
    const tools = this.isPresenting ? ["present"] : TOOLS.filter((name) => shows.includes(name));
    const toggle = (): void => {
      this.#showsNumbers = !this.#showsNumbers;
      view.render();
    };
    // Present and Leave are one button, so that the focus has somewhere to return to.
    const tool = (name: (typeof TOOLS)[number]): unknown => {
      if (!tools.includes(name)) return nothing;
      return name === "numbers"
        ? html`<button aria-expanded=${this.#showsNumbers} @click=${toggle}>${text.numbers}</button>`
        : html`<button @click=${() => (this.isPresenting ? this.leave() : state.use(name))}>${text[this.isPresenting ? "leave" : name]}</button>`;
    };
    // With no button to ask for the table, it is always there for a screen reader.
    const isSpokenOnly = !tools.includes("numbers");
    return [
      onPage?.above?.(view),
      controls.length > 0 ? html`<div class="settings">${controls.map(([, control]) => control(view))}</div>` : nothing,
      transportBar(view, state.transport),
      html`<div class="stage">${this.#messages(state)}${state.picture.element}</div>
        <p class="trouble ${state.trouble ? "shown" : ""}" role="status">${state.trouble}</p>`,
      shows.includes("formulas") ? html`<div class="formulas">${figure.formulas?.(view)}</div>` : nothing,
      onPage?.below?.(view),
      tools.length > 0 ? html`<div class="footer">${TOOLS.map(tool)}</div>` : nothing,
      isSpokenOnly || this.#showsNumbers
        ? html`<div class=${isSpokenOnly ? "spoken" : ""}>${numbersTable(view.snapshot)}</div>`
        : nothing,
    ];
  }

  #messages({ error, progress, retry }: State): unknown {
    const stray = strayAttribute(this.#root.host as HTMLElement);
    const { code = "-failed", message } = (error ?? {}) as Partial<MixscopeError>;
    const again = html`<button @click=${retry}>${text.retry}</button>`;
    return [
      stray ? html`<p class="message" role="alert">${text.unknownAttribute({ name: stray })}</p>` : nothing,
      error
        ? html`<p class="message" role="alert">${message} ${`${code}`.endsWith("-failed") ? again : nothing}</p>`
        : nothing,
      progress === undefined
        ? nothing
        : html`<label class="progress">${text.loading}<progress .value=${progress}></progress></label>`,
    ];
  }

  /** Keys reach this only while the focus is inside. The page keeps those that are not used here. */
  #onKey(event: KeyboardEvent): void {
    const { key } = event;
    const field = (event.target as Element).closest("input, select, textarea");
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (key === "Escape") this.leave();
    // A slider or a handle has used this key, and a deck must not use it too.
    if (event.defaultPrevented || (field && !key.startsWith("Page")) || this.isPresenting) event.stopPropagation();
    const direction = ((this.isPresenting ? PRESENTING_KEYS : KEYS) as Record<string, number>)[key];
    if (!direction || event.defaultPrevented || field?.matches(key.startsWith("Page") ? "textarea" : "*")) return;

    // A deck takes the clicker over by cancelling this event.
    const asking = new CustomEvent("mixscope-key", { detail: direction, bubbles: true, cancelable: true });
    const isTaken = !this.isPresenting && !this.#root.host.dispatchEvent(asking);
    const { view, transport } = this.#state as State;
    if (!isTaken && !view?.figure.steps) return;
    event.preventDefault();
    event.stopPropagation();
    if (!isTaken) transport[direction > 0 ? "next" : "previous"]();
  }
}
