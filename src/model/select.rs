//! Choosing among models: the one way, for the library, the workbench and the figures.

use std::ops::Range;
use std::rc::Rc;

use super::problem::Problem;
use super::{Em, Mixture};
use crate::data::Table;
use crate::family::Covariance;
use crate::{Error, Job, Result};

/// Scores this near differ only by rounding, and the earlier model comes first.
const TIE: f64 = 1e-6;

/// One of the models that [`Em::select`] compared.
#[derive(Clone, Debug)]
pub struct Candidate {
    /// The fit, exactly as [`Em::fit`] would return it.
    pub model: Mixture,
    /// BIC, without what the likelihood owes to rounded values or to components with too few rows. Lower is better.
    pub score: f64,
}

/// Fits some models to the same rows, a slice at a time, and ranks them.
pub struct Selection {
    /// They have one family, one floor, and either all one start or all more.
    pub entries: Vec<Em>,
    /// One for each entry that is done.
    pub results: Vec<Result<Candidate>>,
    /// The rows, as the last entry had them laid out.
    problem: Option<Rc<dyn Problem>>,
    job: Option<Job<Result<Candidate>>>,
}

impl Selection {
    pub fn new(entries: Vec<Em>) -> Self {
        Self { entries, results: vec![], problem: None, job: None }
    }

    pub fn has_ended(&self) -> bool {
        self.results.len() == self.entries.len()
    }

    /// Works for a moment. The rows must be the same each time.
    pub fn advance(&mut self, rows: &dyn Table) {
        if !self.has_ended()
            && let Some(result) = self.work(rows).transpose()
        {
            self.job = None;
            self.results.push(result);
        }
    }

    fn work(&mut self, rows: &dyn Table) -> Result<Option<Candidate>> {
        if self.job.is_none() {
            let (done, entry) = (self.results.len(), &self.entries[self.results.len()]);
            let suits = |_: &_| {
                self.entries[done - 1].covariance == entry.covariance && entry.whole_start().is_none()
            };
            let (laid_out, plan) = (self.problem.take().filter(suits), entry.plan()?);
            entry.check_size(rows)?;
            let problem = self.problem.insert(laid_out.map_or_else(|| entry.problem(rows), Ok)?);
            problem.check_distinct_rows(entry.k)?;
            self.job = Some(problem.clone().candidate(plan));
        }
        self.job.as_mut().and_then(Job::advance).transpose()
    }

    /// The fits of these entries, in their own order.
    pub fn models(&self, among: Range<usize>) -> Vec<&Mixture> {
        self.results[among].iter().flatten().map(|candidate| &candidate.model).collect()
    }

    /// Those of these entries that could be fitted, with their places in `entries`, best first.
    pub fn ranking(&self, among: Range<usize>) -> Vec<(usize, &Candidate)> {
        let mut ranking: Vec<(usize, &Candidate)> = vec![];
        for (index, candidate) in
            among.filter_map(|index| Some((index, self.results.get(index)?.as_ref().ok()?)))
        {
            ranking.insert(
                ranking.partition_point(|other| other.1.score <= candidate.score + TIE),
                (index, candidate),
            );
        }
        ranking
    }

    /// The reason why the latest entry could not be fitted, if it could not.
    pub fn check(&self) -> Result<()> {
        self.results.last().and_then(|result| result.as_ref().err()).cloned().map_or(Ok(()), Err)
    }
}

impl Em {
    /// Fits every pair of a K and a shape, in place of the options' own, and returns them best first.
    ///
    /// ```
    /// use mixscope::{Covariance, Em};
    ///
    /// let rows: Vec<[f64; 1]> = (0..60).map(|i| [f64::from(i % 2) * 10.0 + f64::from(i).sin()]).collect();
    /// let ranking = Em::gaussian(1).select(&rows, &[1, 2], &[Covariance::Full])?;
    /// assert_eq!(ranking[0].model.k(), 2);
    /// # Ok::<(), mixscope::Error>(())
    /// ```
    pub fn select(&self, rows: &dyn Table, ks: &[usize], shapes: &[Covariance]) -> Result<Vec<Candidate>> {
        if ks.is_empty() {
            return Err(Error::option("k", "must list at least one number"));
        }
        if shapes.is_empty() {
            return Err(Error::option("covariance", "must list at least one shape"));
        }
        let of_shape = |&covariance| ks.iter().map(move |&k| Self { k, covariance, ..self.clone() });
        let mut selection = Selection::new(shapes.iter().flat_map(of_shape).collect());
        // The last entry should not be refused only after all the others have been fitted.
        selection.entries.iter().try_for_each(|entry| entry.plan().and_then(|_| entry.check_size(rows)))?;
        while !selection.has_ended() {
            selection.advance(rows);
            selection.check()?;
        }
        Ok(selection
            .ranking(0..selection.entries.len())
            .into_iter()
            .map(|(_, candidate)| candidate.clone())
            .collect())
    }
}
