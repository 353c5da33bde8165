//! The options of a fit, and their checks.

use super::Mixture;
use super::prepared::Prepared;
use crate::data::table::check_size;
use crate::data::{Table, limits};
use crate::em::{Init, Job, Stop};
use crate::family::{Covariance, Kind, Options, Problem, bernoulli, gaussian};
use crate::search::Plan;
use crate::{Error, Result};

const MOST_STARTS: usize = 10_000;
const MOST_ITERATIONS: usize = 1_000_000;
const MOST_REGULARIZATION: f64 = 1e6;

/// The options of a fit.
///
/// ```
/// use mixscope::{Covariance, Em};
///
/// let rows = [[1.0, 1.2], [1.3, 0.9], [0.8, 1.0], [5.0, 5.3], [5.2, 4.8], [4.7, 5.1]];
/// let model = Em::gaussian(2).covariance(Covariance::Diag).seed(7).fit(&rows)?;
///
/// let labels = model.predict(&rows)?;
/// assert_eq!(labels[0], labels[2]);
/// assert_ne!(labels[0], labels[3]);
/// # Ok::<(), mixscope::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Em {
    pub(crate) family: &'static Kind,
    pub(crate) k: usize,
    pub(crate) covariance: Covariance,
    pub(crate) init: Init,
    pub(crate) seed: u64,
    pub(crate) starts: usize,
    pub(crate) max_iterations: usize,
    pub(crate) tolerance: f64,
    pub(crate) regularization: Option<f64>,
    pub(crate) ignored_columns: Vec<usize>,
}

impl Em {
    /// A mixture of `k` Gaussians, for rows of real numbers.
    pub fn gaussian(k: usize) -> Self {
        Self::of(&gaussian::KIND, k)
    }

    /// A mixture of `k` Bernoulli components, for rows of 0 and 1.
    pub fn bernoulli(k: usize) -> Self {
        Self::of(&bernoulli::KIND, k)
    }

    #[doc(hidden)]
    pub fn of(family: &'static Kind, k: usize) -> Self {
        Self {
            family,
            k,
            covariance: Covariance::Full,
            init: Init::KMeansPlusPlus,
            seed: 0,
            starts: 10,
            max_iterations: 1000,
            tolerance: 1e-6,
            regularization: None,
            ignored_columns: vec![],
        }
    }

    /// The shape of a Gaussian's covariance. The default is [`Covariance::Full`].
    pub fn covariance(self, covariance: Covariance) -> Self {
        Self { covariance, ..self }
    }

    /// Where runs start. The default is [`Init::KMeansPlusPlus`].
    pub fn init(self, init: Init) -> Self {
        Self { init, ..self }
    }

    /// Seeds every random choice. The default is 0.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// How many starts to search from. The default is 10. With 1 there is no search, only one run of plain EM.
    pub fn starts(self, starts: usize) -> Self {
        Self { starts, ..self }
    }

    /// The most iterations of one run. The default is 1000.
    pub fn max_iterations(self, max_iterations: usize) -> Self {
        Self { max_iterations, ..self }
    }

    /// A single run stops when the objective per row gains less than this, and a search when all the rows together
    /// gain less than ten times this. The default is 1e-6; 0 never stops early.
    pub fn tolerance(self, tolerance: f64) -> Self {
        Self { tolerance, ..self }
    }

    /// The floor on a covariance's eigenvalues in standard units (by default, each column's rounding sets it), or the
    /// pseudo-count for bits (default 0.1). 0 gives textbook EM.
    pub fn regularization(self, regularization: f64) -> Self {
        Self { regularization: Some(regularization), ..self }
    }

    /// The columns that count in no score, for a mixture that is given whole.
    pub fn ignored_columns(self, ignored_columns: Vec<usize>) -> Self {
        Self { ignored_columns, ..self }
    }

    /// The number of components.
    pub fn k(&self) -> usize {
        self.k
    }

    /// Fits the mixture.
    pub fn fit(&self, rows: &dyn Table) -> Result<Mixture> {
        self.job(rows)?.finish()
    }

    /// Reads the rows, and returns the fit as a job that can report progress or be dropped half-way.
    ///
    /// ```
    /// let rows = [[0.1], [0.3], [0.2], [4.0], [4.4], [4.1]];
    /// let mut job = mixscope::Em::gaussian(2).job(&rows)?;
    /// let model = loop {
    ///     match job.advance() {
    ///         Some(result) => break result?,
    ///         None => println!("{:?}", job.progress()),
    ///     }
    /// };
    /// assert!(model.converged());
    /// # Ok::<(), mixscope::Error>(())
    /// ```
    pub fn job(&self, rows: &dyn Table) -> Result<Job<Result<Mixture>>> {
        Ok(self.prepare(rows, &mut None)?.fit(|mixture, _| mixture))
    }

    /// Checks the options.
    pub(crate) fn plan(&self) -> Result<Plan> {
        if self.k == 0 {
            return Err(Error::option("k", text!(option::at_least_one)));
        }
        limits::COMPONENTS.check(&[self.k])?;
        check_range("starts", self.starts as f64, 1.0, MOST_STARTS as f64)?;
        check_range("maxIterations", self.max_iterations as f64, 0.0, MOST_ITERATIONS as f64)?;
        check_range("regularization", self.regularization.unwrap_or(0.0), 0.0, MOST_REGULARIZATION)?;
        if !(self.tolerance >= 0.0 && self.tolerance.is_finite()) {
            return Err(Error::option("tolerance", text!(option::not_negative)));
        }
        (self.family.check)(&self.for_family(), 0)?;
        // One component has one maximum, whatever the start.
        let one_start = self.k == 1 || matches!(self.init, Init::Given(_));
        let stop = Stop { max_iterations: self.max_iterations, tolerance: self.tolerance };
        Ok(Plan {
            k: self.k,
            init: self.init.clone(),
            seed: self.seed,
            starts: if one_start { 1 } else { self.starts },
            stop,
        })
    }

    pub(crate) fn for_family(&self) -> Options {
        let Self { k, covariance, regularization, .. } = *self;
        Options { k, covariance, regularization, is_search: self.starts > 1 }
    }

    /// Refuses bad options, and a fit that is past the limits, without reading a row.
    #[doc(hidden)]
    pub fn check(&self, rows: &dyn Table) -> Result<()> {
        self.plan()?;
        check_size(rows, self.family.cells)?;
        self.check_columns(rows.column_count())
    }

    pub(crate) fn check_columns(&self, columns: usize) -> Result<()> {
        limits::COLUMNS.check(&[columns])?;
        limits::MEANS.check(&[self.k, columns])?;
        (self.family.check)(&self.for_family(), columns)
    }

    /// Checks the rows and lays them out, unless they are `laid_out` already, for options that differ only in K.
    pub(crate) fn prepare(&self, rows: &dyn Table, laid_out: &mut Option<Problem>) -> Result<Prepared> {
        self.check(rows)?;
        if let Some(start) = self.whole_start() {
            return self.scored(start, rows).map(Prepared::Given);
        }
        let problem = laid_out.take().map_or_else(|| (self.family.prepare)(&self.for_family(), rows), Ok)?;
        laid_out.insert(problem.clone()).data.check_room_for(self.k)?;
        Ok(Prepared::Rows(problem, self.plan()?))
    }
}

fn check_range(name: &str, value: f64, least: f64, most: f64) -> Result<()> {
    match (least..=most).contains(&value) {
        true => Ok(()),
        false => Err(Error::option(name, text!(option::between, least, most))),
    }
}
