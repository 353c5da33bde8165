//! What is wrong with the rows, as far as a fit shows it.

use std::borrow::Cow;

use super::Gaussian;
use super::density::{GaussianScorer, Gaussians};
use super::spread::Form;
use crate::Warning;
use crate::em::{Assignment, Posterior};
use crate::math::BLOCK;

/// A value is far if it lies this many standard units from its column's median. The unit is in doubt when there are
/// few rows, so with this many it must lie twice as far.
const FAR: f64 = 8.0;
const FEW_ROWS: f64 = 30.0;

/// A direction rests on the floor if that makes up this much of its variance. The sum over some columns is tested.
const RESTS: f64 = 0.5;

impl Gaussian {
    pub(super) fn diagnose(&self, weights: &[f64], components: &Gaussians) -> Vec<Warning> {
        let mut far_values: Vec<Warning> =
            (0..self.floors.len()).flat_map(|j| self.far_values(weights, components, j)).collect();
        // A marker across a whole row is one fault.
        far_values.dedup_by_key(|far| (far.subject().row, far.subject().value));
        let mut warnings = far_values.clone();
        for (component, weight) in weights.iter().enumerate() {
            let count = weight * self.all.row_count() as f64;
            let is_explained = far_values.iter().any(|far| far.component() == Some(component));
            match self.narrowness(components, component, count) {
                Some(Warning::Rounded { .. }) if is_explained => {}
                warning => {
                    warnings.extend(warning.filter(|warning| count >= 0.5 && !warnings.contains(warning)))
                }
            }
        }
        warnings
    }

    /// Why a component with `count` rows rests on the floor, if it does.
    fn narrowness(
        &self,
        Gaussians { means, spreads }: &Gaussians,
        component: usize,
        count: f64,
    ) -> Option<Warning> {
        let (spread, size) = (Some(&spreads[component]).filter(|spread| spread.floored)?, self.floors.len());
        let needed = if spread.form == Form::Matrix { size + 1 } else { 1 };
        let rows = if self.covariance == super::Covariance::Tied {
            self.all.row_count() as f64
        } else {
            count.round()
        };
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
        let (j, covariance) = (largest(&others)?, spread.covariance());
        let column = self.all.units.columns[j];
        if RESTS * spread.form.entry(&covariance, size, j, j) > self.floors[j] {
            return Some(Warning::DependentColumn { component, column });
        }
        // Under a high floor, the rows may be narrow without being equal.
        let is_on_mean = |value: &f64| (value - means[component][j]).abs() <= 1e-9 * value.abs().max(1.0);
        let values: Vec<f64> = self.all.points().column(j).into_iter().filter(is_on_mean).collect();
        Some(match values.len() as f64 >= 0.5 * count {
            true => Warning::SameValue {
                component,
                column,
                value: self.all.units.as_typed(j, values.first().copied()?),
            },
            false => Warning::Collapsed { component },
        })
    }

    /// The farthest value at each end of a column, if it and those near it take a component or make up most of
    /// one's variance. A far group of different values, with rows enough for a component, is just a group.
    fn far_values(&self, weights: &[f64], components: &Gaussians, j: usize) -> Vec<Warning> {
        let far = FAR * (1.0 + FEW_ROWS / self.all.row_count() as f64);
        let values = if self.all.units.reaches[j] > far { self.all.points().column(j) } else { vec![] };
        let at_end = |side: f64| {
            let row =
                (0..values.len()).rev().max_by(|&a, &b| (side * values[a]).total_cmp(&(side * values[b])))?;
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
            let scorer = Box::new(GaussianScorer::new(components, Cow::Borrowed(self.all.points())));
            let mut posterior = Posterior::new(scorer, weights, self.all.row_count(), Assignment::Hard);
            let component = posterior.block(row / BLOCK).labels().nth(row % BLOCK)?;
            let (count, size) = (weights[component] * self.all.row_count() as f64, self.floors.len());
            let (mean, spread) = (components.means[component][j], &components.spreads[component]);
            let far: Vec<f64> = values.iter().copied().filter(|value| value / farthest > 0.5).collect();

            let is_one_value = far.iter().all(|&value| value == farthest);
            let takes = far.len() as f64 > 0.5 * count && (is_one_value || far.len() < 3);
            let squares: f64 = far.iter().map(|value| (value - mean).powi(2)).sum();
            let variance = spread.form.entry(&spread.covariance(), size, j, j);
            let distorts = (far.len() as f64) < 0.5 * count
                && squares > 0.5 * count * variance
                && mean / farthest < 0.25;
            let (column, value) = (self.all.units.columns[j], self.all.units.as_typed(j, farthest));
            (takes || distorts).then_some(Warning::FarValue { component, row, column, value })
        };
        [-1.0, 1.0].into_iter().filter_map(at_end).collect()
    }

    /// Whether a column's floor is the variance of its rounding.
    fn is_rounding(&self, j: usize) -> bool {
        matches!(self.floor, super::Floor::Grain) && self.floors[j] > super::DEFAULT_FLOOR
    }
}
