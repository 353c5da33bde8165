/** Turns a section of the catalogue in `src/text` into words. `src/core/text.rs` describes its blanks. */

type Blanks<Text> = Text extends `${string}{${infer Blank}}${infer Rest}`
  ? (Blank extends `${infer Name}|${string}` ? Name : Blank) | Blanks<Rest>
  : never;

/** A message with blanks is a function of them. */
export type Words<Part> = Part extends string
  ? [Blanks<Part>] extends [never]
    ? string
    : (values: Record<Blanks<Part>, string | number>) => string
  : { [Key in keyof Part]: Words<Part[Key]> };

const BLANK = /\{(\w+)(?:\|(.*?)\|(.*?))?\}/g;

export function wordsOf<Part>(part: Part): Words<Part> {
  if (typeof part !== "string") {
    return Object.fromEntries(
      Object.entries(part as object).map(([key, inner]) => [key, wordsOf(inner)]),
    ) as Words<Part>;
  }
  const fill = (values: Record<string, unknown>): string =>
    part.replace(BLANK, (_, name, one, other) => (one === undefined ? values[name] : values[name] === 1 ? one : other));
  return (part.includes("{") ? fill : part) as Words<Part>;
}

/** The words for a key that may have none. */
export const lookUp = (words: Record<string, string>, key: string): string | undefined => words[key];

export const count = (value: number): string => value.toLocaleString("en", { maximumFractionDigits: 0 });
