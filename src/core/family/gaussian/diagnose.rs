//! What is wrong with the rows, as far as a fit shows it.

use std::sync::Arc;

use super::density::Gaussians;
use super::spread::{Form, Spread};
use super::structure::Part;
use super::{Bells, Gaussian};
use crate::Warning;
use crate::em::{Assignment, Posterior};
use crate::math::BLOCK;

/// A value is far if it lies this many standard units from its column's median. The unit is in doubt when there are
/// few rows, so with this many it must lie twice as far.
const FAR: f64 = 8.0;
const FEW_ROWS: f64 = 30.0;

/// A direction rests on the floor if that makes up this much of its variance. The sum over some columns is tested.
const RESTS: f64 = 0.5;

impl Bells {
    pub(super) fn far_values(&self, weights: &[f64]) -> Vec<Warning> {
        let in_column = |j| self.family.far_values(weights, &self.gaussians, j);
        let mut far_values: Vec<Warning> = (0..self.family.floors.len()).flat_map(in_column).collect();
        // A marker across a whole row is one fault.
        far_values.dedup_by_key(|far| (far.subject().row, far.subject().value));
        far_values
    }

    /// The `far_values`, and what they do not explain.
    pub fn diagnose(&self, weights: &[f64], far_values: Vec<Warning>) -> Vec<Warning> {
        let mut warnings = far_values.clone();
        let sparse = self.sparsest_columns(weights);
        for (component, weight) in weights.iter().enumerate() {
            if let Some(&Some(column)) = sparse.get(component) {
                warnings.push(Warning::FewValues { component, column });
                continue;
            }
            let count = weight * self.family.all.total();
            let is_explained = far_values.iter().any(|far| far.component() == Some(component));
            match self.family.narrowness(&self.gaussians, component, count) {
                Some(Warning::Rounded { .. }) if is_explained => {}
                warning => {
                    warnings.extend(warning.filter(|warning| count >= 0.5 && !warnings.contains(warning)))
                }
            }
        }
        warnings
    }

    /// For each component, the column in which it has the fewest values, if gaps leave too few to say how that varies.
    fn sparsest_columns(&self, weights: &[f64]) -> Vec<Option<usize>> {
        let (all, size) = (&self.family.all, self.family.floors.len());
        if !all.points().has_gaps() {
            return vec![];
        }
        let scorer = self.gaussians.scorer(all.points().clone());
        let mut posterior = Posterior::new(scorer, weights, all.row_count(), Assignment::Hard);
        let mut seen = vec![vec![0.0; size]; weights.len()];
        for block in 0..posterior.block_count() {
            for (seen, &shares) in seen.iter_mut().zip(posterior.weighted(block, all.weights()).1) {
                seen.iter_mut()
                    .zip(all.points().block(block))
                    .for_each(|(seen, x)| *seen += (shares - shares * x.gaps()).sum());
            }
        }
        let needed = if self.family.form() == Form::Matrix { size as f64 + 1.0 } else { 2.0 };
        let sparsest = |((seen, weight), spread): ((&Vec<f64>, &f64), &Spread)| {
            let j = (0..size).min_by(|&a, &b| seen[a].total_cmp(&seen[b]))?;
            (spread.floored && seen[j] <= needed && seen[j] < 0.5 * weight * all.total())
                .then(|| all.units.columns[j])
        };
        seen.iter().zip(weights).zip(&self.gaussians.spreads).map(sparsest).collect()
    }
}

