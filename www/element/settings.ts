/**
 * The one table of settings. Attributes, links, controls and the embed builder all derive from it.
 * Values are always written as an attribute would have them.
 */

import { MixscopeError } from "../lib/error.ts";
import type { Entries } from "../lib/figure.ts";
import { text } from "./text.ts";

export interface Setting {
  /** With `choices`, one of them. With `range`, a number. With neither, any text. */
  choices?: readonly string[];
  range?: readonly [least: number, most: number];
  whole?: true;
  /** Makes it a list of at most this many choices or numbers. */
  most?: number;
  /** Without one, the setting may be left unset. */
  default?: string;
  /** Whether it changes the run. The others change only what is shown of it. */
  refits?: true;
  /** The settings that a reader's change of this one makes meaningless. */
  resets?: readonly string[];
}

const ANY = [-1e140, 1e140] as const;
const SEEDS = [0, 2 ** 32 - 1] as const;
const FLAG = { choices: ["on", "off"], default: "off" } as const;

export const POINT_SETS = {
  faithful: 2,
  iris: 3,
  penguins: 3,
  galaxies: 3,
  overlapping: 3,
  elongated: 3,
  unequal: 3,
  nested: 2,
  moons: 2,
  groups: 4,
};

const TABLE = {
  // The data.
  data: {
    choices: Object.keys(POINT_SETS),
    default: "faithful",
    refits: true,
    resets: ["means", "edits", "row", "open", "restart", "points", "src"],
  },
  points: { refits: true },
  src: { refits: true },
  edits: { range: ANY, most: 40_000, refits: true },
  digits: { range: [0, 9], whole: true, most: 10, default: "0,3,6", refits: true, resets: ["row"] },
  digit: { range: [0, 9], whole: true, default: "3", refits: true },
  count: { range: [1, 60_000], whole: true, default: "600", refits: true, resets: ["row"] },
  stretch: { range: [1, 6], default: "5", refits: true },
  rotate: { range: [-180, 180], default: "40", refits: true },

  // The fit.
  k: { range: [1, 30], whole: true, default: "2", refits: true, resets: ["means"] },
  seed: { range: SEEDS, whole: true, default: "0", refits: true, resets: ["means", "restart"] },
  init: { choices: ["kmeans++", "random"], default: "kmeans++", refits: true, resets: ["means"] },
  covariance: { choices: ["full", "tied", "diag", "spherical"], default: "full", refits: true },
  starts: { range: [1, 100], whole: true, default: "1", refits: true },
  iterations: { range: [0, 1000], whole: true, default: "1000", refits: true },
  tolerance: { range: [0, 1], default: "1e-6", refits: true },
  regularization: { range: [0, 1000], refits: true },
  means: { range: ANY, most: 4000, refits: true },
  start: { range: [-7, 7], default: "0.6", refits: true },
  spread: { choices: ["learned", "shared"], default: "learned", refits: true },
  sigma: { range: [0.01, 100], default: "1", refits: true },
  pitfall: {
    choices: ["collapse", "optimum", "twins", "wrong-k", "underflow"],
    default: "collapse",
    refits: true,
    resets: ["remedy"],
  },
  remedy: { ...FLAG, refits: true },

  // What is shown of it.
  row: { range: [0, 1e7], whole: true, resets: ["drawing"] },
  tool: { choices: ["inspect", "paint", "erase"], default: "inspect" },
  drawing: { range: [-1, 140], most: 8000 },
  hide: { choices: ["bottom", "top", "left", "right"], default: "bottom" },
  deviations: { range: [0.05, 100], most: 10, default: "1.1,0.7,1.5,2" },
  weights: { range: [0.001, 1000], most: 10, default: "0.2,0.3,0.3,0.2" },
  probe: { range: [-4, 10], default: "1" },
  samples: { range: [0, 5000], whole: true, default: "0" },
  draw: { range: SEEDS, whole: true, default: "0" },
  pixel: { range: [0, 783], whole: true, default: "376" },
  open: { range: [1, 8], whole: true, resets: ["restart"] },
  restart: { range: [0, 5], whole: true },

  // The element.
  step: { range: [0, 1e6], whole: true, default: "0" },
  panels: { most: 20 },
  controls: { most: 30 },
  theme: { choices: ["auto", "light", "dark"], default: "auto" },
  layout: { choices: ["page", "slide"], default: "page" },
  autoplay: FLAG,
  loop: FLAG,
  loading: { choices: ["eager", "lazy"], default: "eager" },
} as const satisfies Record<string, Setting>;

export type Name = keyof typeof TABLE;
const NAMES = Object.keys(TABLE) as Name[];

/** New values for some settings. An empty one unsets its setting. */
export type Changes = Partial<Record<Name, string>>;

/** A figure's own defaults and ranges. */
export type Overrides = Partial<Record<Name, Setting>>;

export function isName(name: string): name is Name {
  return Object.hasOwn(TABLE, name);
}

/** A figure's checked settings. */
export class Settings {
  readonly figure: string;
  readonly #overrides: Overrides;
  readonly #values = new Map<Name, string | number[]>();

  /** Throws a `MixscopeError` that names the first setting that is wrong. */
  constructor(figure: string, overrides: Overrides, read: (name: Name) => string | null | undefined) {
    this.figure = figure;
    this.#overrides = overrides;
    for (const name of NAMES) {
      const setting = this.setting(name);
      this.#values.set(name, parse(name, setting, read(name) ?? setting.default));
    }
  }

  setting(name: Name): Setting {
    return { ...TABLE[name], ...this.#overrides[name] };
  }

  /** As an attribute would have it. */
  text(name: Name): string {
    return String(this.#values.get(name));
  }

  number(name: Name): number {
    return Number(this.text(name));
  }

  list(name: Name): string[] {
    return this.text(name).split(",").filter(Boolean);
  }

  /** For the core, which has no use for a table of points in text. */
  get entries(): Entries {
    return [["figure", this.figure], ...[...this.#values].filter(([name]) => name !== "points")];
  }

  /** Equal for two settings if they have the same run. */
  get runKey(): string {
    return JSON.stringify([this.figure, ...NAMES.map((name) => this.setting(name).refits && this.#values.get(name))]);
  }
}

function parse(name: Name, setting: Setting, given: string | undefined): string | number[] {
  const { choices, range, most, whole } = setting;
  if (given === undefined) return "";
  if (!choices && !range) return given;
  if (name === "step" && given.trim() === "end") return [Number.POSITIVE_INFINITY];
  // A flag is on when it is merely present, as HTML's own are.
  if (choices === FLAG.choices && ["", "true", "false", name].includes(given)) return given === "false" ? "off" : "on";

  const parts = given.split(/[\s,]+/).filter((part) => part && !(most && choices && part === "none"));
  const isValid = (part: string): boolean => {
    const number = Number(part);
    if (range) return number >= range[0] && number <= range[1] && (!whole || Number.isInteger(number));
    return choices?.includes(part) ?? false;
  };
  const mayBeEmpty = setting.default === undefined || (most && choices);
  if (parts.length > (most ?? 1) || !parts.every(isValid) || (parts.length === 0 && !mayBeEmpty)) {
    throw new MixscopeError("bad-option", text.wrongAttribute(name, given, setting));
  }
  return range ? parts.map(Number) : parts.join(",");
}
