//! Lets BIC choose K and the covariance, a slice at a time.

use serde::Serialize;

use super::dataset::Dataset;
use crate::family::FamilyName;
use crate::{Candidate, Covariance, Em, Error, Flat, Job, Result, Table};

const MOST_COMPONENTS: usize = 10;
/// Forty fits of a million rows would take an hour, so a larger table is judged by a sample of it.
const MOST_ROWS: usize = 5_000;
/// Scores this near differ only by rounding.
const TIE: f64 = 1e-6;

pub struct Contest {
    options: Em,
    values: Vec<f64>,
    column_count: usize,
    /// Every K and shape to try, in order.
    entries: Vec<(usize, Covariance)>,
    job: Option<Job<Result<Candidate>>>,
    standing: Standing,
}

/// `www/extra/workbench/types.ts` documents the fields.
#[derive(Clone, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Standing {
    done: usize,
    total: usize,
    row_count: usize,
    most_components: usize,
    ranking: Vec<(usize, Covariance, f64)>,
}

impl Standing {
    pub fn has_ended(&self) -> bool {
        self.done == self.total
    }
}

impl Contest {
    pub fn new(data: &Dataset, options: Em) -> Self {
        // With one component or one column, some shapes are the same model. Only the first of those enters.
        let is_distinct = |&(k, shape): &(usize, Covariance)| match shape {
            Covariance::Full => true,
            _ if data.family() != FamilyName::Gaussian => false,
            Covariance::Tied => k > 1,
            Covariance::Diag | Covariance::Spherical => data.column_count() > 1,
        };
        let all = (1..=MOST_COMPONENTS).flat_map(|k| Covariance::ALL.map(|shape| (k, shape)));
        let entries: Vec<_> = all.filter(is_distinct).collect();
        let row_count = data.row_count().min(MOST_ROWS);
        let standing = Standing {
            total: entries.len(),
            row_count,
            most_components: MOST_COMPONENTS,
            ..Standing::default()
        };
        Self {
            options,
            values: data.sample(MOST_ROWS),
            column_count: data.column_count(),
            entries,
            job: None,
            standing,
        }
    }

    pub fn advance(&mut self) -> Result<Standing> {
        if let Some(&(k, covariance)) = self.entries.get(self.standing.done) {
            match self.work_on(k, covariance) {
                Ok(None) => return Ok(self.standing.clone()),
                Ok(Some(Candidate { score, .. })) => {
                    let ranking = &mut self.standing.ranking;
                    ranking.insert(
                        ranking.partition_point(|other| other.2 <= score + TIE),
                        (k, covariance, score),
                    );
                }
                // A model that these rows cannot support only drops out.
                Err(Error::TooFewRows { .. } | Error::TooLarge { .. } | Error::Collapsed { .. }) => {}
                Err(error) => return Err(error),
            }
            self.job = None;
            self.standing.done += 1;
        }
        Ok(self.standing.clone())
    }

    fn work_on(&mut self, k: usize, covariance: Covariance) -> Result<Option<Candidate>> {
        if self.job.is_none() {
            let options = Em { k, covariance, ..self.options.clone() };
            let plan = options.plan()?;
            self.job = Some(options.problem(&Flat::new(&self.values, self.column_count)?)?.candidate(plan));
        }
        self.job.as_mut().and_then(Job::advance).transpose()
    }
}
