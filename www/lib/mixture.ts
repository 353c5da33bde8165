import { describe, MixscopeError } from "../bridge/error.ts";
import { sourceOf } from "../bridge/rows.ts";
import { text } from "../bridge/words.ts";
import { fromParameters } from "../generated/library/core.js";
import type { SavedPart, Summary } from "../generated/library/types.js";
import { toArray, toRows } from "./arrays.ts";
import { load } from "./loaded.ts";
import { copyOptions, optionsObject } from "./options.ts";
import { plainCopy } from "./plain.ts";
import type {
  Cell,
  CellOf,
  Covariance,
  Covariances,
  Families,
  Family,
  FitOptions,
  MixtureJSON,
  MixtureParameters,
  OfFamily,
  OwnParameters,
  Parameters,
  Part,
  Rows,
  SampleOptions,
  Warning,
} from "./types.ts";

/** A fitted mixture. Everything is plain data, in the units of the rows. `C` is what it puts in a cell. */
export class Mixture<C extends Cell = number> {
  readonly family: Family | Family[];
  /** The structure of the covariances, if there are any. */
  readonly covariance: Covariance | undefined;
  readonly k: number;
  readonly weights: number[];
  /** K × D. For bits the chance of a 1, for counts the rate, and for categories the index of the likeliest. */
  readonly means: number[][];
  readonly covariances: Covariances | undefined;
  /** Those of each categorical column. */
  readonly categories: Cell[][] | undefined;
  /** For each component and categorical column, the chance of each category. */
  readonly probabilities: number[][][] | undefined;
  /** Of each Student component. */
  readonly degreesOfFreedom: number[] | undefined;
  /** For a list of families, the columns and the parameters of each independent part. */
  readonly parts: Part[] | undefined;
  /** Whether it scores rows with gaps. */
  readonly allowMissing: boolean;
  /** The columns that were constant in training. They count in no likelihood and no prediction. */
  readonly ignoredColumns: number[];
  /** The total over the training rows, for these very parameters. */
  readonly logLikelihood: number;
  /** What EM raises: the log-likelihood, plus the smoothing term for bits and categories. */
  readonly objective: number;
  readonly parameterCount: number;
  readonly bic: number;
  readonly aic: number;
  readonly iterations: number;
  readonly converged: boolean;
  readonly warnings: Warning[];
  /** The public arrays are copies, so sorting or editing them cannot change a prediction. */
  readonly #record: MixtureJSON;
  readonly #columnCount: number;

  /** Mixtures come from `fit`, `fitAsync`, `select`, `Mixture.fromParameters` and `Mixture.fromJSON`. */
  constructor({ common, own, parameterCount, bic, aic }: Summary) {
    const record: MixtureJSON = Object.assign(common, own);
    this.#record = record;
    this.#columnCount = record.means[0]?.length ?? 0;
    const parts = partsOf(record);
    const of = (family: Family): Saved => parts?.find((part) => part.family === family) ?? record;
    this.family = copy(record.family);
    this.covariance = of("gaussian").covariance;
    this.k = record.weights.length;
    this.weights = copy(record.weights);
    this.means = copy(record.means);
    this.covariances = copy(of("gaussian").covariances);
    this.categories = copy(of("categorical").categories);
    this.probabilities = copy(of("categorical").probabilities);
    this.degreesOfFreedom = copy((record as Saved).degreesOfFreedom);
    this.parts = parts?.map((part) => ({
      family: part.family,
      columns: copy(part.columns),
      ...structuredClone(ownOf(part)),
    }));
    this.allowMissing = record.allowMissing ?? false;
    this.ignoredColumns = copy(record.ignoredColumns);
    this.logLikelihood = record.logLikelihood;
    this.objective = record.objective;
    this.parameterCount = parameterCount;
    this.bic = bic;
    this.aic = aic;
    this.iterations = record.iterations;
    this.converged = record.converged;
    this.warnings = [...(record.dataWarnings ?? []), ...record.warnings].map((warning) => ({ ...warning }));
  }

  /** The mixture with these very parameters. It has seen no rows, so its log-likelihood is 0. */
  static fromParameters<F extends Families = "gaussian">(
    parameters: MixtureParameters & OfFamily<F>,
  ): Mixture<CellOf<F>> {
    return new Mixture(fromParameters(copyOptions(parameters)));
  }

  /** Restores a mixture from what `toJSON` gave, or from its text. It predicts exactly as before. */
  static fromJSON<C extends Cell = number>(json: MixtureJSON | string): Mixture<C> {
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

  /** The rows, with each gap replaced by its expected value given the rest of its row, or by its likeliest category. */
  impute(rows: Rows): C[][] {
    return this.#withCategories(toRows(load(this.#record).impute(sourceOf(rows)), this.#columnCount));
  }

  /** For each column, the share of its variance that lies between the components, from 0 to 1. */
  separation(): number[] {
    return toArray(load(this.#record).separation());
  }

  /** The two weighted sums of the measurements that separate the components best, as a weight for each column. */
  separatingDirections(): number[][] {
    return toRows(load(this.#record).separatingDirections(), this.#columnCount);
  }

  /** Draws `n` rows, and says which component made each. The default seed is 0. */
  sample(n: number, options?: SampleOptions): { rows: C[][]; labels: number[] } {
    const [rows, labels] = load(this.#record).sample(n, copyOptions(options));
    return { rows: this.#withCategories(rows), labels };
  }

  /** The core gives a category by its index. */
  #withCategories(rows: Cell[][]): C[][] {
    for (const { categories, columns } of (partsOf(this.#record) ?? [this.#record]) as Saved[]) {
      categories?.forEach((own, place) => {
        const column = columns?.[place] ?? place;
        for (const row of rows) row[column] = own[row[column] as number] as Cell;
      });
    }
    return rows as C[][];
  }
}

/** A saved model or one of its parts, whatever its family. */
type Saved = Partial<OwnParameters> & { family: Families; covariance?: Covariance; columns?: number[] };

const partsOf = (record: MixtureJSON): SavedPart[] | undefined => ("parts" in record ? record.parts : undefined);

/** Without the names that its family does not have. */
function ownOf({ covariances, categories, probabilities, degreesOfFreedom }: Partial<OwnParameters>): OwnParameters {
  return {
    covariances,
    ...(categories && { categories, probabilities }),
    ...(degreesOfFreedom && { degreesOfFreedom }),
  };
}

export function parametersOf(mixture: Mixture<Cell>): Parameters {
  const { weights, means, parts } = mixture;
  return { weights, means, ...ownOf(mixture), ...(parts && { parts }) };
}

/** One of the models that `select` compared. A lower score is better. */
export interface Candidate<C extends Cell = number> {
  model: Mixture<C>;
  score: number;
}

export const candidateOf = <C extends Cell>(summary: Summary): Candidate<C> => ({
  model: new Mixture(summary),
  score: summary.score,
});

/** Options as the core reads them. A fitted mixture may serve as the start. */
export function forCore<T extends Pick<FitOptions, "init">>(options: T): T {
  const checked = optionsObject(options);
  if (!(checked.init instanceof Mixture)) return copyOptions(checked);
  return copyOptions({
    ...checked,
    init: { ...parametersOf(checked.init), ignoredColumns: checked.init.ignoredColumns },
  });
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
