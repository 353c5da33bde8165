//! Choosing among models: the one way, for the library, the workbench and the figures.

use std::ops::Range;
use std::sync::Arc;

use super::contest::Contest;
use super::{Em, Mixture};
use crate::data::{Table, limits};
use crate::em::{Problem, Team, at_once};
use crate::family::Covariance;
use crate::{Error, Job, Result};

/// Scores this near differ only by rounding, and the earlier model comes first.
const TIE: f64 = 1e-6;

/// One of the models that [`Em::select`] compared.
#[derive(Clone, Debug)]
pub struct Candidate {
    /// The fit. With up to four shapes, it is exactly the one that [`Em::fit`] would return.
    pub model: Mixture,
    /// BIC, without what the likelihood owes to rounded values or to components with too few rows. Lower is better.
    pub score: f64,
}

/// Fits any list of models to the same rows, one after another, so that a figure can show each as it is done.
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

    /// Works for a moment. The rows must be the same each time.
    pub fn advance(&mut self, rows: &dyn Table) -> Result<()> {
        if self.job.is_none() && !self.has_ended() {
            let (done, entry) = (self.results.len(), &self.entries[self.results.len()]);
            self.problem.take_if(|_| self.entries[done - 1].covariance != entry.covariance);
            let prepared = entry.prepare(rows, &mut self.problem)?;
            self.job = Some(Job::new(None, async move |context| prepared.candidate(context).await));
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
        let ranking = ranked(among, &|at| self.results[at].score);
        ranking.into_iter().map(|at| (at, &self.results[at])).collect()
    }
}

/// Some places, the one with the best score first.
pub(super) fn ranked(places: impl IntoIterator<Item = usize>, score: &dyn Fn(usize) -> f64) -> Vec<usize> {
    let mut ranking: Vec<usize> = vec![];
    for at in places {
        ranking.insert(ranking.partition_point(|&other| score(other) <= score(at) + TIE), at);
    }
    ranking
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
        let entries = self.entries(rows, ks, shapes)?;
        at_once(async |context| Contest::hold(&entries, rows, context).await)
    }

    /// The options of each pair, once all are checked.
    #[doc(hidden)]
    pub fn entries(&self, rows: &dyn Table, ks: &[usize], shapes: &[Covariance]) -> Result<Vec<Self>> {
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
        Ok(entries)
    }
}

/// [`Em::select`] in slices, as one member of a team. Its progress counts models in place of starts.
pub fn job(
    team: Option<Arc<Team>>,
    entries: Vec<Em>,
    rows: impl Table + 'static,
) -> Job<Result<Vec<Candidate>>> {
    Job::new(team, async move |context| Contest::hold(&entries, &rows, context).await)
}