impl Gaussian {
    /// Why a component with `count` rows rests on the floor, if it does.
    fn narrowness(
        &self,
        Gaussians { means, spreads }: &Gaussians,
        component: usize,
        count: f64,
    ) -> Option<Warning> {
        let (spread, size) = (Some(&spreads[component]).filter(|spread| spread.floored)?, self.floors.len());
        let needed = if spread.form == Form::Matrix { size + 1 } else { 1 };
        let is_shared = self.covariance.structure().parameters(Part::Varying, size) == 0;
        let rows = if is_shared { self.all.total() } else { count.round() };
        if rows <= needed as f64 {
            return Some(Warning::Collapsed { component });
        }
        let shares: Vec<f64> =
            spread.precisions().zip(&*self.floors).map(|(precision, floor)| precision * floor).collect();
        let (rounded, others): (Vec<usize>, Vec<usize>) = (0..size).partition(|&j| self.is_rounding(j));
        let largest =
            |columns: &[usize]| columns.iter().copied().max_by(|&a, &b| shares[a].total_cmp(&shares[b]));
        if others.iter().map(|&j| shares[j]).sum::<f64>() < RESTS
            && let Some(j) = largest(&rounded)
        {
            return Some(Warning::Rounded { column: self.all.units.columns[j] });
        }
        let j = largest(&others)?;
        let column = self.all.units.columns[j];
        if RESTS * spread.variance(j) > self.floors[j] {
            return Some(Warning::DependentColumn { component, column });
        }
        // Under a high floor, the rows may be narrow without being equal.
        let is_on_mean = |value: f64| (value - means[component][j]).abs() <= 1e-9 * value.abs().max(1.0);
        let on_mean = self.all.values(j).only(&is_on_mean);
        Some(match on_mean.total() >= 0.5 * count {
            true => Warning::SameValue {
                component,
                column,
                value: self.all.units.as_typed(j, on_mean.values.first().copied()?),
            },
            false => Warning::Collapsed { component },
        })
    }

    /// The farthest value at each end of a column, if it and those near it take a component or make up most of
    /// one's variance. A far group of different values, with rows enough for a component, is just a group.
    fn far_values(&self, weights: &[f64], components: &Arc<Gaussians>, j: usize) -> Vec<Warning> {
        let far = FAR * (1.0 + FEW_ROWS / self.all.total());
        let values = if self.all.units.reaches[j] > far { self.all.points().column(j) } else { vec![] };
        let at_end = |side: f64| {
            let seen = (0..values.len()).rev().filter(|&row| !values[row].is_nan());
            let row = seen.max_by(|&a, &b| (side * values[a]).total_cmp(&(side * values[b])))?;
            let (farthest, own_scale) =
                (values[row], self.all.units.own_scales[j] / self.all.units.scales[j]);
            // A flag is not far, however rare: its two values are one step apart.
            if side * farthest < far * own_scale.max((12.0 * self.grain().rounding[j]).sqrt()) {
                return None;
            }
            // The end of a long tail is not far from the other values.
            if values.iter().any(|value| (0.3..=0.5).contains(&(value / farthest))) {
                return None;
            }
            let scorer = components.scorer(self.all.points().clone());
            let mut posterior = Posterior::new(scorer, weights, self.all.row_count(), Assignment::Hard);
            let component = posterior.block(row / BLOCK).labels().nth(row % BLOCK)?;
            let count = weights[component] * self.all.total();
            let (mean, spread) = (components.means[component][j], &components.spreads[component]);
            let far = self.all.values(j).only(&|value| value / farthest > 0.5);

            let is_one_value = far.values.iter().all(|&value| value == farthest);
            let takes = far.total() > 0.5 * count && (is_one_value || far.total() < 3.0);
            let squares = far.sum(&|value| (value - mean).powi(2));
            let variance = spread.variance(j);
            let distorts =
                far.total() < 0.5 * count && squares > 0.5 * count * variance && mean / farthest < 0.25;
            let (column, value) = (self.all.units.columns[j], self.all.units.as_typed(j, farthest));
            let row = self.all.weights().map_or(row, |weights| weights.origin(row));
            (takes || distorts).then_some(Warning::FarValue { component, row, column, value })
        };
        [-1.0, 1.0].into_iter().filter_map(at_end).collect()
    }

    /// Whether a column's floor is the variance of its rounding.
    fn is_rounding(&self, j: usize) -> bool {
        matches!(self.floor, super::Floor::Grain) && self.floors[j] > self.grain().least[j]
    }
}
