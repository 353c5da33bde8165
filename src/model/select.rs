//! Choosing K and the covariance shape.

use super::{Em, Mixture};
use crate::data::Table;
use crate::family::Covariance;
use crate::{Error, Result};

/// One of the models that [`Em::select`] compared.
#[derive(Clone, Debug)]
pub struct Candidate {
    /// The fit, exactly as [`Em::fit`] would return it.
    pub model: Mixture,
    /// BIC, with an allowance for rounding in the data. Lower is better.
    pub score: f64,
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
        let &largest = ks.iter().max().ok_or_else(|| Error::option("k", "must list at least one number"))?;
        if shapes.is_empty() {
            return Err(Error::option("covariance", "must list at least one shape"));
        }
        let options = |k, covariance| Self { k, covariance, ..self.clone() };
        // The last shape should not be refused only after all the others have been fitted.
        for &covariance in shapes {
            ks.iter().try_for_each(|&k| options(k, covariance).plan().map(drop))?;
            options(largest, covariance).check_size(rows)?;
        }
        let mut ranking: Vec<Candidate> = vec![];
        for &covariance in shapes {
            let problem = options(largest, covariance).problem(rows)?;
            for &k in ks {
                let candidate = problem.clone().candidate(options(k, covariance).plan()?).finish()?;
                ranking.insert(ranking.partition_point(|other| other.score <= candidate.score), candidate);
            }
        }
        Ok(ranking)
    }
}
