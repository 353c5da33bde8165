/** The third script, which the workbench loads when it is given a workbook. */

import readExcelFile from "read-excel-file/universal";

const read = (bytes: ArrayBuffer): Promise<{ sheet: string; data: unknown[][] }[]> =>
  readExcelFile(bytes, { trim: false });

export type ReadWorkbook = typeof read;

Object.assign(globalThis, { [Symbol.for("mixscope-workbook")]: read });
