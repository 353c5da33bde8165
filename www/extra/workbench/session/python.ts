/** Python that rebuilds a Gaussian mixture in scikit-learn. */

import type { Mixture } from "../../../lib/public.ts";
import { text } from "../text.ts";

/** For each level of nesting, whether it runs over the columns. */
const LEVELS = { full: [false, true, true], tied: [true, true], diag: [false, true], spherical: [] };

export function python(mixture: Mixture, names: string[]): string {
  const { k, weights, means, covariances, ignoredColumns } = mixture;
  // A saved model may have one of mclust's other structures, which is laid out as a full one.
  const covariance = (Object.keys(LEVELS).find((name) => name === mixture.covariance) ?? "full") as keyof typeof LEVELS;
  // scikit-learn has no way to ignore a constant column, so the model is written without them.
  const kept = (part: unknown, [isOverColumns, ...inner]: boolean[]): unknown =>
    isOverColumns === undefined
      ? part
      : (part as unknown[])
          .filter((_, at) => !(isOverColumns && ignoredColumns.includes(at)))
          .map((item) => kept(item, inner));
  // JSON's lists, numbers and strings are Python's too, so no name can break out of its quotes.
  const array = (part: unknown, levels: boolean[]): string => `np.array(${JSON.stringify(kept(part, levels))}, float)`;
  return `import numpy as np
from sklearn.mixture import GaussianMixture

columns = ${JSON.stringify(kept(names, [true]))}

model = GaussianMixture(n_components=${k}, covariance_type="${covariance}")
model.weights_ = ${array(weights, [])}
model.means_ = ${array(means, LEVELS.diag)}
model.covariances_ = ${array(covariances, LEVELS[covariance])}
model.precisions_cholesky_ = ${array(mixture.toJSON().precisionsCholesky, LEVELS[covariance])}
model.n_features_in_ = len(columns)

# ${text.pythonUse}
#   rows = table[columns].dropna().to_numpy()
#   responsibilities = model.predict_proba(rows)
#   clusters = model.predict(rows) + 1  # ${text.pythonCount}
`;
}
