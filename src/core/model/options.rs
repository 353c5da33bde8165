//! The options of a fit, and their checks.

use std::sync::Arc;

use super::Mixture;
use super::prepared::{Prepared, Rows};
use crate::data::table::check_size;
use crate::data::{Gaps, Input, Table, Weights, limits};
use crate::em::{Init, Job, Problem, Start, Stop, Team, at_once};
use crate::family::{
    Covariance, Details, FamilyName, Kind, Options, bernoulli, categorical, gaussian, mixed, poisson, student,
};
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
    pub(crate) allow_missing: bool,
    pub(crate) row_weights: Option<Arc<[f64]>>,
    pub(crate) degrees_of_freedom: Option<f64>,
    /// The family of each column, if the caller listed them, and the kinds of those.
    pub(crate) families: Option<(Arc<[FamilyName]>, Vec<&'static Kind>)>,
    pub(crate) details: Arc<Details>,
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

    /// A mixture of `k` latent classes, for columns of categories. They may be numbers, or words in [`Cells`](crate::Cells).
    pub fn categorical(k: usize) -> Self {
        Self::of(&categorical::KIND, k)
    }

    /// A mixture of `k` Poisson components, for rows of counts.
    pub fn poisson(k: usize) -> Self {
        Self::of(&poisson::KIND, k)
    }

    /// A mixture of `k` Student-t components, for real numbers with outliers.
    pub fn student(k: usize) -> Self {
        Self::of(&student::KIND, k)
    }

    /// A mixture with a family for each column. The Gaussian columns share one covariance, and the others are
    /// independent within a component.
    ///
    /// ```
    /// use mixscope::{Cell, Cells, Em, Family};
    ///
    /// let bird = |mass: Option<f64>, island: &str| [Cell::from(mass), island.into()];
    /// let masses = [Some(3.7), Some(3.4), None, Some(3.9), Some(5.1), Some(5.6), Some(4.9), Some(5.3)];
    /// let birds = Cells::new((0..8).map(|at| bird(masses[at], if at < 4 { "Dream" } else { "Biscoe" })))?;
    ///
    /// let model = Em::mixed(2, &[Family::Gaussian, Family::Categorical]).allow_missing(true).fit(&birds)?;
    /// assert!(model.impute_cells(&birds)?[4] < Cell::Number(4.0));
    /// # Ok::<(), mixscope::Error>(())
    /// ```
    pub fn mixed(k: usize, families: &[FamilyName]) -> Self {
        let mut kinds: Vec<&Kind> = families.iter().map(|family| family.kind()).collect();
        kinds.dedup_by(|a, b| std::ptr::eq(*a, *b));
        let family = mixed::only_family(families).map_or(&mixed::KIND, FamilyName::kind);
        Self { families: Some((families.into(), kinds)), ..Self::of(family, k) }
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
            allow_missing: false,
            row_weights: None,
            degrees_of_freedom: None,
            families: None,
            details: Arc::default(),
        }
    }

    /// The structure of the covariances, for Gaussian and Student components. The default is [`Covariance::Full`].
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
    /// pseudo-count for bits (0.1) and categories (0.001). 0 gives textbook EM.
    pub fn regularization(self, regularization: f64) -> Self {
        Self { regularization: Some(regularization), ..self }
    }

    /// Whether NaN is a gap, which is fitted by exact EM. The mixture then also scores rows with gaps.
    pub fn allow_missing(self, allow_missing: bool) -> Self {
        Self { allow_missing, ..self }
    }

    /// One number from 0 for each row, which then counts as if it were repeated that often.
    pub fn row_weights(self, weights: impl Into<Arc<[f64]>>) -> Self {
        Self { row_weights: Some(weights.into()), ..self }
    }

    /// ν for all Student components. By default each learns its own.
    pub fn degrees_of_freedom(self, degrees: f64) -> Self {
        Self { degrees_of_freedom: Some(degrees), ..self }
    }

    /// The rest of a given start, or of a mixture that is given whole.
    pub fn details(self, details: Details) -> Self {
        Self { details: details.into(), ..self }
    }

    /// The columns that count in no score, for a mixture that is given whole.
    pub fn ignored_columns(self, ignored_columns: Vec<usize>) -> Self {
        Self { ignored_columns, ..self }
    }

    /// The number of components.
    pub fn k(&self) -> usize {
        self.k
    }

    /// Fits the mixture, on the threads of rayon's pool. The result does not depend on how many there are.
    pub fn fit(&self, rows: &dyn Table) -> Result<Mixture> {
        let prepared = self.prepare(rows, &mut None)?;
        at_once(async |context| prepared.fit(context).await)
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
        self.job_in(None, rows)
    }

    /// The same, as one member of a team.
    #[doc(hidden)]
    pub fn job_in(&self, team: Option<Arc<Team>>, rows: &dyn Table) -> Result<Job<Result<Mixture>>> {
        let prepared = self.prepare(rows, &mut None)?;
        Ok(Job::new(team, async move |context| prepared.fit(context).await))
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
        self.check_uses(if let Init::Given(start) = &self.init { Some(start) } else { None }, "init.")?;
        (self.family.check)(&self.for_family(), 0)?;
        // One component has one maximum, whatever the start.
        let is_search = self.starts > 1 && !matches!(self.init, Init::Given(_));
        let stop = Stop { max_iterations: self.max_iterations, tolerance: self.tolerance };
        Ok(Plan {
            k: self.k,
            init: self.init.clone(),
            seed: self.seed,
            starts: if is_search && self.k > 1 { self.starts } else { 1 },
            is_search,
            stop,
            is_counted: true,
        })
    }

    /// Refuses an option or a given parameter that no family of the fit has a use for.
    pub(crate) fn check_uses(&self, given: Option<&Start>, prefix: &str) -> Result<()> {
        if self.init == Init::Book && !self.family.takes.contains(&"book") {
            return Err(Error::option("init", text!(option::book)));
        }
        let Details { categories, probabilities, degrees_of_freedom, parts } = &*self.details;
        let is_given = |is_there: bool| is_there && given.is_some();
        let uses = [
            ("", "covariance", self.covariance != Covariance::Full),
            ("", "degreesOfFreedom", self.degrees_of_freedom.is_some()),
            (prefix, "covariances", given.is_some_and(|given| given.covariances.is_some())),
            (prefix, "ignoredColumns", is_given(!self.ignored_columns.is_empty())),
            (prefix, "categories", is_given(categories.is_some())),
            (prefix, "probabilities", is_given(probabilities.is_some())),
            (prefix, "degreesOfFreedom", is_given(degrees_of_freedom.is_some())),
            (prefix, "parts", is_given(!parts.is_empty())),
        ];
        let useless = uses.into_iter().find(|&(_, name, is_used)| is_used && !self.takes(name));
        useless.map_or(Ok(()), |(prefix, name, _)| {
            let problem = match name {
                "degreesOfFreedom" => text!(option::only_student),
                "categories" | "probabilities" => text!(option::only_categorical),
                "parts" => text!(option::only_lists),
                _ => text!(option::only_gaussian),
            };
            Err(Error::option(&[prefix, name].concat(), problem))
        })
    }

    pub(crate) fn for_family(&self) -> Options<'_> {
        let Self { k, covariance, regularization, degrees_of_freedom, ref details, .. } = *self;
        let families = self.families.as_ref().map_or(&[][..], |families| &families.0);
        Options {
            k,
            covariance,
            regularization,
            degrees_of_freedom,
            is_search: self.starts > 1,
            families,
            details,
        }
    }

    /// About how many numbers its mixture has.
    #[doc(hidden)]
    pub fn model_size(&self, columns: usize) -> usize {
        let correlated = match &self.families {
            Some((families, _)) if self.takes("parts") => {
                families.iter().filter(|&&family| family == FamilyName::Gaussian).count()
            }
            _ => columns * usize::from(self.takes("covariances")),
        };
        self.k
            * if self.covariance.is_reported_whole() { columns.max(correlated * correlated) } else { columns }
    }

    /// Very roughly, the operations that a fit takes.
    #[doc(hidden)]
    pub fn operations(&self, rows: &dyn Table) -> f64 {
        let passes = if self.k == 1 { 1 } else { self.starts * self.max_iterations.min(30) };
        rows.row_count() as f64 * (16 * self.k + self.model_size(rows.column_count())) as f64 * passes as f64
    }

    /// The room that one of its cells takes, as a share of a number's.
    #[doc(hidden)]
    pub fn cell_share(&self) -> f64 {
        limits::NUMBERS.most as f64 / self.family.cells.most as f64
    }

    /// Whether it asks a table for words.
    #[doc(hidden)]
    pub fn reads_words(&self) -> bool {
        self.takes("categories") || self.takes("parts")
    }

    fn takes(&self, name: &str) -> bool {
        let listed = self.families.iter().flat_map(|families| &families.1);
        listed.chain([&self.family]).any(|kind| kind.takes.contains(&name))
    }

    #[inline(always)]
    fn given_weights(&self) -> Option<&Arc<[f64]>> {
        self.row_weights.as_ref().filter(|_| crate::WHOLE_TABLES)
    }

    /// The rows that passed `check`, as the options would have them read.
    pub(crate) fn with_input<T>(&self, table: &dyn Table, read: impl FnOnce(Input) -> T) -> T {
        let weights = self.given_weights().cloned().map(|given| Arc::new(Weights::new(given)));
        read(Input {
            table,
            gaps: if self.allow_missing { Gaps::Fitted } else { Gaps::Refused },
            weights: weights.as_ref(),
        })
    }

    /// Refuses bad options, and a fit that is past the limits, without reading a row.
    #[doc(hidden)]
    pub fn check(&self, rows: &dyn Table) -> Result<()> {
        self.plan()?;
        check_size(rows, self.family.cells)?;
        self.given_weights().map_or(Ok(()), |given| Weights::check(given, rows.row_count()))?;
        self.check_columns(rows.column_count())
    }

    pub(crate) fn check_columns(&self, columns: usize) -> Result<()> {
        limits::COLUMNS.check(&[columns])?;
        if let Some((families, _)) = self.families.as_ref().filter(|families| families.0.len() != columns) {
            return Err(Error::option(
                "family",
                text!(option::family_count, found = families.len(), columns),
            ));
        }
        limits::MEANS.check(&[self.k, columns])?;
        (self.family.check)(&self.for_family(), columns)
    }

    /// Checks the rows and lays them out, unless they are `laid_out` already, for options that differ only in K.
    pub(crate) fn prepare(&self, rows: &dyn Table, laid_out: &mut Option<Problem>) -> Result<Prepared> {
        self.check(rows)?;
        if let Some(start) = self.whole_start() {
            return self.scored(start, rows).map(Prepared::Given);
        }
        let prepare = || self.with_input(rows, |input| (self.family.prepare)(&self.for_family(), input));
        let problem = laid_out.take().map_or_else(prepare, Ok)?;
        laid_out.insert(problem.clone()).data.check_room_for(self.k)?;
        problem.family.check(self.k)?;
        Ok(Prepared::Rows(Rows { problem, plan: self.plan()?, allows_missing: self.allow_missing }))
    }
}

fn check_range(name: &str, value: f64, least: f64, most: f64) -> Result<()> {
    match (least..=most).contains(&value) {
        true => Ok(()),
        false => Err(Error::option(name, text!(option::between, least, most))),
    }
}
