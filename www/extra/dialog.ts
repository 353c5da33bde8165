import type { Inside } from "../element/view.ts";
export function openDialog(_tool: string, _inside: Inside): void {}
