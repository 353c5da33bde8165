//! Choosing among models: the one way, for the library, the workbench and the figures.

use std::ops::Range;

use super::{Em, Mixture};
use crate::data::{Table, limits};
use crate::em::Problem;
use crate::family::Covariance;
use crate::{Error, Job, Progress, Result};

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
    pub results: Vec<Candidate>,
    /// The rows, as the last entry had them laid out.
    problem: Option<Problem>,
    job: Option<Job<Result<Candidate>>>,
}

impl Selection {
    pub fn new(entries: Vec<Em>) -> Self {
        Self { entries, results: vec![], problem: None, job: None }
    }

    pub fn has_ended(&self) -> bool {
        self.results.len() == self.entries.len()
    }

    /// It counts entries in place of starts.
    pub fn progress(&self) -> Progress {
        let iteration = self.job.as_ref().map_or(0, |job| job.progress().iteration);
        Progress { start: self.results.len(), starts: self.entries.len(), iteration }
    }

    /// Works for a moment. The rows must be the same each time.
    pub fn advance(&mut self, rows: &dyn Table) -> Result<()> {
        if self.job.is_none() && !self.has_ended() {
            let (done, entry) = (self.results.len(), &self.entries[self.results.len()]);
            self.problem.take_if(|_| self.entries[done - 1].covariance != entry.covariance);
            let scored =
                |model: Mixture, score: &dyn Fn(&Mixture) -> f64| Candidate { score: score(&model), model };
            self.job = Some(entry.prepare(rows, &mut self.problem)?.fit(scored));
        }
        if let Some(candidate) = self.job.as_mut().and_then(Job::advance) {
            self.job = None;
            self.results.push(candidate?);
        }
        Ok(())
    }

    /// The fits of these entries, in their own order.
    pub fn models(&self, among: Range<usize>) -> Vec<&Mixture> {
        self.results[among].iter().map(|candidate| &candidate.model).collect()
    }

    /// These entries, with their places in `entries`, best first.
    pub fn ranking(&self, among: Range<usize>) -> Vec<(usize, &Candidate)> {
        let mut ranking: Vec<(usize, &Candidate)> = vec![];
        for entry in among.clone().zip(&self.results[among]) {
            ranking.insert(ranking.partition_point(|other| other.1.score <= entry.1.score + TIE), entry);
        }
        ranking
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
        let mut selection = self.selection(rows, ks, shapes)?;
        while !selection.has_ended() {
            selection.advance(rows)?;
        }
        Ok(selection.ranking(0..selection.entries.len()).into_iter().map(|entry| entry.1.clone()).collect())
    }

    /// The same work, to be done in slices.
    #[doc(hidden)]
    pub fn selection(&self, rows: &dyn Table, ks: &[usize], shapes: &[Covariance]) -> Result<Selection> {
        if ks.is_empty() {
            return Err(Error::option("k", text!(option::no_k)));
        }
        if shapes.is_empty() {
            return Err(Error::option("covariance", text!(option::no_shape)));
        }
        let of_shape = |&covariance| ks.iter().map(move |&k| Self { k, covariance, ..self.clone() });
        let entries: Vec<Self> = shapes.iter().flat_map(of_shape).collect();
        // The last entry should not be refused only after all the others have been fitted.
        entries.iter().try_for_each(|entry| entry.check(rows))?;
        let size = |entry: &Self| entry.model_size(rows.column_count());
        limits::CANDIDATE_ENTRIES.check(&[entries.iter().map(size).fold(0, usize::saturating_add)])?;
        Ok(Selection::new(entries))
    }
}
