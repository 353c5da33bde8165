import type { Inside } from "../element/extra.ts";

/** A dialog's content. It calls `update` to be rendered again, and stops its work when `closed` is aborted. */
export type Content = (inside: Inside, update: () => void, closed: AbortSignal) => () => unknown;
