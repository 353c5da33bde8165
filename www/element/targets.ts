/** Real controls over the parts of a picture that answer, so that mouse, touch and keyboard all work. */

import { html, render, type TemplateResult } from "lit/html.js";
import type { Gesture, Point as Pair, Target, Use } from "../generated/figures/types.js";
import { SLOP } from "./sliding.ts";

/** In pixels: how far a key moves a handle or the cursor, and how far a brush goes between dabs. */
const KEY_STEP = 6;
const DAB = 5;
/** A finger that has rested this long on a sideways handle may drag it up or down too. Before that, it scrolls the page. */
const HOLD_MILLISECONDS = 250;

export const ARROWS: Record<string, Pair> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

interface Drag {
  target: Target;
  /** Where it was last, and how far from its centre it was grasped. */
  last: Pair;
  offset: Pair;
  /** Until this time, a move up or down is the page's. */
  scrollsUntil: number;
  hasMoved: boolean;
}

const centreOf = ({ rect }: Target): Pair => [(rect.x0 + rect.x1) / 2, (rect.y0 + rect.y1) / 2];

export class Targets {
  readonly element = document.createElement("div");
  readonly #onGesture: (gesture: Gesture, kind: Use) => void;
  #targets: Target[] = [];
  #keysHint = "";
  #size: Pair = [1, 1];
  #drag: Drag | undefined;
  /** Where the keyboard is inside an area, and whether it is drawing. */
  #cursor: Pair | undefined;
  #isPenDown = false;

  constructor(onGesture: (gesture: Gesture, kind: Use) => void) {
    this.#onGesture = onGesture;
    this.element.className = "targets";
    this.element.onpointermove = (event) => this.#move(event);
    this.element.onpointerup = (event) => this.#release(event);
    const keep = (event: TouchEvent): unknown => this.#drag?.hasMoved && event.cancelable && event.preventDefault();
    this.element.addEventListener("touchmove", keep, { passive: false });
    this.element.onlostpointercapture = (event) => {
      if (event.target === this.element) this.#drag = undefined;
    };
  }

  show(targets: Target[], width: number, height: number, keysHint: string): void {
    this.#targets = targets;
    this.#keysHint = keysHint;
    this.#size = [width, height];
    this.#render();
  }

  #render(): void {
    const [x, y] = this.#cursor ?? [];
    const cursor = this.#cursor && html`<i class="cursor" .style=${this.#place(x ?? 0, y ?? 0, 0, 0)}></i>`;
    render([this.#targets.map((target, at) => this.#control(target, at)), cursor], this.element);
  }

  #place(x: number, y: number, width: number, height: number): string {
    const [across, down] = this.#size.map((size) => 100 / size) as Pair;
    return `left:${x * across}%;top:${y * down}%;width:${width * across}%;height:${height * down}%`;
  }

