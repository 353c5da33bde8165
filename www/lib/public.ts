/** The public names, for both the npm package and the script's `mixscope` global. */

export { fit, fitAsync, kMeans, select, steps } from "./api.ts";
export { type ErrorCode, MixscopeError } from "./error.ts";
export { Mixture } from "./mixture.ts";
export { readTable } from "./table.ts";
export type * from "./types.ts";
