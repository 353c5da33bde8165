//! Gaussians as they are saved.

use serde::{Deserialize, Serialize};

use super::model::{Fitted, varying};
use super::shape::Covariance;
use super::spread::Spread;
use crate::em::Model;
use crate::family::Shared;
use crate::{Array, Error, Result};

#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct SavedGaussians {
    #[cfg_attr(feature = "typescript", tsify(type = "Covariance"))]
    covariance: Option<Covariance>,
    /// For people and other tools. Densities come from the factors, which keep more digits.
    #[cfg_attr(feature = "typescript", tsify(type = "Covariances"))]
    covariances: Option<Array>,
    #[cfg_attr(feature = "typescript", tsify(type = "Covariances"))]
    precisions_cholesky: Option<Array>,
}

impl Fitted {
    pub(crate) fn save(&self) -> SavedGaussians {
        let transposed = |k: usize| {
            let spread @ Spread { form, whitener, .. } = &self.gaussians.spreads[k];
            let size = spread.size();
            form.build(size, &|i, j| form.entry(whitener, size, j, i))
        };
        let (covariances, precisions_cholesky) = (self.covariances(), Some(self.in_layout(&transposed)));
        SavedGaussians { covariance: Some(self.covariance), covariances, precisions_cholesky }
    }
}

impl SavedGaussians {
    pub(crate) fn restore(self, shared: Shared) -> Result<Fitted> {
        let Self {
            covariance: Some(shape),
            covariances: Some(covariances),
            precisions_cholesky: Some(factors),
        } = &self
        else {
            return Err(Error::BadModel(text!(saved::gaussians)));
        };
        let (k, all) = (shared.means.len(), shared.means[0].len());
        let columns = varying(&shared).map_err(Error::of_field("ignoredColumns"))?;
        let read = |name, array| shape.unpack(array, k, all).map_err(Error::of_field(name));
        let (form, size, factors) = (shape.form(), columns.len(), read("precisionsCholesky", factors)?);
        let (mut spreads, mut given) = (vec![], vec![]);
        for (factor, saved) in factors.iter().zip(read("covariances", covariances)?) {
            let whitener = form.build(size, &|i, j| form.entry(factor, all, columns[j], columns[i]));
            let spread = Spread { form, whitener, floored: false };
            let saved = form.build(size, &|i, j| form.entry(&saved, all, columns[i], columns[j]));
            if !is_whitener_of(&spread, &saved) {
                return Err(Error::BadModel(text!(saved::factors)));
            }
            spreads.push(spread);
            given.push(saved);
        }
        let mut fitted = Fitted::new(*shape, columns, shared.means, spreads);
        fitted.given = Some(given);
        Ok(fitted)
    }
}

fn is_whitener_of(spread: &Spread, covariance: &[f64]) -> bool {
    let (form, size) = (spread.form, spread.size());
    let above_diagonal = |i, j| if j > i { form.entry(&spread.whitener, size, i, j) } else { 0.0 };
    if spread.diagonal().any(|pivot| pivot <= 0.0)
        || form.build(size, &above_diagonal).iter().any(|&x| x != 0.0)
    {
        return false;
    }
    let own = spread.covariance();
    let deviation = |i| form.entry(&own, size, i, i).sqrt();
    let gap = |i, j| {
        (form.entry(&own, size, i, j) - form.entry(covariance, size, i, j)) / deviation(i) / deviation(j)
    };
    form.build(size, &gap).iter().all(|gap| gap.abs() < 1e-9)
}
