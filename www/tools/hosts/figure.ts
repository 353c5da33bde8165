/** Uses a figure as its reader would, and checks what it shows. */

import { ok } from "node:assert";
import { setTimeout } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import type { Locator, Page } from "playwright-core";
import type { MixScopeElement } from "../../element/public.ts";

const PATIENCE_MILLISECONDS = 30_000;

export async function until<Value>(what: string, read: () => Promise<Value>, expected: Value): Promise<void> {
  const end = Date.now() + PATIENCE_MILLISECONDS;
  for (let value = await read(); !isDeepStrictEqual(value, expected); value = await read()) {
    ok(Date.now() < end, `${what} is ${JSON.stringify(value)}, not ${JSON.stringify(expected)}.`);
    await setTimeout(50);
  }
}

export class Figure {
  readonly element: Locator;
  readonly #canvas: Locator;

  constructor(page: Page, index = 0) {
    this.element = page.locator("mix-scope").nth(index);
    this.#canvas = this.element.locator(".picture canvas").first();
  }

  async isAt(step: number): Promise<void> {
    await until("The step", () => this.element.evaluate((figure: MixScopeElement) => figure.snapshot?.step), step);
  }

  async isAtEnd(): Promise<void> {
    const hasEnded = ({ snapshot, step }: MixScopeElement): boolean =>
      snapshot?.ended === true && step > 0 && step === snapshot.lastStep;
    await until("Whether the run's end is shown", () => this.element.evaluate(hasEnded), true);
  }

  /** The action must lead to this step, and to another picture. */
  async goesTo(step: number, action: () => Promise<void>): Promise<void> {
    const before = await this.#settledPicture();
    await action();
    await this.isAt(step);
    ok((await this.#settledPicture()) !== before, `Step ${step} has the same picture as the step before.`);
  }

  next(): Promise<void> {
    return this.element.locator("button.next").click();
  }

  async stepByButtons(): Promise<void> {
    await this.element.scrollIntoViewIfNeeded();
    await this.isAt(0);
    for (const step of [1, 2]) await this.goesTo(step, () => this.next());
    await this.goesTo(1, () => this.element.locator("button.previous").click());
  }

  /** The page's switch must turn the figure from light to dark. */
  async followsSwitch(toggle: Locator): Promise<void> {
    const scheme = (): Promise<string> =>
      this.element.locator(".root").evaluate((root) => getComputedStyle(root).colorScheme);
    await until("The figure's theme", scheme, "light");
    await toggle.click();
    await until("The figure's theme", scheme, "dark");
  }

  /** A step is eased, and a deck's transition redraws the figure. */
  async #settledPicture(): Promise<string> {
    await this.#canvas.waitFor();
    let picture = "";
    const isStill = async (): Promise<boolean> => {
      const earlier = picture;
      await setTimeout(250);
      picture = await this.#canvas.evaluate((canvas: HTMLCanvasElement) => canvas.toDataURL());
      return picture === earlier;
    };
    await until("Whether the picture has settled", isStill, true);
    return picture;
  }
}
