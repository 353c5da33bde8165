//! Fitted Gaussians, in the user's units.

use std::borrow::Cow;

use super::Covariance;
use super::condition::Split;
use super::density::{GaussianScorer, Gaussians};
use super::spread::{Form, Spread};
use crate::data::{Array, Points, Table, limits};
use crate::em::Scorer;
use crate::family::{Completion, FamilyName, Model, Stored};
use crate::math::random::Random;
use crate::{Error, Result};

pub struct GaussianModel {
    covariance: Covariance,
    /// The columns that varied in training. The others count in no density.
    columns: Vec<usize>,
    /// Over all columns.
    means: Vec<Vec<f64>>,
    /// Over the varying columns.
    gaussians: Gaussians,
    /// The covariances as a caller or a file gave them. Working them out again would change their last digits.
    given: Option<Vec<Vec<f64>>>,
}

impl GaussianModel {
    pub(super) fn new(
        covariance: Covariance,
        columns: Vec<usize>,
        means: Vec<Vec<f64>>,
        spreads: Vec<Spread>,
    ) -> Self {
        let varying = means.iter().map(|mean| columns.iter().map(|&column| mean[column]).collect()).collect();
        Self { covariance, columns, means, gaussians: Gaussians { means: varying, spreads }, given: None }
    }

    /// Gaussians with a caller's numbers, or the name of the part at fault and its problem.
    pub fn given(
        shape: Covariance,
        means: Vec<Vec<f64>>,
        covariances: &Array,
        ignored: &[usize],
    ) -> std::result::Result<Self, (&'static str, String)> {
        let all = means[0].len();
        let columns = varying(all, ignored).map_err(|problem| ("ignoredColumns", problem))?;
        let covariances = shape
            .read(covariances, means.len(), all, &columns, &vec![1.0; all])
            .map_err(|problem| ("covariances", problem))?;
        let spreads = covariances
            .iter()
            .flat_map(|covariance| Spread::exact(shape.shape().form(), covariance))
            .collect();
        Ok(Self { given: Some(covariances), ..Self::new(shape, columns, means, spreads) })
    }

    /// The saved components, or what is wrong with them.
    pub fn restore(means: Vec<Vec<f64>>, stored: &Stored) -> std::result::Result<Self, String> {
        let (Some(covariance), Some(covariances), Some(factors)) =
            (stored.covariance, &stored.covariances, &stored.precisions_cholesky)
        else {
            return Err("it needs \"covariance\", \"covariances\" and \"precisionsCholesky\"".into());
        };
        let (shape, k, all) = (covariance.shape(), means.len(), means[0].len());
        limits::COLUMNS.check(&[all]).map_err(|_| "\"means\" has too many columns")?;
        let columns = varying(all, &stored.ignored_columns)
            .map_err(|problem| format!("\"ignoredColumns\" {problem}"))?;
        let read = |name: &str, array: &Array| -> std::result::Result<_, String> {
            let entries = array
                .expect_sizes(&shape.layout(k, all))
                .map_err(|problem| format!("\"{name}\" {problem}"))?;
            Ok(shape.unpack(&entries, k, all))
        };
        let (form, size) = (shape.form(), columns.len());
        let (mut spreads, mut given) = (vec![], vec![]);
        for (factor, saved) in
            read("precisionsCholesky", factors)?.iter().zip(read("covariances", covariances)?)
        {
            let whitener = form.build(size, &|i, j| form.entry(factor, all, columns[j], columns[i]));
            let spread = Spread { form, whitener, floored: false };
            let saved = form.build(size, &|i, j| form.entry(&saved, all, columns[i], columns[j]));
            if !is_whitener_of(&spread, &saved) {
                return Err(
                    "\"covariances\" and \"precisionsCholesky\" do not describe the same valid covariances"
                        .into(),
                );
            }
            spreads.push(spread);
            given.push(saved);
        }
        Ok(Self { given: Some(given), ..Self::new(covariance, columns, means, spreads) })
    }

    /// Spreads a matrix over the varying columns out over all of them, with zeros for the others.
    fn over_all_columns(&self, target: Form, form: Form, matrix: &[f64]) -> Vec<f64> {
        let place = |column: usize| self.columns.binary_search(&column).ok();
        let entry =
            |i, j| place(i).zip(place(j)).map_or(0.0, |(i, j)| form.entry(matrix, self.columns.len(), i, j));
        target.build(self.means[0].len(), &entry)
    }

