/** Which characters a WOFF2 font has, and which a browser needs to draw some MathML. */

import { readFileSync } from "node:fs";
import { brotliDecompressSync } from "node:zlib";
import { ROOT, range } from "./support.js";

/** The table that maps characters to glyphs. See https://www.w3.org/TR/WOFF2/#table_dir_format. */
function characterMap(file) {
  let at = 48;
  const base128 = (high = 0) => {
    const byte = file[at++];
    return byte & 128 ? base128((high + byte - 128) * 128) : high + byte;
  };
  const tables = range(file.readUInt16BE(12), () => {
    const tag = file[at++] & 63;
    if (tag === 63) at += 4;
    return { isMap: tag === 0, length: base128() };
  });
  const before = tables.slice(
    0,
    tables.findIndex(({ isMap }) => isMap),
  );
  const all = brotliDecompressSync(file.subarray(at, at + file.readUInt32BE(20)));
  return all.subarray(before.reduce((offset, { length }) => offset + length, 0));
}

function charactersOf(font) {
  const map = characterMap(readFileSync(`${ROOT}www/fonts/${font}.woff2`));
  const subtables = range(map.readUInt16BE(2), (index) => map.subarray(map.readUInt32BE(8 + 8 * index)));
  // Only format 12 reaches the italic letters.
  const groups = subtables.find((subtable) => subtable.readUInt16BE(0) === 12);
  const runs = range(groups.readUInt32BE(12), (index) => {
    const [first, last] = [16, 20].map((offset) => groups.readUInt32BE(offset + 12 * index));
    return range(last - first + 1, (step) => String.fromCodePoint(first + step));
  });
  return new Set(runs.flat());
}

const ITALICS = new Map(
  range(110, (index) => String.fromCodePoint((index < 52 ? 0x1d434 : 0x1d6ae) + index))
    .reverse()
    .map((italic) => [italic.normalize("NFKD"), italic]),
).set("h", "ℎ");

/** A letter that is alone in an `<mi>` is drawn with another character, its italic. */
export function charactersIn(markup) {
  const tokens = [...markup.matchAll(/<(mi|mn|mo|mtext)\b([^>]*)>([^<]*)/g)].map(([, tag, attributes, text]) =>
    tag === "mi" && !attributes.includes('"normal"') ? (ITALICS.get(text) ?? text) : text,
  );
  const signs = { "&lt;": "<", "&gt;": ">", "&amp;": "&", "&#x27;": "'", "&quot;": '"' };
  const text = tokens.join("").replace(/&[^;]+;/g, (entity) => signs[entity]);
  // Function application and its like are invisible.
  return new Set(text.replace(/[\u2061-\u2064\u200b]/g, "") + (/<m(sqrt|root)/.test(markup) ? "√" : ""));
}

export function missingFrom(font, markup) {
  const present = charactersOf(font);
  return [...charactersIn(markup)].filter((character) => !present.has(character));
}
