/** How much larger than on a page a figure is drawn on a slide. */

/** The smallest type is 12 pixels. The back row needs 28 of a screen's 1,080, and this has a little to spare. */
const LEGIBLE = 28.2 / 12 / 1080;
/** That, in a deck of the usual size. It is the least, since a frame cannot see how its deck is scaled. */
const USUAL = 1.6;
/** The least room for a picture and its controls, before they are enlarged. */
const ROOM = [360, 280] as const;

/** For a box on a screen, both measured in the box's own pixels. */
export function slideZoom([width, height]: readonly [number, number], screen: readonly [number, number]): number {
  const legible = Math.max(USUAL, LEGIBLE * Math.min(screen[1], (screen[0] * 9) / 16));
  return Math.max(1, Math.min(legible, width / ROOM[0], height / ROOM[1]));
}

/** A clicker cannot scroll, so formulas that have too little room on a slide are made smaller until they are whole. */
export function shrinkFormulas(root: HTMLElement): void {
  const formulas = root.querySelector<HTMLElement>(".formulas");
  const isCut = (part: Element): boolean =>
    part.scrollWidth > part.clientWidth + 1 || part.scrollHeight > part.clientHeight + 1;
  for (let shrink = 1; formulas && shrink > 0.4; shrink -= 0.04) {
    formulas.style.setProperty("--shrink", `${shrink}`);
    if (
      !isCut(formulas) &&
      ![...formulas.querySelectorAll(".sheet")].some((sheet) => sheet.scrollWidth > sheet.clientWidth)
    )
      return;
  }
}
