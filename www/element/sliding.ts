/** A slider leaps to a finger as it lands, before anyone knows that the finger means to scroll. This waits to see. */

import { ref } from "lit/directives/ref.js";

/** A finger that has gone this many pixels sideways is sliding. */
export const SLOP = 6;

/** For a range input whose value is `value`. It calls `move` with each value that the reader means. */
export function sliding(value: string, move: (value: string) => void): unknown {
  return ref((element) => {
    const input = element as HTMLInputElement | undefined;
    if (!input) return;
    const { dataset } = input;
    const isUndecided = (): boolean => dataset.landed !== undefined;
    const decide = (): void => {
      delete dataset.landed;
      move(dataset.asked ?? input.value);
    };
    input.onpointerdown = ({ pointerType, clientX }): void => {
      for (const name of ["landed", "asked"]) delete dataset[name];
      if (pointerType === "touch") dataset.landed = `${clientX}`;
    };
    input.onkeydown = (): unknown => delete dataset.landed;
    input.onpointermove = ({ clientX }): unknown => Math.abs(clientX - Number(dataset.landed)) > SLOP && decide();
    input.onpointerup = (): unknown => isUndecided() && decide();
    input.oninput = (): void => {
      if (isUndecided()) [dataset.asked, input.value] = [input.value, value];
      else move(input.value);
    };
  });
}
