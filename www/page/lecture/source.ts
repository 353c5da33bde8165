/**
 * Which Markdown the deck shows: its own, or a file that was opened or dropped on it. That file is kept with the tab,
 * where a reload, `?print-pdf` and the speaker's window all find it.
 */

import { readLecture } from "./markdown.ts";
import { clearMessages, say } from "./messages.ts";

const KEY = `mixscope-lecture ${location.pathname}`;
const MOST_BYTES = 2_000_000;

function kept(): string | null {
  try {
    return sessionStorage.getItem(KEY);
  } catch {
    // A sandbox, or the reader, forbids storage.
    return null;
  }
}

export const source = (): string => kept() ?? document.querySelector("#lecture")?.textContent ?? "";

async function textOf(file: File): Promise<string | undefined> {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(await file.arrayBuffer());
  } catch {
    return undefined;
  }
}

async function open(file: File | undefined): Promise<void> {
  if (!file) return;
  clearMessages();
  const { name, size } = file;
  if (size > MOST_BYTES) return say("tooLarge", { name, most: MOST_BYTES / 1e6 });
  const text = await textOf(file);
  if (text === undefined || text.includes("\0")) return say("notText", { name });
  const hasHeading = readLecture(text).some(({ parts }) => /<h[12]>/.test(parts.join("")));
  if (!hasHeading || /^\s*<!doctype/i.test(text)) return say("noSlides", { name });
  try {
    sessionStorage.setItem(KEY, text);
  } catch {
    return say("notKept", { name });
  }
  location.reload();
}

/** Puts the buttons on this slide, and takes a drop anywhere. */
export function offerFiles(slide: Element | undefined): void {
  const tools = document.querySelector("#files") as HTMLElement;
  const input = tools.querySelector("input") as HTMLInputElement;
  const [choose, restore] = [...tools.children] as [HTMLElement, HTMLElement];
  choose.addEventListener("click", () => input.click());
  input.addEventListener("change", () => {
    void open(input.files?.[0]);
    // The same file may be chosen again, once it is mended.
    input.value = "";
  });
  restore.hidden = kept() === null;
  restore.addEventListener("click", () => {
    sessionStorage.removeItem(KEY);
    location.reload();
  });
  slide?.append(tools);

  addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
  addEventListener("drop", (event) => {
    const file = event.dataTransfer?.files[0];
    // A workbench on a slide takes its own files.
    if (!file || event.defaultPrevented) return;
    event.preventDefault();
    void open(file);
  });
}
