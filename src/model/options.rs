//! The options of a fit, and their checks.

use std::rc::Rc;

use super::Mixture;
use super::problem::Problem;
use crate::data::{Table, limits};
use crate::em::{Init, Job, Stop};
use crate::family::gaussian::{DEFAULT_FLOOR, Floor};
use crate::family::{Bernoulli, Covariance, FamilyName, Gaussian};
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
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Em {
    pub(crate) family: FamilyName,
    pub(crate) k: usize,
    pub(crate) covariance: Covariance,
    pub(crate) init: Init,
    pub(crate) seed: u64,
    pub(crate) starts: usize,
    pub(crate) max_iterations: usize,
    pub(crate) tolerance: f64,
    pub(crate) regularization: Option<f64>,
    /// Of a mixture that is given whole.
    pub(crate) ignored_columns: Vec<usize>,
}

impl Em {
    /// A mixture of `k` Gaussians, for rows of real numbers.
    pub fn gaussian(k: usize) -> Self {
        Self {
            family: FamilyName::Gaussian,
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

    /// A mixture of `k` Bernoulli components, for rows of 0 and 1.
    pub fn bernoulli(k: usize) -> Self {
        Self { family: FamilyName::Bernoulli, ..Self::gaussian(k) }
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
        let plan = self.plan()?;
        Ok(self.problem(rows)?.fit(plan))
    }

    /// Checks the options.
    pub(crate) fn plan(&self) -> Result<Plan> {
        if self.k == 0 {
            return Err(Error::option("k", "must be at least 1"));
        }
        limits::COMPONENTS.check(&[self.k])?;
        check_range("starts", self.starts as f64, 1.0, MOST_STARTS as f64)?;
        check_range("maxIterations", self.max_iterations as f64, 0.0, MOST_ITERATIONS as f64)?;
        check_range("regularization", self.regularization.unwrap_or(0.0), 0.0, MOST_REGULARIZATION)?;
        if !(self.tolerance >= 0.0 && self.tolerance.is_finite()) {
            return Err(Error::option("tolerance", "must be a finite number, 0 or more"));
        }
        if self.family != FamilyName::Gaussian && self.covariance != Covariance::default() {
            return Err(Error::option("covariance", "applies only to the Gaussian family"));
        }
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

    /// Refuses a fit that is past the limits, without reading a row.
    pub(crate) fn check_size(&self, rows: &dyn Table) -> Result<()> {
        match self.family {
            FamilyName::Gaussian => Gaussian::check_size(rows, self.k, self.covariance),
            FamilyName::Bernoulli => Bernoulli::check_size(rows, self.k),
        }
    }

    /// Checks the rows and lays them out for the family. The options must have passed [`Em::plan`].
    pub(crate) fn problem(&self, rows: &dyn Table) -> Result<Rc<dyn Problem>> {
        if let Some(start) = self.whole_start() {
            return Ok(Rc::new(self.scored(start, rows)?));
        }
        let problem: Rc<dyn Problem> = match self.family {
            FamilyName::Gaussian => {
                // With one start, a fit is the textbook's EM, and the floor only keeps it finite.
                let floor = match self.regularization {
                    None if self.starts > 1 => Floor::Grain,
                    given => Floor::Fixed(given.unwrap_or(DEFAULT_FLOOR)),
                };
                Rc::new(Gaussian::new(rows, self.k, self.covariance, floor)?)
            }
            FamilyName::Bernoulli => {
                let pseudo_count = self.regularization.unwrap_or(Bernoulli::DEFAULT_PSEUDO_COUNT);
                Rc::new(Bernoulli::new(rows, self.k, pseudo_count)?)
            }
        };
        problem.check_distinct_rows(self.k)?;
        Ok(problem)
    }
}

fn check_range(name: &str, value: f64, least: f64, most: f64) -> Result<()> {
    match (least..=most).contains(&value) {
        true => Ok(()),
        false => Err(Error::option(name, format!("must be between {least} and {most}"))),
    }
}
