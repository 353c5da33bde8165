/**
 * A figure on a reveal.js slide, with one empty fragment for each press of the clicker. The deck's fragments decide
 * the figure's step, so going back, jumping and printing all work. If the presenter moves the figure, they follow it.
 */

import type { RevealApi } from "reveal.js";
import { ENGLISH } from "../bridge/text.ts";
import { textIn } from "../element/text.ts";
import type { Place } from "./place.ts";

const MOST_PRESSES = 2000;

const stepOf = (word: string): number => (word === "end" ? Infinity : /^\d+$/.test(word) ? Number(word) : NaN);

/** An iframe has its attributes in its address. */
function firstStep(figure: HTMLElement): number {
  const address = figure.getAttribute("src") ?? figure.dataset.src ?? "";
  const given = figure.matches("iframe")
    ? new URLSearchParams(address.split("#")[1]).get("step")
    : figure.getAttribute("step");
  return stepOf(given?.trim() ?? "0");
}

/** `data-steps` is a number of half-steps after the first, or a list of the steps to visit. */
function listedSteps(given: string, first: number): number[] | undefined {
  const steps = given
    .split(/[\s,]+/)
    .filter(Boolean)
    .map(stepOf);
  const [count = NaN] = steps;
  if (steps.length > 1 || count === Infinity) return steps.some(Number.isNaN) ? undefined : steps;
  return count <= MOST_PRESSES ? Array.from({ length: count }, (_, press) => first + press + 1) : undefined;
}

/** Puts the fragments after the figure, or else a message before it. A figure says itself if its `step` is wrong. */
export function addPresses(figure: HTMLElement): boolean {
  const [given, first] = [figure.dataset.steps ?? "", firstStep(figure)];
  const steps = listedSteps(given, first);
  if (!steps) {
    const message = Object.assign(document.createElement("p"), { role: "alert" });
    message.textContent = textIn(ENGLISH).wrongSteps({ given, most: MOST_PRESSES });
    figure.before(message);
  }
  if (!steps || Number.isNaN(first)) return false;
  const holder = Object.assign(document.createElement("span"), { className: "mixscope-steps" });
  holder.dataset.step = `${first}`;
  for (const step of steps) {
    const fragment = Object.assign(document.createElement("span"), { className: "fragment" });
    holder.appendChild(fragment).dataset.step = `${step}`;
  }
  figure.after(holder);
  const last = steps.at(-1) ?? first;
  if (!figure.matches("iframe, [printed]")) figure.setAttribute("printed", last === Infinity ? "end" : `${last}`);
  return true;
}

const holderOf = (figure: Element): HTMLElement => figure.nextElementSibling as HTMLElement;
const pressesOf = (figure: Element): HTMLElement[] => [...holderOf(figure).children] as HTMLElement[];
const stepAt = ({ dataset }: HTMLElement): number => Number(dataset.step);

/** The step of the last fragment that is visible. */
export function deckStep(figure: Element): number {
  return stepAt(
    pressesOf(figure)
      .filter((press) => press.matches(".fragment.visible"))
      .at(-1) ?? holderOf(figure),
  );
}

/** A run can be shorter than its author thought. A press that would show nothing new should change the slide. */
export function fitPresses(figure: Element, lastStep: number, deck: RevealApi): void {
  const slide = figure.closest("section") as HTMLElement;
  const presses = pressesOf(figure);
  const isNeeded = presses.map(
    (press, at) => Math.min(stepAt(presses[at - 1] ?? holderOf(figure)), stepAt(press)) < lastStep,
  );
  if (presses.every((press, at) => press.matches(".fragment") === isNeeded[at])) return;
  // The deck numbers its fragments without gaps, so the first numbers are kept for a run that grows again.
  deck.syncFragments(slide);
  for (const { dataset } of slide.querySelectorAll<HTMLElement>(".fragment, .mixscope-steps > *")) {
    dataset.order ??= dataset.fragmentIndex ?? "";
    dataset.fragmentIndex = dataset.order;
  }
  for (const [at, press] of presses.entries()) press.classList.toggle("fragment", isNeeded[at]);
  deck.syncFragments(slide);
}

/** Shows the fragments up to the figure's step, so that the next press goes on from there. */
export function followFigure(figure: Element, { step, lastStep }: Place, deck: RevealApi): void {
  const presses = pressesOf(figure).filter((press) => press.matches(".fragment"));
  const passed = presses.filter((press) => Math.min(stepAt(press), lastStep) <= step).at(-1);
  const indexOf = (press: HTMLElement | undefined): number => Number(press?.dataset.fragmentIndex ?? 0);
  if (presses.filter((press) => press.matches(".visible")).at(-1) !== passed)
    deck.navigateFragment(passed ? indexOf(passed) : indexOf(presses[0]) - 1);
}
