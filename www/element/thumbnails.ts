/** Small pictures of the built-in sets of points, drawn once for the whole page. */

import { ref } from "lit/directives/ref.js";
import { html, type TemplateResult } from "lit/html.js";
import * as core from "#core/core.js";
import { sourceOf } from "../lib/rows.ts";
import { builtInPoints } from "./datasets.ts";

/** In CSS pixels. Thumbnails are drawn once, finely enough for any screen. */
const WIDTH = 84;
const RATIO = 3;

const drawn = new Map<string, HTMLCanvasElement>();

function picture(data: string, dark: boolean): HTMLCanvasElement {
  let canvas = drawn.get(data + dark);
  if (!canvas) {
    canvas = document.createElement("canvas");
    const { rows } = builtInPoints(data);
    const stage = new core.Stage(canvas, document.createElement("canvas"));
    stage.show(core.thumbnail(data, rows && sourceOf(rows)));
    stage.draw(WIDTH, RATIO, dark, 1);
    stage.free();
    drawn.set(data + dark, canvas);
  }
  return canvas;
}

export function thumbnail(data: string, dark: boolean): TemplateResult {
  const copy = (element: Element | undefined): void => {
    const canvas = element as HTMLCanvasElement | undefined;
    if (!canvas || canvas.dataset.shows === data + dark) return;
    const source = picture(data, dark);
    Object.assign(canvas, { width: source.width, height: source.height }).getContext("2d")?.drawImage(source, 0, 0);
    canvas.dataset.shows = data + dark;
  };
  return html`<canvas aria-hidden="true" ${ref(copy)}></canvas>`;
}
