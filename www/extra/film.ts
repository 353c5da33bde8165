/** Encodes painted frames as an animated GIF. Pixels are red, green, blue and opacity. */

import { GIFEncoder, nearestColorIndex, quantize } from "gifenc";
import colours from "../generated/colours.js";

/** The last of a GIF's 256 colours marks a pixel that has not changed, which makes most frames tiny. */
const UNCHANGED = 255;
/** GIF's code for leaving a frame in place under the next. */
const KEEP = 1;

const channelsOf = (colour: string): number[] => [1, 3, 5].map((at) => Number.parseInt(colour.slice(at, at + 2), 16));

export class Film {
  readonly #encoder = GIFEncoder();
  readonly #size: [width: number, height: number];
  /** One for the whole film, so that colours do not flicker. */
  readonly #palette: number[][];
  /** The palette's nearest to each colour that has been met, by the top six bits of its channels. */
  readonly #nearest = new Uint8Array(2 ** 18).fill(UNCHANGED);
  #previous: Uint8Array | undefined;

  /** The palette has the theme's own colours, and those that best suit some typical pixels. */
  constructor({ width, height }: HTMLCanvasElement, dark: boolean, typical: Uint8Array) {
    const own = colours[dark ? "dark" : "light"].map(channelsOf);
    this.#size = [width, height];
    this.#palette = [...own, ...quantize(typical, UNCHANGED - own.length)];
  }

  add(pixels: Uint8Array, milliseconds: number): void {
    const [nearest, previous] = [this.#nearest, this.#previous];
    const indexes = new Uint8Array(pixels.length / 4);
    const changes = new Uint8Array(indexes.length);
    for (let at = 0; at < indexes.length; at++) {
      const [red, green, blue] = [pixels[4 * at] ?? 0, pixels[4 * at + 1] ?? 0, pixels[4 * at + 2] ?? 0];
      const key = ((red >> 2) << 12) | ((green >> 2) << 6) | (blue >> 2);
      if (nearest[key] === UNCHANGED) nearest[key] = nearestColorIndex(this.#palette, [red, green, blue]);
      const index = nearest[key] as number;
      indexes[at] = index;
      changes[at] = index === previous?.[at] ? UNCHANGED : index;
    }
    this.#encoder.writeFrame(changes, ...this.#size, {
      palette: previous ? undefined : this.#palette,
      // Browsers slow anything below 20 down to 100.
      delay: Math.max(20, milliseconds),
      transparent: true,
      transparentIndex: UNCHANGED,
      dispose: KEEP,
    });
    this.#previous = indexes;
  }

  finish(): Blob {
    this.#encoder.finish();
    return new Blob([this.#encoder.bytes()], { type: "image/gif" });
  }
}
