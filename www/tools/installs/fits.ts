/** The program that every install runs. It is JavaScript and strict TypeScript alike. */

export const IMPORT = 'import { fit, fitAsync } from "mixscope";';

/** Sets `found` to the means of two fits. It needs a place where `await` is allowed. */
export const FIND = `const rows = [1, 2, 3, 11, 12, 13];
const models = [fit(rows, { k: 2 }), await fitAsync(rows, { k: 2 })];
const found = models.map(({ means }) => means.flat().map(Math.round).sort((a, b) => a - b)).join(" ");`;

export const FITS = `${FIND}\nconsole.log(found);`;
export const PROGRAM = `${IMPORT}\n${FITS}`;

export const MEANS = "2,12 2,12";
