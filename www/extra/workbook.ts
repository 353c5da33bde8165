/** The third script, which the workbench loads when it is given a workbook. */

import readExcelFile from "read-excel-file/universal";
import { PROVIDED, shared } from "../bridge/provided.ts";

const read = (bytes: ArrayBuffer): Promise<{ sheet: string; data: unknown[][] }[]> =>
  readExcelFile(bytes, { trim: false });

export type ReadWorkbook = typeof read;

shared(PROVIDED)["mixscope-workbook.js"] = read;
