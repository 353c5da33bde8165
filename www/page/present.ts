/** An empty script beside each deck. Running a script is the only way to look for a file from file://. */
export const PRESENT = "slides-present.js";

/** Whether the deck at this address is there. */
export function isPresent(deck: string): Promise<boolean> {
  const script = Object.assign(document.createElement("script"), { src: `${new URL(PRESENT, deck)}` });
  return new Promise<boolean>((resolve) => {
    Object.assign(script, { onload: () => resolve(true), onerror: () => resolve(false) });
    document.head.append(script);
  }).finally(() => script.remove());
}
