//! The textbook's remedy for a poor maximum: plain EM from many random starts, and then the best of those runs.

use std::iter::repeat_with;

use crate::figure::gaussian::GaussianFigure;
use crate::figure::part::table::PointTable;
use crate::figure::settings::{Patch, Settings, start_at};
use crate::figure::{Figure, Gesture, Shown, Status};
use crate::math::random::Random;
use crate::model::select::Selection;
use crate::{Em, Result};

pub struct Restarts {
    table: PointTable,
    selection: Selection,
    winner: Option<GaussianFigure>,
}

impl Restarts {
    /// Each start has K different rows as its means.
    pub fn new(table: PointTable, k: usize, seed: u64, count: usize) -> Self {
        let mut random = Random::new(seed);
        let start = || {
            let mut rows = vec![];
            while rows.len() < k {
                rows.extend(Some(random.index(table.row_count())).filter(|row| !rows.contains(row)));
            }
            let means: Vec<f64> = rows.iter().flat_map(|&row| table.row(row)).copied().collect();
            Em::gaussian(k).starts(1).init(start_at(&means, table.column_count, None))
        };
        Self { selection: Selection::new(repeat_with(start).take(count).collect()), table, winner: None }
    }
}

impl Figure for Restarts {
    fn advance(&mut self) -> Result<Status> {
        if let Some(winner) = &mut self.winner {
            return winner.advance();
        }
        self.selection.advance(&self.table);
        self.selection.check()?;
        if self.selection.has_ended() {
            let (best, _) = self.selection.ranking(0..self.selection.entries.len())[0];
            self.winner = Some(GaussianFigure::fixed(self.table.clone(), &self.selection.entries[best])?);
        }
        Ok(Status::BUSY)
    }

    fn show(&self, step: usize, settings: &Settings) -> Result<Shown> {
        self.winner.as_ref().map_or(Ok(Shown::default()), |winner| winner.show(step, settings))
    }

    fn act(&self, gesture: &Gesture, settings: &Settings) -> Patch {
        self.winner.as_ref().map_or(vec![], |winner| winner.act(gesture, settings))
    }
}
