/** A figure's canvas: its size, its easing from one frame to the next, and the controls that lie over it. */

import { Stage } from "../generated/figures/core.js";
import type { Gesture, Use } from "../generated/figures/types.js";
import { Targets } from "./targets.ts";

/** For an element that is not laid out yet, such as one on a hidden slide. */
const USUAL_WIDTH = 800;
/** A narrower picture is laid out at this width and shrunk. */
const LEAST_WIDTH = 270;
/** Safari draws nothing on a canvas of more than 2²⁴ pixels. */
const MOST_PIXELS = 1.6e7;

export class Picture {
  readonly element = document.createElement("div");
  readonly canvas = document.createElement("canvas");
  dark = false;
  /** Whether it is enlarged to fill the height that it is given, as well as the width. */
  fills = false;
  readonly #sheet = document.createElement("div");
  /** It comes with the first frame, since the module may not be running before that. */
  #stage: Stage | undefined;
  readonly #targets: Targets;
  readonly #observer = new ResizeObserver(() => this.redrawIfChanged());
  #drawnFor = "";
  #height = 0;
  /** How far the easing has come, and what to call when it ends. */
  #t = 1;
  #animation = 0;
  #atRest: (() => void)[] = [];

  constructor(onGesture: (gesture: Gesture, kind: Use) => void) {
    this.#targets = new Targets(onGesture);
    this.element.className = "picture";
    this.canvas.setAttribute("role", "img");
    this.#sheet.append(this.canvas, this.#targets.element);
    this.element.append(this.#sheet);
    this.#observer.observe(this.element);
  }

  /** Eases to a frame over this many milliseconds. With `undefined`, any easing that is under way goes on. */
  show(frame: Uint8Array, milliseconds: number | undefined): Promise<void> {
    this.#stage ??= new Stage(this.canvas, document.createElement("canvas"));
    if (milliseconds) this.#stage.hold(this.#t);
    this.#stage.show(frame);
    const atRest = new Promise<void>((resolve) => this.#atRest.push(resolve));
    if (milliseconds) this.#ease(milliseconds);
    else if (milliseconds === 0 || this.#t === 1) this.finish();
    return atRest;
  }

  /** Draws the latest frame at rest. */
  finish(): void {
    cancelAnimationFrame(this.#animation);
    this.#t = 1;
    this.#draw();
    for (const resolve of this.#atRest.splice(0)) resolve();
  }

  get isMoving(): boolean {
    return this.#t < 1;
  }

  redrawIfChanged(): void {
    // Drawing changes the height, which must not happen inside a ResizeObserver's callback.
    if ([...this.#measure(), this.dark].join() !== this.#drawnFor && !this.isMoving) {
      cancelAnimationFrame(this.#animation);
      this.#animation = requestAnimationFrame(() => this.finish());
    }
  }

  free(): void {
    this.#stage?.free();
    this.#stage = undefined;
    this.finish();
    this.#observer.disconnect();
  }

  #ease(milliseconds: number): void {
    cancelAnimationFrame(this.#animation);
    this.#t = 0;
    const began = performance.now();
    const tick = (): void => {
      const time = (performance.now() - began) / milliseconds;
      if (time >= 1) {
        this.finish();
        return;
      }
      this.#t = time * time * (3 - 2 * time);
      this.#draw();
      this.#animation = requestAnimationFrame(tick);
    };
    this.#animation = requestAnimationFrame(tick);
  }

  /** The room that it has, and the device pixels per CSS pixel, with any scaling by a slide deck. */
  #measure(): [width: number, height: number, ratio: number] {
    const { clientWidth, clientHeight, offsetWidth } = this.element;
    const scale = this.element.getBoundingClientRect().width / offsetWidth || 1;
    return [
      clientWidth || USUAL_WIDTH,
      this.fills ? clientHeight : 0,
      devicePixelRatio * (Math.round(scale * 100) / 100),
    ];
  }

  #draw(): void {
    if (!this.#stage) return;
    const [room, roomHeight, ratio] = this.#measure();
    this.#drawnFor = [room, roomHeight, ratio, this.dark].join();
    const [width, zoom] = roomHeight
      ? this.#stage.fit(room, roomHeight)
      : [Math.max(room, LEAST_WIDTH), Math.min(1, room / LEAST_WIDTH)];
    const finest = Math.sqrt(MOST_PIXELS / (width * this.#height));
    this.#stage.dark = this.dark;
    const [height, targets] = this.#stage.draw(width, Math.min(ratio * zoom, finest), this.#t, "");
    this.#height = height;
    this.#sheet.style.cssText = `width:${width * zoom}px;aspect-ratio:${width}/${height}`;
    if (this.#t === 1) this.#targets.show(targets, width, height);
  }
}
