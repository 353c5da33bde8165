/** Sets each `<details data-exercise>` going when it is first opened. The template `#exercise` has its controls. */

import type { MixScopeElement } from "../../element/public.ts";
import { CHOICES } from "./choices.ts";
import { readingsOf, written } from "./numbers.ts";
import { SEARCHES } from "./searches.ts";
import { SUMS } from "./sums.ts";
import { Dice, type Kind, type Snapshot, type Task } from "./task.ts";

const KINDS: Record<string, Kind> = { ...SUMS, ...CHOICES, ...SEARCHES };

const roughly = (_: string, value: unknown): unknown => (typeof value === "number" ? value.toFixed(1) : value);

class Exercise {
  readonly #box: HTMLDetailsElement;
  readonly #form: HTMLFormElement;
  #seed = 0;
  #task: Task | undefined;
  /** The last question, which the next must not repeat. */
  #asked = "";
  #figure: MixScopeElement | undefined;

  constructor(box: HTMLDetailsElement) {
    const template = document.getElementById("exercise") as HTMLTemplateElement;
    this.#box = box;
    this.#form = (template.content.cloneNode(true) as DocumentFragment).querySelector("form") as HTMLFormElement;
    const choices = box.querySelector("fieldset");
    const field = this.#form.querySelector("label") as HTMLElement;
    if (choices) field.replaceWith(choices);
    else if ((box.dataset.exercise ?? "") in SEARCHES) field.remove();
    this.#explanation.before(this.#form);
    this.#form.addEventListener("submit", (event) => {
      event.preventDefault();
      const action = { check: this.#check, show: this.#show, again: this.pose }[
        (event.submitter as HTMLButtonElement).value
      ];
      action?.call(this).catch(() => this.#say("failed"));
    });
    this.#form.addEventListener("input", () => this.#say(""));
  }

  get #explanation(): HTMLElement {
    return this.#box.querySelector(".answer") as HTMLElement;
  }

  /** With the next seed. */
  async pose(): Promise<void> {
    const [seed, kind] = [++this.#seed, KINDS[this.#box.dataset.exercise ?? ""] as Kind];
    const dice = new Dice(1000 * seed + Object.values(KINDS).indexOf(kind));
    this.#box.ariaBusy = "true";
    let task: Task | undefined;
    while (!task || JSON.stringify([task.values, task.figure], roughly) === this.#asked) task = await kind(dice);
    if (seed !== this.#seed) return;
    [this.#task, this.#asked] = [task, JSON.stringify([task.values, task.figure], roughly)];
    this.#form.reset();
    this.#say("");
    this.#explanation.hidden = true;
    this.#fill();
    this.#figure?.remove();
    this.#figure = task.figure && Object.assign(document.createElement("mix-scope"), task.figure);
    this.#figure?.addEventListener("mixscope-input", () => this.#say(""));
    if (this.#figure) this.#form.before(this.#figure);
    await this.#figure?.ready;
    this.#box.ariaBusy = "false";
  }

  /** The blanks of the explanation stay empty until it is asked for. */
  #fill(): void {
    for (const blank of this.#box.querySelectorAll<HTMLElement>("[data-is]")) {
      const value = blank.closest("[hidden]") ? undefined : this.#task?.values[blank.dataset.is ?? ""];
      blank.textContent = value === undefined ? "" : written(value);
    }
  }

  async #check(): Promise<void> {
    const [answer, given] = [this.#task?.answer, `${new FormData(this.#form).get("answer") ?? ""}`];
    const judge = (isRight: boolean): void => this.#say(isRight ? "right" : "wrong");
    if (typeof answer === "function") {
      await this.#figure?.ready;
      judge(answer(this.#figure?.snapshot as Snapshot));
    } else if (typeof answer === "string") {
      if (given) judge(given === answer);
      else this.#say("unchosen");
    } else if (answer) {
      const readings = readingsOf(given);
      if (readings.length > 0) judge(readings.some((number) => Math.abs(number - answer[0]) <= answer[1]));
      else this.#say("unread");
    }
  }

  async #show(): Promise<void> {
    const [task, figure] = [this.#task, this.#figure];
    if (figure) await Object.assign(figure, await task?.solution?.()).ready;
    if (task !== this.#task) return;
    for (const choice of this.#form.querySelectorAll<HTMLInputElement>("[type=radio]"))
      choice.checked = choice.value === task?.answer;
    this.#say("");
    this.#explanation.hidden = false;
    this.#fill();
  }

  #say(verdict: string): void {
    const output = this.#form.querySelector("output") as HTMLOutputElement;
    output.className = verdict;
    output.textContent = output.getAttribute(`data-say-${verdict}`) ?? "";
  }
}

export function setExercises(): void {
  for (const box of document.querySelectorAll<HTMLDetailsElement>("[data-exercise]")) {
    let exercise: Exercise | undefined;
    const begin = (): void => {
      if (exercise || !box.open) return;
      exercise = new Exercise(box);
      exercise.pose().catch(console.error);
    };
    box.addEventListener("toggle", begin);
    // Paper cannot wait for that event.
    addEventListener("beforeprint", begin);
    begin();
  }
}
