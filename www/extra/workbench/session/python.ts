/**
 * Python that rebuilds a Gaussian mixture in scikit-learn, and says what of the fit that cannot express.
 * Only its comments follow the language.
 */

import type { Cell, Mixture } from "../../../lib/public.ts";
import type { Text } from "../text.ts";
import type { Dataset } from "./dataset.ts";

/** For each level of nesting, whether it runs over the columns. */
const LEVELS = { full: [false, true, true], tied: [true, true], diag: [false, true], spherical: [] };

export function python(text: Text, mixture: Mixture<Cell>, { columns, gapCount, rowWeights, plan }: Dataset): string {
  if (mixture.family !== "gaussian") return otherFamilies(text, mixture);
  const names = columns.map(({ name }) => name);
  const { k, weights, means, covariances, ignoredColumns } = mixture;
  // mclust's other structures are laid out as a full one.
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
  const caveats = [
    covariance !== mixture.covariance && text.pythonSays.structure({ name: `${mixture.covariance}` }),
    gapCount > 0 && text.pythonSays.gaps,
    plan.missing.length > 0 &&
      text.pythonSays.markers({ values: [...new Set(plan.missing.map(([, own]) => own))].join(", ") }),
    rowWeights && text.pythonSays.weights,
  ];
  return `${caveats.map((caveat) => (caveat ? `# ${caveat}\n` : "")).join("")}import numpy as np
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

function otherFamilies(text: Text, { family }: Mixture<Cell>): string {
  return `# ${text.pythonSays.family({ families: [...new Set([family].flat())].join(", ") })}
# ${text.pythonSays.instead}
import json
import pandas as pd

table = pd.read_csv("clusters.csv", sep=None, engine="python", encoding="utf-8-sig")
with open("model.json", encoding="utf-8") as file:
    model = json.load(file)
`;
}
