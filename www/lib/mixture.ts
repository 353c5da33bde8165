import { describe, MixscopeError } from "../bridge/error.ts";
import { sourceOf } from "../bridge/rows.ts";
import { text } from "../bridge/words.ts";
import { fromParameters, Model } from "../generated/library/core.js";
import type { Summary } from "../generated/library/types.js";
import { toArray, toRows } from "./arrays.ts";
import { copyOptions, optionsObject } from "./options.ts";
import { plainCopy } from "./plain.ts";
import type {
  Covariance,
  Covariances,
  Family,
  FitOptions,
  MixtureJSON,
  MixtureParameters,
  Rows,
  SampleOptions,
  Warning,
} from "./types.ts";

/** Only the mixture that was used last is kept in the core, so there is never anything to free. */
let loaded: { record: MixtureJSON; model: Model } | undefined;

function load(record: MixtureJSON): Model {
  if (loaded?.record !== record) {
    const model = new Model(record);
    loaded?.model.free();
    loaded = { record, model };
  }
  return loaded.model;
}

/** A fitted mixture. Everything is plain data, in the units of the rows. */
export class Mixture {
  readonly family: Family;
  /** The shape of the covariances. Bernoulli mixtures have none. */
  readonly covariance: Covariance | undefined;
  readonly k: number;
  readonly weights: number[];
  /** K × D. For bits, the chance of a 1 in each column. */
  readonly means: number[][];
  readonly covariances: Covariances | undefined;
  /** The columns that were constant in training. They count in no likelihood and no prediction. */
  readonly ignoredColumns: number[];
  /** The total over the training rows, for these very parameters. */
  readonly logLikelihood: number;
  /** What EM raises: the log-likelihood, plus the smoothing term for bits. */
  readonly objective: number;
  readonly bic: number;
  readonly aic: number;
  readonly iterations: number;
  readonly converged: boolean;
  readonly warnings: Warning[];
  /** The public arrays are copies, so sorting or editing them cannot change a prediction. */
  readonly #record: MixtureJSON;
  readonly #columnCount: number;

  /** Mixtures come from `fit`, `fitAsync`, `select`, `Mixture.fromParameters` and `Mixture.fromJSON`. */
  constructor({ common, own, bic, aic }: Summary) {
    const record: MixtureJSON = Object.assign(common, own);
    this.#record = record;
    this.#columnCount = record.means[0]?.length ?? 0;
    this.family = record.family;
    this.covariance = record.covariance;
    this.k = record.weights.length;
    this.weights = copy(record.weights);
    this.means = copy(record.means);
    this.covariances = copy(record.covariances);
    this.ignoredColumns = copy(record.ignoredColumns);
    this.logLikelihood = record.logLikelihood;
    this.objective = record.objective;
    this.bic = bic;
    this.aic = aic;
    this.iterations = record.iterations;
    this.converged = record.converged;
    this.warnings = [...(record.dataWarnings ?? []), ...record.warnings].map((warning) => ({ ...warning }));
  }

  /** The mixture with these very parameters. It has seen no rows, so its log-likelihood is 0. */
  static fromParameters(parameters: MixtureParameters): Mixture {
    return new Mixture(fromParameters(copyOptions(parameters)));
  }

  /** Restores a mixture from what `toJSON` gave, or from its text. It predicts exactly as before. */
  static fromJSON(json: MixtureJSON | string): Mixture {
    const record = typeof json === "string" ? parse(json) : json;
    if (typeof record !== "object" || record === null || Array.isArray(record)) {
      throw new MixscopeError("bad-model", text.model({ found: describe(record) }));
    }
    const refuse = (name: string, problem: string) => new MixscopeError("bad-model", text.modelPart({ name, problem }));
    return new Mixture(load(plainCopy(record as MixtureJSON, refuse)).summary());
  }

  toJSON(): MixtureJSON {
    return structuredClone(this.#record);
  }

  /** The index of the most responsible component for each row. */
  predict(rows: Rows): number[] {
    return toArray(load(this.#record).predict(sourceOf(rows)));
  }

  /** The responsibilities: for each row, K shares that sum to 1. */
  predictProba(rows: Rows): number[][] {
    return toRows(load(this.#record).predictProba(sourceOf(rows)), this.#record.weights.length);
  }

  /** The log density of each row. */
  scoreSamples(rows: Rows): number[] {
    return toArray(load(this.#record).scoreSamples(sourceOf(rows)));
  }

  /** The rows, with each NaN replaced by its expected value given the rest of its row. */
  impute(rows: Rows): number[][] {
    return toRows(load(this.#record).impute(sourceOf(rows)), this.#columnCount);
  }

  /** Draws `n` rows, and says which component made each. The default seed is 0. */
  sample(n: number, options?: SampleOptions): { rows: number[][]; labels: number[] } {
    const [rows, labels] = load(this.#record).sample(n, copyOptions(options));
    return { rows, labels };
  }
}

/** One of the models that `select` compared. A lower score is better. */
export interface Candidate {
  model: Mixture;
  score: number;
}

export const candidateOf = (summary: Summary): Candidate => ({ model: new Mixture(summary), score: summary.score });

/** Options as the core reads them. A fitted mixture may serve as the start. */
export function forCore<T extends Pick<FitOptions, "init">>(options: T): T {
  const checked = optionsObject(options);
  if (!(checked.init instanceof Mixture)) return copyOptions(checked);
  const { weights, means, covariances, ignoredColumns } = checked.init;
  return copyOptions({ ...checked, init: { weights, means, covariances, ignoredColumns } });
}

function copy<T>(nested: T): T {
  if (!Array.isArray(nested)) return nested;
  return (Array.isArray(nested[0]) ? nested.map(copy) : nested.slice()) as T;
}

function parse(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch (error) {
    throw new MixscopeError("bad-model", text.notJson({ problem: (error as Error).message }));
  }
}