  #control(target: Target, at: number): TemplateResult {
    const { grip, rect } = target;
    // A run of buttons is one stop for the Tab key. The arrows move within it.
    const isFollower = grip.kind === "button" && this.#targets[at - 1]?.grip.name === grip.name;
    return html`<button class=${grip.kind} data-grip=${grip.name} aria-label=${grip.label} tabindex=${isFollower ? -1 : 0}
      aria-description=${grip.kind === "button" ? "" : this.#keysHint} .style=${this.#place(rect.x0, rect.y0, rect.x1 - rect.x0, rect.y1 - rect.y0)}
      @pointerdown=${(event: PointerEvent) => this.#press(target, event)}
      @pointermove=${(event: PointerEvent) => grip.kind === "hover" && this.#act(target, this.#pointer(event), true)}
      @click=${(event: MouseEvent) => this.#click(target, event)}
      @keydown=${(event: KeyboardEvent) => this.#key(target, event)}
      @blur=${() => this.#setCursor(undefined)}></button>`;
  }

  /** In the picture's own pixels, however the page has scaled it. */
  #pointer({ clientX, clientY }: MouseEvent): Pair {
    const { left, top, width, height } = this.element.getBoundingClientRect();
    return [((clientX - left) / width) * this.#size[0], ((clientY - top) / height) * this.#size[1]];
  }

  #act({ grip, scale: { origin, unit } }: Target, [x, y]: Pair, first: boolean): void {
    const at: Pair = [origin[0] + x * unit[0], origin[1] + y * unit[1]];
    this.#onGesture({ name: grip.name, index: grip.index, at, unit, first }, grip.kind);
  }

  #press(target: Target, event: PointerEvent): void {
    const { kind } = target.grip;
    if (event.button !== 0 || !event.isPrimary || (kind !== "handle" && kind !== "brush")) return;
    const [last, centre] = [this.#pointer(event), centreOf(target)];
    const offset: Pair = kind === "handle" ? [centre[0] - last[0], centre[1] - last[1]] : [0, 0];
    const mayScroll = event.pointerType === "touch" && this.element.closest(".sideways");
    const scrollsUntil = mayScroll ? event.timeStamp + HOLD_MILLISECONDS : 0;
    this.#drag = { target, last, offset, scrollsUntil, hasMoved: kind === "brush" };
    this.element.setPointerCapture(event.pointerId);
    if (kind === "brush") this.#act(target, last, true);
  }

  #move(event: PointerEvent): void {
    if (!this.#drag || !event.isPrimary) return;
    const { target, last, offset, scrollsUntil, hasMoved } = this.#drag;
    const [x, y] = this.#pointer(event);
    const [across, down] = [x - last[0], y - last[1]];
    const [length, isBrush] = [Math.hypot(across, down), target.grip.kind === "brush"];
    const mayScroll = !hasMoved && event.timeStamp < scrollsUntil;
    if (length < (isBrush ? DAB : 0.5) || (mayScroll && Math.abs(across) < Math.max(SLOP, Math.abs(down)))) return;
    Object.assign(this.#drag, { last: [x, y], hasMoved: true });
    // A quick stroke has few events, and gets its dabs between them.
    const dabs = isBrush ? Math.floor(length / DAB) : 1;
    for (let left = dabs - 1; left >= 0; left--) {
      const place: Pair = [x + offset[0] - (across * left) / dabs, y + offset[1] - (down * left) / dabs];
      this.#act(target, this.#inside(target, place), false);
    }
  }

  /** A tap on a handle that does not drag it is meant for the area beneath. */
  #release(event: PointerEvent): void {
    if (this.#drag?.hasMoved !== false) return;
    const [x, y] = this.#pointer(event);
    const isBeneath = ({ grip, rect }: Target): boolean =>
      ["pick", "brush"].includes(grip.kind) && x >= rect.x0 && x <= rect.x1 && y >= rect.y0 && y <= rect.y1;
    const area = this.#targets.find(isBeneath);
    if (area) this.#act(area, [x, y], true);
  }

  /** An area keeps the pointer to itself. A handle may go anywhere in the picture. */
  #inside({ grip, rect }: Target, [x, y]: Pair): Pair {
    const box = grip.kind === "handle" ? { x0: 0, y0: 0, x1: this.#size[0], y1: this.#size[1] } : rect;
    return [Math.min(Math.max(x, box.x0), box.x1), Math.min(Math.max(y, box.y0), box.y1)];
  }

  #click(target: Target, event: MouseEvent): void {
    const { kind } = target.grip;
    const isFromKeyboard = event.detail === 0;
    if (kind === "handle" || (kind === "brush" && !isFromKeyboard)) return;
    // On a brush, Enter puts the pen down, and lifts it again.
    this.#isPenDown = kind === "brush" && !this.#isPenDown;
    if (kind === "brush" && !this.#isPenDown) return;
    this.#act(target, isFromKeyboard ? (this.#cursor ?? centreOf(target)) : this.#pointer(event), true);
  }

  #key(target: Target, event: KeyboardEvent): void {
    const arrow = ARROWS[event.key];
    if (!arrow) return;
    event.preventDefault();
    const { kind } = target.grip;
    if (kind === "button") {
      const button = event.target as HTMLElement;
      const beside = arrow[0] + arrow[1] > 0 ? button.nextElementSibling : button.previousElementSibling;
      (beside as HTMLElement | null)?.focus();
      return;
    }
    const [x, y] = this.#cursor ?? centreOf(target);
    const step = KEY_STEP * (event.shiftKey ? 5 : 1);
    const moved = this.#inside(target, [x + step * arrow[0], y + step * arrow[1]]);
    if (kind !== "handle") this.#setCursor(moved);
    if (kind === "handle" || kind === "hover" || this.#isPenDown) this.#act(target, moved, false);
  }

  #setCursor(cursor: Pair | undefined): void {
    if (!cursor) this.#isPenDown = false;
    if (cursor === this.#cursor) return;
    this.#cursor = cursor;
    // A blur can come from inside a render, when its control is taken away.
    queueMicrotask(() => this.#render());
  }
}
