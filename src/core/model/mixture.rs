//! A fitted mixture, and what it says about rows.

use std::any::Any;
use std::fmt;
use std::sync::Arc;

use crate::data::table::check_size;
use crate::data::{Cell, Gaps, Input, Table, limits};
use crate::em::posterior::Block;
use crate::em::{Assignment, Model, Posterior};
use crate::family::gaussian;
use crate::math::random::{Random, running_totals};
use crate::{Error, Result, Warning};

/// A fitted mixture. Everything is in the units of the data.
///
/// ```
/// let heights = [[152.0], [160.0], [157.0], [163.0], [181.0], [178.0], [188.0], [184.0]];
/// let model = mixscope::Em::gaussian(2).fit(&heights)?;
///
/// let shares = model.predict_proba(&[[170.0]])?;
/// assert!((shares[0] + shares[1] - 1.0).abs() < 1e-12);
/// assert_eq!(model.sample(100, 0)?.labels.len(), 100);
/// # Ok::<(), mixscope::Error>(())
/// ```
#[derive(Clone)]
pub struct Mixture {
    pub(crate) weights: Vec<f64>,
    pub(crate) model: Arc<dyn Model>,
    pub(crate) allows_missing: bool,
    pub(crate) total_weight: f64,
    pub(crate) log_likelihood: f64,
    pub(crate) objective: f64,
    pub(crate) iterations: usize,
    pub(crate) converged: bool,
    pub(crate) warnings: Vec<Warning>,
}

/// Rows drawn from a mixture.
#[derive(Clone, Debug, PartialEq)]
pub struct Sample {
    /// The rows, one after another.
    pub values: Vec<f64>,
    /// The component that made each row.
    pub labels: Vec<usize>,
}

impl Mixture {
    /// The number of components.
    pub fn k(&self) -> usize {
        self.weights.len()
    }

    /// The number of columns in a row.
    pub fn column_count(&self) -> usize {
        self.means()[0].len()
    }

    /// πₖ, the share of rows that each component makes.
    pub fn weights(&self) -> &[f64] {
        &self.weights
    }

    /// μₖ. For bits it is the chance of a 1, for counts the rate, and for categories the index of the likeliest.
    pub fn means(&self) -> &[Vec<f64>] {
        self.model.means()
    }

    /// Σₖ for each component, as a row-major D × D matrix whatever the covariance shape. For Student components
    /// it is the scale matrix, and for categories 0.
    pub fn covariances(&self) -> impl Iterator<Item = Vec<f64>> {
        let columns = Vec::from_iter(0..self.column_count());
        (0..self.k()).map(move |component| self.model.covariance_among(component, &columns))
    }

    /// The covariances of Gaussian or Student components, in the layout of the saved form.
    pub fn covariances_in_layout(&self) -> Option<crate::Array> {
        self.model.covariances()
    }

    /// The categories of a column, if it is categorical.
    pub fn categories(&self, column: usize) -> Option<&[Cell]> {
        Some((column < self.column_count()).then(|| self.model.categories(0, column))??.0)
    }

    /// One component's chance of each of them.
    pub fn probabilities(&self, component: usize, column: usize) -> Option<&[f64]> {
        Some(self.has(component, column).then(|| self.model.categories(component, column))??.1)
    }

    /// One component's ν, if the column is a Student one.
    pub fn degrees_of_freedom(&self, component: usize, column: usize) -> Option<f64> {
        self.has(component, column).then(|| self.model.degrees_of_freedom(component, column))?
    }

    fn has(&self, component: usize, column: usize) -> bool {
        component < self.k() && column < self.column_count()
    }

    /// The number of rows that it was fitted to, each counted by its weight, and rounded.
    pub fn row_count(&self) -> usize {
        self.total_weight.round() as usize
    }

    /// The columns that were constant in training. They count in no likelihood and no prediction.
    pub fn ignored_columns(&self) -> Vec<usize> {
        self.model.ignored_columns()
    }

    /// Σₙ ln p(xₙ) over the training rows, for these very parameters.
    pub fn log_likelihood(&self) -> f64 {
        self.log_likelihood
    }

    /// What EM raises: the log-likelihood, plus the smoothing term for bits and categories.
    pub fn objective(&self) -> f64 {
        self.objective
    }

    /// The number of free parameters, counted as scikit-learn counts them.
    pub fn parameter_count(&self) -> usize {
        self.model.parameter_count() + self.k() - 1
    }

    /// The Bayesian information criterion on the training rows. Lower is better.
    pub fn bic(&self) -> f64 {
        self.parameter_count() as f64 * self.total_weight.max(1.0).ln() - 2.0 * self.log_likelihood
    }

    /// Akaike's information criterion on the training rows. Lower is better.
    pub fn aic(&self) -> f64 {
        2.0 * self.parameter_count() as f64 - 2.0 * self.log_likelihood
    }

    /// The number of M steps that led here.
    pub fn iterations(&self) -> usize {
        self.iterations
    }

