/** The modal box that holds the export form or the embed builder. */

import { html, render } from "lit/html.js";
import type { Inside } from "../element/extra.ts";
import { builder } from "./builder.ts";
import css from "./dialog.css";
import { exportForm } from "./export-form.ts";
import { textIn } from "./text.ts";

const styles = new CSSStyleSheet();
styles.replaceSync(css);

export function openDialog(tool: "export" | "embed", inside: Inside): void {
  // A shadow root of its own inside the figure's, with the figure's styles and colours.
  const outer = inside.view.element.shadowRoot as ShadowRoot;
  // A second press, or the figure's removal, can come while this script loads.
  if (outer.querySelector(".dialog") || !inside.removed) return;
  const host = outer.appendChild(document.createElement("div"));
  host.className = "dialog";
  const root = host.attachShadow({ mode: "open" });
  root.adoptedStyleSheets = [...outer.adoptedStyleSheets.slice(0, 1), styles];
  const dialog = root.appendChild(document.createElement("dialog"));
  const text = textIn(inside.view.language);
  dialog.className = tool;
  dialog.lang = inside.view.language.catalogue.code;
  dialog.ariaLabel = text[tool];
  dialog.style.cssText = outer.querySelector<HTMLElement>(".root")?.style.cssText ?? "";
  const box = dialog.appendChild(document.createElement("div"));
  box.className = "root";

  const closing = new AbortController();
  const update = (): void => {
    const header = html`<div class="head"><h2>${text[tool]}</h2><button @click=${() => dialog.close()}>${text.close}</button></div>`;
    render([header, content()], box);
  };
  const content = (tool === "embed" ? builder : exportForm)(inside, update, closing.signal);
  dialog.onclose = (): void => {
    closing.abort();
    host.remove();
  };
  // Otherwise it would come back with its figure, open but no longer modal.
  inside.removed.addEventListener("abort", () => dialog.close(), { signal: closing.signal });
  // Neither the page nor a deck should take the preview's steps, or the keys typed here, for the figure's.
  for (const type of ["keydown", "mixscope-step", "mixscope-input"])
    host.addEventListener(type, (event) => event.stopPropagation());
  update();
  dialog.showModal();
  neverShrink(box, closing.signal);
}

/** A dialog that shrank would scroll back, and move its controls. Only a new width starts it afresh. */
function neverShrink(box: HTMLElement, closed: AbortSignal): void {
  let width = box.offsetWidth;
  const observer = new ResizeObserver(() => {
    box.style.minHeight = getComputedStyle(box).height;
  });
  const restart = (): void => {
    if (box.offsetWidth === width) return;
    width = box.offsetWidth;
    box.style.minHeight = "";
  };
  observer.observe(box);
  addEventListener("resize", restart, { signal: closed });
  closed.addEventListener("abort", () => observer.disconnect());
}
