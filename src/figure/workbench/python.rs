//! Python that rebuilds a Gaussian mixture in scikit-learn.

use serde::Serialize;

use super::text;
use crate::family::Stored;
use crate::{Array, Covariance, Error, Mixture, Result};

pub fn write(mixture: &Mixture, names: &[String]) -> Result<String> {
    let Stored {
        means,
        covariance: Some(shape),
        covariances: Some(covariances),
        precisions_cholesky: Some(factors),
        ignored_columns,
        ..
    } = mixture.model.store()
    else {
        return Err(Error::option("family", text::ONLY_GAUSSIANS));
    };
    // scikit-learn has no way to ignore a constant column, so the model is written without them.
    let kept: Vec<usize> = (0..names.len()).filter(|column| !ignored_columns.contains(column)).collect();
    let over_columns: &[bool] = match shape {
        Covariance::Full => &[false, true, true],
        Covariance::Tied => &[true, true],
        Covariance::Diag => &[false, true],
        Covariance::Spherical => &[],
    };
    let columns = literal(&kept.iter().map(|&at| &names[at]).collect::<Vec<_>>());
    let (k, shape, weights) = (mixture.k(), literal(&shape), literal(&mixture.weights()));
    let means = literal(&only(&means, &kept, &[false, true]));
    let [covariances, factors] =
        [covariances, factors].map(|array| literal(&only(&array, &kept, over_columns)));
    Ok(format!(
        "import numpy as np
from sklearn.mixture import GaussianMixture

columns = {columns}

model = GaussianMixture(n_components={k}, covariance_type={shape})
model.weights_ = np.array({weights})
model.means_ = np.array({means})
model.covariances_ = np.array({covariances})
model.precisions_cholesky_ = np.array({factors})
model.n_features_in_ = len(columns)

# With your table in a pandas DataFrame:
#   rows = table[columns].dropna().to_numpy()
#   responsibilities = model.predict_proba(rows)
#   clusters = model.predict(rows) + 1  # the workbench counts from 1
"
    ))
}

/// JSON's lists, numbers and strings are Python's too, so no name can break out of its quotes.
fn literal(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("it holds only numbers, text and lists")
}

/// Keeps these columns, at each level of nesting that runs over the columns.
fn only(array: &Array, kept: &[usize], over_columns: &[bool]) -> Array {
    let [is_over_columns, inner @ ..] = over_columns else { return array.clone() };
    let items =
        array.items().iter().enumerate().filter(|(at, _)| !is_over_columns || kept.binary_search(at).is_ok());
    Array::List(items.map(|(_, item)| only(item, kept, inner)).collect())
}
