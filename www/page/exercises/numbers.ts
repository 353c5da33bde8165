/** Numbers as the page's language writes them. */

/** From the catalogue, by the build. */
declare const NUMBER_MARKS: Record<"decimal" | "thousands" | "separator", string>;
const { decimal, thousands, separator } = NUMBER_MARKS;

/** Semicolons between just two numbers would not read as a sentence. */
function listed(numbers: string[]): string {
  const isPair = numbers.length === 2 && decimal === ",";
  return isPair ? new Intl.ListFormat(document.documentElement.lang).format(numbers) : numbers.join(separator);
}

/** Three places, or as many as leave three digits. */
export function written(value: number | number[]): string {
  if (Array.isArray(value)) return listed(value.map(written));
  const places = Math.abs(value) >= 100 ? 2 : Math.abs(value) < 0.01 ? 5 : 3;
  return `${Number(value.toFixed(places))}`.replace("-", "−").replace(".", decimal);
}

/** What a typed number can mean. A comma or a point may part decimals in any language, and a fraction is worked out. */
export function readingsOf(typed: string): number[] {
  // A Japanese keyboard gives wide digits, and these signs for the keys of the minus and the point.
  const plain = typed.normalize("NFKC").replace(/\s/g, "").replace(/[−ー]/g, "-").replaceAll("。", ".");
  const read = (text: string): number => {
    const [above, below = 1, ...more] = text
      .replace(/%$/, "/100")
      .split("/")
      .map((part) => (part ? Number(part) : NaN));
    return more.length > 0 ? NaN : (above ?? NaN) / below;
  };
  const ungrouped = plain.replace(/(?<=[1-9]\d*)\D(?=\d{3}(?!\d))/g, (mark) => (mark === thousands ? "" : mark));
  return [ungrouped.replaceAll(decimal, "."), plain.replaceAll(",", ".")].map(read).filter(Number.isFinite);
}
