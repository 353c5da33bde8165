/** Small pictures of the built-in sets of points, drawn once for the whole page. */

import { ref } from "lit/directives/ref.js";
import { html, type TemplateResult } from "lit/html.js";
import { sourceOf } from "../bridge/rows.ts";
import * as core from "../generated/figures/core.js";
import { nameOf, toggle, when } from "./controls.ts";
import { builtInPoints } from "./datasets.ts";
import { figures } from "./module.ts";
import type { Control } from "./view.ts";

/** In CSS pixels. Thumbnails are drawn once, finely enough for any screen. */
const WIDTH = 84;
const RATIO = 3;

const NATURAL_K: Record<string, number> = { faithful: 2, nested: 2, moons: 2, groups: 4 };
const USUAL_K = 3;

const drawn = new Map<string, HTMLCanvasElement>();

function picture(data: string, dark: boolean): HTMLCanvasElement {
  let canvas = drawn.get(data + dark);
  if (!canvas) {
    canvas = document.createElement("canvas");
    const { rows } = builtInPoints(data);
    const stage = new core.Stage(canvas, document.createElement("canvas"));
    stage.show(core.thumbnail(data, rows && sourceOf(rows)));
    stage.dark = dark;
    stage.draw(WIDTH, RATIO, 1);
    stage.free();
    drawn.set(data + dark, canvas);
  }
  return canvas;
}

function thumbnail(data: string, dark: boolean): TemplateResult {
  const copy = async (element: Element | undefined): Promise<void> => {
    const canvas = element as HTMLCanvasElement | undefined;
    await figures.start();
    if (!canvas || canvas.dataset.shows === data + dark) return;
    const source = picture(data, dark);
    Object.assign(canvas, { width: source.width, height: source.height }).getContext("2d")?.drawImage(source, 0, 0);
    canvas.dataset.shows = data + dark;
  };
  return html`<canvas aria-hidden="true" ${ref((canvas) => void copy(canvas).catch(() => {}))}></canvas>`;
}

/** A picture of each of these sets of points, or of all. Choosing one also chooses its natural K. */
export const thumbnails = (sets?: string[]): Control =>
  when(
    (view) => !view.hasOwnRows,
    (view) => {
      const { settings, change, dark, text } = view;
      const choice = (data: string): unknown => {
        const press = (): void => change({ data, k: `${NATURAL_K[data] ?? USUAL_K}` });
        return toggle(settings.text("data") === data, press, [thumbnail(data, dark), nameOf(view, data)]);
      };
      return html`<div class="thumbnails" role="group" aria-label=${text.labels.data}>${(sets ?? settings.setting("data").choices)?.map(choice)}</div>`;
    },
  );
