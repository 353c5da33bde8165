/** A finished run, or a saved model on new rows, as the plain numbers that are drawn of it. */

import { Served } from "../../../bridge/task.ts";
import type { Language } from "../../../bridge/text.ts";
import type { Facts } from "../../../element/public.ts";
import type { TableData } from "../../../element/work.ts";
import type { Drawing, Profiles } from "../../../generated/figures/types.js";
import type { Cell, Mixture } from "../../../lib/public.ts";
import { distinct } from "../naming.ts";
import { type Name, textIn } from "../text.ts";
import { type Axis, axesOf, componentsOn, covariancesOf, rowsOn } from "./axes.ts";
import { completed, type Dataset, sampleOf } from "./dataset.ts";
import { type Verdict, verdictsOn } from "./doubt.ts";
import { isSquare } from "./plan.ts";
import { profiler } from "./profile.ts";

/** More points add nothing to a picture, and would slow every step of it. */
const MOST_POINTS = 50_000;
const MOST_MATRIX_POINTS = 8_000;
/** Of the rows in doubt, and of those that fit no component. */
const MOST_LISTED = 10;

export interface History {
  /** The start, and then the result of each M step. A saved model is the only one, and has no run. */
  mixtures: Mixture<Cell>[];
  isRun: boolean;
  /** Why the run ended early, if it did. It still has the E step before the M step that failed. */
  failure?: Name;
}

export interface Moment extends Pick<Mixture, "warnings" | "ignoredColumns"> {
  /** From the latest E step: K shares for each point that is drawn, and the cluster of every row if that is needed. */
  shares: Float64Array;
  clusters: Uint32Array;
  profiles: Profiles;
  facts: Facts;
}

/** At the end of the run, among `rowCount` rows. */
export interface Doubts extends Record<NonNullable<Verdict>, number> {
  rowCount: number;
  listed: { row: number; verdict: NonNullable<Verdict>; shares: number[]; cells: Cell[] }[];
}

export class Outcome extends Served {
  readonly #data: Dataset;
  readonly #history: History;
  readonly #language: Language;
  readonly #last: Mixture<Cell>;
  readonly #axes: Axis[];
  readonly #drawing: Drawing;
  /** The rows that are drawn. */
  readonly #sample: ReturnType<typeof sampleOf>;
  readonly #profile: ReturnType<typeof profiler> | undefined;

