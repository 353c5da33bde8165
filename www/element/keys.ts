/** A clicker's keys, which reach a figure only while the focus is inside it. The page keeps those that it cannot use. */

import type { Transport } from "./transport.ts";

/** The last three scroll a page, so they count only on a slide. */
const KEYS: Record<string, number> = { ArrowRight: 1, PageDown: 1, ArrowLeft: -1, PageUp: -1 };
const SLIDE_KEYS: Record<string, number> = { ...KEYS, ArrowDown: 1, ArrowUp: -1, " ": 1 };

interface Host {
  isOnSlide(): boolean;
  isPresenting(): boolean;
  leave(): void;
  transport(): Transport | undefined;
}

export function listenForKeys(element: HTMLElement, box: HTMLElement, host: Host): void {
  box.addEventListener("keydown", (event) => onKey(event, element, host));

  // On a slide, a control that the mouse has used gives the focus up, or it would take the clicker's next press.
  let isPointing = false;
  box.addEventListener("pointerdown", () => (isPointing = true), { capture: true });
  box.addEventListener("keydown", () => (isPointing = false), { capture: true });
  const release = ({ type, target }: Event): void => {
    const isStillInUse = (target as Element).matches(type === "change" ? TYPED : `${TYPED}, select, option`);
    if (isPointing && !isStillInUse && host.isOnSlide()) box.focus({ preventScroll: true });
  };
  for (const type of ["pointerup", "click", "change"]) box.addEventListener(type, release);
}

const TYPED = "textarea, input:not([type=range], [type=checkbox])";

function onKey(event: KeyboardEvent, element: HTMLElement, host: Host): void {
  const { key } = event;
  const target = event.target as Element;
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  // A deck can leave the focus on a slide that it has hidden.
  if (target.checkVisibility?.({ opacityProperty: true, visibilityProperty: true }) === false) return;
  const isPresenting = host.isPresenting();
  if (key === "Escape" && isPresenting) {
    // Or it would go on to close a dialog of the page's own.
    event.preventDefault();
    host.leave();
  }

  const takers = key.startsWith("Page") ? "textarea" : `input, select, textarea${key === " " ? ", button" : ""}`;
  const isUsed = event.defaultPrevented || target.matches(takers);
  // A deck must not use the key too.
  if (isUsed || isPresenting) event.stopPropagation();
  const forward = (host.isOnSlide() ? SLIDE_KEYS : KEYS)[key];
  if (isUsed || !forward) return;
  const direction = key === " " && event.shiftKey ? -1 : forward;

  // A deck takes the clicker over by cancelling this event.
  const asking = new CustomEvent("mixscope-key", { detail: direction, bubbles: true, cancelable: true });
  const isTaken = !isPresenting && !element.dispatchEvent(asking);
  const transport = host.transport();
  const isMoving = !isTaken && transport?.canMove(direction);
  // A slider would leap on a Page key.
  if (isTaken || isMoving || isPresenting || target.matches("input, select")) event.preventDefault();
  if (isTaken || isMoving) event.stopPropagation();
  if (isMoving) transport?.[direction > 0 ? "next" : "previous"]();
}
