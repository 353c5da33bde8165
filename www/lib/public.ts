/** The public names, for both the npm package and the script's `mixscope` global. */

export { type ErrorCode, MixscopeError } from "../bridge/error.ts";
export { fit, kMeans, select } from "./api.ts";
export { type FitAsyncOptions, fitAsync, selectAsync } from "./background.ts";
export { type Candidate, Mixture } from "./mixture.ts";
export { steps } from "./steps.ts";
export { type Choice, openTable, readTable, type Table } from "./table.ts";
export type * from "./types.ts";
