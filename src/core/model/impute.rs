//! Filling in hidden entries.

use super::Mixture;
use crate::data::table::for_each_row;
use crate::data::{Table, limits};
use crate::em::Completion;
use crate::math::Lanes;
use crate::math::softmax::softmax;
use crate::{Error, Result};

impl Mixture {
    /// The rows, one after another, with each NaN replaced by its expected value given the rest of its row.
    ///
    /// ```
    /// let rows = [[1.0, 2.1], [2.0, 3.9], [3.0, 6.1], [4.0, 7.9]];
    /// let model = mixscope::Em::gaussian(1).fit(&rows)?;
    ///
    /// let filled = model.impute(&[[2.5, f64::NAN]])?;
    /// assert!((filled[1] - 5.0).abs() < 1e-9);
    /// # Ok::<(), mixscope::Error>(())
    /// ```
    pub fn impute(&self, rows: &dyn Table) -> Result<Vec<f64>> {
        self.check_columns(rows)?;
        let columns = self.column_count();
        limits::NUMBERS.check(&[rows.row_count(), columns])?;
        let mut values = Vec::with_capacity(rows.row_count() * columns);
        let mut gapped = vec![];
        for_each_row(rows, |index, row| {
            for (column, &value) in row.iter().enumerate().filter(|(_, value)| !value.is_nan()) {
                self.model.check_value(index, column, value)?;
            }
            if row.iter().any(|value| value.is_nan()) {
                gapped.push((row.iter().map(|value| value.is_nan()).collect::<Vec<_>>(), index));
            }
            values.extend_from_slice(row);
            Ok(())
        })?;

        // Preparing for a pattern of gaps costs far more than filling one row, so rows with the same gaps share it.
        gapped.sort_unstable();
        for group in gapped.chunk_by(|a, b| a.0 == b.0) {
            let completion = self.model.completion(group[0].0.clone());
            for (_, index) in group {
                self.fill(&completion, &mut values[index * columns..][..columns])?;
            }
        }
        Ok(values)
    }

    /// Each component fills the gaps in its own way. The answer is their average, weighted by their
    /// responsibilities for the part of the row that was seen.
    fn fill(&self, completion: &Completion, row: &mut [f64]) -> Result<()> {
        let mut guesses = row.repeat(self.k());
        let score =
            |(k, guess): (usize, &mut [f64])| Lanes::splat(self.weights[k].ln() + completion(k, guess));
        let mut shares: Vec<Lanes> = guesses.chunks_exact_mut(row.len()).enumerate().map(score).collect();
        softmax(&mut shares);
        let guesses = guesses.chunks_exact(row.len());
        for (column, value) in row.iter_mut().enumerate().filter(|(_, value)| value.is_nan()) {
            let parts = guesses.clone().zip(&shares).map(|(guess, share)| (guess[column], share.rows()[0]));
            *value = parts.filter(|&(_, share)| share > 0.0).map(|(guess, share)| share * guess).sum();
            if !value.is_finite() {
                return Err(Error::OutOfRange { column });
            }
        }
        Ok(())
    }
}
