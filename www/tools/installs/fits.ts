/** The program that every install runs. It is JavaScript and strict TypeScript alike. */

export const IMPORT = 'import { fit, fitAsync } from "mixscope";';

/** Sets `found` to the means of two fits, the second with a helper. It needs a place where `await` is allowed. */
export const FIND = `const rows = [1, 2, 3, 11, 12, 13];
const many = Array.from({ length: 60_000 }, (_, at) => 2 + 10 * (at % 2) + Math.sin(at));
const models = [fit(rows, { k: 2 }), await fitAsync(many, { k: 2, threads: 2 })];
const found = models.map(({ means }) => means.flat().map(Math.round).sort((a, b) => a - b)).join(" ");`;

export const FITS = `${FIND}\nconsole.log(found);`;
export const PROGRAM = `${IMPORT}\n${FITS}`;

export const MEANS = "2,12 2,12";
