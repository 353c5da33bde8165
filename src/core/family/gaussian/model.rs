//! Fitted Gaussians, in the user's units.

use std::sync::Arc;

use super::Covariance;
use super::density::Gaussians;
use super::spread::{Form, Spread};
use crate::data::{Array, Input, Points};
use crate::em::{Model, Placed, Scorer};
use crate::family::{Shared, required};
use crate::math::random::Random;
use crate::math::{BLOCK, Lanes};
use crate::{Error, Message, Result};

/// Given covariances have a structure if they are this near to it, in units of their deviations. Typed ones have few digits.
const NEAR_STRUCTURE: f64 = 2e-3;

pub struct Fitted {
    pub(super) covariance: Covariance,
    /// The columns that varied in training. The others count in no density.
    pub(crate) columns: Vec<usize>,
    /// Over all columns.
    means: Vec<Vec<f64>>,
    /// Over the varying columns.
    pub(crate) gaussians: Arc<Gaussians>,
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
        Self {
            covariance,
            columns,
            means,
            gaussians: Gaussians { means: varying, spreads }.into(),
            given: None,
        }
    }

    /// Gaussians with a caller's numbers.
    pub(crate) fn given(shape: Covariance, shared: Shared, covariances: Option<&Array>) -> Result<Self> {
        let covariances = required("covariances", covariances)?;
        let (k, all, form) = (shared.means.len(), shared.means[0].len(), shape.form());
        let columns = varying(&shared).map_err(Error::of_option("ignoredColumns"))?;
        let given = shape
            .read(covariances, k, all, &columns, &vec![1.0; all])
            .map_err(Error::of_option("covariances"))?;
        let spreads = given.iter().flat_map(|covariance| Spread::exact(form, covariance)).collect();
        let fitted = Self { given: Some(given), ..Self::new(shape, columns, shared.means, spreads) };
        match shape.is_scikit_learns() || fitted.has_structure(covariances) {
            true => Ok(fitted),
            false => Err(Error::option("covariances", text!(option::structure, name = shape.letters()))),
        }
    }

    /// Whether the K × D × D matrices that it was given have its structure.
    fn has_structure(&self, covariances: &Array) -> bool {
        let (k, all, size, form) =
            (self.means.len(), self.means[0].len(), self.columns.len(), self.covariance.form());
        let own: Vec<_> = (0..k).map(|k| self.own_covariance(k)).collect();
        let least = self
            .gaussians
            .spreads
            .iter()
            .map(|spread| spread.precisions().sum::<f64>().recip())
            .fold(f64::MAX, f64::min);
        let Ok((nearest, _)) = self.covariance.nearest(own, &vec![0.1 * least; size]) else { return false };
        let given = covariances.flatten(&[k, all, all]).unwrap_or_default();
        given.chunks(all * all).zip(nearest.iter().map(Spread::covariance)).all(|(given, nearest)| {
            let entry = |i: usize, j: usize| given[self.columns[i] * all + self.columns[j]];
            let gap = |i, j| {
                (entry(i, j) - form.entry(&nearest, size, i, j)) / entry(i, i).sqrt() / entry(j, j).sqrt()
            };
            Form::Matrix.build(size, &gap).iter().all(|gap| gap.abs() < NEAR_STRUCTURE)
        })
    }

    /// New rows, in the columns that count.
    pub(crate) fn read(&self, input: Input) -> Result<Arc<Points>> {
        let mut points = Points::read(input)?;
        points.keep_columns(&self.columns);
        Ok(points.into())
    }

    /// Draws one row, this many times as far from the mean as a Gaussian would.
    pub(crate) fn draw_wider(&self, component: usize, width: f64, random: &mut Random, row: &mut [f64]) {
        let noise = &mut row[..self.columns.len()];
        noise.fill_with(|| width * random.normal());
        self.gaussians.spreads[component].colour(noise);
        // From the back, so that each number is read before its place is taken.
        let mut varying = self.columns.iter().enumerate().rev().peekable();
        for (column, mean) in self.means[component].iter().enumerate().rev() {
            row[column] = mean + varying.next_if(|(_, own)| **own == column).map_or(0.0, |(at, _)| row[at]);
        }
    }

    /// Fills `values` with rows, each from the component that `choose` gives. Each row's noise is drawn in its turn, so a
    /// longer sample begins with a shorter one. It then waits until its component has a block of them.
    pub(crate) fn draw_rows(
        &self,
        choose: &mut dyn FnMut(&mut Random) -> usize,
        random: &mut Random,
        values: &mut [f64],
    ) {
        let (width, varying) = (self.means[0].len(), self.columns.len());
        let (mut waiting, mut block) = (vec![vec![]; self.means.len()], vec![Lanes::ZERO; varying]);
        for start in (0..values.len()).step_by(width) {
            let component = choose(random);
            random.fill_normal(&mut values[start..][..varying]);
            let starts = &mut waiting[component];
            starts.push(start);
            if starts.len() == BLOCK {
                self.shape_noise(component, starts, &mut block, values);
                starts.clear();
            }
        }
        for (component, starts) in waiting.iter().enumerate().filter(|(_, starts)| !starts.is_empty()) {
            self.shape_noise(component, starts, &mut block, values);
        }
    }

    /// Replaces the noise z in the rows that begin at `starts` by μ + W⁻¹z.
    #[inline(never)]
    fn shape_noise(&self, component: usize, starts: &[usize], block: &mut [Lanes], values: &mut [f64]) {
        let mean = &self.means[component];
        for (lane, &start) in (0..BLOCK).zip(starts) {
            block.iter_mut().zip(&values[start..]).for_each(|(own, &noise)| own.rows_mut()[lane] = noise);
        }
        self.gaussians.spreads[component].colour(block);
        for (lane, &start) in (0..BLOCK).zip(starts) {
            let row = &mut values[start..][..mean.len()];
            if block.len() < mean.len() {
                row.copy_from_slice(mean);
            }
            for (own, &column) in block.iter().zip(&self.columns) {
                row[column] = mean[column] + own.rows()[lane];
            }
        }
    }

    /// A component's matrix over the varying columns, as one over any `columns`, with zeros for the others.
    fn among(&self, columns: &[usize], target: Form, k: usize, matrix: &[f64]) -> Vec<f64> {
        let (form, mut places) = (self.gaussians.spreads[k].form, vec![]);
        columns.iter().for_each(|column| places.push(self.columns.binary_search(column).ok()));
        let entry = |i: usize, j: usize| {
            places[i].zip(places[j]).map_or(0.0, |(i, j)| form.entry(matrix, self.columns.len(), i, j))
        };
        target.build(columns.len(), &entry)
    }

    /// Over the varying columns, in its spread's form.
    fn own_covariance(&self, k: usize) -> Vec<f64> {
        self.given.as_ref().map_or_else(|| self.gaussians.spreads[k].covariance(), |given| given[k].clone())
    }

    pub(super) fn in_layout(&self, matrix_of: &dyn Fn(usize) -> Vec<f64>) -> Array {
        let (shape, all) = (self.covariance, Vec::from_iter(0..self.means[0].len()));
        let widen = |k: usize| self.among(&all, shape.form(), k, &matrix_of(k));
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

    fn variances(&self, component: usize) -> Vec<f64> {
        let all = Vec::from_iter(0..self.means[0].len());
        self.among(&all, Form::Diagonal, component, &self.own_covariance(component))
    }

    fn covariance_among(&self, component: usize, columns: &[usize]) -> Vec<f64> {
        self.among(columns, Form::Matrix, component, &self.own_covariance(component))
    }

    fn measured_columns(&self) -> Vec<usize> {
        self.columns.clone()
    }

    fn covariances(&self) -> Option<Array> {
        Some(self.in_layout(&|k| self.own_covariance(k)))
    }

    fn parameter_count(&self) -> usize {
        self.covariance.parameter_count(self.means.len(), self.columns.len())
    }

    fn ignored_columns(&self) -> Vec<usize> {
        (0..self.means[0].len()).filter(|column| self.columns.binary_search(column).is_err()).collect()
    }

    fn is_in_first_format(&self) -> bool {
        self.covariance.is_scikit_learns()
    }

    fn scorer(&self, input: Input) -> Result<Box<dyn Scorer>> {
        Ok(Box::new(Placed {
            scorer: self.gaussians.scorer(self.read(input)?),
            columns: self.columns.clone(),
        }))
    }

    fn draw(&self, component: usize, random: &mut Random, row: &mut [f64]) {
        self.draw_wider(component, 1.0, random, row);
    }
}
