/**
 * A figure's checked settings. Their table is generated from `src/figures`; attributes, links, controls and the embed
 * builder all derive from it. Values are written as an attribute would have them.
 */

import { MixscopeError } from "../bridge/error.ts";
import type { Setting } from "../generated/figures/types.js";
import tables from "../generated/settings.js";
import type { FigureName, Name } from "./public.ts";
import { messages } from "./text.ts";

export type Table = Partial<Record<Name, Setting>>;

/** New values for some settings. An empty one unsets its setting. */
export type Changes = Partial<Record<Name, string>>;

/** As the core reads them. */
export type Values = Partial<Record<Name, string | number | boolean | string[] | number[] | undefined>>;

export const FIGURE_NAMES = Object.keys(tables) as FigureName[];

/** The settings of all the figures. */
export const NAMES = [...new Set(Object.values(tables).flatMap(Object.keys))] as Name[];

/** Those that change some figure's fit. */
export const REFITTING = NAMES.filter((name) => Object.values(tables).some((table) => table[name]?.refits));

export const isName = (name: string): name is Name => NAMES.includes(name as Name);

export const isFlag = ({ choices }: Setting): boolean => choices?.[0] === "on";

export class Settings {
  readonly figure: FigureName;
  readonly #table: Table;
  readonly #parts = new Map<Name, string[] | number[]>();

  /** `lists` has the choices and defaults of `panels` and `controls`. It throws for the first setting that is wrong. */
  constructor(figure: FigureName, lists: Table, read: (name: Name) => string | null | undefined) {
    this.figure = figure;
    this.#table = { ...tables[figure] };
    for (const name of Object.keys(this.#table) as Name[]) {
      const setting = { ...this.#table[name], ...lists[name] };
      this.#table[name] = setting;
      this.#parts.set(name, parse(name, setting, read(name) ?? setting.default));
    }
  }

  /** It is empty if the figure has no use for it. */
  setting(name: Name): Setting {
    return this.#table[name] ?? {};
  }

  text(name: Name): string {
    return this.list(name).join();
  }

  number(name: Name): number {
    return Number(this.text(name));
  }

  list(name: Name): string[] {
    return this.#parts.get(name)?.map(String) ?? [];
  }

  /** The core has no use for a table of points in text. */
  get values(): Values {
    const value = ([name, parts]: [Name, string[] | number[]]): [Name, Values[Name]] => {
      const setting = this.setting(name);
      return [name, setting.most ? parts : isFlag(setting) ? parts[0] === "on" : parts[0]];
    };
    return { ...Object.fromEntries([...this.#parts].map(value)), points: undefined, table: undefined };
  }

  /** Equal for two settings if they have the same run. */
  get runKey(): string {
    return JSON.stringify([this.figure, ...[...this.#parts].filter(([name]) => this.setting(name).refits)]);
  }
}

function parse(name: Name, setting: Setting, given: string | undefined): string[] | number[] {
  const { choices, range, most, whole } = setting;
  if (given === undefined) return [];
  if (!choices && !range) return [given];
  if ((name === "step" || name === "printed") && given.trim() === "end") return [Number.POSITIVE_INFINITY];
  if (isFlag(setting) && ["", "true", "false", name].includes(given)) return [given === "false" ? "off" : "on"];

  const parts = given.split(/[\s,]+/).filter((part) => part && !(most && choices && part === "none"));
  const isValid = (part: string): boolean => {
    const number = Number(part);
    if (range) return number >= range[0] && number <= range[1] && (!whole || Number.isInteger(number));
    return choices?.includes(part) ?? false;
  };
  const mayBeEmpty = setting.default === undefined || (most && choices);
  if (parts.length > (most ?? 1) || !parts.every(isValid) || (parts.length === 0 && !mayBeEmpty)) {
    throw wrongAttribute(name, given, setting);
  }
  return range ? parts.map(Number) : parts;
}

export function wrongAttribute(name: string, given: string, { choices, range, whole, most }: Setting): MixscopeError {
  const kind = range ? (whole ? "whole" : "number") : "choice";
  const blanks = {
    choices: choices?.join(", ") ?? "",
    // As text, because an attribute has decimal points in every language.
    least: `${range?.[0]}`,
    most: `${range?.[1]}`,
    length: most ?? 1,
  };
  const wanted = messages.wanted[most ? (`${kind}s` as const) : kind](blanks);
  const short = given.length > 40 ? `${given.slice(0, 40)}…` : given;
  return new MixscopeError("bad-option", messages.wrongAttribute({ name, given: short, wanted }));
}
