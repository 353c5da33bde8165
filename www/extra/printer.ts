/** Paints a figure's frames on a canvas of the size that an export asks for. */

import { MixscopeError } from "../bridge/error.ts";
import type { Catalogue } from "../bridge/text.ts";
import type { Inside, Lent } from "../element/extra.ts";
import type { Size } from "../element/public.ts";
import { slideZoom } from "../element/zoom.ts";
import { first } from "./first.ts";
import { messages } from "./text.ts";

const LEAST_SIDE = 64;
const MOST_SIDE = 8192;

function checked(side: "width" | "height", pixels: number): number {
  if (Number.isInteger(pixels) && pixels >= LEAST_SIDE && pixels <= MOST_SIDE) return pixels;
  // A program knows the side by its option, and a reader by the label of its field.
  const name = { ...messages[side], message: side };
  throw new MixscopeError("bad-option", messages.wrongSize({ name, least: LEAST_SIDE, most: MOST_SIDE }));
}

/** The width that the element's picture is laid out at, in CSS pixels. */
function shownWidth({ view }: Inside): number {
  const sheet = view.element.shadowRoot?.querySelector(".picture canvas")?.parentElement;
  return Number.parseFloat(sheet?.style.aspectRatio ?? "") || 800;
}

/** One picture, with the words that go under it. */
export interface Print {
  frame: Uint8Array;
  trouble: string;
  caption?: string;
}

export class Printer {
  readonly canvas = document.createElement("canvas");
  readonly #picture = document.createElement("canvas");
  readonly #made = new first.Stage(this.#picture, document.createElement("canvas"));
  readonly #catalogue: Catalogue;
  readonly #context = this.canvas.getContext("2d", { willReadFrequently: true }) as CanvasRenderingContext2D;
  /** The width that frames are laid out at, the pixels for each unit of that, and the margin above them. */
  readonly #width: number;
  readonly #ratio: number;
  readonly #top: number;

  /** `zoom` sets the width if the size does not. No later picture may have more under it than `tallest`. */
  constructor(inside: Inside, { width, height }: Size, zoom: number, tallest: Print = inside.shown) {
    this.#catalogue = inside.view.language.catalogue;
    // Japanese and Chinese share letters, and draw them differently.
    this.#picture.lang = this.#catalogue.code;
    const across = checked("width", width ?? Math.min(MOST_SIDE, Math.round(zoom * shownWidth(inside))));
    const sheet = height === undefined ? undefined : ([across, checked("height", height)] as const);
    Object.assign(this.#stage, { dark: inside.view.dark, stretch: inside.stretch });
    this.#show(tallest);
    this.#width = sheet ? this.#stage.fit(...sheet, slideZoom(sheet, sheet))[0] : shownWidth(inside);
    const natural = this.#stage.height(this.#width);
    this.#ratio = Math.min(across / this.#width, (height ?? MOST_SIDE) / natural);
    Object.assign(this.canvas, { width: across, height: height ?? Math.round(natural * this.#ratio) });
    this.#top = Math.max(0, (this.canvas.height - Math.round(natural * this.#ratio)) >> 1);
  }

  /** Other figures may have spoken since its last use. */
  get #stage(): InstanceType<Lent["Stage"]> {
    first.speak(this.#catalogue.messages);
    return this.#made;
  }

  #show({ frame, caption = "", trouble }: Print): void {
    this.#stage.show(frame);
    this.#stage.label(caption, trouble);
  }

  /** Paints a picture, or one that is `t` of the way to it from another. */
  paint(to: Print, from = to, t = 1): this {
    this.#stage.show(from.frame);
    this.#stage.hold(1);
    this.#show(to);
    this.#stage.draw(this.#width, this.#ratio, t);
    const { width, height } = this.canvas;
    // The picture's corner is always bare paper.
    this.#context.imageSmoothingEnabled = false;
    this.#context.drawImage(this.#picture, 0, 0, 1, 1, 0, 0, width, height);
    this.#context.drawImage(this.#picture, (width - this.#picture.width) >> 1, this.#top);
    return this;
  }

  svg(title: string): Blob {
    const { width, height } = this.canvas;
    return new Blob([this.#stage.svg(this.#width, width, height, title, this.#catalogue.code)], {
      type: "image/svg+xml",
    });
  }

  pixels(): Uint8Array {
    return new Uint8Array(this.#context.getImageData(0, 0, this.canvas.width, this.canvas.height).data.buffer);
  }

  async png(): Promise<Blob> {
    const blob = await new Promise<Blob | null>((resolve) => this.canvas.toBlob(resolve));
    if (!blob) throw new MixscopeError("too-large", messages.tooLarge);
    return blob;
  }

  /** Frees the printer when the work has ended, however it ends. */
  async use<T>(work: (printer: this) => T | Promise<T>): Promise<T> {
    try {
      return await work(this);
    } finally {
      this.#made.free();
    }
  }
}
