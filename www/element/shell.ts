/** Everything around a figure's picture: its controls, formulas and messages. */

import { ref } from "lit/directives/ref.js";
import { html, nothing, render } from "lit/html.js";
import type { MixscopeError } from "../bridge/error.ts";
import type { Language } from "../bridge/text.ts";
import colours from "../generated/colours.js";
import { hasExtra } from "./extra.ts";
import { listenForKeys } from "./keys.ts";
import { numbersTable } from "./numbers.ts";
import type { Picture } from "./picture.ts";
import { Presenter } from "./presenter.ts";
import { strayAttribute } from "./strays.ts";
import baseCss from "./styles/base.css";
import controlsCss from "./styles/controls.css";
import formulasCss from "./styles/formulas.css";
import pictureCss from "./styles/picture.css";
import slideCss from "./styles/slide.css";
import worksheetCss from "./styles/worksheet.css";
import { textIn } from "./text.ts";
import { DIALOGS, TOOLS, type Tool } from "./tools.ts";
import { type Transport, transportBar } from "./transport.ts";
import type { View } from "./view.ts";

export interface State {
  /** There is none until the attributes have been valid once. */
  view: View | undefined;
  language: Language;
  picture: Picture;
  transport: Transport;
  trouble: string | undefined;
  error: unknown;
  /** Why Export or Embed did not open. */
  toolError: unknown;
  progress: number | undefined;
  retry(): void;
  use(tool: Tool): void;
}

const GREYS = ["paper", "well", "faint", "neutral", "muted", "text"];

const styles = new CSSStyleSheet();
styles.replaceSync(baseCss + controlsCss + pictureCss + formulasCss + slideCss + worksheetCss);

const bringIntoView = (element: Element | undefined): void =>
  queueMicrotask(() => element?.scrollIntoView({ block: "nearest" }));

export class Shell {
  readonly presenter: Presenter;
  readonly #root: ShadowRoot;
  readonly #box = document.createElement("div");
  #state: State | undefined;
  #showsNumbers = false;

  constructor(root: ShadowRoot) {
    const [element, box] = [root.host as HTMLElement, this.#box];
    this.#root = root;
    this.presenter = new Presenter(element, box);
    root.adoptedStyleSheets = [styles];
    box.setAttribute("role", "group");
    box.tabIndex = -1;
    listenForKeys(element, box, {
      isOnSlide: () => box.classList.contains("slide") || element.hasAttribute("data-steps"),
      isPresenting: () => this.presenter.isOn,
      leave: () => this.presenter.leave(),
      transport: () => this.#state?.transport,
    });
  }

  render(state: State): void {
    this.#state = state;
    const [box, { view, picture, error, progress }] = [this.#box, state];
    const sheets = [styles, ...(view?.figure.styles ? [view.figure.styles] : [])];
    if (this.#root.adoptedStyleSheets.at(-1) !== sheets.at(-1)) this.#root.adoptedStyleSheets = sheets;
    // English in a page of another language must still be read out as English. Setting it styles everything anew.
    const { code } = state.language.catalogue;
    if (box.lang !== code) box.lang = code;
    box.setAttribute("aria-label", textIn(state.language).picture);
    picture.language = state.language;
    picture.dark = view?.dark ?? false;
    picture.layout = view?.settings.text("layout") ?? "page";
    const theme = picture.dark ? "dark" : "light";
    for (const [at, colour] of colours[theme].entries())
      box.style.setProperty(`--${GREYS[at] ?? `c${at - GREYS.length}`}`, colour);
    box.style.colorScheme = theme;
    box.classList.add("root");
    for (const layout of ["page", "fill", "slide"]) box.classList.toggle(layout, layout === picture.layout);
    box.classList.toggle("presenting", this.presenter.isOn);
    box.classList.toggle("sideways", view?.figure.sideways === true);
    box.classList.toggle("single", view?.settings.list("panels").length === 1);
    box.setAttribute("aria-busy", `${!error && (progress !== undefined || !view?.snapshot?.ended)}`);
    if (!box.parentNode) this.#root.prepend(box);
    render(view ? this.#parts(view, state) : this.#messages(state), box);
  }

  /** For a page that forbids WebAssembly. */
  showChildren(language: Language): void {
    this.#box.remove();
    render(html`<slot>${textIn(language).noWebAssembly}</slot>`, this.#root);
  }

  #parts(view: View, state: State): unknown {
    const { figure, text } = view;
    const onPage = state.picture.layout === "slide" ? undefined : figure;
    const { presenter } = this;
    const shows = view.settings.list("controls");
    const controls = (isUnder: boolean): unknown => {
      const isHere = (name: string): boolean => shows.includes(name) && (figure.under ?? []).includes(name) === isUnder;
      const own = Object.entries(figure.controls).filter(([name]) => isHere(name));
      const parts = own.map(([, control]) => control(view));
      return parts.some((part) => part !== nothing) ? html`<div class="settings">${parts}</div>` : nothing;
    };
    const canOpen = (name: string): boolean => shows.includes(name) && (!DIALOGS.includes(name) || hasExtra());
    const tools = presenter.isOn ? ["present"] : TOOLS.filter(canOpen);
    const toggle = (): void => {
      this.#showsNumbers = !this.#showsNumbers;
      view.render();
    };
    // Present and Leave are one button, so that the focus has somewhere to return to.
    const tool = (name: (typeof TOOLS)[number]): unknown => {
      if (!tools.includes(name)) return nothing;
      return name === "numbers"
        ? html`<button aria-expanded=${this.#showsNumbers} @click=${toggle}>${text.numbers}</button>`
        : html`<button @click=${() => (presenter.isOn ? presenter.leave() : state.use(name))}>${text[presenter.isOn ? "leave" : name]}</button>`;
    };
    // With no button to ask for the table, it is always there for a screen reader.
    const isSpokenOnly = !tools.includes("numbers");
    return [
      onPage?.above?.(view),
      controls(false),
      transportBar(view, state.transport),
      html`<div class="stage">${this.#messages(state)}${state.picture.element}</div>
        <p class="trouble ${state.trouble ? "shown" : ""}" role="status">${state.trouble}</p>`,
      controls(true),
      shows.includes("formulas") ? html`<div class="formulas">${figure.formulas?.(view)}</div>` : nothing,
      onPage?.below?.(view),
      state.toolError
        ? html`<p class="message" role="alert" ${ref(bringIntoView)}>${state.language.explain(state.toolError)}</p>`
        : nothing,
      tools.length > 0 ? html`<div class="footer">${TOOLS.map(tool)}</div>` : nothing,
      isSpokenOnly || this.#showsNumbers
        ? html`<div class=${isSpokenOnly ? "spoken" : ""}>${numbersTable(view)}</div>`
        : nothing,
    ];
  }

  #messages({ view, language, error, progress, retry }: State): unknown {
    const text = textIn(language);
    const stray = strayAttribute(this.#root.host as HTMLElement, view, text);
    const { code = "-failed" } = (error ?? {}) as Partial<MixscopeError>;
    const again = html`<button @click=${retry}>${text.retry}</button>`;
    return [
      stray ? html`<p class="message" role="alert">${stray}</p>` : nothing,
      error
        ? html`<p class="message" role="alert">${language.explain(error)} ${`${code}`.endsWith("-failed") ? again : nothing}</p>`
        : nothing,
      progress === undefined
        ? nothing
        : html`<label class="progress">${text.loading}<progress .value=${progress}></progress></label>`,
    ];
  }
}
