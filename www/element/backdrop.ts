/** Whether the page around an element is dark, whatever the computer's setting. */

import { ancestorsOf } from "./ancestors.ts";

/** Text between these two degrees of lightness could stand on either kind of page. */
const [DARK_TEXT, LIGHT_TEXT] = [0.25, 0.75];

const known = new Map<string, number | undefined>();

/** From 0 to 1, unless the colour lets most of what is behind it through. A canvas reads every CSS notation. */
function lightness(colour: string): number | undefined {
  if (!known.has(colour)) {
    const pixel = document.createElement("canvas").getContext("2d", { willReadFrequently: true });
    if (!pixel) return undefined;
    pixel.fillStyle = colour;
    pixel.fillRect(0, 0, 1, 1);
    const [red = 0, green = 0, blue = 0, opacity = 0] = pixel.getImageData(0, 0, 1, 1).data;
    known.set(colour, opacity > 127 ? (0.3 * red + 0.59 * green + 0.11 * blue) / 255 : undefined);
  }
  return known.get(colour);
}

/** The nearest ancestor with a background decides. So does one that sets clearly light or dark text, as over a picture. */
export function isOnDark(element: Element): boolean {
  const ancestors = ancestorsOf(element);
  const styles = ancestors.map((ancestor) => getComputedStyle(ancestor));
  for (const [at, { backgroundColor, color }] of styles.entries()) {
    const ground = lightness(backgroundColor);
    if (ground !== undefined) return ground < 0.5;
    // A frame's page that has no background shows the one behind it, whatever its own text is.
    const isInherited = color === styles[at + 1]?.color || ancestors[at + 1]?.matches("iframe");
    const text = isInherited ? undefined : lightness(color);
    if (text !== undefined && (text < DARK_TEXT || text > LIGHT_TEXT)) return text > LIGHT_TEXT;
  }
  return false;
}

/** Calls back whenever the answer may have changed, until `signal` aborts. */
export function watchBackdrop(element: HTMLElement, onChange: () => void, signal: AbortSignal): void {
  // A page's switch sets a class or an attribute, and its colours may then take a while to change.
  const observer = new MutationObserver(onChange);
  const ancestors = ancestorsOf(element);
  for (const ancestor of ancestors.slice(1)) observer.observe(ancestor, { attributes: true });
  ancestors.at(-1)?.addEventListener("transitionend", onChange, { signal });
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", onChange, { signal });
  // Or it swaps a style sheet. This inherits the page's text colour, and ends a transition whenever that changes.
  const probe = Object.assign(document.createElement("i"), { className: "probe" });
  probe.addEventListener("transitionend", onChange, { signal });
  element.shadowRoot?.append(probe);
  signal.addEventListener("abort", () => {
    observer.disconnect();
    probe.remove();
  });
}
