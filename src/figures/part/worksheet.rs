//! Both steps for points on a line, laid out as one would work them on paper.

use serde::Serialize;
use tsify::Tsify;

use crate::prelude::*;

/// Lines of cells. A cell is empty until its step has been taken.
type Block = Vec<Vec<String>>;

/// Each block has a line for each point and a cell for each component. The last three have two lines more: their
/// sums, and the parameters that follow from those.
#[derive(Serialize, Tsify)]
pub struct Worksheet {
    points: Vec<String>,
    /// The weights, means and variances that the E step uses.
    given: Vec<Vec<String>>,
    /// πₖ pₖ(xₙ), and last their sum.
    products: Vec<Vec<String>>,
    /// γₙₖ, for the weights.
    shares: Vec<Vec<String>>,
    /// γₙₖ xₙ, for the means.
    firsts: Vec<Vec<String>>,
    /// γₙₖ (xₙ − μₖ)² with the new means, for the variances.
    seconds: Vec<Vec<String>>,
}

impl Worksheet {
    pub fn of(table: &PointTable, history: &History, step: usize) -> Result<Self> {
        let (before, after) = (history.scorer(step).unwrap_or(history.at(0)), history.at(step));
        let (points, k) = (&table.values, before.k());
        let (has_e, has_m) = (step > 0, step > 0 && step.is_multiple_of(2));
        let (shares, log_densities) = (before.predict_proba(table)?, before.log_densities(table)?);
        let log_totals = before.score_samples(table)?;

        // Points that lie close together need more places, and their squares twice as many more.
        let finer = (-number::magnitude(table.axes[0].span() / 2.0)).clamp(0.0, 6.0) as usize;
        let written = |value: f64| match value.abs() {
            0.0 | 1e-3.. => number::exact(number::rounded(value, value.abs().clamp(1e-3, 0.1) / 100.0)),
            _ => number::short(value),
        };
        let block = |lines: usize, cells: usize, cell: &dyn Fn(usize, usize) -> Option<String>| -> Block {
            (0..lines).map(|n| (0..cells).map(|j| cell(n, j).unwrap_or_default()).collect()).collect()
        };
        let parameter = |mixture: &Mixture, which: usize, j: usize| {
            let Blob { weight, mean, covariance } = table.blobs(mixture)[j];
            [weight, mean[0], covariance[0]][which]
        };
        let summed = |which: usize, factor: &dyn Fn(f64, usize) -> f64| {
            let term = |n: usize, j: usize| shares[n * k + j] * factor(points[n], j);
            block(points.len() + 2, k, &|n, j| {
                let value = match n.checked_sub(points.len()) {
                    None => term(n, j),
                    Some(0) => (0..points.len()).map(|n| term(n, j)).sum(),
                    Some(_) => parameter(after, which, j),
                };
                (has_m || has_e && which == 0 && n < points.len())
                    .then(|| number::fixed(value, 3 + which * finer))
            })
        };
        let product = |n: usize, j: usize| match before.weights().get(j) {
            Some(weight) => log_densities[n * k + j] + weight.ln(),
            None => log_totals[n],
        };
        Ok(Self {
            points: points.iter().map(|&x| number::exact(x)).collect(),
            given: block(3, k, &|which, j| Some(written(parameter(before, which, j)))),
            products: block(points.len(), k + 1, &|n, j| {
                has_e.then(|| number::from_log(product(n, j), 3).replace(' ', ""))
            }),
            shares: summed(0, &|_, _| 1.0),
            firsts: summed(1, &|x, _| x),
            seconds: summed(2, &|x, j| (x - after.means()[j][0]).powi(2)),
        })
    }
}
