/** The formulas' font. A shadow root cannot declare one, and a font made from bytes needs no `font-src`. */

import { fromBase64 } from "../bridge/unpack.ts";
import packed from "../generated/font.js";

let face: FontFace | undefined;

export function ensureMathFont(): void {
  face ??= new FontFace("mixscope-element", fromBase64(packed));
  document.fonts.add(face);
}
