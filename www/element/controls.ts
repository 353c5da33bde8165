/** The controls that figures are composed from. Each takes its choices or range from the table of settings. */

import { live } from "lit/directives/live.js";
import { html, nothing, type TemplateResult } from "lit/html.js";
import { count, lookUp } from "../bridge/text.ts";
import type { Name } from "./public.ts";
import { type Changes, Settings } from "./settings.ts";
import { sliding } from "./sliding.ts";
import { text } from "./text.ts";
import type { Control, View } from "./view.ts";

/** The usual numbers are in the catalogue too, because a page's first use of `Intl` would delay its first picture. */
export const nameOf = (value: string): string =>
  lookUp(text.choices, value) ?? (Number(value) >= 1000 ? count(Number(value)) : value);
const labelOf = (name: Name): string => lookUp(text.labels, name) ?? name;
const inputOf = (event: Event): string => (event.target as HTMLInputElement).value;

function group(name: Name, style: string, content: unknown): TemplateResult {
  const label = labelOf(name);
  return html`<div class="field" role="group" aria-label=${label}><span>${label}</span><div class=${style}>${content}</div></div>`;
}

export function toggle(isOn: boolean, press: () => void, content: unknown): TemplateResult {
  return html`<button aria-pressed=${isOn} @click=${press}>${content}</button>`;
}

/** A button for each choice. */
export function buttons(name: Name, values?: string[]): Control {
  return ({ settings, change }) => {
    const choice = (value: string): unknown =>
      toggle(settings.text(name) === value, () => change({ [name]: value }), nameOf(value));
    return group(name, "joined", (values ?? settings.setting(name).choices)?.map(choice));
  };
}

/** A menu of the choices, or of some values and the current one. */
export function menu(name: Name, values?: string[]): Control {
  return ({ settings, change }) => {
    const current = settings.text(name);
    const all = [...new Set([...(values ?? settings.setting(name).choices ?? []), current])];
    return html`<label class="field"><span>${labelOf(name)}</span>
      <select aria-label=${labelOf(name)} @change=${(event: Event) => change({ [name]: inputOf(event) })}>
        ${all.map((value) => html`<option value=${value} .selected=${live(value === current)}>${nameOf(value)}</option>`)}
      </select></label>`;
  };
}

/** A list that each button adds to or takes from. It cannot be emptied. */
export function chips(name: Name, values: string[], least = 1): Control {
  return ({ settings, change }) => {
    const chosen = settings.list(name);
    const chip = (value: string): unknown => {
      const next = chosen.includes(value) ? chosen.filter((other) => other !== value) : [...chosen, value].sort();
      return toggle(
        chosen.includes(value),
        () => next.length >= least && change({ [name]: next.join(",") }),
        nameOf(value),
      );
    };
    return group(name, "joined", values.map(chip));
  };
}

export function stepper(name: Name, current?: (view: View) => number | undefined): Control {
  return (view) => {
    const value = current?.(view) ?? view.settings.number(name);
    const [least = 0, most = 0] = view.settings.setting(name).range ?? [];
    const label = labelOf(name);
    // Not `disabled`, which would drop the keyboard's focus.
    const side = (to: number, words: string, sign: string): unknown => {
      const isPast = to < least || to > most;
      return html`<button aria-label=${words} aria-disabled=${isPast} @click=${() => isPast || view.change({ [name]: `${to}` })}>${sign}</button>`;
    };
    const middle = html`<output>${value}</output>`;
    return group(name, "joined", [
      side(value - 1, text.decrease({ label }), "−"),
      middle,
      side(value + 1, text.increase({ label }), "+"),
    ]);
  };
}

/** The run answers as the slider moves. */
export function slider(name: Name, step: number, options: { range?: [number, number]; also?: Changes } = {}): Control {
  return ({ settings, change }) => {
    const [min, max] = options.range ?? settings.setting(name).range ?? [];
    const move = (value: string): void => change({ [name]: value, ...options.also }, "stay");
    return html`<label class="field"><span>${labelOf(name)} ${settings.text(name)}</span>
      <input type="range" aria-label=${labelOf(name)} min=${min} max=${max} step=${step} .value=${live(settings.text(name))} ${sliding(settings.text(name), move)}></label>`;
  };
}

/** A box for a flag. Its run is shown as far on as the last one was. */
export function check(name: Name, label: (view: View) => string | undefined): Control {
  return (view) => {
    const isOn = view.settings.text(name) === "on";
    return html`<label class="check">
      <input type="checkbox" .checked=${live(isOn)} @change=${() => view.change({ [name]: isOn ? "" : "on" }, "stay")}>
      ${label(view)}</label>`;
  };
}

/** A field for a list of numbers. Until the setting is given, it shows those that are in use. `also` adds changes. */
export function typed(name: Name, inUse: number[] | undefined, also: (count: number) => Changes): Control {
  return ({ element, settings, change }) => {
    const given = element.getAttribute(name)?.split(/[\s,;]+/) ?? inUse?.map((value) => Number(value.toPrecision(3)));
    const enter = (event: Event): void => {
      const field = event.target as HTMLInputElement;
      const parts = field.value
        .replaceAll("−", "-")
        .split(/[\s,;]+/)
        .filter(Boolean);
      try {
        if (!parts.every((part) => Number.isFinite(Number(part)))) throw new Error(text.notNumbers);
        new Settings(settings.figure, {}, (asked) =>
          asked === name && parts.length > 0 ? parts.join(" ") : undefined,
        );
        field.setCustomValidity("");
        change({ ...also(parts.length), [name]: parts.join(" ") });
      } catch (error) {
        field.setCustomValidity((error as Error).message);
        field.reportValidity();
      }
    };
    return html`<label class="field typed ${name}"><span>${labelOf(name)}</span><input .value=${given?.join(", ") ?? ""} @change=${enter}></label>`;
  };
}

export function action(label: string, changes: (view: View) => Changes): Control {
  return (view) => html`<button @click=${() => view.change(changes(view))}>${label}</button>`;
}

/** Unsets these settings. It is there even while none is set, or its coming would move the picture under a drag. */
export function reset(label: string, ...names: Name[]): Control {
  return ({ element, change }) => {
    const isIdle = !names.some((name) => element.hasAttribute(name));
    const press = (): unknown => isIdle || change(Object.fromEntries(names.map((name) => [name, ""])));
    return html`<button aria-disabled=${isIdle} @click=${press}>${label}</button>`;
  };
}

/** Seeds count up, so that a lecture goes the same way twice. */
const following = (view: View, name: Name): Changes => ({ [name]: `${(view.settings.number(name) + 1) % 2 ** 32}` });
export const newSeed = action(text.newSeed, (view) => following(view, "seed"));
export const resample = action(text.resample, (view) => following(view, "draw"));

export function when(isShown: (view: View) => boolean, control: Control): Control {
  return (view) => (isShown(view) ? control(view) : nothing);
}