  constructor(data: Dataset, history: History, language: Language) {
    super();
    const { family, columnCount, gapCount } = data;
    this.#data = data;
    this.#history = history;
    this.#language = language;
    this.#last = history.mixtures.at(-1) as Mixture<Cell>;
    this.#axes = axesOf(data, this.#last);
    const areImages = family === "bernoulli" && isSquare(columnCount) && gapCount === 0;
    if (this.#axes.length > 0) this.#drawing = this.#axes.length > 2 ? "matrix" : "plane";
    else this.#drawing = areImages ? "images" : "profiles";
    this.#sample = sampleOf(data, columnCount > 2 ? MOST_MATRIX_POINTS : MOST_POINTS);
    const isAllDrawn = areImages || (columnCount <= 2 && this.#axes.length === columnCount);
    this.#profile = isAllDrawn ? undefined : profiler(language, data, this.#last);
  }

  /** What the figures module needs at every step. */
  describe(): TableData & { failure: string | undefined; doubts: Doubts } {
    const [data, drawing, axes] = [this.#data, this.#drawing, this.#axes];
    const { mixtures, isRun, failure } = this.#history;
    const say = (name: Name): string => this.#language.say(name);
    const iterations = mixtures.map((mixture) => {
      const { weights, means, logLikelihood, objective, iterations } = mixture;
      const components = drawing === "images" ? { means, covariances: [] } : componentsOn(axes, mixture);
      return { weights, ...components, logLikelihood, objective, iterations };
    });
    const [whole, shares] = [completed(this.#sample, data, this.#last), this.#last.predictProba(this.#sample)];
    const verdicts = verdictsOn(this.#last, shares, whole);
    const run = {
      ...{ drawing, iterations, isRun, labelNames: data.labels.names.map(say), comparison: [], compared: [] },
      names: distinct(axes.map(({ name }) => say(name))),
      caption: this.#caption(verdicts.includes("misfit")),
      hasDensity: !data.plan.outliers && !data.rowWeights,
      misfits: verdicts.flatMap((verdict, row) => (verdict === "misfit" ? [row] : [])),
    };
    const rows =
      axes.length > 0
        ? rowsOn(axes, whole)
        : { values: drawing === "images" ? data.values : [], columnCount: data.columnCount };
    return {
      run,
      rows,
      labels: data.labels.indexes,
      failure: failure && say(failure),
      doubts: this.#doubts(verdicts, shares),
    };
  }

  at(step: number): Moment {
    const [data, { mixtures, isRun }] = [this.#data, this.#history];
    const mixture = mixtures[step >> 1] as Mixture<Cell>;
    const scorer = isRun ? mixtures[(step - 1) >> 1] : mixture;
    const { weights, means, covariances, categories, probabilities, warnings, ignoredColumns } = mixture;
    // A saved model's own figures are for the rows that it was fitted to.
    const fit = isRun
      ? { logLikelihood: mixture.logLikelihood, objective: mixture.objective }
      : { logLikelihood: mixture.scoreSamples(data).reduce((sum, score) => sum + score) };
    const entry = covariancesOf(mixture);
    const deviations =
      this.#axes.length > 0 ? means.map((mean, k) => mean.map((_, at) => Math.sqrt(entry(k, at, at)))) : undefined;
    const needsClusters = this.#drawing === "images" || data.labels.names.length > 0;
    const counts = { iteration: mixture.iterations, rowCount: data.rows.length };
    return {
      shares: flat(scorer && this.#axes.length > 0 ? scorer.predictProba(this.#sample) : []),
      clusters: new Uint32Array(scorer && needsClusters ? scorer.predict(data) : []),
      profiles: this.#profile?.(mixture) ?? [[], ""],
      facts: { weights, means, covariances, categories, probabilities, ...fit, ...counts, deviations },
      warnings,
      ignoredColumns,
    };
  }

  free(): void {}

  #caption(hasMisfits: boolean): [string, string] {
    const [{ rows, gapCount }, drawn] = [this.#data, this.#sample.places.length];
    const [language, text] = [this.#language, textIn(this.#language)];
    const isProjected = this.#axes.some(({ terms }) => terms.length > 1);
    const notes = [
      drawn < rows.length && text.caption.sample({ drawn: language.count(drawn), rows: language.count(rows.length) }),
      gapCount > 0 && text.caption.gaps,
      hasMisfits && text.caption.misfits,
    ].filter(Boolean);
    // A cell of a matrix has room for a few words.
    if (this.#drawing === "matrix") return drawn < rows.length ? [text.caption.rows, `${notes[0]}`] : ["", ""];
    return [isProjected ? text.caption.directions : notes.length > 0 ? text.caption.rows : "", notes.join(" ")];
  }

  #doubts(verdicts: Verdict[], shares: number[][]): Doubts {
    const { values, columnCount, places } = this.#sample;
    const having = (wanted: NonNullable<Verdict>): Doubts["listed"] =>
      verdicts.flatMap((verdict, at) => {
        if (verdict !== wanted) return [];
        const cells = [...values.slice(at * columnCount, (at + 1) * columnCount)];
        return [
          { row: (this.#data.rows[places[at] as number] as number) + 1, verdict, shares: shares[at] ?? [], cells },
        ];
      });
    const sureness = ({ shares }: Doubts["listed"][number]): number => Math.max(...shares);
    const [misfits, doubtful] = [having("misfit"), having("doubtful").sort((a, b) => sureness(a) - sureness(b))];
    const listed = [...misfits.slice(0, MOST_LISTED), ...doubtful.slice(0, MOST_LISTED)];
    return { rowCount: places.length, misfit: misfits.length, doubtful: doubtful.length, listed };
  }
}

/** Many times faster than an array's own `flat`. */
function flat(rows: number[][]): Float64Array {
  const length = rows[0]?.length ?? 0;
  const values = new Float64Array(rows.length * length);
  for (let row = 0; row < rows.length; row++) values.set(rows[row] as number[], row * length);
  return values;
}
