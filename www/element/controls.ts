/** The controls that figures are composed from. Each takes its choices or range from the table of settings. */

import { live } from "lit/directives/live.js";
import { html, nothing, type TemplateResult } from "lit/html.js";
import { lookUp } from "../bridge/text.ts";
import type { Name } from "./public.ts";
import { type Changes, Settings } from "./settings.ts";
import { sliding } from "./sliding.ts";
import type { Text } from "./text.ts";
import type { Control, View } from "./view.ts";

type Label = { [Key in keyof Text]: Text[Key] extends string ? Key : never }[keyof Text];

export const nameOf = ({ text, language }: View, value: string): string =>
  lookUp(text.choices, value) ?? (Number(value) >= 1000 ? language.count(Number(value)) : value);
const labelOf = ({ text }: View, name: Name): string => lookUp(text.labels, name) ?? name;
const inputOf = (event: Event): string => (event.target as HTMLInputElement).value;

function group(view: View, name: Name, style: string, content: unknown): TemplateResult {
  const label = labelOf(view, name);
  return html`<div class="field" role="group" aria-label=${label}><span>${label}</span><div class=${style}>${content}</div></div>`;
}

export function toggle(isOn: boolean, press: () => void, content: unknown): TemplateResult {
  return html`<button aria-pressed=${isOn} @click=${press}>${content}</button>`;
}

/** A button for each choice. */
export function buttons(name: Name, values?: string[]): Control {
  return (view) => {
    const { settings, change } = view;
    const choice = (value: string): unknown =>
      toggle(settings.text(name) === value, () => change({ [name]: value }), nameOf(view, value));
    return group(view, name, "joined", (values ?? settings.setting(name).choices)?.map(choice));
  };
}

/** A menu of the choices, or of some values and the current one. */
export function menu(name: Name, values?: string[]): Control {
  return (view) => {
    const { settings, change } = view;
    const current = settings.text(name);
    const all = [...new Set([...(values ?? settings.setting(name).choices ?? []), current])];
    return html`<label class="field"><span>${labelOf(view, name)}</span>
      <select aria-label=${labelOf(view, name)} @change=${(event: Event) => change({ [name]: inputOf(event) })}>
        ${all.map((value) => html`<option value=${value} .selected=${live(value === current)}>${nameOf(view, value)}</option>`)}
      </select></label>`;
  };
}

/** A list that each button adds to or takes from. It cannot be emptied. */
export function chips(name: Name, values: string[], least = 1): Control {
  return (view) => {
    const { settings, change } = view;
    const chosen = settings.list(name);
    const chip = (value: string): unknown => {
      const next = chosen.includes(value) ? chosen.filter((other) => other !== value) : [...chosen, value].sort();
      return toggle(
        chosen.includes(value),
        () => next.length >= least && change({ [name]: next.join(",") }),
        nameOf(view, value),
      );
    };
    return group(view, name, "joined", values.map(chip));
  };
}

export function stepper(name: Name, current?: (view: View) => number | undefined): Control {
  return (view) => {
    const value = current?.(view) ?? view.settings.number(name);
    const [least = 0, most = 0] = view.settings.setting(name).range ?? [];
    const label = labelOf(view, name);
    // Not `disabled`, which would drop the keyboard's focus.
    const side = (to: number, words: string, sign: string): unknown => {
      const isPast = to < least || to > most;
      return html`<button aria-label=${words} aria-disabled=${isPast} @click=${() => isPast || view.change({ [name]: `${to}` })}>${sign}</button>`;
    };
    const middle = html`<output>${value}</output>`;
    return group(view, name, "joined", [
      side(value - 1, view.text.decrease({ label }), "−"),
      middle,
      side(value + 1, view.text.increase({ label }), "+"),
    ]);
  };
}

/** The run answers as the slider moves. */
export function slider(name: Name, step: number, options: { range?: [number, number]; also?: Changes } = {}): Control {
  return (view) => {
    const { settings, change } = view;
    const [min, max] = options.range ?? settings.setting(name).range ?? [];
    const move = (value: string): void => change({ [name]: value, ...options.also }, "stay");
    return html`<label class="field"><span>${labelOf(view, name)} ${view.language.number(settings.text(name))}</span>
      <input type="range" aria-label=${labelOf(view, name)} min=${min} max=${max} step=${step} .value=${live(settings.text(name))} ${sliding(settings.text(name), move)}></label>`;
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

/** Where a comma marks decimals, one between digits does so, unless its run has more of them or has points: 1,2,3. */
function numbersIn(typed: string, decimal: string): string[] {
  const runs = typed
    .replace(/[−ー]/g, "-")
    .normalize("NFKC")
    .split(/,?[\s;、]+/);
  const isOne = (run: string): boolean => decimal === "," && /^[^.,]*,[^.,]+$/.test(run);
  return runs.flatMap((run) => (isOne(run) ? run.replace(",", ".") : run.split(","))).filter(Boolean);
}

/** A field for a list of numbers. Until the setting is given, it shows those that are in use. `also` adds changes. */
export function typed(name: Name, inUse: number[] | undefined, also: (count: number) => Changes): Control {
  return (view) => {
    const { element, settings, change } = view;
    const given = element.getAttribute(name)?.split(/[\s,;]+/) ?? inUse?.map((value) => Number(value.toPrecision(3)));
    const enter = (event: Event): void => {
      const field = event.target as HTMLInputElement;
      const parts = numbersIn(field.value, view.language.marks.decimal);
      try {
        if (!parts.every((part) => Number.isFinite(Number(part)))) throw new Error(view.text.notNumbers);
        new Settings(settings.figure, {}, (asked) =>
          asked === name && parts.length > 0 ? parts.join(" ") : undefined,
        );
        field.setCustomValidity("");
        change({ ...also(parts.length), [name]: parts.join(" ") });
      } catch (error) {
        field.setCustomValidity(view.language.explain(error));
        field.reportValidity();
      }
    };
    return html`<label class="field typed ${name}"><span>${labelOf(view, name)}</span><input .value=${given?.map((value) => view.language.number(value)).join(view.language.marks.separator) ?? ""} @change=${enter}></label>`;
  };
}

export function action(label: Label, changes: (view: View) => Changes): Control {
  return (view) => html`<button @click=${() => view.change(changes(view))}>${view.text[label]}</button>`;
}

/** Unsets these settings. It is there even while none is set, or its coming would move the picture under a drag. */
export function reset(label: Label, ...names: Name[]): Control {
  return ({ element, change, text }) => {
    const isIdle = !names.some((name) => element.hasAttribute(name));
    const press = (): unknown => isIdle || change(Object.fromEntries(names.map((name) => [name, ""])));
    return html`<button aria-disabled=${isIdle} @click=${press}>${text[label]}</button>`;
  };
}

/** Seeds count up, so that a lecture goes the same way twice. */
const following = (view: View, name: Name): Changes => ({ [name]: `${(view.settings.number(name) + 1) % 2 ** 32}` });
export const newSeed = action("newSeed", (view) => following(view, "seed"));
export const resample = action("resample", (view) => following(view, "draw"));

export function when(isShown: (view: View) => boolean, control: Control): Control {
  return (view) => (isShown(view) ? control(view) : nothing);
}
