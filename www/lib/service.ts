/**
 * The work that runs in the worker, or on the main thread where a host forbids workers.
 *
 * Callers ask for one slice at a time. So the message queue shares the worker fairly among them, and a
 * caller that stops asking has cancelled or paused its work.
 */

import { Fitting } from "../generated/core.js";
import type { Summary } from "./mixture.ts";
import { sourceOf } from "./rows.ts";
import type { FitOptions, FlatRows, Progress } from "./types.ts";

/** Short enough to leave room for a frame, should it run on the main thread. */
const SLICE_MILLISECONDS = 8;

const tasks = new Map<number, Fitting>();

export const service = {
  startFit(id: number, rows: FlatRows, options: FitOptions): void {
    tasks.set(id, new Fitting(sourceOf(rows), options));
  },

  advanceFit(id: number): { summary: Summary | undefined; progress: Progress } {
    const fitting = tasks.get(id) as Fitting;
    return { summary: fitting.advance(SLICE_MILLISECONDS), progress: fitting.progress() };
  },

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
