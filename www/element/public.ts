/** The types of `<mix-scope>`, which `import "mixscope/element"` brings. docs/figures.md describes it. */

import type { Rows } from "../bridge/rows.ts";
import type { MixtureFacts, OwnFacts, Phase } from "../generated/figures/types.js";
import type tables from "../generated/settings.js";

export type FigureName = keyof typeof tables;

/** The name of a setting. */
export type Name = keyof (typeof tables)[FigureName];

/** All of a union's members at once. */
type Every<Union> = (Union extends unknown ? (member: Union) => void : never) extends (all: infer All) => void
  ? All
  : never;

export type Facts = MixtureFacts & Partial<Every<OwnFacts>> & TableFacts;

/** Only the workbench has these. */
interface TableFacts {
  deviations?: number[][] | undefined;
  categories?: (number | string)[][] | undefined;
  probabilities?: number[][][] | undefined;
}

/** The numbers behind the picture. */
export type FigureSnapshot = Facts & {
  step: number;
  /** The last step so far, and whether the run has ended there. */
  lastStep: number;
  ended: boolean;
  phase: Phase;
};

export type ExportFormat = "png" | "svg" | "gif" | "zip";

export interface Size {
  /** In pixels. */
  width?: number | undefined;
  /** With a height, the panels are rearranged to fill it. Without, the picture keeps the shape that it has. */
  height?: number | undefined;
}

export interface ExportOptions extends Size {
  /** Called with the share of the steps that are done. */
  onProgress?: ((share: number) => void) | undefined;
  /** Aborting it rejects the export with the signal's reason. */
  signal?: AbortSignal | undefined;
}

/** A property takes its attribute's text, or the number, flag, list or table that it stands for. It reads as the text. */
export type Value = string | number | boolean | object | null | undefined;

export type Step = number | "end";

export interface Members {
  /** Resolves when the figure is drawn with its present attributes. Rejects if it cannot be. */
  readonly ready: Promise<void>;
  /** The numbers behind the picture, once there is one. */
  readonly snapshot: FigureSnapshot | undefined;
  /** The step that is shown. */
  get step(): number;
  set step(step: Step | string | null | undefined);
  /** Points of your own, in any form that `fit` takes. They are copied when the figure next draws. */
  rows: Rows | undefined;
  next(): Promise<void>;
  previous(): Promise<void>;
  /** Shows a step, or the last one if the run is shorter. */
  seek(step: Step): Promise<void>;
  play(): void;
  pause(): void;
  /** The picture as it is now, or for a GIF or a zip, every step of its run. */
  export(format: ExportFormat, options?: ExportOptions): Promise<Blob>;
  /** Fills the screen, with large type, until Escape is pressed. */
  present(): void;
  /** Whether an attribute is one of the figures' settings. */
  isSetting(name: string): boolean;
  /** Throws what the element would show if it had these attributes, without changing it. */
  check(attributes: Record<string, string>): void;
}

export interface MixScopeElement extends HTMLElement, Members, Record<Exclude<Name, "step"> | "figure", Value> {}

/** What a framework's template may give it. */
export type MixScopeProps = Partial<Record<Name, Value>> & { figure?: FigureName; rows?: Rows | undefined };

interface Events {
  "mixscope-step": CustomEvent<FigureSnapshot>;
  "mixscope-input": CustomEvent<FigureSnapshot | undefined>;
  "mixscope-key": CustomEvent<1 | -1>;
}

/** For a framework that listens by `on` and an event's name. */
export type MixScopeListeners = { [Type in keyof Events as `on${Type}`]?: (event: Events[Type]) => void };

declare global {
  interface HTMLElementTagNameMap {
    "mix-scope": MixScopeElement;
  }
  interface GlobalEventHandlersEventMap extends Events {}
}
