/** Paints a figure's frames on a canvas of the size that an export asks for. */

import { MixscopeError } from "../bridge/error.ts";
import type { Inside, Size } from "../element/extra.ts";
import { first } from "./first.ts";
import { text } from "./text.ts";

const LEAST_SIDE = 64;
const MOST_SIDE = 8192;

function checked(name: string, pixels: number): number {
  if (Number.isInteger(pixels) && pixels >= LEAST_SIDE && pixels <= MOST_SIDE) return pixels;
  throw new MixscopeError("bad-option", text.wrongSize({ name, least: LEAST_SIDE, most: MOST_SIDE }));
}

/** The width that the element's picture is laid out at, in CSS pixels. */
function shownWidth({ view }: Inside): number {
  const sheet = view.element.shadowRoot?.querySelector(".picture canvas")?.parentElement;
  return Number.parseFloat(sheet?.style.aspectRatio ?? "") || 800;
}

export class Printer {
  readonly canvas = document.createElement("canvas");
  readonly #picture = document.createElement("canvas");
  readonly #stage = new first.Stage(this.#picture, document.createElement("canvas"));
  readonly #context = this.canvas.getContext("2d", { willReadFrequently: true }) as CanvasRenderingContext2D;
  /** The width that frames are laid out at, and the pixels for each unit of that. */
  readonly #width: number;
  readonly #ratio: number;

  /** `zoom` sets the width if the size does not. Every later caption must be empty or not as this one is. */
  constructor(inside: Inside, { width, height }: Size, zoom: number, caption = "") {
    this.canvas.width = checked("width", width ?? Math.min(MOST_SIDE, Math.round(zoom * shownWidth(inside))));
    if (height !== undefined) checked("height", height);
    this.#stage.dark = inside.view.dark;
    this.#stage.show(inside.shown.frame);
    this.#width = height ? this.#stage.fit(this.canvas.width, height)[0] : shownWidth(inside);
    const natural = this.#stage.height(this.#width, caption);
    this.#ratio = Math.min(this.canvas.width / this.#width, (height ?? MOST_SIDE) / natural);
    this.canvas.height = height ?? Math.round(natural * this.#ratio);
  }

  /** Paints the picture `t` of the way from one frame to another, in the middle of the canvas. */
  paint(from: Uint8Array, to = from, t = 1, caption = ""): this {
    this.#stage.show(from);
    this.#stage.hold(1);
    this.#stage.show(to);
    this.#stage.draw(this.#width, this.#ratio, t, caption);
    const { width, height } = this.canvas;
    // The picture's corner is always bare paper.
    this.#context.imageSmoothingEnabled = false;
    this.#context.drawImage(this.#picture, 0, 0, 1, 1, 0, 0, width, height);
    this.#context.drawImage(
      this.#picture,
      (width - this.#picture.width) >> 1,
      Math.max(0, (height - this.#picture.height) >> 1),
    );
    return this;
  }

  svg(title: string): Blob {
    return new Blob([this.#stage.svg(this.#width, title)], { type: "image/svg+xml" });
  }

  pixels(): Uint8Array {
    return new Uint8Array(this.#context.getImageData(0, 0, this.canvas.width, this.canvas.height).data.buffer);
  }

  async png(): Promise<Blob> {
    const blob = await new Promise<Blob | null>((resolve) => this.canvas.toBlob(resolve));
    if (!blob) throw new MixscopeError("too-large", text.tooLarge);
    return blob;
  }

  /** Frees the printer when the work has ended, however it ends. */
  async use<T>(work: (printer: this) => T | Promise<T>): Promise<T> {
    try {
      return await work(this);
    } finally {
      this.#stage.free();
    }
  }
}
