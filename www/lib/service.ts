/**
 * The work that runs in the worker, or on the main thread where a host forbids workers.
 *
 * Callers ask for one slice at a time. So the message queue shares the worker fairly among them, and a
 * caller that stops asking has cancelled or paused its work.
 */

import type { Bench, Fitting, OpenFigure } from "#core/core.js";
import * as core from "#core/core.js";
import type { Entries, FigureData, Gesture, Shown, Status } from "./figure.ts";
import type { Summary } from "./mixture.ts";
import { sourceOf } from "./rows.ts";
import type { FitOptions, FlatRows, Progress } from "./types.ts";

/** Short enough to leave room for a frame, should it run on the main thread. */
export const SLICE_MILLISECONDS = 8;

const tasks = new Map<number, Fitting | OpenFigure | Bench>();

const figure = (id: number): OpenFigure => tasks.get(id) as OpenFigure;

export const service = {
  startFit(id: number, rows: FlatRows, options: FitOptions): void {
    tasks.set(id, new core.Fitting(sourceOf(rows), options));
  },

  advanceFit(id: number): { summary: Summary | undefined; progress: Progress } {
    const fitting = tasks.get(id) as Fitting;
    return { summary: fitting.advance(SLICE_MILLISECONDS), progress: fitting.progress() };
  },

  openFigure(
    id: number,
    settings: Entries,
    { rows, names = [], digits = new Uint8Array(), bench = -1 }: FigureData,
  ): void {
    const ofBench = (tasks.get(bench) as Bench | undefined)?.figure(settings);
    tasks.set(id, ofBench ?? new core.OpenFigure(settings, rows && sourceOf(rows), names, digits));
  },

  advanceFigure: (id: number): Status => figure(id).advance(SLICE_MILLISECONDS),

  showFigure: (id: number, step: number, settings: Entries) => figure(id).show(step, settings) as [Uint8Array, Shown],

  actOnFigure(id: number, { name, index, at, unit, first }: Gesture, settings: Entries): [string, number[]][] {
    return figure(id).act(name, index, Float64Array.of(...at, ...unit), first, settings);
  },

  openBench(id: number): number {
    tasks.set(id, new core.Bench());
    return id;
  },

  /** One entry for all of its methods, because the first script carries this file too and has no room for them. */
  askBench: (id: number, method: keyof Bench, args: unknown[]): unknown =>
    ((tasks.get(id) as Bench)[method] as (...args: unknown[]) => unknown)(...args),

  close(id: number): void {
    tasks.get(id)?.free();
    tasks.delete(id);
  },
};

export type Service = typeof service;

export interface Request {
  method: keyof Service;
  args: unknown[];
}

export function serve({ method, args }: Request): unknown {
  return (service[method] as (...args: unknown[]) => unknown)(...args);
}
