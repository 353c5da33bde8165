import type { Inside } from "../element/view.ts";
export type ExportFormat = "png" | "svg" | "gif" | "zip";
export interface ExportOptions {
  width?: number;
}
export async function exportFigure(_inside: Inside, _format: ExportFormat, _options?: ExportOptions): Promise<Blob> {
  throw new Error("unwritten");
}
