/** A figure as a file. */

import { Zip, ZipPassThrough } from "fflate";
import { describe, MixscopeError } from "../bridge/error.ts";
import type { Inside } from "../element/extra.ts";
import type { ExportFormat, ExportOptions } from "../element/public.ts";
import type { Status } from "../generated/figures/types.js";
import { Film } from "./film.ts";
import { type Print, Printer } from "./printer.ts";
import { messages, textIn } from "./text.ts";

/** A GIF eases through its first steps, with these frames between each two, and hurries through the rest. */
const EASED_STEPS = 16;
const BETWEEN = [0.15, 0.5, 0.85];
const MILLISECONDS = { between: 50, eased: 400, tail: 5000, later: 120, last: 2500 };

/** A copy of the figure's run, worked to its end, so that the reader can go on using the figure meanwhile. */
interface Run {
  lastStep: number;
  print(step: number): Promise<Print>;
}

export async function exportFigure(inside: Inside, format: ExportFormat, options: ExportOptions = {}): Promise<Blob> {
  options.signal?.throwIfAborted();
  switch (format) {
    case "png":
      return new Printer(inside, options, 2).use((printer) => printer.paint(inside.shown).png());
    case "svg":
      return new Printer(inside, options, 1).use((printer) => printer.svg(inside.shown.summary));
    case "gif":
      return withRun(inside, options, 1, (run, printer) => gif(run, printer, inside.view.dark, options));
    case "zip":
      return withRun(inside, options, 2, (run, printer) => zip(run, printer, options));
    default:
      throw new MixscopeError("bad-option", messages.wrongFormat({ found: describe(format) }));
  }
}

async function withRun(
  inside: Inside,
  options: ExportOptions,
  zoom: number,
  work: (run: Run, printer: Printer) => Promise<Blob>,
): Promise<Blob> {
  const { figure, settings, language } = inside.view;
  const { captions } = textIn(language);
  const caption = (step: number): string => {
    if (figure.steps !== "half-steps") return "";
    return step === 0 ? captions.start : captions[step % 2 ? "E" : "M"]({ iteration: Math.ceil(step / 2) });
  };
  const task = await inside.open();
  try {
    let status: Status = { lastStep: 0, ended: false };
    while (!status.ended) {
      status = await task.advance();
      options.signal?.throwIfAborted();
    }
    // Waiting for the worker also gives the page a turn between frames.
    const print = async (step: number): Promise<Print> => {
      const shown = await task.show(step, settings);
      options.signal?.throwIfAborted();
      return { ...shown, caption: caption(step) };
    };
    // A run's trouble shows at its end.
    const lastStep = status.lastStep ?? 0;
    return await new Printer(inside, options, zoom, await print(lastStep)).use((printer) =>
      work({ lastStep, print }, printer),
    );
  } finally {
    task.close();
  }
}

async function gif(
  { lastStep, print }: Run,
  printer: Printer,
  dark: boolean,
  { onProgress }: ExportOptions,
): Promise<Blob> {
  const typical: Uint8Array<ArrayBuffer>[] = [];
  for (const step of new Set([0, Math.min(3, lastStep), lastStep]))
    typical.push(
      printer
        .paint(await print(step))
        .pixels()
        .slice(),
    );
  const film = new Film(printer.canvas, dark, new Uint8Array(await new Blob(typical).arrayBuffer()));
  let previous: Print | undefined;
  for (let step = 0; step <= lastStep; step++) {
    const next = await print(step);
    const isEased = step <= EASED_STEPS;
    for (const t of previous && isEased ? BETWEEN : [])
      film.add(printer.paint(next, previous, t).pixels(), MILLISECONDS.between);
    const rest = isEased ? MILLISECONDS.eased : Math.min(MILLISECONDS.later, MILLISECONDS.tail / lastStep);
    film.add(printer.paint(next).pixels(), step === lastStep ? MILLISECONDS.last : rest);
    previous = next;
    onProgress?.((step + 1) / (lastStep + 1));
  }
  return film.finish();
}

async function zip({ lastStep, print }: Run, printer: Printer, { onProgress }: ExportOptions): Promise<Blob> {
  const parts: BlobPart[] = [];
  const archive = new Zip((error, chunk) => {
    if (error) throw error;
    parts.push(chunk as Uint8Array<ArrayBuffer>);
  });
  for (let step = 0; step <= lastStep; step++) {
    const png = await printer.paint(await print(step)).png();
    // A PNG is compressed already.
    const file = new ZipPassThrough(`step-${String(step).padStart(lastStep < 1000 ? 3 : 4, "0")}.png`);
    archive.add(file);
    file.push(new Uint8Array(await png.arrayBuffer()), true);
    onProgress?.((step + 1) / (lastStep + 1));
  }
  archive.end();
  return new Blob(parts, { type: "application/zip" });
}