    /// Over the varying columns, in its spread's form.
    fn own_covariance(&self, k: usize) -> Vec<f64> {
        self.given.as_ref().map_or_else(|| self.gaussians.spreads[k].covariance(), |given| given[k].clone())
    }

    fn in_layout(&self, matrix_of: &dyn Fn(usize) -> Vec<f64>) -> Array {
        let shape = self.covariance.shape();
        let widen =
            |k: usize| self.over_all_columns(shape.form(), self.gaussians.spreads[k].form, &matrix_of(k));
        let matrices: Vec<_> = (0..self.means.len()).map(widen).collect();
        Array::nest(&shape.pack(&matrices), &shape.layout(self.means.len(), self.means[0].len()))
    }
}

/// The columns that are not ignored, or what is wrong with the list of those that are.
fn varying(all: usize, ignored: &[usize]) -> std::result::Result<Vec<usize>, String> {
    let columns: Vec<usize> = (0..all).filter(|column| !ignored.contains(column)).collect();
    (columns.len() + ignored.len() == all)
        .then_some(columns)
        .ok_or_else(|| "must list columns of the model, once each".into())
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

impl Model for GaussianModel {
    fn means(&self) -> &[Vec<f64>] {
        &self.means
    }

    fn covariance(&self, component: usize) -> Vec<f64> {
        let spread = &self.gaussians.spreads[component];
        self.over_all_columns(Form::Matrix, spread.form, &self.own_covariance(component))
    }

    fn parameter_count(&self) -> usize {
        let (k, columns) = (self.means.len(), self.columns.len());
        k * columns + self.covariance.shape().parameter_count(k, columns)
    }

    fn ignored_columns(&self) -> Vec<usize> {
        (0..self.means[0].len()).filter(|column| self.columns.binary_search(column).is_err()).collect()
    }

    fn scorer(&self, table: &dyn Table) -> Result<Box<dyn Scorer + '_>> {
        let mut points = Points::read(table)?;
        points.keep_columns(&self.columns);
        Ok(Box::new(GaussianScorer::new(&self.gaussians, Cow::Owned(points))))
    }

    fn check_value(&self, row: usize, column: usize, value: f64) -> Result<()> {
        if value.is_finite() { Ok(()) } else { Err(Error::not_finite(row, column, value)) }
    }

    fn completion(&self, hidden: Vec<bool>) -> Completion<'_> {
        let (mut order, seen): (Vec<usize>, Vec<usize>) =
            (0..self.columns.len()).partition(|&i| hidden[self.columns[i]]);
        let hidden_count = order.len();
        order.extend(seen);
        let splits: Vec<_> =
            self.gaussians.spreads.iter().map(|spread| Split::new(spread, &order, hidden_count)).collect();
        let order: Vec<usize> = order.iter().map(|&i| self.columns[i]).collect();
        Box::new(move |component, row| {
            let mean = &self.means[component];
            (0..row.len()).filter(|&column| hidden[column]).for_each(|column| row[column] = mean[column]);
            let mut differences: Vec<f64> = order.iter().map(|&column| row[column] - mean[column]).collect();
            let log_density = splits[component].complete(&mut differences);
            for (&column, difference) in order[..hidden_count].iter().zip(differences) {
                row[column] += difference;
            }
            log_density
        })
    }

    fn draw(&self, component: usize, random: &mut Random, row: &mut [f64]) {
        let noise = &mut row[..self.columns.len()];
        noise.fill_with(|| random.normal());
        self.gaussians.spreads[component].colour(noise);
        // From the back, so that each number is read before its place is taken.
        let mut varying = self.columns.iter().enumerate().rev().peekable();
        for (column, mean) in self.means[component].iter().enumerate().rev() {
            row[column] = mean + varying.next_if(|(_, own)| **own == column).map_or(0.0, |(at, _)| row[at]);
        }
    }

    fn store(&self) -> Stored {
        let transposed = |k: usize| {
            let (Spread { form, whitener, .. }, size) = (&self.gaussians.spreads[k], self.columns.len());
            form.build(size, &|i, j| form.entry(whitener, size, j, i))
        };
        Stored {
            family: FamilyName::Gaussian,
            means: self.means.clone().into(),
            covariance: Some(self.covariance),
            covariances: Some(self.in_layout(&|k| self.own_covariance(k))),
            precisions_cholesky: Some(self.in_layout(&transposed)),
            ignored_columns: self.ignored_columns(),
        }
    }
}
