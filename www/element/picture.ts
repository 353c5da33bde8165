/** A figure's canvas: its size, its easing from one frame to the next, and the controls that lie over it. */

import { ENGLISH } from "../bridge/text.ts";
import { Stage, speak } from "../generated/figures/core.js";
import type { Gesture, Use } from "../generated/figures/types.js";
import { isPrinting } from "./printing.ts";
import { Targets } from "./targets.ts";
import { textIn } from "./text.ts";
import { shrinkFormulas, slideZoom } from "./zoom.ts";

/** For an element that is not laid out yet, such as one on a hidden slide. */
const USUAL_WIDTH = 800;
/** A narrower picture is laid out at this width and shrunk. */
const LEAST_WIDTH = 270;
/** Safari draws nothing on a canvas of more than 2²⁴ pixels. */
const MOST_PIXELS = 1.6e7;
/** 288 dots an inch. */
const PRINT_RATIO = 3;

export class Picture {
  readonly element = document.createElement("div");
  readonly canvas = document.createElement("canvas");
  dark = false;
  language = ENGLISH;
  /** In any but `page`, it fills the height that it is given as well as the width. */
  layout = "page";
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

  get stretch(): number | undefined {
    return this.#stage?.stretch;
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
    this.#measure();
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

  /** The room that it has, the device pixels per CSS pixel with any scaling by a slide deck, and the zoom to aim for. */
  #measure(): [width: number, height: number, ratio: number, zoom: number] {
    const { element } = this;
    const scale = Math.round((100 * element.getBoundingClientRect().width) / element.offsetWidth) / 100 || 1;
    const root = element.closest<HTMLElement>(".root");
    let zoom = 1;
    if (root && this.layout === "slide") {
      const box = [root.offsetWidth, root.offsetHeight] as const;
      // The window says nothing of the paper.
      zoom = slideZoom(box, isPrinting() ? box : [innerWidth / scale, innerHeight / scale]);
      // The controls grow with the picture's type, and what they leave is its room.
      root.style.setProperty("--zoom", zoom.toFixed(2));
      root.classList.toggle("wide", box[0] > 1.25 * box[1]);
      if (this.#t === 0 || this.#t === 1) shrinkFormulas(root);
    }
    const ratio = isPrinting() ? PRINT_RATIO : devicePixelRatio * scale;
    return [element.clientWidth || USUAL_WIDTH, this.layout === "page" ? 0 : element.clientHeight, ratio, zoom];
  }

  #draw(): void {
    const stage = this.#stage;
    if (!stage) return;
    const measures = this.#measure();
    const [room, roomHeight, ratio, wanted] = measures;
    this.#drawnFor = [...measures, this.dark].join();
    speak(this.language.catalogue.messages);
    Object.assign(stage, { dark: this.dark, stretch: 1 });
    const [width, zoom] = roomHeight
      ? stage.fit(room, roomHeight, wanted)
      : [Math.max(room, LEAST_WIDTH), Math.min(1, room / LEAST_WIDTH)];
    const finest = Math.sqrt(MOST_PIXELS / (width * this.#height));
    const [height, targets] = stage.draw(width, Math.min(ratio * zoom, finest), this.#t);
    this.#height = height;
    this.#sheet.style.cssText = `width:${width * zoom}px;aspect-ratio:${width}/${height}`;
    if (this.#t === 1) this.#targets.show(targets, width, height, textIn(this.language).keysHint);
  }
}
