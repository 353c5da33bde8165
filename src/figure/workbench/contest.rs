//! Lets BIC choose K and the covariance, a slice at a time.

use serde::Serialize;

use super::dataset::Dataset;
use crate::family::FamilyName;
use crate::model::select::Selection;
use crate::{Candidate, Covariance, Em, Error, Flat, Result, Table};

const MOST_COMPONENTS: usize = 10;
/// Forty fits of a million rows would take an hour, so a larger table is judged by a sample of it.
const MOST_ROWS: usize = 5_000;

pub struct Contest {
    values: Vec<f64>,
    column_count: usize,
    selection: Selection,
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
        let is_distinct = |entry: &Em| match entry.covariance {
            Covariance::Full => true,
            _ if data.family() != FamilyName::Gaussian => false,
            Covariance::Tied => entry.k > 1,
            Covariance::Diag | Covariance::Spherical => data.column_count() > 1,
        };
        let of_size = |k| Covariance::ALL.map(|covariance| Em { k, covariance, ..options.clone() });
        let selection = Selection::new((1..=MOST_COMPONENTS).flat_map(of_size).filter(is_distinct).collect());
        Self { values: data.sample(MOST_ROWS), column_count: data.column_count(), selection }
    }

    pub fn advance(&mut self) -> Result<Standing> {
        self.selection.advance(&Flat::new(&self.values, self.column_count)?);
        match self.selection.check() {
            // A model that these rows cannot support only drops out.
            Ok(()) | Err(Error::TooFewRows { .. } | Error::TooLarge { .. } | Error::Collapsed { .. }) => {}
            Err(error) => return Err(error),
        }
        let Selection { entries, results, .. } = &self.selection;
        let describe =
            |(at, candidate): (usize, &Candidate)| (entries[at].k, entries[at].covariance, candidate.score);
        Ok(Standing {
            done: results.len(),
            total: entries.len(),
            row_count: self.values.len() / self.column_count,
            most_components: MOST_COMPONENTS,
            ranking: self.selection.ranking(0..entries.len()).into_iter().map(describe).collect(),
        })
    }
}