    /// Whether the run stopped because the objective had stopped rising.
    pub fn converged(&self) -> bool {
        self.converged
    }

    /// Reasons to look twice at this fit.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    /// The most responsible component for each row.
    pub fn predict(&self, rows: &dyn Table) -> Result<Vec<usize>> {
        let mut labels = vec![];
        self.for_each_block(rows, Assignment::Hard, &mut |block| labels.extend(block.labels()))?;
        Ok(labels)
    }

    /// The responsibilities: K shares for each row, one row after another.
    pub fn predict_proba(&self, rows: &dyn Table) -> Result<Vec<f64>> {
        limits::SHARES.check(&[rows.row_count(), self.k()])?;
        let mut shares = vec![];
        self.for_each_block(rows, Assignment::Soft, &mut |block| block.append_shares(&mut shares))?;
        Ok(shares)
    }

    /// ln p(x) for each row.
    pub fn score_samples(&self, rows: &dyn Table) -> Result<Vec<f64>> {
        let mut scores = vec![];
        self.for_each_block(rows, Assignment::Soft, &mut |block| {
            scores.extend((0..block.row_count).map(|row| block.log_densities.of_row(row)));
        })?;
        Ok(scores)
    }

    /// Draws rows: for each, a component by its weight, and then a row from that component. If the categories are
    /// words, use [`Mixture::sample_cells`].
    pub fn sample(&self, count: usize, seed: u64) -> Result<Sample> {
        let Sample { values, labels } = self.sample_coded(count, seed)?;
        Ok(Sample { values: self.to_numbers(values)?, labels })
    }

    /// Like [`Mixture::sample`], for any categories: the rows one after another, and their labels.
    pub fn sample_cells(&self, count: usize, seed: u64) -> Result<(Vec<Cell>, Vec<usize>)> {
        self.sample_coded(count, seed).map(|sample| (self.to_cells(&sample.values), sample.labels))
    }

    /// A category is given by its index.
    #[doc(hidden)]
    pub fn sample_coded(&self, count: usize, seed: u64) -> Result<Sample> {
        let Some(gaussians) = (&*self.model as &dyn Any).downcast_ref::<gaussian::Fitted>() else {
            return self.sample_row_by_row(count, seed);
        };
        let (mut sample, totals) = (self.blank_sample(count)?, running_totals(&self.weights));
        let mut choose = |random: &mut Random| {
            let component = random.weighted_index(&totals);
            sample.labels.push(component);
            component
        };
        gaussians.draw_rows(&mut choose, &mut Random::new(seed), &mut sample.values);
        Ok(sample)
    }

    /// The plain way, for any family. The figures draw by it, so their links depend on what it gives for a seed.
    #[doc(hidden)]
    pub fn sample_row_by_row(&self, count: usize, seed: u64) -> Result<Sample> {
        let mut sample = self.blank_sample(count)?;
        let (mut random, totals) = (Random::new(seed), running_totals(&self.weights));
        for row in sample.values.chunks_exact_mut(self.column_count()) {
            let component = random.weighted_index(&totals);
            self.model.draw(component, &mut random, row);
            sample.labels.push(component);
        }
        Ok(sample)
    }

    fn blank_sample(&self, count: usize) -> Result<Sample> {
        limits::ROWS.check(&[count])?;
        limits::NUMBERS.check(&[count, self.column_count()])?;
        Ok(Sample { values: vec![0.0; count * self.column_count()], labels: vec![] })
    }

    /// Applies Bayes' rule to the rows, in order.
    #[doc(hidden)]
    pub fn for_each_block(
        &self,
        rows: &dyn Table,
        assignment: Assignment,
        visit: &mut dyn FnMut(&Block),
    ) -> Result<()> {
        self.check_columns(rows)?;
        let gaps = if self.allows_missing { Gaps::Scored } else { Gaps::Refused };
        let mut posterior = self.posterior(Input::new(rows, gaps), assignment)?;
        for block in 0..posterior.block_count() {
            visit(&posterior.block(block));
        }
        Ok(())
    }

    pub(crate) fn posterior(&self, input: Input, assignment: Assignment) -> Result<Posterior<'static>> {
        Ok(Posterior::new(self.model.scorer(input)?, &self.weights, input.row_count(), assignment))
    }

    pub(crate) fn check_columns(&self, rows: &dyn Table) -> Result<()> {
        check_size(rows, &limits::BITS)?;
        match (rows.column_count(), self.column_count()) {
            (found, expected) if found != expected => Err(Error::WrongColumns { found, expected }),
            _ => Ok(()),
        }
    }
}

impl fmt::Debug for Mixture {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter
            .debug_struct("Mixture")
            .field("weights", &self.weights)
            .field("means", &self.means())
            .field("log_likelihood", &self.log_likelihood)
            .field("warnings", &self.warnings)
            .finish_non_exhaustive()
    }
}
