//! Fitted Gaussians, in the user's units.

use std::borrow::Cow;

use super::Covariance;
use super::condition::Split;
use super::density::{GaussianScorer, Gaussians};
use super::spread::{Form, Spread};
use crate::data::{Array, Points, Table};
use crate::em::{Completion, Model, Scorer};
use crate::family::Shared;
use crate::math::random::Random;
use crate::{Error, Message, Result};

pub struct Fitted {
    pub(super) covariance: Covariance,
    /// The columns that varied in training. The others count in no density.
    columns: Vec<usize>,
    /// Over all columns.
    means: Vec<Vec<f64>>,
    /// Over the varying columns.
    pub(super) gaussians: Gaussians,
    /// The covariances as a caller or a file gave them. Working them out again would change their last digits.
    pub(super) given: Option<Vec<Vec<f64>>>,
}

impl Fitted {
    pub(super) fn new(
        covariance: Covariance,
        columns: Vec<usize>,
        means: Vec<Vec<f64>>,
        spreads: Vec<Spread>,
    ) -> Self {
        let varying = means.iter().map(|mean| columns.iter().map(|&column| mean[column]).collect()).collect();
        Self { covariance, columns, means, gaussians: Gaussians { means: varying, spreads }, given: None }
    }

    /// Gaussians with a caller's numbers.
    pub(super) fn given(shape: Covariance, shared: Shared, covariances: &Array) -> Result<Self> {
        let (k, all, form) = (shared.means.len(), shared.means[0].len(), shape.form());
        let columns = varying(&shared).map_err(Error::of_option("ignoredColumns"))?;
        let given = shape
            .read(covariances, k, all, &columns, &vec![1.0; all])
            .map_err(Error::of_option("covariances"))?;
        let spreads = given.iter().flat_map(|covariance| Spread::exact(form, covariance)).collect();
        Ok(Self { given: Some(given), ..Self::new(shape, columns, shared.means, spreads) })
    }

    /// In scikit-learn's layout for the shape.
    pub fn covariances(&self) -> Array {
        self.in_layout(&|k| self.own_covariance(k))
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

    pub(super) fn in_layout(&self, matrix_of: &dyn Fn(usize) -> Vec<f64>) -> Array {
        let shape = self.covariance;
        let widen =
            |k: usize| self.over_all_columns(shape.form(), self.gaussians.spreads[k].form, &matrix_of(k));
        let matrices: Vec<_> = (0..self.means.len()).map(widen).collect();
        shape.pack(&matrices, self.means[0].len())
    }
}

/// The columns that are not ignored, or what is wrong with the list of those that are.
pub(super) fn varying(
    Shared { means, ignored_columns }: &Shared,
) -> std::result::Result<Vec<usize>, Message> {
    let columns: Vec<usize> =
        (0..means[0].len()).filter(|column| !ignored_columns.contains(column)).collect();
    let is_whole = columns.len() + ignored_columns.len() == means[0].len();
    is_whole.then_some(columns).ok_or_else(|| text!(option::ignored_columns))
}

impl Model for Fitted {
    fn means(&self) -> &[Vec<f64>] {
        &self.means
    }

    fn covariance(&self, component: usize) -> Vec<f64> {
        let spread = &self.gaussians.spreads[component];
        self.over_all_columns(Form::Matrix, spread.form, &self.own_covariance(component))
    }

    fn parameter_count(&self) -> usize {
        self.covariance.parameter_count(self.means.len(), self.columns.len())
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
}
